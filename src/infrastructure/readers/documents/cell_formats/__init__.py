"""A stored value, as a sheet shows it under a format code such as `0.0%` or `d mmm yyyy`.

The codes are those of ECMA-376, part 1, 18.8.31. `codes` takes one apart, `shown` chooses the
section that is for a value, and `numbers` or `dates` fills that section in.
"""

from .built_in import BUILT_IN
from .shown import as_shown, text_as_shown

__all__ = ["BUILT_IN", "as_shown", "text_as_shown"]
