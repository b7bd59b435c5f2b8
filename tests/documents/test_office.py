"""Slides, sheets, older word processor files and books."""

import gzip
import io
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from chunkfit import DocumentChunker
from chunkfit.domain.base.errors import InputError
from tests.docx_files import build_zip
from tests.office_files import build_epub, build_odf, build_pptx, build_xlsx, saved, shape
from tests.reading import document_of, outline_of, text_of
from tests.shared_data import shared


def lines_of(name, content):
    return [line for line in text_of(name, content).replace("‑", "-").split("\n") if line]


LETTER = [
    *("(Page header) Millbrook letterhead", "(Page footer) Ref SL-22", "# Dose"),
    "Limit 10^6 cells in H₂O, take 5-10 µg.  Café 東京 Привет.",
    *("> Comment by Bo: Check this dose", "Old  new図書(としょ)", "1. one", "2. two", "- dot"),
    *("## Table", "| Zone | Stop | Fare |", "| --- | --- | --- |"),
    *("| North | Mill | 2 |", "| North | Forge | 4^3 |"),
]


@pytest.mark.parametrize(
    ("name", "boxes"),
    [
        ("letter.doc", "[x] Yes [ ] No"),
        ("letter.odt", "[x] Yes [ ] No"),
        ("letter.rtf", "[?] Yes [?] No"),
    ],
)
def test_a_letter_reads_the_same_in_every_format(name, boxes):
    assert lines_of(name, saved(name)) == [*LETTER, boxes]
    assert document_of("unnamed", saved(name)).dropped == {"hidden_text": 6, "tracked_deletions": 4}


RTF = {
    r"\ansicpg1251{\fonttbl{\f1\fcharset0 Arial;}}\f1 M\'fcller": "Müller",
    r"40\page 12": "40\n\n12",
    r"\ansicpg1251 \'c4\'e0": "Да",
    r"{\fonttbl{\f1\fcharset128 Mincho;}{\f2\fcharset2 Symbol;}}\f1\'93\'8c{\f2 m}": "東µ",
    r"\uc2\u-10179??\u-8704?? \{a\}": "😀 {a}",
    r"A{\footnote Later.}\par B": "A[^1]\n\n[^1]: Later.\n\nB",
    r"{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\ffres25\ffdefres1}}}{\fldrslt}} Yes": "[x] Yes",
    r'{\field{\*\fldinst SYMBOL 179 \\f "Symbol"}{\fldrslt}}6': "≥6",
    r"{\mmath{\*\moMath{\mf{\mnum{\mr 1}}{\mden{\mr x}}}}}": r"$\frac{1}{x}$",
    r"A{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Boxed\par}}}{\pict\bin2 }}}": "A\n\nBoxed",
}


@pytest.mark.parametrize("body", RTF)
def test_rich_text(body):
    assert text_of("a.rtf", rf"{{\rtf1\ansi {body}}}") == RTF[body]


def test_rich_text_that_is_cut_off_says_so():
    document = document_of("a.rtf", r"{\rtf1 One{\b two")
    assert (document.text, document.notices[0].is_loss) == ("Onetwo\n", True)


def test_open_document_notes_formulas_and_hidden_sections():
    note = "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Later."
    body = (
        f"<text:p>A{note}</text:p></text:note-body></text:note> "
        '<draw:frame><draw:object href="./f"/></draw:frame></text:p>'
        '<text:section text:display="none"><text:p>Unseen</text:p></text:section>'
    )
    data = build_odf(
        "odt", body, **{"f/content.xml": "<math><msup><mi>x</mi><mn>2</mn></msup></math>"}
    )
    assert text_of("a.odt", data) == "A[^1] $x^{2}$\n\n[^1]: Later."


