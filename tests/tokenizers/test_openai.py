from hashlib import sha256
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import ArgumentError, DocumentChunker, Limit, TokenBudget, TokenCounter, count_tokens
from chunkfit.application.ports.measures import measure_of
from chunkfit.domain.cutting.packing.ruler import Ruler
from chunkfit.infrastructure.tokenizers.fast import GigatokenTokenizer, _has_only_known_characters
from chunkfit.infrastructure.tokenizers.openai import (
    NAMES,
    TiktokenTokenizer,
    published_form,
    tokens_by_rank,
)
from chunkfit.infrastructure.tokenizers.registry import TokenizerRegistry
from chunkfit.interfaces.container import container
from tests import meetings, strategies
from tests.effort import is_quick
from tests.promises import assert_sound, recount
from tests.shared_data import awkward_texts, shared

PUBLISHED_HASHES = {
    "p50k_base": "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069",
    "cl100k_base": "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
    "o200k_base": "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
}
ADAPTERS = [*map(TiktokenTokenizer, NAMES), *map(GigatokenTokenizer, NAMES)]
each_adapter = pytest.mark.parametrize(
    "adapter", ADAPTERS, ids=lambda a: f"{type(a).__name__}-{a.name}"
)


@pytest.mark.parametrize("name", NAMES)
def test_the_bundled_vocabulary_is_the_published_one(name):
    assert sha256(published_form(tokens_by_rank(name))).hexdigest() == PUBLISHED_HASHES[name]


@each_adapter
@given(strategies.markdown_texts | strategies.texts)
def test_counts_equal_plain_tiktoken(adapter, text):
    assert adapter.count(text) == recount(text, adapter.name)


@each_adapter
@given(strategies.texts, strategies.texts)
def test_counts_add_up_at_a_space_after_a_visible_character(adapter, left, right):
    left, right = left.rstrip() or "a", " " + right
    assert adapter.additive
    assert adapter.count(left + right) == adapter.count(left) + adapter.count(right)


@each_adapter
def test_counts_equal_plain_tiktoken_on_the_outside_texts(adapter):
    paths = [path for path in shared("corpus").iterdir() if path.suffix != ".jsonl"]
    for text in (*awkward_texts(20_000).values(), *(p.read_text(encoding="utf-8") for p in paths)):
        assert adapter.count(text) == recount(text, adapter.name)


@each_adapter
def test_a_lone_surrogate_counts_as_a_replacement_character(adapter):
    assert adapter.count("a \ud83d b") == recount("a \ufffd b", adapter.name)


def test_a_million_spaces_do_not_overflow_the_pattern_engine():
    assert ADAPTERS[1].count("a" + " " * 1_100_000 + "b") == ADAPTERS[4].count(
        "a" + " " * 1_100_000 + "b"
    )


def test_the_fast_extra_changes_no_chunk():
    for text in awkward_texts(6_000).values():
        with container.tokenizers.override(lambda _name: ADAPTERS[1]):
            plain = DocumentChunker(128).split(text)
        assert DocumentChunker(128).split(text) == plain


@pytest.fixture(scope="module")
def runs_of_code_points():
    return [
        "".join(run) for _, run in groupby(map(chr, range(0x110000)), _has_only_known_characters)
    ]


@pytest.mark.parametrize("name", NAMES)
def test_the_fast_extra_equals_tiktoken_on_every_code_point(name, runs_of_code_points):
    plain, fast = (ADAPTERS[NAMES.index(name) + n] for n in (0, 3))
    for characters in runs_of_code_points:
        # All others are handed to tiktoken, which the first of each run shows.
        tried = (
            characters[:: 4 if is_quick() else 1]
            if _has_only_known_characters(characters[0])
            else characters[:1]
        )
        text = "".join(f" a{c}b A{c}{c}'s 1{c}2 {c}. {c}\n{c} x" for c in tried)
        assert list(fast.token_ends(text, 0)) == plain.token_ends(text, 0)


@each_adapter
@given(strategies.markdown_texts | strategies.texts, strategies.texts, st.data())
def test_sizes_from_offsets_equal_a_plain_recount(adapter, text, context, data):
    text += data.draw(st.sampled_from(["", " \ud83d\ude00 a b", " \U00010940a b"])) + " end"
    ruler = Ruler.of(text, TokenBudget(Limit(measure_of("any", lambda _name: adapter), 9)))
    ruler.reach("", 0, 9)
    for _ in range(5):
        start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
        assert ruler.size(context[:9], start, end) == recount(
            context[:9] + text[start:end], adapter.name
        )


def test_a_long_text_is_encoded_about_once():
    encoded = []

    class Watched(TiktokenTokenizer):
        def count(self, text):
            encoded.append(len(text))
            return super().count(text)

        def token_ends(self, text, start):
            encoded.append(len(text))
            return super().token_ends(text, start)

    text, watched = " ".join(speech for _, speech in meetings.speech(9_000)), Watched("cl100k_base")
    with container.tokenizers.override(lambda _name: watched):
        chunks = DocumentChunker().split(text)
    assert max(encoded) < len(text) / 2
    assert sum(encoded) < 1.05 * len(text)
    assert_sound(text, chunks, "cl100k_base", 512)


@pytest.mark.parametrize(
    ("model", "name"),
    [
        ("gpt-4o", "o200k_base"),
        ("gpt-oss-20b", "o200k_base"),
        ("text-embedding-3-small", "cl100k_base"),
        ("claude-opus-4-5", "claude-3"),
    ],
)
def test_a_model_gives_its_tokenizer_which_is_made_once(model, name):
    registry = TokenizerRegistry()
    assert registry(model) is registry(name)


def test_the_default_is_p50k_and_special_tokens_are_text():
    text = "It ends with <|endoftext|> here."
    assert (
        count_tokens(text) == TokenCounter().count_tokens(text) == recount(text, "p50k_base") == 12
    )


@pytest.mark.parametrize(("text", "tokens"), [("", 0), ("a", 1), ("abcd", 1), ("abcde", 2)])
def test_the_heuristic_rounds_up(text, tokens):
    assert count_tokens(text, "heuristic") == tokens


@pytest.mark.parametrize(
    ("tokenizer", "message"),
    [
        ("gpt4o", "Did you mean 'gpt-4o'"),
        ("zzz", "Choose from p50k_base"),
        (7, "not int"),
        (str.split, "returned list"),
        (lambda _: -1, "returned -1"),
    ],
)
def test_an_unusable_tokenizer_is_refused(tokenizer, message):
    with pytest.raises(ArgumentError, match=message):
        count_tokens("a", tokenizer)


@pytest.mark.parametrize(
    ("model", "encoding"),
    [
        ("ft:gpt-4.1-mini-2025-04-14:acme::a1", "o200k_base"),
        ("ft:gpt-3.5-turbo-0125:acme::a1", "cl100k_base"),
        ("azure/gpt-4o", "o200k_base"),
        ("openrouter/openai/gpt-5.4", "o200k_base"),
        ("openai/ft:gpt-4.1:acme::a1", "o200k_base"),
        ("azure/gpt-4", "cl100k_base"),
        ("openai/text-embedding-3-small", "cl100k_base"),
    ],
)
def test_a_tuned_or_prefixed_model_counts_as_its_base(model, encoding):
    assert container.tokenizers()(model).name == encoding
