"""The headings and listings of reStructuredText, AsciiDoc, LaTeX and MDX. The text stays."""

import re
from collections.abc import Iterator

from attrs import evolve

from ....domain.model.document import Block, ContentType, Document, Heading
from ..input_file import InputFile
from .markdown import read_markdown
from .text import without_payloads

_RST_TITLE = re.compile(
    r"""(?:\A\ufeff?|(?<=\n\n)|(?<=\n\r\n)|(?<=[=~^"'`*+\#_-]\n))
    (?: (?P<over>(?P<top>[!-/:-@\[-`{-~])(?P=top)++)[ \t\r]*+\n[ \t]*+ )?
    (?P<title>\S[^\n]*+)\n (?P<under>(?P<mark>[!-/:-@\[-`{-~])(?P=mark)++) (?=[ \t\r]*+$)""",
    re.MULTILINE | re.VERBOSE,
)
_RST_LISTING = re.compile(
    r"""^(?P<indent>[ \t]*+)(?:(?P<directive>\.\.\ (?:code|code-block|sourcecode)::[^\n]*+)
                              |(?!\.\.\ )[^\n]*::[ \t\r]*+$)
    (?P<body>(?:\s*\n(?P=indent)[ \t]++\S[^\n]*+)++)""",
    re.MULTILINE | re.VERBOSE,
)
_ASCIIDOC = re.compile(
    r"""^(?: (?P<fence>-{4,}+|\.{4,}+|/{4,}+|\+{4,}+|```|\|={3,}+)\w*+[ \t\r]*+\n
             (?s:.*?)(?:^(?P=fence)(?=[ \t\r]*+$)|\Z)
           | \ufeff?(?P<marks>={1,6}|\#{1,6})[ \t]++(?P<title>\S[^\r\n]*+) )""",
    re.MULTILINE | re.VERBOSE,
)
_TEX_LEVELS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_TEX_GROUP = r"(?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.|\{[^{}]{0,300}+\}){0,300}+\}){0,600}+"
_TEX = re.compile(
    rf"""%[^\n]*+ | \\[\\%]
    | \\begin\{{(?P<verbatim>verbatim|Verbatim|lstlisting|minted|comment)\*?\}}
      .*?(?:\\end\{{(?P=verbatim)\*?\}}|\Z)
    | \\(?:(?:re)?newcommand|def|let)\b[^\n]*+
    | \\(?P<command>{"|".join(_TEX_LEVELS)}|title)\*?\s*+(?:\[[^\]]{{0,300}}+\])?
      \s*+\{{(?P<title>{_TEX_GROUP})\}}""",
    re.DOTALL | re.VERBOSE,
)
_TEX_MARKUP = re.compile(
    r"\\(?:label|index|footnote|thanks)\{[^{}]*+\}|\\(?:text\w\w|emph|mbox)\b|\\([&%$#_])|[{}]"
)
_JSX_LINE = re.compile(r"^[ \t]*+</?[A-Za-z][^<>\n]*+>[ \t]*+$", re.MULTILINE)
_TABLE_TAG = re.compile(r"\s*</?t(?:able|head|body|[rdh])\b")


def read_rst(file: InputFile) -> Document:
    """A title's level is the order in which its kind of underline first appears."""
    text, headings = file.text, []
    levels: dict[tuple[str, bool], int] = {}
    for found in _RST_TITLE.finditer(text):
        title, under = found["title"].strip(), found["under"]
        is_underlined = len(under) >= min(len(title), 4) and found["over"] in (None, under)
        if is_underlined and title.strip(found["mark"] + " "):
            level = levels.setdefault((found["mark"], bool(found["over"])), len(levels) + 1)
            headings.append(Heading(level, title.replace("``", ""), *found.span()))
    listings = (
        _listing(text, found.start() if found["directive"] else found.start("body"), found.end())
        for found in _RST_LISTING.finditer(text)
    )
    return _document(text, "rst", headings, list(_outside(listings, headings)))


def read_asciidoc(file: InputFile) -> Document:
    """Nothing in a delimited listing, comment or table is a title."""
    text, headings, blocks = file.text, [], []
    for found in _ASCIIDOC.finditer(text):
        if found["marks"]:
            title = found["title"].rstrip()
            end = found.start("title") + len(title)
            headings.append(Heading(len(found["marks"]), title.rstrip("= "), found.start(), end))
        else:
            blocks.append(_listing(text, *found.span()))
    return _document(text, "asciidoc", headings, blocks)


def read_latex(file: InputFile) -> Document:
    """No macro is expanded, and no other file is read."""
    text, headings, blocks, name = file.text, [], [], None
    for found in _TEX.finditer(text):
        if found["verbatim"]:
            blocks.append(_listing(text, *found.span()))
        elif command := found["command"]:
            title = _TEX_MARKUP.sub(r"\1", found["title"].replace("\\\\", " ").replace("~", " "))
            title = " ".join(title.split())
            if command == "title":
                name = name or title
            else:
                headings.append(Heading(_TEX_LEVELS.index(command) + 1, title, *found.span()))
    return evolve(_document(text, "latex", headings, blocks), title=name)


def read_mdx(file: InputFile) -> Document:
    """Markdown, in which a component's tag hides no heading."""
    masked = _JSX_LINE.sub(lambda t: t[0] if _TABLE_TAG.match(t[0]) else " " * len(t[0]), file.text)
    return evolve(read_markdown(masked), text=file.text, format="mdx")


def _listing(text: str, start: int, end: int) -> Block:
    code = text[start:end]
    first = code.rfind("\n", 0, len(code) - len(code.lstrip())) + 1
    return Block(ContentType.CODE, start + first, start + len(code.rstrip()))


def _outside(blocks: Iterator[Block], headings: list[Heading]) -> Iterator[Block]:
    later = iter(headings)
    heading = next(later, None)
    for block in blocks:
        while heading and heading.end <= block.start:
            heading = next(later, None)
        if heading is None or heading.start >= block.end:
            yield block


def _document(text: str, format: str, headings: list[Heading], blocks: list[Block]) -> Document:
    return without_payloads(Document(text, format, headings, blocks))
