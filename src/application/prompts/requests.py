"""Use cases: count a whole request, and make it fit."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from attrs import field, frozen

from ...domain.base.errors import ArgumentError, InputError, errors_about
from ...domain.model.budget import LINES, Measure, whole_number
from ...domain.prompts.requests.fitting import fit_conversation
from ..inputs.sources import Origin, name_of, plain_text, source_at
from ..ports import Adapters, TokenizerSpec
from ..ports.measures import content_measure, is_bundled
from ..ports.read_options import ReadOptions
from .count import FileCount


@frozen
class FittedRequest:
    """A request that fits, and what was done to it."""

    request: dict[str, Any] = field(hash=False, repr=False)
    """The keywords to send."""
    tokens: int
    shortened: list[int] = field(hash=False)
    """The positions, in the list that was given, of the messages that lost a part."""
    dropped: list[int] = field(hash=False)
    """The positions of those that are gone."""


def count_request(
    adapters: Adapters, request: Mapping[str, Any], tokenizer: TokenizerSpec | None
) -> int:
    """Return the tokens of all that the model reads of `request`."""
    measure = _measure_for(request, tokenizer, adapters)
    return adapters.parse_request(request, measure.count).conversation.tokens


def fit_request(
    adapters: Adapters, request: Mapping[str, Any], max_tokens: int, tokenizer: TokenizerSpec | None
) -> FittedRequest:
    """Return `request`, with as little left out as makes it fit `max_tokens`."""
    measure = _measure_for(request, tokenizer, adapters)
    parsed = adapters.parse_request(request, measure.count)
    conversation = parsed.conversation
    edits = fit_conversation(conversation, whole_number(max_tokens, "max_tokens", 0), measure)
    fitted = parsed.edited(edits)
    if not (edits.dropped or edits.texts):
        return FittedRequest(fitted, conversation.tokens, [], [])
    kept = {
        parsed.position_of(n) for n in range(len(conversation.messages)) if n not in edits.dropped
    }
    touched = {parsed.position_of(n) for n in (*edits.dropped, *(n for n, _ in edits.texts))}
    tokens = adapters.parse_request(fitted, measure.count).conversation.tokens
    return FittedRequest(fitted, tokens, sorted(touched & kept), sorted(touched - kept))


def count_request_file(
    adapters: Adapters, origin: Origin, tokenizers: Iterable[str], options: ReadOptions
) -> FileCount:
    """Size the request in a JSON file: with each of `tokenizers`, or else with its model's."""
    with errors_about(name_of(origin)):
        source = source_at(origin, adapters.storage, options.max_input_bytes)
        text = plain_text(source, adapters.readers, options.encoding)
        try:
            request = json.loads(text)
            tokens = {name: count_request(adapters, request, name) for name in tokenizers}
            if not tokens:
                count = count_request(adapters, request, None)
                tokens = {request["model"]: count}
        except ArgumentError as error:
            raise InputError(f"cannot be counted: {error}", "unsupported") from None
        except (ValueError, RecursionError):
            raise InputError(
                "is not valid JSON. Save the request's keywords as one object."
            ) from None
    return FileCount(tokens, len(source.data), LINES.count(text))


def _measure_for(request: object, tokenizer: TokenizerSpec | None, adapters: Adapters) -> Measure:
    if not isinstance(request, Mapping):
        raise ArgumentError(
            f"a request is the dict of keywords that goes to the API, not {type(request).__name__}."
        )
    if tokenizer is not None:
        return content_measure(tokenizer, adapters.tokenizers)
    model = request.get("model")
    # A request may come from anyone, so its model never names a file or a download.
    if isinstance(model, str) and is_bundled(model):
        with suppress(ArgumentError):
            return content_measure(model, adapters.tokenizers)
    cause = (
        f"the model {model!r} is not known"
        if isinstance(model, str)
        else "the request names no model"
    )
    raise ArgumentError(
        f"{cause}. Pass tokenizer= (--tokenizer), such as 'o200k_base', 'claude' or 'hf:REPO'."
    )
