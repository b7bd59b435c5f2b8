"""Files of records are cut between them, and light markup has its headings."""

import csv
import io
import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import DocumentChunker
from chunkfit.domain.base.errors import InputError
from chunkfit.domain.model.structure import Structure
from tests.reading import document_of, outline_of, texts_of

WORDS = st.text('ab é,;"\n{}<-:#', max_size=70).map(lambda text: f"w{text}w")


def csv_record(*cells, delimiter=","):
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def indented(text):
    return "".join(f"\n    {line}." for line in text.split("\n"))


def hunk(text):
    lines = text.split("\n")
    return f"@@ -1,{len(lines)} +1,0 @@" + "".join(f"\n--- {line}." for line in lines)


# What stands in front, a record of some text, what parts two, and what stands at the end.
SHAPES = {
    "csv": ("n,text\n", lambda text: csv_record(1, text), "\n", "\n"),
    "tsv": ("n\ttext\n", lambda text: csv_record(1, text, delimiter="\t"), "\n", ""),
    "json": ('{"all": [', lambda text: json.dumps({"a": [text]}, indent=1) + ",", " ", " 0]}"),
    "jsonl": ("", lambda text: json.dumps({"a": text}), "\n", "\n"),
    "yaml": ("all:\n", lambda text: f"- a: |{indented(text)}\n  b: 1", "\n", "\n"),
    "xml": ("<all>", lambda text: f'<a b=">"><![CDATA[{text}]]><c/></a>', "", "</all>"),
    "log": ("", lambda text: f"2026-01-31 09:00:00 ERROR x{indented(text)}\nKeyError: 1", "\n", ""),
    "diff": ("--- a/x\n+++ b/x\n", hunk, "\n", "\n"),
}


@pytest.mark.parametrize("format", SHAPES)
@given(st.lists(WORDS, min_size=1, max_size=12), st.integers(20, 90), st.sampled_from([0, 4]))
def test_no_record_that_fits_is_cut_and_nothing_is_lost(format, texts, budget, overlap):
    head, record, between, tail = SHAPES[format]
    records = [record(text) for text in texts]
    text = head + between.join(records) + tail
    chunks = DocumentChunker(budget, tokenizer="heuristic", overlap=overlap).split(text, format)
    gaps = pairwise([(0, 0), *((c.start, c.end) for c in chunks), (len(text), 0)])
    assert not "".join(text[end:start] for (_, end), (start, _) in gaps).strip()
    assert all(text[c.start : c.end] == c.text and c.tokens <= budget for c in chunks)
    start = len(head)
    for written in records:
        if len(written) <= 4 * budget:
            assert any(c.start <= start and start + len(written) <= c.end for c in chunks)
        start += len(written) + len(between)


ROWS = [["名前", "メモ", "数"], *([f"佐藤{n}", "一行目\n二行目; a, b", "1,5"] for n in range(40))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", [[], [["名簿"], []], [["名簿", "", ""], ["", "", ""]]])
def test_a_csv_gives_the_same_cells_however_it_is_saved(tmp_path, encoding, delimiter, above):
    path = tmp_path / "a.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(
            [*above, *ROWS[:9], ["", "", ""], *ROWS[9:]]
        )
    found = []
    for chunk in DocumentChunker(60, tokenizer="heuristic").split_file(path):
        rows = csv.reader(io.StringIO(chunk.context + chunk.text), delimiter=delimiter)
        header, *body = [row for row in rows if len(list(filter(None, row))) > 1]
        assert header == ROWS[0]
        found += body
    assert found == ROWS[1:]


def test_a_row_of_numbers_is_no_header_and_a_stray_quote_joins_no_records():
    (table,) = document_of("a.csv", '1,2.5\n"3,4\n5,6\n').blocks
    assert (table.header_end, len(table.row_ends)) == (None, 3)


