"""The groups of messages that stay or go together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .conversation import Message, Role


class Group(NamedTuple):
    """One message of the user or the system, or an exchange: a reply with all of its results."""

    role: Role
    messages: range
    has_call: bool
    has_reasoning: bool


def groups_of(messages: Sequence[Message]) -> Iterator[Group]:
    """Yield the groups in order. Whatever stands between a call and its result joins them."""
    answered_at: dict[int, int] = {}
    open_calls: dict[str, int] = {}
    for index, message in enumerate(messages):
        # An id may be used again in a later exchange.
        open_calls |= dict.fromkeys(message.calls, index)
        for call in message.answers:
            answered_at[open_calls.get(call, index)] = index
    start = 0
    while start < len(messages):
        end = last = start
        while end <= last:
            last = max(last, answered_at.get(end, end))
            following = messages[end + 1].role if end + 1 < len(messages) else None
            # Reasoning, a reply and its calls may be messages of their own.
            if messages[end].role is Role.ASSISTANT and following in (Role.ASSISTANT, Role.TOOL):
                last = max(last, end + 1)
            end += 1
        members = messages[start:end]
        role = Role.ASSISTANT if members[0].role is Role.TOOL else members[0].role
        if any(member.role is Role.SYSTEM for member in members):
            role = Role.SYSTEM
        has_call = any(member.calls for member in members)
        yield Group(role, range(start, end), has_call, any(m.has_reasoning for m in members))
        start = end
