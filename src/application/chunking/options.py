"""The options that users set, in four groups: checked, but not yet resolved against a profile."""

from collections.abc import Iterator
from typing import Any, Literal

from attrs import evolve, field, fields_dict, frozen

from ...domain.base.errors import ArgumentError, require_text, unknown_name
from ...domain.model.budget import TokenBudget, whole_number
from ...domain.model.kind import Kind
from ..output.layouts import LAYOUTS
from ..ports import TokenizerSpec
from ..ports.declaration import (
    DOCUMENTS,
    TRANSCRIPTS,
    Declaration,
    check_numbers,
    declarations,
    option,
)
from ..ports.read_options import ReadOptions
from .ceilings import TokenCeilings, token_ceilings
from .profiles import PROFILES

ProfileName = Literal["claude-code", "rag", "agent", "none"]
LayoutName = Literal["json", "markdown", "jsonl"]


def _overriding_profile(help: str, value: str | None = "N", **details: Any) -> Any:
    return option(None, Declaration(help, value, in_plan=True, **details))


def _for_documents(default: bool, help: str) -> Any:
    return option(default, Declaration(help, applies_to=DOCUMENTS))


@frozen(kw_only=True)
class BudgetOptions:
    """How large a chunk may be. `None` leaves the choice to the profile."""

    profile: ProfileName | None = _overriding_profile(
        "claude-code (the default for transcripts), rag (for documents), agent or none.", "NAME"
    )
    target_tokens: int | None = _overriding_profile(
        "The size to fill.  [claude-code: 18,000; rag: 512]"
    )
    tokenizer: TokenizerSpec | None = _overriding_profile(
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
    max_bytes: int | None = _overriding_profile("A ceiling in bytes.")
    max_lines: int | None = _overriding_profile("A ceiling in lines.")
    max_line_length: int | None = _overriding_profile("A ceiling on the characters in one line.")
    budget: TokenBudget | None = _overriding_profile(
        "The target, its tokenizer and all ceilings at once.", None, has_flag=False
    )
    no_token_limit: bool = option(
        False,
        Declaration(
            "Pack segments by count, whatever their size.", in_plan=True, applies_to=TRANSCRIPTS
        ),
    )
    chunk_size: int | None = _overriding_profile(
        "Segments per chunk; implies --no-token-limit.  [default: 500]", applies_to=TRANSCRIPTS
    )

    def __attrs_post_init__(self) -> None:
        check_numbers(self)
        if self.profile is not None and self.profile not in PROFILES:
            raise unknown_name("profile", self.profile, PROFILES)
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
        for name in fields_dict(BudgetOptions):
            if name not in ("profile", "budget") and getattr(self, name):
                raise ArgumentError(f"budget sets every limit, so drop it or {name}.")

    @property
    def counts_segments(self) -> bool:
        """Whether chunks hold a number of segments, whatever their size."""
        return self.no_token_limit or self.chunk_size is not None


@frozen(kw_only=True)
class CutOptions:
    """Where to cut, and what to put in front of each chunk."""

    overlap: int | None = _overriding_profile(
        "Tokens to repeat from the chunk before.  [rag: 10%, at most 50]", least=0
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
    log_previews: bool = option(
        False, Declaration("Log the first words of each chunk of one input.", affects_output=False)
    )

    def __attrs_post_init__(self) -> None:
        check_numbers(self)
        require_text(self.prefix)


@frozen(kw_only=True)
class StoreOptions:
    """How chunks are written."""

    layout: LayoutName | None = _overriding_profile(
        "json, markdown (the cheapest to read) or jsonl.", "NAME"
    )
    flush: bool = option(
        True,
        Declaration(
            "Whether output must reach the disk before its index does.", affects_output=False
        ),
    )
    force: bool = option(
        False,
        Declaration(
            "Rewrite unchanged output, or replace what others wrote.", affects_output=False
        ),
    )

    def __attrs_post_init__(self) -> None:
        if self.layout is not None and self.layout not in LAYOUTS:
            raise unknown_name("layout", self.layout, LAYOUTS)


@frozen(kw_only=True)
class Options:
    """All that `chunkfit chunk` is told about one input."""

    limits: BudgetOptions = field(factory=BudgetOptions)
    reading: ReadOptions = field(factory=ReadOptions)
    cutting: CutOptions = field(factory=CutOptions)
    storing: StoreOptions = field(factory=StoreOptions)

    @classmethod
    def of(cls, **keywords: Any) -> "Options":
        """Sort declared options into their groups."""
        return cls().changed(**keywords)

    def changed(self, **keywords: Any) -> "Options":
        """Return a copy in which these options, of any group, have new values."""
        groups = {}
        for name in fields_dict(Options):
            group = getattr(self, name)
            own = {key: keywords.pop(key) for key in fields_dict(type(group)) if key in keywords}
            groups[name] = evolve(group, **own) if own else group
        return Options(**groups, **keywords)

    def recorded(self, kind: Kind) -> dict[str, object]:
        """Return the options that were set and affect output of `kind`, beyond a plan's own."""
        return {
            name: dict(value) if isinstance(value, tuple) else value
            for group in (self.reading, self.cutting)
            for name, default, declared in declarations(type(group))
            if declared.affects_output and not declared.in_plan and kind in declared.applies_to
            if (value := getattr(group, name)) not in (default, ())
            if value or default is not None
        }


def all_declarations() -> Iterator[tuple[str, Any, Declaration]]:
    """Yield the name, default and declaration of every option. The budget's come first."""
    for group in (BudgetOptions, CutOptions, StoreOptions, ReadOptions):
        yield from declarations(group)
