"""How one file opens its turns, learned from all of its lines."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from .lines import Line, ends_sentence
from .speakers import choose_speakers, is_name, may_be_person
from .turn_openers import Family, Opener, named_opener, timed_opener

_MIN_STAMPED_SHARE = 0.3
_MAX_SUBTITLE_CHARS = 40
_MEET_TITLE_END = (" - Transcript", " – Transcript")


class Style(NamedTuple):
    speakers: Collection[str]
    stands_alone: bool
    """Whether names have a line to themselves."""
    stamps_speech: bool
    """Whether lines start with a time as a rule, so that `10:30 works` does too."""


def find_style(lines: Iterable[Line]) -> Style:
    census = _Census()
    for line in lines:
        census.count(line)
    speakers: set[str] = set()
    stands_alone, most = False, 0
    for family, labels in census.labels.items():
        names = census.speakers(family)
        covered = sum(labels[name] for name in names)
        if covered > most:
            speakers, stands_alone, most = names, family.stands_alone, covered
    stamps_speech = census.stamped >= _MIN_STAMPED_SHARE * census.lines
    return Style(speakers, stands_alone, stamps_speech and not stands_alone)


class _Census:
    """Counts the labels of each family, and the times that come with no label."""

    def __init__(self) -> None:
        self.labels: defaultdict[Family, Counter[str]] = defaultdict(Counter)
        self.lines = 0
        self.stamped = 0
        self._unlabelled = 0
        self._subtitled: set[str] = set()
        self._above: Opener | None = None
        self._mid_sentence = False

    def count(self, line: Line) -> None:
        named, timed = named_opener(line.text), timed_opener(line.text, with_speech=True)
        opener = named or timed
        self.lines += 1
        self.stamped += bool(timed and timed.speech)
        if self._above is not None and not self._above.speech:
            self._count_heading(self._above, below=opener)
        if named and named.family and named.name and not named.family.stands_alone:
            self._count_inline(named.family, named.name, named, line)
        elif timed and timed.speech:
            self._unlabelled += 1
        dates_a_name = not named and timed and self._above and not self._above.speech
        self._above = None if dates_a_name else opener
        self._mid_sentence = bool(self.labels) and not opener and not ends_sentence(line.text)

    def speakers(self, family: Family) -> set[str]:
        labels = self.labels[family]
        if not family.stands_alone:
            names = choose_speakers(labels, labels.total() + self._unlabelled)
            return names - {name for name in self._subtitled if labels[name] == 1}
        names = choose_speakers(labels, max(labels.total(), self._unlabelled))
        # Short speech beside a time looks the same, but neither recurs nor reads like names.
        covered = sum(labels[name] for name in names)
        is_cast = covered > len(names) or 2 * sum(map(is_name, names)) >= len(names)
        return names if is_cast else set()

    def _count_heading(self, opener: Opener, below: Opener | None) -> None:
        """Count a line with no speech of its own, now that the line below is known."""
        if opener.family is None or opener.name is None:
            self._unlabelled += below is None
        elif opener.family.stands_alone and (below is None or below.family != opener.family):
            self.labels[opener.family][opener.name] += 1

    def _count_inline(self, family: Family, name: str, opener: Opener, line: Line) -> None:
        # Wrapping can put any "word:" at the start of a line.
        if self._mid_sentence and not line.gap and not is_name(name):
            return
        is_above_all_turns = self.labels[family].total() == len(self._subtitled)
        if is_above_all_turns and not (may_be_person(name) or ends_sentence(opener.speech)):
            return  # "Date: 4 March"
        if is_above_all_turns and _is_subtitled(opener):
            self._subtitled.add(name)
        self.labels[family][name] += 1


def _is_subtitled(opener: Opener) -> bool:
    """Whether a line reads like "Weekly Sync: March 4" rather than like speech."""
    if opener.speech.endswith(_MEET_TITLE_END):
        return True
    words = opener.speech[:_MAX_SUBTITLE_CHARS].split()
    return (
        opener.start_ms is None
        and len(words) > 1
        and len(opener.speech) <= _MAX_SUBTITLE_CHARS
        and not ends_sentence(opener.speech)
        and not any(word.islower() for word in words)
    )
