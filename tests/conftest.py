import gc
import os
import shlex
import sys

import pytest
from click.testing import CliRunner
from dependency_injector.providers import Object
from hypothesis import settings

import tests.effort  # noqa: F401 (it registers the profiles)
from chunkfit.interfaces.cli import program
from chunkfit.interfaces.container import container
from tests.warm_workers import WarmWorkers

settings.load_profile("quick")

# Containers often forbid bytecode, and then each of some hundred processes compiles the package.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# numpy, which the fast extra loads, would start threads that spin in each of them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# With this many libraries loaded, the usual 700 makes searching for cycles a good part of the run.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--regenerate", action="store_true", help="Write the golden files anew.")
    parser.addoption(
        "--browser", choices=["chromium", "firefox"], default="chromium", help="For the report."
    )


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now stays, so no search for cycles need look at it.


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def warm_workers():
    with WarmWorkers() as workers:
        yield workers


@pytest.fixture(autouse=True)
def workers(request, warm_workers):
    if request.node.get_closest_marker("new_workers"):
        yield
    else:
        with container.workers.override(Object(warm_workers)):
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
