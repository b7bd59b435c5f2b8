"""Rows to turns, headings and notes, once it is known what opens a turn."""

import re
from collections.abc import Callable, Collection, Iterable

from attrs import define, field

from ...content.ledger import Ledger
from ..lines import ends_sentence
from ..names import heads_notes, is_full_name, is_phrase
from ..times.clock import CLOCK
from .exporters import is_exporter_line
from .label_counts import ParsedRow
from .openings import OpeningStyle, TurnOpening
from .rows import RowKind, TextRow

NUMBERED_PART = re.compile(r"[^\W\d_]{3,10} (?:[IVX]{1,6}|\d{1,2}(?=\.$))(?:[.:].{0,100})?")
"""A row such as `SCENE II.`"""
_UNMARKED_HEADING = re.compile(
    r"([*_])(?P<italic>[^\s*_\[(][^*_]{0,100})\1|BY (?:MRS?|MS|DR)\. [A-Z][\w' -]{1,40}:"
)
_ONLY_A_TIME = re.compile(rf"(?::? ?[\[(]{CLOCK}[\])])?")  # As in "**Break:** [10:02]".
_LONGEST_HEADING = 100
BELOW_ANY_HEADING = 7
"""The level of a heading that only its type or its number marks."""
RESUMPTION = TurnOpening(OpeningStyle(""), None, "")
"""Stands for the opening of a turn that goes on below a heading."""


@define
class Turn:
    """Somebody's speech or, with no `opening`, a heading or a note."""

    row: TextRow
    opening: TurnOpening | None
    speaker: str | None = None
    start: str | None = None
    end: str | None = None
    said: list[TextRow] = field(factory=list)
    """The text, without the opening."""

    @property
    def name(self) -> str | None:
        """The name in its own opening. A turn that only goes on has a speaker, but no name."""
        return self.opening.name if self.opening else None

    @property
    def role(self) -> str:
        """The office or the firm beside its name."""
        return self.opening.role if self.opening else ""

    @property
    def has_name_alone(self) -> bool:
        """Whether a name on a row of its own opens it, with no time to vouch for the name."""
        opening = self.opening
        return bool(opening and opening.name and opening.style.alone and not self.start)

    @property
    def text(self) -> str:
        """All of it on one line."""
        return " ".join([row.text for row in self.said])


def note(row: TextRow, text: str | None = None) -> Turn:
    """Text that is nobody's speech: that of `row`, unless another is given."""
    return Turn(row, None, said=[row if text is None else row._replace(text=text)])


class Scanner:
    """Reads one file's turns. What opens them, and what it leaves out, goes into the ledger."""

    def __init__(
        self,
        found: Iterable[ParsedRow],
        opening_of: Callable[[ParsedRow], TurnOpening | None],
        speakers: Collection[str],
        ledger: Ledger,
    ) -> None:
        self.turns: list[Turn] = []
        self.unopened: list[ParsedRow] = []
        """The rows with a label that opened no turn."""
        self._ledger = ledger
        self._open: Turn | None = None
        self._speaker: str | None = None
        self._is_timed = False
        self._interrupted: Turn | None = None
        """The turn that a heading has just broken into."""
        for parsed in found:
            row = parsed.row
            if row.kind is RowKind.RULE and not self._is_in_table(row):
                ledger.drop("rules", row.text, amount=1)
                self._open = None if self._open and self._open.said else self._open
            elif is_exporter_line(row.text, speakers):
                ledger.drop("exporter_lines", row.text, amount=1)
            else:
                self._read(parsed, opening_of(parsed))

    def _is_in_table(self, rule: TextRow) -> bool:
        turn = self._open
        return bool(turn and turn.opening and turn.said and rule.text[0] == "|")

    def _read(self, parsed: ParsedRow, opening: TurnOpening | None) -> None:
        row, above = parsed.row, self._open
        interrupted, self._interrupted = self._interrupted, None
        if opening and not _only_looks_so(row, opening, above):
            self._begin(row, opening)
            if opening.name is None and len(parsed.openings) > 1:  # A label follows the time.
                self.unopened.append(parsed)
        elif heading := _as_heading(row, above):
            self.turns.append(note(heading))
            if not heads_notes(heading.text):
                self._interrupted = above if above and above.opening and above.said else interrupted
            self._open = None
            self._speaker = self._speaker if self._is_timed else None
        elif interrupted and _may_resume(parsed):
            self._speaker = interrupted.speaker
            self._open = Turn(row, RESUMPTION, interrupted.speaker, said=[row])
            self.turns.append(self._open)
        elif above and above.opening and _may_hold(above, row):
            above.said.append(row)
            if parsed.openings:
                self.unopened.append(parsed)
        elif above and _goes_on_with_note(parsed, above.said[-1] if above.said else above.row):
            above.said.append(row)
        else:
            self._open = note(row)
            self.turns.append(self._open)

    def _begin(self, row: TextRow, opening: TurnOpening) -> None:
        above = self._open
        self._ledger.account_for(row.text.removesuffix(opening.speech))
        turn = Turn(row, opening, opening.name, opening.start, opening.end)
        if opening.speech:
            turn.said.append(TextRow(row.number, 0, RowKind.TEXT, opening.speech))
        if opening.name:
            self._speaker = opening.name
            self._is_timed = bool(opening.start or opening.style.time)
        else:  # A time does not end what somebody is saying.
            turn.speaker = self._speaker
        # A time on a row of its own belongs to the name above it, or else to the turn below.
        if above and above.opening and not above.said:
            if opening.name is None and above.start is None:
                turn.opening, turn.row = above.opening, above.row
                self.turns.pop()
            elif above.opening.name in (None, opening.name):  # Some exports write a name twice.
                self.turns.pop()
                if turn.start is None:
                    turn.start, turn.end = above.start, above.end
        self._open = turn
        self.turns.append(turn)


