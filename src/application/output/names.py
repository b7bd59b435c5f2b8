"""The names that chunkfit owns in an output folder."""

import re

INDEX = "index.json"
MANIFEST = "manifest.json"
REPORT = "report.html"
EXTRACTED_TEXT = "source.md"
CHUNK_LINES = "chunks.jsonl"
CHUNK_FOLDER = "chunks"
CHUNK_FILE = re.compile(rf"{CHUNK_FOLDER}/chunk-[0-9]+\.(?:json|md)")


def chunk_id(chunk_index: int) -> str:
    """`chunk-001` for the first chunk."""
    return f"chunk-{chunk_index + 1:03}"
