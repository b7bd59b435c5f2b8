from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.base.errors import ChunkfitError
from chunkfit.infrastructure.readers.input_file import InputFile
from chunkfit.infrastructure.readers.reader import read_file
from tests.docx_files import build_docx
from tests.effort import scaled
from tests.reading import docx_to_markdown
from tests.transcripts.samples import FORMATS, SAMPLES, SUFFIXES, read, texts, vtt

SYNTAX = [
    "\n",
    "\n\n",
    " --> ",
    "00:",
    ": ",
    "<v ",
    ">",
    "&#",
    "NOTE ",
    "\t",
    '"',
    "-",
    "[",
    "9" * 30,
]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 30), st.sampled_from(SYNTAX) | st.text(max_size=3)),
    max_size=5,
)
WORDS = st.text("abcxyzé7.,?", min_size=1, max_size=6).map("w{}".format)


@settings(max_examples=scaled(500))
@given(
    st.sampled_from(sorted(SAMPLES)),
    EDITS,
    st.sampled_from([*SUFFIXES, "", ".md", ".html"]),
    st.none() | st.sampled_from(FORMATS),
)
def test_a_mutated_file_gives_sound_segments_or_a_chunkfit_error(name, edits, suffix, forced):
    _, text = SAMPLES[name]
    for where, removed, inserted in edits:
        start = int(where * len(text))
        text = text[:start] + inserted + text[start + removed :]
    try:
        segments = read_file(
            InputFile.of_text(text, ReadOptions(format=forced), suffix), "transcript"
        ).segments
    except ChunkfitError:
        return
    assert [segment.id for segment in segments] == [str(n + 1) for n in range(len(segments))]
    assert all(
        segment.text.encode() and segment.text == segment.text.strip() for segment in segments
    )
    starts = [segment.start_ms for segment in segments if segment.start_ms is not None]
    assert starts == sorted(starts)
    assert all(start >= 0 for start in starts)


@given(st.lists(WORDS, min_size=1, max_size=8), st.randoms(use_true_random=False))
def test_blank_lines_anywhere_lose_no_word(words, random):
    lines = vtt(*words).split("\n")
    text = "".join(line + "\n" * random.randint(1, 3) for line in lines)
    assert texts(read(text)) == words


@given(st.floats(0, 1, exclude_max=True), st.binary(min_size=1, max_size=4))
def test_a_mutated_docx_gives_text_or_a_chunkfit_error(where, inserted):
    data = build_docx("Hello.")
    start = int(where * len(data))
    with suppress(ChunkfitError):
        mutated = data[:start] + inserted + data[start + len(inserted) :]
        assert isinstance(docx_to_markdown(mutated, 100_000), str)
