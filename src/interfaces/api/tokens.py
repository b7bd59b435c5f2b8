"""Counting tokens."""

from attrs import frozen

from ...application.ports import TokenizerSpec
from ...domain.base.errors import require_text
from ..container import container


def count_tokens(text: str, tokenizer: TokenizerSpec = "p50k_base") -> int:
    """Tokens in `text` as a model receives it, with any frame or special tokens."""
    return container.tokenizers()(tokenizer).count(require_text(text))


@frozen
class TokenCounter:
    """`count_tokens` with its tokenizer chosen once."""

    tokenizer: TokenizerSpec = "p50k_base"

    def __attrs_post_init__(self) -> None:
        container.tokenizers()(self.tokenizer)

    def count_tokens(self, text: str) -> int:
        """Tokens in `text`."""
        return count_tokens(text, self.tokenizer)
