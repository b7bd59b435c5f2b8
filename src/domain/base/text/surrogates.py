"""Halves of surrogate pairs, which a Python string can hold and UTF-8 cannot."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str, replacement: str = "\ufffd") -> str:
    """Return `text` with `replacement` for each surrogate. By default it keeps its length."""
    return text if text.isascii() else _SURROGATE.sub(replacement, text)
