"""Use case: fit material into a prompt."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from ...domain.base.errors import errors_about, require_text
from ...domain.prompts.assembly import AssembledContext, ContextItem, assemble
from ...domain.prompts.truncation import cap_item, truncate
from ..inputs.sources import Origin, name_of, plain_text, source_at
from ..ports import Readers, Storage, Tokenizers, TokenizerSpec
from ..ports.measures import content_measure
from .items_file import parse_items


@frozen
class FitPrompt:
    """Its results become part of a message, so it counts content only."""

    tokenizers: Tokenizers
    readers: Readers
    storage: Storage

    def truncate(self, text: str, max_tokens: int, tokenizer: TokenizerSpec) -> str:
        """As much of the start of `text` as fits."""
        measure = content_measure(tokenizer, self.tokenizers)
        return truncate(require_text(text), max_tokens, measure)

    def cap(self, text: str, budget: int, note: str, tokenizer: TokenizerSpec) -> tuple[str, bool]:
        """`text` within its share of a source's `budget`, and whether it was cut."""
        measure = content_measure(tokenizer, self.tokenizers)
        return cap_item(require_text(text), budget, note, measure)

    def assemble(
        self,
        items: Iterable[ContextItem],
        max_tokens: int,
        weights: Mapping[str, float] | None,
        tokenizer: TokenizerSpec,
    ) -> AssembledContext:
        """As much of `items` as fits."""
        return assemble(items, max_tokens, content_measure(tokenizer, self.tokenizers), weights)

    def text_of(self, origin: Origin, encoding: str | None, max_bytes: int) -> str:
        """A file's text, with no format read into it."""
        with errors_about(name_of(origin)):
            return plain_text(source_at(origin, self.storage, max_bytes), self.readers, encoding)

    def items_of(
        self, origin: Origin, encoding: str | None, max_bytes: int
    ) -> dict[int, ContextItem]:
        """The items in a file of JSON Lines, by line number."""
        text = self.text_of(origin, encoding, max_bytes)
        with errors_about(name_of(origin)):
            return parse_items(text)
