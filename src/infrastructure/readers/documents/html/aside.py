"""Elements that are taken whole, out of a page's running text."""

from collections.abc import Callable
from xml.etree.ElementTree import TreeBuilder

from .....domain.reading.content.inline import MARKUP
from .....domain.reading.content.ledger import Ledger
from ..converted.formulas import ANNOTATIONS, from_mathml
from ..converted.xml import all_text, local
from .elements import BLOCKS, Attributes
from .flow import TextFlow
from .omissions import SCRIPTS

_DEEPEST_FORMULA = 200


class Aside:
    """Gathers the text of one element."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._pieces: list[str] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        self.end(tag)

    def end(self, tag: str) -> None:
        if tag in BLOCKS or tag == "br":
            self._pieces.append(" ")

    def data(self, text: str) -> None:
        self._pieces.append(text)

    def close(self) -> None:
        """Called after the element's end."""


class Dropped(Aside):
    """Text that is left out for a reason or, with none, is only there for older browsers."""

    def __init__(self, ledger: Ledger, reason: str | None) -> None:
        super().__init__(ledger)
        self._reason = reason
        self._in_script = False

    def start(self, tag: str, attributes: Attributes) -> None:
        super().start(tag, attributes)
        self._in_script = tag in ("script", "style")

    def end(self, tag: str) -> None:
        super().end(tag)
        self._in_script = False

    def data(self, text: str) -> None:
        self._ledger.count(SCRIPTS, text) if self._in_script else super().data(text)

    def close(self) -> None:
        text = "".join(self._pieces)
        self._ledger.drop(self._reason, text) if self._reason else self._ledger.account_for(text)


class Title(Aside):
    """The name of the page."""

    def __init__(self, ledger: Ledger, name: Callable[[str], None]) -> None:
        super().__init__(ledger)
        self._name = name

    def close(self) -> None:
        title = " ".join("".join(self._pieces).split())
        self._ledger.account_for(title)
        self._name(title)


class Script(Aside):
    """A script or a style sheet. MathJax keeps formulas in scripts."""

    def __init__(self, ledger: Ledger, flow: TextFlow, kind: str) -> None:
        super().__init__(ledger)
        self._flow = flow
        self._kind = kind

    def close(self) -> None:
        text = "".join(self._pieces)
        if self._kind.startswith("math/"):
            _add_formula(self._flow, text, is_display="display" in self._kind)
        else:
            self._ledger.count(SCRIPTS, text)


class Formula(Aside):
    """MathML, which is written as its author's TeX if it has that."""

    def __init__(self, ledger: Ledger, flow: TextFlow) -> None:
        super().__init__(ledger)
        self._flow = flow
        self._tree = TreeBuilder()
        self._depth = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        self._depth += 1
        if self._depth < _DEEPEST_FORMULA:
            self._tree.start(local(tag), dict(attributes))

    def end(self, tag: str) -> None:
        if self._depth < _DEEPEST_FORMULA:
            self._tree.end(local(tag))
        self._depth -= 1

    def data(self, text: str) -> None:
        self._tree.data(text)

    def close(self) -> None:
        math = self._tree.close()
        notes = [element for element in math.iter() if element.tag in ANNOTATIONS]
        sources = (note.text for note in notes if "tex" in note.get("encoding", "").lower())
        source = next(sources, None) or math.get("alttext")
        self._ledger.account_for(all_text(math) if source else " ".join(map(all_text, notes)))
        is_display = math.get("display") == "block"
        _add_formula(self._flow, source or from_mathml(math), is_display=is_display)


def _add_formula(flow: TextFlow, source: str, *, is_display: bool) -> None:
    sign = "$$" if is_display else "$"
    flow.add(f"{sign}{' '.join(source.split())}{sign}", MARKUP)
