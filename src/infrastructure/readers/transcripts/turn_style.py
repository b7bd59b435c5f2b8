"""How one file opens its turns: the shape that recurs and explains the most of it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .census import Census
from .examination import is_heard
from .layout import Row
from .openers import EXAMINED, Opener, Shape, readings
from .speakers import is_surely_person
from .stamps import has_date

_LABELLED = Shape("{}", separator=":")
_MIN_STAMPED_SHARE = 0.3
_MIN_VARIANT_SHARE = 0.1


class Style(NamedTuple):
    """One file's way to open a turn."""

    shape: Shape | None
    casts: Mapping[Shape, Mapping[str, int]]
    """Who speaks, and how often, in that shape and in any variant that the file uses too."""
    stamps_speech: bool
    """Whether lines start with a time as a rule, so that `10:30 works` does too."""
    has_stray_dates: bool
    """Whether a time with a date is the exception, as in a title or a footer."""

    def opener(self, row: Row) -> Opener | None:
        """`row` as an opener, if it is one in this file."""
        found = readings(row)
        if self.has_stray_dates and any(has_date(opener.start or "") for opener in found):
            found = [o for o in found if o.start is None and o.speech]
        for shape, cast in self.casts.items():
            for opener in found:
                if opener.shape == shape and opener.name in cast:
                    return opener
        if not found or (last := found[-1]).name is not None:
            return None
        return last if self.stamps_speech or last.is_enclosed or not last.speech else None


def find_style(rows: Iterable[Row], *, lenient: bool) -> Style:
    """With `lenient`, any label that recurs will do if no label looks like a person."""
    census = Census(rows)
    casts = {shape: cast for shape in census.tallies if (cast := census.cast(shape))}
    if lenient and not casts and not census.stamped:
        casts = {shape: cast for shape in census.tallies if (cast := census.recurring(shape))}
    stamps_speech = census.stamped >= _MIN_STAMPED_SHARE * census.lines
    dated = census.dates[True]
    has_stray_dates = 0 < dated < census.dates[False] or dated == 1 < census.lines // 2
    if not casts:
        return Style(None, {}, stamps_speech, has_stray_dates)
    main = max(
        casts,
        key=lambda s: (census.explained(s, casts[s]), *_marks(s)),
    )
    chosen = {main: casts[main]}
    for shape, tally in census.tallies.items():
        if shape != main and (cast := _variant(shape, tally.names, casts, main)):
            chosen[shape] = cast
    if EXAMINED in casts:  # Counsel and the court speak between the questions.
        chosen[EXAMINED] = casts[EXAMINED]
        labels = census.tallies[_LABELLED].names
        chosen[_LABELLED] = casts.get(_LABELLED, Counter()) | Counter(filter(is_heard, labels))
    return Style(main, chosen, stamps_speech and not (main.alone and main.time), has_stray_dates)


def _marks(shape: Shape) -> tuple[bool, ...]:
    """Of two readings of the same lines, the one that accounts for more marks is right."""
    return ":" in shape.separator, bool(shape.time), shape.alone, shape.name == "*{}*"


def _variant(
    shape: Shape, names: Counter[str], casts: Mapping[Shape, Counter[str]], main: Shape
) -> Counter[str]:
    """Who speaks in a shape that is not the file's own. People who type are not consistent."""
    known = Counter({name: count for name, count in names.items() if name in casts[main]})
    is_marked = ":" in shape.separator or shape.name != "{}" or bool(shape.time)
    is_echo = shape.is_bare_name and main.alone and 2 * known.total() > casts[main].total()
    if not (is_marked or is_echo) or (
        shape.lead == "-" and shape.alone
    ):  # A list of those present.
        return Counter()
    is_frequent = known.total() >= max(3, _MIN_VARIANT_SHARE * casts[main].total())
    if is_frequent and 2 * known.total() > names.total():
        return casts.get(shape, known)
    # A line that lacks what sets the file's openers apart is speech, even if it names a speaker.
    if shape.name != "**{}**" and ((main.time and not shape.time) or main.alone != shape.alone):
        return Counter()
    if shape.name == main.name == "**{}**" and (shape.separator or shape.alone == main.alone):
        known.update({n: c for n, c in names.items() if is_surely_person(n) and n not in known})
    is_closed = shape.separator or shape.alone or shape.time
    return known if is_closed and shape.lead in ("", main.lead) else Counter()
