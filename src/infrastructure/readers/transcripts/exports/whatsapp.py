"""WhatsApp's exported chat, in which each message opens with its date, its time and its sender.

Android writes `14/03/31, 20:10 - Ann: Hi`, and the iPhone `[14/03/31, 20:10:05] Ann: Hi`. The
phone's locale decides the order of the date, its separators and the words around the clock.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from .....domain.cutting.transcripts.turns import tidied
from .....domain.model.transcript import Transcript
from .....domain.reading.speech.evidence import HEAD_CHARS, program_share, share, templated_share
from .....domain.reading.speech.lines import NumberedLine, filled_lines, numbered_lines
from .....domain.reading.speech.names import is_common, is_phrase
from .....domain.reading.speech.times.dates import iso_day
from .....domain.reading.speech.times.stamps import SpeechTimeline
from .chat_log import ChatLog

_LEFT_TO_RIGHT = "\u200e"
_DIRECTION_MARK = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_DATE = r"(?P<date>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4})\.?(?:\s?г\.)?"
_WORDS = r"[^\d\[\]:,–-]{0,20}?"
_CLOCK = r"(?P<hour>\d\d?)(?:[:.]| h )(?P<minute>\d\d)"
_TIME = rf"(?P<before>{_WORDS}){_CLOCK}(?:[:.](?P<second>\d\d))?(?P<after>{_WORDS})"
_LAYOUTS = (
    re.compile(rf"{_DATE}[,،]?\s(?P<before>{_WORDS}){_CLOCK}(?P<after>{_WORDS})\s[-–]\s"),
    re.compile(rf"\[{_DATE}[,،]?\s{_TIME}\]\s"),
    re.compile(rf"\[{_TIME},?\s{_DATE}\]\s"),  # Messages that were copied from the desktop.
)
_SENDER = re.compile(r"(?:~\s)?([^:]{1,80}):(?:\s|$)")
_QUOTATION_MARK = re.compile('["“„«]')
_TRACE_OF_WHATSAPP = re.compile(r"\A.*WhatsApp|: \u200e|: <[^<>\d]{4,40}>$", re.MULTILINE)
_MOST_TITLE_LINES = 2
_MESSAGES_TO_JUDGE = 200


class _Message(NamedTuple):
    line: int
    date: str
    stamp: str
    """As `SpeechTimeline` reads it."""
    label: str
    """What stands before a colon, which is mostly the sender."""
    lines: list[str]
    """All that follows the time."""
    is_marked: bool
    """Whether a mark of direction opens its words but not its line, as in the iPhone's notices."""

    @property
    def words(self) -> str:
        """The text after the label."""
        return "\n".join(self.lines).partition(":")[2].strip()


def read_whatsapp(text: str) -> Transcript | None:
    """The chat in `text`, or `None` if it is no such export."""
    head = text[:HEAD_CHARS]
    top = [_unmarked(line.text) for line in islice(filled_lines(head), _MOST_TITLE_LINES + 1)]
    layout = next((each for line in top for each in _LAYOUTS if each.match(line)), None)
    if layout is None or not _is_chat(head, _split(head, layout, ChatLog())):
        return None
    log = ChatLog()
    messages = _split(text, layout, log)
    senders = _senders(messages)
    timeline = SpeechTimeline.of([message.stamp for message in messages])._replace(origin_ms=0)
    for message in messages:
        time_ms, line = timeline.ms(message.stamp), message.line
        if time_ms is None:
            log.collector.notice("left out a time that cannot be read", line)
        if message.label in senders and message.words and not _is_notice(message, messages[0]):
            log.add(tidied(message.words), message.label, time_ms, line)
        else:
            log.add(tidied("\n".join(message.lines)), None, time_ms, line)
    log.collector.date = iso_day(list(dict.fromkeys(message.date for message in messages)))
    return log.finish("whatsapp", has_unix_times=False)


def _unmarked(line: str) -> str:
    return _DIRECTION_MARK.sub("", line)


def _split(text: str, layout: re.Pattern[str], log: ChatLog) -> list[_Message]:
    """The messages of `text`. A line with no stamp goes on with the message above it."""
    messages: list[_Message] = []
    for number, raw in numbered_lines(text):
        line = _unmarked(raw).removeprefix("\ufeff")
        if opening := layout.match(line.lstrip()):
            log.ledger.account_for(opening[0])
            rest = opening.string[opening.end() :]
            label = sender[1].strip() if (sender := _SENDER.match(rest)) else ""
            is_marked = f": {_LEFT_TO_RIGHT}" in raw and not raw.startswith(_LEFT_TO_RIGHT)
            stamp = _stamp(opening)
            messages.append(_Message(number, opening["date"], stamp, label, [rest], is_marked))
        elif messages:
            messages[-1].lines.append(line)
        elif line.strip():
            log.collector.add_preamble([NumberedLine(number, 0, line.strip())])
    log.ledger.drop("invisible_marks", "".join(_DIRECTION_MARK.findall(text)))
    return messages


def _stamp(opening: re.Match[str]) -> str:
    second = opening.groupdict().get("second") or "00"
    words = " ".join((opening["before"] + opening["after"]).split())
    return f"{opening['date']} {opening['hour']}:{opening['minute']}:{second} {words}".strip()


def _is_chat(head: str, messages: Sequence[_Message]) -> bool:
    """Logs have such lines too, so a file with no trace of WhatsApp must show people's messages."""
    labelled = [message for message in messages[:_MESSAGES_TO_JUDGE] if message.label]
    if not labelled or share(_is_of_a_log(message.label) for message in labelled) > 0.5:
        return False
    if _TRACE_OF_WHATSAPP.search(head):
        return True
    texts = [message.words for message in labelled]
    return (
        2 * len(labelled) > len(messages[:_MESSAGES_TO_JUDGE])
        and len({message.label for message in labelled}) > 1
        and share(message.label.islower() for message in labelled) < 0.9
        and max(program_share(texts), templated_share(texts)) < 0.5
    )


def _is_of_a_log(label: str) -> bool:
    """Whether `label` is such as `INFO`, `app.Pool`, `sshd[12]` or IRC's `<ann> see`."""
    return is_common(label) or bool(re.search(r"\w\w\.\w\w|\w\[|^[<*\[]|^[A-Z]{4,8} - ", label))


def _senders(messages: Sequence[_Message]) -> set[str]:
    """The labels that are names, and not the start of `Ann changed the subject to "Re: May"`."""
    counts = Counter(message.label for message in messages if message.label)

    def is_event(label: str) -> bool:
        words = label.split()
        actors = (" ".join(words[:length]) for length in range(1, len(words) - 1))
        has_open_quote = len(_QUOTATION_MARK.findall(label)) % 2 == 1
        has_actor = any(actor in counts for actor in actors)
        # One sign is too little against a label that recurs, as `Al from work` may beside `Al`.
        return is_phrase(label) and has_open_quote + has_actor >= min(counts[label], 2)

    return {label for label in counts if not is_event(label)}


def _is_notice(message: _Message, first: _Message) -> bool:
    """The iPhone puts its own notices under the name of the chat, or of the member they concern."""
    is_under_chat_name = first.is_marked and message.label == first.label
    return message.is_marked and (is_under_chat_name or message.label in message.words)
