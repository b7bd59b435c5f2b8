"""What `outline`, `read` and `search` are all told."""

from collections.abc import Callable, Sequence

from attrs import field, frozen

from ...domain.model.budget import Limit
from ...domain.search.model import Excerpts
from ..inputs.each_file import Watch
from ..ports import TokenizerSpec
from ..ports.read_options import ReadOptions


@frozen(kw_only=True)
class Request:
    """The budget, the files to take, and how to read them."""

    max_tokens: int
    tokenizer: TokenizerSpec = "claude"
    options: ReadOptions = field(factory=ReadOptions)
    cache: bool = True
    exclude: Sequence[str] = ()
    include: Sequence[str] = ()
    claude_ceiling: int | None = None
    """A limit that holds whatever the budget and its tokenizer are."""
    ceilings: Sequence[Limit] = ()
    wrap: Callable[[Excerpts], str] | None = None
    """Gives what is printed in place of the text, such as JSON. Then that fits the budget."""
    failures_named: int = 10
    """Of the files that could not be read, the rest are only counted."""
    watch: Watch = field(factory=Watch)
