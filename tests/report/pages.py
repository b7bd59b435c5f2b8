"""Inputs for reports, and the way from a folder of chunks to its page."""

import json
import re

from chunkfit import Segment, TranscriptChunker, chunk_file
from chunkfit.application.inspection.report import Report
from chunkfit.interfaces.container import container
from chunkfit.interfaces.report import render_report

LAYOUTS = ["json", "markdown", "jsonl"]
HANDBOOK = "# Harbour\n\n" + "".join(
    f"## Pier {pier}\n\n"
    + "".join(f"Berth {pier}-{berth} takes a boat of {berth} metres. " for berth in range(30))
    + "\n\n"
    for pier in range(1, 4)
)


def meeting(count=60, speakers=3, *, timed=True):
    """Segments of four seconds, two to a turn."""
    return [
        Segment(
            str(n + 1),
            n * 4_000 if timed else None,
            (n + 1) * 4_000 if timed else None,
            f"Speaker {n // 2 % speakers + 1}" if speakers else None,
            f"Point {n + 1} concerns the ferry.",
        )
        for n in range(count)
    ]


def report_of(folder):
    return Report(container.readers(), container.storage()).page(str(folder), render_report)


def meeting_report(folder, segments, target_tokens=300, **options):
    TranscriptChunker(target_tokens, **options).chunk(segments, folder / "out")
    return report_of(folder / "out")


def document_report(folder, text, name="handbook.md", **options):
    (folder / name).write_text(text, encoding="utf-8")
    chunk_file(folder / name, folder / "out", **options)
    return report_of(folder / "out")


def data_of(html):
    """What the page hands to its script."""
    return json.loads(re.search(r'id="data">(.*?)</script>', html, re.DOTALL)[1])


def headings(page):
    """Those of the chunks that are drawn."""
    return page.locator(".chunk h3").all_text_contents()


def is_uncovered(locator):
    """Whether an element is on the screen, with nothing over its start."""
    return locator.evaluate(
        """(node) => {
          const { x, y, height } = node.getClientRects()[0];
          return node.contains(document.elementFromPoint(x + 2, y + height / 2));
        }"""
    )


def scrolls_sideways(page):
    return page.locator("html").evaluate("(root) => root.scrollWidth > root.clientWidth")
