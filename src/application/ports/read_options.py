"""The options that decide how an input is read."""

from collections.abc import Iterable, Mapping

from attrs import field, frozen

from ...domain.base.errors import ArgumentError
from ...domain.base.limits import MAX_INPUT_BYTES
from .declaration import DOCUMENTS, TRANSCRIPTS, Declaration, check_numbers, option

Pairs = tuple[tuple[str, str], ...]
GivenPairs = str | Iterable[str] | Mapping[str, str] | Pairs | None
"""`"A=B"`, several of those, or `{A: B}`."""


def _pairs(given: GivenPairs, *, form: str, separator: str | None) -> Pairs:
    if isinstance(given, Mapping):
        given = tuple(given.items())
    elif isinstance(given, str):
        given = given.split(separator) if separator else [given]
    elif not isinstance(given, Iterable | None):
        raise ArgumentError(f"write {form}, not {type(given).__name__}.")
    pairs = [item.split("=", 1) if isinstance(item, str) else item for item in given or ()]
    for pair in pairs:
        is_pair = isinstance(pair, list | tuple) and len(pair) == 2
        if not (is_pair and all(isinstance(side, str) and side.strip() for side in pair)):
            raise ArgumentError(f"write {form}, with text on both sides of each =.")
    return tuple((left.strip(), right.strip()) for left, right in pairs)


def field_roles(given: GivenPairs) -> Pairs:
    """Any of the ways to write `fields`, as pairs of a role and a field's name."""
    return _pairs(given, form="fields as text=body,start=ts", separator=",")


def renamings(given: GivenPairs) -> Pairs:
    """Any of the ways to write `rename`, as pairs of an old and a new name."""
    return _pairs(given, form='rename as "OLD=NEW"', separator=None)


@frozen(kw_only=True)
class ReadOptions:
    """How to read an input."""

    format: str | None = option(
        None, Declaration("The input's format, if it should not be detected.", "NAME")
    )
    encoding: str | None = option(
        None, Declaration("The input's encoding, if it should not be detected.", "NAME")
    )
    max_input_bytes: int = option(
        MAX_INPUT_BYTES,
        Declaration(
            f"Refuse a larger input.  [default: {MAX_INPUT_BYTES:,}]", "N", affects_output=False
        ),
    )
    raw_text: bool = option(
        False,
        Declaration(
            "Keep each segment's markup too (layout json).",
            applies_to=TRANSCRIPTS,
            adds_to_chunks=True,
        ),
    )
    heading_pattern: str | None = option(
        None,
        Declaration("What a line starts with if it is a heading.", "REGEX", applies_to=DOCUMENTS),
    )
    turn_pattern: str | None = option(
        None,
        Declaration(
            "What opens a turn, with the groups speaker and time.", "REGEX", applies_to=TRANSCRIPTS
        ),
    )
    fields: Pairs = field(
        default=None,
        converter=field_roles,
        metadata=Declaration(
            "Which fields of JSON or CSV hold a transcript: text=body,start=ts,speaker=who.",
            "ROLE=FIELD,...",
            applies_to=TRANSCRIPTS,
        ).metadata,
    )
    rename: Pairs = field(
        default=None,
        converter=renamings,
        metadata=Declaration(
            "Name a speaker, or merge two. Can be repeated.",
            "OLD=NEW",
            repeats=True,
            applies_to=TRANSCRIPTS,
        ).metadata,
    )
    ocr: bool = option(
        False, Declaration("Read scans and pictures with tesseract.", applies_to=DOCUMENTS)
    )
    ocr_language: str = option(
        "eng",
        Declaration(
            "Their language, such as deu+eng.  [default: eng]", "CODE", applies_to=DOCUMENTS
        ),
    )
    boxes: bool = option(
        False,
        Declaration(
            "Record where each chunk is on a PDF's pages.",
            applies_to=DOCUMENTS,
            adds_to_chunks=True,
        ),
    )

    def __attrs_post_init__(self) -> None:
        check_numbers(self)
