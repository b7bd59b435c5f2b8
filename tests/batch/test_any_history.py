"""Whatever happened to an archive, a run that ends gives what a clean run gives."""

import shutil
import tempfile
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from chunkfit import load_chunks, verify
from chunkfit.application.chunking.chunk_files import ChunkFiles, Running
from chunkfit.application.chunking.options import Options
from chunkfit.infrastructure.storage import STORAGE
from chunkfit.interfaces.container import container
from tests.folders import snapshot

NAMES = st.sampled_from(["a.md", "A.md", "b.txt", "c.html", "sub/a.md", "sub/deep/d.txt"])
TEXTS = st.sampled_from(["The ferry leaves at six.", "# Fares\n\nDogs go free.\n\n# Tides\n\nLow."])
OPTIONS = Options.of(flush=False)


class InThisProcess:
    capacity = 1

    def submit(self, task, _seconds):
        future = Future()
        future.set_result(task())
        return future

    def check(self):
        pass


class Stopping:
    """A real writer that is interrupted when `steps` runs out."""

    def __init__(self, writer, steps):
        self._writer, self._steps = writer, steps

    def __getattr__(self, name):
        return getattr(self._writer, name)

    def commit(self, steps):
        allowed = [step for step, _ in zip(steps, self._steps, strict=False)]
        self._writer.commit(allowed)
        if len(allowed) < len(steps):
            raise KeyboardInterrupt


def chunk(inputs, output, *, steps=10**6, prune=True):
    left = iter(range(steps))
    storage = STORAGE._replace(writer=lambda *place: Stopping(STORAGE.writer(*place), left))
    workers = lambda *_: nullcontext(InThisProcess())  # noqa: E731
    batch = ChunkFiles(container.adapters()._replace(storage=storage, open_workers=workers))
    batch([str(inputs)], str(output), OPTIONS, Running(jobs=1), prune=prune)


def loaded(output):
    return [(each.path, each.id, each.text) for each in load_chunks(output)]


class Archive(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.top = Path(tempfile.mkdtemp())
        self.inputs, self.output = self.top / "in", self.top / "out"
        (self.inputs / "sub/deep").mkdir(parents=True)
        # Nothing is pruned under a folder that looks empty, since it may only be unmounted.
        (self.inputs / "always.txt").write_text("Always here.")

    @initialize(names=st.sets(NAMES, min_size=3), steps=st.integers(0, 20))
    def start_the_first_run(self, names, steps):
        for name in names:
            self.add_or_edit(name, "At first.")
        self.start_a_run(steps, prune=True)

    @rule(name=NAMES, text=TEXTS)
    def add_or_edit(self, name, text):
        (self.inputs / name).write_text(text)

    @rule(old=NAMES, new=NAMES)
    def rename(self, old, new):
        with suppress(FileNotFoundError):
            (self.inputs / old).replace(self.inputs / new)

    @rule(name=NAMES)
    def delete(self, name):
        (self.inputs / name).unlink(missing_ok=True)

    @rule(steps=st.integers(0, 20), prune=st.booleans())
    def start_a_run(self, steps, prune):
        with suppress(KeyboardInterrupt):
            chunk(self.inputs, self.output, steps=steps, prune=prune)

    @rule()
    def run_to_the_end(self):
        clean = self.top / "clean"
        shutil.rmtree(clean, ignore_errors=True)
        chunk(self.inputs, self.output)
        chunk(self.inputs, clean)
        assert loaded(self.output) == loaded(clean)
        assert verify(self.output) == []
        assert len(snapshot(self.output)) == len(snapshot(clean)), "something was left behind"

    def teardown(self):
        try:
            self.run_to_the_end()
        finally:
            shutil.rmtree(self.top)


TestArchive = Archive.TestCase
TestArchive.settings = settings(
    max_examples=settings().max_examples // 3, stateful_step_count=20, phases=[Phase.generate]
)


def test_a_batch_that_shrinks_to_one_file_is_still_a_batch(run):
    for name in ("a.md", "b.md"):
        Path(name).write_text(f"This is {name}.")
    run("chunk a.md b.md -o out --prune --jobs 1")
    Path("b.md").unlink()
    run("chunk a.md -o out --prune")
    assert [each.path for each in load_chunks("out")] == ["a.md"]


def test_one_file_that_grows_to_a_batch_loads_once(run):
    for name in ("a.md", "b.md"):
        Path(name).write_text(f"This is {name}.")
    run("chunk a.md -o out")
    run("chunk a.md b.md -o out --jobs 1")
    assert [each.path for each in load_chunks("out")] == ["a.md", "b.md"]
