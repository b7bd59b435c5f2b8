"""Use case: check a folder of output. It trusts nothing that it can recount."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from ...domain.base.errors import ArgumentError, OutputError, errors_about
from ...domain.base.limits import MAX_INPUT_BYTES
from ..chunking.ceilings import TokenCeilings
from ..inputs.sources import Origin, name_of, source_at
from ..output.archive import Archive
from ..output.layouts import ChunkContent
from ..output.names import MANIFEST, joined
from ..output.stored import Problem, StoredChunk, StoredOutput
from ..ports import Adapters, Source, TokenizerSpec
from .checks.against_source import Findings, check_against_source
from .checks.citations import disagreements
from .checks.completeness import ReadBack
from .checks.ranges import check_ranges
from .checks.sizes import SizeCheck


@frozen(kw_only=True)
class Demands:
    """What is asked of the output beyond what its index says."""

    max_tokens: TokenCeilings = ()
    tokenizers: Sequence[TokenizerSpec] = ()
    """Those that the index names but cannot find by itself."""
    max_input_bytes: int = MAX_INPUT_BYTES


@frozen
class Verify:
    """Checks one output, or all of a batch."""

    adapters: Adapters

    def __call__(self, location: str, origin: Origin | None, demands: Demands) -> Findings:
        """What is wrong with the output at `location`, which was made from `origin`."""
        if origin is None:
            return self._check_all(location, None, demands)
        with errors_about(name_of(origin)):
            source = source_at(origin, self.adapters.storage, demands.max_input_bytes)
            return self._check_all(location, source, demands)

    def _check_all(self, location: str, source: Source | None, demands: Demands) -> Findings:
        try:
            archive = Archive(location, self.adapters.storage)
        except OutputError as error:
            return Findings([_unreadable(location, error)])
        folders = archive.folders()
        if source and "" not in folders:
            raise ArgumentError(
                f"{location} holds the output of many inputs, and --source takes one. "
                "Name one of its folders."
            )
        problems, found = [], Findings([])
        for folder in folders:
            try:
                found = self._check(archive.open(folder), None if folder else source, demands)
                problems += [
                    Problem(joined(folder, file), message) for file, message in found.problems
                ]
            except OutputError as error:
                problems.append(
                    Problem(MANIFEST, str(error)) if folder else _unreadable(location, error)
                )
        files = archive.manifest.files if archive.manifest else ()
        if failed := sum(entry.status == "failed" for entry in files):
            problems.append(Problem(MANIFEST, f"{failed} of {len(files)} inputs failed"))
        return (
            found._replace(problems=problems)
            if list(folders) == [""]
            else Findings(problems, unchecked=["the other inputs"])
        )

    def _check(self, stored: StoredOutput, source: Source | None, demands: Demands) -> Findings:
        index = stored.index
        found = [(chunk._replace(data=None), stored.content(chunk)) for chunk in stored.chunks()]
        chunks = [ReadBack(chunk.location, chunk.entry, content) for chunk, content in found]
        sizes = SizeCheck(
            index, chunks, demands.max_tokens, demands.tokenizers, self.adapters.tokenizers
        )
        problems = [*check_ranges(index), *stored.strays()]
        for chunk, content in found:
            faults = [chunk.fault] if chunk.fault else []
            if content:
                faults += _link_faults(stored, chunk, content)
                faults += sizes.faults(chunk.entry, content.measured, is_sound=not chunk.fault)
            elif not faults:
                faults.append(f"it is not a chunk in the {index.layout} layout")
            problems += (Problem(chunk.location, fault) for fault in faults)
        findings = check_against_source(stored, chunks, source, self.adapters.readers)
        return findings._replace(problems=[*problems, *findings.problems])


def _unreadable(location: str, error: OutputError) -> Problem:
    return Problem(location, str(error).removeprefix(f"{location}: "))


def _link_faults(stored: StoredOutput, chunk: StoredChunk, content: ChunkContent) -> Iterator[str]:
    entry = chunk.entry
    due = stored.layout.links(chunk.chunk_index, entry is stored.index.chunks[-1])
    yield from (f"its {key} is wrong" for key in due if content.stated.get(key) != due[key])
    if not chunk.fault:
        yield from disagreements(entry, content.stated)
    if content.segments is not None:
        first, last = entry.segment_range or (0, 0)
        if not len(content.segments) == entry.segment_count == last - first + 1:
            yield "its number of segments differs from its range"