def _may_resume(parsed: ParsedRow) -> bool:
    """Whether the row below a heading is prose, and no list, field or remark of an editor's."""
    row = parsed.row
    is_remark = row.text[0] in "*_[(<!" and row.text.rstrip(".")[-1] in "*_])>"
    is_field = any(o.name and o.style.is_marked and not is_phrase(o.name) for o in parsed.openings)
    return row.kind is RowKind.TEXT and not (row.bullet or is_remark or is_field)


def _goes_on_with_note(parsed: ParsedRow, above: TextRow) -> bool:
    """A note is a paragraph or a listing. Each field, item and row of a table is its own."""
    row = parsed.row
    is_apart = row.gap or row.bullet or parsed.has_label or RowKind.TABLE in (row.kind, above.kind)
    return not is_apart or row.kind is above.kind is RowKind.CODE


def _may_hold(turn: Turn, row: TextRow) -> bool:
    """Whether `row` can be part of `turn`. A table is only where a name heads a whole section."""
    return row.kind is not RowKind.TABLE or bool(turn.opening and not turn.opening.speech)


def _only_looks_so(row: TextRow, opening: TurnOpening, above: Turn | None) -> bool:
    """Whether a row that could open a turn is a heading, or goes on with the turn above."""
    if not opening.speech and _UNMARKED_HEADING.fullmatch(row.text) and row.text[-1] == ":":
        return True
    if above is None or above.opening is None or above.opening.name is None:
        return False
    if above.said:  # Wrapping can put the end of "I yield to Mr. Ek." at the start of a row.
        last = above.said[-1].text[-1]
        return opening.style.separator == "." and not row.gap and (last.islower() or last == ",")
    if opening.name is None:  # Below a name that has its time, "10:30" is an answer.
        return above.start is not None
    # So is a word below a name and a time. With no times, `rosters` tells such rows apart.
    is_timed = bool(above.opening.style.time)
    return is_timed and opening.style.is_bare_name and not is_full_name(opening.name)


def _as_heading(row: TextRow, above: Turn | None) -> TextRow | None:
    """`row` if it is a heading: marked as one, or a short row all in bold or italics."""
    if row.kind is not RowKind.TEXT or len(row.text) > 2 * _LONGEST_HEADING:
        return row if row.kind is RowKind.HEADING else None
    found = _UNMARKED_HEADING.fullmatch(row.text)
    is_heading = bool(found and not found["italic"])
    if row.gap and not (row.bullet or (above and not above.said)):
        is_bold = 0 < row.bold_end <= _LONGEST_HEADING
        is_set_apart = found or (is_bold and _ONLY_A_TIME.fullmatch(row.text, row.bold_end))
        is_heading |= bool(is_set_apart and not ends_sentence(row.text))
        is_heading |= bool(row.text[:3].isupper() and NUMBERED_PART.fullmatch(row.text))
    if not is_heading:
        return None
    text = (found and found["italic"]) or row.text
    return row._replace(kind=RowKind.HEADING, text=text, level=BELOW_ANY_HEADING)
