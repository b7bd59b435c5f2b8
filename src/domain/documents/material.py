"""A document as material for the packing policy."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..budget import TokenBudget
from ..chunk import Chunk, text_hash
from ..packing.fitting import Attempt, Cut, Packer, Probe
from ..packing.loop import Offer, Packed, pack
from ..packing.overlap import Overlap
from ..text import boundaries
from .cuts import DocumentCuts, DocumentRules
from .model import Block, ContentType, Document
from .structure import KEPT_WHOLE, Outline

PATH_SEPARATOR = " > "
_WHOLE_PATH = 1_000
_DEEPEST_INDENT = 128
# Context is sized for every chunk, so its length is bounded to keep the whole run linear.
_LONGEST_CONTEXT = 8_000

Envelope = Callable[[Chunk, bool], str]
"""The file for a draft chunk, given whether it is the last."""


def pack_document(
    document: Document, budget: TokenBudget, rules: DocumentRules, envelope: Envelope | None = None
) -> Iterator[Packed]:
    """The chunks of `document`. Without an envelope, the final text is `context + text`."""
    return pack(_DocumentMaterial(document, budget, rules, envelope), budget)


class _Lead(NamedTuple):
    """What a chunk holds in front of its new text. All of it gives way before that text does."""

    origin: int
    """Where the chunk's text starts, overlap and indentation included."""
    titles: int = 0
    """How many of the innermost headings are shown."""
    table_header: str = ""


class _Place(NamedTuple):
    """Where the next chunk begins."""

    previous: Chunk | None
    start: int
    """The first visible character that no chunk holds yet."""
    body: int
    """The same, but past any headings."""


