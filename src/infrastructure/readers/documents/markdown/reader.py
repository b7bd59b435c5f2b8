"""Gives the parser one bounded window after another, and none for plain prose.

The parser holds some fifty bytes for each cell or mark, and is quadratic in a line's nesting.
"""

import re
from functools import cached_property
from typing import Any

from attrs import evolve

from .....domain.base.text.boundaries import trim_end
from .....domain.model.document import Block, ContentType, Document, Heading
from .....domain.reading.documents.blocks import as_form_if_one, grain_of, may_be_form
from ...input_file import InputFile
from ...refusals import AS_TEXT, MOST_LEVELS, too_deep
from ..text import without_payloads
from .html_tables import HtmlTables
from .masks import front_matter, with_formulas_masked
from .window import Top, Window, title_of

WINDOW = 1 << 15
# Only a line that starts with one of these can open a block, or make one of the line above.
_MARK = (
    r"(?![^\W\d_])(?: {0,3}+(?:[#>|`~<*+_]|[-=:][-=:| \t]*+\r?(?:\n|\Z)|-[ \t]|\d{1,9}[.)]\s)"
    r"|(?: {4}| *+\t)[ \t]*+\S)"
)
_FIRST_MARKED_LINE = re.compile(_MARK)
_MARKED_LINE = re.compile(rf"\n{_MARK}")
# After a blank line, a letter at the margin closes every block but a fence or raw HTML.
_PROSE = re.compile(r"\n\r?\n(?=[^\W\d_])")
_LONE_CARRIAGE_RETURN = re.compile("\r(?!\n)")
_DEFINITION = re.compile(r"\n {0,3}\[(?!\^)([^\[\]\n]{1,999})\]:")
_TOO_DEEP = re.compile(rf"(?:[ \t]*+(?:[-*+][ \t]|>|\d++[.)][ \t])){{{MOST_LEVELS + 1}}}")
_LEAD_LINES = {"Table": 2, "CodeBlock": 1, "HtmlBlock": 1}
_SPARSE = 256
_LONGEST_LEAD = WINDOW // 4


def read(file: InputFile) -> Document:
    """The file as Markdown."""
    return read_markdown(file.text)


def read_markdown(text: str, window: int = WINDOW) -> Document:
    """`text` with its structure. Offsets refer to `text` exactly as it is given."""
    preamble = front_matter(text)
    # The parser knows no line end but LF and CRLF inside a fence.
    source = _LONE_CARRIAGE_RETURN.sub("\n", text) if "\r" in text else text
    reader = _MarkdownReader(with_formulas_masked(source), window)
    reader.read(preamble.end)
    document = Document(
        text,
        "markdown",
        reader.headings,
        reader.blocks,
        title=preamble.title or _title_among(reader.headings),
        author=preamble.author,
        date=preamble.date,
    )
    return without_payloads(document)


def _title_among(headings: list[Heading]) -> str | None:
    """The first heading, if it is the only one of the top level."""
    tops = [heading for heading in headings if heading.level == 1]
    return (tops[0].title or None) if tops and tops == headings[:1] else None


