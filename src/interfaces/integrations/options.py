"""`DocumentChunker`'s options, as given by someone who is used to another splitter."""

from collections.abc import Mapping
from typing import Any

from ...application.chunking.chunk_file import check_options
from ...application.chunking.options import Options
from ...domain.base.errors import ArgumentError
from ..api.chunkers import DocumentChunker
from ..api.keywords import SplitKeywords
from ..api.options import options_from
from ..container import container

_USE_FORMAT = "Set format, such as 'markdown' or 'python', and cuts follow its structure."
_OTHER_SPLITTERS_OPTIONS = {
    "chunk_size": "Set target_tokens, which counts tokens and not characters.",
    "chunk_overlap": "Set overlap, which counts tokens and not characters.",
    "length_function": "Set tokenizer, to a name or to a function that counts.",
    "add_start_index": "Drop it, since start_index is always added.",
    "separator": _USE_FORMAT,
    "separators": _USE_FORMAT,
    "layout": "Drop it, since no files are written.",
}


def chunker_for(given: Mapping[str, Any]) -> DocumentChunker:
    """Return the chunker for a splitter's options, or say what to write instead of one."""
    _refuse_foreign(given)
    chunker = DocumentChunker(**given)
    chunker.document("")  # A format that cannot be read is refused now, not at the first document.
    return chunker


def loader_options(given: Mapping[str, Any]) -> Options:
    """Check a loader's options. Unless they name a profile, all files are cut under `rag`."""
    _refuse_foreign(given)
    options = options_from({"profile": "rag", **given}, SplitKeywords, "a loader", layout="jsonl")
    check_options(container.adapters(), options)
    return options


def _refuse_foreign(given: Mapping[str, Any]) -> None:
    for name in given:
        if advice := _OTHER_SPLITTERS_OPTIONS.get(name):
            raise ArgumentError(f"{name} is not an option of this splitter. {advice}")
