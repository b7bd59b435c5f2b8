"""tesseract's report (hOCR), as the words and lines that the layout rules take."""

from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from .....domain.reading.page_layout.pages.geometry import Frame, Rect, WordBoxes
from .....domain.reading.page_layout.pages.model import Lettering
from .....domain.reading.page_layout.pages.words import Words
from .picture import LOWEST_STATED_DOTS_PER_INCH

_POINTS_PER_INCH = 72
_USUAL_DOTS_PER_INCH = 300
# Measured sizes scatter, so those near the page's usual size are taken for it.
_SAME_SIZE = 1.25
_ASCENT, _DESCENT = 0.85, 0.25
_LEAST_ADDED_CONFIDENCE = 70
_OTHER_SIZE = 2.0
_UPRIGHT = Frame(1, 0)


class _Word(NamedTuple):
    text: str
    box: Rect
    confidence: float


class _OcrLine(NamedTuple):
    words: list[_Word]
    frame: Frame
    size: float
    baseline: float
    """At the line's left end."""
    slope: float


class Scan(NamedTuple):
    """A page, in points from its top left corner, in the frame of its text."""

    lines: list[_OcrLine]
    rules: list[Rect]
    photos: list[Rect]
    box: Rect
    frame: Frame
    dots_per_inch: float
    """As the picture states it, or as tesseract took it."""

    @property
    def confidence(self) -> float:
        """How sure tesseract was of the words, up to 100."""
        return mean([word.confidence for line in self.lines for word in line.words] or [0])

    @property
    def usual_size(self) -> float:
        """The usual size of the type. 0 if there are no words."""
        return median([line.size for line in self.lines] or [0])

    def words(self) -> Words:
        """As the layout rules take them."""
        return _words(self.lines, self.frame)

    def word_boxes(self) -> list[Rect]:
        """Where words were read."""
        return [word.box for line in self.lines for word in line.words]

    def completed_by(self, other: "Scan") -> "Scan":
        """This scan, with the sure words that another reading in the same frame adds."""
        taken = self.word_boxes()
        usual = self.usual_size or other.usual_size
        added = []
        for line in other.lines:
            words = [
                word
                for word in line.words
                if word.confidence >= _LEAST_ADDED_CONFIDENCE
                and any(map(str.isalnum, word.text))
                and not any(word.box.meets(box) for box in taken)
            ]
            if words and usual / _OTHER_SIZE < line.size < usual * _OTHER_SIZE:
                rise = line.slope * (words[0].box.left - line.words[0].box.left)
                added.append(line._replace(words=words, baseline=line.baseline + rise))
        return self._replace(lines=self.lines + added)

    def moved_to(self, box: Rect, frame: Frame) -> "Scan":
        """The reading of a picture that was turned upright, back on its page: `box`, in `frame`."""
        scale = (box.right - box.left) / (self.box.right - self.box.left)

        def moved(rect: Rect) -> Rect:
            x, y = box.left - scale * self.box.left, box.top - scale * self.box.top
            return Rect(*(scale * edge + by for edge, by in zip(rect, (x, y, x, y), strict=True)))

        lines = [
            _OcrLine(
                [word._replace(box=moved(word.box)) for word in line.words],
                frame if line.frame == self.frame else self.frame,
                scale * line.size,
                moved(Rect(0, line.baseline, 0, 0)).top,
                line.slope,
            )
            for line in self.lines
        ]
        rules, photos = list(map(moved, self.rules)), list(map(moved, self.photos))
        return Scan(lines, rules, photos, box, frame, self.dots_per_inch)


def read_hocr(hocr: bytes, dots_per_inch: float | None = None) -> list[Scan]:
    """The pages of a report."""
    return [_scan(page, dots_per_inch) for page in _of_class(fromstring(hocr), "ocr_page")]


def _of_class(parent: Element, name: str) -> list[Element]:
    return parent.findall(f".//*[@class='{name}']")


def _numbers(element: Element, name: str) -> list[float]:
    for part in element.get("title", "").split(";"):
        key, *values = part.split() or [""]
        if key == name:
            return list(map(float, values))
    return []


def _box(element: Element, frame: Frame, scale: float) -> Rect:
    box = Rect(*(scale * edge for edge in _numbers(element, "bbox")))
    return _UPRIGHT.turned(box, frame)


def _turn(line: Element) -> Frame:
    return Frame.of_turn(round(sum(_numbers(line, "textangle"))))


def _scan(page: Element, dots_per_inch: float | None) -> Scan:
    stated = max(_numbers(page, "scan_res"), default=0)
    is_stated = stated >= LOWEST_STATED_DOTS_PER_INCH
    scale = _POINTS_PER_INCH / (dots_per_inch or (stated if is_stated else _USUAL_DOTS_PER_INCH))
    elements = page.findall(".//*[@class='ocrx_word']/..")
    turns = [_turn(line) for line in elements for _ in line]
    frame = max(dict.fromkeys(turns), key=turns.count, default=_UPRIGHT)
    lines = [line for element in elements if (line := _line(element, frame, scale)).words]
    rules, photos = (
        [_box(element, frame, scale) for element in _of_class(page, name)]
        for name in ("ocr_separator", "ocr_photo")
    )
    return Scan(lines, rules, photos, _box(page, frame, scale), frame, dots_per_inch or stated)


def _line(element: Element, frame: Frame, scale: float) -> _OcrLine:
    texts = (("".join("".join(word.itertext()).split()), word) for word in element)
    words = [
        _Word(text, _box(word, frame, scale), sum(_numbers(word, "x_wconf")))
        for text, word in texts
        if text
    ]
    box = _box(element, frame, scale)
    size = scale * sum(_numbers(element, "x_size")) or box.bottom - box.top or 1
    slope, offset = _numbers(element, "baseline") or (0, None)
    lowest = median([word.box.bottom for word in words] or [box.bottom])
    baseline = lowest if offset is None else box.bottom + scale * offset
    return _OcrLine(words, _turn(element), size, baseline, slope)


def _words(lines: list[_OcrLine], frame: Frame) -> Words:
    texts: list[str] = []
    boxes, styles, line_starts = [], [], set()
    for line, style in _styled(lines, frame):
        line_starts.add(len(texts))
        for text, (left, top, right, bottom), _ in line.words:
            y = line.baseline + line.slope * (left - line.words[0].box.left)
            if style.upright:
                top, bottom = (
                    min(top, y - _ASCENT * line.size),
                    max(bottom, y + _DESCENT * line.size),
                )
            texts.append(text)
            boxes.append((left, top, right, bottom))
            styles.append(style)
    edges = WordBoxes(*([box[side] for box in boxes] for side in range(len(Rect._fields))))
    return Words(texts, edges, line_starts, styles.__getitem__)


def _styled(lines: list[_OcrLine], frame: Frame) -> Iterator[tuple[_OcrLine, Lettering]]:
    """Each line with its type. Baselines are levelled, since few scans lie straight."""
    usual = median([line.size for line in lines for _ in line.words] or [0])
    skew = median([line.slope for line in lines for _ in line.words] or [0])
    for line in lines:
        size = usual if 1 / _SAME_SIZE < line.size / usual < _SAME_SIZE else line.size
        y = line.baseline - skew * line.words[0].box.left
        yield (
            line,
            Lettering(round(2 * size) / 2 or size, y, False, False, line.frame == frame, False),
        )
