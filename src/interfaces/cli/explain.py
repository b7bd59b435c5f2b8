"""`chunkfit explain`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from . import flags, terminal
from .option_flags import ReadingCommand

if TYPE_CHECKING:
    from ...application.inspection.explain import Explanation


@click.command(cls=ReadingCommand, short_help="Say how a file is read, and what is left out.")
@click.argument("file", type=flags.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
def explain(file: str, as_json: bool, **given: Any) -> None:
    """Print a file's format, whether it is speech and why, what is left out, and any warnings.

    \b
    Example:
      chunkfit explain notes.md
    """
    from ...application.inspection import explain as explaining
    from ...application.output.json_text import json_line
    from ...application.ports.read_options import ReadOptions
    from .lean_container import container
    from .stdin import origin_of

    options = ReadOptions(**given)
    found = explaining.explain(
        container.adapters(), origin_of(file, options.max_input_bytes), options
    )
    if as_json:
        signs = [sign._asdict() for sign in found.signs]
        left_out = [each._asdict() for each in found.left_out]
        terminal.emit_lines([json_line({**found._asdict(), "signs": signs, "left_out": left_out})])
    else:
        terminal.emit_lines(_lines(found))


def _lines(found: "Explanation") -> Iterator[str]:
    from ...application.output.dropped import described

    encoding = f", in {found.encoding}" if found.encoding else ""
    yield f"{found.file}: a {found.kind} ({found.format}{encoding})"
    if found.title:
        yield f"Title: {found.title}"
    yield from _evidence(found)
    sections = {
        "Learned from the file": [f"{name}: {value}" for name, value in found.inferred.items()],
        "Speakers, with their segments": [f"{n}: {count:,}" for n, count in found.speakers.items()],
        "Left out on purpose": [
            described(kind, amount, is_speech=found.kind == "transcript")
            + (f": {sample}" if sample else "")
            for kind, amount, sample in found.left_out
        ],
        "Not checked for loss": found.unchecked,
    }
    for title, lines in sections.items():
        yield from [f"{title}:", *(f"  {line}" for line in lines)] if lines else ()
    yield "Warnings:" if found.warnings else "No warnings."
    yield from (f"  {warning}" for warning in found.warnings)


def _evidence(found: "Explanation") -> Iterator[str]:
    from ...domain.reading.speech.turns.signs import FOR_TRANSCRIPT

    if found.signs:
        total = sum(sign.weight for sign in found.signs)
        yield f"Signs of speech, {total:.1f} in all ({FOR_TRANSCRIPT} make a transcript):"
        yield from (f"  {sign.weight:+5.1f}  {sign.name}" for sign in found.signs)
    elif found.kind == "document":
        yield "No speech: its format holds none, or no labels or times recur in it."
    elif "fields" in found.inferred:
        yield "Speech, by the fields of its records."
    else:
        yield "Speech, by its format or by the options given."
