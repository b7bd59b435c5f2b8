"""The options with which a user states a transcript's shape, or corrects its speakers."""

from collections.abc import Mapping

from attrs import evolve

from ....application.ports.read_options import Pairs, ReadOptions
from ....domain.model.notice import Notice
from ....domain.model.transcript import Transcript


def check_options(options: ReadOptions) -> None:
    """Raise `ArgumentError` for a `turn_pattern` or `fields` that no file could be read with."""
    if options.turn_pattern is not None:
        from ....domain.reading.speech.turns.pattern import TurnPattern

        TurnPattern(options.turn_pattern)
    roles_of(options)


def roles_of(options: ReadOptions) -> Mapping[str, str]:
    """The field that the user gave each role."""
    if not options.fields:
        return {}
    from ....domain.reading.speech.records.fields import stated_roles

    return stated_roles(options.fields)


def renamed(transcript: Transcript, pairs: Pairs) -> Transcript:
    """`transcript` with each old name replaced. Names are replaced once, so two can be swapped."""
    if not pairs:
        return transcript
    names: dict[str | None, str] = {" ".join(old.split()): new for old, new in pairs}
    notices = list(transcript.notices)
    if unused := len(names.keys() - {segment.speaker for segment in transcript.segments}):
        notices.append(
            Notice(f"found no speaker for {unused} of the names in --rename; the index lists them")
        )
    segments = [
        evolve(segment, speaker=names[segment.speaker]) if segment.speaker in names else segment
        for segment in transcript.segments
    ]
    return evolve(transcript, segments=segments, notices=notices)
