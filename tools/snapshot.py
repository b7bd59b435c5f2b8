"""What chunkfit makes of a file, as text that can be read and compared.

It uses only the public library, so it runs under any release:

    python tools/snapshot.py FOLDER DESTINATION
"""

import json
import logging
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import chunkfit

_INDEX_FIELDS = ("title", "author", "date", "speakers", "dropped", "warnings")
_CITATION_FIELDS = ("page_numbers", "heading_path", "timestamp_range")


def snapshot(path: Path) -> dict[str, str]:
    """Each aspect of a file's output with default options, by name."""
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as output:
        try:
            chunkfit.chunk_file(path, output, flush=False)
        except chunkfit.ChunkfitError as error:
            return {"error": str(error).replace(str(path), path.name)}
        finally:
            logging.disable(logging.NOTSET)
        index = json.loads(Path(output, "index.json").read_text(encoding="utf-8"))
        chunks = list(chunkfit.load_chunks(output))
    source = index["source"]
    kind = "transcript" if "total_segments" in index else "document"
    return {
        "format": f"{kind} {source.get('dialect') or source['format']}",
        **{name: _json(index[name]) for name in _INDEX_FIELDS if index.get(name)},
        "citations": "\n".join(
            _json({name: entry[name] for name in _CITATION_FIELDS if name in entry})
            for entry in index["chunks"]
        ),
        "text": "\n--- next chunk\n".join(map(_text, chunks)),
    }


def as_text(aspects: dict[str, str]) -> str:
    """A snapshot as a golden file holds it."""
    return "".join(f"=== {name}\n{value}\n" for name, value in aspects.items())


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _text(chunk: chunkfit.Chunk) -> str:
    if segments := getattr(chunk, "segments", None):
        return "\n".join(f"{s.start_ms} {s.end_ms} <{s.speaker}> {s.text}" for s in segments)
    return chunk.context + chunk.text


def main(folder: str, destination: str) -> None:
    """Write the snapshots of all files under `folder` to one JSON file."""
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    with ProcessPoolExecutor() as pool:
        names = (path.relative_to(folder).as_posix() for path in paths)
        snapshots = dict(zip(names, pool.map(snapshot, paths), strict=True))
    Path(destination).write_text(_json(snapshots), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
