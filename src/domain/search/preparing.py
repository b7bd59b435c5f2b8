"""From what a reader delivers to what a search needs."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ..cutting.transcripts.turns import tidied
from ..model.document import Block, Document
from ..model.structure import Structure, shortened
from ..model.transcript import Transcript, time_range
from .model import BREAK_IN_TURN, Said, Section, SourceText, Span, Summary
from .terms import UNSPACED, Lexicon, Stem, language_of, word_count
from .units import document_units, speech_units

_WARNINGS_KEPT = 3
_DEEPEST_DEFINITION = 4
_WITH_ESCAPES = ("json", "jsonl")
_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')


def prepare(content: Transcript | Document, stem: Stem, language: str | None = None) -> SourceText:
    """Cut `content` into units, and find their terms in `language`, or else in its own."""
    source = _of_document(content) if isinstance(content, Document) else _of_transcript(content)
    language = language or language_of(source.text)
    lexicon, texts = Lexicon(language, stem), _unit_texts(source)
    by_unit, words = [], 0
    for tokens in map(str.split, texts):
        by_unit.append(lexicon.terms(tokens))
        words += len(tokens)
    terms = "".join(by_unit) + " "
    if not terms.isascii() and UNSPACED.search(terms):
        words = sum(map(word_count, texts))
    title = content.title or next((s.title for s in source.sections if s.start == 0), None)
    summary = source.summary._replace(
        language=language,
        words=words,
        title=title and shortened(" ".join(title.split())),
        date=content.date,
        warnings=[str(notice) for notice in content.notices[:_WARNINGS_KEPT]],
    )
    starts = list(accumulate(map(len, by_unit), initial=0))[:-1]
    return source._replace(summary=summary, terms=terms, term_starts=starts)


def searched_text(source: SourceText) -> str:
    """Return all that a search can find in `source`: its units, with who says each."""
    parts = []
    speaker: str | None = None
    for span, text in zip(source.units, _unit_texts(source), strict=True):
        before, speaker = speaker, source.speaker_at(span)
        parts.append(f"{speaker} {text}" if speaker and speaker != before else text)
    return " ".join(parts)


def _unit_texts(source: SourceText) -> list[str]:
    texts = [source.text[start:end] for start, end in source.units]
    if source.summary.format in _WITH_ESCAPES and not source.said:
        return [_ESCAPES.sub(lambda found: json.loads(f'"{found[0]}"'), text) for text in texts]
    return texts


def talk_by_speaker(source: SourceText) -> Counter[str]:
    """How long each speaker talks: in milliseconds, or in characters if there are no times."""
    talk: Counter[str] = Counter()
    for index, said in enumerate(source.said):
        if said.speaker is None:
            continue
        if source.summary.duration_ms is None:
            start, end = source.span_of(index)
            talk[said.speaker] += end - start
        else:
            talk[said.speaker] += (said.end_ms or 0) - (said.start_ms or 0)
    return talk


def _of_document(document: Document) -> SourceText:
    text = document.text
    if document.is_code:
        sections: list[Section] = []
        _add_definitions(document.blocks, -1, _DEEPEST_DEFINITION, sections)
    else:
        sections = _sections(((h.level, h.start, h.title) for h in document.headings), len(text))
    tables = [
        (t.start if t.header_start is None else t.header_start, t.header_end, t.end)
        for t in Structure(document).tables
        if t.header_end is not None
    ]
    return SourceText(
        Summary(document.format, pages=len(document.page_starts)),
        text,
        list(document_units(document)),
        "",
        (),
        sections,
        page_starts=list(document.page_starts),
        tables=tables,
        omitted=list(document.omitted),
    )


def _of_transcript(transcript: Transcript) -> SourceText:
    segments = transcript.segments
    lines = [tidied(segment.text).replace("\n", BREAK_IN_TURN) for segment in segments]
    text = "\n".join(lines)
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    said = [
        Said(
            start,
            times[0],
            times[1],
            segment.speaker and " ".join(segment.speaker.split()),
            segment.line,
        )
        for start, times, segment in zip(starts, _times(transcript), segments, strict=False)
    ]
    headings = [(s.level or 1, starts[n], lines[n]) for n, s in enumerate(segments) if s.heading]
    times = time_range(segments)
    summary = Summary(transcript.dialect, duration_ms=times and times[1])
    units = list(speech_units(text, said, [start for _, start, _ in headings]))
    source = SourceText(summary, text, units, "", (), _sections(headings, len(text)), said)
    speakers = [name for name, _ in talk_by_speaker(source).most_common()]
    return source._replace(summary=summary._replace(speakers=speakers))


def _times(transcript: Transcript) -> Iterator[Span | tuple[None, None]]:
    """Yield the start and the end of each segment, with gaps filled.

    A segment with no start has the one before it. One with no end lasts until the next.
    """
    upcoming = [segment.start_ms for segment in transcript.segments]
    for index in range(len(upcoming) - 2, -1, -1):
        if upcoming[index] is None:
            upcoming[index] = upcoming[index + 1]
    start = upcoming[0] if upcoming else None
    for segment, own, following in zip(
        transcript.segments, upcoming, [*upcoming[1:], None], strict=True
    ):
        if segment.start_ms is not None or (segment.heading and own is not None):
            start = own
        yield (
            (None, None) if start is None else (start, max(segment.end_ms or following or 0, start))
        )


def _sections(headings: Iterable[tuple[int, int, str]], length: int) -> list[Section]:
    sections: list[Section] = []
    open_levels: list[int] = []
    open_indexes: list[int] = []
    for level, start, title in headings:
        while open_levels and open_levels[-1] >= level:
            open_levels.pop()
            index = open_indexes.pop()
            sections[index] = sections[index]._replace(end=start)
        parent = open_indexes[-1] if open_indexes else -1
        open_levels.append(level)
        open_indexes.append(len(sections))
        sections.append(Section(start, length, shortened(title), parent))
    return sections


def _add_definitions(blocks: Sequence[Block], parent: int, depth: int, to: list[Section]) -> None:
    for block in blocks if depth else ():
        if block.name:
            to.append(Section(block.start, block.end, shortened(block.name), parent))
        _add_definitions(block.children, len(to) - 1 if block.name else parent, depth - 1, to)
