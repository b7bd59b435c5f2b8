"""The options that users set, checked but not yet resolved against a profile."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from attrs import field, frozen

from ...domain.base.errors import ArgumentError, require_text, unknown_name
from ...domain.model.budget import TokenBudget, whole_number
from ...domain.model.kind import Kind
from ..output.layouts import LAYOUTS
from ..ports import TokenizerSpec
from ..ports.declaration import DOCUMENTS, Declaration, declarations, option
from ..ports.read_options import ReadOptions
from .profiles import PROFILES

ProfileName = Literal["claude-code", "rag", "agent", "none"]
LayoutName = Literal["json", "markdown", "jsonl"]

TokenCeilings = tuple[tuple[TokenizerSpec | None, int], ...]
"""Pairs of a tokenizer, or `None` for the target's, and a maximum."""

MaxTokens = (
    int
    | str
    | Mapping[TokenizerSpec, int]
    | Mapping[str, int]
    | Iterable[int | str]
    | TokenCeilings
    | None
)
"""`N`, `"NAME=N"`, several of those, or `{NAME: N}`."""

_SET_BY_BUDGET = (
    *("target_tokens", "tokenizer", "max_tokens", "max_bytes", "max_lines", "max_line_length"),
    *("no_token_limit", "chunk_size"),
)


def token_ceilings(given: MaxTokens) -> TokenCeilings:
    """Any of the ways to write `max_tokens`, as pairs."""
    if given is None:
        return ()
    if isinstance(given, Mapping):
        return tuple(map(_token_ceiling, given.items()))
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (_token_ceiling(given),)
    return tuple(map(_token_ceiling, given))


def _token_ceiling(given: object) -> tuple[TokenizerSpec | None, int]:
    if isinstance(given, str):
        name, _, digits = given.rpartition("=")
        given = (name.strip() or None, int(digits) if digits.strip().isdecimal() else given)
    tokenizer, maximum = given if isinstance(given, tuple) and len(given) == 2 else (None, given)
    return tokenizer, whole_number(maximum, "max_tokens", 1)


def _planned(help: str | None, value: str | None = "N", least: int = 1) -> Any:
    """An option that overrides the profile."""
    return option(None, Declaration(help, value, least=least, in_plan=True))


def _for_documents(default: bool, help: str) -> Any:
    return option(default, Declaration(help, applies_to=DOCUMENTS))


@frozen(kw_only=True)
class Options(ReadOptions):
    """The flags of `chunkfit chunk`. `None` leaves the choice to the profile."""

    profile: ProfileName | None = _planned(
        "claude-code (the default for transcripts), rag (for documents), agent or none.", "NAME"
    )
    target_tokens: int | None = _planned("The size to fill.  [claude-code: 18,000; rag: 512]")
    tokenizer: TokenizerSpec | None = _planned(
        "What the target counts in.  [claude-code: p50k_base; rag: cl100k_base]", "NAME"
    )
    max_tokens: TokenCeilings = field(
        default=None,
        converter=token_ceilings,
        metadata=Declaration(
            "A ceiling in that tokenizer, or else in the target's. Can be repeated.",
            "[NAME=]N",
            repeats=True,
            in_plan=True,
        ).metadata,
    )
    max_bytes: int | None = _planned("A ceiling in bytes.")
    max_lines: int | None = _planned("A ceiling in lines.")
    max_line_length: int | None = _planned("A ceiling on the characters in one line.")
    budget: TokenBudget | None = _planned(None, None)
    """In place of the target, the tokenizer and all ceilings, the profile's included."""
    overlap: int | None = _planned(
        "Tokens to repeat from the chunk before.  [rag: 10%, at most 50]", least=0
    )
    layout: LayoutName | None = _planned("json, markdown (the cheapest to read) or jsonl.", "NAME")
    no_token_limit: bool = option(
        False, Declaration("Pack segments by count, whatever their size.", in_plan=True)
    )
    chunk_size: int | None = _planned(
        "Segments per chunk; implies --no-token-limit.  [default: 500]"
    )
    respect_headings: bool = _for_documents(
        True, "Whether a heading always starts a chunk under rag."
    )
    respect_tables: bool = _for_documents(True, "Whether a table is a chunk of its own under rag.")
    keep_tables_whole: bool = _for_documents(False, "Let a table pass the target, not a ceiling.")
    contextualize: bool = _for_documents(False, "Put the heading path in each chunk's context.")
    min_tokens: int | None = option(
        None,
        Declaration("Join a shorter section to its neighbour.", "N", least=0, applies_to=DOCUMENTS),
    )
    with_title: bool = option(
        False, Declaration("Start each chunk's context with the title, or else the file's name.")
    )
    prefix: str = option("", Declaration("Start each chunk's context with this.", "TEXT"))
    flush: bool = option(
        True,
        Declaration(
            "Whether output must reach the disk before its index does.", affects_output=False
        ),
    )
    force: bool = option(
        False,
        Declaration("Rewrite unchanged output, or another program's files.", affects_output=False),
    )
    log_previews: bool = option(
        False, Declaration("Log the first words of each chunk of one input.", affects_output=False)
    )

    def __attrs_post_init__(self) -> None:
        for name, _, declared in declarations(Options):
            if declared.value == "N" and getattr(self, name) is not None:
                whole_number(getattr(self, name), name, declared.least)
        if self.profile is not None and self.profile not in PROFILES:
            raise unknown_name("profile", self.profile, PROFILES)
        if self.layout is not None and self.layout not in LAYOUTS:
            raise unknown_name("layout", self.layout, LAYOUTS)
        require_text(self.prefix)
        if self.budget is not None:
            self._check_budget()
        if self.counts_segments and self.target_tokens is not None:
            raise ArgumentError(
                "--chunk-size and --no-token-limit pack by count, so drop them or --target-tokens."
            )

    def _check_budget(self) -> None:
        if not isinstance(self.budget, TokenBudget):
            raise ArgumentError(f"budget must be a TokenBudget, not {type(self.budget).__name__}.")
        for limit in self.budget.limits:
            if limit.maximum is not None:
                whole_number(limit.maximum, "a limit's maximum", 1)
        if rivals := [name for name in _SET_BY_BUDGET if getattr(self, name)]:
            raise ArgumentError(f"budget sets every limit, so drop it or {rivals[0]}.")

    @property
    def counts_segments(self) -> bool:
        """Whether chunks hold a number of segments, whatever their size."""
        return self.no_token_limit or self.chunk_size is not None

    def recorded(self, kind: Kind) -> dict[str, object]:
        """The options that were set and affect output of `kind`, beyond those that a plan holds."""
        return {
            name: dict(value) if isinstance(value, tuple) else value
            for name, default, declared in declarations(Options)
            if declared.affects_output and not declared.in_plan and kind in declared.applies_to
            if (value := getattr(self, name)) not in (default, ())
            if value or default is not None
        }
