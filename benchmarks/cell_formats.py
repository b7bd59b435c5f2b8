"""Generated format codes and values, as chunkfit and LibreOffice show them.

    python -m benchmarks.cell_formats [SEED]

Spaces are not compared, since a sheet pads with them. Each difference is given a known cause, or
is printed.
"""

import csv
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.sax.saxutils import quoteattr

from benchmarks.libreoffice import convert
from chunkfit import DocumentChunker
from chunkfit.infrastructure.readers.documents.cell_formats import as_shown
from tests.docx_files import build_zip

CODES, VALUES_EACH = 1500, 6
WHOLES = ["0", "#", "#,##0", "#,###", "00", "00000", "##0", "0,000", "?0", "#,##0,", "0,,"]
DECIMALS = ["", "", ".0", ".00", ".000", ".0#", ".##", ".00##", ".0?"]
PATTERNS = ["000-0000", "(000) 000-0000", '0#" "##" "##" "##', "00\\.00\\.00", "000\\ 000"]
POWERS = ["0.00E+00", "0.0E+0", "##0.0E+0", "0E+00", "0.000E-00", "0.0#E+000"]
FRACTIONS = ["# ?/?", "# ??/??", "# ???/???", "?/?", "# ?/8", "# ??/16", "0 ?/4", "# ??/100"]
BEFORE = ["", "", "", "$", '"€"', "[$£-809]", "[$CHF] ", "_(", '"No. "', "+", '_-"$"* ', "[Blue]"]
AFTER = ["", "", "", "%", " %", '" kg"', '" (°C)"', "\\.\\-", "_)", " [$€-407]", '"x"', "\\ \\m"]
NEGATIVES = ["-{}", "({})", "[Red]-{}", "[Red]\\({}\\)", '"▲"{}', "{}-", '{}" Cr"', "[Red]{}"]
DAYS = ["yyyy-mm-dd", "d/m/yy", "dd\\.mm\\.yyyy", "mmm d, yyyy", "dddd, mmmm d", "d-mmm", "mmmmm"]
DAYS += ["ddd dd", "mmm\\-yy", 'yyyy"年"m"月"d"日"', "[$-409]d mmmm yyyy", "YYYY/MM/DD", "yyyymmdd"]
DAYS += ['[$-411]ggge"年"m"月"d"日"', "[$-411]ge\\.m\\.d", "[$-411]m/d\\(aaa\\)"]
TIMES = ["h:mm", "hh:mm:ss", "h:mm AM/PM", "h:mm:ss AM/PM", "mm:ss", "mm:ss.0", "hh:mm:ss.000"]
DURATIONS = ["[h]:mm", "[h]:mm:ss", "[mm]:ss", "[s]", "[hh]:mm", '[h]"h "mm"m"', "[h]:mm:ss.00"]


def number_code(chance):
    whole = chance.choice(WHOLES)
    usual = whole.rstrip(",") + chance.choice(DECIMALS) + whole[len(whole.rstrip(",")) :]
    others = [chance.choice(kind) for kind in (PATTERNS, POWERS, FRACTIONS)]
    (core,) = chance.choices([usual, *others, "General"], [12, 1, 2, 2, 1])
    before, after = chance.choice(BEFORE), chance.choice(AFTER)
    # LibreOffice garbles a currency in brackets beside a percent sign, a power or a fraction.
    if "%" in after:
        before, core = "" if "[$" in before else before, usual
    first = before + (usual if "[$" in before + after else core) + after
    second = chance.choice(NEGATIVES).format(first.removeprefix("[Blue]"))
    third = chance.choice(['"-"', '"nil"', "0.0", '"-"??'])
    scaled = f'[>=1000000]0.0,,"M";[>=1000]0.0,"K";{first}'
    forms = [first, f"{first};{second}", f"{first};{second};{third};@", scaled]
    return chance.choices(forms, [8, 5, 3, 1])[0]


def number(chance):
    size = round(chance.random() * 10 ** chance.randint(-3, 10), chance.randint(0, 6))
    (size,) = chance.choices([size, chance.choice([0, 0.5, 1, 2.5, 0.995, 999.9996, 1000])], [5, 1])
    return size * chance.choice([1, 1, -1]) or 0


def cases(seed):
    """Pairs of a value and a code."""
    chance = random.Random(seed)
    for _ in range(CODES):
        (kind,) = chance.choices(["number", "date", "duration"], [14, 5, 1])
        if kind == "number":
            code, values = number_code(chance), [number(chance) for _ in range(VALUES_EACH)]
        else:
            day, time = chance.choice(DAYS), chance.choice(TIMES)
            code = chance.choice([day, time, f"{day} {time}"] if kind == "date" else DURATIONS)
            days = (61, 80_000) if kind == "date" else (-3, 40)
            values = [
                chance.randint(*days) + chance.randrange(86400) / 86400 for _ in range(VALUES_EACH)
            ]
        yield from ((value, code) for value in values)


