"""Claude's `conversations.json`, in which each conversation has a list of `chat_messages`."""

from .....domain.model.transcript import Transcript
from .....domain.reading.speech.records.values import RawRecord
from ..json_values import at, entries, first_keys, text_at
from .chat_log import ChatLog, unix_ms

_MESSAGE_METADATA = ("files", "files_v2", "sync_sources")


def is_claude(root: object) -> bool:
    """Whether `root` is a conversation whose `chat_messages` have senders, or a list of such."""
    conversations = _listed(root)
    return isinstance(at(conversations, 0, "chat_messages"), list) and any(
        {"sender", "created_at"} <= first_keys(at(each, "chat_messages")) for each in conversations
    )


def read_claude(root: object) -> Transcript:
    """The conversations, oldest first. An attachment's text follows its message, as nobody's."""
    log = ChatLog()
    conversations = entries(_listed(root))
    for conversation in sorted(conversations, key=lambda c: unix_ms(c.get("created_at")) or 0):
        messages = entries(conversation, "chat_messages")
        if messages or conversation.get("name"):
            log.start_conversation(conversation.get("name"), is_only_one=len(conversations) == 1)
        log.add(text_at(conversation, "summary"), None, None)
        for message in messages:
            _add(log, message)
        log.account_for_rest(conversation, ["name", "summary", "chat_messages"], ["settings"])
    return log.finish("claude")


def _listed(root: object) -> list[object]:
    return root if isinstance(root, list) else [root]


def _add(log: ChatLog, message: RawRecord) -> None:
    time_ms, text = unix_ms(message.get("created_at")), text_at(message, "text")
    blocks = entries(message, "content")
    # Beside blocks, `text` says the same again, with the reasoning mixed in.
    if shown := [words for block in blocks if (words := _shown(block, log))]:
        log.ledger.account_for(text)
    log.add("\n\n".join(shown) or text, text_at(message, "sender") or None, time_ms)
    for attachment in entries(message, "attachments"):
        name, content = text_at(attachment, "file_name"), text_at(attachment, "extracted_content")
        log.add(f"[{name}]\n{content}" if name else content, None, time_ms)
        log.account_for_rest(attachment, ["file_name", "extracted_content"])
    log.account_for_rest(message, ["text", "content", "attachments"], _MESSAGE_METADATA)


def _shown(block: RawRecord, log: ChatLog) -> str:
    """The words of a block of text, or the document that a tool wrote. The rest is left out."""
    if text := text_at(block, "text"):
        log.account_for_rest(block, ["text"], ["citations"])
        return text
    if artifact := text_at(block, "input", "content") or text_at(block, "input", "file_text"):
        log.account_for_rest(block, [], metadata=block.keys())
        return artifact
    kind = text_at(block, "type")
    if kind == "thinking" or kind.startswith("tool_"):
        log.leave_out("reasoning" if kind == "thinking" else "tool_use", block)
    else:
        log.account_for_rest(block, [])
    return ""
