"""What a reader is given."""

from functools import cached_property
from pathlib import PurePath

from ...application.settings.read_options import ReadOptions
from .decoding import decode


class InputFile:
    """An input's bytes and the user's options. Its text is decoded once, if a reader asks."""

    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        self.suffix = PurePath(name).suffix.lower()
        self.data = data
        self.options = options
        self.encoding: str | None = None
        """Set once the text was decoded."""

    @classmethod
    def of_text(cls, text: str, options: ReadOptions, suffix: str = "") -> "InputFile":
        """An input that is text already, and is read exactly as it is given."""
        file = cls(f"text{suffix}", b"", options)
        file.text = text
        return file

    @cached_property
    def text(self) -> str:
        """With no BOM, and with LF line ends."""
        text, self.encoding = decode(self.data, self.options.encoding)
        return text
