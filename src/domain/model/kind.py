"""The two kinds of input."""

from typing import Literal

Kind = Literal["transcript", "document"]
