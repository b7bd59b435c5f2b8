"""The shapes of requests: OpenAI's Chat Completions and Responses, and Anthropic's Messages.

A shape's module says where the parts of a request are. `framing.py` says what each part costs.
"""

from collections.abc import Callable, Mapping
from typing import Any

from ...application.ports.requests import ParsedRequest


def parse_request(request: Mapping[str, Any], count: Callable[[str], int]) -> ParsedRequest:
    """Count `request` in whichever shape it has. The shapes are loaded only now."""
    from .shapes import parsed

    return parsed(request, count)
