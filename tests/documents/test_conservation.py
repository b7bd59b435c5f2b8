"""No word or number of a converted file goes missing without a warning."""

import re
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit.domain.reading.content import ledger, writer
from chunkfit.domain.reading.content.conservation import OwnText, find_loss
from chunkfit.domain.reading.content.words import count_strings
from tests.docx_files import para, row, run, word_file
from tests.reading import document_of
from tests.shared_data import shared

LINES = ["The ferry leaves at six.", "The tide turns at nine.", "The ferry is back at ten."]


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.docx", word_file("".join(map(para, LINES))), "paragraph 2 of the body"),
        ("a.html", "\n".join(f"<p\n>{line}</p>" for line in LINES), "paragraph 2"),
    ],
    ids=["docx", "html"],
)
def test_a_converter_that_drops_a_paragraph_is_found_out(monkeypatch, name, content, place):
    monkeypatch.setattr(ledger, "write", lambda parts, kind: writer.write(parts[::2], kind))
    (notice,) = document_of(name, content).notices
    assert notice.is_loss
    assert notice.message == f"19 characters of the file's text could not be read, as in {place}"


@pytest.mark.parametrize(
    ("own", "kept", "is_lost"),
    [
        ("5 10 mg", "510 mg", True),
        ("pH ≥ 6", "pH 6", True),
        ("again again", "again", True),
        ("東京へ", "へ", True),
        ("listen", "silent", True),
        ("106 cells", "10^6 cells", False),
        ("H2O", "H₂O", False),
        ("a|b co\xadop", r"**a\|b** coop", False),
    ],
)
def test_what_counts_as_loss(own, kept, is_lost):
    assert bool(find_loss([OwnText("line {}", own)], count_strings([kept]))) == is_lost


@pytest.mark.parametrize("folder", ["documents", "office", "document-cases"])
def test_real_files_give_no_false_warning(folder):
    paths = [path for path in shared(folder).iterdir() if path.suffix in (".docx", ".html")]
    assert paths
    assert [path.name for path in paths if document_of(path.name, path.read_bytes()).notices] == []


def _shifted(kind):
    return lambda a, b: para(a, run(b, f'<w:vertAlign w:val="{kind}"/>'))


WORD = [
    lambda a, b: para(a, "<w:r><w:noBreakHyphen/></w:r>", b),
    lambda a, b: para(a, '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', b),
    _shifted("superscript"),
    _shifted("subscript"),
    lambda a, b: para(run(a[:1], "<w:b/>"), run(a[1:], "<w:i/>"), "<w:r><w:tab/></w:r>", b),
    lambda a, b: para(
        f"<w:r><w:ruby><w:rt>{run(a)}</w:rt><w:rubyBase>{run(b)}</w:rubyBase></w:ruby></w:r>"
    ),
    lambda a, b: f"<w:sdt><w:sdtContent>{para(a)}{para(b)}</w:sdtContent></w:sdt>",
    lambda a, b: (
        f"<w:tbl>{row(a, '')}<w:sdt><w:sdtContent>{row('', b)}</w:sdtContent></w:sdt></w:tbl>"
    ),
    lambda a, b: para(
        f"<m:oMath><m:f><m:num>{run(a)}</m:num><m:den>{run(b)}</m:den></m:f></m:oMath>"
    ),
    lambda a, b: para(a, f"<w:r><w:pict><w:txbxContent>{para(b)}</w:txbxContent></w:pict></w:r>"),
]
WEB = [
    "<p>{}<sup>{}</sup>",
    "<div>{}<sub>{}</sub></div>",
    "<h2>{}</h2>{}<br>",
    "<ul><li>{}<ol><li>{}</ol></ul>",
    "<table><tr><th colspan=2>{}<tr><td rowspan=2>{}<td><tr><td></table>",
    "<table><tr><td>{}<td><table><tr><td>{}</table></table>",
    "<p><ruby>{}<rp>(</rp><rt>{}</rt><rp>)</rp></ruby>",
    "<p><math><mfrac><mn>{}</mn><mi>{}</mi></mfrac></math></p>",
    "<blockquote><b>{}</b> <code>{}</code></blockquote>",
    "<pre>{}\n  {}</pre>",
]
TOKENS = st.from_regex(r"[a-kéж]{2,7}|[1-9][0-9]{0,4}", fullmatch=True)
FEATURES = st.lists(st.tuples(st.integers(0, 9), TOKENS, TOKENS), min_size=1, max_size=12)


@given(FEATURES, st.booleans())
def test_every_word_and_number_is_found_again(features, is_word):
    if is_word:
        document = document_of("a.docx", word_file("".join(WORD[n](a, b) for n, a, b in features)))
    else:
        html = "".join(WEB[n].format(escape(a), escape(b)) for n, a, b in features)
        document = document_of("a.html", html)
    text = re.sub("[₀-₉]+", lambda s: " " + "".join(str(ord(c) % 16) for c in s[0]), document.text)
    found = re.findall(r"[^\W_]+", text)
    wanted = [token for _, *tokens in features for token in tokens]
    assert [token for token in wanted if found.count(token) < wanted.count(token)] == []
    assert document.notices == []
