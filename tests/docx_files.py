"""Small Word files, built in memory."""

import io
import zipfile
from xml.sax.saxutils import escape

_SCHEMAS = "http://schemas.openxmlformats.org"
_CONTENT_TYPES = (
    f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" ContentType="application/'
    'vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>'
)
_RELATIONSHIPS = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument" '
    'Target="word/document.xml"/></Relationships>'
)


class Bold(str):
    """A run in bold."""


class Italic(str):
    """A run in italics."""


def build_docx(*paragraphs):
    """A DOCX. Each paragraph is a string or a list of runs; a newline is a line break."""
    body = "".join(map(_paragraph, paragraphs))
    document = (
        f'<w:document xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main">'
        f"<w:body>{body}</w:body></w:document>"
    )
    return build_zip(
        {
            "[Content_Types].xml": _CONTENT_TYPES,
            "_rels/.rels": _RELATIONSHIPS,
            "word/document.xml": document,
        }
    )


def build_zip(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _paragraph(runs):
    return f"<w:p>{''.join(map(_run, [runs] if isinstance(runs, str) else runs))}</w:p>"


def _run(text):
    style = {Bold: "<w:b/>", Italic: "<w:i/>"}.get(type(text), "")
    lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in text.split("\n"))
    return f"<w:r><w:rPr>{style}</w:rPr>{'<w:br/>'.join(lines)}</w:r>"


def word_file(body, **parts):
    """A DOCX with `body` as its XML. Each keyword is a related part: `footnotes="<w:footnote>"`."""
    spaces = (
        f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" '
        f'xmlns:m="{_SCHEMAS}/officeDocument/2006/math" '
        f'xmlns:mc="{_SCHEMAS}/markup-compatibility/2006" '
        f'xmlns:r="{_SCHEMAS}/officeDocument/2006/relationships"'
    )
    members, links = {}, ""
    for key, content in parts.items():
        kind, _, suffix = key.partition("_")
        name = f"{kind}.{suffix or 'xml'}"
        members[f"word/{name}"] = content if suffix else f"<w:{kind} {spaces}>{content}</w:{kind}>"
        link_type = f"{_SCHEMAS}/officeDocument/2006/relationships/{kind.rstrip('12')}"
        links += f'<Relationship Id="{kind}" Type="{link_type}" Target="{name}"/>'
    return build_zip(
        {
            "[Content_Types].xml": _CONTENT_TYPES,
            "_rels/.rels": _RELATIONSHIPS,
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": (
                f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}'
                "</Relationships>"
            ),
            **members,
        }
    )


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def para(*runs, properties=""):
    """A paragraph of XML. A run that is no XML is plain text."""
    content = "".join(item if item.startswith("<") else run(item) for item in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def row(*cells):
    """A cell is its text, or its text and properties."""
    pairs = [(cell, "") if isinstance(cell, str) else cell for cell in cells]
    content = "".join(f"<w:tc><w:tcPr>{kind}</w:tcPr>{para(text)}</w:tc>" for text, kind in pairs)
    return f"<w:tr>{content}</w:tr>"
