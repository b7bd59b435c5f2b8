"""Puts the page together: charts are drawn here, and the script shows and searches the text."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...application.output.archive import Archive
from ...application.output.stored import StoredOutput
from ...application.output.views import ChunkView, Row, views_of
from ...application.ports import Readers
from ...domain.errors import OutputError
from ...domain.index import GENERATOR
from ...domain.transcripts.clock import format_clock
from ...domain.wording import counted
from . import sizes, wording
from .excerpt import cut_words, repeated_share
from .outline import outline_of
from .timeline import CELLS, timeline_of

_SCRIPTS = ("elements.js", "search.js", "chunk.js", "reader.js", "overview.js")


def render_report(archive: Archive, readers: Readers) -> str:
    """The page for a folder of chunks. `OutputError` if one is not what the index describes."""
    stored = archive.open("")
    index = stored.index
    if not index.chunks:
        raise OutputError("the index lists no chunks. Run chunkfit chunk again.")
    excerpts = list(views_of(stored))
    cuts = list(map(cut_words, excerpts))
    gauges = sizes.gauges_of(index)
    tightest = sizes.tightest(gauges)
    timeline = timeline_of(excerpts) if index.is_transcript else None
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    template = _environment().get_template("page.html")
    return template.render(
        generator=GENERATOR,
        policy=_content_security_policy(style, script),
        style=style,
        script=script,
        index=index,
        gauges=gauges,
        tightest=tightest,
        numbered=sizes.numbered_chunks(len(excerpts)),
        median_fill=sizes.median_fill(tightest),
        over_ceiling=sizes.count_with_status(gauges, "over"),
        past_target=sizes.count_with_status(gauges, "past"),
        cuts=Counter(filter(None, cuts)).most_common(),
        repeated_share=repeated_share(excerpts),
        timeline=timeline,
        cells=CELLS,
        outline=None if timeline else outline_of(index, excerpts, readers),
        data={
            "chunks": _chunk_records(stored, excerpts, cuts),
            "gauges": [{"unit": g.unit, "maximum": g.maximum, "sizes": g.sizes} for g in gauges],
            "speakers": [lane.speaker for lane in timeline.lanes] if timeline else None,
            "edges": [round(edge, 6) for edge in timeline.edges] if timeline else None,
        },
    )


def _chunk_records(
    stored: StoredOutput, excerpts: Sequence[ChunkView], cuts: Sequence[str | None]
) -> list[dict[str, object]]:
    return [
        {
            "location": stored.location(number),
            "place": wording.place_of(excerpt.entry, stored.index),
            "context": excerpt.context,
            "rows": list(map(_row_record, excerpt.rows)),
            "cut": cut,
        }
        for number, (excerpt, cut) in enumerate(zip(excerpts, cuts, strict=True))
    ]


def _row_record(row: Row) -> list[str]:
    stamp = "" if row.start_ms is None else format_clock(row.start_ms)
    return [stamp, row.speaker or "", row.repeated, row.new]


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "clock": format_clock,
        "counted": counted,
        "percent": wording.percent,
        "span": wording.span,
        "grouped": "{:,}".format,
        "extent": "{:.3%}".format,
    }
    return environment


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _content_security_policy(style: str, script: str) -> str:
    """Nothing may load or run but this style and this script, and no string may become markup."""
    return (
        f"default-src 'none'; style-src {_hash_source(style)}; script-src {_hash_source(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