def test_open_document_outline_numbers_and_charts():
    level = '<text:list-level-style-number text:level="{}" style:num-format="{}" {}/>'
    levels = level.format(1, "I", "") + level.format(2, "a", 'text:display-levels="2"')
    item = "<text:list-item><text:p>x</text:p>{}</text:list-item>"
    items = item.format(f"<text:list>{item.format('') * 2}</text:list>")
    body = (
        f'<text:list text:style-name="L">{items}</text:list>'
        f'<text:list text:style-name="L" text:continue-numbering="true">{items}</text:list>'
        '<text:p><draw:frame><draw:object href="c"/></draw:frame></text:p>'
    )
    cells = "<table-cell><p>May</p></table-cell><table-cell><p>7</p></table-cell>"
    chart = (
        f"<chart><title><p>Riders</p></title><table><table-row>{cells}</table-row></table></chart>"
    )
    styles = f'<text:list-style style:name="L">{levels}</text:list-style>'
    data = build_odf("odt", body, styles, **{"c/content.xml": f"<c><body>{chart}</body></c>"})
    assert lines_of("a.odt", data)[:8] == [
        *(
            "I x",
            "  I.a x",
            "  I.b x",
            "II x",
            "  II.a x",
            "  II.b x",
            "Chart: Riders",
            "| May | 7 |",
        )
    ]


def points(tag, *values, code="General"):
    cached = "".join(f'<pt idx="{n}"><v>{value}</v></pt>' for n, value in enumerate(values))
    return f"<{tag}><numRef><formatCode>{code}</formatCode>{cached}</numRef></{tag}>"


TABLE = '<tbl><tr>{}{}</tr><tr><tc rowSpan="2">{}</tc>{}</tr><tr><tc/>{}</tr></tbl>'.format(
    *(
        text if text == "<p><r><t>North</t></r></p>" else f"<tc>{text}</tc>"
        for text in (f"<p><r><t>{cell}</t></r></p>" for cell in ("Zone", "Fare", "North", 2, 4))
    )
)
RAISED = '<p><r><t>Limit 10</t></r><r><rPr baseline="30000"/><t>6</t></r></p>'
INDENTED = '<p><pPr lvl="1"/><r><t>Café</t></r></p>'
SLIDES = build_pptx(
    (
        shape(RAISED, INDENTED, role="body") + shape("Fares", role="title"),
        {"notesSlide": shape("Speak slowly.", role="body") + shape("1", role="sldNum")},
    ),
    "",
    TABLE,
)


@pytest.mark.parametrize("name", ["slides.pptx", "slides.ppt", "slides.odp"])
def test_slides_read_the_same_in_every_format(name, tmp_path):
    data = SLIDES if name.endswith("x") else saved(name)
    assert lines_of(name, data) == [
        *("# Fares", "- Limit 10^6", "  - Café", "> Notes: Speak slowly.", "# Slide 3"),
        *("| Zone | Fare |", "| --- | --- |", "| North | 2 |", "| North | 4 |"),
    ]
    (tmp_path / name).write_bytes(data)
    chunks = DocumentChunker().split_file(tmp_path / name)
    assert [(c.page_numbers, c.heading_path) for c in chunks] == [
        ([1], ["Fares"]),
        ([3], ["Slide 3"]),
    ]


def test_a_slide_has_its_chart_data_numbers_and_comments():
    series = f"<tx><v>Share</v></tx>{points('cat', 45352, code='d-mmm-yy')}"
    series += points("val", 0.25, code="0%")
    related = {
        "chart": f"<title><p><r><t>Riders</t></r></p></title><ser>{series}</ser>",
        "comments": "<cm><text>Check</text></cm>",
    }
    numbered = '<p><pPr><buAutoNum type="alphaLcPeriod"/></pPr><r><t>x</t></r></p>'
    data = build_pptx((shape(numbered, numbered) + '<chart r:id="chart"/>', related))
    assert lines_of("a.pptx", data) == [
        *("# Slide 1", "a. x", "b. x", "Chart: Riders", "|  | Share |", "| --- | --- |"),
        *("| 1-Mar-24 | 25% |", "> Comment: Check"),
    ]


@pytest.mark.parametrize("name", ["sheets.xls", "sheets.ods"])
def test_saved_sheets_show_their_values(name):
    lines = lines_of(name, saved(name))
    assert lines[:3] == ["# Sales", "Quarterly report", "| Day | Share | Cost | Note | T | F |"]
    assert (
        lines[4] == r"| 1 Mar 2024 | 25.6% | ($1,234.50) | a\|b<br>c *x* _y_ | 13:05:00 | 0.512 |"
    )
    assert lines[5].endswith("| TRUE | 0.3 | 00042 |  |  |")
    assert lines[7].startswith("| 10^6 |")
    assert lines[8].endswith("cell note")
    assert document_of(name, saved(name)).dropped == {"hidden_sheets": len("hiddensheet")}


