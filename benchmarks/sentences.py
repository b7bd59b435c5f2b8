"""How many sentences of a PDF come back whole: `python -m benchmarks.sentences [FOLDER]`.

Chromium and LibreOffice print known sentences in many layouts, so no labels are needed. The PDFs
are kept in FOLDER, where another version of chunkfit can be measured on the same files.
"""

import json
import re
import sys
import tempfile
import unicodedata
from pathlib import Path

import chunkfit

from . import corpus
from .chromium import print_to_pdf
from .libreoffice import convert
from .page_designs import Designs
from .tables import print_table

_PLAIN_SENTENCE = re.compile(r"(?<=[a-z]{3}\. )[A-Z][A-Za-z, ]{60,200}[a-z]{3}\.(?= )")
_SET_ASIDE_EVERY = 3


def print_all(folder):
    """Print each layout to a PDF, and record the sentences in it."""
    books = corpus.documents()
    text = " ".join((books["room_with_a_view.txt"] + books["wikitexts.md"]).split())
    supply, said, truth = list(dict.fromkeys(_PLAIN_SENTENCE.findall(text))), [], {}

    def say(count):
        said.extend(supply[len(said) : len(said) + count])
        return " ".join(said[-count:])

    for number, (name, make) in enumerate(Designs(say).by_name().items()):
        suffix, source = make()
        (folder / f"{number}.{suffix}").write_text(source, encoding="utf-8")
        truth[name] = said.copy()
        said.clear()
        supply = supply[7:] + supply[:7]
    for page in folder.glob("*.html"):
        print_to_pdf(page, page.with_suffix(".pdf"))
    convert(sorted(folder.glob("*.fodt")), "pdf", folder)
    (folder / "sentences.json").write_text(json.dumps(truth), encoding="utf-8")


def whole(pdf, sentences):
    """How many of `sentences` stand unbroken in one paragraph or cell."""
    with tempfile.TemporaryDirectory() as out:
        chunkfit.chunk_file(pdf, out)
        text = unicodedata.normalize("NFKC", Path(out, "source.md").read_text(encoding="utf-8"))
    paragraphs = "\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    return sum(sentence in paragraphs for sentence in sentences)


def main(folder):
    if not (folder / "sentences.json").exists():
        folder.mkdir(exist_ok=True)
        print_all(folder)
    truth = json.loads((folder / "sentences.json").read_text(encoding="utf-8"))
    groups = {"Layouts that were studied": [], "Layouts set aside": []}
    for number, (name, sentences) in enumerate(truth.items()):
        rows = list(groups.values())[(number + 1) % _SET_ASIDE_EVERY == 0]
        rows.append([name, whole(folder / f"{number}.pdf", sentences), len(sentences)])
    for title, rows in groups.items():
        rows.append(["All", *(sum(row[column] for row in rows) for column in (1, 2))])
        shares = [[*row, f"{row[1] / row[2]:.1%}"] for row in rows]
        print_table(title, ["Layout", "Whole", "Sentences", "Share"], shares)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
