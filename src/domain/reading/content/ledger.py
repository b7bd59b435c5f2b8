"""A reader's record of what it leaves out, and of what it has to say."""

from collections import Counter
from collections.abc import Sequence
from copy import copy

from attrs import evolve

from ...model.document import Document
from ...model.notice import Notice
from ...model.read_report import ReadReport
from .parts import Embedded, Part
from .words import visible_length
from .writer import write

_SAMPLE_LENGTH = 120
_RECENT_NOTICES = 20


class Ledger:
    """Filled while one file is read. Text that is neither delivered nor entered here is lost."""

    def __init__(self) -> None:
        self.dropped: Counter[str] = Counter()
        self.notices: list[Notice] = []
        self._left_out: list[str] = []
        self._reworded: list[str] = []
        self._syntax: list[str] = []
        self._samples: dict[str, str] = {}
        self._unchecked: list[str] = []

    def copy(self) -> "Ledger":
        """A record that goes on from this one, for a reading that may be given up."""
        other = Ledger()
        vars(other).update((name, copy(value)) for name, value in vars(self).items())
        return other

    def drop(self, reason: str, text: str, amount: int | None = None) -> None:
        """Leave out text of the file on purpose. It counts as its characters, or as `amount`."""
        self.count(reason, text, amount)
        self._left_out.append(text)

    def count(self, reason: str, text: str, amount: int | None = None) -> None:
        """Leave out what is no part of the file's own text, such as a script."""
        self.dropped[reason] += visible_length(text) if amount is None else amount
        if len(sample := self._samples.get(reason, "")) < _SAMPLE_LENGTH:
            more = text.lstrip()[: 2 * _SAMPLE_LENGTH].split()
            self._samples[reason] = " ".join([sample, *more]).lstrip()[:_SAMPLE_LENGTH]

    def leave_aside(self, reason: str, text: str) -> None:
        """Leave out text that may well be most of the file, so that its amount needs no warning."""
        self.count(reason, text)
        self.account_for(text)

    def account_for(self, text: str) -> None:
        """Text of the file that is delivered in another form, or has been already."""
        self._reworded.append(text)

    def exempt(self, words: Sequence[str]) -> None:
        """Words of the file's syntax, which stand in it any number of times."""
        self._syntax += words

    def warn(self, message: str, line: int | None = None, *, is_loss: bool = False) -> None:
        """Say `message`, once."""
        if (notice := Notice(message, line, is_loss)) not in self.notices[-_RECENT_NOTICES:]:
            self.notices.append(notice)

    def embed(self, document: Document, label: str, level: int = 0) -> Embedded:
        """`document` as a part of this one, which takes over its counts and warnings."""
        self.dropped.update(document.dropped)
        self.notices += [
            Notice(f"{label}: {n}", is_loss=n.is_loss, shown_by=n.shown_by)
            for n in document.notices
        ]
        self._samples = {**document.report.samples, **self._samples}
        self._unchecked += document.report.unchecked
        return Embedded(document, level)

    def report(self) -> ReadReport:
        """What the check, and `explain`, need of this record."""
        return ReadReport(
            self._left_out, self._reworded, self._syntax, self._samples, self._unchecked
        )

    def close(self, parts: Sequence[Part], format: str) -> Document:
        """The document of `parts`, with this record."""
        return self.attached_to(write(parts, format))

    def attached_to(self, document: Document) -> Document:
        """`document` with this record."""
        dropped = dict(+self.dropped)
        return evolve(document, notices=self.notices, dropped=dropped, report=self.report())
