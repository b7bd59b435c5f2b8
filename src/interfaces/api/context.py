"""Fitting material into a prompt. Counts are of content only: no frame, no special tokens."""

from collections.abc import Iterable, Mapping

from ...application.ports import TokenizerSpec
from ...application.ports.measures import content_measure
from ...domain.base.errors import require_text
from ...domain.model.budget import Measure
from ...domain.prompts.assembly import AssembledContext, ContextItem, assemble
from ...domain.prompts.truncation import cap_item, truncate, truncation_note
from ..container import container


def truncate_to_tokens(text: str, max_tokens: int, *, tokenizer: TokenizerSpec = "generic") -> str:
    """The longest prefix of `text` that fits, cut back to a newline in its last fifth."""
    return truncate(require_text(text), max_tokens, _measure(tokenizer))


def cap_item_tokens(
    content: str,
    source_budget: int,
    item_metadata: Mapping[str, object] | None,
    item_source: str | None = None,
    *,
    tokenizer: TokenizerSpec = "generic",
) -> tuple[str, bool]:
    """`content` within a quarter of `source_budget`, and whether it was cut.

    A cut item ends with a note that points to the rest.
    """
    note = truncation_note(item_source, item_metadata or {})
    return cap_item(require_text(content), source_budget, note, _measure(tokenizer))


def assemble_context(
    items: Iterable[ContextItem],
    max_tokens: int,
    *,
    weights: Mapping[str, float] | None = None,
    tokenizer: TokenizerSpec = "claude",
) -> AssembledContext:
    """As much of `items` as fits `max_tokens`, in a Markdown section per source."""
    return assemble(items, max_tokens, _measure(tokenizer), weights)


def _measure(tokenizer: TokenizerSpec) -> Measure:
    return content_measure(tokenizer, container.tokenizers())
