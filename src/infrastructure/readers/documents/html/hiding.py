"""Which elements a style sheet hides, on every screen and whatever the reader does."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from .elements import Attributes, ElementStyle

_NAME = re.compile(r"[.#]?(?:[\w-]|\\.)++")
_PLAIN_SELECTOR = re.compile(r"(?:[\w.#>\s-]|\\.)++")
_SHOWS = re.compile(r"(?<![\w-])(?:display\s*+:\s*+(?!none)|visibility\s*+:\s*+visible)", re.I)
# A page hides these until its scripts have run.
_WHOLE_PAGE = ("html", "body", "main")
_MOST_RULES_FOR_A_NAME = 50

Ancestors = Callable[[], Iterable[tuple[str, Attributes]]]


class _HidingRule(NamedTuple):
    own_names: frozenset[str]
    outer_names: frozenset[str]
    """The names that the elements around it must have between them."""
    order: int
    look: ElementStyle


class HidingRules:
    """The rules that hide and show elements. A name is a tag, a `.class` or an `#id`."""

    def __init__(self) -> None:
        self._rules: dict[str, list[_HidingRule]] = defaultdict(list)
        self._shown_from: dict[str, float] = {}
        """For a name, the order of the last rule that shows it, or infinity if that depends."""
        self._count = 0

    def add(
        self, selector: str, declarations: str, look: ElementStyle, *, is_conditional: bool
    ) -> None:
        """Take in a rule. One in `@media` or the like `is_conditional`."""
        self._count += 1
        if not (look.is_hidden or _SHOWS.search(declarations)):
            return
        *outer, own = selector.replace(">", " ").split() or [""]
        names = _names_in(own)
        is_plain = not is_conditional and _PLAIN_SELECTOR.fullmatch(selector)
        if not look.is_hidden:
            order = self._count if is_plain and not outer and len(names) == 1 else inf
            for name in (name for name in names if name[0] in ".#"):
                self._shown_from[name] = max(order, self._shown_from.get(name, 0))
        elif is_plain and names and len(rules := self._rules[names[-1]]) < _MOST_RULES_FOR_A_NAME:
            outer_names = frozenset(_names_in(" ".join(outer)))
            rules.append(_HidingRule(frozenset(names), outer_names, self._count, look))

    def look_of(
        self, tag: str, attributes: Attributes, ancestors: Ancestors
    ) -> ElementStyle | None:
        """How an element is hidden, or `None` if it is shown or some rule may show it."""
        if not self._rules or tag in _WHOLE_PAGE:
            return None
        names = _names_of(tag, attributes)
        rules = [rule for name in names for rule in self._rules.get(name, ())]
        if not rules or _SHOWS.search(attributes.get("style", "")):
            return None
        shown_from = max(self._shown_from.get(name, 0) for name in names)
        rules = [r for r in rules if r.order > shown_from and r.own_names.issubset(names)]
        outer = {name for each in (ancestors() if rules else ()) for name in _names_of(*each)}
        return next((rule.look for rule in rules if rule.outer_names <= outer), None)


def _names_in(selector: str) -> list[str]:
    names = (name.replace("\\", "") for name in _NAME.findall(selector))
    return [name if name[:1] in ".#" else name.lower() for name in names]


def _names_of(tag: str, attributes: Attributes) -> list[str]:
    classes = (f".{name}" for name in attributes.get("class", "").split())
    return [tag, *classes, f"#{attributes.get('id', '')}"]
