"""What CommonMark does not know, and would misread: front matter and display formulas."""

import re
from typing import NamedTuple

# Each line of front matter is a key, an item, a comment or indented. Prose after a rule is not.
_YAML_LINE = r"""(?:[ \t-][^\n]*+|\#[^\n]*+|[\w"'$@][^\n:]*+:[^\n]*+|[\]}]\r?|\r?)\n"""
_FRONT_MATTER = re.compile(
    rf"""\ufeff?(?: ---[ \t]*\r?\n (?P<yaml>(?:(?!---){_YAML_LINE}){{1,2000}}+) (?:---|\.\.\.)
                  | \+\+\+[ \t]*\r?\n (?P<toml>(?:(?!\+\+\+)[^\n]*+\n){{1,2000}}+) \+\+\+
                )[ \t]*(?=\r?$)""",
    re.MULTILINE | re.VERBOSE,
)
_KEY = re.compile(r"""^[\w"'$@][^\n:=]*+[:=]""", re.MULTILINE)
_SET_APART_HEADING = re.compile(r"(?:\A|\n)\r?\n#{1,6} [^\n]*+\n\r?\n")
_STATED = re.compile(
    r"""^(title|author) *[:=] *+(?![|>[{])(["']?)(\S.*?)\2[ \t\r]*$""", re.MULTILINE
)
_DATE = re.compile(r"""^date *[:=] *["']?(\d{4}-\d\d-\d\d)""", re.MULTILINE)

# No formula holds a fence, or a heading after a blank line.
_LINES = r"(?:\n(?![ \t>]*+(?:```|~~~)|\r?\n[#])[^\n]{0,2000}?){1,200}?"
_ENVIRONMENT = r"begin\{(?:equation|align|gather|multline|eqnarray)[^\n]{0,200}+"
_FORMULAS = {
    ("$$",): re.compile(rf"\$\$(?:[^\n$]*+|(?<![^\s:]\$\$)[^\n$`]*+{_LINES})\$\$"),
    ("\\[", "\\begin"): re.compile(rf"\\(?:\[[ \t\r]*+{_LINES}\\\]|{_ENVIRONMENT}{_LINES}\\end)"),
}
_LINE_OPENER = re.compile(r"(?<=\n)([ \t>]*+)[-=#+*|\d<]")


class FrontMatter(NamedTuple):
    """Where it ends, or the BOM does, and what it states."""

    end: int
    title: str | None = None
    date: str | None = None
    author: str | None = None


def front_matter(text: str) -> FrontMatter:
    """The YAML or TOML at the top of `text`."""
    found = _FRONT_MATTER.match(text)
    inner = (found["yaml"] or found["toml"]) if found else ""
    if not found or not _KEY.search(inner) or _SET_APART_HEADING.search(inner):
        return FrontMatter(int(text.startswith("\ufeff")))
    stated, date = {key: value for key, _, value in _STATED.findall(inner)}, _DATE.search(inner)
    return FrontMatter(found.end(), date=date[1] if date else None, **stated)


def with_formulas_masked(text: str) -> str:
    """`text`, as long as before, in which no line of a display formula opens a block."""
    for openers, formula in _FORMULAS.items():
        # A search for one character is by far the quickest.
        if openers[0][0] in text and any(opener in text for opener in openers):
            text = formula.sub(lambda found: _LINE_OPENER.sub(r"\1x", found[0]), text)
    return text
