"""Whether `Q` and `A` are people. A FAQ asks "how do I", and an interviewer asks "did you"."""

import re
from collections import Counter

from .speakers import is_name
from .stopped_names import is_set_as_name

LABELS = ("Q", "A")
EXAMINER_HEADING = re.compile(r"BY (?:MRS?|MS|DR)\. [A-Z][\w' -]{1,40}:")

_YOU = re.compile(r"\b[Yy]our?\b")
_I = re.compile(r"\b(?:I|[Mm]y)\b")
_FEWEST_QUESTIONS = 4
_MIN_ADDRESSING_SHARE = 0.2


def is_heard(label: str) -> bool:
    """Whether `label` is somebody's who speaks between questions, however seldom."""
    return is_name(label) or (is_set_as_name(label) and not label.startswith("BY "))


class Examination:
    """Counts who the lines below each of the two labels speak of."""

    def __init__(self) -> None:
        self._lines: Counter[str] = Counter()
        self._you: Counter[str] = Counter()
        self._i: Counter[str] = Counter()

    def count(self, label: str, speech: str) -> None:
        self._lines[label] += 1
        self._you[label] += bool(_YOU.search(speech))
        self._i[label] += bool(_I.search(speech))

    @property
    def is_held(self) -> bool:
        questions = self._lines["Q"]
        return (
            questions >= _FEWEST_QUESTIONS
            and self._you["Q"] > max(self._i["Q"], _MIN_ADDRESSING_SHARE * questions)
            and (not self._lines["A"] or self._i["A"] > self._you["A"])
        )
