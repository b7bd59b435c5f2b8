import json
import os
from pathlib import Path

from chunkfit import chunk_files
from chunkfit.application.chunking.batch.jobs import Job, write_job
from chunkfit.application.chunking.options import Options
from chunkfit.interfaces.container import container
from tests.folders import read_json, snapshot
from tests.meetings import speech, write_vtt


def write(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"This is {name}.")


def listed(folder, field="status"):
    return {
        entry["source"]: entry[field] for entry in read_json(f"{folder}/manifest.json")["files"]
    }


def test_a_walk_skips_what_it_should_and_ends(run):
    write("in/a.txt", "in/sub/b.md", "in/.hidden.txt", "in/.git/c.txt", "in/photo.jpg")
    Path("in/sub/loop").symlink_to("..")
    Path("in/alias").symlink_to("sub")
    os.mkfifo("in/pipe.txt")
    run("chunk in/a.txt -o in/earlier --layout markdown")
    run("chunk in/a.txt -o in")
    assert "skipped 2 files" in run("chunk in -o in/out").stderr
    assert listed("in/out") == {"a.txt": "ok", "sub/b.md": "ok"}
    run("chunk in -o in/again")
    assert listed("in/again") == {"a.txt": "ok", "sub/b.md": "ok"}


def test_a_folder_called_chunks_is_ours_only_beside_our_index(run):
    write("in/chunks/intro.md", "in/chunks/chunk-1.md", "in/done/chunks/mine.md")
    run("chunk in/chunks/intro.md -o in/done --layout markdown")
    run("chunk in -o out")
    assert set(listed("out")) == {"chunks/intro.md", "chunks/chunk-1.md", "done/chunks/mine.md"}


def test_verify_checks_all_that_a_manifest_lists(run):
    write("in/a.txt", "in/sub/b.txt")
    run("chunk in -o out")
    run("verify out")
    assert run("find out --text b.txt").stdout == "out/sub/b.txt/chunks.jsonl:1\n"
    assert "one of its folders" in run("verify out --source in/a.txt", status=2).stderr
    Path("out/sub/b.txt/chunks.jsonl").write_text("edited")
    assert "sub/b.txt/chunks.jsonl:1: its hash" in run("verify out", status=1).stderr
    run("chunk in/a.txt -o beside")
    manifest = Path("out/manifest.json")
    manifest.write_text(
        manifest.read_text().replace('"output": "sub/b.txt"', '"output": "../beside"')
    )
    assert "out of the folder" in run("verify out", status=1).stderr


def test_names_never_collide(run):
    write("x/a.txt", "y/a.txt", "y/a.md", "y/A.md", "manifest.json")
    run("chunk x/a.txt y x/a.txt manifest.json -o out --format text")
    outputs = listed("out", "output")
    assert len({output.lower() for output in outputs.values()}) == 5
    for source, output in outputs.items():
        run(f"verify out/{output} --source {source}")


def test_a_rerun_does_only_what_changed(run):
    write("in/a.txt", "in/b.txt", "in/c.txt")
    run("chunk in -o out")
    Path("in/a.txt").write_text("Changed.")
    Path("out/b.txt/chunks.jsonl").unlink()
    totals = json.loads(run("chunk in -o out --json").stdout)
    assert listed("out") == {"a.txt": "ok", "b.txt": "ok", "c.txt": "unchanged"}
    assert (totals["ok"], totals["unchanged"], totals["total_chunks"]) == (2, 1, 3)


def test_mixed_defaults_are_pointed_out(run):
    write("in/a.txt")
    write_vtt("in/b.vtt", speech(5))
    assert "--profile" in run("chunk in -o out").stderr
    assert "--profile" not in run("chunk in -o out --profile rag").stderr


def test_the_number_of_jobs_changes_no_byte(run):
    for n in range(6):
        write_vtt(f"in/{n}.vtt", speech(50 + n))
    run("chunk in -o one --jobs 1")
    run("chunk in -o two --jobs 2")
    assert snapshot("one") == snapshot("two")


def test_many_inputs_can_be_printed(run):
    write("in/a.txt", "in/sub/a.txt")
    result = run("chunk in missing.txt -o -", status=1)
    assert [json.loads(line)["source"] for line in result.stdout.splitlines()] == [
        "in/a.txt",
        "in/sub/a.txt",
    ]
    assert "missing.txt was not found" in result.stderr


def test_a_batch_that_cannot_start_says_why(run):
    write("in/a.txt", "pictures/a.jpg", "out/manifest.json")
    assert "no file to chunk" in run("chunk pictures -o out", status=1).stderr
    assert "--force" in run("chunk in -o out", status=1).stderr
    assert "it is a file" in run("chunk in -o in/a.txt", status=1).stderr
    assert set(snapshot("out")) == {"manifest.json"}


def test_a_job_that_is_run_again_in_one_batch_still_counts_as_done_by_it(run, tmp_path):
    write("a.txt")
    job = Job("a.txt", "a.txt", "a.txt")
    assert [write_job(container.adapters(), "out", Options(), job).status for _ in range(2)] == [
        "ok",
        "ok",
    ]


def test_a_failure_holds_no_absolute_path_and_no_text(run, tmp_path):
    def breaks(text):
        raise KeyError(text)

    write("in/taken.txt", "in/linked.txt", "in/new.txt", "out/taken.txt/index.json")
    Path("out/linked.txt").symlink_to(tmp_path)
    linked, _, taken = chunk_files("in", tmp_path / "out").files
    assert taken.error.startswith("taken.txt: taken.txt/index.json was not written by chunkfit")
    assert linked.error == "linked.txt: linked.txt is a link out of the folder. Remove it."
    broken = chunk_files("in", "other", tokenizer=breaks).files
    assert broken[1].error == "new.txt: failed with KeyError."
