"""Use case: chunk one input. Bytes → reader → packing → layout → writer."""

from typing import NamedTuple

from attrs import evolve, fields, frozen

from ...domain.base.errors import InputError, OutputError
from ...domain.model.document import Document
from ...domain.model.kind import Kind
from ...domain.model.transcript import Transcript
from ..inputs.sources import Origin, source_at
from ..output.index import GENERATOR, ChunkIndex, Settings
from ..output.ownership import owned_files
from ..output.stored import StoredOutput
from ..ports import FileReader, Readers, Source, Storage, Tokenizers
from ..ports.measures import is_findable, packing_measure
from .indexing import source_hash, source_info
from .options import Options
from .plan import make_plan
from .run import Run
from .writing import replace_output


class Result(NamedTuple):
    """The index of an input's output, and whether that output was there already."""

    output: ChunkIndex
    unchanged: bool


@frozen
class ChunkFile:
    """`path` is the input's path from the inputs' common parent: by default, its bare name."""

    tokenizers: Tokenizers
    readers: Readers
    storage: Storage

    def __call__(
        self, origin: Origin, output: str, options: Options, path: str | None = None
    ) -> Result:
        """Write the chunks of an input to `output`, unless exactly those are there already."""
        source = source_at(origin, self.storage, options.max_input_bytes)
        files = self.storage.reader(output)
        name = files.name_of(origin) if isinstance(origin, str) else None
        if name and name in owned_files(files):
            raise InputError(
                "is part of the output that would be replaced. Choose another folder.",
                "unsupported",
            )
        if index := self._current_index(source, path or source.name, files, options):
            return Result(index, unchanged=True)
        run = self._run(source, path or source.name, options, is_printed=False)
        return Result(self._write(run, files, options), unchanged=False)

    def from_segments(self, transcript: Transcript, output: str, options: Options) -> ChunkIndex:
        """Write the chunks of a transcript that came from no file."""
        run = Run(transcript, None, make_plan(options, "transcript", self.tokenizers), [])
        return self._write(run, self.storage.reader(output), options)

    def to_print(self, origin: Origin, options: Options, path: str | None = None) -> Run:
        """The run that gives the chunks of an input as lines."""
        source = source_at(origin, self.storage, options.max_input_bytes)
        source = source._replace(name=path or source.name)  # No folder tells printed inputs apart.
        return self._run(source, source.name, options, is_printed=True)

    def to_lines(
        self, origin: Origin, options: Options, path: str | None = None
    ) -> tuple[tuple[str, ...], ChunkIndex]:
        """The same all at once, with the index, so that a worker can hand them back."""
        run = self.to_print(origin, options, path)
        return tuple(run.lines()), run.index()

    def check(self, options: Options) -> None:
        """Refuse wrong usage before any input is read, and not once for each."""
        for spec in (options.tokenizer, *(spec for spec, _ in options.max_tokens)):
            if spec is not None:
                packing_measure(spec, self.tokenizers)
        if options.target_tokens is not None or options.profile not in (None, "none"):
            make_plan(options, "transcript", self.tokenizers)
        self.readers.check(options)

    def _run(self, source: Source, path: str, options: Options, *, is_printed: bool) -> Run:
        reading = self.readers.read(source, options, None)
        content = reading.content
        kind: Kind = "transcript" if isinstance(content, Transcript) else "document"
        if isinstance(content, Document) and (not content.text or content.text.isspace()):
            raise InputError("is empty: it holds no text to chunk.")
        # A printed line holds a transcript's whole file as its text, but no document's envelope.
        if is_printed and (kind == "document" or options.layout is None):
            options = evolve(options, layout="jsonl")
        info = source_info(source, path, reading)
        plan = make_plan(options, kind, self.tokenizers)
        return Run(content, info, plan, self.readers.extras_for(info.format))

    def _write(self, run: Run, files: FileReader, options: Options) -> ChunkIndex:
        writer = self.storage.writer(files.location, options.flush)
        replace_output(files, writer, run.files(), force=options.force)
        return run.index()

    def _current_index(
        self, source: Source, path: str, files: FileReader, options: Options
    ) -> ChunkIndex | None:
        """The stored index, if this run would write the same again."""
        if options.force or not self.storage.writer(files.location, options.flush).is_idle():
            return None
        try:
            stored = StoredOutput(files)
        except OutputError:
            return None
        index, info = stored.index, stored.index.source
        if index.generator != GENERATOR or info is None:
            return None
        if (info.file, info.full_path, info.sha256) != (source.name, path, source_hash(source)):
            return None
        if list(index.extras or ()) != self.readers.extras_for(info.format):
            return None
        if options.counts_segments and not index.is_transcript:
            return None
        due = make_plan(options, index.kind, self.tokenizers).settings()
        same = all(getattr(index, f.name) == getattr(due, f.name) for f in fields(Settings))
        # A function or a tokenizer.json may have changed under its name.
        comparable = all(map(is_findable, (index.tokenizer, *index.ceilings)))
        return index if same and comparable and stored.is_intact() else None
