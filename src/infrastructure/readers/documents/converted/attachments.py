"""A file inside another."""

from .....domain.base.errors import InputError
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Part
from ...input_file import InputFile
from ...reader import read_document
from ...refusals import LimitError

_BELOW_ANY_HEADING = 9


def attached(
    file: InputFile, label: str, ledger: Ledger, level: int = _BELOW_ANY_HEADING
) -> list[Part]:
    """The text of `file`, or nothing and a warning that calls it `label`."""
    try:
        return [ledger.embed(read_document(file), label, level)]
    except LimitError:
        raise
    except InputError as error:
        ledger.warn(f"{label} was not read: it {str(error).rstrip('.')}")
        return []
