"""Makes a conversation fit a budget.

1. Old results are shortened, the oldest first.
2. Old exchanges go, the oldest first.
3. The newest results are shortened.
4. The user's earlier messages are shortened and go, the very first one last.

A provider's cache hits only if a request starts as the one before did. So the conversation is
replayed from its start, and each time that it passes the budget, it is cut to well below that.
A longer conversation replays the same cuts, and mostly needs no new one.
"""

from collections import deque
from collections.abc import Collection, Iterable, Sequence

from ...base.errors import ArgumentError
from ...model.budget import Measure
from ..shortening import shorten
from .conversation import Conversation, Edits, Role
from .exchanges import Group, groups_of

# A cut brings the exchanges, or the user's earlier messages, down to this share of their room.
_FILL_AFTER_CUT = 0.5
# If the newest results alone are over that room, it is filled this far instead,
_FILL_WITH_HUGE_RESULT = 0.9
# and those results get at least this share of it.
_HUGE_RESULTS_SHARE = 0.65
_LEAST_CONTENT_TOKENS = 40
_PICTURE_NOTE = "[picture left out]"

_Place = tuple[int, int]
"""The index of a message, and of a content in it."""


def fit_conversation(conversation: Conversation, max_tokens: int, measure: Measure) -> Edits:
    """Return the edits after which `conversation` has at most `max_tokens`.

    Raises `ArgumentError`, with the least budget that works, if what must stay is too large.
    """
    groups = list(groups_of(conversation.messages))
    whole = _Replay(conversation, max_tokens, (), may_cut_user=False)
    for group in groups:
        whole.add(group)
    if (least := whole.least_tokens(with_user=False)) > max_tokens:
        raise ArgumentError(
            "the system text, the tools, the last user message and the newest call do not fit "
            f"{max_tokens} tokens. They need at least {least} tokens."
        )
    may_cut_user = whole.least_tokens(with_user=True) > max_tokens
    replay = _Replay(conversation, max_tokens, whole.must_stay(), may_cut_user=may_cut_user)
    for group in groups:
        replay.add(group)
        # A request is sent after the user has spoken or a tool has answered.
        if group.role is Role.USER or group.has_call or group is groups[-1]:
            replay.cut_if_over()
    texts = {}
    for (message, index), tokens in replay.shortened.items():
        if message not in replay.dropped:
            text = conversation.messages[message].contents[index].text
            texts[message, index] = shorten(
                _PICTURE_NOTE if text is None else text, tokens, measure
            )
    return Edits(replay.dropped, texts)


