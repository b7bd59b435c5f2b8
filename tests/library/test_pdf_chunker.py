from hashlib import sha256

import pytest

from chunkfit import ArgumentError, PDFChunker, PDFProcessorConfig

TABLE = "\n".join(f"| row {n} | value |" for n in range(40))


def chunks_of(text, headings=(), pages=(), size=512, overlap=0, **config):
    return PDFChunker(PDFProcessorConfig(size, overlap, **config)).chunk(text, headings, pages)


def texts_of(*arguments, **keywords):
    return [chunk["text"] for chunk in chunks_of(*arguments, **keywords)]


def test_a_chunk_has_exactly_these_fields():
    assert chunks_of("Some text.") == [
        {
            "text": "Some text.",
            "page_numbers": [1],
            "heading_path": [],
            "content_type": "narrative",
            "chunk_index": 0,
            "chunk_hash": sha256(b"Some text.").hexdigest(),
        }
    ]


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_blank_text_gives_nothing(text):
    assert chunks_of(text) == []


def test_given_and_written_headings_start_chunks():
    text = "Guide\nIntro text.\n## Setup\nSetup text.\nUse\nUse text."
    chunks = chunks_of(text, [(2, "Use", text.index("Use")), (1, "Guide", 0)])
    assert [chunk["heading_path"] for chunk in chunks] == [
        ["Guide"],
        ["Guide", "Setup"],
        ["Guide", "Use"],
    ]
    assert texts_of(text, [(1, "Guide", 0)], chunk_respect_headings=False) == [text]


def test_headings_with_no_text_between_open_one_chunk():
    (chunk,) = chunks_of("## One\n\n### Two\n\nText.")
    assert chunk["heading_path"] == ["One", "Two"]


@pytest.mark.parametrize(
    "lines", [("1. Intro", "1.1 Scope"), ("INTRO", "SCOPE"), ("Intro:", "Scope")]
)
def test_a_title_need_not_be_spelled_as_it_is_printed(lines):
    text = "\n".join([*lines, "The text."])
    (chunk,) = chunks_of(text, [(1, "Intro", 0), (2, "Scope", len(lines[0]) + 1)])
    assert chunk["heading_path"] == ["Intro", "Scope"]


def test_a_form_feed_is_a_line_end():
    table = "| a | b |\n\f| 1 | 2 |"
    assert texts_of(f"{table}\none\f## B\ntwo") == [table, "one", "## B\ntwo"]


def test_loose_types_do_not_make_it_raise():
    assert texts_of("one two", [(1, None, 4.0)], [0.0]) == ["one", "two"]


def test_a_higher_heading_is_the_better_cut():
    text = f"{'word ' * 8}\n## Two\nwords here\n### Three\n{'word ' * 8}"
    assert texts_of(text, size=20, chunk_respect_headings=False)[1].startswith("## Two")


def test_a_table_is_a_chunk_of_its_own_whatever_its_size():
    text = f"Before.\n{TABLE}\nAfter."
    assert texts_of(text, size=10, overlap=3) == ["Before.", TABLE, "After."]
    assert max(map(len, texts_of(text, size=10, chunk_respect_tables=False))) <= 40


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (TABLE, "table"),
        ("- a\n* b\n1. c", "list"),
        ("[ ] a\n[x] b", "form_field"),
        ("Name: ___", "form_field"),
        ("Name___", "form_field"),
        ("Agree[ ]", "form_field"),
        ("A sentence - with a dash.", "narrative"),
    ],
)
def test_content_types(text, kind):
    assert chunks_of(text)[0]["content_type"] == kind


def test_pages_are_sorted_and_clamped():
    chunks = chunks_of("one two. three four. five.", pages=[21, -5, 999, 9], size=6)
    assert [(c["text"], c["page_numbers"]) for c in chunks] == [
        ("one two. three four.", [1, 2]),
        ("five.", [3]),
    ]


@pytest.mark.parametrize("overlap", [5, 20, 500])
def test_overlap_counts_inside_the_size_and_shrinks_to_fit(overlap):
    texts = texts_of(" ".join(f"w{n:03}" for n in range(200)), size=20, overlap=overlap)
    assert max(map(len, texts)) <= 80
    assert texts[1].split()[0] in texts[0]
    assert texts[-1].endswith("w199")


def test_a_size_that_could_make_chunk_raise_is_refused_at_once():
    with pytest.raises(ArgumentError, match="at least"):
        PDFProcessorConfig(2, tokenizer="claude")
