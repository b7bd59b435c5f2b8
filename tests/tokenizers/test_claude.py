import gzip
import json
import pickle
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit.domain.base.errors import ArgumentError
from chunkfit.infrastructure.tokenizers.claude import NAMES, claude_tokenizer, name_for_model
from chunkfit.infrastructure.tokenizers.claude.markers import BEGIN, CAPS, END, SHIFT, mark_word
from chunkfit.infrastructure.tokenizers.claude.vocabulary import Vocabulary
from tests.effort import is_quick
from tests.shared_data import awkward_texts, shared

CLAUDE, CLAUDE_3, CLAUDE_4_7, CLAUDE_5 = map(claude_tokenizer, NAMES)

tricky = st.sampled_from([*"aAs'’ \n\t\r.,1²१İ中。😀\u0301\u093e\xa0\ud800", "  ", "NASA"])
texts = st.lists(tricky | st.characters()).map("".join)


def vocabulary_of(*pieces, byte_prefixes=()):
    return Vocabulary(pieces, byte_prefixes, folds_quotes=False, shortest_caps=None)


# The expected counts are ctok's, for claude-3, claude-4.7 and claude-5.
@pytest.mark.parametrize(
    ("text", "counts"),
    [
        pytest.param("", (8, 12, 6), id="the frame alone"),
        pytest.param("hello, world", (10, 15, 10), id="words and punctuation"),
        pytest.param("a b", (9, 13, 8), id="one space between markers is free"),
        pytest.param("a  b", (10, 14, 9), id="two spaces are not"),
        pytest.param("a 1 b", (12, 16, 11), id="nor is a space beside a digit"),
        pytest.param("a . b", (10, 14, 9), id="punctuation takes markers from spaces"),
        pytest.param("a .  b", (11, 15, 10), id="but no end marker from two"),
        pytest.param("a 。 b", (12, 16, 11), id="CJK punctuation takes none"),
        pytest.param("a 😀 b", (13, 17, 12), id="nor does an emoji"),
        pytest.param("a १२ b", (12, 16, 11), id="other digits are punctuation"),
        pytest.param("a\u0331b", (11, 15, 10), id="a non-alphabetic mark splits a word"),
        pytest.param("a \u093e b", (11, 15, 10), id="an alphabetic mark is a word"),
        pytest.param("1234567", (11, 15, 9), id="digits go in threes"),
        pytest.param("it's", (9, 13, 8), id="a contraction"),
        pytest.param("it'll", (9, 14, 9), id="a contraction that only v3 holds"),
        pytest.param("it'sa", (10, 15, 10), id="a longer suffix is a word"),
        pytest.param("it ''s", (10, 15, 10), id="two apostrophes make no contraction"),
        pytest.param("a 'b' c", (13, 17, 12), id="an apostrophe that opens a word"),
        pytest.param("it’s", (9, 14, 9), id="only v3 folds quotes"),
        pytest.param("ΟΔΟΣ Οδος", (17, 25, 20), id="only v3 lowers capitals"),
        pytest.param("1", (9, 13, 7), id="older frames end as if with a space"),
        pytest.param(" a", (8, 12, 8), id="which a leading space joins"),
        pytest.param("\xa0a", (9, 13, 8), id="but a no-break space does not"),
        pytest.param("a \ud800 b", (10, 14, 9), id="a lone surrogate"),
    ],
)
def test_each_rule(text, counts):
    assert (CLAUDE_3.count(text), CLAUDE_4_7.count(text), CLAUDE_5.count(text)) == counts


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("cafe\u0301", "café"),
        ("one\r\ntwo\x0c\x85", "one\ntwo"),
        ("o\ue000ne", "one"),
        ("a\x00b\xa0c\u2003d\u2028e", "a b c d e"),
    ],
)
def test_text_is_normalised(text, plain):
    assert CLAUDE.count_content(text) == CLAUDE.count_content(plain)


@pytest.mark.parametrize(
    ("word", "marked"),
    [
        ("word", f"{BEGIN}word{END}"),
        ("Word", f"{SHIFT}{BEGIN}word{END}"),
        ("WORD", f"{CAPS}{BEGIN}word{END}"),
        ("API", f"{BEGIN}API{END}"),
        ("WoRd", f"{BEGIN}WoRd{END}"),
        ("ΟΔΟΣ", f"{CAPS}{BEGIN}οδοσ{END}"),
        ("İzmir", f"{BEGIN}İzmir{END}"),
        ("Aİ", f"{SHIFT}{BEGIN}aİ{END}"),
        ("Maẞ", f"{BEGIN}Maẞ{END}"),
    ],
)
def test_case_markers(word, marked):
    assert mark_word(word, shortest_caps=4) == marked


def test_the_spelling_is_the_shortest_and_not_the_greediest():
    assert vocabulary_of("abc", "ab", "cde").fewest_pieces("abcde") == 2


@given(st.sets(st.text("ab", min_size=2, max_size=6)), st.text("ab", max_size=30))
def test_the_spelling_is_the_same_beside_a_character_that_needs_bytes(pieces, text):
    vocabulary = vocabulary_of("a", "b", *pieces)

    assert vocabulary.fewest_pieces(text + "é") == vocabulary.fewest_pieces(text) + 2


def test_an_unknown_character_costs_its_bytes_with_a_known_prefix_as_one():
    vocabulary = vocabulary_of(byte_prefixes=["中".encode()[:2]])

    assert [vocabulary.fewest_pieces(character) for character in "é中한😀"] == [2, 2, 3, 4]


