"""Options resolved against a profile: everything that one run needs to pack."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve, frozen

from ...domain.base.errors import ArgumentError
from ...domain.cutting.documents.material import pack_document
from ...domain.cutting.documents.rules import DocumentRules
from ...domain.cutting.packing.loop import Packed
from ...domain.cutting.transcripts.material import pack_transcript
from ...domain.model.budget import BYTES, LINE_LENGTH, LINES, Limit, Measure, TokenBudget
from ...domain.model.chunk import Chunk
from ...domain.model.chunk_warnings import Concerns
from ...domain.model.document import Document
from ...domain.model.kind import Kind
from ...domain.model.structure import shortened
from ...domain.model.transcript import Transcript
from ..output.index import Settings
from ..output.layouts import LAYOUTS, Layout, Style
from ..ports import Tokenizers
from ..ports.measures import BudgetMeasures
from .options import BudgetOptions, CutOptions, Options
from .profiles import Profile, profile_for

Frame = Callable[[str], str]
"""Given a chunk's context and text, what gets embedded."""

DEFAULT_CHUNK_SIZE = 500
_PREVIEW_CHARACTERS = 60
_TITLES_PER_CHUNK = 4  # A title may take a quarter of each limit.

_log = logging.getLogger("chunkfit")


@frozen(kw_only=True)
class Plan:
    """How one kind of input is packed."""

    kind: Kind
    options: Options
    profile: Profile
    budget: TokenBudget
    profile_ceilings: tuple[Limit, ...]
    """The ceilings that the user did not ask for."""
    unkept_line_length: Limit | None
    """A ceiling that the layout cannot keep, and that is therefore not in the budget."""
    rules: DocumentRules
    layout: Layout

    def pack(self, content: Transcript | Document, path: str | None = None) -> Iterator[Packed]:
        """Yield the chunks of `content`, which comes from the input at `path`."""
        layout, rules = self.layout, evolve(self.rules, title=self._title(content, path))
        lengths = (c.maximum for c in self.budget.ceilings if c.measure == LINE_LENGTH)
        style = Style(self.options.reading.raw_text, next(lengths, None))
        if isinstance(content, Document):
            style = style._replace(cites_lines=not content.extracted)
            envelope = layout.envelope and partial(layout.envelope, style)
            chunks = pack_document(content, self.budget, rules, envelope, path)
        else:
            chunks = pack_transcript(
                content.segments,
                self.budget,
                partial(layout.speech, style),
                overlap=rules.overlap,
                chunk_size=self._chunk_size if self.options.limits.counts_segments else None,
                prefix=f"{rules.prefix}{rules.title}\n\n" if rules.title else rules.prefix,
                path=path,
            )
        if content.title or content.notices:
            chunks = _with_title_and_warnings(chunks, content)
        return _logged(chunks, previews=self.options.cutting.log_previews)

    def framed(self, frame: Frame) -> "Plan":
        """Return the plan under which each chunk of a document fits inside `frame`."""

        def envelope(_style: Style, chunk: Chunk, _is_last: bool) -> str:
            return frame(chunk.context + chunk.text)

        return evolve(self, layout=evolve(self.layout, envelope=envelope))

    def settings(self) -> Settings:
        """The plan as an index records it."""
        options = self.options.recorded(self.kind)
        ceilings = {c.measure.name: c.maximum for c in self.budget.ceilings if c.maximum}
        warned = {}  # The ceilings that are not kept, and only give a warning.
        if self.options.limits.counts_segments:
            warned, ceilings = ceilings, {}
        if self.unkept_line_length and self.unkept_line_length.maximum:
            warned[LINE_LENGTH.name] = self.unkept_line_length.maximum
        if warned or self.options.limits.counts_segments:
            options["warn_over"] = warned
        return Settings(
            profile=self.profile.name,
            layout=self.layout.name,
            chunk_size=self._chunk_size if self.kind == "transcript" else None,
            target_tokens=self.budget.target.maximum,
            tokenizer=self.budget.target.measure.name,
            ceilings=ceilings,
            overlap=self.rules.overlap,
            options=options,
        )

    @property
    def _chunk_size(self) -> int:
        return self.options.limits.chunk_size or DEFAULT_CHUNK_SIZE

    def _title(self, content: Transcript | Document, path: str | None) -> str:
        """Return the title that `with_title` puts in each context, or `""`.

        It is never dropped to make room for text, so it is cut to a share of the budget here.
        """
        if not self.options.cutting.with_title or not has_context(self.kind, self.layout):
            return ""
        title = shortened(" ".join((content.title or (path or "").rpartition("/")[2]).split()))
        limits = [limit for limit in self.budget.limits if limit.measure.grows]
        while title and not all(
            limit.admits(_TITLES_PER_CHUNK * limit.measure.count(title)) for limit in limits
        ):
            title = title.rpartition(" ")[0] or title[: len(title) // 2]
        return title


def has_context(kind: Kind, layout: Layout) -> bool:
    """Whether chunks can have a context. A transcript's own files have no place for one."""
    return kind == "document" or layout.suffix is None


def kind_of(content: Transcript | Document) -> Kind:
    """Return whether `content` is a `"document"` or a `"transcript"`."""
    return "document" if isinstance(content, Document) else "transcript"


def make_plan(options: Options, kind: Kind, tokenizers: Tokenizers) -> Plan:
    """Resolve `options` against the profile for an input of `kind`, or raise `ArgumentError`."""
    asked = options.limits
    if kind == "document" and asked.counts_segments:
        raise ArgumentError(
            "a document has no segments to count. Drop --chunk-size and --no-token-limit."
        )
    profile = profile_for(asked.profile, kind)
    layout = LAYOUTS[options.storing.layout or profile.layouts[kind]]
    measure_for = BudgetMeasures(tokenizers)
    target, user_ceilings = _requested_limits(asked, profile, measure_for)
    inherited = (
        {}
        if asked.budget
        else {measure_for(name): maximum for name, maximum in profile.ceilings.items()}
    )
    if length := target.measure.max_length:  # The model would cut the rest off in silence.
        inherited[target.measure] = length
    ceilings = inherited | user_ceilings
    unkept = None if layout.keeps_line_length else ceilings.pop(LINE_LENGTH, None)
    target_tokens = target.maximum or profile.target_tokens
    overlap = options.cutting.overlap
    if overlap is None:
        overlap = profile.overlap(min(target_tokens, ceilings.get(target.measure, target_tokens)))
    elif target.maximum and overlap >= target_tokens:
        raise ArgumentError(
            f"overlap ({overlap}) must be smaller than the target ({target_tokens})."
        )
    limits = tuple(Limit(*ceiling) for ceiling in ceilings.items())
    rules = _rules(options.cutting, profile, overlap)
    return Plan(
        kind=kind,
        options=options,
        profile=profile,
        budget=TokenBudget(target, limits),
        profile_ceilings=tuple(limit for limit in limits if limit.measure not in user_ceilings),
        unkept_line_length=Limit(LINE_LENGTH, unkept) if unkept else None,
        rules=rules if has_context(kind, layout) else evolve(rules, prefix=""),
        layout=layout,
    )


def _rules(options: CutOptions, profile: Profile, overlap: int) -> DocumentRules:
    return DocumentRules(
        headings_split=profile.structure_splits and options.respect_headings,
        tables_split=profile.structure_splits and options.respect_tables,
        keep_tables_whole=options.keep_tables_whole,
        contextualize=options.contextualize,
        overlap=overlap,
        least_fill=profile.least_fill,
        min_tokens=options.min_tokens or 0,
        prefix=options.prefix,
    )


def _requested_limits(
    options: BudgetOptions, profile: Profile, measure_for: BudgetMeasures
) -> tuple[Limit, dict[Measure, int]]:
    """The target, and the ceilings that the user set."""
    if budget := options.budget:
        target = Limit(measure_for(budget.target.measure), budget.target.maximum)
        # Of two ceilings in one measure, the tighter comes last and so stays in the dict.
        loosest_first = sorted(budget.ceilings, key=lambda ceiling: -(ceiling.maximum or 0))
        return target, {measure_for(c.measure): c.maximum for c in loosest_first if c.maximum}
    measure = measure_for(profile.tokenizer if options.tokenizer is None else options.tokenizer)
    usual = min(profile.target_tokens, measure.max_length or profile.target_tokens)
    most = None if options.counts_segments else options.target_tokens or usual
    given = {measure if spec is None else measure_for(spec): n for spec, n in options.max_tokens}
    plain = {
        BYTES: options.max_bytes,
        LINES: options.max_lines,
        LINE_LENGTH: options.max_line_length,
    }
    return Limit(measure, most), given | {m: n for m, n in plain.items() if n}


def _with_title_and_warnings(
    chunks: Iterator[Packed], content: Transcript | Document
) -> Iterator[Packed]:
    """`chunks`, each with its file's title and with the warnings that concern it."""
    title, concerns = content.title and shortened(content.title), Concerns(content)
    for packed in chunks:
        chunk = evolve(packed.chunk, title=title, warnings=concerns.of(packed.chunk))
        yield packed._replace(chunk=chunk)


def _logged(chunks: Iterator[Packed], *, previews: bool) -> Iterator[Packed]:
    """`chunks`, each logged at debug level: with its first words only if `previews` is on."""
    if not _log.isEnabledFor(logging.DEBUG):
        return chunks

    def log(packed: Packed) -> Packed:
        chunk = packed.chunk
        preview = f": {chunk.text[:_PREVIEW_CHARACTERS]!r}" if previews else ""
        _log.debug("chunk %d has %d tokens%s", chunk.chunk_index, chunk.tokens, preview)
        return packed

    return map(log, chunks)
