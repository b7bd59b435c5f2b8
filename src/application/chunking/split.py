"""Use case: cut a text, a file or some segments into chunks, and store nothing."""

from collections.abc import Callable

from attrs import evolve, frozen

from ...domain.base.errors import errors_about, require_text
from ...domain.model.budget import TokenBudget
from ...domain.model.chunk import Chunk
from ...domain.model.document import Document
from ...domain.model.kind import Kind
from ...domain.model.transcript import Transcript
from ..inputs.sources import Origin, name_of, source_at
from ..ports import Readers, Storage, Tokenizers
from ..ports.read_options import ReadOptions
from .options import Options
from .plan import Plan, make_plan

Frame = Callable[[str], str]
"""What gets embedded, given a chunk's context and text."""


@frozen
class Split:
    """What the chunkers and the integrations share."""

    tokenizers: Tokenizers
    readers: Readers
    storage: Storage

    def budget(self, options: Options, kind: Kind) -> TokenBudget:
        """The budget that `options` come to, or `ArgumentError` if they cannot be used."""
        self.readers.check(options)
        return self._plan(options, kind).budget

    def document(self, text: str, format: str | None, options: ReadOptions) -> Document:
        """`text` with its structure."""
        with errors_about("the text"):
            return self.readers.read_text(
                require_text(text), format or "text", options.heading_pattern
            )

    def file(
        self, origin: Origin, options: ReadOptions, kind: Kind
    ) -> tuple[Transcript | Document, str]:
        """What a file holds, read as `kind`, and the file's name."""
        with errors_about(name_of(origin) or "the data"):
            source = source_at(origin, self.storage, options.max_input_bytes)
            return self.readers.read(source, options, kind).content, source.name

    def __call__(
        self,
        content: Transcript | Document,
        options: Options,
        path: str | None = None,
        frame: Frame | None = None,
    ) -> list[Chunk]:
        """The chunks of `content`. With a `frame`, each fits the budget inside that."""
        plan = self._plan(options, "document" if isinstance(content, Document) else "transcript")
        if frame is not None:
            layout = evolve(
                plan.layout, envelope=lambda _style, c, _last: frame(c.context + c.text)
            )
            plan = evolve(plan, layout=layout)
        return [packed.chunk for packed in plan.pack(content, path)]

    def _plan(self, options: Options, kind: Kind) -> Plan:
        # Chunks of documents are returned bare, so no file's header counts unless one is asked for.
        return make_plan(options, kind, self.tokenizers, "jsonl" if kind == "document" else None)
