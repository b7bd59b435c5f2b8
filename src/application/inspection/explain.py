"""Use case: say how a file is read, and why."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...domain.base.errors import errors_about
from ...domain.model.kind import Kind
from ...domain.model.read_report import SignOfSpeech
from ...domain.model.transcript import Transcript, speaker_counts
from ..chunking.indexing import warnings_of
from ..inputs.sources import Origin, name_of, source_at
from ..ports import Adapters
from ..ports.read_options import ReadOptions


class LeftOut(NamedTuple):
    """One kind of text that the reader drops on purpose."""

    kind: str
    amount: int
    sample: str


class Explanation(NamedTuple):
    """How one file is read."""

    file: str
    kind: Kind
    format: str
    encoding: str | None
    """`None` for a binary format."""
    title: str | None
    signs: Sequence[SignOfSpeech]
    """The evidence for and against speech. Empty where the format settles that."""
    inferred: Mapping[str, str]
    speakers: Mapping[str, int]
    left_out: Sequence[LeftOut]
    unchecked: Sequence[str]
    warnings: Sequence[str]


def explain(adapters: Adapters, origin: Origin, options: ReadOptions) -> Explanation:
    """Read an input as `chunk` would, store nothing, and return what its reader made of it."""
    adapters.readers.check(options)
    with errors_about(name_of(origin)):
        source = source_at(origin, adapters.storage, options.max_input_bytes)
        content, encoding = adapters.readers.read(source, options, None)
    report = content.report
    speech = content if isinstance(content, Transcript) else None
    return Explanation(
        file=source.name,
        kind="transcript" if speech else "document",
        format=content.dialect if isinstance(content, Transcript) else content.format,
        encoding=encoding,
        title=content.title,
        signs=report.signs,
        inferred=speech.inferred if speech else {},
        speakers=speaker_counts(speech.segments) if speech else {},
        left_out=[
            LeftOut(kind, amount, report.samples.get(kind, ""))
            for kind, amount in content.dropped.items()
        ],
        unchecked=report.unchecked,
        warnings=warnings_of(content.notices),
    )
