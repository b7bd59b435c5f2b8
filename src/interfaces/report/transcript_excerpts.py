"""A transcript's chunks, read back into turns with their overlap marked."""

from collections.abc import Iterator, Mapping, Sequence

from ...application.output.layouts.turns import STAMP, merge_turns
from ...application.output.stored import StoredOutput
from ...domain.index import ChunkEntry
from ...domain.transcripts.clock import parse_clock
from ...domain.transcripts.model import Segment, word_count
from .excerpt import Excerpt, Row

_ESCAPE = "\\"


def transcript_excerpts(stored: StoredOutput) -> Iterator[Excerpt]:
    """An excerpt per chunk."""
    before: Excerpt | None = None
    for number, entry in enumerate(stored.index.chunks):
        content = stored.sound_content(number)
        segments = content.segments
        text = content.text if segments is None else merge_turns(segments)
        labels = _labels(entry)
        turns = [_turn(line, labels) for line in text.split("\n")]
        if segments is not None:
            repeated = word_count([segment for segment in segments if segment.overlap])
        elif before and _overlaps(before.entry, entry):
            repeated = _shared_words(_words(before.rows), _words(turns), stored.index.overlap)
        else:
            repeated = 0
        before = Excerpt(entry, list(_marked(turns, repeated)), segments=segments)
        yield before


def _labels(entry: ChunkEntry) -> dict[str, str]:
    """Speakers by how their turns open, the longest first, since a name may hold a colon."""
    names = sorted(entry.speaker_counts or (), key=len, reverse=True)
    return {f"{' '.join(name.split())}: ": name for name in names}


def _turn(line: str, labels: Mapping[str, str]) -> Row:
    stamp = STAMP.match(line)
    start_ms = parse_clock(stamp[0].strip("[] ")) if stamp else None
    line = _unescaped(line[stamp.end() :] if stamp else line)
    label = next((label for label in labels if line.startswith(label)), "")
    return Row("", line.removeprefix(label), labels.get(label), start_ms)


def _unescaped(line: str) -> str:
    """`line` without its first backslash, if the layout would put one there."""
    bare = line.removeprefix(_ESCAPE)
    is_ours = bare != line and merge_turns([Segment("", None, None, None, bare)]) == line
    return bare if is_ours else line


def _overlaps(before: ChunkEntry, entry: ChunkEntry) -> bool:
    if entry.segment_offset or not (before.segment_range and entry.segment_range):
        return False
    return entry.segment_range[0] <= before.segment_range[1]


def _words(rows: Sequence[Row]) -> list[tuple[str | None, str]]:
    return [(row.speaker, word) for row in rows for word in (row.repeated + row.new).split()]


def _shared_words(before: Sequence[object], after: Sequence[object], overlap_tokens: int) -> int:
    """How many words end `before` and open `after`. Merged turns do not record it.

    Speech that repeats itself matches in several ways. A word is seldom less than a token, so
    the longest match within the overlap is the likeliest.
    """
    most = min(len(before), len(after) - 1)
    likely = min(overlap_tokens, most)
    lengths = (*range(likely, 0, -1), *range(likely + 1, most + 1))
    return next((n for n in lengths if before[-n] == after[0] and before[-n:] == after[:n]), 0)


def _marked(turns: Sequence[Row], repeated_words: int) -> Iterator[Row]:
    for turn in turns:
        words = turn.new.split(maxsplit=repeated_words)[:repeated_words]
        repeated_words -= len(words)
        length = len(" ".join(words))
        yield turn._replace(repeated=turn.new[:length], new=turn.new[length:])
