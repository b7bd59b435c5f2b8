import runpy
import shutil
from hashlib import sha256
from pathlib import Path
from uuid import UUID

from pytest_bdd import given, parsers, scenarios, then, when
from qdrant_client import QdrantClient

from chunkfit import load_chunks
from tests.folders import read_json, snapshot, validator
from tests.meetings import EXAMPLES

scenarios("archive.feature")

MEMO = "# Fares\n\nDogs are free.\n\n# Times\n\nAt six.\n\n# Note\n\nSame.\n\n# Note\n\nSame.\n"
sync = runpy.run_path(str(EXAMPLES / "sync_store.py"))["sync"]


def synced(store, output):
    """The texts that were embedded."""
    texts = []

    def embed(text):
        texts.append(text)
        return list(sha256(text.encode()).digest())

    sync("in", output, store, embed, 32)
    return texts


def contents(store):
    points, _ = store.scroll("archive", limit=99, with_vectors=True)
    return {point.id: (point.payload, point.vector) for point in points}


@given("an archive that has been chunked", target_fixture="ids")
def archive(run):
    for name in ("hr/memo.md", "legal/memo.md"):
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_text(MEMO)
    Path("in/photo.xyz").write_bytes(bytes(range(256)))
    run("chunk in -o out")
    return [chunk.id for chunk in load_chunks("out")]


@given("a vector store that is in step with it", target_fixture="store")
def vector_store():
    store = QdrantClient(":memory:")
    assert len(synced(store, "out")) == 8
    return store


@when("I edit a section, rename a heading, add a file and delete one")
def change():
    Path("in/hr/memo.md").write_text(MEMO.replace("free", "half price").replace("Times", "Hours"))
    Path("in/new.txt").write_text("New.")
    Path("in/legal/memo.md").unlink()


@when("I sync the store", target_fixture="embedded")
def sync_again(store):
    return synced(store, "out")


@then("it equals a fresh build")
def equals_fresh(store):
    synced(fresh := QdrantClient(":memory:"), "fresh")
    assert contents(store) == contents(fresh)
    assert not Path("out/legal").exists()


@then(parsers.parse("only the {number:d} changed chunks were embedded"))
def only_changed(embedded, number):
    assert len(embedded) == number


@then("every chunk has its path and an id that no other has")
def unique(ids):
    assert len(set(ids)) == 8
    assert {UUID(text).version for text in ids} == {5}
    assert {chunk.path for chunk in load_chunks("out")} == {"hr/memo.md", "legal/memo.md"}


@when(parsers.parse("I delete {name}, and keep a note in its output folder"))
def delete(name):
    Path("in", name).unlink()
    Path("out", name, "note.txt").write_text("Mine.")


@then(parsers.parse("the manifest names {removed} as removed, and {skipped} as skipped"))
def named(removed, skipped):
    manifest = read_json("out/manifest.json")
    validator("manifest").validate(manifest)
    assert [entry["source"] for entry in manifest["removed"] + manifest["skipped"]] == [
        removed,
        skipped,
    ]
    assert Path("out", removed, "index.json").exists()


@then(parsers.parse("only my note is left of {name}"))
def pruned(name):
    assert set(snapshot(f"out/{name}")) == {"note.txt"}


@when(
    parsers.re("(?P<name>in\\S*) (?P<mishap>is moved away|is left empty|becomes a dangling link)")
)
def lose_sight_of(name, mishap):
    shutil.move(name, "elsewhere")
    if mishap == "is left empty":
        Path(name).mkdir()
    elif mishap == "becomes a dangling link":
        Path(name).symlink_to("unmounted")


@then("every chunk is still there")
def still_there(result, ids):
    assert result.exit_code != 0
    assert [chunk.id for chunk in load_chunks("out")] == ids


@when(parsers.parse("{name} is damaged"))
def damage(name):
    Path("in", name).write_bytes(b"PK\x03\x04 half saved")


@when(parsers.parse("{name} with a password is put into the archive"))
def add_password(name):
    Path("in", name).write_text("DB_PASSWORD=swordfish")


@then("no output holds the password")
def no_password():
    assert not any(b"swordfish" in data for data in snapshot("out").values())