class _MarkdownReader:
    def __init__(self, text: str, window: int) -> None:
        self._text = text
        self._window = window
        self._grain = grain_of(len(text))
        self._has_forms = may_be_form(text)
        self._html_tables = HtmlTables(text)
        self._taken = 0
        self.headings: list[Heading] = []
        self.blocks: list[Block] = []

    def read(self, start: int) -> None:
        text, reach = self._text, 0
        while (start := max(start, self._taken)) < len(text):
            marked = taken = start
            if not (self._has_forms or _FIRST_MARKED_LINE.match(text, start)):
                if (line := _MARKED_LINE.search(text, start)) is None:
                    return
                marked = line.end() - 1
                start = max(start, text.rfind("\n\n", start, marked))
            # Where marks are dense, fewer and longer windows cost less.
            reach = 0 if marked - taken > _SPARSE else min(2 * reach + _SPARSE, self._window // 2)
            prose = _PROSE.search(text, marked + reach, start + self._window)
            start = self._read_from(start, prose.end() if prose else None)

    def _read_from(self, start: int, prose: int | None) -> int:
        """Take in at least one element, and say where to go on."""
        # The first letter of the prose shows whether the element before it is over.
        end = prose + 1 if prose else self._window_end(start)
        tops = self._tops(start, end)
        if len(tops) == 1 and prose and tops[0].start < prose:
            return self._read_from(start, None)
        if tops and (prose or end < len(self._text)):
            if len(tops) > 1 or prose:
                end = tops.pop().start
            else:
                tops[0], end = self._to_its_end(tops[0], end)
        for top in tops:
            if top.start >= self._taken:
                self._take(top)
        return end

    def _to_its_end(self, top: Top, end: int) -> tuple[Top, int]:
        """Follow an element that fills a window. Also says where to go on."""
        text, found, last = self._text, [*top.found], top
        head = text[top.start : min(top.end, top.start + _LONGEST_LEAD)].split("\n")
        lead = "".join(f"{line}\n" for line in head[: _LEAD_LINES.get(top.name, 0)])
        while end < len(text):
            # The last item or line is read again, since it may have closed the element.
            if top.name == "List" and found and len(found[-1].children) > 1:
                *items, again = found[-1].children
                start = again.start
                found[-1] = evolve(found[-1], children=items)
            elif lead:
                start = max(text.rfind("\n", 0, last.end) + 1, top.start + len(lead))
                start = start if end - start < self._window // 2 else end
            else:
                break
            end = self._window_end(start)
            last, *later = self._tops(start, end, lead)
            found += last.found
            if later:
                end = later[0].start
                break
        top = top._replace(end=max(top.end, last.end))
        if len(found) > len(top.found):
            children = tuple(child for block in found for child in block.children)
            top = top._replace(found=[evolve(found[0], end=top.end, children=children)])
        return top, end

    def _window_end(self, start: int) -> int:
        """The end of a line near the window's size."""
        return self._text.find("\n", start + self._window) + 1 or len(self._text)

    def _tops(self, start: int, end: int, lead: str = "") -> list[Top]:
        """The rest of a very long line is not parsed: it belongs to whatever the line is in."""
        parsed = min(end, start + 2 * self._window)
        if parsed < end and _TOO_DEEP.match(self._text, self._text.rfind("\n", 0, parsed) + 1):
            raise too_deep(AS_TEXT)
        window = Window(self._text, start, parsed, lead, self._grain)
        tops = window.tops(all_paragraphs=self._has_forms)
        if parsed < end and tops:
            end = trim_end(self._text, start, end) or end
            tops[-1].found[-1:] = [evolve(block, end=end) for block in tops[-1].found[-1:]]
            tops[-1] = tops[-1]._replace(end=end)
        return tops

    def _take(self, top: Top) -> None:
        if top.level:
            parsed = min(top.end, top.start + 2 * self._window)
            title = title_of(self._text[top.start : parsed], self._resolve)
            title += self._text[parsed : top.end]
            self.headings.append(Heading(top.level, title, top.start, top.end))
        elif top.name == "HtmlBlock":
            while table := self._html_tables.starting_in(max(top.start, self._taken), top.end):
                self.blocks.append(table)
                self._taken = table.end
        elif self._has_forms and top.name in ("Paragraph", "List"):
            whole = top.found[0] if top.found else Block(ContentType.NARRATIVE, top.start, top.end)
            block = as_form_if_one(whole, self._text[top.start : top.end])
            if block.kind is not ContentType.NARRATIVE:
                self.blocks.append(block)
        else:
            self.blocks += top.found

    def _resolve(self, link: Any) -> tuple[str, str] | None:
        return ("", "") if link["reference"].casefold() in self._defined else None

    @cached_property
    def _defined(self) -> set[str]:
        return {label.casefold() for label in _DEFINITION.findall(f"\n{self._text}")}