DIFF = """commit 0123456789012345678901234567890123456789
diff --git a/old name.py b/new name.py
--- a/old name.py
+++ b/new name.py
@@ -1,2 +1,2 @@
--- a comment
+++ a comment
 ONE
diff --git "a/caf\\303\\251" "b/caf\\303\\251"
Binary TWO
--- gone.txt\t2026-01-31
+++ /dev/null
@@ -1 +0,0 @@
-THREE
"""
YAML = "a:\n  # note\n  'b c':\n  - x\n  - d: |\n      e: ONE\n    f: TWO\n---\ng: THREE\n"


@pytest.mark.parametrize(
    ("name", "text", "paths"),
    [
        (
            "a.json",
            '{"a": {"b\\u00e9": [0, {"c": "ONE }"}], /* , */ "d": TWO}, "e": ["THREE"]}',
            [["a", "bé", "[1]", "c"], ["a", "d"], ["e"]],
        ),
        ("a.yml", YAML, [["a", "b c", "[1]", "d"], ["a", "b c", "[1]", "f"], ["g"]]),
        ("a.xml", "<a><!-- <z> --><b>ONE<c/>TWO</b>THREE</a>", [["a", "b"], ["a", "b"], ["a"]]),
        ("unnamed", DIFF, [["new name.py"], ["café"], ["gone.txt"]]),
    ],
    ids=["json", "yaml", "xml", "diff"],
)
def test_the_path_names_where_a_record_is(name, text, paths):
    document = document_of(name, text)
    outline = Structure(document)
    assert [outline.heading_path(text.index(word)) for word in ("ONE", "TWO", "THREE")] == paths
    assert not document.notices


@pytest.mark.parametrize(
    "entries",
    [
        [
            "\x1b[32mINFO\x1b[0m up",
            "ERROR x\nTraceback (most recent call last):\n  File\nOSError: 1",
        ],
        ["Jan 31 09:00:00 host a\njava.io.IOException: at 09:00:00\n\tat a.B", "Jan 31 09:00:01 b"],
        ['10.0.0.1 - - [31/Jan/2026:09:00:00 +0000] "GET /"'] * 2,
        ["started", "failed\n  because", "stopped"],
    ],
)
def test_a_stack_trace_belongs_to_its_entry(entries):
    assert texts_of(document_of("a.log", "\n".join(entries))) == entries


@pytest.mark.parametrize(("name", "text"), [("a.json", '{"a": [1,\n2'), ("a.xml", "<a>\n<b></a>")])
def test_a_broken_file_is_read_with_a_warning(name, text):
    assert [notice.line for notice in document_of(name, text).notices] == [2]


@pytest.mark.parametrize(("name", "opener"), [("a.json", "["), ("a.xml", "<a>"), ("a.yaml", "- ")])
def test_nesting_is_limited(name, opener):
    with pytest.raises(InputError, match="limit of 1,024 levels"):
        document_of(name, opener * 2000)


MARKUP = {
    "a.rst": "===\nOne\n===\n\nSo::\n\n  No\n  --\n\n----\n\nTwo & 2\n-------\n\nThree\n-----\n",
    "a.adoc": "= One\n\n----\n== No\n----\n\n== Two & 2\n\n== Three ==\n",
    "a.tex": (
        "\\part{One} % \\section{No}\n\\begin{verbatim}\\section{No}\\end{verbatim}\n"
        "\\chapter*[x]{\\emph{Two} \\&\n2\\label{a}} 5\\% \\chapter{Three}"
    ),
    "a.mdx": "import 'a'\n\n# One\n\n<Tabs>\n## Two & 2\n</Tabs>\n```\n# No\n```\n## Three\n",
}


@pytest.mark.parametrize("name", MARKUP)
def test_light_markup_keeps_its_text_and_has_headings(name):
    document = document_of(name, MARKUP[name])
    assert document.text == MARKUP[name]
    assert outline_of(document) == [(1, "One"), (2, "Two & 2"), (2, "Three")]
    assert ["No" in text for text in texts_of(document)] == [True]