def test_the_real_header_is_found_under_a_title_and_gaps_are_closed():
    rows = [["Fares"], ["As of", "", "May"], [], ["Zone", "", "Day", "Night", "Week"]]
    rows += [["North", "", 2, 3, 9], [], ["South", "", 4, 5, 9]]
    document = document_of("a.xlsx", build_xlsx({"Prices": rows, "Old": [["x"]]}, hidden=["Old"]))
    (table,) = document.blocks
    assert document.text[: table.header_start] == "# Prices\n\nFares\nAs of May\n\n"
    assert document.text[table.header_start : table.header_end].startswith("| Zone | Day | Night |")
    assert document.text[table.header_end :] == "\n| North | 2 | 3 | 9 |\n| South | 4 | 5 | 9 |\n"
    assert (document.dropped, document.notices) == ({"hidden_sheets": 1}, [])


def test_tables_on_one_sheet_stay_apart():
    rows = [["a", "b"], [1, 2, "", "e", "f"], [3, 4, "", 5, 6], [], ["c", "d"], [7, 8]]
    headers = [line for line in lines_of("a.xlsx", build_xlsx({"S": rows})) if line[2].isalpha()]
    assert headers == ["# S", "| a | b |", "| e | f |", "| c | d |"]


def test_struck_cells_do_not_pass_for_current_values():
    rich = "<r><rPr><strike/></rPr><t>40</t></r><r><t> 20</t></r>"
    fonts = "<fonts><font/><font><strike/></font></fonts>"
    styles = f"<s>{fonts}<cellXfs><xf/><xf fontId='1'/></cellXfs></s>"
    workbook = build_xlsx({"S": [["Dose", "Old"], [rich, (5, "0")]]}, **{"xl/styles.xml": styles})
    assert lines_of("a.xlsx", workbook)[-1] == "| ~~40~~ 20 | ~~5~~ |"

    strike = '<style:text-properties style:text-line-through-style="solid"/>'
    style = f'<style:style style:name="old">{strike}</style:style>'
    cell = '<table:table-cell table:style-name="old"><text:p>40</text:p></table:table-cell>'
    row = f"<table:table-row>{cell * 2}</table:table-row>"
    table = f'<table:table table:name="S">{row * 2}</table:table>'
    assert lines_of("a.ods", build_odf("ods", table, style))[-1] == "| ~~40~~ | ~~40~~ |"
    assert lines_of("a.xls", saved("struck.xls"))[-1] == "| ~~40~~ 20 | ~~5~~ |"


def test_a_sheets_print_header_is_counted():
    codes = '&amp;C&amp;"Arial"&amp;12Draft &amp;P'
    header = f"<headerFooter><oddHeader>{codes}</oddHeader></headerFooter>"
    document = document_of("a.xlsx", build_xlsx({"S": [["a"]]}, tail=header))
    assert document.dropped == {"page_furniture": len("Draft")}


def test_a_million_empty_rows_are_not_written_out():
    rich = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>'
    tail = '<row r="1048576"><c r="XFD1048576" t="b"><v>1</v></c></row>'
    assert lines_of("a.xlsx", build_xlsx({"S": [["a"], [rich]]}, tail=tail))[3:] == [
        *("| 10^6 |  |", "|  | TRUE |")
    ]
    cell = "<table:table-cell>{}</table:table-cell>"
    row = '<table:table-row table:number-rows-repeated="{}">' + cell + "</table:table-row>"
    table = '<table:table table:name="S">{}</table:table>'
    empty = table.format(row.format(1, "<text:p>a</text:p>") + row.format(1048575, ""))
    assert lines_of("a.ods", build_odf("ods", empty)) == ["# S", "a"]
    with pytest.raises(InputError, match="unpacks to more than"):
        document_of(
            "a.ods", build_odf("ods", table.format(row.format(10**8, "<text:p>a</text:p>")))
        )


def test_a_books_style_sheet_raises_a_power():
    page = '<link href="../look.css" rel="stylesheet"/><p>10<span class="up">6</span> cells</p>'
    book = build_epub({"One": page}, **{"look.css": "span.up { vertical-align: super }"})

    assert "10^6 cells" in document_of("a.epub", book).text


def test_chapters_are_headings_in_reading_order():
    book = build_epub(
        {"One": "<h1>First</h1><p>A</p>", "Two": "<p>B</p>", "Three": "<p>THREE</p><p>C</p>"}
    )
    document = document_of("a.epub", book)
    assert outline_of(document) == [(1, "First"), (1, "Two"), (1, "THREE")]
    assert (document.title, document.notices) == ("Tides", [])


