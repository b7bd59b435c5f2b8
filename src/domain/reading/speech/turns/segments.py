"""Turns written out as segments, with a warning wherever doubt remains."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ....model.transcript import Transcript
from ..collector import NO_SPEECH, Collector
from ..evidence import share
from ..lines import ends_sentence
from ..times.dates import iso_day
from ..times.stamps import date_in, is_stamp
from .lone_labels import settle_lone_labels
from .relays import credit_relayed_speech
from .review import without_doubtful_speakers
from .rows import RowKind, TextRow
from .scan import ScannedTurns
from .scanner import BELOW_ANY_HEADING, Turn

_ITEM = re.compile(r"[-*+•] |\d{1,2}[.)] ")
_LONGEST_TITLE_SENTENCE = 100
_TURNS_SAMPLED = 30


def transcript_of(scan: ScannedTurns, collector: Collector) -> Transcript:
    """The transcript in `scan`. Its order is the file's, whatever the times say."""
    spoken = [turn for turn in scan.turns if turn.opening]
    if not spoken:
        collector.notice(
            "found no turns, so each line is a segment. Say what opens one with --turn-pattern"
        )
        for row in (row for turn in scan.turns for row in turn.said):
            collector.add(row.text, line=row.number)
        return collector.finish("plain")
    _note_findings(scan, spoken, collector)
    turns = settle_lone_labels(scan.turns, scan.style, collector)
    if missed := set(scan.symptoms.missed_openings):
        turns = without_doubtful_speakers(turns, missed)
    if credit_relayed_speech(turns, collector.ledger):
        collector.inferred["speakers"] = "relayed speech belongs to the name in it"
    _take_header(turns, collector)
    # Some notes set all speech as a list, and then the bullets are layout.
    is_listed = share(turn.said and turn.said[0].bullet for turn in spoken) > 0.5
    starts = scan.timeline.all_ms(turn.start for turn in turns)
    for turn, start_ms in zip(turns, starts, strict=True):
        text = _joined(turn.said, is_listed=is_listed and turn.opening is not None)
        _add(collector, turn, text, start_ms, scan)
    return collector.finish("plain")


def _note_findings(scan: ScannedTurns, spoken: Sequence[Turn], collector: Collector) -> None:
    for notice in (*scan.doubts, *scan.symptoms.notices()):
        collector.notice(notice.message, notice.line)
    if not any(turn.speaker for turn in spoken) and _start_alike(spoken):
        collector.notice(
            "found times but no speakers, though the lines start alike. "
            "Say what opens a turn with --turn-pattern"
        )
    if scan.closing_stamps:
        collector.inferred["stamps"] = scan.closing_stamps
    if scan.style:
        collector.inferred["opener"] = str(scan.style)
    if scan.timeline.counts_from_first:
        collector.inferred["times"] = "by the clock, counted from the first"
        sample = spoken[:: len(spoken) // _TURNS_SAMPLED + 1]
        dates = dict.fromkeys(date_in(turn.start) for turn in sample if turn.start)
        if all(dates) and dates:
            collector.date = collector.date or iso_day(list(dates))


def _start_alike(spoken: Sequence[Turn]) -> bool:
    """Whether a few first words come again and again, as names in an unknown style do."""
    firsts = [turn.said[0].text.split()[0] for turn in spoken[:_TURNS_SAMPLED] if turn.said]
    return 0 < 3 * len(set(firsts)) < len(firsts)


def _take_header(turns: Sequence[Turn], collector: Collector) -> None:
    """Make a title of the first row. Rows below it that only date the recording go too."""
    first = turns[0]
    if first.opening or first.row.text != first.said[0].text:  # A byline has a row's place only.
        return
    row = first.said[0]
    is_prose = ends_sentence(row.text) and len(row.text) > _LONGEST_TITLE_SENTENCE
    is_body = (
        1 < row.level < BELOW_ANY_HEADING
        or row.bullet
        or row.kind in (RowKind.TABLE, RowKind.CODE)
        or is_prose
    )
    if not is_body and collector.take_title(row.text):
        del first.said[0]
    for turn in turns:
        while not turn.opening and turn.said and is_stamp(text := turn.said[0].text):
            collector.ledger.drop("exporter_lines", text, amount=1)
            if not collector.date and (date := date_in(text)):
                collector.date = iso_day([date])
            del turn.said[0]
        if turn.opening or turn.said:
            return


def _joined(said: Sequence[TextRow], *, is_listed: bool) -> str:
    """Prose on one line. Code, tables and lists keep their line breaks and their indents."""
    if is_listed:
        said = [row if row.margin else _without_bullet(row) for row in said]
    if len(said) < 2:
        return said[0].text if said else ""
    margin = said[0].margin
    pieces = [said[0].text]
    for above, row in pairwise(said):
        indent = row.margin.removeprefix(margin)
        is_wrapped_item = above.kind is RowKind.TEXT and not row.gap and row.text[0].islower()
        if _keeps_its_line(row, indent) or (_keeps_its_line(above, "") and not is_wrapped_item):
            blank_lines = row.gap if row.kind is RowKind.CODE else min(row.gap, 1)
            pieces += ["\n" * (1 + blank_lines), indent, row.text]
        else:
            pieces += [" ", row.text]
    return "".join(pieces)


def _without_bullet(row: TextRow) -> TextRow:
    return row._replace(text=row.text[row.bullet :]) if 0 < row.bullet < len(row.text) else row


def _keeps_its_line(row: TextRow, indent: str) -> bool:
    is_pasted_code = bool(indent) and row.text.endswith(tuple("{};:)"))
    return row.kind is not RowKind.TEXT or is_pasted_code or _ITEM.match(row.text) is not None


def _add(
    collector: Collector, turn: Turn, text: str, start_ms: int | None, scan: ScannedTurns
) -> None:
    line, opening = turn.row.number, turn.opening
    if text and opening is None and turn.row.kind is RowKind.HEADING:
        collector.add_heading(text, turn.row.level, line)
    elif text:
        if turn.start and start_ms is None:
            collector.notice("left out a time that cannot be read", line)
        end_ms = scan.timeline.ms(turn.end)
        collector.add(text, start_ms, end_ms, turn.speaker, line)
    elif opening and (opening.style.is_bare_name or opening.role):
        collector.add(turn.row.text, line=line)
    elif opening and opening.name:
        collector.notice(NO_SPEECH, line)
