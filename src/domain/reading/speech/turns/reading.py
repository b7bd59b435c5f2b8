"""The steps from a document to a transcript, or to the finding that it is none."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from ....base.errors import InputError
from ....model.document import Document
from ....model.read_report import SignOfSpeech
from ....model.transcript import Transcript
from ..collector import Collector
from ..evidence import HEAD_CHARS, Verdict
from .label_counts import LabelCounts, ParsedRow, parse_rows
from .line_numbers import without_line_numbers
from .openings import OpeningStyle
from .pattern import TurnPattern
from .rows import rows
from .scan import ScannedTurns, scan
from .screening import excerpts_of, may_hold_turns
from .segments import transcript_of
from .shown import shown
from .signs import Weighing, weigh
from .speakers import find_speakers
from .turn_format import ranked_styles, turn_format_of

_MOST_STYLES_TRIED = 3
_BONUS_OF_THE_FIRST = 1.2
_TURNS_TO_RULE_OUT = 4
_FAR_SHORT = -2.5


class NoSpeech(NamedTuple):
    """Why a document stays one."""

    verdict: Verdict = Verdict.DOCUMENT
    signs: Sequence[SignOfSpeech] = ()


def find_turns(document: Document, *, required: bool) -> Transcript | NoSpeech:
    """The turns of `document`. Unless they are `required`, the signs must speak for them."""
    head = _head_of(document)
    if not required and (ruled_out := _ruled_out_by_excerpts(head)):
        return ruled_out
    finder = _TurnFinder(head, lenient=required, is_screened=not required)
    best = finder.best()
    if head is not document and (required or best.weighing.verdict is Verdict.TRANSCRIPT):
        finder = _TurnFinder(document, lenient=required, is_screened=False)
        best = finder.trial(best.scan.style) if best.scan.style else finder.best()
    verdict, signs, is_weak = best.weighing
    # `Al Ek - text` is far more often a name and a firm than a turn, so the user has to say so.
    if verdict is Verdict.TRANSCRIPT and best.scan.style and best.scan.style.is_plain_dash:
        verdict = Verdict.NEAR_THE_LINE
    if not required and verdict is not Verdict.TRANSCRIPT:
        return NoSpeech(verdict, signs)
    finder.collector.ledger = best.scan.ledger
    if is_weak and not required:
        finder.collector.notice(
            "read as a transcript, though the signs are weak. If it is none, use --format text"
        )
    transcript = transcript_of(best.scan, finder.collector)
    return evolve(transcript, report=evolve(transcript.report, signs=signs))


def _ruled_out_by_excerpts(document: Document) -> NoSpeech | None:
    """Manuals and changelogs have many labels, and a few pages show that nobody speaks in them."""
    if (text := excerpts_of(document.text)) is None or not may_hold_turns(text):
        return None
    finder = _TurnFinder(evolve(document, text=text), lenient=False, is_screened=False)
    found, weighing = finder.best()
    turns = sum(turn.opening is not None for turn in found.turns)
    total = sum(sign.weight for sign in weighing.signs)
    is_ruled_out = turns >= _TURNS_TO_RULE_OUT and total < _FAR_SHORT
    return NoSpeech(signs=weighing.signs) if is_ruled_out else None


def _head_of(document: Document) -> Document:
    text = document.text
    if len(text) <= HEAD_CHARS:
        return document
    return evolve(document, text=text[: text.rfind("\n", 0, HEAD_CHARS) + 1 or HEAD_CHARS])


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

    @property
    def named_turns(self) -> int:
        return sum(turn.speaker is not None for turn in self.scan.turns)


class _TurnFinder:
    """One text's rows, which are read once and can be scanned in several ways."""

    def __init__(self, document: Document, *, lenient: bool, is_screened: bool) -> None:
        self.collector = Collector()
        text, unmark = shown(document, self.collector)
        text = without_line_numbers(text, self.collector.ledger)
        is_ruled_out = is_screened and not may_hold_turns(text)
        self._found = [] if is_ruled_out else parse_rows(rows(text, unmark))
        self._counts = LabelCounts(self._found)
        self._speakers_by_style = find_speakers(self._counts, lenient=lenient)
        self._lenient = lenient

    def best(self) -> _Trial:
        """The first style that reads as speech and shows no symptom, or else the best."""
        tried: list[_Trial] = []
        styles = ranked_styles(self._counts, self._speakers_by_style)
        for style in styles[:_MOST_STYLES_TRIED] or [None]:
            # Times alone would leave names in the speech, so they are for files that have none.
            has_names = any(first.weighing.verdict is not Verdict.DOCUMENT for first in tried[:1])
            if style is None and tried and (self._lenient or has_names):
                break
            tried.append(trial := self.trial(style))
            if trial.weighing.verdict is Verdict.TRANSCRIPT and not trial.scan.symptoms.total:
                break
        return _best_of(tried)

    def trial(self, style: OpeningStyle | None) -> _Trial:
        """The turns, if they mostly open in `style`, and the verdict on them."""
        turn_format = turn_format_of(self._counts, self._speakers_by_style, style)
        ledger = self.collector.ledger.copy()
        found = scan(self._found, turn_format.opening, style, turn_format.speakers, ledger)
        return _Trial(found, weigh(found))


def _best_of(trials: Sequence[_Trial]) -> _Trial:
    """The better verdict, and then the more turns for the fewer symptoms."""
    first = trials[0]
    if first.weighing.verdict is not Verdict.DOCUMENT:  # A play's `[Exit]` must not outdo it.
        trials = [trial for trial in trials if 2 * trial.named_turns >= first.named_turns]

    def merit(trial: _Trial) -> tuple[int, float]:
        turns = trial.named_turns * (_BONUS_OF_THE_FIRST if trial is first else 1)
        return trial.weighing.verdict.value, turns - 2 * trial.scan.symptoms.total

    return max(trials, key=merit)
