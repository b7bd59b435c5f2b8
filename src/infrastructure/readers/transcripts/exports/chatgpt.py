"""ChatGPT's `conversations.json`, in which each conversation is a tree of messages."""

import json
import re

from .....domain.model.transcript import Transcript
from .....domain.reading.speech.records.values import RawRecord
from ..json_values import at, entries, strings_in, text_at
from .chat_log import ChatLog, unix_ms

# Private-use characters enclose a citation, or a name that the page shows as a link.
_MARKER = re.compile("\ue200(?P<kind>\\w++)\ue202(?P<data>[^\ue200\ue201]*+)\ue201")
_ENTITY_NAME = re.compile(r'\["[^"]*+", ?"([^"]++)"')
_REASONING = ("thoughts", "reasoning_recap")


def is_chatgpt(root: object) -> bool:
    """Whether `root` is a conversation whose `mapping` holds messages, or a list of such."""
    mappings = (at(conversation, "mapping") for conversation in _listed(root))
    nodes = (node for mapping in mappings if isinstance(mapping, dict) for node in mapping.values())
    return any(text_at(node, "message", "author", "role") for node in nodes)


def read_chatgpt(root: object) -> Transcript:
    """The conversations, oldest first, each as it was last shown."""
    log = ChatLog()
    conversations = entries(_listed(root))
    for conversation in sorted(conversations, key=lambda c: unix_ms(c.get("create_time")) or 0):
        log.start_conversation(conversation.get("title"), is_only_one=len(conversations) == 1)
        mapping = conversation.get("mapping")
        nodes = dict(mapping) if isinstance(mapping, dict) else {}
        for node in _take_shown_branch(nodes, text_at(conversation, "current_node")):
            _add(log, node)
        for node in nodes.values():
            _account_for_node(log, node)
            log.leave_out("other_branches", _content(node))
        log.account_for_rest(conversation, ["title", "mapping"])
    return log.finish("chatgpt")


def _listed(root: object) -> list[object]:
    return root if isinstance(root, list) else [root]


def _take_shown_branch(nodes: dict[str, object], last: str) -> list[object]:
    """Remove from `nodes` the path from the root to `last`, or else to the latest message."""
    if last not in nodes:
        last = max(reversed(nodes), key=lambda key: _time_ms(nodes[key]) or 0, default="")
    branch = []
    while last in nodes:
        branch.append(nodes.pop(last))
        last = text_at(branch[-1], "parent")
    return branch[::-1]


def _time_ms(node: object) -> int | None:
    return unix_ms(at(node, "message", "create_time"))


def _content(node: object) -> RawRecord:
    content = at(node, "message", "content")
    fields = content.items() if isinstance(content, dict) else ()
    return {key: value for key, value in fields if key != "content_type"}


def _account_for_node(log: ChatLog, node: object) -> None:
    if isinstance(node, dict):
        log.account_for_rest(node, ["message"])
    if isinstance(message := at(node, "message"), dict):
        log.account_for_rest(message, ["content"], ["author", "metadata"])
        log.ledger.account_for(text_at(message, "content", "content_type"))


def _add(log: ChatLog, node: object) -> None:
    """Add what the page shows of a message, and count the rest as left out."""
    _account_for_node(log, node)
    message, content = at(node, "message"), _content(node)
    role, recipient = text_at(message, "author", "role"), text_at(message, "recipient")
    if role == "system" or at(message, "metadata", "is_visually_hidden_from_conversation"):
        log.leave_out("hidden_text", content)
    elif text_at(message, "content", "content_type") in _REASONING:
        log.leave_out("reasoning", content)
    elif recipient.startswith("canmore") and (canvas := _canvas(content)):
        log.add(canvas, role, _time_ms(node))
        log.ledger.account_for(" ".join(strings_in(content)))
    elif role == "tool" or recipient not in ("", "all"):
        log.leave_out("tool_use", content)
    else:
        log.add(_text(content, log), role or None, _time_ms(node))


def _text(content: RawRecord, log: ChatLog) -> str:
    """The text of all parts. A recording has its words in `text`, and a picture has none."""
    parts = content.get("parts")
    texts = [text_at(content, "text")]
    for part in parts if isinstance(parts, list) else ():
        texts.append(part if isinstance(part, str) else text_at(part, "text"))
        if isinstance(part, dict):
            log.account_for_rest(part, ["text"], ["metadata"])
    log.account_for_rest(content, ["text", "parts"])

    def shown(marker: re.Match[str]) -> str:
        log.ledger.drop("markup", marker[0])
        entity = _ENTITY_NAME.match(marker["data"])
        return entity[1] if entity and marker["kind"].endswith("entity") else ""

    return _MARKER.sub(shown, "\n\n".join(filter(None, texts)))


def _canvas(call: RawRecord) -> str:
    """The document in a call of the canvas tool, which the page shows beside the chat."""
    try:
        return text_at(json.loads(text_at(call, "text") or text_at(call, "parts", 0)), "content")
    except (ValueError, RecursionError):
        return ""