FILES = {
    "a.pptx": SLIDES,
    "a.xlsx": build_xlsx({"S": [["Zone", "Fare"], ["North", (2, "0.0")]]}),
    "a.epub": build_epub({"One": "<p>Some words</p>"}),
    **{path.stem: saved(path.stem) for path in sorted((Path(__file__).parent / "files").iterdir())},
}


def damage(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 4, 40])):
        data[chance.randrange(len(data))] = chance.choice(b'\0\1\xff09-"a')
    return bytes(data)


@pytest.mark.parametrize("name", FILES)
def test_damage_gives_text_or_one_clear_error(name):
    chance, data = random.Random(1), FILES[name]
    for _ in range(12):
        changed = damage(data[: len(data) - chance.choice([0, 0, 600])], chance)
        if data.startswith(b"PK") and chance.random() < 0.7:
            archive = zipfile.ZipFile(io.BytesIO(data))
            members = {member: archive.read(member) for member in archive.namelist()}
            member = chance.choice([member for member in members if members[member]])
            changed = build_zip({**members, member: damage(members[member], chance)})
        with suppress(InputError):
            assert document_of(name, changed).text.encode() is not None


LOCK = '<e><CipherReference URI="b/part%201.xhtml"/></e>'
SEALED = "<manifest><entry><encryption-data/></entry></manifest>"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", build_zip({"a.txt": "x"}), "is a zip archive.*Unpack it"),
        ("a.pages", build_zip({"Index/Document.iwa": "x"}), "Pages, Numbers or Keynote"),
        ("a.txt", gzip.compress(b"text"), "is a gzip archive"),
        ("a.md", b"\0\0\0 ftypisom" + bytes(40), "MP4.*Transcribe"),
        ("a.db", b"SQLite format 3\0" + bytes(40), "SQLite database"),
        ("a.xlsx", FILES["a.xlsx"][:-60], "damaged"),
        ("a.xlsx", b"", "is empty"),
        ("a.pptx", b"plain words", "damaged PPTX"),
        ("a.rtf", b"plain words", "damaged RTF"),
        ("a.rtf", b"{\\rtf1" + b"{" * 5000, "limit of 1,024 levels"),
        ("a.epub", build_epub({"One": "x"}, **{"META-INF/encryption.xml": LOCK}), "DRM"),
        ("a.odt", build_odf("odt", "", **{"META-INF/manifest.xml": SEALED}), "is encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_what_the_file_is(name, data, cause):
    with pytest.raises(InputError, match=cause):
        document_of(name, data)


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("a.docx", FILES["a.xlsx"], "xlsx"),
        ("a.doc", FILES["letter.rtf"], "rtf"),
        ("a.xls", "<table><tr><td>a<td>b</table>", "html"),
        ("a.xls", "a\tb\n1\t2\n", "tsv"),
    ],
    ids=["xlsx", "rtf", "html", "tsv"],
)
def test_content_overrules_the_suffix(name, content, format):
    assert document_of(name, content).format == format


def test_real_office_files_give_text_and_no_false_warning():
    for path in shared("office").iterdir():
        if path.suffix not in (".pdf", ".html"):
            document = document_of(path.name, path.read_bytes())
            assert document.text.strip(), path.name
            assert [n for n in document.notices if "cp932" not in n.message] == [], path.name


def test_a_formula_gives_its_result_or_else_itself():
    cells = '<c t="str"><f>A1</f><v>Yes</v></c><c t="inlineStr"><is><t>a_x000D_b</t></is></c>'
    tail = f"<row>{cells}<c><f>B1*2</f></c></row>"
    document = document_of("a.xlsx", build_xlsx({"S": [["x", "y", "z"]]}, tail=tail))
    assert document.text.endswith("| Yes | a b | =B1*2 |\n")
    assert "no saved result" in document.notices[0].message


@pytest.mark.parametrize("name", ["notes.doc", "notes.rtf"])
def test_notes_and_text_boxes_in_older_formats(name):
    lines = lines_of(name, saved(name))
    assert [line.partition("]")[2] for line in lines if line[0] == "["] == [
        ": Or later.",
        ": Last.",
    ]
    assert lines[0].startswith("In 1954[^1] and[^")
    assert "Boxed" in lines


