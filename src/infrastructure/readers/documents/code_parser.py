"""Source code to a syntax tree, with tree-sitter."""

import re
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_LONE_CARRIAGE_RETURN = re.compile("\r(?!\n)")
_WIDE_SPACE = re.compile(r"[^\S\x00-\x7f]|\ufeff")
_WIDE_CHARACTER = re.compile(r"[^\x00-\x7f]")
_ONLY_IN_CPP = re.compile(rb"^[ \t]*+(?:namespace\s|class\s++\w|template\s*+<)", re.MULTILINE)
_LINKAGE_GUARD = re.compile(
    rb'#[ \t]*+if.{0,20}__cplusplus.{0,80}+\s++(?:extern\s*+"C"\s*+\{|\}).{0,80}+\s++#[ \t]*+endif'
)
_INDENTATION = re.compile(rb"\n(?:[ \t\f]|\\\r?\n)++")
_COMMENT_LINES = re.compile(rb"^([ \t]*+)#.*+(?:\n\1#.*+)++", re.MULTILINE)

# Python's grammar crashes the process at about 500 levels. Python itself allows 100.
_MOST_INDENTATIONS = 300
# Some input makes a lexer scan the same text over and over. Ordinary code is read once or twice.
_MOST_PASSES = 32
_FREE_BYTES = 1 << 22
_READ_BYTES = 1024


class ParseError(Exception):
    """Why there is no tree, and the offset of the cause if it has one."""

    def __init__(self, cause: str, offset: int | None = None) -> None:
        super().__init__(cause)
        self.offset = offset


def node_types(names: str) -> frozenset[str]:
    return frozenset(names.split())


def one_byte_each(text: str) -> bytes:
    """`text` as ASCII with the same syntax, so that the parser's offsets count characters."""
    text = _LONE_CARRIAGE_RETURN.sub("\n", text)
    if text.startswith("\ufeff"):
        text = "\n" + text[1:]  # A space would indent the first line.
    if not text.isascii():
        # No keyword, escape or literal's prefix is spelled with a Z.
        text = _WIDE_CHARACTER.sub("Z", _WIDE_SPACE.sub(" ", text))
    return text.encode()


def parse(source: bytes, language: str) -> "Node":
    """The root of a tree that has no errors. Raises `ImportError` without the extra."""
    grammars = [language]
    if language in ("c", "cpp"):
        # Neither grammar follows a brace that opens in one `#ifdef` and closes in another.
        source = _LINKAGE_GUARD.sub(lambda guard: b" " * len(guard[0]), source)
    if language == "c":
        # A `.h` file may be C++, and C's grammar would take a class for a function.
        grammars = ["cpp", "c"] if _ONLY_IN_CPP.search(source) else ["c", "cpp"]
    elif language == "python":
        if len(set(_INDENTATION.findall(source))) > _MOST_INDENTATIONS:
            raise ParseError("is indented too deeply to be parsed")
        # From each comment, the lexer scans all that follow it. So it gets them as one.
        source = _COMMENT_LINES.sub(lambda run: run[0].replace(b"\n", b" "), source)
    errors = []
    for grammar in grammars:
        root = _parse_with(_load(grammar), source)
        if not root.has_error:
            return root
        errors.append(_first_error(root))
    raise ParseError(
        f"has a syntax error, or {language} that the parser does not know", max(errors)
    )


def _load(grammar: str) -> "Language":
    from tree_sitter import Language

    if grammar in ("typescript", "tsx"):
        return Language(getattr(import_module("tree_sitter_typescript"), f"language_{grammar}")())
    return Language(import_module(f"tree_sitter_{grammar}").language())


def _parse_with(grammar: "Language", source: bytes) -> "Node":
    from tree_sitter import Parser

    # Work is limited by bytes and not by time, so that every machine gives the same chunks.
    allowance = _FREE_BYTES + _MOST_PASSES * len(source)

    def read(offset: int, _: object) -> bytes:
        nonlocal allowance
        piece = source[offset : offset + _READ_BYTES] if allowance > 0 else b""
        allowance -= len(piece)
        return piece

    root = Parser(grammar).parse(read).root_node
    if allowance <= 0:
        raise ParseError("would take too long to parse")
    return root


def _first_error(node: "Node") -> int:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node.start_byte
