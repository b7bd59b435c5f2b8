import json
from pathlib import Path

from pytest_bdd import given, parsers, scenarios, then

from chunkfit import load_chunks
from tests.docx_files import build_zip, para, word_file
from tests.office_files import build_pptx, build_xlsx, edited, shape

scenarios("formats.feature")

HEADING = para("Dose", properties='<w:pStyle w:val="Heading1"/>')


@given(parsers.parse('a deck whose third slide is called "{title}"'))
def deck(run, title):
    third = shape(title, role="title") + shape("A crossing costs two coins.")
    Path("deck.pptx").write_bytes(build_pptx(shape("Welcome"), "", third))


@given("a workbook with a title above 200 rows of dates and percentages")
def workbook(run):
    rows = [[(45252 + n, "yyyy-mm-dd"), (0.256, "0.0%")] for n in range(200)]
    Path("book.xlsx").write_bytes(build_xlsx({"Riders": [["By day"], [], ["Day", "Share"], *rows]}))


@given(parsers.parse('a workbook whose row for "{item}" is hidden'))
def filtered(run, item):
    book = build_xlsx({"Fares": [["Item", "Price"], ["tea", 5], [item, 7]]})
    Path("book.xlsx").write_bytes(edited(book, ('<row r="3"', '<row r="3" hidden="1"')))


@given(parsers.parse('a news page with an article called "{title}", and teasers for "{other}"'))
def news(run, title, other):
    story = "".join(
        f"<p>On day {day} the harbour board met in the net loft, and agreed that the slipway "
        f"should be rebuilt before the autumn gales. Members asked for {day} offers.</p>"
        for day in range(2, 6)
    )
    teasers = "".join(f'<h4><a href="/{n}">{other} rise by {n}</a></h4>' for n in (1, 2, 3))
    Path("news.html").write_text(
        '<meta property="og:type" content="article">'
        f'<div class="sidebar">{teasers}</div><article><h1>{title}</h1>{story}</article>'
    )


@given(parsers.parse('a Word file that records a page break before "{words}"'))
def paged(run, words):
    recorded, style = "<w:r><w:lastRenderedPageBreak/></w:r>", '<w:pStyle w:val="Heading1"/>'
    second = para(recorded, "Storage", properties=style) + para(words)
    Path("dose.docx").write_bytes(word_file(HEADING + para("Twice a day") + second))


@given(parsers.parse('a mailbox whose second message is about "{subject}"'))
def mailbox(run, subject):
    message = "From ana@example.com Mon Mar  3 10:00:00 2025\nSubject: {}\n\n{}\n\n"
    messages = message.format("Fares", "Two coins.") + message.format(
        subject, "It is mended on Tuesday."
    )
    Path("inbox.mbox").write_text(messages)


@given("a mail that ends in the middle of a part")
def cut_mail(run):
    Path("cut.eml").write_text("Content-Type: multipart/mixed; boundary=B\n\n--B\n\nThe ferry lea")


@given("a CSV of 200 records that each have two lines")
def table(run):
    records = (f'{n};"first line\nsecond line"\n' for n in range(200))
    Path("table.csv").write_text("pier;note\n" + "".join(records))


@given("a log of 200 errors with their stack traces")
def log(run):
    trace = 'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1\n'
    entries = (
        f"2026-01-31 09:{n // 60:02}:{n % 60:02} ERROR pier {n}\n{trace}" for n in range(200)
    )
    Path("app.log").write_text("".join(entries))


@given(parsers.parse('JSON with a long list of "{key}"'))
def data(run, key):
    Path("data.json").write_text(json.dumps({key: [{"name": f"pier {n}"} for n in range(200)]}))


@given("a Word file with a non-breaking hyphen and a Symbol-font micro sign")
def dose(run):
    hyphen, micro = (
        "<w:r><w:noBreakHyphen/></w:r>",
        '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>',
    )
    Path("dose.docx").write_bytes(word_file(HEADING + para("5", hyphen, "10 ", micro, "g")))


@given("a Word file with text in an element that no reader knows")
def unknown(run):
    Path("dose.docx").write_bytes(word_file(HEADING + para("<w:future>Twice a day</w:future>")))


@given(parsers.parse('a zip archive called "{name}"'))
def archive(run, name):
    Path(name).write_bytes(build_zip({"notes.txt": "Hello"}))


@then(parsers.parse('the chunk with "{words}" has no page, and is under "{title}"'))
def cited_without_page(words, title):
    chunk = next(chunk for chunk in load_chunks("out") if words in chunk.text)
    assert (chunk.page_numbers, chunk.heading_path[0]) == ([], title)


@then(parsers.parse('the chunk with "{words}" is on page {page:d}, under "{title}"'))
def cited(words, page, title):
    chunk = next(chunk for chunk in load_chunks("out") if words in chunk.text)
    assert (chunk.page_numbers, chunk.heading_path[0]) == ([page], title)


@then(parsers.parse('no chunk has "{words}"'))
def absent(words):
    assert words not in "".join(chunk.context + chunk.text for chunk in load_chunks("out"))


@then(parsers.parse('each of several chunks has "{words}"'))
def each_has(words):
    counts = [(chunk.context + chunk.text).count(words) for chunk in load_chunks("out")]
    assert len(counts) > 2
    assert set(counts) == {1}


@then(parsers.parse('each chunk has as many "{opener}" as "{closer}"'))
def balanced(opener, closer):
    texts = [chunk.text for chunk in load_chunks("out")]
    assert len(texts) > 2
    assert all(text.count(opener) == text.count(closer) > 0 for text in texts)


@then(parsers.parse('"{line}" fails'))
def fails(run, line):
    run(line, status=1)
