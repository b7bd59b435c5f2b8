"""Warnings about limits that a run could not keep, or that kept chunks smaller than was asked."""

from collections.abc import Sequence

from ...domain.base.wording import counted
from ...domain.cutting.packing.fitting import size_within
from ...domain.model.budget import Limit
from ..output.index import ChunkEntry, ChunkIndex
from ..output.index_file import index_text
from ..output.names import INDEX
from .plan import Plan


class BudgetWarnings:
    """The warnings of one run."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._with_long_lines: list[str] = []

    def note(self, entry: ChunkEntry, text: str) -> None:
        """Look at a chunk's final text, while it is there."""
        limit = self._plan.unkept_line_length
        if limit and not limit.admits(limit.measure.count(text)):
            self._with_long_lines.append(entry.file)

    def on_chunks(self, entries: Sequence[ChunkEntry]) -> list[str]:
        """The warnings on all chunks."""
        plan = self._plan
        warnings = self._over_ceilings(entries) if plan.options.counts_segments else []
        if files := self._with_long_lines:
            warnings.append(
                f"the {plan.layout.name} layout cannot break a line, so the ceiling of "
                f"{plan.unkept_line_length} is passed in {counted(len(files), 'file')}, "
                f"such as {files[0]}. Use --layout markdown."
            )
        context = {"--prefix": plan.options.prefix, "--with-title": plan.options.with_title}
        warnings += [
            f"{flag} was left out: a transcript takes it with --layout jsonl."
            for flag, is_given in context.items()
            if is_given and not plan.has_context
        ]
        if plan.options.target_tokens is None or not plan.profile_ceilings:
            return warnings
        binding = {self._binding_limit(entry) for entry in entries[:-1]}
        return warnings + [
            f"the {plan.profile.name} profile's ceiling of {ceiling} keeps chunks below the target "
            f"of {plan.budget.target}. Use --profile none to lift it."
            for ceiling in plan.profile_ceilings
            if ceiling in binding
        ]

    def on_index(self, index: ChunkIndex) -> list[str]:
        """The warning if an agent could not read the index itself."""
        ceilings = self._plan.budget.ceilings
        text = "".join(index_text(index)) if ceilings else ""
        over = next((c for c in ceilings if size_within(text, c) is None), None)
        advice = "Use chunkfit find to search it."
        return [f"{INDEX} is itself over the ceiling of {over}. {advice}"] if over else []

    def _over_ceilings(self, entries: Sequence[ChunkEntry]) -> list[str]:
        return [
            f"{entry.file if entry.line is None else entry.chunk_id} has {size} "
            f"{ceiling.measure.unit}, over the ceiling of {ceiling.maximum}"
            for entry in entries
            for ceiling in self._plan.budget.ceilings
            if not ceiling.admits(size := entry.sizes[ceiling.measure.name])
        ]

    def _binding_limit(self, entry: ChunkEntry) -> Limit:
        budget = self._plan.budget
        sizes = {**entry.sizes, budget.target.measure.name: entry.actual_tokens}
        limits = (limit for limit in budget.limits if limit.measure.grows)
        return max(limits, key=lambda limit: sizes[limit.measure.name] / (limit.maximum or 1))
