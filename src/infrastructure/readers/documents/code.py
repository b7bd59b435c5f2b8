"""The structure of source code, from its syntax tree."""

import re
from collections.abc import Iterator
from itertools import islice

from ....domain.model.document import Block, Document
from ....domain.model.notice import Notice
from ....domain.reading.documents.blocks import shifted
from ..input_file import InputFile
from .code_blocks import find_blocks
from .code_parser import ParseError, one_byte_each, parse

_FALLBACK = "so it is cut on blank lines and line ends"
# A tree takes up to 300 bytes for each word or sign, so a large file is parsed in pieces.
_TOKEN = re.compile(rb"\w++|\S")
_MOST_TOKENS = 200_000
_PIECE_BYTES = 1 << 17
_NEW_DEFINITION = re.compile(rb"\n\r?\n(?=[\w@#/])|\Z")


def read(file: InputFile, language: str) -> Document:
    """The file as source code."""
    return read_code(file.text, language)


def read_code(text: str, language: str) -> Document:
    """`text` with a block for each definition. Offsets refer to `text` exactly as it is given."""
    source = one_byte_each(text)
    try:
        blocks = tuple(_blocks(text, source, language))
    except ImportError:
        notice = Notice(f"needs an extra to be parsed, {_FALLBACK}: pip install 'chunkfit[code]'")
    except ParseError as error:
        line = None if error.offset is None else text.count("\n", 0, error.offset) + 1
        notice = Notice(f"{error}, {_FALLBACK}", line)
    else:
        return Document(text, language, blocks=blocks, is_code=True)
    return Document(text, language, is_code=True, notices=[notice])


def _blocks(text: str, source: bytes, language: str) -> Iterator[Block]:
    """A piece that does not parse may have been cut inside something, and is tried longer."""
    start, size = 0, _PIECE_BYTES if _is_too_large(source) else len(source)
    failure = None
    while start < len(source):
        boundary = _NEW_DEFINITION.search(source, min(start + size, len(source)))
        assert boundary is not None
        end = boundary.end()
        piece = source[start:end]
        if _is_too_large(piece):
            raise failure or ParseError("has a definition that is too large to parse", start)
        try:
            blocks = find_blocks(parse(piece, language), piece, text[start:end])
        except ParseError as error:
            failure = ParseError(str(error), None if error.offset is None else start + error.offset)
            if end == len(source):
                raise failure from None
            size = 2 * (end - start)
        else:
            yield from (shifted(block, start) for block in blocks) if start else blocks
            start, size, failure = end, _PIECE_BYTES, None


def _is_too_large(source: bytes) -> bool:
    tokens = _TOKEN.finditer(source)
    return len(source) > _MOST_TOKENS and any(islice(tokens, _MOST_TOKENS, None))