class _DocumentMaterial:
    def __init__(
        self,
        document: Document,
        budget: TokenBudget,
        rules: DocumentRules,
        envelope: Envelope | None,
    ) -> None:
        self._text = document.text
        self._is_code = document.is_code
        self._rules = rules
        self._envelope = envelope
        self._shows_path = rules.contextualize or envelope is not None
        self._outline = Outline(document)
        self._cuts = DocumentCuts(document, self._outline, rules)
        self._end = self._outline.end_before(len(self._text))
        self._overlap = Overlap(budget, rules.overlap) if rules.overlap else None
        self._budget = budget
        self._block_packer = Packer(budget)
        self._verdicts: dict[tuple[int, int], bool] = {}

    def offers(self, previous: Chunk | None) -> Iterator[Offer]:
        text = self._text
        taken = previous.end if previous else 0
        start = boundaries.skip_whitespace(text, taken)
        if start >= self._end:
            return
        title = self._outline.title_at(start)
        body = boundaries.skip_whitespace(text, title[1]) if title else start
        place = _Place(previous, start, body)
        stop = self._cuts.stop_after(start)
        blocks = self._outline.blocks_at(body) if body < stop else []
        leads = self._leads(place, blocks)
        cuts = self._cuts.ranked(start, partial(self._fits_alone, place))

        def offers(least_end: int, stop: int = stop, past_target: bool = False) -> Iterator[Offer]:
            for lead in leads:
                render = self._renderer(place, lead)
                attempt = Attempt(start, least_end, stop, render, cuts, past_target)
                yield attempt, partial(self._chunk, place, lead)

        # Each step asks for a smaller thing to stay in one piece.
        for block in blocks:
            if block.kind in KEPT_WHOLE and block.start >= taken:
                yield from offers(block.end)
                if self._may_pass_target(block):
                    yield from offers(block.end, block.end, past_target=True)
                if title and self._fits_alone(place, block):
                    break
        else:
            for least_end in self._least_ends(body, stop, blocks):
                yield from offers(least_end)
        if title:
            stop = min(title[1], stop)
            yield from offers(boundaries.word_end(text, start, stop), stop)
        yield from offers(boundaries.grapheme_end(text, start, stop), stop)
        cuts.append(Cut(partial(boundaries.last_character, text)))
        yield from offers(start + 1, stop)

    def _least_ends(self, body: int, stop: int, blocks: list[Block]) -> Iterator[int]:
        """The ends of the first table row or line of code, and of the first word."""
        if body >= stop:
            return
        if blocks and blocks[-1].kind in KEPT_WHOLE:
            row = max(body, min((blocks[-1].header_end or 0) + 2, stop - 1))
            if end := boundaries.line_end(self._text, row, stop):
                yield end
        yield boundaries.word_end(self._text, body, stop)

    def _may_pass_target(self, block: Block) -> bool:
        return self._rules.keep_tables_whole and block.kind is ContentType.TABLE

    def _fits_alone(self, place: _Place, block: Block) -> bool:
        start = boundaries.skip_whitespace(self._text, block.start)
        if (start, block.end) not in self._verdicts:
            render = self._renderer(_Place(place.previous, start, start), _Lead(start))
            whole = Attempt(start, block.end, block.end, render, (), self._may_pass_target(block))
            self._verdicts[start, block.end] = self._block_packer.fit(whole) is not None
        return self._verdicts[start, block.end]

    def _leads(self, place: _Place, blocks: list[Block]) -> list[_Lead]:
        """What the chunk could hold in front of its new text, the most first."""
        previous, start, body = place
        origin = self._indented(start, previous.end if previous else 0, blocks)
        table = next((block for block in blocks if block.kind is ContentType.TABLE), None)
        header = ""
        if table and table.header_end is not None and table.header_end <= start:
            header = self._table_header(table.start, table.header_end)
        depths = [0]
        if self._shows_path and (path := self._outline.heading_path(body)):
            shown = {len(path): PATH_SEPARATOR.join(path), 1: path[-1]}
            depths = [n for n, label in shown.items() if self._is_modest(label + header)] + [0]
            depths = [_WHOLE_PATH if depth == len(path) else depth for depth in depths]
        leads = [_Lead(origin, depth, header) for depth in depths]
        if not table and body == start and (repeat := self._overlap_start(place, blocks)):
            leads.insert(0, _Lead(repeat, depths[0]))
        if header or origin != start:
            leads.append(_Lead(start))
        return leads

    def _overlap_start(self, place: _Place, blocks: list[Block]) -> int | None:
        previous, start, _ = place
        if self._overlap is None or previous is None or start - previous.end > _LONGEST_CONTEXT:
            return None
        if self._cuts.stop_after(previous.end - 1) == previous.end:
            return None  # This chunk opens a section.
        sealed = self._outline.last_sealed(start)
        code = self._is_code or any(block.kind is ContentType.CODE for block in blocks)
        repeat_after = partial(self._overlap.in_text, self._text, previous.start, previous.end)
        while repeat := repeat_after(sealed, code=code):
            # Code that is over is repeated whole or not at all, so that no fence is left half.
            entered = (b for b in self._outline.blocks_at(repeat) if b.kind is ContentType.CODE)
            sealed = next((b.end for b in entered if b.start < repeat and b.end <= start), 0)
            if not sealed:
                break
        return repeat

    def _table_header(self, start: int, end: int) -> str:
        if end - start > _LONGEST_CONTEXT:
            return ""
        header = self._text[start:end] + "\n"
        return header if self._is_modest(header) else ""

    def _is_modest(self, context: str) -> bool:
        """Whether `context` leaves at least half of the budget to the text."""
        return len(context) <= _LONGEST_CONTEXT and all(
            limit.admits(2 * limit.measure.count(context)) for limit in self._budget.limits
        )

    def _indented(self, start: int, taken: int, blocks: list[Block]) -> int:
        """The start of the line, where indentation has meaning."""
        if not (blocks or self._is_code):
            return start
        line_start = self._text.rfind("\n", taken, start) + 1
        at_line_start = line_start > 0 or taken == 0
        return line_start if at_line_start and start - line_start <= _DEEPEST_INDENT else start

    def _renderer(self, place: _Place, lead: _Lead) -> Callable[[int], str]:
        text, origin, envelope = self._text, lead.origin, self._envelope
        if envelope is not None:
            return lambda end: envelope(self._draft(place, lead, end), end >= self._end)
        if lead.titles or lead.table_header:
            return lambda end: self._context(self._path(place, end), lead) + text[origin:end]
        return lambda end: text[origin:end]

    def _path(self, place: _Place, end: int) -> list[str]:
        return self._outline.heading_path(min(place.body, end - 1))

    def _context(self, path: list[str], lead: _Lead) -> str:
        if self._rules.contextualize and lead.titles and path:
            return f"{PATH_SEPARATOR.join(path[-lead.titles :])}\n\n{lead.table_header}"
        return lead.table_header

    def _draft(self, place: _Place, lead: _Lead, end: int) -> Chunk:
        """The chunk as its envelope shows it: not yet measured, and with no more path than fits."""
        chunk = self._chunk(place, lead, Probe(end, "", (0,), 0.0))
        chunk.heading_path[:] = chunk.heading_path[-lead.titles :] if lead.titles else []
        return chunk

    def _chunk(self, place: _Place, lead: _Lead, piece: Probe) -> Chunk:
        previous, start, end = place.previous, lead.origin, piece.end
        text = self._text[start:end]
        known, line = (previous.end, previous.line_range[1]) if previous else (0, 1)
        line += self._text.count("\n", known, start) - self._text.count("\n", start, known)
        path = self._path(place, end)
        is_title = end <= place.body
        kind = ContentType.HEADING if is_title else self._outline.content_type(place.body, end)
        return Chunk(
            text,
            start,
            end,
            (line, line + text.count("\n")),
            self._context(path, lead),
            piece.sizes[0],
            previous.chunk_index + 1 if previous else 0,
            text_hash(text),
            path,
            self._outline.page_numbers(start, end),
            kind.value,
        )