def test_a_chart_in_an_old_workbook_is_not_passed_over_in_silence():
    (notice,) = document_of("chart.xls", saved("chart.xls")).notices
    assert "charts were not read" in notice.message


def test_a_zero_that_nobody_calculated_shows_as_its_formula():
    shared_formula = '<c><f t="shared" si="0">{}</f><v>0</v></c>'
    rows = [shared_formula.format('A2*$A$1&amp;"A1"'), shared_formula.format("")]
    tail = "".join(f"<row><c><v>0</v></c>{cell}</row>" for cell in rows)
    book = (
        '<w xmlns:r="r"><sheets><sheet name="S" r:id="worksheet0"/></sheets>'
        '<calcPr fullCalcOnLoad="1"/></w>'
    )
    document = document_of(
        "a.xlsx", build_xlsx({"S": [["a", "b"]]}, tail=tail, **{"xl/workbook.xml": book})
    )
    assert document.text.endswith('| 0 | =A2*$A$1&"A1" |\n| 0 | =A3*$A$1&"A1" |\n')
    assert [notice.is_loss for notice in document.notices] == [False]
    assert text_of("a.xlsx", build_xlsx({"S": [["a", "b"]]}, tail=tail)).endswith("| 0 | 0 |")


def test_a_thread_of_comments_stands_in_for_its_notice():
    kinds = ("comments", "threadedComment")
    links = "".join(f'<R Id="{kind}" Type="/{kind}" Target="{kind}.xml"/>' for kind in kinds)
    members = {
        "xl/_rels/0.xml.rels": f"<Rs>{links}</Rs>",
        "xl/comments.xml": '<c><comment ref="A1"><text><t>Your version</t></text></comment></c>',
        "xl/threadedComment.xml": '<c><entry ref="A1"><text>Why?</text></entry></c>',
    }
    assert lines_of("a.xlsx", build_xlsx({"S": [["a"]]}, **members))[2:] == ["> Comment: (A1) Why?"]


def test_a_cell_that_was_saved_without_its_text_shows_its_value():
    values = ['value-type="percentage" value="0.255"', 'value-type="date" date-value="2026-01-31"']
    cells = "".join(f"<table-cell {value}/>" for value in values)
    table = f'<table name="S"><table-row>{cells}</table-row></table>'
    assert "| 25.5% | 2026-01-31 |" in lines_of("a.ods", build_odf("ods", table))


def test_a_books_pages_are_xml_and_their_printed_numbers_stay_out():
    page = '<script/><p>Had <span role="doc-pagebreak">17</span>40 <![CDATA[<hands>]]></p>'
    assert text_of("a.epub", build_epub({"One": page})) == "# One\n\nHad 40 \\<hands>"


@pytest.mark.parametrize(
    ("shown", "expected"), [("3.5 °C", "-3.5 °C"), ("(3.5)", "(3.5)"), ("0 k", "0 k")]
)
def test_a_negative_number_in_an_ods_never_loses_its_sign(shown, expected):
    cell = f'<table-cell value-type="float" value="-3.5"><p>{shown}</p></table-cell>'
    sheet = build_odf("ods", f'<table name="S"><table-row>{cell}</table-row></table>')
    assert document_of("a.ods", sheet).text == f"# S\n\n{expected}\n"


def test_the_header_of_a_page_style_that_an_odt_never_uses_stays_out():
    pages = "".join(
        f'<master-page name="{name}"><header><p>{name}</p></header></master-page>'
        for name in ("Standard", "Wide", "Idle")
    )
    common = {"styles.xml": f"<s><master-styles>{pages}</master-styles></s>"}
    asks = '<style name="P1" master-page-name="Wide"/>'
    document = document_of("a.odt", build_odf("odt", '<p style-name="P1">Body</p>', asks, **common))
    assert "Standard" in document.text
    assert "Wide" in document.text
    assert document.dropped == {"hidden_text": len("Idle")}


def test_an_opendocument_chart_shows_dates_and_gaps():
    def row(*values):
        cells = (f'<table-cell value="{value}"><p>{value}</p></table-cell>' for value in values)
        return f"<table-row>{''.join(cells)}</table-row>"

    table = f"<table>{row('Day', 'A', 'B')}{row(45292, 'NaN', 5)}{row(45293, 2, 6)}</table>"
    chart = {"c/content.xml": f'<c><body><chart><axis axis-type="date"/>{table}</chart></body></c>'}
    file = build_odf("odt", '<p><frame><object href="c"/></frame></p>', **chart)
    assert "| 2024-01-01 |  | 5 |" in document_of("a.odt", file).text


