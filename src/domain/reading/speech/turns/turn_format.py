"""How one file opens its turns: a shape that recurs, its speakers, and their slips."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..evidence import share
from ..lines import ends_sentence
from ..names import (
    choose_speakers,
    is_full_name,
    is_link,
    is_name,
    is_phrase,
    may_be_label,
    may_speak,
)
from ..times.stamps import date_in, stamp_ms
from .label_counts import LabelCounts, ParsedRow, StyleLabels
from .openings import OpeningStyle, TurnOpening

_MOST_EXPLAINED = 1500  # By one opening, or a lone label would explain a whole book.
_WORTH_OF_AN_OPENING = 100
_NEARLY_ALL = 0.9
_SENDER_WORDS = ("From", "from", "Von", "De", "Da", "Van")

NamesByLabel = Mapping[str, str]
"""The speaker that each label names."""


class TurnFormat(NamedTuple):
    """One way to read a file's turns."""

    style: OpeningStyle | None
    """`None` if turns have times and no names."""
    speakers_by_style: Mapping[OpeningStyle, NamesByLabel]
    """In that shape, and in any other that the file uses too."""
    has_times: bool
    stamps_speech: bool
    """Whether rows start with a time as a rule, so that `10:30 works` does too."""
    has_stray_dates: bool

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


def ranked_styles(
    totals: LabelCounts, speakers_by_style: Mapping[OpeningStyle, NamesByLabel]
) -> list[OpeningStyle | None]:
    """The shapes that have speakers, by how much of the text they explain. Times alone are last."""

    def rank(style: OpeningStyle) -> tuple[int, ...]:
        places = [
            at
            for at, opening in totals.styles[style].places
            if opening.name in speakers_by_style[style]
        ]
        spans = zip(places, [*places[1:], totals.characters], strict=True)
        explained = sum(min(b - a, _MOST_EXPLAINED) + _WORTH_OF_AN_OPENING for a, b in spans)
        # Of two readings of the same rows, the one that accounts for more marks is right.
        return explained, style.separator == ":", bool(style.time), style.name != "{}", style.alone

    return [*sorted(speakers_by_style, key=rank, reverse=True), *[None] * bool(totals.stamps)]


def turn_format_of(
    totals: LabelCounts,
    speakers_by_style: Mapping[OpeningStyle, NamesByLabel],
    main: OpeningStyle | None,
) -> TurnFormat:
    """The habit of a file whose turns mostly open in the shape `main`."""
    chosen = {main: speakers_by_style[main]} if main and main in speakers_by_style else {}
    for style in totals.styles if main and chosen else ():
        if (
            main
            and style != main
            and (names := _speakers_in_other_style(style, main, totals, speakers_by_style))
        ):
            chosen[style] = names
    has_own_times = bool(main and main.time and (main.alone or main.time == "after"))
    stamps_speech = totals.stamped >= 0.3 * totals.rows and not has_own_times
    has_times = bool(main and main.time) or _has_times(totals)
    return TurnFormat(main, chosen, has_times, stamps_speech, totals.has_stray_dates)


def _has_times(totals: LabelCounts) -> bool:
    """Whether times are a habit, and not a number or two that look like one."""
    clocks = [(at, stamp) for at, stamp in totals.stamps if ":" in stamp]
    if len(totals.stamps) >= max(2, 0.1 * totals.rows):
        return True
    is_early = bool(clocks) and clocks[0][0] <= max(totals.rows / 4, 3)
    return is_early and (len(clocks) > 1 or stamp_ms(clocks[0][1]) == 0)


def find_speakers(totals: LabelCounts, *, lenient: bool) -> dict[OpeningStyle, NamesByLabel]:
    """Who speaks in each shape. With `lenient`, any label that recurs will do, failing others."""
    speakers_by_style = {
        s: names
        for s, labels in totals.styles.items()
        if (names := _speakers_in(s, labels, totals))
    }
    if lenient and not speakers_by_style and not totals.stamped:
        recurring = {
            style: {label: label for label, count in labels.counts.items() if count > 1}
            for style, labels in totals.styles.items()
        }
        return {style: names for style, names in recurring.items() if names}
    return speakers_by_style


def _speakers_in(style: OpeningStyle, labels: StyleLabels, totals: LabelCounts) -> NamesByLabel:
    names = _without_constant_words(labels.counts)
    counts: Counter[str] = Counter()
    for label, count in labels.counts.items():
        counts[names[label]] += count
    if style.time in ("before", "after", "above", "below") and style.separator != ".":
        speakers = _with_times(style, counts, totals)
    else:
        # Labels above the first that recurs are a header, unless they open a sentence.
        for _, opening in labels.places:
            if counts[name := names[opening.name or ""]] > 1:
                break
            if opening.speech and not ends_sentence(opening.speech):
                del counts[name]
        speakers = (
            _labelled(counts, totals) if style.is_marked else _unmarked(style, counts, totals)
        )
    return {label: name for label, name in names.items() if name in speakers}


def _with_times(style: OpeningStyle, counts: Counter[str], totals: LabelCounts) -> set[str]:
    """Beside a time, any display name will do, if most times have one and names recur."""
    if style.name == "<{}>" and counts.total() > len(counts):
        return set(counts)
    # A time with no name may be an event, if nothing like a word follows it.
    entries = max(counts.total(), totals.stamped_words if style.time == "before" else 0)
    names = choose_speakers(counts, entries)
    covered = sum(counts[name] for name in names)
    recurs = covered > len(names)
    if style.separator == ":" or style.name in ("[{}]", "<{}>"):
        is_uniform = recurs and covered >= 0.75 * entries
        return {name for name in counts if name[0] not in "*=<"} if is_uniform else names
    # Short speech and headings look the same, but neither recur nor read like names.
    is_named = not style.lead and share(map(is_name, names)) >= 0.5
    if style.time == "after" and not style.alone:  # Or else "See you at 10:30 then".
        return {name for name in names if recurs and (counts[name] > 1 or is_name(name))}
    return names if recurs or is_named else set()