def workbook(pairs):
    """A row for each pair, with its number and its value."""
    schemas = "http://schemas.openxmlformats.org"
    main, kinds = (
        f"{schemas}/spreadsheetml/2006/main",
        f"{schemas}/officeDocument/2006/relationships",
    )
    styles = {code: n for n, code in enumerate(dict.fromkeys(code for _, code in pairs), 1)}
    codes = "".join(
        f'<numFmt numFmtId="{200 + n}" formatCode={quoteattr(code)}/>' for code, n in styles.items()
    )
    used = "".join(f'<xf numFmtId="{200 + n}" applyNumberFormat="1"/>' for n in styles.values())
    rows = "".join(
        f'<row><c t="inlineStr"><is><t>case {n}</t></is></c>'
        f'<c s="{styles[code]}"><v>{value!r}</v></c></row>'
        for n, (value, code) in enumerate(pairs)
    )

    def links(**targets):
        entries = (
            f'<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        space = f"{schemas}/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{"".join(entries)}</Relationships>'

    return build_zip(
        {
            "[Content_Types].xml": (
                f'<Types xmlns="{schemas}/package/2006/content-types"><Override '
                'PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-'
                'officedocument.spreadsheetml.sheet.main+xml"/></Types>'
            ),
            "_rels/.rels": links(officeDocument="xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": links(worksheet="sheet.xml", styles="styles.xml"),
            "xl/workbook.xml": (
                f'<workbook xmlns="{main}" xmlns:r="{kinds}"><sheets>'
                '<sheet name="S" sheetId="1" r:id="worksheet"/></sheets></workbook>'
            ),
            "xl/styles.xml": (
                f'<styleSheet xmlns="{main}"><numFmts>{codes}</numFmts>'
                f'<cellXfs><xf numFmtId="0"/>{used}</cellXfs></styleSheet>'
            ),
            "xl/sheet.xml": f'<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>',
        }
    )


def both_readings(pairs):
    """What chunkfit and LibreOffice show for each pair."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "formats.xlsx")
        path.write_bytes(workbook(pairs))
        convert([path], "csv:Text - txt - csv (StarCalc):44,34,76", folder)
        with path.with_suffix(".csv").open(encoding="utf-8", newline="") as lines:
            theirs = [row[1] for row in csv.reader(lines)]
        (chunk,) = DocumentChunker(10**8, tokenizer="heuristic").split_file(path)
    return zip(re.findall(r"\| case \d+ \| (.*) \|", chunk.text), theirs, strict=True)


def shown(value, code):
    return "".join(as_shown(repr(value), code).split())


def cause(value, code, ours, theirs):
    """Why two readings differ, if that is known."""
    if ours == theirs:
        return "the same"
    if ours == f"-{theirs}" and value < 0:
        return "a minus that LibreOffice shows only by colour, or not at all"
    if not theirs.strip("-") and re.fullmatch(r"-?[\d.]+", ours) and float(ours) == value:
        return "a value that the code hides is kept"
    if theirs == "#FMT":
        return "LibreOffice gives up on a large fraction"
    if ours == theirs.replace("午前", "AM").replace("午後", "PM"):
        return "LibreOffice translates AM and PM"
    if re.sub(r"E([-+]?)0*", r"E\1", ours) == re.sub(r"E(\+|-(?!0+\b)|)-?0*", r"E\1", theirs):
        return "LibreOffice pads a power otherwise than the code says"
    if "s" in code.partition(":")[2] and theirs == shown(value - 0.6 / 86400, code):
        return "LibreOffice cuts off a second that Excel rounds"
    if theirs == shown(value * (1 - 1e-14), code):
        return "a half is rounded up here, and down there"
    return None


def main(seed=1):
    pairs, counts = list(cases(seed)), Counter()
    for (value, code), readings in zip(pairs, both_readings(pairs), strict=True):
        ours, theirs = ("".join(reading.split()) for reading in readings)
        found = cause(value, code, ours, theirs)
        counts[found or "unexplained"] += 1
        if found is None:
            print(f"{value!r} under {code}: {ours} here, {theirs} there")
    print(f"{len(pairs):,} values under {len({code for _, code in pairs}):,} codes")
    for name, count in counts.most_common():
        print(f"{count:6,}  {name}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
