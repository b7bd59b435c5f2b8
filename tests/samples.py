"""A small file of our own for every row of the table of formats."""

import gzip
import json
from pathlib import Path

from tests.compound_files import build_compound, outlook
from tests.docx_files import para, row, word_file
from tests.office_files import build_epub, build_pptx, build_xlsx, shape
from tests.pdf_files import build_pdf, lines, table, text
from tests.pdf_pages import EDGES, MORE_PROSE, PROSE, ROWS
from tests.transcripts.samples import SAMPLES as SPEECH
from tests.transcripts.samples import TURNS, clock

_TESTS = Path(__file__).parent
LINES = ["The ferry leaves at six.", "The tide turns at nine.", "The ferry is back at ten."]
_PARAGRAPHS = "\n\n".join(LINES)
_PAGE = "".join(f"<p>{line}</p>\n" for line in LINES)
_HEADING = '<w:pStyle w:val="Heading1"/>'
_CODE = {
    "py": "def ferry():\n    return 6\n",
    "js": "function ferry() {\n  return 6;\n}\n",
    "ts": "function ferry(): number {\n  return 6;\n}\n",
    "tsx": "const Ferry = () => <p>six</p>;\n",
    "go": "package ferry\n\nfunc leaves() int {\n\treturn 6\n}\n",
    "rs": "fn ferry() -> u8 {\n    6\n}\n",
    "java": "class Ferry {\n  int leaves() { return 6; }\n}\n",
    "c": "int ferry(void) {\n  return 6;\n}\n",
    "cpp": "namespace pier {\nint ferry() { return 6; }\n}\n",
}


def _each_turn(template, separator="\n"):
    return separator.join(
        template.format(start=clock(start), end=clock(end), name=name, text=said)
        for start, end, name, said in TURNS
    )


def docling(*texts):
    """A docling document of these items of text."""
    children = [{"$ref": f"#/texts/{number}"} for number in range(len(texts))]
    return {"schema_name": "DoclingDocument", "body": {"children": children}, "texts": texts}


def _documents():
    cells = [{"cell_type": "markdown", "source": [line]} for line in LINES]
    records = [{"pier": number, "note": line} for number, line in enumerate(LINES)]
    page = [text("Tides", 60, size=18, face="bold"), lines(PROSE, 100), table(ROWS, 200, EDGES)]
    return {
        "tides.pdf": build_pdf(page, [lines(MORE_PROSE, 100)]),
        "tides.docx": word_file(
            para("Tides", properties=_HEADING)
            + "".join(map(para, LINES))
            + f"<w:tbl>{row('Pier', 'Fare')}{row('North', '2')}</w:tbl>"
        ),
        "tides.pptx": build_pptx(shape("Tides", role="title") + shape(*LINES)),
        "tides.xlsx": build_xlsx({"Tides": [["Note", "Share"], [LINES[0], (0.256, "0.0%")]]}),
        "tides.epub": build_epub({"Tides": _PAGE}),
        "tides.eml": f"From: ana@example.org\nSubject: Tides\nMIME-Version: 1.0\n\n{_PARAGRAPHS}\n",
        "tides.mbox": f"From ana Mon Mar  3 10:00:00 2031\nSubject: Tides\n\n{_PARAGRAPHS}\n\n" * 2,
        "tides.msg": build_compound(outlook(32, {0x37: "Tides", 0x1000: _PARAGRAPHS})),
        "tides.html": f"<nav><a href='/'>Home</a></nav>\n<h1>Tides</h1>\n{_PAGE}",
        "tides.ipynb": json.dumps({"cells": cells}),
        "docling.json": json.dumps(docling(*({"label": "text", "text": line} for line in LINES))),
        "tides.csv": "pier,note\n" + "".join(f"{n},{line}\n" for n, line in enumerate(LINES)),
        "tides.tsv": "pier\tnote\n" + "".join(f"{n}\t{line}\n" for n, line in enumerate(LINES)),
        "tides.json": json.dumps(records, indent=1),
        "tides.jsonl": "\n".join(map(json.dumps, records)),
        "tides.yaml": "notes:\n" + "".join(f"  - {line}\n" for line in LINES),
        "tides.xml": f"<notes>\n{_PAGE}</notes>\n",
        "tides.log": "".join(f"2026-01-31 09:00:0{n} INFO {x}\n" for n, x in enumerate(LINES)),
        "tides.diff": f"--- a/tides\n+++ b/tides\n@@ -1 +1 @@\n-{LINES[0]}\n+{LINES[1]}\n",
        "tides.rst": f"Tides\n=====\n\n{_PARAGRAPHS}\n",
        "tides.adoc": f"= Tides\n\n{_PARAGRAPHS}\n",
        "tides.tex": f"\\section{{Tides}}\n\n{_PARAGRAPHS}\n",
        "tides.mdx": f"<Note>\n# Tides\n</Note>\n\n{_PARAGRAPHS}\n",
        "tides.txt": _PARAGRAPHS,
        **{f"ferry.{suffix}": code for suffix, code in _CODE.items()},
    }


def _speech():
    cues = _each_turn('<p begin="{start}" end="{end}">{name}: {text}</p>')
    return {
        **{name: sample for name, (_, sample) in SPEECH.items()},
        "call.ass": "[Events]\nFormat: Start, End, Name, Text\n"
        + _each_turn("Dialogue: {start},{end},{name},{text}"),
        "call.ttml": f'<tt xmlns="http://www.w3.org/ns/ttml"><body><div>{cues}</div></body></tt>',
        "call.csv": "start,end,speaker,text\n" + _each_turn('{start},{end},{name},"{text}"'),
        "call.jsonl": _each_turn('{{"start": "{start}", "speaker": "{name}", "text": "{text}"}}'),
    }


def _stored():
    examples = [_TESTS.parent / "examples" / name for name in ("planning.vtt", "handbook.md")]
    packed = sorted((_TESTS / "documents" / "files").glob("*.gz"))
    return {
        **{path.name: path.read_bytes() for path in examples},
        **{path.stem: gzip.decompress(path.read_bytes()) for path in packed},
    }


SAMPLES = {
    name: content.encode() if isinstance(content, str) else content
    for name, content in (_documents() | _speech() | _stored()).items()
}
"""Bytes by file name."""
