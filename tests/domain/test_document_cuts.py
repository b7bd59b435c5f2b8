from itertools import pairwise

import pytest

from chunkfit import DocumentChunker, Limit, TokenBudget
from chunkfit.domain.cutting.documents.material import pack_document
from chunkfit.domain.cutting.documents.rules import DocumentRules
from chunkfit.domain.model.budget import BYTES
from chunkfit.domain.model.document import Document


def cut(text, characters, format="text", **options):
    """The chunks' texts, under a budget in characters."""
    chunker = DocumentChunker(characters, tokenizer=len, **{"overlap": 0, **options})
    return [chunk.text for chunk in chunker.split(text, format)]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "A first block of text\n\nThen one. And more words follow it here",
            "A first block of text",
        ),
        ("The boat left early. It was\nwrapped in the middle of this line", "The boat left early."),
        ("no stops in this line\nand none in this other one at all", "no stops in this line"),
        (
            "only words and spaces are in this rather long line",
            "only words and spaces are in this rather",
        ),
        ("We waited an hour. Then Dr. Lind e.g. came along with it", "We waited an hour."),
        (
            "It is 3.14 metres to the quay and then a little more",
            "It is 3.14 metres to the quay and then a",
        ),
        ('She said "stop right now." Then we all went home early', 'She said "stop right now."'),
        ("渡" * 25 + "。" + "轮" * 30, "渡" * 25 + "。"),
        ("आज हम नौका से पुल तक गए। फिर हम सब बंदरगाह में बैठे रहे", "आज हम नौका से पुल तक गए।"),
        ("هل وصلت العبارة إلى الميناء؟ نعم وصلت في الصباح الباكر", "هل وصلت العبارة إلى الميناء؟"),
        ("🇯🇵" * 19 + "x🇯🇵🇯🇵", "🇯🇵" * 19 + "x"),
    ],
)
def test_cuts_go_by_rank(text, first):
    assert cut(text, 40)[0] == first


@pytest.mark.parametrize("options", [{}, {"respect_headings": False}, {"profile": "none"}])
def test_a_heading_stays_with_the_text_under_it(options):
    text = "Some opening words here.\n\n## Title\n\nThe text under it."
    assert cut(text, 40, "markdown", **options) == [
        "Some opening words here.",
        "## Title\n\nThe text under it.",
    ]


def test_headings_and_tables_split_under_rag_only():
    parts = ["# A\n\nThe ferry is old.", "| x |\n|---|\n| 1 |", "It runs all year.", "# B\n\nthree"]
    text = "\n\n".join(parts)
    assert cut(text, 99, "markdown") == parts
    assert len(cut(text, 99, "markdown", respect_tables=False)) == 2
    assert cut(text, 99, "markdown", respect_tables=False, respect_headings=False) == [text]
    assert cut(text, 99, "markdown", profile="claude-code") == [text]


TABLE = "| Year | Fees |\n|---|---|\n| 2025 | 410 |"
LONG = "The board met in the net loft and agreed on the fees."


