"""Small slides, sheets, books and OpenDocument files, built in memory."""

import gzip
import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from tests.docx_files import build_zip

_R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SPACES = f'xmlns="urn:main" xmlns:r="{_R}"'
_ODF_SPACES = " ".join(f'xmlns:{p}="urn:{p}"' for p in ("office", "text", "table", "draw", "style"))
_ODF_TYPES = {"odt": "text", "odp": "presentation", "ods": "spreadsheet"}


def saved(name):
    """A file of our own, as LibreOffice saves it, or xlwt for `struck.xls` and `formulas.xls`."""
    return gzip.decompress((Path(__file__).parent / "documents/files" / f"{name}.gz").read_bytes())


def _links(**links):
    entries = (
        f'<Relationship Id="{name}" Type="{_R}/{name.rstrip("0123456789")}" Target="{target}"/>'
        for name, target in links.items()
    )
    return f"<Relationships>{''.join(entries)}</Relationships>"


def shape(*lines, role=None):
    holder = f'<nvSpPr><nvPr><ph type="{role}"/></nvPr></nvSpPr>' if role else ""
    text = "".join(x if x.startswith("<") else f"<p><r><t>{escape(x)}</t></r></p>" for x in lines)
    return f"<sp>{holder}<txBody>{text}</txBody></sp>"


def build_pptx(*slides):
    """A slide is its XML, or that and its related parts: `(xml, {"notesSlide": xml})`."""
    members, links = {}, {}
    for number, slide in enumerate(slides):
        content, related = (slide, {}) if isinstance(slide, str) else slide
        # Files are named against the order of the slides, as after moving slides about.
        name = f"slide{len(slides) - number}.xml"
        links[f"slide{number}"] = f"slides/{name}"
        members[f"ppt/slides/{name}"] = f"<sld {_SPACES}><spTree>{content}</spTree></sld>"
        targets = {kind: f"../{kind}{number}.xml" for kind in related}
        members[f"ppt/slides/_rels/{name}.rels"] = _links(**targets)
        members |= {f"ppt/{k}{number}.xml": f"<a {_SPACES}>{v}</a>" for k, v in related.items()}
    listed = "".join(f'<sldId id="{n}" r:id="{name}"/>' for n, name in enumerate(links))
    members["ppt/presentation.xml"] = f"<p {_SPACES}><sldIdLst>{listed}</sldIdLst></p>"
    return build_zip({**members, "ppt/_rels/presentation.xml.rels": _links(**links)})


def build_xlsx(sheets, *, hidden=(), tail="", **replaced):
    """Sheets by name, each a list of rows. A cell is text, a number, or a number and its format."""
    strings, codes = {}, {"General": 0}

    def cell(address, value):
        if isinstance(value, str):
            index = strings.setdefault(value, len(strings))
            return f'<c r="{address}" t="s"><v>{index}</v></c>' if value else ""
        number, code = value if isinstance(value, tuple) else (value, "General")
        return f'<c r="{address}" s="{codes.setdefault(code, len(codes))}"><v>{number}</v></c>'

    members, links, listed = {}, {}, ""
    for number, (name, rows) in enumerate(sheets.items()):
        data = "".join(
            f'<row r="{r}">{"".join(cell(f"{chr(65 + c)}{r}", v) for c, v in enumerate(row))}</row>'
            for r, row in enumerate(rows, 1)
        )
        members[f"xl/{number}.xml"] = f"<worksheet><sheetData>{data}{tail}</sheetData></worksheet>"
        links[f"worksheet{number}"] = f"{number}.xml"
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" state="{state}" r:id="worksheet{number}"/>'
    items = (text if text.startswith("<") else f"<t>{escape(text)}</t>" for text in strings)
    formats = (
        f'<numFmt numFmtId="{200 + n}" formatCode={quoteattr(c)}/>' for c, n in codes.items()
    )
    formats = "".join(formats)
    styles = "".join(f'<xf numFmtId="{200 + n}"/>' for n in codes.values())
    return build_zip(
        {
            **members,
            "xl/workbook.xml": f"<workbook {_SPACES}><sheets>{listed}</sheets></workbook>",
            "xl/strings.xml": f"<sst>{''.join(f'<si>{item}</si>' for item in items)}</sst>",
            "xl/styles.xml": f"<s><numFmts>{formats}</numFmts><cellXfs>{styles}</cellXfs></s>",
            "xl/_rels/workbook.xml.rels": _links(
                **links, sharedStrings="strings.xml", styles="styles.xml"
            ),
            **replaced,
        }
    )


def build_odf(kind, body, styles="", **members):
    name = _ODF_TYPES[kind]
    content = (
        f"<office:content {_ODF_SPACES}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{name}>{body}</office:{name}></office:body></office:content>"
    )
    media_type = f"application/vnd.oasis.opendocument.{name}"
    return build_zip({"mimetype": media_type, "content.xml": content, **members})


def build_epub(chapters, **members):
    """Chapters by their title in the table of contents, each as the XHTML of its body."""
    names = [f"part {len(chapters) - n}.xhtml" for n in range(len(chapters))]
    addresses = [name.replace(" ", "%20") for name in names]
    items = "".join(f'<item id="c{n}" href="{address}"/>' for n, address in enumerate(addresses))
    order = "".join(f'<itemref idref="c{n}"/>' for n in range(len(names)))
    contents = "".join(
        f'<navPoint><navLabel><text>{title}</text></navLabel><content src="{at}#a"/></navPoint>'
        for title, at in zip(chapters, addresses, strict=True)
    )
    pages = (f"<html><head><title/></head><body>{body}</body></html>" for body in chapters.values())
    return build_zip(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": (
                f'<package><title>Tides</title><item href="toc.ncx"/>{items}{order}</package>'
            ),
            "b/toc.ncx": f"<ncx>{contents}</ncx>",
            **{f"b/{name}": page for name, page in zip(names, pages, strict=True)},
            **members,
        }
    )


def edited(package, *changes):
    """`package`, with each pair of texts replaced in all its parts."""
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in changes:
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return build_zip(parts)
