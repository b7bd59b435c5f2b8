"""A saved article is the article, and is never filed under a link to another."""

import pytest

from tests.reading import document_of, outline_of

OPEN_GRAPH = '<meta property="og:type" content="article">'
SCHEMA = '<script type="application/ld+json">{"@type": "NewsArticle"}</script>'
STORY = [
    f"On day {day} the harbour board met in the net loft, and agreed that the slipway should be "
    f"rebuilt before the autumn gales. Members asked for {day} offers and a survey of the piles."
    for day in range(2, 6)
]
TEASERS = "".join(
    f'<div><h4><a href="/{n}">Ferry fares rise by {n}</a></h4><span>May {n}</span></div>'
    for n in (1, 2, 3)
)
TABLE = "<table><tr><th>Firm<th>Offer<tr><td>Holm<td>410<tr><td>Vik<td>390</table>"


def news(head):
    first, *rest = (f"<p>{paragraph}</p>" for paragraph in STORY)
    return document_of(
        "a.html",
        f'{head}<title>Slipway to be rebuilt</title><div class="menu"><a href="/s">Sport</a></div>'
        f"<article><h1>Slipway to be rebuilt</h1>{first}<h2>Offers</h2>{TABLE}{''.join(rest)}"
        f'</article><div class="sidebar"><h3>Most read</h3>{TEASERS}</div>',
    )


@pytest.mark.parametrize("head", [OPEN_GRAPH, SCHEMA])
def test_a_page_that_declares_an_article_gives_only_that(head):
    document = news(head)
    assert document.text.strip().split("\n\n") == [
        *("# Slipway to be rebuilt", STORY[0], "## Offers"),
        *("| Firm | Offer |\n| --- | --- |\n| Holm | 410 |\n| Vik | 390 |", *STORY[1:]),
    ]
    left_out = len("SportMostread") + 3 * len("Ferryfaresriseby1May1")
    assert (document.dropped["around_article"], document.notices) == (left_out, [])


def test_the_title_is_kept_where_a_menu_parts_it_from_the_story():
    menu = "".join(f'<div><a href="/{n}">Share on {n}</a></div>' for n in range(4))
    story = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
    page = f"<html>{OPEN_GRAPH}<header><h1>Slipway</h1>{menu}</header><article>{story}</article>"
    assert document_of("a.html", page).text.strip().split("\n\n") == ["# Slipway", *STORY]


def test_any_other_page_is_read_whole():
    document = news("")
    assert "Sport" in document.text
    assert (4, "Ferry fares rise by 3") in outline_of(document)


def test_a_page_in_which_no_article_is_found_is_read_whole():
    page = f"{OPEN_GRAPH}<p>Photos of the regatta</p><a href=/more>More</a>"
    assert document_of("a.html", page).text == "Photos of the regatta\n\nMore\n"


def test_text_is_not_filed_under_the_links_before_it():
    page = f"<h1>Slipway</h1><h3>Read more</h3>{TEASERS}<p>{STORY[0]}</p><p>{STORY[1]}</p>"
    assert outline_of(document_of("a.html", page)) == [(1, "Slipway")]


def test_posts_whose_titles_are_links_keep_them_as_headings():
    page = "".join(f'<h2><a href="/{n}">Day {n}</a></h2><p>{STORY[n]}</p>' for n in range(3))
    assert len(document_of("a.html", page).headings) == 3
