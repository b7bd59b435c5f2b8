"""Compare the working tree's output for a folder with that of a commit.

    python tools/compare_output.py COMMIT FOLDER

It lists the files that differ, by aspect, and writes each difference to `out/compare/changes.diff`.
A commit's snapshots are kept in `out/compare`, so only the first run pays for them.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from difflib import unified_diff
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "out" / "compare"

Snapshots = dict[str, dict[str, str]]


def main(commit: str, folder: str) -> int:
    """Print what differs. The status is 1 if anything does, as for `diff`."""
    RESULTS.mkdir(parents=True, exist_ok=True)
    before = _of_commit(commit, Path(folder).resolve())
    after = _snapshots(ROOT / "src", Path(folder), RESULTS / "working-tree.json")
    changed: dict[str, list[str]] = defaultdict(list)
    with (RESULTS / "changes.diff").open("w", encoding="utf-8") as report:
        for name, new in after.items():
            old = before[name]
            for aspect in old | new:
                sides = [side.get(aspect, "").split("\n") for side in (old, new)]
                if sides[0] != sides[1]:
                    changed[aspect].append(name)
                    lines = unified_diff(*sides, name, aspect, n=0, lineterm="")
                    report.writelines(f"{line}\n" for line in lines)
    for aspect, names in changed.items():
        print(f"{aspect}: {len(names)}", *names, sep="\n  ")
    print(f"{len(set().union(*changed.values()))} of {len(after)} files differ from {commit}.")
    return bool(changed)


def _of_commit(commit: str, folder: Path) -> Snapshots:
    files = sorted((str(path), path.stat().st_mtime_ns) for path in folder.rglob("*"))
    key = sha256(_git("rev-parse", commit) + repr(files).encode()).hexdigest()[:16]
    if (kept := RESULTS / f"{key}.json").exists():
        return json.loads(kept.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as checkout:
        with tarfile.open(fileobj=io.BytesIO(_git("archive", commit, "src"))) as archive:
            archive.extractall(checkout, filter="data")
        return _snapshots(Path(checkout, "src"), folder, kept)


def _snapshots(package: Path, folder: Path, destination: Path) -> Snapshots:
    """Made in another process, which imports `package` as chunkfit."""
    with tempfile.TemporaryDirectory() as imports:
        Path(imports, "chunkfit").symlink_to(package)
        command = [sys.executable, ROOT / "tools" / "snapshot.py", folder, destination]
        subprocess.run(command, env={**os.environ, "PYTHONPATH": imports}, check=True)
    return json.loads(destination.read_text(encoding="utf-8"))


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
