"""Small operations on blocks that several readers need."""

import re
from array import array

from attrs import evolve

from ...model.document import Block, ContentType
from .marked_text import FORM_FIELD

_BOX = re.compile(r"\[[ xX]\]")
_FREE_BLOCKS = 10_000
_COARSEST_GRAIN = 128


def grain_of(length: int) -> int:
    """Up to what length neighbours share a block, in a text of `length` characters.

    A block costs some hundred bytes, so a large file of tiny records cannot have one for each.
    """
    return min(length // _FREE_BLOCKS, _COARSEST_GRAIN)


def add_block(blocks: list[Block], block: Block, grain: int) -> None:
    """Append `block`, or let the last block take it in if both together are within `grain`."""
    last = blocks[-1] if blocks else None
    if last and block.end - last.start <= grain and last.kind is block.kind:
        blocks[-1] = Block(last.kind, last.start, block.end, name=last.name)
    else:
        blocks.append(block)


def shifted(block: Block, by: int) -> Block:
    """`block` in a text that has `by` more characters in front."""
    return evolve(
        block,
        start=block.start + by,
        end=block.end + by,
        header_start=None if block.header_start is None else block.header_start + by,
        header_end=None if block.header_end is None else block.header_end + by,
        row_ends=array("q", (end + by for end in block.row_ends)) if block.row_ends else (),
        children=tuple(shifted(child, by) for child in block.children),
    )


def may_be_form(text: str) -> bool:
    """Whether `text` has a box to tick or a blank to fill."""
    return ("_" in text and "___" in text) or ("[" in text and _BOX.search(text) is not None)


def as_form_if_one(block: Block, text: str) -> Block:
    """`block` as a form, if at least half of the lines of its `text` are fields."""
    if not may_be_form(text):
        return block
    lines = text.split("\n")
    if 2 * sum(1 for line in lines if FORM_FIELD.search(line)) < len(lines):
        return block
    kind = ContentType.FORM_FIELD
    return evolve(block, kind=kind, children=tuple(evolve(c, kind=kind) for c in block.children))
