"""The structure of Markdown and text, and how bytes become text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit.domain.base.errors import InputError
from chunkfit.domain.base.text.boundaries import ends_sentence
from chunkfit.infrastructure.readers.documents.markdown import read_markdown
from tests.reading import document_of, outline_of, text_of, texts_of

TABLE = "| a | b |\n|---|---|\n| 1 | 2 |"


@pytest.mark.parametrize(
    "top",
    [
        "$$\na\n=\nb\n$$",
        "$$ a\n-\nb $$",
        "$$\n\na\n=\n\n$$",
        "\\[\na\n=\nb\n\\]",
        "\\begin{align}\na\n=\nb\n\\end{align}",
        "---\n# note\ntitle: T\nlist:\n- a\n---",
        "+++\n# note\ntitle = 'T'\n+++",
        "$$ is the shell's id",
        "```\n$$\n```",
    ],
)
def test_no_heading_comes_from_a_formula_or_front_matter(top):
    assert outline_of(read_markdown(f"{top}\n\n## Real\n\n$$\nx\n$$\n")) == [(2, "Real")]


def test_a_rule_on_the_first_line_is_no_front_matter():
    assert outline_of(read_markdown("---\nNote: this\n\n# One\n\nKey: x\n\n---\n")) == [(1, "One")]


def test_front_matter_gives_title_and_date():
    document = read_markdown('---\ntitle: "Kiln: notes"\ndate: 2026-01-31T10:00\n---\nText')
    assert (document.title, document.date) == ("Kiln: notes", "2026-01-31")


def test_an_html_table_has_rows_and_a_header():
    head = "<table><thead><tr><th>A</th></tr></thead>"
    rows = [
        "\n\n<tr><td><table><tr><td>1</td></tr></table></td></tr>",
        "<tr><td>2</td></tr></table>",
    ]
    document = read_markdown(f"{head}{''.join(rows)}\n\n# After")
    (table,) = document.blocks
    assert document.text[table.start : table.header_end] == head
    assert list(table.row_ends) == [len(head), len(head + rows[0]), table.end]
    assert outline_of(document) == [(1, "After")]


@pytest.mark.parametrize(
    ("before", "block", "after"),
    [
        ("Text.\n\n", f"Table 2: Fares\n\n{TABLE}", "\n\nText."),
        ("# Fares\n", f"**Tabelle 2**\n\n(in coins)\n\n{TABLE}", "\n\nTable 3: Other"),
        ("Text.\n\n", f"{TABLE}\n\nTable IV. Fares", "\n\nText."),
        ("Table 2 shows the fares.\n\n", TABLE, "\n\nTables are useful."),
        ("# Table 2\n\n", TABLE, "\n\n# Table 3"),
    ],
)
def test_a_caption_is_part_of_its_table(before, block, after):
    document = document_of("a.md", before + block + after)
    assert texts_of(document) == [block]
    (table,) = document.blocks
    assert document.text[table.header_start or table.start : table.header_end] == TABLE[:19]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_only_a_long_payload_is_omitted(name):
    text = f"![a](data:image/png;base64,{'QUJD' * 100}) ![b](data:image/gif;base64,R0lG)"
    document = document_of(name, text)
    assert [text[start:end] for start, end in document.omitted] == ["QUJD" * 100]
    assert document.dropped == {"data_uris": 400}


PIECES = st.sampled_from(
    [
        *(
            "Plain prose é.",
            "# Title [link]",
            "Setext\n===",
            "a | b\n-|-\n1 | 2",
            "***",
            "    code",
        ),
        *("> - quoted", "<div>\n# raw\n</div>", "<!--\n\nhidden\n\n# no\n-->", "[link]: /x"),
        "```\n" + "x\n\ny\n# no\n" * 40 + "```",
        TABLE + "\n| é | 4 |" * 60,
        "- item\n  - inner\n" * 40 + "- last",
    ]
)


@given(st.lists(PIECES, max_size=12), st.integers(120, 400))
def test_the_size_of_the_window_changes_nothing(pieces, window):
    text = "\n\nProse.\n\n".join(pieces)
    small, whole = read_markdown(text, window), read_markdown(text, 1 << 20)
    assert (small.headings, small.blocks) == (whole.headings, whole.blocks)


def test_a_line_longer_than_the_window_stays_one_heading():
    title = "word " * 200 + "end"
    assert outline_of(read_markdown(f"# {title}\n## Next", 100)) == [(1, title), (2, "Next")]


@pytest.mark.parametrize("mark", ["- ", "> "])
def test_nesting_is_limited(mark):
    assert read_markdown(mark * 900 + "a").text
    with pytest.raises(InputError, match="limit of 1,024 levels"):
        read_markdown(mark * 100_000 + "a")


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("Wir treffen uns am 3.| Juni", False),
        ("Berlin, 3.| Oktober", False),
        ("Es war sein 80.| Geburtstag", False),
        ("Han kom den 17.| mai", False),
        ("Obst, z.| B. Äpfel", False),
        ("Obst, z. B.| Äpfel", False),
        ("Das gilt ggf.| Montag", False),
        ("The score was 3.| Then we left", True),
        ("Es geschah im Jahr 1990.| Juni war heiß", True),
        ("We chose plan b.| It worked", True),
    ],
)
def test_ordinals_and_abbreviations_end_no_sentence(text, ends):
    assert ends_sentence(text.replace("|", ""), text.index("|")) == ends


STRAY = "Café déjà vu, naïve Zoë.\n".encode() * 50 + b"It\x92s here\n"


def test_a_bad_byte_is_replaced_under_a_named_encoding():
    document = document_of("a.txt", STRAY, encoding="utf-8")
    assert document.text.endswith("Zoë.\nIt\ufffds here\n")
    assert [notice.line for notice in document.notices] == [51]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("\x1b[32mINFO\x1b[0m started", "utf-8"),
        ("The ferry leaves at six, café open.", "utf-16-le"),
        ("The ferry leaves at six, café open.", "utf-16-be"),
        ("It holds \ufffd itself", "utf-8"),
    ],
)
def test_text_is_text(text, encoding):
    assert text_of("a.txt", text.encode(encoding)) == text
