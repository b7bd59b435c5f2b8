"""Use case: check a folder of output."""

import logging
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from attrs import frozen

from ...domain.budget import Limit, Measure, unit_of
from ...domain.documents.model import Document
from ...domain.errors import ArgumentError, OutputError
from ...domain.index import ChunkIndex
from ..output.completeness import Found, check_ranges, check_speech, check_text
from ..output.indexing import source_hash
from ..output.layouts import ChunkContent
from ..output.manifest import listed_outputs
from ..output.names import EXTRACTED_TEXT, INDEX, MANIFEST
from ..output.stored import Problem, StoredChunk, StoredOutput
from ..ports import FileReader, Source, SourceReader, Tokenizers, TokenizerSpec
from ..settings.limits import MAX_INPUT_BYTES
from ..settings.measures import REMOTE_PREFIX, is_findable, measure_of
from ..settings.options import TokenCeilings
from ..settings.read_options import ReadOptions

_log = logging.getLogger("chunkfit")


@frozen
class Verifying:
    """Trusts nothing that it can recount."""

    tokenizers: Tokenizers
    reader: SourceReader
    files: FileReader

    def __call__(
        self,
        folder: Path,
        source: Source | None = None,
        max_tokens: TokenCeilings = (),
        tokenizer: TokenizerSpec | None = None,
    ) -> list[Problem]:
        """What is wrong with the output in `folder`. `tokenizer` is one that it cannot name."""
        try:
            stored = StoredOutput(folder, self.files)
        except OutputError as error:
            outputs = listed_outputs(folder, self.files)
            if not outputs:
                return [Problem(str(folder), str(error).removeprefix(f"{folder}: "))]
            if source:
                raise ArgumentError(f"{error} --source takes one input.") from None
            check = partial(self._check_listed, folder, max_tokens, tokenizer)
            problems = [problem for output in outputs if output for problem in check(output)]
            if failed := outputs.count(None):
                problems.append(Problem(MANIFEST, f"{failed} of {len(outputs)} inputs failed"))
            return problems
        return self._check(stored, source, max_tokens, tokenizer)

    def _check_listed(
        self, folder: Path, max_tokens: TokenCeilings, tokenizer: TokenizerSpec | None, output: str
    ) -> list[Problem]:
        try:
            self.files.read(folder, f"{output}/{INDEX}")  # It refuses a path that leads out.
            stored = StoredOutput(folder / output, self.files)
        except OutputError as error:
            return [Problem(MANIFEST, str(error))]
        problems = self._check(stored, None, max_tokens, tokenizer)
        return [Problem(f"{output}/{file}", message) for file, message in problems]

    def _check(
        self,
        stored: StoredOutput,
        source: Source | None,
        max_tokens: TokenCeilings,
        tokenizer: TokenizerSpec | None,
    ) -> list[Problem]:
        index = stored.index
        measures = self._measures(index, tokenizer)
        further = [Limit(self._further(spec, index, measures), n) for spec, n in max_tokens]
        problems = [*check_ranges(index), *stored.strays()]
        found = []
        for chunk in stored.chunks():
            content = stored.content(chunk)
            found.append((chunk.location, chunk.entry, content))
            faults = [chunk.fault] if chunk.fault else []
            if content:
                faults += _link_faults(stored, chunk, content)
                faults += _size_faults(index, chunk, content, measures, further)
            elif not faults:
                faults.append(f"it is not a chunk in the {index.layout} layout")
            problems += (Problem(chunk.location, fault) for fault in faults)
        return [*problems, *self._check_source(stored, found, source)]

    def _measures(self, index: ChunkIndex, given: TokenizerSpec | None) -> dict[str, Measure]:
        supplied = None if given is None else measure_of(given, self.tokenizers)
        measures = {}
        for name in (index.tokenizer, *index.ceilings):
            if supplied and supplied.name == name:
                measures[name] = supplied
            # An index must not be able to send its chunks to an API.
            elif is_findable(name) and not name.startswith(REMOTE_PREFIX):
                measures[name] = measure_of(name, self.tokenizers)
            else:
                _log.warning("%s were not recounted. Name that tokenizer to do so.", unit_of(name))
        return measures

    def _further(
        self, spec: TokenizerSpec | None, index: ChunkIndex, measures: Mapping[str, Measure]
    ) -> Measure:
        if spec is not None:
            return measure_of(spec, self.tokenizers)
        if index.tokenizer not in measures:
            raise ArgumentError(f"name the tokenizer, {index.tokenizer}, with --tokenizer.")
        return measures[index.tokenizer]

    def _check_source(
        self, stored: StoredOutput, found: Found, source: Source | None
    ) -> Iterator[Problem]:
        index, info = stored.index, stored.index.source
        if source and info and source_hash(source) != info.sha256:
            yield Problem(source.name, "it is not the file that was chunked: its hash differs")
            source = None
        try:
            extracted = stored.extracted_text()
        except OutputError as error:
            yield Problem(EXTRACTED_TEXT, str(error))
            return
        if extracted is not None:
            yield from check_text(found, extracted)
        elif source:
            named = index.options.get("format")
            options = ReadOptions(
                format=(str(named) if named else None) if index.is_transcript else "text",
                encoding=info.encoding if info else None,
                max_input_bytes=max(MAX_INPUT_BYTES, len(source.data)),
            )
            content = self.reader(source, options, index.kind).content
            if isinstance(content, Document):
                yield from check_text(found, content.text)
            else:
                yield from check_speech(index, found, content.segments)


def _link_faults(stored: StoredOutput, chunk: StoredChunk, content: ChunkContent) -> Iterator[str]:
    entry = chunk.entry
    due = dict(stored.layout.links(chunk.chunk_index, entry is stored.index.chunks[-1]))
    if content.segments is not None:
        due["segment_range"] = entry.segment_range
        first, last = entry.segment_range or (0, 0)
        if not len(content.segments) == entry.segment_count == last - first + 1:
            yield "its number of segments differs from its range"
    yield from (f"its {key} is wrong" for key in due if content.links.get(key) != due[key])


def _size_faults(
    index: ChunkIndex,
    chunk: StoredChunk,
    content: ChunkContent,
    measures: Mapping[str, Measure],
    further: list[Limit],
) -> Iterator[str]:
    entry = chunk.entry
    recorded = {**entry.sizes, index.tokenizer: entry.actual_tokens}
    needed = {limit.measure.name: limit.measure for limit in further} | dict(measures)
    sizes = recorded | {name: measure.count(content.measured) for name, measure in needed.items()}
    if not chunk.fault:
        for name, size in recorded.items():
            if sizes[name] != size:
                yield f"it has {sizes[name]} {unit_of(name)}, but the index says {size}"
    maxima = [*index.ceilings.items(), *((limit.measure.name, limit.maximum) for limit in further)]
    if not (entry.whole_table and index.options.get("keep_tables_whole")):
        maxima.append((index.tokenizer, index.target_tokens))
    for name, maximum in maxima:
        if maximum is not None and sizes.get(name, 0) > maximum:
            yield f"it has {sizes[name]} {unit_of(name)}, over the limit of {maximum}"
