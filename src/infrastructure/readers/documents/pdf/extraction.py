"""Everything that is read from pdfium, as plain data."""

import re
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from .....domain.base.errors import InputError
from .....domain.reading.page_layout.pages.additions import has_label, with_additions
from .....domain.reading.page_layout.pages.geometry import Frame, Rect
from .....domain.reading.page_layout.pages.model import Bookmark, Page
from .....domain.reading.page_layout.pages.page import page_of
from .annotations import Annotations
from .graphics import Graphics
from .library import pdfium, pypdfium2
from .native import wide_text
from .opening import DAMAGED, open_pdf
from .picture import Picture
from .structure_tree import has_too_flat_a_tree, read_tags
from .text_layer import KnownGaps, TextLayer

# pdfium is not thread-safe, even across documents. Objects are closed under the lock as well,
# since the garbage collector would close them on any thread.
_PDFIUM = threading.Lock()
_OPEN_PAGES = 4
_PAGES_TO_JUDGE_TAGS = 3
_POINTS_PER_INCH = 72
_MOST_PIXELS = 40_000_000
_FEWEST_OUTLINED_LETTERS = 100
_DATE = re.compile(r"(?:D:)?(\d{4})(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
# Programs fill the title in with the name of a file.
_NO_TITLE = re.compile(r"untitled|^microsoft \w+ - |\.[a-z]\w{1,3}$|^powerpoint |^\S*$", re.I)


class Extraction(NamedTuple):
    pages: list[Page]
    bookmarks: list[Bookmark]
    own_texts: list[str]
    """The text of each page, as pdfium gives it."""
    was_repaired: bool = False
    title: str | None = None
    date: str | None = None
    author: str | None = None


def extract(data: bytes) -> Extraction:
    with _opened(data) as pdf:
        found = list(_pages(pdf))
        pages = [page for page, _ in found]
        title = wide_text(pdfium.FPDF_GetMetaText, pdf, b"Title")
        date = _DATE.match(wide_text(pdfium.FPDF_GetMetaText, pdf, b"CreationDate"))
        return Extraction(
            pages,
            list(_bookmarks(pdf, pages)),
            [text for _, text in found],
            not pdfium.FPDF_DocumentHasValidCrossReferenceTable(pdf),
            None if _NO_TITLE.search(title) else title,
            "-".join(date.groups()) if date else None,
            wide_text(pdfium.FPDF_GetMetaText, pdf, b"Author").strip() or None,
        )


def render(data: bytes, index: int, dots_per_inch: float) -> Picture:
    """A page as a viewer shows it, less finely if it is huge."""
    with _opened(data) as pdf, closing(pdf[index]) as page:
        width, height = page.get_size()
        scale = min(dots_per_inch / _POINTS_PER_INCH, (_MOST_PIXELS / (width * height)) ** 0.5)
        with closing(page.render(scale, grayscale=True, may_draw_forms=False)) as bitmap:
            greys = bytes(bitmap.buffer)
            return Picture(greys, bitmap.stride, bitmap.height, scale * _POINTS_PER_INCH)


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with _PDFIUM, closing(open_pdf(data)) as pdf:
        try:
            pdf.init_forms()
            yield pdf
        except pypdfium2.PdfiumError:
            raise InputError(DAMAGED) from None


def _pages(pdf: pypdfium2.PdfDocument) -> Iterator[tuple[Page, str]]:
    """Each page and its own text. Tags that prove false on the first pages are not read further."""
    # pdfium parses a font again unless an open page uses it, so the last few stay open.
    recent: deque[pypdfium2.PdfPage] = deque()
    known_gaps: KnownGaps = {}
    falsely_tagged, with_tags = 0, not has_too_flat_a_tree(pdf)
    for index, source in enumerate(pdf):
        recent.append(source)
        page, text = _page(source, known_gaps, with_tags=with_tags)
        if page.has_false_tags and index < _PAGES_TO_JUDGE_TAGS:
            falsely_tagged += 1
            with_tags = falsely_tagged < _PAGES_TO_JUDGE_TAGS
        yield page, text
        if len(recent) > _OPEN_PAGES:
            recent.popleft().close()


def _page(source: pypdfium2.PdfPage, known_gaps: KnownGaps, *, with_tags: bool) -> tuple[Page, str]:
    with closing(source.get_textpage()) as text_page:
        text = text_page.get_text_range(errors="replace")
        tags, blocks = read_tags(source) if with_tags else (None, {})
        layer = TextLayer(text_page, text, blocks, known_gaps)
        frame = layer.frame
        graphics, annotations = Graphics(source, frame), Annotations(source, frame)
        words, strikes = layer.words(graphics.rules + annotations.strikes)
        ticks = [f for f in annotations.fields if f.tick and has_label(words, f.box)]
        fields = [f for f in annotations.fields if f.text and f not in ticks] + annotations.comments
        # A square under a form's field only shows where the field is.
        squares = [
            s for s in graphics.squares if not any(f.box.meets(s.box) for f in annotations.fields)
        ]
        typed = annotations.typed
        words = with_additions(words, squares, graphics.strokes, typed, ticks)
        rules = [rule for rule in graphics.rules if rule not in strikes]
        box = frame.box(*source.get_bbox())
        page = page_of(words, rules, box, frame, Frame.of_turn(source.get_rotation()), tags)
        page.fields = fields
        page.unseen |= {"hidden_text": " ".join(annotations.hidden)} if annotations.hidden else {}
        page.added_ink = sum(len("".join(field.text.split())) for field in typed)
        page.pictures = graphics.images
        # Letters that were turned into outlines, or a drawing.
        if len(graphics.curves) >= _FEWEST_OUTLINED_LETTERS:
            lefts, tops, rights, bottoms = zip(*graphics.curves, strict=True)
            page.pictures.append(Rect(min(lefts), min(tops), max(rights), max(bottoms)))
        return page, "\n".join([text, *(field.text for field in (*fields, *typed))])


def _bookmarks(pdf: pypdfium2.PdfDocument, pages: list[Page]) -> Iterator[Bookmark]:
    for entry in pdf.get_toc():
        destination = entry.get_dest()
        index = destination.get_index() if destination else None
        title = wide_text(pdfium.FPDFBookmark_GetTitle, entry)
        if index is None or index >= len(pages) or not title:
            continue
        mode, view = destination.get_view()
        y = None
        if mode == pdfium.PDFDEST_VIEW_XYZ and len(view) > 1 and view[1]:
            y = pages[index].frame.point(view[0], view[1])[1]
        yield Bookmark(entry.level + 1, title, index, y)
