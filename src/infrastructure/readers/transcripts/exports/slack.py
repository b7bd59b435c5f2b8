"""A day of a Slack export, or a reply of its API: messages, with Slack's escapes and mentions.

The escapes are those of https://api.slack.com/reference/surfaces/formatting.
"""

import re
from collections.abc import Iterator, Mapping

from .....domain.model.transcript import Transcript
from .....domain.reading.speech.records.values import RawRecord
from ..json_values import at, entries, strings_in, text_at
from .chat_log import ChatLog, unix_ms

_TIMESTAMP = re.compile(r"\d{9,10}\.\d{1,6}")
_ESCAPE = re.compile(
    r"<(?P<target>!date[^<>|]++|[^<>|\s]++)(?:\|(?P<label>[^<>]*+))?>|&(?:amp|lt|gt);"
)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ADDRESS = re.compile(r"[a-z][a-z+.-]*+:")
_EVENT = re.compile(r"(?:channel|group)_\w+|(?:un)?pinned_item|bot_(?:add|remove)|tombstone")
_PROFILE_NAMES = ("real_name", "display_name", "name")
_READ = ("text", "files", "attachments", "blocks")
_METADATA = (
    *("user_profile", "bot_profile", "username", "user_name", "real_name", "reactions"),
    *("root", "room", "topic", "purpose", "metadata"),
)
_SHOWN_IN_A_CARD = frozenset(["pretext", "author_name", "title", "text", "value", "footer"])


def is_slack(root: object) -> bool:
    """Whether `root` lists messages with Slack's timestamps."""
    first = at(_listed(root), 0)
    is_message = at(first, "type") == "message" or at(first, "user_profile") is not None
    return is_message and _TIMESTAMP.fullmatch(text_at(first, "ts")) is not None


def read_slack(root: object) -> Transcript:
    """The messages in order of time. Events, and the cards below a message, have no speaker."""
    log = ChatLog()
    messages = sorted(entries(_listed(root)), key=lambda message: unix_ms(message.get("ts")) or 0)
    names = {text_at(m, "user"): name for m in messages if m.get("user") and (name := _name(m))}
    if isinstance(root, dict):
        log.account_for_rest(root, ["messages"])
    for message in messages:
        time_ms, text = unix_ms(message.get("ts")), text_at(message, "text")
        files = (f"[{name}]" for name in _file_names(message))
        said = " ".join(filter(None, [_unescaped(text, names, log), *files]))
        log.add(said, _sender(message, names), time_ms)
        card = "\n".join(line for line in dict.fromkeys(_card_lines(message)) if line != text)
        log.add(_unescaped(card, names, log), None, time_ms)
        log.ledger.account_for(" ".join(strings_in([message.get(key) for key in _READ[1:]])))
        log.account_for_rest(message, _READ, _METADATA)
    return log.finish("slack")


def _listed(root: object) -> object:
    return root if isinstance(root, list) else at(root, "messages")


def _name(message: RawRecord) -> str:
    names = (text_at(message, "user_profile", key) for key in _PROFILE_NAMES)
    return next(filter(None, names), text_at(message, "real_name") or text_at(message, "user_name"))


def _sender(message: RawRecord, names: Mapping[str, str]) -> str | None:
    """The name, where any message of the file gives it. Most are in the export's users.json."""
    if _EVENT.fullmatch(text_at(message, "subtype")):
        return None
    user = text_at(message, "user")
    bot = text_at(message, "username") or text_at(message, "bot_profile", "name")
    return names.get(user) or bot or user or text_at(message, "bot_id") or None


def _file_names(message: RawRecord) -> Iterator[str]:
    names = (text_at(file, "title") or text_at(file, "name") for file in entries(message, "files"))
    return filter(None, names)


def _card_lines(message: RawRecord) -> Iterator[str]:
    """The text of previews, shared messages and apps' blocks. Rich text only repeats `text`."""
    for attachment in entries(message, "attachments"):
        yield from list(_shown(attachment)) or [text_at(attachment, "fallback")]
    blocks = entries(message, "blocks")
    yield from _shown(
        [b for b in blocks if b.get("type") != "rich_text" or not message.get("text")]
    )


def _shown(card: object) -> Iterator[str]:
    pending: list[tuple[str, object]] = [("", card)]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending += reversed([item for item in value.items() if item[0] != "message_blocks"])
        elif isinstance(value, list):
            pending += [(key, item) for item in reversed(value)]
        elif isinstance(value, str) and key in _SHOWN_IN_A_CARD:
            yield value


def _unescaped(text: str, names: Mapping[str, str], log: ChatLog) -> str:
    """`text` as Slack shows it, with links as in Markdown."""

    def shown(escape: re.Match[str]) -> str:
        log.ledger.account_for(escape[0])
        plain = _reference(escape, names) if escape["target"] else escape[0]
        for entity, character in _ENTITIES.items():
            plain = plain.replace(entity, character)
        return plain

    return _ESCAPE.sub(shown, text)


def _reference(escape: re.Match[str], names: Mapping[str, str]) -> str:
    """What `<target|label>` stands for: a person, a channel, a group, a date or a link."""
    target, label = escape["target"], escape["label"]
    kind, name = target[0], target[1:]
    if kind == "@":
        return f"@{names.get(name) or label or name}"
    if kind == "#":
        return f"#{label or name}"
    if kind == "!":
        return label if label and "^" in name else f"@{name}"
    if not _ADDRESS.match(target):
        return escape[0]
    return (
        f"[{label}]({target})" if label and label not in target else target.removeprefix("mailto:")
    )
