"""`DocumentChunker`'s options, as given by someone who is used to another splitter."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, fields_dict

from ...application.chunking.options import Options
from ...domain.base.errors import ArgumentError, unknown_name
from ..api.chunkers import warn_of_idle
from ..container import container

_USE_FORMAT = "Set format, such as 'markdown' or 'python', and cuts follow its structure."
_HABITS = {
    "chunk_size": "Set target_tokens, which counts tokens and not characters.",
    "chunk_overlap": "Set overlap, which counts tokens and not characters.",
    "length_function": "Set tokenizer, to a name or to a function that counts.",
    "add_start_index": "Drop it, since start_index is always added.",
    "separator": _USE_FORMAT,
    "separators": _USE_FORMAT,
    "layout": "Drop it, since no files are written.",
}


def checked_options(given: Mapping[str, Any]) -> Options:
    """A splitter's options, or `ArgumentError` with what to write instead."""
    options = _known(given)
    warn_of_idle(options, stacklevel=4)
    # A format that cannot be read is refused now, and not at the first document.
    container.split().document("", options.format, options)
    return options


def loader_options(given: Mapping[str, Any]) -> Options:
    """The same for a loader. It cuts transcripts for retrieval too, unless a profile is given."""
    options = _known({"profile": "rag", **given})
    container.split().budget(options, "document")
    return evolve(options, layout="jsonl")


def _known(given: Mapping[str, Any]) -> Options:
    known = [name for name in fields_dict(Options) if name not in _HABITS]
    for name in given:
        if name in _HABITS:
            raise ArgumentError(f"{name} is not an option of this splitter. {_HABITS[name]}")
        if name not in known:
            raise unknown_name("option", name, known)
    return Options(**given)
