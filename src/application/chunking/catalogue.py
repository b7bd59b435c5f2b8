"""Use case: list the names that options take, for help and completion."""

from collections.abc import Sequence

from attrs import frozen

from ..output.layouts import LAYOUTS
from ..ports import FormatInfo
from .profiles import PROFILES


@frozen
class Catalogue:
    """The formats and tokenizers that this installation has."""

    formats: Sequence[FormatInfo]
    tokenizers: Sequence[str]

    def names_for(self, option: str) -> list[str]:
        """The names that `option` takes; none if it takes any text."""
        names = {
            "format": [row.name for row in self.formats],
            "tokenizer": self.tokenizers,
            "profile": PROFILES,
            "layout": list(LAYOUTS),
        }
        return list(dict.fromkeys(names.get(option, ())))
