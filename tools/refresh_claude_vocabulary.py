"""Copy ctok's pieces into the bundled vocabularies. The argument is ctok's `data` folder."""

import gzip
import json
import sys
from pathlib import Path

VOCAB = Path(__file__).parent.parent / "src/infrastructure/tokenizers/vocab"

for name in ("v3", "v4_7"):
    data = json.loads(Path(sys.argv[1], f"pieces_{name}.json").read_bytes())
    meta = {key: data["meta"][key] for key in ("fold_quotes", "allcaps_min")}
    pieces = {group: list(members) for group, members in data["tokens"].items()}
    text = json.dumps({"meta": meta, "pieces": pieces}, ensure_ascii=False)
    (VOCAB / f"claude_{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
