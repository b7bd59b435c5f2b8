"""tesseract's report (hOCR), as the words and lines that the layout rules take."""

from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from .....domain.page_layout.pages.geometry import Frame, Rect, WordBoxes
from .....domain.page_layout.pages.model import Lettering
from .....domain.page_layout.pages.words import Words

_POINTS_PER_INCH = 72
_USUAL_DOTS_PER_INCH = 300
_LOWEST_STATED_DOTS_PER_INCH = 100
# Measured sizes scatter, so those near the page's usual size are taken for it.
_SAME_SIZE = 1.25
_ASCENT, _DESCENT = 0.85, 0.25
_LEAST_MEAN_CONFIDENCE = 70
_UPRIGHT = Frame(1, 0)


class Scan(NamedTuple):
    """A page, in points from its top left corner, in the frame of its text."""

    words: Words
    lines: list[Rect]
    box: Rect
    frame: Frame
    is_doubtful: bool


class _Line(NamedTuple):
    words: list[tuple[str, Rect]]
    frame: Frame
    size: float
    baseline: float
    """At the line's left end."""
    slope: float


def read_hocr(hocr: bytes, dots_per_inch: float | None = None) -> list[Scan]:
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
    is_stated = stated >= _LOWEST_STATED_DOTS_PER_INCH
    scale = _POINTS_PER_INCH / (dots_per_inch or (stated if is_stated else _USUAL_DOTS_PER_INCH))
    elements = page.findall(".//*[@class='ocrx_word']/..")
    turns = [_turn(line) for line in elements for _ in line]
    frame = max(dict.fromkeys(turns), key=turns.count, default=_UPRIGHT)
    lines = [line for element in elements if (line := _line(element, frame, scale)).words]
    confidences = [c for word in _of_class(page, "ocrx_word") for c in _numbers(word, "x_wconf")]
    return Scan(
        _words(lines, frame),
        [_box(rule, frame, scale) for rule in _of_class(page, "ocr_separator")],
        _box(page, frame, scale),
        frame,
        bool(lines) and mean(confidences) < _LEAST_MEAN_CONFIDENCE,
    )


def _line(element: Element, frame: Frame, scale: float) -> _Line:
    texts = (("".join("".join(word.itertext()).split()), word) for word in element)
    words = [(text, _box(word, frame, scale)) for text, word in texts if text]
    box = _box(element, frame, scale)
    size = scale * sum(_numbers(element, "x_size")) or box.bottom - box.top or 1
    slope, offset = _numbers(element, "baseline") or (0, None)
    lowest = median([word.bottom for _, word in words] or [box.bottom])
    baseline = lowest if offset is None else box.bottom + scale * offset
    return _Line(words, _turn(element), size, baseline, slope)


def _words(lines: list[_Line], frame: Frame) -> Words:
    texts: list[str] = []
    boxes, styles, line_starts = [], [], set()
    for line, style in _styled(lines, frame):
        line_starts.add(len(texts))
        for text, (left, top, right, bottom) in line.words:
            y = line.baseline + line.slope * (left - line.words[0][1].left)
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


def _styled(lines: list[_Line], frame: Frame) -> Iterator[tuple[_Line, Lettering]]:
    """Baselines are levelled, since few scans lie straight."""
    usual = median([line.size for line in lines for _ in line.words] or [0])
    skew = median([line.slope for line in lines for _ in line.words] or [0])
    for line in lines:
        size = usual if 1 / _SAME_SIZE < line.size / usual < _SAME_SIZE else line.size
        y = line.baseline - skew * line.words[0][1].left
        yield (
            line,
            Lettering(round(2 * size) / 2 or size, y, False, False, line.frame == frame, False),
        )
