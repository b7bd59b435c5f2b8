import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import ArgumentError, DocumentChunker, PDFChunker, PDFProcessorConfig
from tests import strategies
from tests.effort import scaled
from tests.promises import assert_sound, recount, visible
from tests.shared_data import awkward_texts

budgets = st.integers(16, 120)


@given(strategies.texts, strategies.tokenizers, budgets, st.sampled_from([None, 0, 8]))
def test_plain_text_fits_and_nothing_is_lost(text, tokenizer, budget, overlap):
    chunks = DocumentChunker(budget, tokenizer=tokenizer, overlap=overlap).split(text)
    assert_sound(text, chunks, tokenizer, budget)


@given(
    strategies.markdown_texts,
    strategies.tokenizers,
    budgets,
    st.fixed_dictionaries(
        {
            "profile": st.sampled_from(["rag", "claude-code", "none"]),
            "overlap": st.sampled_from([None, 0, 8]),
            "contextualize": st.booleans(),
            "respect_headings": st.booleans(),
            "respect_tables": st.booleans(),
        }
    ),
)
def test_markdown_fits_and_nothing_is_lost(text, tokenizer, budget, options):
    chunker = DocumentChunker(budget, tokenizer=tokenizer, **options)
    chunks = chunker.split(text, "markdown")
    assert_sound(text, chunks, tokenizer, budget)
    assert chunker.split(text, "markdown") == chunks


@given(strategies.markdown_texts, budgets, st.integers(40, 200), st.integers(1, 6))
def test_every_ceiling_holds_even_for_tables_kept_whole(text, budget, max_bytes, max_lines):
    chunks = DocumentChunker(
        budget,
        max_bytes=max_bytes,
        max_lines=max_lines,
        max_tokens={"claude": 60},
        keep_tables_whole=True,
        overlap=0,
    ).split(text, "markdown")
    for chunk in chunks:
        final = chunk.context + chunk.text
        assert len(final.encode()) <= max_bytes
        assert final.rstrip("\n").count("\n") < max_lines
        assert recount(final, "claude") <= 60
        assert chunk.tokens <= budget or chunk.content_type == "table"
    assert visible("".join(chunk.text for chunk in chunks)) == visible(text)


@given(strategies.texts, strategies.tokenizers, st.integers(1, 12))
def test_a_tiny_budget_works_or_the_error_gives_one_that_does(text, tokenizer, budget):
    try:
        chunks = DocumentChunker(budget, tokenizer=tokenizer).split(text)
    except ArgumentError as error:
        budget = int(str(error).partition("needs at least ")[2].split()[0])
        chunks = DocumentChunker(budget, tokenizer=tokenizer).split(text)
    assert_sound(text, chunks, tokenizer, budget)


@given(
    strategies.markdown_texts,
    st.lists(st.tuples(st.integers(-1, 7), st.text(max_size=8), st.integers(-50, 900)), max_size=6),
    st.lists(st.integers(-50, 900), max_size=6),
    st.integers(4, 60),
    st.booleans(),
)
def test_pdf_chunker_never_raises_and_loses_nothing(text, headings, pages, size, respects):
    config = PDFProcessorConfig(size, 0, chunk_respect_headings=respects)
    chunks = PDFChunker(config).chunk(text, headings, pages)
    assert visible("".join(chunk["text"] for chunk in chunks)) == visible(text)
    for chunk in chunks:
        assert len(chunk["text"]) <= 4 * size or chunk["content_type"] == "table"
        assert chunk["page_numbers"] == sorted(set(chunk["page_numbers"]))


@pytest.mark.parametrize("tokenizer", strategies.TOKENIZERS)
@pytest.mark.parametrize(
    ("budget", "size"), [(32, 2_000), (512, 8_000), (scaled(18_000), scaled(90_000))]
)
def test_the_awkward_texts(tokenizer, budget, size):
    chunker = DocumentChunker(budget, tokenizer=tokenizer)
    for text in awkward_texts(size).values():
        # Outside a data URI, whose payload is left out on purpose, base64 is text like any other.
        text = text.replace("data:image", "image")
        assert_sound(text, chunker.split(text, "markdown"), tokenizer, budget)
