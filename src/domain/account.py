"""What a reader says of the text that it did not deliver, and what became of the check."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen


@frozen
class Account:
    """It goes with a document or a transcript. The check empties the two lists of texts."""

    left_out: Sequence[str] = ()
    """Text of the file that was left out on purpose."""
    reworded: Sequence[str] = ()
    """Text of the file that was delivered in another form, such as a time or a repeat."""
    samples: Mapping[str, str] = field(factory=dict)
    """The start of what was left out, by kind. It is shown only when the user asks for it."""
    unchecked: Sequence[str] = ()
    """What was compared with nothing, such as `text that OCR read`."""
