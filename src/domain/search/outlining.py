"""What is in a source, and what each part costs to read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, groupby, pairwise
from zlib import crc32

from ..base.text import boundaries
from ..base.wording import counted
from ..cutting.packing.fitting import Packer
from ..model.budget import TokenBudget, utf8
from ..model.clock import format_clock
from .model import Excerpts, Section, SourceText, Span, Summary
from .paging import Cursors, fit_text
from .preparing import talk_by_speaker
from .printing import Printer, date_beside

Count = Callable[[str], int]

_MAIN_SPEAKERS = 3
# Each step down in depth: how many stretches, and how many speakers are listed.
_DEPTHS = ((16, 200), (12, 12), (6, 5), (3, 3))
_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 360, 1440)
_LESS_DEPTH = "(a larger budget shows more depth)"


def fit_outline(depths: Iterable[list[str]], budget: TokenBudget, cursor: str | None) -> Excerpts:
    """The fullest of `depths` that fits whole; failing that, the last, a page at a time."""
    text = ""
    for number, lines in enumerate(depths):
        text = "\n".join([*lines, _LESS_DEPTH] if number else lines)
        if cursor is None and (whole := Packer(budget).fit_whole(text)):
            return Excerpts(text, whole.sizes[0])
    cursors = Cursors(crc32(utf8(text)))
    start = cursors.position(cursor, len(text))

    def render(end: int) -> str:
        shown = text[start:end].lstrip("\n")
        return shown if end == len(text) else f"{shown}\n{cursors.closing_line(end)}"

    piece = fit_text(text, start, render, partial(boundaries.last_line, text), budget, good_fill=0)
    following = cursors.at(piece.end) if piece.end < len(text) else None
    return Excerpts(piece.text, piece.sizes[0], cursor=following)


def tokens_to_read(printer: Printer, count: Count) -> int:
    """What all of a source costs, as its own outline gives it."""
    return _Costs(printer, count).of((0, len(printer.source.text)))


def source_outline(printer: Printer, count: Count) -> Iterator[list[str]]:
    """The outline of one source, at each depth from the fullest."""
    source = printer.source
    costs = _Costs(printer, count)
    depths = [len(list(source.lineage(section.parent))) for section in source.sections]
    levels = max(depths, default=0) + 1
    # Sections alone serve a document. A meeting is asked for by time, so it gets stretches too.
    has_stretches = bool(source.said) or len(source.sections) < 2
    steps = max(levels, len(_DEPTHS) if has_stretches else 0)
    # A meeting's last depth has no headings at all.
    for step in range(steps + 1 if source.said and source.sections else steps):
        stretches, speakers = _DEPTHS[min(step, len(_DEPTHS) - 1)]
        lines = _speaker_lines(source, speakers)
        deepest = max(levels - step, 1) if step < steps else 0
        shown = [pair for pair in zip(source.sections, depths, strict=True) if pair[1] < deepest]
        if shown:
            lines.append("Sections, with their tokens:")
            lines += (_section_line(printer, costs, section, depth) for section, depth in shown)
        if has_stretches:
            lines += ["Stretches, with their tokens:", *_stretch_lines(printer, costs, stretches)]
        head = file_line(printer.label, source.summary._replace(speakers=()), True)
        yield [f"{head}, {counted(costs.of((0, len(source.text))), 'token')}", *lines]


class _Costs:
    """What spans cost as `read` prints them. Each stretch between two edges is counted once."""

    def __init__(self, printer: Printer, count: Count) -> None:
        self._printer = printer
        self._count = count
        source = printer.source
        edges = sorted(
            {
                0,
                len(source.text),
                *(e for s in source.sections for e in (s.start, s.end)),
                *(e for s in source.omitted for e in s),
            }
        )
        omitted = set(source.omitted)
        sizes = (0 if span in omitted else self._counted(span) for span in pairwise(edges))
        self._before = dict(zip(edges, accumulate(sizes, initial=0), strict=True))

    def of(self, span: Span) -> int:
        if span[0] in self._before and span[1] in self._before:
            return self._before[span[1]] - self._before[span[0]]
        return self._counted(span)

    def _counted(self, span: Span) -> int:
        printer = self._printer
        if not printer.source.said:
            return self._count(printer.source.text[span[0] : span[1]])
        passages = printer.passages(span)
        return self._count(printer.stamped(span, passages)) if passages else 0


def _section_line(printer: Printer, costs: _Costs, section: Section, depth: int) -> str:
    span, title = (section.start, section.end), " ".join(section.title.split())
    return f"{' ' * depth}{title} | {printer.place(span)} | {costs.of(span):,}"


def file_line(label: str, summary: Summary, is_full: bool) -> str:
    """A file with its date and length; in full, also with its title and main speakers."""
    length = counted(summary.words, "word")
    if summary.duration_ms is not None:
        length = format_clock(summary.duration_ms)
    elif summary.pages:
        length = counted(summary.pages, "page")
    facts = [date_beside(label, summary.date), length]
    if is_full:
        facts = [summary.title, *facts, "; ".join(summary.speakers[:_MAIN_SPEAKERS])]
    return " | ".join([" ".join(label.splitlines()), *filter(None, facts)])


def _speaker_lines(source: SourceText, most: int) -> list[str]:
    talk = talk_by_speaker(source)
    if not talk:
        return []
    is_timed, total = source.summary.duration_ms is not None, talk.total() or 1
    named = [
        f"{name} {_duration(amount) if is_timed else f'{amount / total:.0%}'}"
        for name, amount in talk.most_common(most)
    ]
    if len(talk) > most:
        named.append(f"and {len(talk) - most} more")
    return [f"Speakers, with their {'talk time' if is_timed else 'share'}:", *named]


def _duration(milliseconds: int) -> str:
    return format_clock(milliseconds).removeprefix("00:")


def _stretch_lines(printer: Printer, costs: _Costs, most: int) -> Iterator[str]:
    source = printer.source
    if source.summary.duration_ms is not None:
        yield from _timed_stretches(source, costs, most)
        return
    text, starts = source.text, source.page_starts
    if not starts:
        marks = (len(text) * n // most for n in range(most))
        starts = sorted(
            {text.rfind("\n", 0, mark) + 1 for mark in marks if len(text) > 2_000} | {0}
        )
    starts = starts[:: -(-len(starts) // most)]
    for span in pairwise([*starts, len(text)]):
        if text[span[0] : span[1]].strip():
            yield f"{printer.place(span)} | {costs.of(span):,}"


def _timed_stretches(source: SourceText, costs: _Costs, most: int) -> Iterator[str]:
    """Yield a line for each round span of time, with its tokens and who talks most in it."""
    length = source.summary.duration_ms or 0
    step = next((m * 60_000 for m in _MINUTES if length <= m * 60_000 * most), length)
    latest = accumulate((said.start_ms or 0 for said in source.said), max)
    for slot, group in groupby(enumerate(latest), lambda pair: pair[1] // step):
        spans = {index: source.span_of(index) for index, _ in group}
        talk: Counter[str | None] = Counter()
        for index, (start, end) in spans.items():
            talk[source.said[index].speaker] += end - start
        names = [name for name, _ in talk.most_common(2) if name]
        times = (slot * step, min((slot + 1) * step, length + 999))
        cost = costs.of((spans[min(spans)][0], spans[max(spans)][1]))
        yield " | ".join(
            filter(None, ["-".join(map(format_clock, times)), f"{cost:,}", "; ".join(names)])
        )
