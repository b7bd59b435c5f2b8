"""What the HTML reader keeps, drops and refuses."""

import pytest

from chunkfit import DocumentChunker
from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.base.errors import InputError
from chunkfit.infrastructure.readers.documents.html import read
from chunkfit.infrastructure.readers.input_file import InputFile
from tests.reading import document_of, outline_of, text_of, texts_of
from tests.shared_data import shared


def read_html(html):
    return read(InputFile.of_text(html, ReadOptions()))


def test_structure_is_kept_without_front_matter():
    document = read_html(
        "<head><title>Tab</title><meta name=author content=Ana></head>"
        "<h1>Tides<a class=headerlink href=#t>¶</a></h1><p>See <a href=/x>the chart</a>.</p>"
        "<table><tr><td>Port<td>Ships<tr><td>Cork<td>7</table><ul><li>one</ul><pre>a = 1</pre>"
    )
    assert document.text.startswith("# Tides\n\nSee the chart.\n\n| Port | Ships |\n| --- | --- |")
    assert [heading.title for heading in document.headings] == ["Tides"]
    assert [block.kind for block in document.blocks] == ["table", "list", "code"]
    assert (document.format, document.extracted) == ("html", True)


@pytest.mark.parametrize(
    "navigation",
    [
        "<nav>Home</nav>",
        "<div role=navigation>Home</div>",
        "<ul class='top navbar'><li>Home</ul>",
        "<div id=footer>Home</div>",
        "<footer>Home</footer>",
        "<a href=#main>Skip to main content</a>",
        "<span class=mw-editsection>[<a>ändern</a>]</span>",
        "<ul class='site-language-switcher'><li>Deutsch</ul>",
    ],
)
def test_navigation_is_dropped_and_counted(navigation):
    document = read_html(f"<body><p>Body</p>{navigation}</body>")
    assert document.text == "Body\n"
    assert document.dropped["navigation"] >= len("Home")


def test_scripts_and_styles_are_dropped_and_counted():
    document = read_html("<style>p{}</style><p>Body</p><script>go()</script>")
    assert document.text == "Body\n"
    assert document.dropped == {"scripts_and_styles": len("p{}go()")}


@pytest.mark.parametrize(
    "html",
    [
        "<form action=/page><div><p>Kept</p></div></form>",
        "<article><p>Body</p><footer>Kept</footer></article>",
        "<p>Body</p><div role=tabpanel hidden>Kept</div>",
        "<p>Body</p><aside>Kept</aside>",
        "<div>" * 900 + "Kept",
        "<p><font size=2>x" * 3000 + "Kept",
        "<div id=skipToContent class=has-language-menu>Kept</div><p>Body",
        "<p>\ud800 Kept</p>",
    ],
    ids=["form", "article footer", "hidden tab", "aside", "deep", "unclosed", "id", "surrogate"],
)
def test_content_is_kept(html):
    assert "Kept" in read_html(html).text


def test_a_page_that_is_all_navigation_is_kept_with_a_warning():
    document = read_html("<nav><p>The tag was never closed.")
    assert "never closed" in document.text
    assert document.notices


def test_an_embedded_image_leaves_only_its_description():
    assert read_html('<img alt="Chart" src="data:image/png;base64,AAAA">').text == "Chart\n"


def test_a_paragraph_about_a_tag_hides_no_heading():
    document = read_html("<p>&lt;script&gt; runs code.</p><pre>&lt;b&gt;</pre><h2>Next</h2>")
    assert [heading.title for heading in document.headings] == ["Next"]
    assert "```\n<b>\n```" in document.text


def test_a_page_laid_out_as_a_table_keeps_its_headings():
    document = read_html("<table><tr><td>Side</td><td><h1>Tides</h1>Body</td></tr></table>")
    assert document.text == "Side\n\n# Tides\n\nBody\n"


@pytest.mark.parametrize(("tags", "depth"), [("<div>", 1100), ("<li><dd>", 100_000)])
def test_nesting_that_cannot_be_read_whole_is_refused(tags, depth):
    with pytest.raises(InputError, match="limit of 1,024 levels"):
        read_html("<p>Start</p>" + tags * depth + "End")


def test_a_page_states_its_title_author_and_date():
    head = "<title>Tab</title><meta name=Author content=Ana><meta name=date content=2026/01/31>"
    document = read_html(f"{head}<p>Text")
    assert (document.title, document.author, document.date) == ("Tab", "Ana", "2026-01-31")


