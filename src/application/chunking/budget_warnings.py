"""Warnings about limits that a run could not keep, or that kept chunks smaller than was asked."""

from ...domain.base.wording import counted
from ...domain.cutting.packing.fitting import size_within
from ...domain.cutting.packing.loop import Packed
from ...domain.model.budget import Limit
from ..output.index import ChunkIndex
from ..output.index_file import index_text
from ..output.names import INDEX, chunk_id
from .plan import Plan, has_context


class BudgetWarnings:
    """Collects warnings about the limits of `plan` while a run's chunks pass."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._with_long_lines: list[str] = []
        self._over_ceilings: list[str] = []
        self._binding: set[Limit | None] = set()
        self._nearest: Limit | None = None

    def note(self, packed: Packed) -> None:
        """Check the next chunk against the limits, while its final text is at hand."""
        plan, number = self._plan, packed.chunk.chunk_index
        file = plan.layout.file_of(number)
        limit = plan.unkept_line_length
        if limit and not limit.admits(limit.measure.count(packed.text)):
            self._with_long_lines.append(file)
        if not plan.budget.ceilings:
            return
        sizes = dict(zip(plan.budget.measures, packed.sizes, strict=True))
        if plan.options.limits.counts_segments:
            self._over_ceilings += [
                f"{file if plan.layout.suffix else chunk_id(number)} has {size} "
                f"{ceiling.measure.unit}, over the ceiling of {ceiling.maximum}"
                for ceiling in plan.budget.ceilings
                if not ceiling.admits(size := sizes[ceiling.measure])
            ]
        elif plan.options.limits.target_tokens is not None:
            # The last chunk ends with its input, so a limit counts only once another chunk follows.
            self._binding.add(self._nearest)
            growing = (limit for limit in plan.budget.limits if limit.measure.grows)
            self._nearest = max(growing, key=lambda each: sizes[each.measure] / (each.maximum or 1))

    def on_chunks(self) -> list[str]:
        """Return the warnings on all chunks that were noted."""
        plan, warnings = self._plan, list(self._over_ceilings)
        if files := self._with_long_lines:
            warnings.append(
                f"the {plan.layout.name} layout cannot break a line, so the ceiling of "
                f"{plan.unkept_line_length} is passed in {counted(len(files), 'file')}, "
                f"such as {files[0]}. Use --layout markdown."
            )
        cutting = plan.options.cutting
        warnings += [
            f"{flag} was left out: a transcript takes it with --layout jsonl."
            for flag, is_given in (
                ("--prefix", cutting.prefix),
                ("--with-title", cutting.with_title),
            )
            if is_given and not has_context(plan.kind, plan.layout)
        ]
        overruling = (ceiling for ceiling in plan.profile_ceilings if ceiling in self._binding)
        return [*warnings, *map(self._on_overruling, overruling)]

    def _on_overruling(self, ceiling: Limit) -> str:
        plan = self._plan
        effect = f"ceiling of {ceiling} keeps chunks below the target of {plan.budget.target}"
        if ceiling.measure.max_length:
            return f"the model's {effect}. It reads no more."
        return f"the {plan.profile.name} profile's {effect}. Use --profile none to lift it."

    def on_index(self, index: ChunkIndex) -> list[str]:
        """The warning if an agent could not read the index itself."""
        ceilings = [c for c in self._plan.budget.ceilings if not c.measure.max_length]
        text = "".join(index_text(index)) if ceilings else ""
        over = next((c for c in ceilings if size_within(text, c) is None), None)
        advice = "Use chunkfit find to search it."
        return [f"{INDEX} is itself over the ceiling of {over}. {advice}"] if over else []
