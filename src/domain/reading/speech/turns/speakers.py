"""Which of the labels in each style of opening are speakers."""

from collections import Counter
from collections.abc import Mapping

from ..evidence import share
from ..lines import ends_sentence
from ..names import choose_speakers, is_full_name, is_host, is_link, is_name, is_phrase, may_speak
from .label_counts import LabelCounts, StyleLabels
from .openings import OpeningStyle

_NEARLY_ALL = 0.9
_SENDER_WORDS = ("From", "from", "Von", "De", "Da", "Van")

NamesByLabel = Mapping[str, str]
"""The speaker that each label names: `Al` for `From Al to Everyone`."""
SpeakersByStyle = Mapping[OpeningStyle, NamesByLabel]


def find_speakers(totals: LabelCounts, *, lenient: bool) -> SpeakersByStyle:
    """Who speaks in each style. With `lenient`, any label that recurs will do, failing others."""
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
    if style.time and style.separator != ".":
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
    if style.time == "after" and not style.alone:  # Or else "On 3 May at 10:30, Al wrote".
        names = {name for name in names if recurs and (counts[name] > 1 or is_name(name))}
        return names if len(names) > 1 or all(map(is_full_name, names)) else set()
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
    """Any short line, sentence or heading has such a style, so its labels must come often."""
    total = counts.total()
    if total == len(counts):
        return set()
    names = {name for name, count in counts.items() if may_speak(name, count, total)}
    regulars = {name for name in names if counts[name] > 1}
    turns = sum(counts[name] for name in regulars)
    if style.name != "{}":
        return names if regulars and 2 * turns >= len(names) else set()
    guests = set(filter(is_titled if style.separator == "." else _is_person, names))
    if style.separator == ".":  # "Absolutely." looks like "Horatio.", but opens few paragraphs.
        titled = sum(counts[name] for name in regulars & guests)
        if 2 * titled >= turns:
            return guests if 2 * titled > totals.stamped + totals.unlabelled else set()
        paragraphs = totals.paragraphs if totals.paragraphs > len(regulars) else totals.rows / 2
        return regulars | guests if 2 * turns >= paragraphs and len(regulars) > 1 else set()
    if share(map(is_name, regulars)) >= 0.5:
        regulars = {name for name in regulars if is_name(name) or 10 * counts[name] >= turns}
    return regulars | guests if regulars else set()


def _is_person(label: str) -> bool:
    return is_full_name(label) or is_host(label)


def is_titled(label: str) -> bool:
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
        if lead or word in ("said", "says", "wrote") or not any(map(str.islower, firsts))
    }
    ends = {word for word in ends if word.islower()} or ends & {"To"}

    def name(own: list[str]) -> str:
        own = own[1:] if own[:1] == [lead] and (ends or lead == "From") else own
        stop = next((at for at, word in enumerate(own) if at and word in ends), len(own))
        return " ".join(own[:stop]).removesuffix(" to Everyone")

    return {label: name(own) or label for label, own in words.items()}
