"""Recounts chunks against their index's budget."""

import logging
from collections.abc import Iterator, Sequence

from ....domain.base.errors import ArgumentError
from ....domain.model.budget import Limit, Measure, unit_of
from ...chunking.ceilings import TokenCeilings
from ...output.index import ChunkEntry, ChunkIndex
from ...ports import Tokenizers, TokenizerSpec
from ...ports.measures import REMOTE_PREFIX, base_name, is_findable, measure_of
from .completeness import ReadBack

_CHUNKS_COMPARED = 8

_log = logging.getLogger("chunkfit")


class SizeCheck:
    """Recounts chunks in the measures of `index`, against its limits and any `further` ones."""

    def __init__(
        self,
        index: ChunkIndex,
        chunks: Sequence[ReadBack],
        further: TokenCeilings,
        supplied: Sequence[TokenizerSpec],
        tokenizers: Tokenizers,
    ) -> None:
        self._index = index
        self._sample = chunks[:_CHUNKS_COMPARED]
        names = list(dict.fromkeys((index.tokenizer, *index.ceilings)))
        self._measures: dict[str, Measure] = {}
        for spec in supplied:
            self._assign(measure_of(spec, tokenizers), names)
        for name in (name for name in names if name not in self._measures):
            # An index must not be able to send its chunks to an API.
            if is_findable(name) and not name.startswith(REMOTE_PREFIX):
                self._measures[name] = measure_of(name, tokenizers)
            else:
                _log.warning("%s were not recounted. Name that tokenizer to do so.", unit_of(name))
        self._further = [
            Limit(self._target() if spec is None else measure_of(spec, tokenizers), maximum)
            for spec, maximum in further
        ]

    def faults(self, entry: ChunkEntry, text: str, *, is_sound: bool) -> Iterator[str]:
        """What is wrong with the size of a chunk's final text."""
        index, recorded = self._index, self._recorded(entry)
        measures = {*self._measures.values(), *(limit.measure for limit in self._further)}
        counted = {measure: measure.count(text) for measure in measures}
        sizes = recorded | {name: counted[measure] for name, measure in self._measures.items()}
        for name, size in recorded.items():
            if is_sound and sizes[name] != size:
                yield f"it has {sizes[name]} {unit_of(name)}, but the index says {size}"
        limits = [(name, sizes.get(name, 0), most) for name, most in index.ceilings.items()]
        limits += [(c.measure.name, counted[c.measure], c.maximum or 0) for c in self._further]
        may_pass = entry.whole_table and index.options.get("keep_tables_whole")
        if index.target_tokens is not None and not may_pass:
            limits.append((index.tokenizer, sizes[index.tokenizer], index.target_tokens))
        for name, size, maximum in limits:
            if size > maximum:
                yield f"it has {size} {unit_of(name)}, over the limit of {maximum}"

    def _assign(self, measure: Measure, names: list[str]) -> None:
        """Match `measure` to one of the index's `names`: by the recorded counts, or else by name.

        Names alone do not tell two functions or files apart.
        """
        free = [name for name in names if name not in self._measures and not is_findable(name)]
        agreeing = [name for name in free if self._agrees(measure, name)]
        namesakes = [name for name in free if base_name(name) == measure.name]
        best = [name for name in namesakes if name in agreeing] or agreeing or namesakes
        if best:
            self._measures[best[0]] = measure

    def _agrees(self, measure: Measure, name: str) -> bool:
        return all(
            measure.count(chunk.content.measured) == self._recorded(chunk.entry).get(name)
            for chunk in self._sample
            if chunk.content
        )

    def _recorded(self, entry: ChunkEntry) -> dict[str, int]:
        return {**entry.sizes, self._index.tokenizer: entry.actual_tokens}

    def _target(self) -> Measure:
        if self._index.tokenizer not in self._measures:
            raise ArgumentError(f"name the tokenizer, {self._index.tokenizer}, with --tokenizer.")
        return self._measures[self._index.tokenizer]
