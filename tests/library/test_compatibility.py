"""A program written against a release keeps working."""

from pathlib import Path

import pytest

from tests.folders import read_json
from tests.library.surface import surface

RELEASES = sorted(Path(__file__).with_name("released").glob("*.json"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_parameter_and_flag_is_still_there(release):
    released, now = read_json(release), surface()
    assert released.keys() - now.keys() == set()
    for name, was in released.items():
        if was is not None:
            positional, defaults = now[name]["positional"], now[name]["defaults"]
            assert positional[: len(was["positional"])] == was["positional"], name
            assert was["defaults"].items() <= defaults.items(), name
            assert "required" not in [defaults[new] for new in defaults.keys() - was["defaults"]], (
                name
            )