@given(st.sets(st.integers(3, 9), min_size=1), st.integers(1, 200))
def test_the_shortcut_for_long_whitespace_is_exact(lengths, times):
    vocabulary = vocabulary_of(*(" " * length for length in lengths))

    assert vocabulary.fewest_blank_pieces(" ", times) == vocabulary.fewest_pieces(" " * times)


def test_trailing_newlines_merge_with_the_frame():
    assert [CLAUDE_3.count("a" + "\n" * n) for n in (0, 28, 29, 30)] == [8, 8, 9, 8]


def test_claude_5_strips_trailing_ascii_whitespace_from_a_message():
    assert CLAUDE_5.count("end. \t\n") == CLAUDE_5.count("end.") < CLAUDE_5.count("end.\xa0")


@pytest.mark.parametrize("name", NAMES)
def test_content_has_no_frame_and_keeps_its_whitespace(name):
    tokenizer = claude_tokenizer(name)

    assert [tokenizer.count_content(text) for text in ("", "a", "1", "a\n", " a")] == [
        0,
        1,
        1,
        2,
        2,
    ]


def test_the_count_that_claude_code_reported_for_a_file_of_numbers():
    assert CLAUDE_3.count("".join(f"{number}\n" for number in range(1, 20_011))) == 59_038


@given(texts)
def test_a_long_text_counts_as_it_does_in_one_piece(part):
    text = f"it was {part} so " * (40_000 // (len(part) + 11)) + "to the end"
    whole = CLAUDE_3.count_content(f"a {text}\n\n")

    assert CLAUDE_3.count(text) == 7 + whole - 2


@given(texts)
def test_claude_is_the_larger_of_3_and_5(text):
    assert CLAUDE.count(text) == max(CLAUDE_3.count(text), CLAUDE_5.count(text))
    assert CLAUDE.count_content(text) == max(
        CLAUDE_3.count_content(text), CLAUDE_5.count_content(text)
    )


@given(texts, texts)
def test_content_adds_up_around_a_bare_character(left, right):
    count = CLAUDE_5.count_content

    assert count(f"{left}\n中\n{right}") == count(f"{left}\n") + 1 + count(f"\n{right}")


@given(texts)
def test_canonically_equivalent_texts_cost_the_same(text):
    assert CLAUDE.count(unicodedata.normalize("NFD", text)) == CLAUDE.count(text)


@pytest.mark.parametrize("name", NAMES)
def test_a_tokenizer_survives_pickling(name):
    copy = pickle.loads(pickle.dumps(claude_tokenizer(name)))

    assert (copy.name, copy.additive) == (name, False)
    assert copy.count("hello") == claude_tokenizer(name).count("hello")


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ArgumentError, match="Did you mean"):
        claude_tokenizer("claude3")


def test_vocabularies_are_loaded_on_first_count_and_shared():
    script = """
from chunkfit.infrastructure.tokenizers.claude import NAMES
from chunkfit.infrastructure.tokenizers.claude import claude_tokenizer
from chunkfit.infrastructure.tokenizers.claude import content
tokenizers = [claude_tokenizer(name) for name in NAMES]
assert content.content_counter.cache_info().misses == 0
for tokenizer in tokenizers:
    tokenizer.count("hello")
assert content.content_counter.cache_info().misses == 2
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("model", "name"),
    [
        ("claude-3-haiku-20240307", "claude-3"),
        ("claude-3-5-sonnet-20241022", "claude-3"),
        ("claude-3-7-sonnet-latest", "claude-3"),
        ("claude-sonnet-4-20250514", "claude-3"),
        ("claude-haiku-4-5-20251001", "claude-3"),
        ("claude-opus-4-6", "claude-3"),
        ("claude-opus-4-7", "claude-4.7"),
        ("claude-opus-4-8", "claude-5"),
        ("claude-opus-5", "claude-5"),
        ("claude-mythos-5-1", "claude-5"),
        ("claude-mythos-preview", "claude"),
        ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-3"),
        ("anthropic.claude-3-5-sonnet-20241022-v2:0", "claude-3"),
        ("global.anthropic.claude-sonnet-5-5", "claude-5"),
        ("claude-3-5-sonnet-v2@20241022", "claude-3"),
        ("publishers/anthropic/models/claude-opus-4-7@default", "claude-4.7"),
        ("claude-opsu-4-5", None),
        ("claude-opus-45", None),
        ("claude-opus", None),
        ("claude-opus-2", None),
        ("claude-code", None),
        ("gpt-4o", None),
    ],
)
def test_model_ids(model, name):
    assert name_for_model(model) == name


@pytest.mark.parametrize("model", ["claude-opus-4-5", "claude-opus-4-7", "claude-opus-5"])
def test_counts_recorded_from_the_api(model):
    tokenizer = claude_tokenizer(name_for_model(model))
    with gzip.open(shared("claude-counts/recorded.jsonl.gz")) as lines:
        records = [json.loads(line) for line in lines][:: 4 if is_quick() else 1]

    wrong = [
        record["id"]
        for record in records
        if tokenizer.count(record["text"]) != record["counts"][model]
    ]

    assert records
    assert wrong == []


def test_awkward_texts_cost_between_a_token_and_their_bytes_with_markers():
    for name, text in awkward_texts(10_000).items():
        assert 0 < CLAUDE.count_content(text) <= 3 * len(text.encode()), name


@pytest.mark.parametrize("generation", ["v3", "v4_7"])
def test_any_three_digits_are_one_piece_as_the_memo_assumes(generation):
    vocabulary = Vocabulary.load(generation)
    numbers = (f"{n:0{width}}" for width in (1, 2, 3) for n in range(10**width))
    assert {vocabulary.fewest_pieces(number) for number in numbers} == {1}
