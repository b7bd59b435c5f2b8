"""What may be wrong with a page that OCR read."""

from enum import Enum, auto


class Doubt(Enum):
    """tesseract was unsure of the words, or made none of much of the ink."""

    UNSURE = auto()
    INK_LEFT = auto()
