"""Whatever happened to an archive, a run that ends gives what a clean run gives."""

import shutil
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from chunkfit import ChunkfitError, OutputError, load_chunks, verify
from chunkfit.application.chunking.chunk_files import ChunkFiles, Running
from chunkfit.application.chunking.options import Options
from chunkfit.infrastructure.storage import STORAGE
from chunkfit.interfaces.api.locations import locations
from chunkfit.interfaces.container import container
from tests.folders import snapshot

NAMES = st.sampled_from(["a.md", "A.md", "b.txt", "c.html", "sub/a.md", "sub/deep/d.txt"])
TEXTS = st.sampled_from(["The ferry leaves at six.", "# Fares\n\nDogs go free.\n\n# Tides\n\nLow."])
OPTIONS = Options.of(flush=False)


class InThisProcess:
    capacity = 1

    def submit(self, task, _seconds):
        future = Future()
        try:
            future.set_result(task())
        except ChunkfitError as error:
            future.set_exception(error)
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


def chunk(inputs, output, *, steps=10**6, prune=True, is_full=False):
    left = iter(range(steps))

    def writer(location, *rest):
        if is_full and location != str(output):
            raise OutputError("cannot write: No space left on device.")
        return Stopping(STORAGE.writer(location, *rest), left)

    adapters = container.adapters()._replace(
        storage=STORAGE._replace(writer=writer),
        open_workers=lambda *_: nullcontext(InThisProcess()),
    )
    ChunkFiles(adapters)(locations(inputs), str(output), OPTIONS, Running(jobs=1), prune=prune)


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
        (self.top / "other").mkdir()
        (self.top / "other/always.txt").write_text("Another team's.")
        self.numbers = count()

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

    @contextmanager
    def losing_nothing(self):
        chunk(self.inputs, self.output)
        before = loaded(self.output)
        yield
        assert loaded(self.output) == before

    @rule(name=NAMES, damage=st.sampled_from([b"", b"PK\x03\x04 half saved"]))
    def catch_a_file_half_saved(self, name, damage):
        self.add_or_edit(name, "Whole.")
        with self.losing_nothing():
            (self.inputs / name).write_bytes(damage)
            chunk(self.inputs, self.output)
        self.add_or_edit(name, "Whole again.")

    @rule()
    def run_on_a_full_disk(self):
        with self.losing_nothing():
            self.add_or_edit("always.txt", f"Edit {next(self.numbers)}.")
            chunk(self.inputs, self.output, is_full=True)

    @rule()
    def name_only_one_file(self):
        with self.losing_nothing():
            chunk(self.inputs / "always.txt", self.output)

    @rule(which=st.sampled_from(["another", "one more", "a part"]))
    def name_other_inputs(self, which):
        self.add_or_edit("sub/a.md", "Below.")
        other = self.top / "other"
        inputs = {"another": other, "one more": [other, self.inputs], "a part": self.inputs / "sub"}
        with self.losing_nothing(), pytest.raises(OutputError, match="--force"):
            chunk(inputs[which], self.output)

    @rule(what=st.sampled_from(["inputs", "output"]))
    def move_a_folder(self, what):
        with self.losing_nothing():
            setattr(self, what, getattr(self, what).rename(self.top / f"moved{next(self.numbers)}"))
            chunk(self.inputs, self.output)

    @rule()
    def start_two_runs_at_once(self):
        with ThreadPoolExecutor() as threads:
            list(threads.map(chunk, [self.inputs] * 2, [self.output] * 2))
        assert verify(self.output) == []

    def teardown(self):
        try:
            self.run_to_the_end()
        finally:
            shutil.rmtree(self.top)


TestArchive = Archive.TestCase
TestArchive.settings = settings(
    max_examples=settings().max_examples // 3, stateful_step_count=12, phases=[Phase.generate]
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


@pytest.fixture
def two_teams(run):
    for name in ("hr/docs/README.md", "hr/docs/leave.md", "it/docs/README.md"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"This is {name}.")


def texts():
    return [each.text for each in load_chunks("out")]


@pytest.mark.parametrize("is_remembered", [True, False])
def test_only_force_gives_a_folder_to_other_inputs(run, two_teams, monkeypatch, is_remembered):
    run("chunk hr/docs -o out")
    if not is_remembered:  # As on another machine, or after an earlier release.
        monkeypatch.setenv("XDG_CACHE_HOME", str(Path("another cache").absolute()))
    before = snapshot("out")
    assert "other inputs" in run("chunk it/docs -o out --prune", status=1).stderr
    assert snapshot("out") == before
    Path("hr/docs/leave.md").write_text("Edited.")
    run("chunk hr/docs -o out")
    run("chunk it/docs -o out --prune --force")
    assert texts() == ["This is it/docs/README.md."]


def test_one_files_own_output_stays_beside_a_batch(run, two_teams):
    run("chunk hr/docs/leave.md -o out")
    run("chunk it/docs -o out --prune")
    assert texts() == ["This is hr/docs/leave.md.", "This is it/docs/README.md."]


def test_a_batch_does_not_take_over_the_output_of_a_namesake(run, two_teams):
    run("chunk hr/docs/README.md -o out")
    run("chunk it/docs -o out", status=1)
    run("chunk it/docs/README.md -o out")
    assert texts() == ["This is it/docs/README.md."]
