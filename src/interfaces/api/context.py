"""Fitting material into a prompt. Counts are of content only: no frame, no special tokens."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ...application.ports import TokenizerSpec
from ...application.ports.measures import content_measure
from ...application.prompts import requests
from ...application.prompts.requests import FittedRequest
from ...domain.base.errors import ArgumentError, require_text
from ...domain.cutting.transcripts.turns import labelled
from ...domain.model.budget import Measure
from ...domain.model.chunk import Chunk
from ...domain.prompts import shortening
from ...domain.prompts.assembly import AssembledContext, ContextItem, assemble
from ...domain.prompts.truncation import cap_item, truncate, truncation_note
from ...domain.search.model import Passage
from ..container import container


def truncate_to_tokens(text: str, max_tokens: int, *, tokenizer: TokenizerSpec = "generic") -> str:
    """The longest prefix of `text` that fits, cut back to a newline in its last fifth."""
    return truncate(require_text(text), max_tokens, _measure(tokenizer))


def shorten(
    value: object, max_tokens: int, *, tokenizer: TokenizerSpec = "claude", query: str | None = None
) -> str:
    """Return the most telling part of a text or of any JSON value, within `max_tokens`.

    A text keeps its start, its end, the lines that match `query`, and then errors and lines unlike
    the rest. JSON stays valid JSON with its outer keys. Each gap says how much is missing.
    """
    try:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        raise ArgumentError("shorten takes a text, or a value that JSON can hold.") from None
    asked = None if query is None else require_text(query)
    return shortening.shorten(text, max_tokens, _measure(tokenizer), asked)


def count_request(request: Mapping[str, Any], *, tokenizer: TokenizerSpec | None = None) -> int:
    """Return the tokens of all that the model reads of a request. The count errs upward.

    Args:
        request: The keywords for OpenAI's Chat Completions or Responses, or Anthropic's Messages.
        tokenizer: What to count in, if not in the tokenizer of the request's `model`.
    """
    return requests.count_request(container.adapters(), request, tokenizer)


def fit_request(
    request: Mapping[str, Any], max_tokens: int, *, tokenizer: TokenizerSpec | None = None
) -> FittedRequest:
    """Return a request of the same shape whose `count_request` is at most `max_tokens`.

    Old results are shortened first, then old exchanges go, and the user's own words go last. Take
    room for the reply off `max_tokens`, and pass the whole conversation each time.
    """
    return requests.fit_request(container.adapters(), request, max_tokens, tokenizer)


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
    items: Iterable[ContextItem | Chunk | Passage],
    max_tokens: int,
    *,
    weights: Mapping[str, float] | None = None,
    tokenizer: TokenizerSpec = "claude",
) -> AssembledContext:
    """Return as much of `items` as fits `max_tokens`, in a Markdown section per source.

    A chunk or a passage stands under its citation, in its file's section. Give them best first.
    """
    listed = [_as_item(item) if isinstance(item, Chunk | Passage) else item for item in items]
    return assemble(listed, max_tokens, _measure(tokenizer), weights)


def _as_item(found: Chunk | Passage) -> ContextItem:
    text = found.context + found.text
    if isinstance(found, Passage):
        source, text = found.source, labelled(found.speakers[0], text) if found.speakers else text
    else:
        source = found.path or "text"
    return ContextItem(source, f"[{found.citation}]\n{text}", metadata={"citation": found.citation})


def _measure(tokenizer: TokenizerSpec) -> Measure:
    return content_measure(tokenizer, container.tokenizers())
