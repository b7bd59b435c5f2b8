"""How time and memory grow in each format: `python -m benchmarks.formats [FORMAT...]`."""

import json
import sys
import tempfile
from email.message import EmailMessage
from functools import partial
from pathlib import Path

from chunkfit import DocumentChunker
from tests.docx_files import para, row, word_file
from tests.office_files import build_epub, build_odf, build_pptx, build_xlsx, shape

from .processes import CHUNKFIT, best_in_turns, cost_of, in_new_process, seconds_for
from .tables import print_table

SMALL, LARGE, FOR_MEMORY = 1_500, 15_000, 60_000


def line(n):
    return f"Ferry {n} leaves pier {n % 17} with {n * 7 % 311} riders on board."


def each(template, count, between=""):
    return between.join(template.format(n=n, line=line(n)) for n in range(count))


def mail(count):
    message = EmailMessage()
    message["Subject"] = "Ferries"
    message.set_content(each("{line}\n\n", count))
    message.add_attachment(each("{n},{line}\n", count), subtype="csv", filename="a.csv")
    return message.as_bytes()


def notebook(count):
    cells = [{"cell_type": "code", "source": line(n), "outputs": []} for n in range(count)]
    return json.dumps({"cells": cells})


def sheet(count, tail=""):
    rows = [[line(n), (45000 + n, "yyyy-mm-dd"), (n / 7, "0.0%")] for n in range(count)]
    return build_xlsx({"Ferries": [["Text", "Day", "Share"], *rows]}, tail=tail)


def odf(kind, template, around="{}"):
    return lambda count: build_odf(kind, around.format(each(template, count)))


TEXT_FORMATS = {
    "md": lambda n: each("- {line}\n", n) + "\n|a|b|\n|-|-|\n" + each("|{n}|7|\n", n),
    "html": lambda n: each("<p><b>{n}</b> {line}", n) + "<table>" + each("<tr><td>{n}<td>7", n),
    "csv": lambda n: "n,text\n" + each('{n},"{line}"\n', n),
    "json": lambda n: "[" + each('{{"n":{n},"tags":[1,2],"note":"{line}"}}', n, ",") + "]",
    "jsonl": partial(each, '{{"n":{n},"note":"{line}"}}\n'),
    "yaml": partial(each, "- n: {n}\n  note: {line}\n"),
    "xml": lambda n: "<all>" + each("<a><n>{n}</n><note>{line}</note></a>", n) + "</all>",
    "log": partial(each, "2026-01-31 09:00:00 INFO {line}\n"),
    "diff": partial(each, "--- a/{n}\n+++ b/{n}\n@@ -1 +1 @@\n-{line}\n+{line}\n"),
    "rst": partial(each, "Pier {n}\n==========\n\n{line} {line} {line}\n\n"),
    "adoc": partial(each, "== Pier {n}\n\n{line} {line} {line}\n\n"),
    "tex": partial(each, "\\section{{Pier {n}}}\n{line} {line} {line}\n\n"),
    "mdx": partial(each, "<Note>\n{line}\n</Note>\n\n"),
    "ipynb": notebook,
    "eml": mail,
    "rtf": lambda n: "{\\rtf1 " + each("{{\\b {n}}} {line}\\par\n", n) + "}",
}
_PARAGRAPH = "<text:p>{line}</text:p>"
PACKAGES = {
    "docx": lambda n: word_file(
        each(para("{line}"), n) + f"<w:tbl>{each(row('{n}', '7'), n)}</w:tbl>"
    ),
    "pptx": lambda n: build_pptx(*(shape(*map(line, range(s, s + 10))) for s in range(0, n, 10))),
    "xlsx": sheet,
    "odt": odf("odt", _PARAGRAPH),
    "odp": odf("odp", f"<draw:page><draw:frame>{_PARAGRAPH}</draw:frame></draw:page>"),
    "ods": odf(
        "ods",
        f"<table:table-row><table:table-cell>{_PARAGRAPH}</table:table-cell></table:table-row>",
        '<table:table table:name="Ferries">{}</table:table>',
    ),
    "epub": lambda n: build_epub({f"{c}": each("<p>{line}</p>", 50) for c in range(n // 50)}),
}
FORMATS = TEXT_FORMATS | PACKAGES


def write(folder, suffix, count):
    content, path = FORMATS[suffix](count), folder / f"{count}.{suffix}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def times(*paths):
    split = partial(seconds_for, DocumentChunker().split_file)
    return best_in_turns(*(partial(split, path) for path in paths), runs=3)


def memory(folder, suffix):
    """What a large file adds to the command's peak, to the file's size."""
    # A child's peak starts from its parent's, so the file is made in another process.
    paths = [in_new_process(write, folder, suffix, count) for count in (1, FOR_MEMORY)]
    flags = ("--quiet", "--force", "-o", folder / "out")
    base, peak = (cost_of(*CHUNKFIT, "chunk", path, *flags).peak_megabytes for path in paths)
    return (peak - base) * 1e6 / paths[1].stat().st_size


def main():
    suffixes = sys.argv[1:] or list(FORMATS)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        peaks = {s: f"{memory(folder, s):.1f}" for s in suffixes if s in TEXT_FORMATS}
        rows = []
        for suffix in suffixes:
            short, long = times(*(write(folder, suffix, count) for count in (SMALL, LARGE)))
            rows.append([suffix, f"{long / short:.1f}", f"{long:.2f}", peaks.get(suffix, "")])
        heads = ["Format", "Times as long", "CPU seconds", "Added memory, to the file's size"]
        print_table(f"From {SMALL:,} records to {LARGE:,}", heads, rows)

        claimed = folder / "claimed.xlsx"
        claimed.write_bytes(sheet(SMALL, '<row r="1048576"><c r="XFD1048576" s="1"/></row>'))
        plain, padded = times(write(folder, "xlsx", SMALL), claimed)
        row_of = ["A million empty rows", f"{padded / plain:.2f}"]
        print_table("A sheet's used range", ["Claimed", "Times as long"], [row_of])


if __name__ == "__main__":
    main()
