"""What tesseract's first reading of a page missed: which way is up, and whole columns."""

from .....domain.reading.page_layout.pages.geometry import Frame
from .....domain.reading.page_layout.pages.model import USUAL_SIZE
from .doubt import Doubt
from .hocr import Scan, read_hocr
from .picture import Ink, Picture
from .tesseract import Mode, Tesseract

_LEAST_CONFIDENCE = 70
_CLEARLY_SURER = 10
_SHORTEST_RULE_EMS = 4
_MOST_UNREAD_WORDS = 0.5
_MOST_UNREAD_SHARE = 0.12


def checked(first: Scan, picture: Picture, tesseract: Tesseract) -> tuple[Scan, Doubt | None]:
    """The best reading of `picture`, which is read again where `first` leaves reason to."""

    def read(upright: Picture, frame: Frame, mode: Mode) -> Scan:
        (scan,) = read_hocr(tesseract.hocr(upright, mode), picture.dots_per_inch)
        return scan.moved_to(first.frame.turned(first.box, frame), frame)

    scan = first
    if scan.lines and scan.confidence < _LEAST_CONFIDENCE:
        opposite = Frame(-scan.frame.cos, -scan.frame.sin)
        turned = read(picture.upright(opposite), opposite, Mode.UPRIGHT)
        scan = turned if turned.confidence > scan.confidence + _CLEARLY_SURER else scan
    # tesseract takes a heavy grid for a picture, or reads its lines as letters.
    shortest = _SHORTEST_RULE_EMS * (scan.usual_size or USUAL_SIZE)
    plain, rules = picture.upright(scan.frame).without_rules(scan.box, shortest)
    ink = Ink(plain, scan.box)
    ink.erase(scan.rules)
    strokes, words = ink.strokes(), scan.word_boxes()
    ink.erase(words)
    unread = ink.strokes()
    if unread * max(len(words), 1) > _MOST_UNREAD_WORDS * (strokes - unread):
        scan = scan.completed_by(read(plain, scan.frame, Mode.ONE_BLOCK))
        scan = scan._replace(rules=scan.rules + rules)
    if scan.lines and scan.confidence < _LEAST_CONFIDENCE:
        return scan, Doubt.UNSURE
    words = scan.word_boxes()
    ink.erase(words + [photo for photo in scan.photos if not any(map(photo.meets, words))])
    return scan, Doubt.INK_LEFT if ink.strokes() > _MOST_UNREAD_SHARE * strokes else None
