"""A syntax tree as blocks: definitions, and statements of several lines, with their comments."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from attrs import define, evolve, field

from ....domain.base.text.boundaries import trim_end
from ....domain.model.document import Block, ContentType
from .code_names import defined_names
from .code_parser import node_types

if TYPE_CHECKING:
    from tree_sitter import Node


# The nodes whose children are statements, members or entries, in any of the grammars.
_BODIES = node_types(
    """module program source_file translation_unit
    block compound_statement constructor_body statement_block statement_list
    annotation_type_body class_body declaration_list enum_body enum_body_declarations
    enum_variant_list field_declaration_list interface_body interface_type object_type
    case_statement expression_switch_statement match_block select_statement switch_block
    switch_block_statement_group switch_body switch_case switch_default type_switch_statement
    preproc_elif preproc_elifdef preproc_else preproc_if preproc_ifdef
    array dictionary initializer_list list literal_value object"""
)
_COMMENTS = node_types("comment block_comment line_comment")
# Most grammars put these inside the definition. Rust's and TypeScript's put them before it.
_ATTRIBUTES = node_types("attribute_item decorator")
_TERMINATORS = node_types("; ,")
# Each of these only groups what already has blocks.
_NEVER_BLOCKS = node_types("enum_body_declarations statement_list")

_DEEPEST = 48
_LONGEST_LINE = 256
_OPENS_BODY = re.compile(rb"[\n{]")
_SAME_LINE = re.compile(rb"[ \t]*+")
_NEXT_LINE = re.compile(rb"[ \t\r]*+\n?[ \t]*+")
_ANY_SPACE = re.compile(rb"\s*+")


def find_blocks(root: "Node", source: bytes, text: str) -> tuple[Block, ...]:
    """The blocks of `text`, given the tree of `source`, which has one byte for each character."""
    return _Finder(source, text).walk(root)


class _Lead(NamedTuple):
    """A run of comments and attributes, which belongs to whatever follows it closely."""

    start: int
    end: int
    gap: re.Pattern[bytes]


@define
class _OpenBlock:
    """A block whose children are still being found."""

    start: int
    names: list[str]
    depth: int
    children: list[Block] = field(factory=list)


class _Visit(NamedTuple):
    node: "Node"
    children: Iterator["Node"]
    is_body: bool
    is_block: bool


class _Finder:
    """Meets nodes in the order of the text, since grammars differ on where a comment hangs."""

    def __init__(self, source: bytes, text: str) -> None:
        self._source = source
        self._text = text
        self._open = [_OpenBlock(0, [], 0)]
        self._lead: _Lead | None = None

    def walk(self, root: "Node") -> tuple[Block, ...]:
        visits = [_Visit(root, iter(root.children), is_body=True, is_block=False)]
        while visits:
            visit = visits[-1]
            for node in visit.children:
                if inner := self._meet(node, in_body=visit.is_body):
                    visits.append(inner)
                    break
            else:
                if visits.pop().is_block:
                    self._close(visit.node)
        return tuple(self._open[0].children)

    def _meet(self, node: "Node", *, in_body: bool) -> _Visit | None:
        """Take in `node`, and give a visit to its children if they need one."""
        kind = node.type
        if kind in _TERMINATORS or (kind == "expression_statement" and not node.named_child_count):
            self._extend_last(node)
            return None
        if kind in _COMMENTS or (in_body and kind in _ATTRIBUTES):
            if kind in _ATTRIBUTES or not self._extend_last(node):
                self._add_to_lead(node)
            return None
        if not node.is_named:
            return None
        is_block = in_body and kind not in _NEVER_BLOCKS and self._try_to_open(node)
        if is_block or self._may_hold_blocks(node):
            return _Visit(node, iter(node.children), kind in _BODIES, is_block)
        return None

    def _may_hold_blocks(self, node: "Node") -> bool:
        start, end = node.byte_range
        return self._open[-1].depth < _DEEPEST and (
            node.type in _BODIES
            or end - start > _LONGEST_LINE
            or _OPENS_BODY.search(self._source, start, end) is not None
        )

    def _extend_last(self, node: "Node") -> bool:
        """Add `node` to the block that ends just before it on its line, if there is one."""
        blocks = self._open[-1].children
        if not (blocks and _SAME_LINE.fullmatch(self._source, blocks[-1].end, node.start_byte)):
            return False
        blocks[-1] = _extended(blocks[-1], self._end(node))
        return True

    def _add_to_lead(self, node: "Node") -> None:
        lead = self._lead_of(node)
        gap = _ANY_SPACE if node.type in _ATTRIBUTES else lead.gap if lead else _NEXT_LINE
        start = lead.start if lead else node.start_byte
        # A comment after code is about that code.
        if lead or node.type in _ATTRIBUTES or self._line_start(start) is not None:
            self._lead = _Lead(start, self._end(node), gap)

    def _lead_of(self, node: "Node") -> _Lead | None:
        lead = self._lead
        if lead and not lead.gap.fullmatch(self._source, lead.end, node.start_byte):
            self._lead = None
        return self._lead

    def _try_to_open(self, node: "Node") -> bool:
        parent = self._open[-1]
        lead = self._lead_of(node)
        start = lead.start if lead else node.start_byte
        names = defined_names(node, self._text)
        depth = parent.depth + max(len(names), 1)
        if depth > _DEEPEST or not (names or self._source.find(b"\n", start, self._end(node)) >= 0):
            return False
        line_start = self._line_start(start)
        self._open.append(_OpenBlock(start if line_start is None else line_start, names, depth))
        self._lead = None
        return True

    def _close(self, node: "Node") -> None:
        opened = self._open.pop()
        children = tuple(opened.children)
        end = self._end(node)
        # A method defined outside its class stands in a block with that class's name.
        for name in reversed(opened.names or [""]):
            children = (Block(ContentType.CODE, opened.start, end, name=name, children=children),)
        self._open[-1].children += children
        self._lead = None

    def _end(self, node: "Node") -> int:
        start, end = node.byte_range
        return min(trim_end(self._text, start, end) or start, end)

    def _line_start(self, position: int) -> int | None:
        """Where the line starts, if only indentation stands before `position`."""
        source = self._source
        while position and source[position - 1] in b" \t\f":
            position -= 1
        if position == 0 or (position == 1 and self._text[0] == "\ufeff"):
            return 0
        return position if source[position - 1 : position] == b"\n" else None


def _extended(block: Block, end: int) -> Block:
    """`block` with a later end, which a last child that ends with it shares."""
    children = block.children
    if children and children[-1].end == block.end:
        children = (*children[:-1], _extended(children[-1], end))
    return evolve(block, end=end, children=children)
