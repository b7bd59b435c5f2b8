import json
import pickle
from pathlib import Path

import pytest

from chunkfit import (
    ArgumentError,
    DocumentChunker,
    Limit,
    Measure,
    Segment,
    TokenBudget,
    TranscriptChunker,
    chunk_file,
    count_tokens,
    verify,
)
from chunkfit.application.chunking.options import all_declarations
from tests.meetings import EXAMPLES

MEETING, HANDBOOK = EXAMPLES / "planning.vtt", EXAMPLES / "handbook.md"
CHANGES = {
    HANDBOOK: {
        "profile": "none",
        "target_tokens": 99,
        "tokenizer": "o200k_base",
        "max_tokens": 300,
        "max_bytes": 999,
        "max_lines": 9,
        "max_line_length": 99,
        "overlap": 1,
        "layout": "json",
        "respect_headings": False,
        "respect_tables": False,
        "keep_tables_whole": True,
        "contextualize": True,
        "with_title": True,
        "heading_pattern": "Dogs",
        "min_tokens": 40,
        "prefix": "passage: ",
        "format": "text",
        "encoding": "utf-8",
        "ocr": True,
        "ocr_language": "deu",
        "boxes": True,
        "budget": TokenBudget(Limit("claude", 200)),
    },
    MEETING: {"raw_text": True, "rename": "Ana Ruiz=Ana", "no_token_limit": True, "chunk_size": 9},
}
NEED_THEIR_OWN_INPUT = {"turn_pattern", "fields"}
NEUTRAL = {"max_input_bytes": 10**6, "flush": False, "log_previews": True}


def is_rewritten(source, before, after):
    chunk_file(source, "out", **before)
    first = Path("out/index.json").stat()
    chunk_file(source, "out", **after)
    second = Path("out/index.json").stat()
    return (first.st_ino, first.st_ctime_ns) != (second.st_ino, second.st_ctime_ns)


def test_every_option_is_tried_here():
    tried = {*CHANGES[HANDBOOK], *CHANGES[MEETING], *NEUTRAL, *NEED_THEIR_OWN_INPUT, "force"}
    assert tried == {name for name, _, _ in all_declarations()}


@pytest.mark.parametrize(("source", "name"), [(s, n) for s in CHANGES for n in CHANGES[s]])
def test_a_rerun_notices_each_option_that_affects_output(run, source, name):
    option = {name: CHANGES[source][name]}
    assert is_rewritten(source, {}, option)
    assert not is_rewritten(source, option, option | NEUTRAL)
    assert verify("out", source) == []


def test_a_function_may_have_changed_under_its_name(run):
    assert is_rewritten(HANDBOOK, {"tokenizer": lambda t: len(t)}, {"tokenizer": lambda t: len(t)})


def test_two_tokenizers_of_one_name_are_both_recorded_and_checked(run, caplog):
    words, letters = (lambda text: len(text.split())), (lambda text: len(text))
    index = chunk_file(HANDBOOK, "out", tokenizer=words, max_tokens={letters: 300})
    assert (index.tokenizer, *index.ceilings) == ("callable:<lambda>", "callable:<lambda>#2")
    assert verify("out", tokenizer=[letters, words]) == []
    assert not caplog.text
    assert verify("out", tokenizer=letters) == []
    assert "callable:<lambda> tokens were not recounted" in caplog.text
    assert verify("out", tokenizer=[words, lambda text: 2 * len(text)]) != []


def test_a_chunker_reports_the_target_that_it_cuts_at():
    chunker = DocumentChunker(profile="claude-code")
    assert chunker.target_tokens == 18_000
    assert chunker != DocumentChunker(512, profile="claude-code")
    assert pickle.loads(pickle.dumps(chunker)) == chunker
    assert TranscriptChunker(profile="agent").target_tokens == 9_000
    assert TranscriptChunker(chunk_size=30) != TranscriptChunker(18_000, chunk_size=30)


def test_a_budget_sets_every_limit(run):
    budget = TokenBudget(Limit("cl100k_base", 60), [Limit(Measure("characters", len), 200)])
    chunker = pickle.loads(pickle.dumps(DocumentChunker(budget=budget)))
    chunks = chunker.split_file(HANDBOOK)
    assert chunker.target_tokens == 60
    assert 150 < max(len(chunk.context + chunk.text) for chunk in chunks) <= 200
    assert max(count_tokens(c.context + c.text, "cl100k_base") for c in chunks) <= 60
    index = TranscriptChunker(budget=budget, layout="jsonl").chunk(
        [Segment("1", 0, 1, "A", "Hi")], "o"
    )
    assert index.ceilings == {"callable:characters": 200}
    assert verify("o", tokenizer=len) == []
    with pytest.raises(ArgumentError, match="drop it or target_tokens"):
        DocumentChunker(512, budget=budget)


@pytest.mark.parametrize("inputs", [[HANDBOOK], [HANDBOOK, HANDBOOK]])
def test_an_overlap_over_the_target_is_wrong_usage_for_any_number_of_inputs(run, inputs):
    assert "must be smaller" in run(["chunk", *inputs, "-o", "out", "--overlap", 600], 2).stderr


@pytest.mark.parametrize("source", [HANDBOOK, MEETING])
def test_printed_chunks_count_only_what_is_printed(run, source):
    line = ["chunk", source, "-o", "-", "--layout", "markdown", "--tokenizer", "cl100k_base"]
    for chunk in map(json.loads, run(line).stdout.splitlines()):
        assert chunk["tokens"] == count_tokens(chunk["context"] + chunk["text"], "cl100k_base")


@pytest.mark.parametrize("source", [HANDBOOK, MEETING])
def test_a_prefix_is_inside_the_budget(run, source):
    line = ["chunk", source, "-o", "-", "--target-tokens", 40, "--prefix", "a long passage: "]
    for chunk in map(
        json.loads, run([*line, "--profile", "rag", "--contextualize"]).stdout.splitlines()
    ):
        assert chunk["context"].startswith("a long passage: ")
        assert (
            chunk["tokens"] == count_tokens(chunk["context"] + chunk["text"], "cl100k_base") <= 40
        )


def test_a_short_section_joins_its_nearer_neighbour_under_their_common_path():
    long = "Many words are here. " * 8
    sections = ["## B", "Short.", "## C", long, "## D", long, "## E", "Short.", "# F", long]
    text = "\n\n".join(["# A", *sections])
    chunks = DocumentChunker(min_tokens=20).split(text, "markdown")
    assert [(c.text[:4].strip(), c.heading_path) for c in chunks] == [
        ("# A", ["A"]),
        ("## D", ["A"]),
        ("# F", ["F"]),
    ]
    assert len(DocumentChunker().split(text, "markdown")) == 5
