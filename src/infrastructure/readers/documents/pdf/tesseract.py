"""The `tesseract` program, which finds the words in a picture."""

import os
import re
import shutil
import subprocess

from .....domain.errors import ArgumentError, InputError

_LANGUAGES = re.compile(r"\w[\w/]*(?:\+\w[\w/]*)*", re.ASCII)
_INSTALL = (
    "Install it with `apt install tesseract-ocr` (Debian, Ubuntu), `brew install tesseract` "
    "(macOS) or `winget install UB-Mannheim.TesseractOCR` (Windows)."
)
# Page segmentation modes: with and without finding out which way is up.
_TURNING, _UPRIGHT = "1", "3"


class Tesseract:
    """Checks that the program and the languages are installed."""

    def __init__(self, languages: str) -> None:
        if not _LANGUAGES.fullmatch(languages):
            raise ArgumentError("write --ocr-language as tesseract's codes, such as deu+eng.")
        program = shutil.which("tesseract")
        if program is None:
            raise InputError(f"needs the tesseract program for --ocr. {_INSTALL}")
        self._program = program
        installed = self._run(["--list-langs"], b"").decode(errors="replace").splitlines()
        for code in languages.split("+"):
            if code not in installed:
                package = code.lower().replace("_", "-").replace("/", "-")
                raise InputError(
                    f"needs tesseract's language {code} for --ocr. Install it with `apt install "
                    f"tesseract-ocr-{package}` (Debian, Ubuntu) or `brew install tesseract-lang` "
                    "(macOS)."
                )
        self._options = ["-l", languages, "--psm", _TURNING if "osd" in installed else _UPRIGHT]

    def hocr(self, picture: bytes, dots_per_inch: float | None = None) -> bytes:
        """`picture` must be one: tesseract takes any other input for a list of files to read."""
        resolution = ["--dpi", str(round(dots_per_inch))] if dots_per_inch else []
        options = [*self._options, *resolution, "-c", "tessedit_create_hocr=1"]
        return self._run(["stdin", "stdout", *options], picture)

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
