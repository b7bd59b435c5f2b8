"""Options resolved against a profile: everything that one run needs to pack."""

import logging
from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ...domain.budget import BYTES, LINES, Limit, TokenBudget
from ...domain.documents.cuts import DocumentRules
from ...domain.documents.material import pack_document
from ...domain.documents.model import Document
from ...domain.errors import ArgumentError
from ...domain.index import Kind, Settings
from ...domain.packing.loop import Packed
from ...domain.transcripts.material import pack_transcript
from ...domain.transcripts.model import Transcript
from ..output.layouts import LAYOUTS, Layout
from ..ports import Tokenizers
from .measures import packing_measure
from .options import Options
from .profiles import Profile, profile_for

DEFAULT_CHUNK_SIZE = 500
_PREVIEW_CHARACTERS = 60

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
    overlap: int
    layout: Layout

    def pack(self, content: Transcript | Document) -> Iterator[Packed]:
        """The chunks of `content`."""
        options = self.options
        if isinstance(content, Document):
            chunks = pack_document(content, self.budget, self._rules(), self.layout.envelope)
        else:
            chunks = pack_transcript(
                content.segments,
                self.budget,
                partial(self.layout.passage, raw_text=options.raw_text),
                overlap=self.overlap,
                chunk_size=self._chunk_size if options.counts_segments else None,
            )
        return logged(chunks, previews=options.log_previews)

    def settings(self) -> Settings:
        """The plan as an index records it."""
        options = self.options.recorded(self.kind)
        ceilings = {c.measure.name: c.maximum for c in self.budget.ceilings if c.maximum}
        if self.options.counts_segments:
            options["warn_over"], ceilings = ceilings, {}
        return Settings(
            profile=self.profile.name,
            layout=self.layout.name,
            chunk_size=self._chunk_size if self.kind == "transcript" else None,
            target_tokens=self.budget.target.maximum,
            tokenizer=self.budget.target.measure.name,
            ceilings=ceilings,
            overlap=self.overlap,
            options=options,
        )

    @property
    def _chunk_size(self) -> int:
        return self.options.chunk_size or DEFAULT_CHUNK_SIZE

    def _rules(self) -> DocumentRules:
        options, splits = self.options, self.profile.structure_splits
        return DocumentRules(
            headings_split=splits and options.respect_headings,
            tables_split=splits and options.respect_tables,
            follows_subject=splits,
            keep_tables_whole=options.keep_tables_whole,
            contextualize=options.contextualize,
            overlap=self.overlap,
            least_fill=self.profile.least_fill,
        )


def make_plan(options: Options, kind: Kind, tokenizers: Tokenizers) -> Plan:
    """The plan for an input of `kind`."""
    if kind == "document" and options.counts_segments:
        raise ArgumentError(
            "a document has no segments to count. Drop --chunk-size and --no-token-limit."
        )
    profile = profile_for(options.profile, kind)
    find = partial(packing_measure, tokenizers=tokenizers)
    measure = find(profile.tokenizer if options.tokenizer is None else options.tokenizer)
    target = options.target_tokens or profile.target_tokens
    given = {measure if spec is None else find(spec): n for spec, n in options.max_tokens}
    given |= {m: n for m, n in ((BYTES, options.max_bytes), (LINES, options.max_lines)) if n}
    ceilings = {find(name): maximum for name, maximum in profile.ceilings.items()} | given
    overlap = options.overlap
    if overlap is None:
        overlap = profile.overlap(min(target, ceilings.get(measure, target)))
    elif overlap >= target and not options.counts_segments:
        raise ArgumentError(f"overlap ({overlap}) must be smaller than the target ({target}).")
    limits = tuple(Limit(*ceiling) for ceiling in ceilings.items())
    return Plan(
        kind=kind,
        options=options,
        profile=profile,
        budget=TokenBudget(Limit(measure, None if options.counts_segments else target), limits),
        profile_ceilings=tuple(limit for limit in limits if limit.measure not in given),
        overlap=overlap,
        layout=LAYOUTS[options.layout or profile.layouts[kind]],
    )


def logged(chunks: Iterator[Packed], *, previews: bool) -> Iterator[Packed]:
    """`chunks`, each logged at debug level: with its first words only if `previews` is on."""
    if not _log.isEnabledFor(logging.DEBUG):
        return chunks

    def log(packed: Packed) -> Packed:
        chunk = packed.chunk
        preview = f": {chunk.text[:_PREVIEW_CHARACTERS]!r}" if previews else ""
        _log.debug("chunk %d has %d tokens%s", chunk.chunk_index, chunk.tokens, preview)
        return packed

    return map(log, chunks)
