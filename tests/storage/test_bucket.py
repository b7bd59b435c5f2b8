import subprocess
from pathlib import Path

import pytest

from chunkfit import chunk_files, load_chunks, verify
from tests.folders import snapshot
from tests.meetings import speech, write_vtt
from tests.processes import CHUNKFIT, dask_cluster, wait_until
from tests.storage.conftest import SECRET

# A worker would stay connected to an earlier test's server.
pytestmark = pytest.mark.new_workers


def one_line_from(*arguments):
    done = subprocess.run([*CHUNKFIT, *arguments], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode
    assert SECRET not in line
    return line


def test_dask_workers_with_no_shared_folder_give_the_bytes_of_a_local_run(run, bucket, tmp_path):
    for number in range(6):
        write_vtt(bucket.folder / f"in/{number % 2}/{number}.vtt", speech(200 + number))
    run(["chunk", bucket.folder / "in", "-o", "local", "--target-tokens", 4000])
    with dask_cluster(tmp_path / ".cluster") as (address, *_):
        run(f"chunk {bucket.url}/in -o {bucket.url}/out --target-tokens 4000 --scheduler {address}")
    assert snapshot(bucket.folder / "out") == snapshot("local")
    run(f"verify {bucket.url}/out")
    assert [c.id for c in load_chunks(f"{bucket.url}/out")] == [c.id for c in load_chunks("local")]


def test_a_long_listing_is_complete_and_a_deletion_is_pruned(bucket):
    (inputs := bucket.folder / "in").mkdir()
    for name in ("a.txt", *(f"m{number}.png" for number in range(1_200)), "z.txt"):
        (inputs / name).write_text("Text.")
    manifest = chunk_files(f"{bucket.url}/in", f"{bucket.url}/out", jobs=1)
    assert ([e.source for e in manifest.files], len(manifest.skipped)) == (
        ["a.txt", "z.txt"],
        1_200,
    )
    (inputs / "a.txt").unlink()
    chunk_files(f"{bucket.url}/in", f"{bucket.url}/out", jobs=1, prune=True)
    assert {name.partition("/")[0] for name in snapshot(bucket.folder / "out")} == {
        "z.txt",
        "manifest.json",
    }


def test_a_missing_bucket_and_a_denied_key_get_one_line(run, bucket, monkeypatch):
    Path("a.txt").write_text("Text.")
    assert "no such bucket" in one_line_from("chunk", "a.txt", "-o", "s3://absent/out")
    assert "no such bucket" in one_line_from("chunk", "s3://absent/a.txt", "-o", "out")
    assert "no credentials" in one_line_from("verify", f"s3://key:{SECRET}@archive/out")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", f"{SECRET}-but-wrong")
    assert "access was denied" in one_line_from("chunk", "a.txt", "-o", f"{bucket.url}/out")


@pytest.mark.parametrize("victim", ["server", "client"])
def test_a_write_that_is_cut_short_leaves_no_index_that_lies(run, bucket, victim):
    write_vtt("a.vtt", speech(200))
    run(f"chunk a.vtt -o {bucket.url}/out")
    command = [*CHUNKFIT, "chunk", "a.vtt", "-o", f"{bucket.url}/out", "--target-tokens", "300"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as client:
        wait_until((bucket.folder / "out/chunks/chunk-005.json").exists)
        (bucket.process if victim == "server" else client).kill()
        stderr = client.communicate()[1]
    assert not (bucket.folder / "out/index.json").exists()
    if victim == "server":
        (line,) = stderr.splitlines()
        assert "cannot be reached" in line
    else:
        run(f"chunk a.vtt -o {bucket.url}/out")
        assert verify(f"{bucket.url}/out", "a.vtt") == []


def test_other_urls_are_refused(run):
    assert "not supported" in run("chunk https://example.invalid/a.pdf -o out", 2).stderr
