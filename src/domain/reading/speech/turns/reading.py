"""The steps from a document to a transcript, or to the finding that it is none."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from ....base.errors import InputError
from ....model.document import Document
from ....model.read_report import SignOfSpeech
from ....model.transcript import Transcript, speaker_counts
from ..collector import Collector
from ..evidence import HEAD_CHARS, Verdict, asks
from .label_counts import LabelCounts, ParsedRow, parse_rows
from .line_numbers import without_line_numbers
from .openings import OpeningStyle
from .pattern import TurnPattern
from .rows import rows
from .scan import ScannedTurns, scan
from .screening import excerpts_of, may_hold_turns
from .segments import transcript_of
from .shown import shown
from .signs import FOR_CERTAINTY, Weighing, weigh
from .templates import Template, learn_template
from .turn_format import find_speakers, ranked_styles, turn_format_of

_MOST_STYLES_TRIED = 3
_TURNS_TO_RULE_OUT = 4
_CHARS_FOR_A_TEMPLATE = 30_000
_FAR_SHORT = -2.0


class NoSpeech(NamedTuple):
    """Why a document stays one."""

    verdict: Verdict = Verdict.DOCUMENT
    signs: Sequence[SignOfSpeech] = ()


def find_turns(document: Document, *, required: bool) -> Transcript | NoSpeech:
    """The turns of `document`. Unless they are `required`, the signs must speak for them."""
    head = _head_of(document)
    if not required and (ruled_out := _ruled_out_by_excerpts(head)):
        return ruled_out
    found = _turns_in(document, head, required=required)
    turns = _named_turns(found)
    lines = document.text.count("\n") - document.text.count("\n\n")
    if 4 * turns > lines or not (isinstance(found, Transcript) or asks(head.text)):
        return found
    start = evolve(document, text=document.text[:_CHARS_FOR_A_TEMPLATE])
    template = learn_template(shown(start, Collector()).text)
    templated = template and _turns_in(document, head, required=False, template=template)
    if not isinstance(templated, Transcript) or _named_turns(templated) <= 2 * turns:
        return found
    # Many documents have a template too, so for them the signs must leave no doubt.
    signs = templated.report.signs
    if isinstance(found, NoSpeech) and sum(sign.weight for sign in signs) < FOR_CERTAINTY:
        return NoSpeech(Verdict.NEAR_THE_LINE, signs)
    return templated


def _ruled_out_by_excerpts(document: Document) -> NoSpeech | None:
    """Manuals and changelogs have many labels, and a few pages show that nobody speaks in them."""
    if (text := excerpts_of(document.text)) is None or not may_hold_turns(text):
        return None
    reader = _TurnFinder(evolve(document, text=text), None, lenient=False, is_screened=False)
    found, weighing = reader.best()
    turns = sum(turn.opening is not None for turn in found.turns)
    total = sum(sign.weight for sign in weighing.signs)
    is_ruled_out = turns >= _TURNS_TO_RULE_OUT and total < _FAR_SHORT
    return NoSpeech(signs=weighing.signs) if is_ruled_out else None


def _named_turns(found: Transcript | NoSpeech) -> int:
    """How many turns have a speaker. One name for all may be constant text, and does not count."""
    counts = speaker_counts(found.segments) if isinstance(found, Transcript) else {}
    return sum(counts.values()) if len(counts) > 1 else 0


def _head_of(document: Document) -> Document:
    text = document.text
    if len(text) <= HEAD_CHARS:
        return document
    return evolve(document, text=text[: text.rfind("\n", 0, HEAD_CHARS) + 1 or HEAD_CHARS])


def _turns_in(
    document: Document, head: Document, *, required: bool, template: Template | None = None
) -> Transcript | NoSpeech:
    reader = _TurnFinder(head, template, lenient=required, is_screened=not required)
    best = reader.best()
    if head is not document and (required or best.weighing.verdict is Verdict.TRANSCRIPT):
        reader = _TurnFinder(document, template, lenient=required, is_screened=False)
        best = reader.trial(best.scan.style) if best.scan.style else reader.best()
    verdict, signs, is_weak = best.weighing
    if not required and verdict is not Verdict.TRANSCRIPT:
        return NoSpeech(verdict, signs)
    reader.collector.ledger = best.scan.ledger
    if is_weak and not required:
        reader.collector.notice(
            "read as a transcript, though the signs are weak. If it is none, use --format text"
        )
    transcript = transcript_of(best.scan, reader.collector)
    return evolve(transcript, report=evolve(transcript.report, signs=signs))


def read_by_pattern(document: Document, pattern: TurnPattern) -> Transcript:
    """The turns that `pattern` opens in the lines as typed or, failing that, as shown."""
    for as_typed in (False,) if document.extracted else (True, False):
        collector = Collector()
        text, unmark = shown(document, collector, keeps_markup=as_typed)
        found = [ParsedRow(row, []) for row in rows(text, str if as_typed else unmark)]
        turns = scan(found, pattern.opening, None, (), collector.ledger)
        if any(turn.opening and turn.said for turn in turns.turns):
            return transcript_of(turns, collector)
    raise InputError(
        "has no turn that --turn-pattern opens. It must match from the start of a line, "
        "and stop before the speech.",
        "unsupported",
    )


class _Trial(NamedTuple):
    scan: ScannedTurns
    weighing: Weighing


class _TurnFinder:
    """One text's rows, which are read once and can be scanned in several ways."""

    def __init__(
        self, document: Document, template: Template | None, *, lenient: bool, is_screened: bool
    ) -> None:
        self.collector = Collector()
        text, unmark = shown(document, self.collector)
        text = without_line_numbers(text, self.collector.ledger)
        text = template.rewritten(text, self.collector.ledger) if template else text
        is_ruled_out = is_screened and not may_hold_turns(text)
        self._found = [] if is_ruled_out else parse_rows(rows(text, unmark))
        self._counts = LabelCounts(self._found)
        self._speakers_by_style = find_speakers(self._counts, lenient=lenient)
        self._lenient = lenient

    def best(self) -> _Trial:
        """The first shape that reads as speech with no opening left over, or else the best."""
        tried: list[_Trial] = []
        for style in ranked_styles(self._counts, self._speakers_by_style)[:_MOST_STYLES_TRIED] or [
            None
        ]:
            # Times alone would leave names in the speech, so they are for files that have none.
            if style is None and tried and (self._lenient or _merit(tried[0])[0]):
                break
            tried.append(trial := self.trial(style))
            if trial.weighing.verdict is Verdict.TRANSCRIPT and not trial.scan.missed:
                break
        return max(tried, key=lambda trial: _merit(trial, is_first=trial is tried[0]))

    def trial(self, style: OpeningStyle | None) -> _Trial:
        """The turns, if they mostly open in `shape`, and the verdict on them."""
        turn_format = turn_format_of(self._counts, self._speakers_by_style, style)
        speakers = {
            name for names in turn_format.speakers_by_style.values() for name in names.values()
        }
        ledger = self.collector.ledger.copy()
        found = scan(self._found, turn_format.opening, style, speakers, ledger)
        return _Trial(found, weigh(found))


def _merit(trial: _Trial, *, is_first: bool = True) -> tuple[int, float]:
    """The better verdict, and then the more turns for the fewer openings left over."""
    turns = sum(turn.speaker is not None for turn in trial.scan.turns) * (1.2 if is_first else 1)
    return trial.weighing.verdict.value, turns - 2 * len(trial.scan.missed)
