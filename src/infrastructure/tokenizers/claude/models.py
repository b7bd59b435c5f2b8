"""Which offline tokenizer counts for which Claude model."""

import re

# A minor version is one digit, which tells it from a date: claude-sonnet-4-20250514 is 4.0.
_VERSION = r"(?P<major>[1-9])(?:[-.](?P<minor>\d))?"
_FAMILY = r"(?P<family>opus|sonnet|haiku|fable|mythos)"
# Bedrock puts a region and the maker in front, or an ARN, and Vertex a resource's path.
_PLATFORM = r"(?:.*/)?(?:[a-z-]+\.)?(?:anthropic\.)?"
_RELEASE = r"(?:-v\d+)?(?:[-@]\d{8}|-latest|@default|-preview)?(?:-v\d+(?::\w+)*)?(?:\[1m\])?"
_MODEL_IDS = (
    f"{_PLATFORM}claude-{_FAMILY}-{_VERSION}{_RELEASE}",
    f"{_PLATFORM}claude-{_VERSION}-{_FAMILY}{_RELEASE}",
)
_UNNUMBERED = re.compile(f"{_PLATFORM}claude-mythos-preview{_RELEASE}")

_FIRST_VERSIONS = (((4, 8), "claude-5"), ((4, 7), "claude-4.7"), ((3, 0), "claude-3"))
_RECORDED = {("opus", (4, 5)), ("opus", (4, 7)), ("opus", (5, 0))}


def name_for_model(model: str) -> str | None:
    """The tokenizer name for a model id such as `claude-opus-4-5`, or None if it is not one."""
    if found := _parsed(model):
        return next((name for first, name in _FIRST_VERSIONS if found[1] >= first), None)
    return "claude" if _UNNUMBERED.fullmatch(model) else None


def has_recorded_counts(model: str) -> bool:
    """Whether the tokenizer was checked against this very model."""
    return _parsed(model) in _RECORDED


def _parsed(model: str) -> tuple[str, tuple[int, int]] | None:
    for pattern in _MODEL_IDS:
        if match := re.fullmatch(pattern, model):
            return match["family"], (int(match["major"]), int(match["minor"] or 0))
    return None
