"""The names that chunkfit owns in an output folder."""

import re

from ...domain.base.errors import OutputError

INDEX = "index.json"
MANIFEST = "manifest.json"
REPORT = "report.html"
EXTRACTED_TEXT = "source.md"
CHUNK_LINES = "chunks.jsonl"
CHUNK_FOLDER = "chunks"
CHUNK_FILE = re.compile(rf"{CHUNK_FOLDER}/chunk-(?P<number>[0-9]{{3,12}})\.(?:json|md)")


def chunk_id(chunk_index: int) -> str:
    """Return the name of the chunk at that index: `chunk-001` for the first."""
    return f"chunk-{chunk_index + 1:03}"


def joined(location: str, name: str) -> str:
    """The location of `name` in the folder at `location`."""
    return name if location in ("", ".") else f"{location.rstrip('/')}/{name}"


def missing(name: str) -> OutputError:
    """The error for a file that a folder of output should hold."""
    advice = " Name a folder that chunkfit chunk wrote." if name == INDEX else ""
    return OutputError(f"{name} is missing.{advice}")
