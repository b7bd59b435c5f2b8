"""The format of one file's turns: its main style of opening, its speakers, and their slips."""

from typing import NamedTuple

from ..names import is_full_name, is_host, may_be_label
from ..times.stamps import date_in, stamp_ms
from .label_counts import LabelCounts, ParsedRow
from .openings import OpeningStyle, TurnOpening
from .speakers import NamesByLabel, SpeakersByStyle, is_titled

_MOST_EXPLAINED = 1500  # By one opening, or a lone label would explain a whole book.
_WORTH_OF_AN_OPENING = 100


class TurnFormat(NamedTuple):
    """One way to read a file's turns."""

    speakers_by_style: SpeakersByStyle
    """The main style first. Empty if turns have times and no names."""
    has_times: bool
    stamps_speech: bool
    """Whether rows start with a time as a rule, so that `10:30 works` does too."""
    has_stray_dates: bool

    @property
    def speakers(self) -> set[str]:
        """The names of all who speak."""
        return {name for names in self.speakers_by_style.values() for name in names.values()}

    def opening(self, parsed: ParsedRow) -> TurnOpening | None:
        """How the row opens a turn, if it does in this file."""
        found = parsed.openings
        if not found:
            return None
        if not self.has_times or (self.has_stray_dates and date_in(found[-1].start or "")):
            found = [opening for opening in found if opening.start is None]
        for style, names in self.speakers_by_style.items():
            for opening in found:
                if opening.style == style and (name := names.get(opening.name or "")):
                    return opening if name == opening.name else opening._replace(name=name)
        if not found or (last := found[-1]).name is not None:
            return None
        return last if self.stamps_speech or last.is_enclosed or not last.speech else None


def ranked_styles(totals: LabelCounts, speakers: SpeakersByStyle) -> list[OpeningStyle | None]:
    """The styles that have speakers, by how much text they explain, and `None` for times alone."""

    def rank(style: OpeningStyle) -> tuple[int, ...]:
        labelled = totals.styles[style].places
        places = [at for at, opening in labelled if opening.name in speakers[style]]
        spans = zip(places, [*places[1:], totals.characters], strict=True)
        explained = sum(min(b - a, _MOST_EXPLAINED) + _WORTH_OF_AN_OPENING for a, b in spans)
        # Of two readings of the same rows, the one that accounts for more marks is right.
        marks = (style.separator == ":", bool(style.time), style.name != "{}")
        return explained, *marks, style.alone, bool(style.separator)

    ranked = sorted(speakers, key=rank, reverse=True)
    return [*ranked, None] if totals.stamps else [*ranked]


def turn_format_of(
    totals: LabelCounts, speakers: SpeakersByStyle, main: OpeningStyle | None
) -> TurnFormat:
    """The format of a file whose turns mostly open in the style `main`."""
    chosen = {}
    if main and main in speakers:
        chosen[main] = speakers[main]
        for style in (style for style in totals.styles if style != main):
            names = {
                **_hosts_in_other_style(style, main, totals),
                **_speakers_in_other_style(style, main, totals, speakers),
            }
            if names:
                chosen[style] = names
    has_own_times = bool(main and main.time and (main.alone or main.time == "after"))
    stamps_speech = totals.stamped >= 0.3 * totals.rows and not has_own_times
    has_times = bool(main and main.time) or _has_times(totals)
    return TurnFormat(chosen, has_times, stamps_speech, totals.has_stray_dates)


def _has_times(totals: LabelCounts) -> bool:
    """Whether the file gives times, and not a number or two that look like one."""
    if totals.has_timed_headings or len(totals.stamps) >= max(2, 0.1 * totals.rows):
        return True
    clocks = [(row, stamp) for row, stamp in totals.stamps if ":" in stamp]
    if not clocks:
        return False
    first_row, first_stamp = clocks[0]
    is_early = first_row <= max(totals.rows / 4, 3)
    return is_early and (len(clocks) > 1 or stamp_ms(first_stamp) == 0)


def _hosts_in_other_style(
    style: OpeningStyle, main: OpeningStyle, totals: LabelCounts
) -> NamesByLabel:
    """The `Operator` of a call in which the others' names have a line of their own."""
    if not main.alone or style.lead or not (style.separator == ":" or style.alone):
        return {}
    return {label: label for label in totals.styles[style].counts if is_host(label)}


def _speakers_in_other_style(
    style: OpeningStyle, main: OpeningStyle, totals: LabelCounts, speakers: SpeakersByStyle
) -> NamesByLabel:
    """Who speaks in a style that is not the file's own. People who type are not consistent."""
    labels, names = totals.styles[style].counts, set(speakers[main].values())
    main_turns = sum(totals.styles[main].counts[label] for label in speakers[main])
    known = {label: label for label in labels if label in names}
    known_turns = sum(labels[label] for label in known)
    if main.separator in (".", "\t") and not main.time and style == main._replace(separator=":"):
        # Counsel and the court speak between the questions.
        return known | {label: label for label in labels if is_titled(label)}
    repeats_main = style.alone and main.alone and 2 * known_turns > main_turns
    is_roll_call = style.lead == "-" and style.alone
    if is_roll_call or not (style.is_marked or style.name != "{}" or repeats_main):
        return {}
    is_second_style = known_turns >= max(3, 0.1 * main_turns) and 2 * known_turns > labels.total()
    # Minutes quote the chat beside a call, where the same people have other names.
    is_beside = not (style.alone or main.alone) and bool(style.time) == bool(main.time)
    if is_second_style or (style.name == "<{}>" and (known or is_beside)):
        return {**known, **speakers.get(style, {})}
    # A row that lacks what sets the file's openings apart is speech, even if it names a speaker.
    is_bold = style.name == "**{}**"
    if not is_bold and ((main.time and not style.time) or main.alone != style.alone):
        return {}
    if is_bold and style.name == main.name and (style.separator or style.alone == main.alone):
        known |= {label: label for label in labels if may_be_label(label) and is_full_name(label)}
    is_closed = style.separator or style.alone or style.time
    return known if is_closed and style.lead in ("", main.lead) else {}
