"""Named sets of defaults."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from ...domain.base.limits import READ_BYTES, READ_LINES, READ_TOKENS, RESULT_TOKENS
from ...domain.model.kind import Kind


@frozen(kw_only=True)
class Profile:
    """Defaults for one use."""

    name: str
    target_tokens: int
    tokenizer: str
    ceilings: Mapping[str, int] = field(factory=dict)
    """By the name of a tokenizer, or `bytes`, `lines` or `line_length`."""
    layouts: Mapping[Kind, str]
    overlaps: bool = False
    structure_splits: bool = False
    """Whether headings and tables always start a chunk, or are only good places to cut."""
    least_fill: float = 0.0

    def overlap(self, target_tokens: int) -> int:
        """The default overlap."""
        return min(target_tokens // 10, 50) if self.overlaps else 0


CLAUDE_CODE = Profile(
    name="claude-code",
    target_tokens=18_000,
    tokenizer="p50k_base",
    # The Read tool's limits. Its 25,000 tokens are less 2%, since our count is a reconstruction.
    ceilings={"claude": READ_TOKENS * 98 // 100, "bytes": READ_BYTES, "lines": READ_LINES},
    layouts={"transcript": "json", "document": "markdown"},
    least_fill=0.9,
)
AGENT = Profile(
    name="agent",
    target_tokens=9_000,
    tokenizer="claude",
    # The least of what the common coding agents read at once.
    ceilings={"claude": RESULT_TOKENS, "bytes": 40_000, "lines": 2_000, "line_length": 2_000},
    layouts={"transcript": "markdown", "document": "markdown"},
    least_fill=0.9,
)
RAG = Profile(
    name="rag",
    target_tokens=512,
    tokenizer="cl100k_base",
    layouts={"transcript": "jsonl", "document": "jsonl"},
    overlaps=True,
    structure_splits=True,
)
_NONE = "none"
_NAMED = {profile.name: profile for profile in (CLAUDE_CODE, RAG, AGENT)}
PROFILES = (*_NAMED, _NONE)


def profile_for(name: str | None, kind: Kind) -> Profile:
    """The profile of that name, or the default one for `kind`."""
    default = CLAUDE_CODE if kind == "transcript" else RAG
    if name == _NONE:
        return evolve(default, name=_NONE, ceilings={}, overlaps=False, structure_splits=False)
    return default if name is None else _NAMED[name]