def test_binary_data_is_refused():
    with pytest.raises(InputError, match="binary data"):
        read_html("%PDF-1.7 stream")


@pytest.mark.parametrize(
    ("label", "text", "encoding"),
    [
        ("iso-8859-2", "Łódź", "iso-8859-2"),
        ("ISO-8859-1", "“€5”", "cp1252"),
        ("Shift_JIS", "髙橋①", "cp932"),
        ("koi8-r", "Да", "koi8-r"),
        ("iso-8859-2", "Łódź", "utf-8-sig"),
        ("utf-16", "Łódź", "utf-8"),
        ("no-such", "Łódź", "utf-8"),
    ],
)
def test_a_page_is_read_as_it_declares(label, text, encoding):
    assert text_of("a.html", f'<meta charset="{label}"><p>{text}'.encode(encoding)) == text


MATHML = "<msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt>"
TEX = '<annotation encoding="application/x-tex">x^2</annotation>'
PAGES = {
    "10<sup>5</sup> lux, CO<sub>2</sub>": "10^5 lux, CO₂",
    "1954<span style='vertical-align: super'>3</span>": "1954^3",
    "<style>/* } */.a,i.b{vertical-align:super}</style>10<span class='z a'>6</span>": "10^6",
    "<style>i.b,p .b{vertical-align:super}</style>10<span class=b>6</span>": "106",
    "<style>.old{text-decoration:line-through}</style><p class=old>40<p>20": "~~40~~\n\n20",
    "<style>.a{vertical-align:sub}</style><p class=a>Whole": "Whole",
    "<p style='display:flex'><span>Price</span><span>10</span><span>20</span>": "Price 10 20",
    "<style>.row{display:grid}</style><p class=row><a><u>1</u>0</a><a>20</a>": "10 20",
    "<style>.cell{display:table-cell}</style>5<span class=cell>10</span>20": "5 10 20",
    "Take<button>5</button><button>10</button>": "Take 5 10",
    "<p style='display:flex'><span>$</span><span>10</span><span>.99</span>": "$10.99",
    "<p style='display:flex'>10<sup>6</sup>": "10^6",
    "<span style='float:left'>T</span>he <span style='display:inline-block'>e</span>nd": "The end",
    "<pre style='display:grid'><span>a</span><span>1</span></pre>": "```\na1\n```",
    "25<span style='font-size:6pt;position:relative;top:-3.5pt'>1</span>": "25^1",
    "25<span style='font-size:70%;vertical-align:.4em'>1</span>": "25^1",
    "25<span style='font-size:9pt;position:relative;top:-1px'>1</span>": "251",
    "200<a epub:type=noteref href=#n>1</a>, 300<a role=doc-noteref>2</a>": "200^1, 300^2",
    f"<math>{MATHML}</math>": r"$\sqrt{x^{2}}$",
    f"<math><semantics>{MATHML}{TEX}</semantics></math><span class=katex-html>x2</span>": "$x^2$",
    "<span class=MathJax_Preview>a</span><script type='math/tex; mode=display'>a</script>": "$$a$$",
    "<table><td><pre>1\n2</pre><td><pre>a\n  b</pre></table>": "```\na\n  b\n```",
    "<table><td data-line-number=1 class=blob-num><td>a<tr><td class=blob-num>2<td>  b": (
        "```\na\n  b\n```"
    ),
    "<pre><code class=language-c><span class=linenos>1</span>a;</code></pre>": "```c\na;\n```",
    "<ol type=a start=2><li>x<ul><li><input type=checkbox checked>y</ul></ol>": "b. x\n  - [x] y",
    "<table><tr><td>•<td>Point</table>": "• Point",
    "<p>Seen<div style='display:none'>unseen</div><p>7<hr style='page-break-after:always'>": "Seen",
    "<html><body>In</body></html><p>After": "In\n\nAfter",
    "<nav><div>Home</nav><p>Pier": "Pier",
    "Dock 4</br>12 Road<embed src=a> West": "Dock 4\n12 Road West",
    "10</td>20<form>30</form>": "1020\n\n30",
    "<h2>Fares</h3>Adults": "## Fares\n\nAdults",
    "<ol style='list-style: inside lower-greek'><li>x<li>y</ol>": "α. x\nβ. y",
    "<style>ol.a{list-style-type:upper-roman}</style><ol class=a><li>x</ol>": "I. x",
    "<p>A<template><p>b</p>c</template>": "A",
    "<table><th>a<th>b<tfoot><td>Sum<td>3<tbody><td>x<td><b>1<br>2</table>": (
        "| a | b |\n| --- | --- |\n| x | 1<br>2 |\n| Sum | 3 |"
    ),
    "<table border=0><tr><td>&nbsp;<tr><td>News<td>Map<tr><td>Soon</table>": "News\n\nMap\n\nSoon",
    "<?xml version='1.0'?><html><script/><p>A&nbsp;<![CDATA[1 < 2]]></p></html>": "A 1 < 2",
    "<?xml version='1.0'?><html><script/><p>Not & well formed": "Not & well formed",
}


