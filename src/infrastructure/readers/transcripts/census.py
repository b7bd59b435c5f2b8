"""How often each shape of opener comes in a file, and with which names."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from attrs import define, field

from .examination import LABELS, Examination, is_heard
from .label_words import PARTICLES
from .layout import Kind, Row
from .lines import ends_sentence
from .openers import EXAMINED, ZOOM_CHATS, Opener, Shape, readings
from .speakers import choose_speakers, is_name, is_surely_person, may_be_person
from .stamps import has_date
from .stopped_names import is_set_as_name

_MAX_EXPLAINED_CHARS = 1500  # By one opener, or a lone label would explain a whole book.
_CHARS_PER_OPENER = 100
_MIN_UNIFORM_SHARE = 0.9
_MIN_OPENED_SHARE = 0.5
_MAX_SUBTITLE_CHARS = 40
_MEET_TITLE_END = (" - Transcript", " – Transcript")


@define
class _Tally:
    """The lines of one shape."""

    names: Counter[str] = field(factory=Counter)
    places: list[tuple[int, str]] = field(factory=list)
    doubted: set[str] = field(factory=set)
    """Names that count only if they recur."""
    dated: set[str] = field(factory=set)
    """Names that have a time on the line above or below."""


class Census:
    """Counts the names in each shape, and the times that come with speech."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.tallies: defaultdict[Shape, _Tally] = defaultdict(_Tally)
        self.lines = self.stamped = self._unlabelled = self._chars = self._paragraphs = 0
        self._examination = Examination()
        self.dates: Counter[bool] = Counter()
        """How many lines open with a time that has a date, and how many with one that has none."""
        above: tuple[Row, list[Opener]] | None = None
        current = None
        for below in ((row, readings(row)) for row in rows if row.kind is not Kind.RULE):
            if current:
                self._count(above, current, below)
            above, current = current, below
        if current:
            self._count(above, current, None)

    def cast(self, shape: Shape) -> Counter[str]:
        """The speakers among the names in `shape`."""
        labels = self.tallies[shape].names
        asked = Counter({name: labels[name] for name in LABELS if name in labels})
        if asked and self._examination.is_held:
            return asked | Counter({name: n for name, n in labels.items() if is_heard(name)})
        return Counter() if shape == EXAMINED else self._cast(shape)

    def _cast(self, shape: Shape) -> Counter[str]:
        tally = self.tallies[shape]
        labels = tally.names
        if shape in ZOOM_CHATS and any(map(may_be_person, labels)):
            return labels
        if shape.is_stopped:
            return self._stopped(labels)
        entries = max(labels.total(), self.stamped if shape.time == "before" else 0)
        entries += 0 if shape.time or shape.alone else self._unlabelled
        names = choose_speakers(labels, entries)
        covered = sum(labels[name] for name in names)
        recurs = covered > len(names)
        if shape.time and recurs and not shape.alone and covered >= _MIN_UNIFORM_SHARE * entries:
            return labels
        names -= {name for name in tally.doubted if labels[name] == 1}
        if ":" not in shape.separator and shape.name != "[{}]":
            # Short speech and headings look the same, but neither recur nor read like names.
            is_timed_cast = (
                shape.time and not shape.lead and 2 * sum(map(is_name, names)) >= len(names)
            )
            if not (recurs or is_timed_cast):
                return Counter()
        if shape.name == "{}" and not shape.time and ":" not in shape.separator:
            names = {
                name
                for name in names
                if labels[name] > 1 or name in tally.dated or is_surely_person(name)
            }
        return Counter({name: labels[name] for name in names})

    def recurring(self, shape: Shape) -> Counter[str]:
        return Counter({name: n for name, n in self.tallies[shape].names.items() if n > 1})

    def explained(self, shape: Shape, cast: Mapping[str, int]) -> int:
        """How much text stands below the openers of `cast`."""
        places = [place for place, name in self.tallies[shape].places if name in cast]
        spans = zip(places, [*places[1:], self._chars], strict=True)
        return sum(min(end - at, _MAX_EXPLAINED_CHARS) + _CHARS_PER_OPENER for at, end in spans)

    def _stopped(self, labels: Counter[str]) -> Counter[str]:
        """A reply such as "Absolutely." looks like "Horatio.", but opens few paragraphs."""
        names = Counter({name: n for name, n in labels.items() if may_be_person(name)})
        marked = Counter({name: n for name, n in names.items() if is_set_as_name(name)})
        regulars = Counter({name: n for name, n in names.items() if n > 1})
        if 2 * (regulars & marked).total() >= regulars.total():
            is_rare = 2 * (regulars & marked).total() <= self.stamped + self._unlabelled
            return Counter() if is_rare else marked
        paragraphs = self._paragraphs if self._paragraphs > len(regulars) else self.lines / 2
        opens_most = regulars.total() >= _MIN_OPENED_SHARE * paragraphs
        return regulars | marked if opens_most and len(regulars) > 1 else Counter()

    def _count(
        self,
        above: tuple[Row, list[Opener]] | None,
        current: tuple[Row, list[Opener]],
        below: tuple[Row, list[Opener]] | None,
    ) -> None:
        row, found = current
        runs_on = bool(
            above and (_awaits_speech(above[1]) or (not row.gap and _is_unfinished(*above)))
        )
        is_dated = any(beside and _is_time_mark(beside[1]) for beside in (above, below))
        if _is_time_mark(found) and below and not _has_label(below[1]):
            self._unlabelled += not (above and _awaits_speech(above[1]))
        for opener in {opener.shape: opener for opener in reversed(found)}.values():
            name = opener.name
            if name is None:
                self.stamped += bool(opener.speech)
            elif self._may_open(opener, above, below) and not (runs_on and _is_prose(opener)):
                tally = self.tallies[opener.shape]
                if name in LABELS:
                    self._examination.count(name, opener.speech)
                is_first = len(tally.places) == len(tally.doubted)
                may_speak = may_be_person(name) or opener.shape == EXAMINED
                if is_first and not (may_speak or ends_sentence(opener.speech)):
                    continue  # "Date: 4 March"
                if (is_first and _is_subtitle(opener)) or (runs_on and opener.shape.is_bare_name):
                    tally.doubted.add(name)
                if is_dated:
                    tally.dated.add(name)
                tally.names[name] += 1
                tally.places.append((self._chars, name))
        if stamp := next((opener.start for opener in found if opener.start), None):
            self.dates[has_date(stamp)] += 1
        self.lines += 1
        self._paragraphs += bool(row.gap)
        self._chars += len(row.text)

    @staticmethod
    def _may_open(
        opener: Opener,
        above: tuple[Row, list[Opener]] | None,
        below: tuple[Row, list[Opener]] | None,
    ) -> bool:
        """A name on a line of its own needs speech below it."""
        if above and above[0].kind is Kind.HEADING and _lists_names(opener):
            return False  # "Presenter: Al Ek"
        if (
            opener.shape.is_stopped
            and (opener.speech or (below[0].text if below else "")).isupper()
        ):
            return False  # Among capitals, capitals mark nothing.
        if not opener.shape.alone:
            return True
        if below is None or below[0].kind is not Kind.TEXT:
            return False
        if opener.shape.time:
            return not any(
                other.shape == opener.shape
                or (other.name is None and opener.shape.time == "before")
                for other in below[1]
            )
        if above and _is_time_mark(above[1]) and _is_time_mark(below[1]):
            return False
        is_signature = above and above[0].text.endswith(",")
        is_named = is_name((opener.name or "").removeprefix("The "))  # As in "The Chair".
        return not opener.shape.is_bare_name or (is_named and not is_signature)


