"""What tesseract's first reading of a page missed: which way is up, and whole columns."""

from .....domain.page_layout.pages.geometry import Frame
from .doubt import Doubt
from .hocr import Scan, read_hocr
from .picture import Ink, Picture
from .tesseract import Mode, Tesseract

_LEAST_CONFIDENCE = 70
_CLEARLY_SURER = 10
_MOST_UNREAD_WORDS = 0.5
_MOST_UNREAD_SHARE = 0.12


def checked(first: Scan, picture: Picture, tesseract: Tesseract) -> tuple[Scan, Doubt | None]:
    """The best reading of `picture`, which is read again where `first` leaves reason to."""

    def read(frame: Frame, mode: Mode) -> Scan:
        (scan,) = read_hocr(tesseract.hocr(picture.upright(frame), mode), picture.dots_per_inch)
        return scan.moved_to(first.frame.turned(first.box, frame), frame)

    scan = first
    if scan.lines and scan.confidence < _LEAST_CONFIDENCE:
        turned = read(Frame(-scan.frame.cos, -scan.frame.sin), Mode.UPRIGHT)
        scan = turned if turned.confidence > scan.confidence + _CLEARLY_SURER else scan
    ink = Ink(picture.upright(scan.frame), scan.box)
    ink.erase(scan.rules)
    strokes, words = ink.strokes(), scan.word_boxes()
    ink.erase(words)
    unread = ink.strokes()
    if unread * max(len(words), 1) > _MOST_UNREAD_WORDS * (strokes - unread):
        scan = scan.completed_by(read(scan.frame, Mode.ONE_BLOCK))
    if scan.lines and scan.confidence < _LEAST_CONFIDENCE:
        return scan, Doubt.UNSURE
    ink.erase(scan.word_boxes() + scan.photos)
    return scan, Doubt.INK_LEFT if ink.strokes() > _MOST_UNREAD_SHARE * strokes else None