def test_an_opendocument_file_that_lacks_its_chart_warns():
    file = build_odf("odt", '<p>Tides<frame><object href="./Object 1"/></frame></p>')
    (notice,) = document_of("a.odt", file).notices
    assert notice.is_loss
    assert "does not hold" in notice.message


def test_the_footer_of_a_page_in_a_book_is_content():
    book = build_epub({"One": "<p>Tides</p><footer>1. At the bar</footer>"})
    assert "At the bar" in document_of("a.epub", book).text


def test_a_formula_that_an_xls_never_calculated_is_shown_as_typed():
    document = document_of("a.xls", saved("formulas.xls"))
    assert "| tea | 2 | 5 | =B2*C2 |\n| all | =SUM(B2:B2) |" in document.text
    assert [str(n) for n in document.notices] == [
        "has formulas with no saved result, shown as typed"
    ]


def xml_spreadsheet(rows, after=""):
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    style = '<Style ss:ID="p"><NumberFormat ss:Format="Percent"/></Style>'
    return (
        f'<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?><Workbook xmlns="{space}" '
        f'xmlns:ss="{space}"><Styles>{style}</Styles><Worksheet ss:Name="Sales"><Table>{rows}'
        f"</Table>{after}</Worksheet></Workbook>"
    )


def xml_cell(value, kind="String", attributes=""):
    return f'<Cell {attributes}><Data ss:Type="{kind}">{value}</Data></Cell>'


@pytest.mark.parametrize("name", ["a.xls", "a.xml"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_xml_spreadsheet_is_a_sheet(name, encoding):
    header = "".join(map(xml_cell, ("Item", "Units", "Tax", "Day")))
    first = xml_cell("thé") + xml_cell(12, "Number") + xml_cell(0.2, "Number", 'ss:StyleID="p"')
    second = xml_cell("m<Sup>2</Sup>") + xml_cell(
        "2026-01-31T00:00:00.000", "DateTime", 'ss:Index="4"'
    )
    rows = '<Column ss:Index="4" ss:Hidden="1"/>'
    rows += "".join(f"<Row>{cells}</Row>" for cells in (header, first, second))
    assert lines_of(name, xml_spreadsheet(rows).encode(encoding)) == [
        *("# Sales", "| Item | Units | Tax | Day (hidden) |", "| --- | --- | --- | --- |"),
        *("| thé | 12 | 20.00% |  |", "| m^2 |  |  | 2026-01-31 (hidden) |"),
    ]


def test_an_xml_spreadsheet_that_is_cut_off_is_refused():
    with pytest.raises(InputError, match="damaged") as refusal:
        document_of("a.xls", xml_spreadsheet(f"<Row>{xml_cell('tea')}</Row>")[:-30])
    assert refusal.value.code == "damaged"


def test_a_narrow_table_above_a_wider_one_keeps_its_columns():
    narrow = [["Quay", "Work", "Note", "Cost"], ["A", "Piles", "", 4800], ["B", "Deck", "", 900]]
    wide = [["Month", *"JFMAMJJAS"], ["Boats", *range(9)]]
    assert "| A | Piles |  | 4800 |" in lines_of("a.xlsx", build_xlsx({"Works": narrow + wide}))


def test_a_chapter_that_runs_on_into_the_next_file_keeps_its_title():
    rest = "<p>And so on.</p>" * 5
    book = build_epub(
        {"The Slipway": "<p>It began.</p>", "The Ferry": f"{rest}<p id='a'>It sailed.</p>"}
    )
    lines = lines_of("a.epub", book)
    assert lines[:3] == ["# The Slipway", "It began.", "And so on."]
    assert lines[-2:] == ["# The Ferry", "It sailed."]


def test_sparse_rows_above_a_wider_one_keep_their_columns():
    rows = [["Work", "Quay", "Cost"], ["Piles", "", 4800], ["", "B", 900], ["Boats", *range(9)]]
    assert "| Piles |  | 4800 |" in lines_of("a.xlsx", build_xlsx({"Works": rows}))