@pytest.mark.parametrize(
    "lead_in",
    [
        "Fees were these (in millions):",
        "The following table gives the fees.",
        "(euros, unaudited)",
        "Fees by year:\n\nNorth quay",
        "Table 2. Fees\n\nAll in euros:",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_lead_in_goes_with_its_table(lead_in, gap):
    gap = "\n\n" if lead_in.startswith("Table") else gap
    text = f"{LONG}{gap}{lead_in}\n\n{TABLE}"
    assert cut(text, 400, "markdown") == [LONG, f"{lead_in}\n\n{TABLE}"]


def test_a_lead_in_gives_way_to_the_header_where_room_is_short():
    rows = "\n| 2025 | 410 |" * 20
    chunker = DocumentChunker(100, tokenizer=len, overlap=0)
    chunks = chunker.split(f"The fees of each year were these:\n\n{TABLE}{rows}", "markdown")
    assert {chunk.context for chunk in chunks[1:]} == {"| Year | Fees |\n|---|---|\n"}


@pytest.mark.parametrize(
    ("parts", "chunks"),
    [
        (["Old fees.", TABLE, LONG], [2, 1]),
        ([LONG, TABLE, "No more."], [1, 2]),
        ([TABLE, "Next year.", TABLE], [1, 2]),
        ([TABLE, "Source: the board.", TABLE], [2, 1]),
        (["# A\n\nShort.", "# B", TABLE, "# C\n\nShort."], [1, 2, 1]),
        ([TABLE, TABLE], [1, 1]),
    ],
)
def test_a_scrap_joins_a_table_of_its_own_section(parts, chunks):
    rest = iter(parts)
    expected = ["\n\n".join(next(rest) for _ in range(count)) for count in chunks]
    assert cut("\n\n".join(parts), 400, "markdown") == expected


def test_a_fence_that_fits_is_not_cut_and_holds_no_heading():
    fence = "```sh\n# not a heading\n\necho one. Two\n```"
    chunks = DocumentChunker(45, tokenizer=len, overlap=0).split(
        f"Run this now:\n\n{fence}", "markdown"
    )
    assert [(c.text, c.content_type, c.heading_path) for c in chunks] == [
        ("Run this now:", "narrative", []),
        (fence, "code", []),
    ]


@pytest.mark.parametrize("preamble", ["", "\ufeff", "---\ntitle: Guide\n---\n"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_bom_front_matter_and_crlf_change_no_heading(preamble, line_end):
    text = f"{preamble}# Café *one*\n\nbody\n\nTwo\n---\n\nmore".replace("\n", line_end)
    paths = [chunk.heading_path for chunk in DocumentChunker().split(text, "markdown")]
    assert [path for path in paths if path] == [["Café one"], ["Café one", "Two"]]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Plain words.", "narrative"),
        ("- one\n- two", "list"),
        ("- [ ] one\n- [x] two", "form_field"),
        ("Name: ______", "form_field"),
        ("# Alone", "heading"),
    ],
)
def test_content_types(text, kind):
    assert [chunk.content_type for chunk in DocumentChunker().split(text, "markdown")] == [kind]


def test_the_heading_path_is_context_and_gives_way_before_text():
    text = f"# {'Long ' * 12}title\n\nintro\n\n## Short\n\nThe body."

    def last_context(budget):
        return (
            DocumentChunker(budget, tokenizer=len, contextualize=True)
            .split(text, "markdown")[-1]
            .context
        )

    assert last_context(300) == f"{'Long ' * 12}title > Short\n\n"
    assert last_context(80) == "Short\n\n"
    assert last_context(9) == ""


def test_a_wide_table_header_gives_way_to_its_rows():
    rows = [f"| row {n} of the table | x |" for n in range(5)]
    text = f"| {'wide ' * 4}| b |\n|---|---|\n" + "\n".join(rows)
    chunks = DocumentChunker(40, tokenizer=len).split(text, "markdown")
    assert [chunk.text for chunk in chunks[-4:]] == rows[1:]


def test_overlap_starts_on_a_sentence_and_never_enters_a_table():
    prose = " ".join(f"Sentence {n} is here." for n in range(12))
    texts = cut(
        f"| a |\n|---|\n| b |\n\n{prose}", 100, "markdown", overlap=25, respect_tables=False
    )
    assert all(text.startswith("Sentence") for text in texts[1:])
    assert texts[2].startswith(texts[1][-19:])


def test_claude_code_fills_90_percent_before_it_prefers_a_heading():
    text = "".join(f"## Part {n}\n\n{'A short sentence. ' * (3 + n % 9)}\n\n" for n in range(200))
    chunks = DocumentChunker(600, profile="claude-code").split(text, "markdown")
    assert min(chunk.tokens for chunk in chunks[:-1]) >= 540


def test_claude_code_fills_90_percent_in_a_script_with_few_spaces():
    text = " ".join("ภาษาไทย" * (5 + n * 7 % 30) for n in range(40))
    chunks = DocumentChunker(400, profile="claude-code").split(text)
    assert min(chunk.tokens for chunk in chunks[:-1]) >= 360


@pytest.mark.parametrize(("lines", "is_repeated"), [(1, True), (5, False)])
def test_overlap_repeats_a_fence_whole_or_not_at_all(lines, is_repeated):
    fence = "```\n" + "x = 1\n" * lines + "```"
    text = f"Some words come first. And more of them\n\n{fence}\n\n{'Then one more sentence ' * 3}"
    second = cut(text, 100, "markdown", overlap=20)[1]
    assert second.count("```") == 2 * is_repeated


def test_overlap_without_spaces_prefers_even_a_short_sentence():
    texts = cut(("渡" * 60 + "。轮轮。") * 4, 100, overlap=30)
    assert texts[1].startswith("轮轮。")


def test_what_fits_whole_is_never_cut():
    # Section B starts as dense as A, so an estimate would end a chunk long before its cheap end.
    dense = "one two three four five.\n\n"
    text = f"# A\n\n{dense * 60}# B\n\n{dense * 19}{'x' * 2_000}"
    chunks = DocumentChunker(100, tokenizer=lambda text: len(text.split()), overlap=0).split(
        text, "markdown"
    )
    assert [chunk.heading_path for chunk in chunks].count(["B"]) == 1


def test_overlap_takes_at_most_half_of_a_ceiling():
    chunks = DocumentChunker(500, overlap=400, max_bytes=100).split("some words here " * 60)
    assert all(30 < before.end - after.start <= 50 for before, after in pairwise(chunks))


def test_spans_that_are_left_out_fall_between_chunks():
    text = "See ![a](data:AAAABBBB) here. And ![b](data:CCCC"
    spans = [(text.index("AAAA"), text.index(")")), (text.index("CCCC"), len(text))]
    budget = TokenBudget(Limit(BYTES, 99))
    packed = pack_document(Document(text, omitted=spans), budget, DocumentRules(overlap=9))
    assert [p.text for p in packed] == ["See ![a](data:", ") here. And ![b](data:"]
