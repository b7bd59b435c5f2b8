"""Openings that the grammar does not know, learned from the text that they all repeat.

In `[10:02] [Server/INFO]: <ana> Hello`, all but the time, the name and the speech is constant.
That template is found by asking before which mark the starts of lines recur. The lines are then
rewritten as `[10:02] ana: Hello`, for the grammar and the signs to judge like any others.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from ...content.ledger import Ledger
from ..evidence import share
from ..lines import filled_lines
from ..names import may_be_label
from ..times.dates import DATE
from ..times.stamps import STAMP
from .emphasis import from_text
from .openings import possible_openings
from .rows import rows

_LINES_SAMPLED = 150
_LONGEST_OPENING = 100
_FEWEST_OPENINGS = 6
_NEARLY_ALL = 0.9
_MOSTLY = 0.85

_TIME = "\0"
"""Stands for a time or a date, which differ from line to line."""
_ANY_TIME = re.compile(rf"(?<![\w:])(?:{STAMP}|(?=\d)(?:{DATE}))")
_GAP, _END = "\t", "\n"
_WIDE_GAP = re.compile(r"\s{2,}|[\t\u3000]")
_TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|.", re.DOTALL)
_PATTERNS = {_TIME: rf"({STAMP}|{DATE})", " ": r"\s+", _GAP: f"(?:{_WIDE_GAP.pattern})", _END: "$"}
_PATTERNS |= dict.fromkeys("-–—", "[-–—]")
_CLOSERS = {"「": "」", "『": "』", "“": "”", '"': '"', "«": "»"}

Tokens = tuple[str, ...]


class Template(NamedTuple):
    """A pattern for the constant text, with groups for the speaker and for any times."""

    pattern: re.Pattern[str]
    closer: str
    """The mark that ends all speech, if it is in quotation marks."""
    is_open: bool
    """Whether no mark follows the name. Any word would fit there, so only known ones do."""

    def opening(self, line: str) -> tuple[str, str, str] | None:
        """The time, the name and the speech, if `line` opens a turn."""
        found = self.pattern.match(line)
        if found is None:
            return None
        times = [group for at, group in enumerate(found.groups(), 1) if at != self._name_group]
        return " ".join(times), found["name"], line[found.end() :].removesuffix(self.closer)

    def rewritten(self, text: str, ledger: Ledger) -> str:
        """`text` with its openings in the plainest shape. Every line stays where it is."""
        lines = text.split("\n")
        for at, line in enumerate(map(str.strip, lines)):
            if opening := self.opening(line):
                time, name, speech = opening
                ledger.account_for(line.removesuffix(self.closer).removesuffix(speech))
                lines[at] = f"[{time}] {name}: {speech}" if time else f"{name}: {speech}"
        return "\n".join(lines)

    @property
    def _name_group(self) -> int:
        return self.pattern.groupindex["name"]


def learn_template(text: str) -> Template | None:
    """The template around the names that open lines of `text`, unless the grammar reads them."""
    lines = [line.text for line in islice(filled_lines(text), _LINES_SAMPLED)]
    lines = [line for line in lines if line[0] != "|"]  # The rows of a table are records.
    starts = [_tokens(line) for line in lines]
    least = max(_FEWEST_OPENINGS, len(lines) / 5)
    # Speech may stand between the openings, so lines that start alike are tried by themselves.
    firsts = [token for token, n in Counter(s[0] for s in starts).most_common(2) if n >= least]
    groups = [*([s for s in starts if s[0] == first] for first in firsts), starts]
    found = (t for group in groups if (t := _template_of(group, least)))
    return next((template for template in found if _is_needed(template, lines)), None)


def _template_of(starts: Sequence[Tokens], least: float) -> Template | None:
    heads = _recurring_heads(starts)
    if sum(heads.values()) < least:
        return None
    before = _shared_start(heads)
    rests = {head[len(before) :]: n for head, n in heads.items() if head[: len(before)] == before}
    after = _shared_start({rest[::-1]: n for rest, n in rests.items()})[::-1]
    labels = {"".join(rest[: len(rest) - len(after)]): n for rest, n in rests.items()}
    names = {name for name in labels if len(name) > 1 and _TIME not in name and may_be_label(name)}
    if sum(labels[name] for name in names) < _NEARLY_ALL * sum(heads.values()):
        return None
    tails = Counter(s[len(head) :] for s in starts for head in heads if s[: len(head)] == head)
    template = _template(before, after + _shared_start(tails), names)
    # The items of a list also start with a few words again and again.
    return None if template.is_open and _TIME not in before else template


def _is_needed(template: Template, lines: Sequence[str]) -> bool:
    """Whether it finds names that the grammar does not, and not the first words of a monologue."""
    opened = [(line, opening) for line in lines if (opening := template.opening(line))]
    is_known = share(_grammar_reads(line, name) for line, (_, name, _) in opened[:20]) > 0.5
    runs_on = share(said[:1].islower() for _, (*_, said) in opened) > 0.5
    return not (is_known or (template.is_open and runs_on))


def _tokens(line: str) -> Tokens:
    """The words, marks, gaps and times that a line starts with, and its end if that is near."""
    start = line[:_LONGEST_OPENING]
    start = _ANY_TIME.sub(_TIME, start) if re.search(r"\d", start) else start
    end = _END * (len(line) <= _LONGEST_OPENING)
    return tuple(_TOKEN.findall(_WIDE_GAP.sub(_GAP, start) + end))


def _recurring_heads(starts: Sequence[Tokens]) -> Mapping[Tokens, int]:
    """How lines start, up to the first mark before which they differ and yet mostly recur."""
    by_place: defaultdict[tuple[str, int], Counter[Tokens]] = defaultdict(Counter)
    for tokens in starts:
        for mark, number, head in _heads(tokens):
            by_place[mark, number][head] += 1
    found = []
    for (mark, _), heads in by_place.items():
        recurring = {head: count for head, count in heads.items() if count > 1}
        total = sum(recurring.values())
        is_varied = 1 < len(recurring) <= total / 3 and max(heads.values()) <= _MOSTLY * total
        if is_varied and total >= _MOSTLY * heads.total():
            # A space may lie inside a name, so the last one counts, and only if no mark does.
            length = min(map(len, recurring))
            found.append((total, (1, -length) if mark == " " else (0, length), recurring))
    most = max((total for total, *_ in found), default=0)
    full = [each for each in found if each[0] >= _NEARLY_ALL * most]
    return min(full, key=itemgetter(1))[2] if full else {}


def _heads(tokens: Tokens) -> Iterator[tuple[str, int, Tokens]]:
    """Each mark, how many like it came before, and all that stands before it."""
    seen: Counter[str] = Counter()
    for at, token in enumerate(tokens):
        # A space ends any word, so it can end a name only after a time.
        if (_TIME in seen) if token == " " else not token[0].isalnum():
            yield token, seen[token], tokens[:at]
            seen[token] += 1


def _shared_start(counts: Mapping[Tokens, int]) -> Tokens:
    """The tokens that nearly all start with."""
    needed = _NEARLY_ALL * sum(counts.values())
    shared: Tokens = ()
    while True:
        longer: Counter[Tokens] = Counter()
        for tokens, count in counts.items():
            if len(tokens) > len(shared) and tokens[: len(shared)] == shared:
                longer[tokens[: len(shared) + 1]] += count
        if not longer or max(longer.values()) < needed:
            return shared
        shared = max(longer, key=longer.__getitem__)


def _template(before: Tokens, after: Tokens, names: Collection[str]) -> Template:
    if is_open := all(token == " " or token[0].isalnum() for token in after):
        name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        end = _pattern(after).removesuffix(_PATTERNS[" "]) + r"(?:\s++|$)"
    else:
        name, end = ".{1,60}?", _pattern(after) + r"\s*+"
    closer = _CLOSERS.get("".join(after).rstrip()[-1:], "")
    return Template(re.compile(f"{_pattern(before)}(?P<name>{name}){end}"), closer, is_open)


def _pattern(tokens: Tokens) -> str:
    return "".join(_PATTERNS.get(token) or re.escape(token) for token in tokens)


def _grammar_reads(line: str, name: str) -> bool:
    return any(o.name == name for row in rows(line, from_text) for o in possible_openings(row))
