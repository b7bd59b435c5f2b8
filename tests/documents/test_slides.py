"""Slides are read as they stand."""

import pytest

from chunkfit.domain.base.errors import InputError
from chunkfit.domain.reading.content.parts import heading, text_of
from chunkfit.infrastructure.readers.documents.slides.arrangement import (
    Placement,
    SlideShape,
    in_reading_order,
    with_title_taken,
)
from tests.docx_files import build_zip
from tests.office_files import build_odf, build_pptx, shape
from tests.reading import document_of
from tests.reading import text_of as text_in

LAYOUTS = {
    "two labelled columns": {
        "a": (0, 0, 40, 5),
        "b": (0, 6, 40, 30),
        "c": (50, 0, 40, 5),
        "d": (50, 6, 40, 30),
    },
    "an agenda": {"a": (0, 0, 5, 5), "b": (30, 0, 60, 5), "c": (0, 6, 5, 5), "d": (30, 6, 60, 5)},
    "columns under a banner": {
        "a": (0, 0, 90, 5),
        "b": (0, 6, 40, 5),
        "c": (0, 20, 40, 30),
        "d": (50, 6, 40, 5),
        "e": (50, 20, 40, 30),
    },
    "boxes that overlap": {"a": (0, 0, 50, 50), "b": (10, 10, 50, 50)},
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_shapes_are_read_by_their_places(name):
    shapes = [SlideShape([heading(text, 0)], Placement(*at)) for text, at in LAYOUTS[name].items()]
    assert text_of(in_reading_order(shapes[::-1]), "") == "".join(LAYOUTS[name])


def test_a_slide_in_hebrew_is_read_from_the_right():
    shapes = [
        SlideShape([heading(text, 0)], Placement(at, 0, 5, 5)) for text, at in (("ב", 0), ("א", 9))
    ]
    assert text_of(in_reading_order(shapes), "") == "אב"


def box(text, top, size=18, settings=""):
    place = f'<spPr><xfrm><off x="0" y="{top}"/><ext cx="90" cy="9"/></xfrm></spPr>'
    run = f'<r><rPr sz="{size}00"/><t>{text}</t></r>'
    return f"<sp><nvSpPr><cNvPr {settings}/></nvSpPr>{place}<txBody><p>{run}</p></txBody></sp>"


def test_the_large_line_at_the_top_is_the_title():
    assert text_in("a.pptx", build_pptx(box("Body", 50) + box("Top", 0, 40))) == "# Top\n\nBody"
    assert text_in("a.pptx", build_pptx(box("Big", 50, 40) + box("Top", 0))).startswith("# Slide 1")

    frame = '<draw:frame x="0cm" y="{}cm" width="9cm" height="1cm"><text:p {}</text:p></draw:frame>'
    page = frame.format(5, ">Body") + frame.format(0, 'style-name="big">Top')
    style = '<style:style name="big"><style:text-properties font-size="40pt"/></style:style>'
    assert text_in("a.odp", build_odf("odp", f"<page>{page}</page>", style)) == "# Top\n\nBody"


def test_a_hidden_shape_stays_out_and_is_counted():
    picture = '<pic><nvPicPr><cNvPr descr="logo_2.JPG"/></nvPicPr></pic>'
    slide = box("90 a month", 0) + box("60", 20, settings='hidden="1"') + picture
    document = document_of("a.pptx", build_pptx(slide))
    assert (document.text, document.dropped) == ("# Slide 1\n\n90 a month\n", {"hidden_text": 2})


def test_a_placeholder_is_numbered_as_its_layout_says():
    style = '<lstStyle><lvl1pPr><buAutoNum type="romanLcParenBoth"/></lvl1pPr></lstStyle>'
    slide = shape("x", "y", role="body"), {"slideLayout": shape(style, role="body")}
    assert text_in("a.pptx", build_pptx(slide)).endswith("(i) x\n(ii) y")


def points(tag, value):
    return f'<{tag}><numRef><pt idx="0"><v>{value}</v></pt></numRef></{tag}>'


WATERFALL = (
    '<data id="0"><strDim><lvl><pt idx="0">007</pt></lvl></strDim>'
    '<numDim><lvl formatCode="0%"><pt idx="0">-0.5</pt></lvl></numDim></data>'
    '<series><tx><v>Gain</v></tx><dataId val="0"/></series>'
)
BUBBLE = f"<ser>{points('xVal', 1)}{points('yVal', 2)}{points('bubbleSize', 417)}</ser>"


@pytest.mark.parametrize(
    ("kind", "chart", "row"),
    [("chartEx", WATERFALL, "| 007 | -50% |"), ("chart", BUBBLE, "| 1 | 2 | 417 |")],
    ids=["waterfall", "bubble"],
)
def test_a_chart_gives_its_data_and_not_its_notice_for_old_programs(kind, chart, row):
    choice = f'<Choice><graphicData><chart r:id="{kind}"/></graphicData></Choice>'
    slide = f"<AlternateContent>{choice}<Fallback>{shape('Too old')}</Fallback></AlternateContent>"
    assert text_in("a.pptx", build_pptx((slide, {kind: chart}))).endswith(row)


def test_a_deck_that_is_cut_off_is_not_read_as_the_workbook_in_it():
    stored = b"PK\x03\x04" + bytes(26) + build_zip({"xl/workbook.xml": "<workbook/>"}) + bytes(9)
    with pytest.raises(InputError, match="damaged"):
        document_of("a.pptx", stored)


def test_key_figures_keep_their_labels_and_the_slide_its_title():
    def shape(text, left, top, size):
        return SlideShape([heading(text, 0)], Placement(left, top, 25, 6), size)

    cards = [("42%", "growth"), ("$3M", "sales")]
    shapes = [shape("Key figures", 0, 0, 28)]
    for index, (figure, label) in enumerate(cards):
        shapes += [shape(figure, 30 * index, 20, 54), shape(label, 30 * index, 32, 14)]
    title, rest = with_title_taken(shapes)
    assert (title, text_of(in_reading_order(rest), " ")) == ("Key figures", "42% growth $3M sales")