@pytest.mark.parametrize("html", PAGES)
def test_a_page_reads_as_a_browser_shows_it(html):
    assert text_of("a.html", html) == PAGES[html]


def test_a_statement_has_one_header_and_whole_amounts():
    document = read_html(
        "<table><caption>Income</caption><tr><td><td colspan=6>Year"
        "<tr><td><td colspan=2>2021<td><td colspan=2>2020<td>"
        "<tr><td>Net<td>$<td>(5<td>)<td>$<td>7<td><tr><td>Tax<td><td>1<td><td><td>2<td></table>"
    )
    header = "|  | Year 2021 | Year 2020 |\n| --- | --- | --- |"
    assert document.text == f"Income\n\n{header}\n| Net | $(5) | $7 |\n| Tax | 1 | 2 |\n"
    (table,) = document.blocks
    assert (table.start, document.text[table.header_start : table.header_end]) == (0, header)


def test_bold_lines_are_the_headings_of_a_page_that_has_none():
    lines = ["PART I", "ITEM 1. BUSINESS", "Products", "A bold sentence.", "ITEM 2. RISK"]
    html = "".join(f"<p style='font-weight:bold'>{line}</p><p>Text</p>" for line in lines)
    assert outline_of(read_html(html)) == [
        *[(1, "PART I"), (2, "ITEM 1. BUSINESS"), (3, "Products"), (2, "ITEM 2. RISK")]
    ]
    assert outline_of(read_html(f"<h1>Real</h1>{html}")) == [(1, "Real")]


def test_the_real_annual_report():
    document = document_of("a.html", shared("office/example-10k.html").read_bytes())
    assert (2, "ITEM 1A. RISK FACTORS") in outline_of(document)
    for line in ("Total current assets | 23,890,122 | 11,562,833", "Net loss | — | — | — | (2,208"):
        assert any(line in table for table in texts_of(document))
    assert document.dropped["hidden_text"] > 10_000
    assert "us-gaap:" not in document.text


def test_a_style_can_turn_italics_off():
    html = '<p style="font-style:italic">Note. <span style="font-style:normal">Plain.</span></p>'
    assert DocumentChunker().split(html, "html")[0].text == "*Note.* Plain."


PLACED = {
    "<ol reversed><li>tin<li>zinc<li>lead</ol>": "3. tin 2. zinc 1. lead",
    "<OL REVERSED start=10><li>a<li value=5>b<li>c</OL>": "10. a 5. b 4. c",
    "<ol reversed><li>a<ol reversed><li>b</ol><li hidden>x<li>c</ol>": "2. a 1. b 1. c",
    "<ol start=-1><li>a<li>b</ol>": "-1. a 0. b",
    "<p>Up<svg><text>12</text><text>34</text></svg>5</p>": "Up 12 34 5",
    "<svg><text y=1>1<tspan y=1>2</tspan><tspan y=9>3</tspan><tspan x=0 dy=9>4</tspan>": "12 3 4",
    "<select><option>Bus<option selected>Ferry</select>": "[ ] Bus [x] Ferry",
}


@pytest.mark.parametrize("html", PLACED)
def test_numbers_labels_and_choices_are_as_the_page_shows_them(html):
    document = read_html(html)
    assert (" ".join(document.text.split()), list(document.notices)) == (PLACED[html], [])


@pytest.mark.parametrize(
    ("style", "row"), [("visibility:hidden", "| x |  | 8 |"), ("display:none", "| x | 8 |  |")]
)
def test_the_cells_after_a_hidden_one_stand_where_a_browser_puts_them(style, row):
    page = f"<table><tr><th>Q<th>A<th>B<tr><td>x<td style={style}>9<td>8</table>"
    assert row in read_html(page).text


def test_what_an_article_calls_its_footer_is_content():
    page = "<article><p>Body<div class=footer>Doses are daily</div></article>"
    assert read_html(page).text == "Body\n\nDoses are daily\n"
