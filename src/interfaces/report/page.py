"""Puts the page together: charts are drawn here, and the script shows and searches the text."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...application.inspection.report import Links
from ...application.output.archive import Archive
from ...application.output.dropped import left_out
from ...application.output.index import GENERATOR
from ...application.output.stored import StoredOutput
from ...application.output.views import views_of
from ...application.ports import Readers
from ...domain.base.wording import counted
from ...domain.search.terms import UNSPACED
from . import chunk_text, sizes, wording
from .batch import file_rows
from .outline import outline_of
from .selections import selections_of
from .timeline import CELLS, timeline_of

_STYLES = ("page.css", "charts.css", "text.css")
_BATCH_STYLES = ("page.css", "batch.css")
_SCRIPTS = (
    "elements.js",
    "places.js",
    "search.js",
    "chunk.js",
    "reader.js",
    "controls.js",
    "history.js",
    "charts.js",
    "timeline.js",
    "outline.js",
)


def render_report(archive: Archive, readers: Readers, links: Links) -> str:
    """Render the page of a batch, or of one file's output. `OutputError` if that is damaged."""
    if manifest := archive.manifest:
        rows = list(file_rows(archive, manifest, links.files))
        return _page("batch.html", _BATCH_STYLES, (), rows=rows)
    return _chunks_page(archive.open(""), readers, links.batch)


def _chunks_page(stored: StoredOutput, readers: Readers, batch_link: str | None) -> str:
    index = stored.index
    gauges = sizes.gauges_of(index)
    views = list(views_of(stored))
    tightest = sizes.tightest(gauges)
    selections = selections_of(index, gauges)
    timeline = timeline_of(views) if index.is_transcript else None
    outline = None if timeline else outline_of(stored, views, readers)
    is_code = outline is not None and outline.is_code
    return _page(
        "chunks.html",
        _STYLES,
        _SCRIPTS,
        index=index,
        batch_link=batch_link,
        time_range=wording.time_range(index),
        gauges=gauges,
        tightest=tightest,
        numbered=sizes.numbered_chunks(len(views)),
        median_fill=sizes.median_fill(tightest),
        selections=selections,
        repeated_share=chunk_text.repeated_share(views),
        timeline=timeline,
        cells=CELLS,
        outline=outline and outline.sections,
        data={
            "chunks": list(chunk_text.chunk_records(index, views, is_code=is_code)),
            "gauges": [{"unit": g.unit, "maximum": g.maximum, "sizes": g.sizes} for g in gauges],
            "chunksPerBar": tightest.chunks_per_bar,
            "selections": {key: (s.chunks, s.of_cuts) for key, s in selections.items()},
            "plainLetters": chunk_text.plain_letters(),
            "unspaced": UNSPACED.pattern.replace(r"\p{", r"\p{Script="),
            "timeline": timeline and timeline.script_data(),
        },
    )


def _page(
    template: str, styles: tuple[str, ...], scripts: tuple[str, ...], **values: object
) -> str:
    style, script = _assets(styles), _assets(scripts)
    policy = _content_security_policy(style, script)
    page = _environment().get_template(template)
    return page.render(values, generator=GENERATOR, policy=policy, style=style, script=script)


@cache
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
        "counted": counted,
        "left_out": left_out,
        "percent": wording.percent,
        "span": wording.span,
        "grouped": "{:,}".format,
        "extent": "{:.3%}".format,
    }
    return environment


@cache
def _assets(names: tuple[str, ...]) -> str:
    folder = files(__package__) / "assets"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _content_security_policy(style: str, script: str) -> str:
    """Allow only this style and this script, and forbid turning strings into markup."""
    scripts = _hash_source(script) if script else "'none'"
    return (
        f"default-src 'none'; style-src {_hash_source(style)}; script-src {scripts}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
