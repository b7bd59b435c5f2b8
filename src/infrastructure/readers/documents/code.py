"""The structure of source code, from its syntax tree."""

from ....domain.documents.model import Document
from ....domain.notice import Notice
from ..input_file import InputFile
from .code_blocks import find_blocks
from .code_parser import ParseError, one_byte_each, parse

_FALLBACK = "so it is cut on blank lines and line ends"


def read(file: InputFile, language: str) -> Document:
    """The file as source code."""
    return read_code(file.text, language)


def read_code(text: str, language: str) -> Document:
    """`text` with a block for each definition. Offsets refer to `text` exactly as it is given."""
    source = one_byte_each(text)
    try:
        root = parse(source, language)
    except ImportError:
        notice = Notice(f"needs an extra to be parsed, {_FALLBACK}: pip install 'chunkfit[code]'")
    except ParseError as error:
        line = None if error.offset is None else text.count("\n", 0, error.offset) + 1
        notice = Notice(f"{error}, {_FALLBACK}", line)
    else:
        return Document(text, language, blocks=find_blocks(root, source, text), is_code=True)
    return Document(text, language, is_code=True, notices=[notice])
