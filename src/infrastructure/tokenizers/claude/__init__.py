"""Claude's token counts, reconstructed offline. Unofficial: see docs/claude-counts.md."""

from .models import has_recorded_counts, name_for_model
from .tokenizer import NAMES, claude_tokenizer

__all__ = ["NAMES", "claude_tokenizer", "has_recorded_counts", "name_for_model"]
