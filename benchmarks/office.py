"""The words and numbers of each office file in a folder, as chunkfit and LibreOffice read them.

    python -m benchmarks.office [FOLDER]

LibreOffice saves each file as flat OpenDocument, whose paragraphs hold what it shows. The two sets
of words are compared. The labels that chunkfit adds, and the numbers of list items, which
OpenDocument does not store, are left out of it.
"""

import logging
import re
import sys
import tempfile
import unicodedata
from pathlib import Path
from xml.etree.ElementTree import parse

from benchmarks.libreoffice import convert
from chunkfit import DocumentChunker
from tests.shared_data import DATA

TARGETS = {
    "fodt": (".docx", ".doc", ".odt", ".rtf"),
    "fodp": (".pptx", ".ppt", ".odp"),
    "fods": (".xlsx", ".xls", ".ods"),
}
NOT_SHOWN = {"binary-data", "tracked-changes", "note-citation", "date", "meta", "settings"}
NOT_SHOWN |= {"styles", "automatic-styles", "content-validations", "sender-initials", "scripts"}
INLINE = {"span", "a", "bookmark", "bookmark-start", "bookmark-end", "soft-page-break"}
LABELS = re.compile(
    r"^[> ]*(?:Comment(?: by)?:?|Notes:|Chart:?|\(Page \w+\)|# Slide \d+)|\[\^\w+\]|\[[x ]\]"
    r"|\]\(\S+\)|<br>|^[># ]*\(?(?:\d+|[a-z]|[ivx]+)(?:\.\d+)*[.)] |^#+ \d+(?:\.\d+)* |\\(?=\W)",
    re.MULTILINE,
)
WORD = re.compile(r"(?<![\w-])-?\d+(?:[.,]\d+)*%?|\d+|[^\W\d_]+")


def words(text):
    return set(WORD.findall(unicodedata.normalize("NFKC", text).replace("\xad", "")))


def shown(element, skipped):
    tag = element.tag.rpartition("}")[2]
    if tag in skipped:
        return " "
    gap = "" if tag in INLINE else " "
    named = (v for k, v in element.items() if k.endswith("}name") and tag == "table")
    name = "".join(named) if "sheet names" in skipped else ""
    inner = "".join(shown(child, skipped) + (child.tail or "") for child in element)
    return f"{gap}{name}{gap}{element.text or ''}{inner}{gap}"


def their_words(path):
    # Only a text shows the headers of its page styles, and only a workbook the names of tables.
    more = {".fodp": {"master-styles"}, ".fods": {"master-styles", "sheet names"}}
    return words(shown(parse(path).getroot(), NOT_SHOWN | more.get(path.suffix, set())))


def our_words(path):
    chunks = DocumentChunker(10**8, tokenizer="heuristic").split_file(path)
    return words(LABELS.sub(" ", "\n".join(chunk.text for chunk in chunks)))


def main(folder=DATA / "mixed-files"):
    logging.disable(logging.WARNING)
    results = []
    for target, suffixes in TARGETS.items():
        for suffix in suffixes:  # Apart, since two files may share a stem.
            paths = sorted(Path(folder).glob(f"*{suffix}"))
            with tempfile.TemporaryDirectory() as saved:
                if paths:
                    convert(paths, target, saved)
                for path in paths:
                    theirs = their_words(Path(saved, f"{path.stem}.{target}"))
                    results.append((path.name, our_words(path), theirs))
    for name, ours, theirs in results:
        for side, only in (("LibreOffice", theirs - ours), ("chunkfit", ours - theirs)):
            if only:
                print(f"{name}: {len(only)} only in {side}:", *sorted(only)[:25])
    same = sum(ours == theirs for _, ours, theirs in results)
    print(f"{len(results)} files, {same} alike, {sum(len(t) for *_, t in results):,} words")
    print(f"{sum(len(theirs - ours) for _, ours, theirs in results):,} only in LibreOffice")
    print(f"{sum(len(ours - theirs) for _, ours, theirs in results):,} only in chunkfit")


if __name__ == "__main__":
    main(*sys.argv[1:])