def _labelled(counts: Counter[str], totals: LabelCounts) -> set[str]:
    """A label that comes once must be written as a name is, or as the regulars are."""
    names = choose_speakers(counts, counts.total() + totals.unlabelled)
    has_handles = not names or any(counts[name] > 1 and not is_name(name) for name in names)
    has_handles = has_handles or not any(counts[name] > 1 for name in names)
    names = {name for name in names if counts[name] > 1 or is_name(name) or has_handles}
    # "One more thing:" recurs too, but far less than the names around it.
    phrases = {name for name in names if is_phrase(name) and name[1:].islower()}
    return names - {name for name in phrases if not may_speak(name, counts[name], counts.total())}


def _unmarked(style: OpeningStyle, counts: Counter[str], totals: LabelCounts) -> set[str]:
    """Any short line, sentence or heading has such a shape, so its labels must come often."""
    total = counts.total()
    if total == len(counts):
        return set()
    names = {name for name, count in counts.items() if may_speak(name, count, total)}
    regulars = {name for name in names if counts[name] > 1}
    turns = sum(counts[name] for name in regulars)
    if style.name != "{}":
        return names if regulars and 2 * turns >= len(names) else set()
    guests = set(filter(_is_titled if style.separator == "." else is_full_name, names))
    if style.separator == ".":  # "Absolutely." looks like "Horatio.", but opens few paragraphs.
        titled = sum(counts[name] for name in regulars & guests)
        if 2 * titled >= turns:
            return guests if 2 * titled > totals.stamped + totals.unlabelled else set()
        paragraphs = totals.paragraphs if totals.paragraphs > len(regulars) else totals.rows / 2
        return regulars | guests if 2 * turns >= paragraphs and len(regulars) > 1 else set()
    if share(map(is_name, regulars)) >= 0.5:
        regulars = {name for name in regulars if is_name(name) or 10 * counts[name] >= turns}
    return regulars | guests if regulars else set()


def _is_titled(label: str) -> bool:
    """Whether capitals or a title tell `label` from a short sentence."""
    *others, last = label.split()
    return is_name(label) and ((len(last) > 1 and last.isupper()) or _has_title(others))


def _has_title(words: list[str]) -> bool:
    titles = ("Chair", "Senator", "Secretary", "Judge", "Justice", "General", "Admiral", "The")
    return bool(words) and (words[0].endswith(".") or words[0].startswith(titles))


def _without_constant_words(counts: Counter[str]) -> dict[str, str]:
    """Each label without the words that nearly all have: `From Al to Everyone`, `Al said`."""
    words = {label: label.split() for label in counts}
    needed = _NEARLY_ALL * counts.total()
    firsts: Counter[str] = Counter()
    later: Counter[str] = Counter()
    for label, (first, *rest) in filter(lambda item: item[1], words.items()):
        firsts[first] += counts[label]
        later.update(dict.fromkeys(rest, counts[label]))
    lead = next((word for word in _SENDER_WORDS if firsts[word] >= needed), None)
    ends = {
        word
        for word, count in later.items()
        if count >= needed
        if (word.islower() and not is_link(word) and len(counts) > 1) or (lead and len(word) <= 4)
        if lead or not any(map(str.islower, firsts))
    }
    ends = {word for word in ends if word.islower()} or ends & {"To"}

    def name(own: list[str]) -> str:
        own = own[1:] if own[:1] == [lead] and (ends or lead == "From") else own
        stop = next((at for at, word in enumerate(own) if at and word in ends), len(own))
        return " ".join(own[:stop]).removesuffix(" to Everyone")

    return {label: name(own) or label for label, own in words.items()}


def _speakers_in_other_style(
    style: OpeningStyle,
    main: OpeningStyle,
    totals: LabelCounts,
    speakers_by_style: Mapping[OpeningStyle, NamesByLabel],
) -> NamesByLabel:
    """Who speaks in a shape that is not the file's own. People who type are not consistent."""
    labels, speakers = totals.styles[style].counts, set(speakers_by_style[main].values())
    turns = sum(totals.styles[main].counts[label] for label in speakers_by_style[main])
    known = {label: label for label in labels if label in speakers}
    count = sum(labels[label] for label in known)
    if main.separator in (".", "\t") and not main.time and style == main._replace(separator=":"):
        # Counsel and the court speak between the questions.
        return known | {label: label for label in labels if _is_titled(label)}
    is_echo = style.alone and main.alone and 2 * count > turns
    is_roll_call = style.lead == "-" and style.alone
    if is_roll_call or not (style.is_marked or style.name != "{}" or is_echo):
        return {}
    # Minutes quote the chat beside a call, where the same people have other names.
    is_beside = not (style.alone or main.alone) and bool(style.time) == bool(main.time)
    is_chat = style.name == "<{}>" and (count or is_beside)
    if (count >= max(3, 0.1 * turns) and 2 * count > labels.total()) or is_chat:
        return {**known, **speakers_by_style.get(style, {})}
    # A row that lacks what sets the file's openings apart is speech, even if it names a speaker.
    is_bold = style.name == "**{}**"
    if not is_bold and ((main.time and not style.time) or main.alone != style.alone):
        return {}
    if is_bold and style.name == main.name and (style.separator or style.alone == main.alone):
        known |= {label: label for label in labels if may_be_label(label) and is_full_name(label)}
    is_closed = style.separator or style.alone or style.time
    return known if is_closed and style.lead in ("", main.lead) else {}