def _is_time_mark(found: list[Opener]) -> bool:
    return bool(found) and found[-1].name is None and not found[-1].speech


def _awaits_speech(found: list[Opener]) -> bool:
    return any(opener.name and not opener.speech and _is_marked(opener) for opener in found)


def _has_label(found: list[Opener]) -> bool:
    return any(map(_is_marked, found))


def _is_marked(opener: Opener) -> bool:
    """Whether more sets it apart than any short line or sentence has."""
    shape = opener.shape
    is_sentence = shape.is_stopped and not is_set_as_name(opener.name or "")
    return not (shape.is_bare_name or is_sentence)


def _is_unfinished(row: Row, found: list[Opener]) -> bool:
    return not (_has_label(found) or ends_sentence(row.text))


def _is_prose(opener: Opener) -> bool:
    """Wrapping can put any "word:" at the start of a line."""
    shape = opener.shape
    return not shape.time and shape.name == "{}" and shape != EXAMINED and not is_name(opener.name)


def _lists_names(opener: Opener) -> bool:
    words = [word for word in opener.speech.split() if word not in PARTICLES and word != "and"]
    return (
        opener.start is None
        and len(words) > 1
        and words[0].istitle()
        and not (ends_sentence(opener.speech) or any(word.islower() for word in words))
    )


def _is_subtitle(opener: Opener) -> bool:
    """Whether a line reads like "Weekly Sync: March 4" rather than like speech."""
    if opener.speech.endswith(_MEET_TITLE_END):
        return True
    words = opener.speech[:_MAX_SUBTITLE_CHARS].split()
    return (
        opener.start is None
        and len(words) > 1
        and len(opener.speech) <= _MAX_SUBTITLE_CHARS
        and not ends_sentence(opener.speech)
        and not any(word.islower() for word in words)
    )
