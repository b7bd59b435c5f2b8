"""The messages of one export, on their way to a transcript."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from .....domain.model.transcript import Transcript
from .....domain.reading.speech.collector import Collector
from .....domain.reading.speech.records.unread import with_unread
from .....domain.reading.speech.records.values import RawRecord, number
from ..json_values import strings_in

_LAST_UNIX_TIME = 2**32


class _Message(NamedTuple):
    text: str
    sender: str | None
    time_ms: int | None
    line: int | None = None
    is_heading: bool = False


class ChatLog:
    """Collects an export's messages, and accounts for whatever else it holds."""

    def __init__(self) -> None:
        self.collector = Collector()
        self.ledger = self.collector.ledger
        self._messages: list[_Message] = []
        self._other_fields: list[RawRecord] = []

    def add(
        self, text: str, sender: str | None, time_ms: int | None, line: int | None = None
    ) -> None:
        """Add a message, unless `text` is blank. `time_ms` counts from any one moment."""
        if text.strip():
            self._messages.append(_Message(text, sender, time_ms, line))

    def start_conversation(self, title: object, *, is_only_one: bool) -> None:
        """Give the next conversation a heading or, if it is the only one, title the file."""
        text = " ".join(str(title or "").split())
        if not (is_only_one and (not text or self.collector.take_title(text))):
            self._messages.append(_Message(text or "Untitled", None, None, is_heading=True))

    def leave_out(self, reason: str, value: object) -> None:
        """Count all the text inside `value` as left out on purpose."""
        self.ledger.drop(reason, " ".join(strings_in(value)))

    def account_for_rest(
        self, record: RawRecord, read: Collection[str], metadata: Collection[str] = ()
    ) -> None:
        """Pass over the `metadata` of `record`. Prose in a field not `read` gets a warning."""
        self.ledger.account_for(" ".join(strings_in([record.get(key) for key in metadata])))
        rest = {key: v for key, v in record.items() if key not in read and key not in metadata}
        self._other_fields.append(rest)

    def finish(self, dialect: str, *, has_unix_times: bool = True) -> Transcript:
        """The transcript, with times that count from the earliest message."""
        collector = self.collector
        times = (message.time_ms for message in self._messages)
        first_ms = min((time for time in times if time is not None), default=None)
        if first_ms is not None:
            collector.inferred["times"] = "by the clock, counted from the first"
            if has_unix_times:
                collector.date = datetime.fromtimestamp(first_ms / 1000, UTC).date().isoformat()
        for text, sender, time_ms, line, is_heading in self._messages:
            if is_heading:
                collector.add_heading(text, 1, line)
            else:
                start_ms = None if time_ms is None else time_ms - (first_ms or 0)
                collector.add(text, start_ms, None, sender, line)
        return with_unread(collector.finish(dialect), self._other_fields, self.ledger, is_rest=True)


def unix_ms(value: object) -> int | None:
    """The milliseconds since 1970 in a number of seconds or an ISO 8601 time, if it is one."""
    seconds = number(value)
    if seconds is None and isinstance(value, str):
        try:
            moment = datetime.fromisoformat(value)
        except ValueError:
            return None
        seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return round(seconds * 1000) if seconds and 0 < seconds < _LAST_UNIX_TIME else None