class _Replay:
    """A conversation as it grows and is cut. It only plans sizes, so a cut takes little time."""

    def __init__(
        self,
        conversation: Conversation,
        budget: int,
        needed_later: Collection[Group],
        *,
        may_cut_user: bool,
    ) -> None:
        self._needed_later = needed_later
        self._messages = conversation.messages
        self._budget = budget
        self._may_cut_user = may_cut_user
        self._total = conversation.fixed_tokens
        self.dropped: set[int] = set()
        self.shortened: dict[_Place, int] = {}
        """The planned size of each content that is shortened."""

        self._exchanges: deque[Group] = deque()
        self._exchange_tokens = 0
        self._old_results: deque[_Place] = deque()
        self._earlier_user: deque[Group] = deque()
        self._earlier_user_tokens = 0
        self._last_user: Group | None = None
        self._newest_call: Group | None = None
        self._first_reply_of_turn: Group | None = None
        self._turn_lacks_reasoning = False
        self._last: Group | None = None

    def add(self, group: Group) -> None:
        """Let the conversation grow by `group`."""
        self._total += (size := self._size(group))
        self._last = group
        if group.role is Role.USER:
            if self._last_user:
                self._earlier_user.append(self._last_user)
                self._earlier_user_tokens += self._size(self._last_user)
            self._last_user, self._first_reply_of_turn = group, None
            self._turn_lacks_reasoning = False
        elif group.role is Role.ASSISTANT:
            self._exchanges.append(group)
            self._exchange_tokens += size
            self._first_reply_of_turn = self._first_reply_of_turn or group
            self._turn_lacks_reasoning |= not group.has_reasoning
            if group.has_call:
                self._old_results += self._places([self._newest_call] if self._newest_call else [])
                self._newest_call = group

    def least_tokens(self, *, with_user: bool) -> int:
        """Return the size after all cuts: with all of the user's words, or with only the last."""
        kept = self._kept_exchanges()
        least = self._total - self._exchange_tokens + sum(map(self._least_size, kept))
        if with_user:
            return least
        return (
            least - self._earlier_user_tokens + sum(map(self._least_size, self._kept_first_user()))
        )

    def must_stay(self) -> list[Group]:
        """Return the earlier groups that the conversation as it is now cannot do without."""
        return [*self._kept_exchanges(), *self._kept_first_user()]

    def cut_if_over(self) -> None:
        """Cut the conversation, if it has passed the budget."""
        if self._total <= self._budget:
            return
        kept = self._kept_exchanges()
        newest = self._places(kept)
        outside_exchanges = self._total - self._exchange_tokens
        room = self._budget - outside_exchanges
        goal = outside_exchanges + int(_FILL_AFTER_CUT * room)
        if (kept_tokens := sum(map(self._size, kept))) > room:
            # One huge result must not push out all that went before it.
            goal = outside_exchanges + int(_FILL_WITH_HUGE_RESULT * room)
            others = self._exchange_tokens - kept_tokens
            share = max(goal - outside_exchanges - others, int(_HUGE_RESULTS_SHARE * room))
            self._shorten_evenly(newest, kept_tokens - share)
        self._shorten_old_results(goal)  # Step 1
        self._drop_exchanges(goal, kept)  # Step 2
        self._shorten_evenly(newest, self._total - self._budget)  # Step 3
        if self._may_cut_user and self._total > self._budget:
            self._cut_user()  # Step 4

    def _kept_exchanges(self) -> list[Group]:
        """The newest call, any reply that is to be continued, and the reasoning that began it."""
        kept = [self._newest_call, self._last]
        call, opener = self._newest_call, self._first_reply_of_turn
        if call and opener and opener.has_reasoning and self._turn_lacks_reasoning:
            kept.append(opener)  # Anthropic wants a turn that thinks to start with its thinking.
        return list({group for group in kept if group and group.role is Role.ASSISTANT})

    def _kept_first_user(self) -> list[Group]:
        """The user's first message, if a request would otherwise start with a call."""
        call, user = self._newest_call, self._last_user
        is_needed = call and user and call.messages.start < user.messages.start
        return [self._earlier_user[0]] if is_needed and self._earlier_user else []

    def _shorten_old_results(self, goal: int) -> None:
        while self._old_results and self._total > goal:
            place = self._old_results[0]
            message, _ = place
            if message not in self.dropped:
                self._shorten(place, self._tokens_at(place) - (self._total - goal))
            if message in self.dropped or self._tokens_at(place) <= _LEAST_CONTENT_TOKENS:
                self._old_results.popleft()

    def _drop_exchanges(self, goal: int, kept: Sequence[Group]) -> None:
        spared = []
        while self._exchanges and self._total > goal:
            group = self._exchanges.popleft()
            # The latest reply is what the user answers, so it goes only if it must.
            is_needed = group in kept or group in self._needed_later
            if is_needed or (not self._exchanges and self._total <= self._budget):
                spared.append(group)
            else:
                self._exchange_tokens -= self._drop(group)
        self._exchanges.extendleft(reversed(spared))

    def _cut_user(self) -> None:
        earlier = self._earlier_user
        room = self._budget - self._total + self._earlier_user_tokens
        goal = self._budget - int((1 - _FILL_AFTER_CUT) * room)
        while earlier and self._total > goal:
            at = min(1, len(earlier) - 1)  # The first message sets the task, so it goes last.
            group, excess = earlier[at], self._total - goal
            can_be_shortened = self._size(group) - self._least_size(group) >= excess
            if can_be_shortened or group in (*self._kept_first_user(), *self._needed_later):
                self._shorten_evenly(self._places([group]), excess)
                return
            del earlier[at]
            self._earlier_user_tokens -= self._drop(group)

    def _shorten_evenly(self, places: Sequence[_Place], excess: int) -> None:
        """Take `excess` tokens off the largest contents, so that small ones stay whole."""
        room = sum(map(self._tokens_at, places)) - excess
        for done, place in enumerate(sorted(places, key=self._tokens_at) if excess > 0 else ()):
            self._shorten(place, room // (len(places) - done))
            room -= self._tokens_at(place)

    def _shorten(self, place: _Place, tokens: int) -> None:
        number, index = place
        before, message = self._tokens_at(place), self._messages[number]
        is_picture = message.contents[index].text is None
        after = _LEAST_CONTENT_TOKENS if is_picture else max(tokens, _LEAST_CONTENT_TOKENS)
        if max(tokens, after) < before:
            self.shortened[place] = after
            self._total -= before - after
            if message.role is Role.TOOL:
                self._exchange_tokens -= before - after
            else:
                self._earlier_user_tokens -= before - after

    def _drop(self, group: Group) -> int:
        self._total -= (size := self._size(group))
        self.dropped.update(group.messages)
        return size

    def _places(self, groups: Iterable[Group]) -> list[_Place]:
        """The contents that may be shortened: an exchange's results, or a user's words."""
        return sorted(
            (number, index)
            for group in groups
            for number in group.messages
            if group.role is Role.USER or self._messages[number].role is Role.TOOL
            for index in range(len(self._messages[number].contents))
        )

    def _tokens_at(self, place: _Place) -> int:
        number, index = place
        return self.shortened.get(place, self._messages[number].contents[index].tokens)

    def _size(self, group: Group) -> int:
        return sum(
            self._messages[number].fixed_tokens
            + sum(self._tokens_at((number, n)) for n in range(len(self._messages[number].contents)))
            for number in group.messages
        )

    def _least_size(self, group: Group) -> int:
        spare = (self._tokens_at(place) - _LEAST_CONTENT_TOKENS for place in self._places([group]))
        return self._size(group) - sum(tokens for tokens in spare if tokens > 0)
