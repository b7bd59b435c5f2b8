"""The `tesseract` program, which finds the words in a picture."""

import os
import re
import shutil
import subprocess
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from .....domain.base.errors import ArgumentError, InputError
from .picture import LOWEST_STATED_DOTS_PER_INCH, Picture

_LANGUAGES = re.compile(r"\w[\w/]*(?:\+\w[\w/]*)*", re.ASCII)
_INSTALL = (
    "Install it with `apt install tesseract-ocr` (Debian, Ubuntu), `brew install tesseract` "
    "(macOS) or `winget install UB-Mannheim.TesseractOCR` (Windows)."
)


class Mode(StrEnum):
    """How tesseract divides a page."""

    TURNING = "1"
    """Find the regions, and which way is up."""
    UPRIGHT = "3"
    ONE_BLOCK = "6"
    """Read every line across the page, and so pass over no column."""


class Tesseract:
    """Checks that the program and the languages are installed."""

    def __init__(self, languages: str) -> None:
        if not _LANGUAGES.fullmatch(languages):
            raise ArgumentError("write --ocr-language as tesseract's codes, such as deu+eng.")
        program = shutil.which("tesseract")
        if program is None:
            raise InputError(f"needs the tesseract program for --ocr. {_INSTALL}", "needs_ocr")
        self._program = program
        installed = self._run(["--list-langs"], b"").decode(errors="replace").splitlines()
        for code in languages.split("+"):
            if code not in installed:
                package = code.lower().replace("_", "-").replace("/", "-")
                raise InputError(
                    f"needs tesseract's language {code} for --ocr. Install it with `apt install "
                    f"tesseract-ocr-{package}` (Debian, Ubuntu) or `brew install tesseract-lang` "
                    "(macOS).",
                    "needs_ocr",
                )
        self._languages = languages
        self._first_mode = Mode.TURNING if "osd" in installed else Mode.UPRIGHT

    def hocr(self, picture: Picture, mode: Mode | None = None) -> bytes:
        """The report on a page."""
        resolution = ["--dpi", str(round(picture.dots_per_inch))]
        is_stated = picture.dots_per_inch >= LOWEST_STATED_DOTS_PER_INCH
        options = self._options(mode) + (resolution if is_stated else [])
        return self._run(["stdin", "stdout", *options], picture.as_file())

    def hocr_and_pdf(self, file: bytes) -> tuple[bytes, bytes]:
        """The report on a picture file, and its pages as a PDF, from which pixels can be had.

        `file` must be a picture: tesseract takes any other input for a list of files to read.
        """
        with TemporaryDirectory() as folder:
            stem = Path(folder, "pages")
            options = [*self._options(None), "-c", "tessedit_create_pdf=1"]
            self._run(["stdin", str(stem), *options], file)
            return stem.with_suffix(".hocr").read_bytes(), stem.with_suffix(".pdf").read_bytes()

    def _options(self, mode: Mode | None) -> list[str]:
        mode = mode or self._first_mode
        return ["-l", self._languages, "--psm", mode, "-c", "tessedit_create_hocr=1"]

    def _run(self, arguments: list[str], given: bytes) -> bytes:
        # Its own threads cost more than they gain, and pages are read side by side instead.
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        try:
            return subprocess.run(
                [self._program, *arguments],
                input=given,
                capture_output=True,
                env=environment,
                check=True,
            ).stdout
        except (OSError, subprocess.CalledProcessError):
            raise InputError(
                "could not be read by tesseract. Check that the file opens, and that "
                "`tesseract --version` works."
            ) from None
