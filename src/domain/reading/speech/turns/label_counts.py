"""How often each style of opening comes in a file, and with which labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from attrs import define, field

from ..lines import ends_sentence
from ..names import is_link, is_name, is_phrase
from ..times.stamps import date_in, is_stamp
from .exporters import is_exporter_line
from .openings import OpeningStyle, TurnOpening, possible_openings
from .rows import RowKind, TextRow


class ParsedRow(NamedTuple):
    """A row, and the ways in which it could open a turn where it stands."""

    row: TextRow
    openings: list[TurnOpening]

    @property
    def is_time_mark(self) -> bool:
        """Whether the row is a time and nothing else."""
        return any(opening.name is None and not opening.speech for opening in self.openings)

    @property
    def awaits_speech(self) -> bool:
        """Whether the row is a label whose speech must follow on the next row."""
        return self.has_label and not self.openings[0].speech

    @property
    def has_label(self) -> bool:
        """Whether more than a full stop or the end of the row sets a name apart."""
        own = (o.style for o in self.openings if o.name and o.style.time not in ("above", "below"))
        return any(style.is_marked or style.name != "{}" for style in own)


def parse_rows(rows: Iterable[TextRow]) -> list[ParsedRow]:
    """Each row with its readings. A name on a row of its own may have its time on the next one."""
    found = [ParsedRow(row, possible_openings(row)) for row in rows]
    for at, (_, openings) in enumerate(found):
        if _may_be_one_word(openings) and all(row.has_label for row in found[at + 1 : at + 2]):
            del openings[0]
        for opening in list(filter(_is_name_alone, openings)):
            for place, other in (("above", at - 1), ("below", at + 1)):
                if 0 <= other < len(found) and found[other].is_time_mark:
                    openings.insert(0, opening._replace(style=opening.style._replace(time=place)))
    return found


def _may_be_one_word(openings: list[TurnOpening]) -> bool:
    """Whether the row is such as `Speaker: Right`, which names somebody only if speech follows."""
    if len(openings) < 2 or openings[0].speech:
        return False
    return openings[1].name is not None and openings[1].speech == openings[0].name


def _is_name_alone(opening: TurnOpening) -> bool:
    style = opening.style
    return style.alone and style.separator != "." and bool(opening.name) and not opening.start


@define
class StyleLabels:
    """The labels in one style."""

    counts: Counter[str] = field(factory=Counter)
    places: list[tuple[int, TurnOpening]] = field(factory=list)
    """Each opening, after so many characters."""


class LabelCounts:
    """Counts the labels in each style, and the times that come with speech."""

    def __init__(self, found: list[ParsedRow]) -> None:
        self.styles: defaultdict[OpeningStyle, StyleLabels] = defaultdict(StyleLabels)
        self.rows = self.paragraphs = self.characters = 0
        self.stamped = 0
        """Rows that start with a time, and go on."""
        self.stamped_words = 0
        """Those of them that go on with a word."""
        self.unlabelled = 0
        """Times on a row of their own, with no name above or below."""
        self.stamps: list[tuple[int, str]] = []
        """Each time, after so many rows."""
        self.has_timed_headings = False
        rows = [parsed for parsed in found if parsed.row.kind is not RowKind.RULE]
        for above, current, below in zip([None, *rows], rows, [*rows[1:], None], strict=False):
            self._count(above, current, below)

    @property
    def has_stray_dates(self) -> bool:
        """Whether a time with a date is the exception, as in a title or a footer."""
        edges = self.stamps[:20] + self.stamps[20:][-5:]
        dated = sum(1 for _, stamp in edges if date_in(stamp))
        return 0 < 2 * dated < len(edges) or dated == 1 < self.rows // 2

    def _count(self, above: ParsedRow | None, current: ParsedRow, below: ParsedRow | None) -> None:
        row, openings = current
        if is_exporter_line(row.text):
            return
        has_name_beside = (above and above.awaits_speech) or (below and below.has_label)
        if current.is_time_mark and below and not has_name_beside:
            self.unlabelled += 1
        self._count_labels(above, current, below)
        if openings and openings[-1].name is None and (speech := openings[-1].speech):
            self.stamped += 1
            if speech[0].isalnum():
                self.stamped_words += 1
        if stamp := next((opening.start for opening in openings if opening.start), None):
            self.stamps.append((self.rows, stamp))
        self.rows += 1
        if row.gap:
            self.paragraphs += 1
        if row.level and current.is_time_mark:
            self.has_timed_headings = True
        self.characters += len(row.text)

    def _count_labels(
        self, above: ParsedRow | None, current: ParsedRow, below: ParsedRow | None
    ) -> None:
        """Count the row's first label in each style. A name and a firm are no name and speech."""
        has_role = any(opening.role for opening in current.openings)
        seen = set()
        for opening in current.openings:
            is_new = opening.style not in seen and not (has_role and opening.style.is_plain_dash)
            if opening.name and is_new and _may_open(opening, above, below):
                seen.add(opening.style)
                labels = self.styles[opening.style]
                labels.counts[opening.name] += 1
                labels.places.append((self.characters, opening))


def _may_open(opening: TurnOpening, above: ParsedRow | None, below: ParsedRow | None) -> bool:
    """Whether a reading counts towards its label. A known speaker opens a turn all the same."""
    style = opening.style
    if style.separator == "." and (opening.speech or (below.row.text if below else "")).isupper():
        return False  # Among capitals, capitals mark nothing.
    if style.time and not style.alone:
        return True
    is_awaited = above and above.awaits_speech
    if not style.alone:
        return not (_is_value(opening.speech) or (is_awaited and not is_name(opening.name)))
    if below is None or below.row.kind is RowKind.HEADING:
        return False
    if style.time in ("before", "after"):
        is_first = style.time == "before"
        return not any(
            (o.style == style and not is_phrase(o.name)) if o.name else is_first
            for o in below.openings
        )
    if below.is_time_mark:
        return style.time == "below" and not (above and above.is_time_mark)
    is_signature = above and above.row.text.endswith(",")
    return not (style.is_bare_name and (is_signature or is_awaited) and not opening.role)


def _is_value(speech: str) -> bool:
    """Whether `speech` is only names and numbers, as in `Present: Al Ek` or `Sync: March 4`."""
    words = [word for word in speech[:200].split() if not is_link(word)]
    is_titled = any(map(str.istitle, words)) and not any(map(str.islower, words))
    return (len(words) > 1 and is_titled and not ends_sentence(speech)) or (
        speech[:1] == "[" and is_stamp(speech)
    )
