"""What the command says after chunking one input."""

from ...application.output.dropped import left_out
from ...application.output.index import ChunkIndex
from ...application.output.json_text import json_line
from ...domain.base.wording import counted
from ...domain.model.budget import unit_of
from ...domain.model.clock import format_clock
from . import terminal

_SHOWN_WARNINGS = 10


def show(index: ChunkIndex, destination: str) -> None:
    """Print what the input was, and how its chunks stand against each limit."""
    limits = [(index.tokenizer, index.target_tokens), *index.ceilings.items()]
    largest = _largest(index)
    sizes = (
        f"{largest[name]:,}{'' if maximum is None else f' of {maximum:,}'} {unit_of(name)}"
        for name, maximum in limits
    )
    terminal.say(
        _describe(index),
        f"{counted(index.total_chunks, 'chunk')} {destination} "
        f"(profile {index.profile}, layout {index.layout})",
        f"  largest: {', '.join(sizes)}",
    )
    if index.whole_tables:
        terminal.say(f"  {counted(index.whole_tables, 'table')} kept whole, over the target")
    if index.dropped:
        terminal.say(f"  left out on purpose: {', '.join(left_out(index))}")


def show_warnings(index: ChunkIndex) -> None:
    """Print the first and the last warnings of `index`, since those on the budget come last."""
    warnings, half = index.warnings, _SHOWN_WARNINGS // 2
    if len(warnings) > _SHOWN_WARNINGS + 1:
        skipped = f"{len(warnings) - _SHOWN_WARNINGS} more are in the index"
        warnings = [*warnings[:half], skipped, *warnings[-half:]]
    for warning in warnings:
        terminal.warn(warning)


def print_json(index: ChunkIndex, folder: str, *, unchanged: bool) -> None:
    """Print the summary as a line of JSON, for a program to read."""
    assert index.source is not None
    summary = {
        "source": index.source.file,
        "status": "unchanged" if unchanged else "ok",
        "output": folder,
        "kind": index.kind,
        "format": index.source.dialect or index.source.format,
        "encoding": index.source.encoding,
        "profile": index.profile,
        "layout": index.layout,
        "total_chunks": index.total_chunks,
        "target_tokens": index.target_tokens,
        "tokenizer": index.tokenizer,
        "ceilings": index.ceilings,
        "largest": _largest(index),
        "whole_tables": index.whole_tables,
        "duration_ms": index.duration_ms,
        "speakers": index.speakers.list if index.speakers else None,
        "dropped": index.dropped,
        "warnings": index.warnings,
    }
    terminal.emit([json_line(summary), "\n"])


def _describe(index: ChunkIndex) -> str:
    source = index.source
    assert source is not None
    kind = [source.dialect or source.format]
    if index.guessed_encoding:
        kind.append(f"encoding guessed as {index.guessed_encoding}")
    facts = [counted(index.word_count, "word")]
    if index.total_pages:
        facts.append(counted(index.total_pages, "page"))
    if index.total_segments:
        facts.append(counted(index.total_segments, "segment"))
    if index.duration_ms is not None:
        facts.append(format_clock(index.duration_ms))
    if index.speakers and index.speakers.count:
        facts.append(counted(index.speakers.count, "speaker"))
    return f"{source.file}: a {index.kind} ({', '.join(kind)}), {', '.join(facts)}"


def _largest(index: ChunkIndex) -> dict[str, int]:
    sizes = {name: max(entry.sizes[name] for entry in index.chunks) for name in index.ceilings}
    return {index.tokenizer: max(entry.actual_tokens for entry in index.chunks), **sizes}
