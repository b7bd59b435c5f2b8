"""A document as material for the packing policy."""

from collections.abc import Callable, Iterator
from functools import partial

from ...base.text import boundaries
from ...model.budget import TokenBudget
from ...model.chunk import Chunk, ChunkIds, text_hash
from ...model.cut_kind import CutKind
from ...model.document import Block, ContentType, Document
from ...model.structure import PATH_SEPARATOR, Structure
from ..packing.attempt import Attempt, Cut, Piece, Scale
from ..packing.fitting import Packer
from ..packing.loop import Offer, Packed, pack
from ..packing.ruler import Ruler
from .boxes import boxes_between
from .cuts import DocumentCuts
from .fallbacks import Fallbacks
from .openings import Opening, Openings, Position
from .rules import DocumentRules

Envelope = Callable[[Chunk, bool], str]
"""The file for a draft chunk, given whether it is the last."""


def pack_document(
    document: Document,
    budget: TokenBudget,
    rules: DocumentRules,
    envelope: Envelope | None = None,
    path: str | None = None,
) -> Iterator[Packed]:
    """The chunks of `document`. Without an envelope, the final text is `context + text`."""
    return pack(_DocumentMaterial(document, budget, rules, envelope, path), budget)


class _DocumentMaterial:
    def __init__(
        self,
        document: Document,
        budget: TokenBudget,
        rules: DocumentRules,
        envelope: Envelope | None,
        path: str | None,
    ) -> None:
        self._text = document.text
        self._placed = document.placed
        self._rules = rules
        self._envelope = envelope
        self._ids = ChunkIds(path)
        self._structure = structure = Structure(document)
        self._cuts = DocumentCuts(document, structure, rules, budget)
        shows_path = rules.contextualize or envelope is not None
        self._ruler = None if envelope else Ruler.of(self._text, budget)
        self._openings = Openings(
            document, structure, self._cuts, budget, rules, shows_path, self._ruler
        )
        self._fallbacks = Fallbacks(self._text, rules, self._fits_alone)
        self._block_packer = Packer(budget)
        self._verdicts: dict[tuple[int, int], bool] = {}

    def offers(self, previous: Chunk | None) -> Iterator[Offer]:
        place = self._place_after(previous)
        if place is None:
            return
        openings = self._openings.at(place)
        cuts = self._cuts.ranked(place.start, partial(self._fits_alone, place))
        for least_end, stop, past_target, splits_graphemes in self._fallbacks.at(place):
            if splits_graphemes:
                cuts.append(Cut(partial(boundaries.last_character, self._text)))
            for opening in openings:
                render, scale = self._rendering(place, opening)
                attempt = Attempt(place.start, least_end, stop, render, cuts, past_target, scale)
                yield attempt, partial(self._chunk, place, opening)

    def cut_after(self, chunk: Chunk) -> CutKind | None:
        return self._structure.kind_of_cut(chunk.end)

    def _place_after(self, previous: Chunk | None) -> Position | None:
        structure = self._structure
        start = structure.next_start(previous.end if previous else 0)
        if start >= structure.end:
            return None
        title = structure.title_at(start)
        body = structure.body_after(start) if title else start
        stop = self._cuts.stop_after(start)
        blocks = structure.blocks_at(body) if body < stop else []
        return Position(previous, start, body, stop, title[1] if title else None, blocks)

    def _fits_alone(self, place: Position, block: Block) -> bool:
        start, end = boundaries.skip_whitespace(self._text, block.start), block.end
        if (start, end) not in self._verdicts:
            render, scale = self._rendering(place._replace(start=start, body=start), Opening(start))
            past_target = self._rules.keep_tables_whole and block.kind is ContentType.TABLE
            whole = Attempt(start, end, end, render, (), past_target, scale)
            self._verdicts[start, end] = self._block_packer.fit(whole) is not None
        return self._verdicts[start, end]

    def _rendering(
        self, place: Position, opening: Opening
    ) -> tuple[Callable[[int], str], Scale | None]:
        """The final text for each end, and its size if the ruler can give that."""
        text, origin, envelope, ruler = self._text, opening.origin, self._envelope, self._ruler
        if envelope is not None:
            last = self._structure.end
            return lambda end: envelope(self._draft(place, opening, end), end >= last), None
        if opening.titles and (place.title_end is not None or self._rules.min_tokens):
            # The path depends on which headings the chunk comes to hold.
            return (
                lambda end: (
                    self._context(place, self._path(place, end), opening) + text[origin:end]
                ),
                None,
            )
        context = self._context(
            place, self._path(place, place.stop) if opening.titles else [], opening
        )
        scale = None
        if ruler:
            scale = Scale(
                partial(ruler.reach, context, origin), partial(ruler.size, context, origin)
            )
        return lambda end: context + text[origin:end], scale

    def _path(self, place: Position, end: int) -> list[str]:
        return self._structure.path_of(place.body, end, self._rules.min_tokens > 0)

    def _context(self, place: Position, path: list[str], opening: Opening) -> str:
        rules = self._rules
        shown = path[-opening.titles :] if rules.contextualize and opening.titles else []
        if rules.title:
            own_headings = self._text[place.start : place.body]
            while shown and shown[-1].rstrip("…") in own_headings:
                shown = shown[:-1]
            if not shown or shown[0] != rules.title:
                shown = [rules.title, *shown]
        if shown:
            return f"{rules.prefix}{PATH_SEPARATOR.join(shown)}\n\n{opening.table_header}"
        return rules.prefix + opening.table_header

    def _draft(self, place: Position, opening: Opening, end: int) -> Chunk:
        """The chunk as its envelope shows it: not yet measured, and with no more path than fits."""
        chunk = self._chunk(place, opening, Piece(end, "", (0,), 0.0), is_draft=True)
        chunk.heading_path[:] = chunk.heading_path[-opening.titles :] if opening.titles else []
        return chunk

    def _chunk(
        self, place: Position, opening: Opening, piece: Piece, is_draft: bool = False
    ) -> Chunk:
        previous, start, end = place.previous, opening.origin, piece.end
        text = self._text[start:end]
        known, line = (previous.end, previous.line_range[1]) if previous else (0, 1)
        line += self._text.count("\n", known, start) - self._text.count("\n", start, known)
        path = self._path(place, end)
        context = self._context(place, path, opening)
        is_title = end <= place.body
        kind = ContentType.HEADING if is_title else self._structure.content_type(place.body, end)
        number = previous.chunk_index + 1 if previous else 0
        digest = "" if is_draft else text_hash(text)
        return Chunk(
            text,
            start,
            end,
            (line, line + text.count("\n")),
            context,
            piece.sizes[0],
            number,
            digest,
            path,
            self._structure.page_numbers(start, end),
            kind.value,
            id="" if is_draft else self._ids.next(text_hash(context + text) if context else digest),
            path=self._ids.path,
            boxes=boxes_between(self._placed, start, end) if self._placed else (),
        )
