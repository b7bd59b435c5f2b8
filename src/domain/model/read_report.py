"""What a reader says of the text that it did not deliver, and what became of the check."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import field, frozen


class SignOfSpeech(NamedTuple):
    """Evidence that a file is speech or, with a weight below zero, that it is not."""

    name: str
    weight: float


@frozen
class ReadReport:
    """What a reader says about one file. The check empties its lists of texts."""

    left_out: Sequence[str] = ()
    """Text of the file that was left out on purpose."""
    reworded: Sequence[str] = ()
    """Text of the file that was delivered in another form, such as a time or a repeat."""
    syntax: Sequence[str] = ()
    """Words that are not compared at all, such as the names of the fields in every record."""
    samples: Mapping[str, str] = field(factory=dict)
    """The start of what was left out, by kind. It is shown only when the user asks for it."""
    unchecked: Sequence[str] = ()
    """What was compared with nothing, such as `text that OCR read`."""
    signs: Sequence[SignOfSpeech] = ()
    """The signs of speech that were weighed, if the text was searched for turns."""
