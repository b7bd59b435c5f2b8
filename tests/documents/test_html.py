"""What the HTML reader keeps, drops and refuses."""

import pytest

from chunkfit.domain.errors import InputError
from chunkfit.infrastructure.readers.documents.html import html_to_document


def test_structure_is_kept_without_front_matter():
    document = html_to_document(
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
    ],
)
def test_navigation_is_dropped_and_counted(navigation):
    document = html_to_document(f"<body><p>Body</p>{navigation}</body>")
    assert document.text == "Body\n"
    assert document.dropped["navigation"] >= len("Home")


def test_scripts_and_styles_are_dropped_and_counted():
    document = html_to_document("<style>p{}</style><p>Body</p><script>go()</script>")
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
        "<p>\ud800 Kept</p>",
    ],
    ids=["form", "article footer", "hidden tab", "aside", "deep", "surrogate"],
)
def test_content_is_kept(html):
    assert "Kept" in html_to_document(html).text


def test_a_page_that_is_all_navigation_is_kept_with_a_warning():
    document = html_to_document("<nav><p>The tag was never closed.")
    assert "never closed" in document.text
    assert document.notices


def test_an_embedded_image_leaves_only_its_description():
    assert html_to_document('<img alt="Chart" src="data:image/png;base64,AAAA">').text == "Chart\n"


def test_a_paragraph_about_a_tag_hides_no_heading():
    document = html_to_document("<p>&lt;script&gt; runs code.</p><pre>&lt;b&gt;</pre><h2>Next</h2>")
    assert [heading.title for heading in document.headings] == ["Next"]
    assert "```\n<b>\n```" in document.text


def test_a_page_laid_out_as_a_table_keeps_its_headings():
    document = html_to_document("<table><tr><td>Side</td><td><h1>Tides</h1>Body</td></tr></table>")
    assert document.text == "Side\n\n# Tides\n\nBody\n"


@pytest.mark.parametrize("depth", [1100, 100_000])
def test_nesting_that_cannot_be_read_whole_is_refused(depth):
    with pytest.raises(InputError, match="limit of 1,024 levels"):
        html_to_document("<p>Start</p>" + "<div>" * depth + "End")


def test_binary_data_is_refused():
    with pytest.raises(InputError, match="binary data"):
        html_to_document("%PDF-1.7 stream")
