import shlex

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from chunkfit.interfaces.cli import program

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=2_000)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--regenerate", action="store_true", help="Write the golden files anew.")
    parser.addoption(
        "--browser", choices=["chromium", "firefox"], default="chromium", help="For the report."
    )


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a chunkfit command line in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **settings):
        arguments = shlex.split(line) if isinstance(line, str) else list(map(str, line))
        result = CliRunner().invoke(
            program, arguments, prog_name="chunkfit", catch_exceptions=False, **settings
        )
        assert status is None or result.exit_code == status, result.stderr
        return result

    return run
