"""Output changes only on purpose. `pytest tests/test_golden.py --regenerate` accepts a change."""

from pathlib import Path

import pytest

from tests.samples import SAMPLES
from tools.snapshot import as_text, snapshot

GOLDEN = Path(__file__).parent / "golden"


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_gives_its_golden_output(name, tmp_path, request):
    (tmp_path / name).write_bytes(SAMPLES[name])
    output, golden = as_text(snapshot(tmp_path / name)), GOLDEN / f"{name}.txt"
    if request.config.getoption("regenerate"):
        golden.write_text(output, encoding="utf-8")
    assert output == golden.read_text(encoding="utf-8")


def test_every_golden_file_has_its_sample():
    assert {path.stem for path in GOLDEN.iterdir()} == set(SAMPLES)
