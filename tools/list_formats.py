"""Write docs/formats.md from the table of formats. A test checks that it is up to date."""

from itertools import groupby
from operator import attrgetter
from pathlib import Path

from chunkfit.infrastructure.readers.formats import FORMATS

PAGE = Path(__file__).parent.parent / "docs/formats.md"
OPENING = """# Which files it reads

chunkfit tells a file's format from its content and its extension. If it guesses wrong, name one:

```console
$ chunkfit chunk examples/handbook.md -o out --format text --quiet
```

A name in both tables means either: such a file is a transcript if it holds speech.
"""


def row(formats):
    """One row for formats that share their summary, as the programming languages do."""
    names = " ".join(f"`{each.name}`" for each in formats)
    suffixes = " ".join(each.suffixes for each in formats)
    return f"| {names} | {formats[0].summary} | {suffixes} |\n"


def page():
    parts = [OPENING]
    for kind in ("transcript", "document"):
        heading = f"## [{kind.title()}s]({kind}s.md)"
        of_kind = (each for each in FORMATS if each.kind == kind)
        rows = (row(list(alike)) for _, alike in groupby(of_kind, attrgetter("summary")))
        parts.append(
            f"{heading}\n\n| `--format` | Reads | Extensions |\n|---|---|---|\n{''.join(rows)}"
        )
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
