"""Whatever is written verifies against its source, and loads again."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chunkfit import chunk_file, load_chunks, verify
from tests import strategies
from tests.effort import scaled
from tests.folders import assert_matches_schemas
from tests.meetings import write_segments

pytestmark = pytest.mark.usefixtures("run")
in_a_folder = settings(suppress_health_check=list(HealthCheck), max_examples=scaled(60))
options = st.fixed_dictionaries(
    {
        "target_tokens": st.integers(220, 400),
        "layout": st.sampled_from(["json", "markdown", "jsonl"]),
        "profile": st.sampled_from(["rag", "none", "claude-code"]),
        "overlap": st.sampled_from([0, 30]),
        "contextualize": st.booleans(),
        "min_tokens": st.sampled_from([None, 30]),
        "prefix": st.sampled_from(["", "passage: "]),
        "max_line_length": st.sampled_from([None, 90]),
    }
)


def assert_sound(name, **options):
    index = chunk_file(name, "out", encoding="utf-8", flush=False, **options)
    assert verify("out", name) == []
    assert_matches_schemas("out")
    chunks = list(load_chunks("out"))
    assert len({chunk.id for chunk in chunks}) == index.total_chunks
    return chunks


@in_a_folder
@given(strategies.markdown_texts, options)
def test_documents(text, options):
    text = "Start.\n\n" + text.replace("\r", "") * 3
    Path("a.md").write_bytes(text.encode())
    chunks = assert_sound("a.md", format="markdown", **options)
    if not (options["max_line_length"] and options["layout"] == "markdown"):
        assert all(text[chunk.start : chunk.end] == chunk.text for chunk in chunks)


@in_a_folder
@given(strategies.segment_lists(), options)
def test_transcripts(segments, options):
    assert_sound(write_segments("a.json", segments), format="segments", **options)
