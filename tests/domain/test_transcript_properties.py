import json
from itertools import groupby

from hypothesis import given
from hypothesis import strategies as st

from chunkfit import ArgumentError, TranscriptChunker, verify
from tests import strategies
from tests.effort import scaled
from tests.promises import recount, visible

layouts = st.sampled_from(["json", "markdown", "jsonl"])


def new_speech(segments):
    fresh = (segment for segment in segments if not segment.overlap)
    return [
        (id_, visible("".join(s.text for s in parts)))
        for id_, parts in groupby(fresh, lambda s: s.id)
    ]


@given(
    strategies.segment_lists(scaled(25)),
    strategies.tokenizers,
    st.integers(1, 500),
    layouts,
    st.booleans(),
)
def test_chunks_fit_and_lose_nothing_or_the_budget_is_too_small(
    segments, tokenizer, budget, layout, overlaps
):
    def split():
        overlap = budget // 5 * overlaps
        return TranscriptChunker(budget, tokenizer=tokenizer, layout=layout, overlap=overlap).split(
            segments
        )

    try:
        chunks = split()
    except ArgumentError as error:
        least = int(str(error).partition("too small")[2].partition("at least ")[2].split()[0])
        assert least > budget
        budget = least
        chunks = split()
    for chunk in chunks:
        assert chunk.tokens == recount(chunk.text, tokenizer) <= budget
        if layout == "json":
            stored = [record["text"] for record in json.loads(chunk.text)["segments"]]
            assert stored == [segment.text for segment in chunk.segments]
        else:
            assert all(visible(segment.text) in visible(chunk.text) for segment in chunk.segments)
    assert new_speech(s for chunk in chunks for s in chunk.segments) == new_speech(segments)


@given(strategies.segment_lists(), st.integers(220, 400), layouts, st.sampled_from([0, 30]))
def test_whatever_is_written_verifies(tmp_path_factory, segments, budget, layout, overlap):
    folder = tmp_path_factory.mktemp("out")
    index = TranscriptChunker(budget, layout=layout, overlap=overlap, max_lines=9).chunk(
        segments, folder
    )
    assert index.total_segments == len(segments)
    assert verify(folder) == []


@given(strategies.segment_lists(), st.integers(1, 8))
def test_packing_by_count_ignores_size(segments, size):
    chunks = TranscriptChunker(chunk_size=size).split(segments)
    due = [segments[start : start + size] for start in range(0, len(segments), size)]
    assert [list(chunk.segments) for chunk in chunks] == due
