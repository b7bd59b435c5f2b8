"""The final text fits, passages are the source's own words, and cursors give everything once."""

from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chunkfit import ArgumentError, outline, read, read_transcript, search
from chunkfit.domain.search.terms import Lexicon, stems_of, words_of
from chunkfit.infrastructure.search.stemming import stem
from tests import strategies
from tests.effort import scaled
from tests.meetings import write_segments
from tests.promises import content_tokens, visible

in_a_folder = settings(suppress_health_check=list(HealthCheck), max_examples=scaled(40))
budgets = st.integers(100, 400)
tokenizers = st.sampled_from(["claude", "cl100k_base", "heuristic", strategies.words_and_length])
queries = st.sampled_from(
    ["harbour", "title words", '"the harbour"', "图书馆 why", "item 3.14", "ห้องสมุด"]
)
AS_IT_IS = {"cache": False, "encoding": "utf-8"}
pytestmark = pytest.mark.usefixtures("run")


def pages(call, path, budget, tokenizer, **options):
    cursor = None
    while True:
        page = call(path, budget, tokenizer=tokenizer, cursor=cursor, **AS_IT_IS, **options)
        assert page.tokens == content_tokens(page.text, tokenizer) <= budget
        yield page
        if (cursor := page.cursor) is None:
            return


def written(text):
    text = "Start.\n\n" + text.replace("\r", "") * 4
    Path("a.md").write_bytes(text.encode())
    return text


def assert_at_their_place(page, text):
    for passage in page.passages:
        assert passage.text == text[passage.start : passage.end]
        assert passage.text in page.text
        first = text.count("\n", 0, passage.start) + 1
        assert passage.line_range == (first, first + passage.text.count("\n"))


@in_a_folder
@given(strategies.markdown_texts, budgets, tokenizers)
def test_reading_a_document(text, budget, tokenizer):
    text, found = written(text), []
    for page in pages(read, "a.md", budget, tokenizer, format="markdown"):
        assert_at_their_place(page, text)
        found += (passage.text for passage in page.passages)
    assert visible("".join(found)) == visible(text)


@in_a_folder
@given(strategies.markdown_texts, queries, budgets, tokenizers)
def test_searching_a_document(text, query, budget, tokenizer):
    text = written(text)
    found = search(query, "a.md", budget, tokenizer=tokenizer, format="markdown", **AS_IT_IS)
    assert found.tokens == content_tokens(found.text, tokenizer) <= budget
    assert_at_their_place(found, text)
    spans = sorted((passage.start, passage.end) for passage in found.passages)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
    if query == "harbour" and " harbour " in text:
        assert found.passages


@in_a_folder
@given(strategies.segment_lists(), budgets, tokenizers, st.booleans())
def test_reading_and_searching_a_transcript(segments, budget, tokenizer, only_one):
    segments = read_transcript(write_segments("a.json", segments), format="segments")
    speaker = segments[0].speaker if only_one else None
    due = [s for s in segments if speaker in (None, s.speaker)]
    options = {"speaker": speaker, "format": "segments"}
    passages = [
        p for page in pages(read, "a.json", budget, tokenizer, **options) for p in page.passages
    ]
    assert visible("".join(p.text for p in passages)) == visible("".join(s.text for s in due))
    found = search("so harbour", "a.json", budget, tokenizer=tokenizer, **options, **AS_IT_IS)
    assert 0 < found.tokens == content_tokens(found.text, tokenizer) <= budget
    for passage in (*passages, *found.passages):
        during = [
            s.text
            for s in due
            if passage.speakers == [s.speaker][: bool(s.speaker)]
            and (s.start_ms is None or passage.start_ms <= s.start_ms < passage.end_ms)
        ]
        assert visible(passage.text) in visible("".join(during))


@in_a_folder
@given(strategies.markdown_texts, budgets, tokenizers)
def test_an_outline_fits(text, budget, tokenizer):
    written(text)
    assert next(pages(outline, "a.md", budget, tokenizer, format="markdown")).text.startswith(
        "a.md"
    )


def test_cursors_give_each_file_of_a_folder_once():
    for number in range(30):
        Path(f"{number:02}.txt").write_text("Some words.")
    lines = [line for page in pages(outline, ".", 80, "claude") for line in page.text.splitlines()]
    assert [line[:2] for line in lines if ".txt" in line] == [
        f"{number:02}" for number in range(30)
    ]


@pytest.mark.parametrize("call", [read, outline, lambda *given: search("words", *given)])
def test_too_small_a_budget_gives_one_that_works(call):
    Path("a.txt").write_text("Some words. " * 99)
    with pytest.raises(ArgumentError, match="needs at least") as raised:
        call("a.txt", 3)
    assert call("a.txt", int(str(raised.value).split()[-3])).text


@given(st.text("abZy'’é.,\"(+#-3東 ", max_size=30))
def test_text_has_the_terms_that_a_query_makes_of_it(text):
    due = stems_of(words_of(text), "english", stem)
    assert Lexicon("english", stem).spaced(text).split() == due
