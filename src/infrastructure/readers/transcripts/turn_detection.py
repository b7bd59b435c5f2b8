"""Whether text is a conversation, or a document that only has labels or times in it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from .examination import LABELS
from .lines import ends_sentence
from .openers import ZOOM_CHATS, Shape
from .speakers import is_name, is_numbered, is_surely_person
from .stamps import has_date
from .stopped_names import SCENE_HEADING
from .talk import Verdict, is_log, is_talk, personal_share
from .turn_scanner import Turn
from .turns import Scan

_FREE_NOTE_CHARS = 500
_MAX_CAPTION_CHARS = 20  # "2 Min. 10 Sek." ends as a sentence does.
_MAX_TURN_CHARS = 6000
_MAX_TIMED_TURN_CHARS = 50_000
_MAX_PROSE_SHARE = 0.15
_MIN_SPOKEN_SHARE = 0.5
_MIN_SPOKEN_SHARE_FOR_DOUBT = 0.2
_MANY_TURNS = 6
_MAX_SHARE_OF_ONE_VOICE = 0.95
_MAX_BACKWARD_SHARE = 0.25
_MIN_MEAN_WORDS = 4
_MIN_PERSONAL_SHARE = 0.1
# A recording starts near zero. Logs and agendas go by the clock on the wall.
_MAX_FIRST_START_MS = 5 * 60_000
_MAX_USUAL_SILENCE_MS = 6 * 3_600_000
_OPENING_CHARS = 80
_VALUE = re.compile(
    r"""^(?:[-*+]\ |\d{4}\b|\([cC]\)|©)  # a bullet, a year or a copyright sign
    | [<=>]\s?\d | \w[@=]\S | :: | ://  # a constraint, a setting or an address
    | [a-z]/[a-z]\S*[/.-]\w | \*$       # a path
    | ^\S+[-/.;]\w\S*[\w+;]$            # an identifier alone""",
    re.VERBOSE,
)
_COMMIT_COUNT = re.compile(r"\(\d+\)$")  # As git lists authors.
_VERSE = re.compile(r"\d+:\d\s")
_ROUND_HOUR = re.compile(r"(?:.* )?(?:(?:0?[6-9]|1\d|2[0-3]):[0-5][05]|\d\d?:[0-5][05] ?[AP]M)")
# How an entry ends: with a track's length, or a publication's year or pages.
_END_OF_WORK = re.compile(
    r"(?:[^.?!] [(\[]\d\d?:\d\d[)\]]|(?:[,.] |\()(?:1[5-9]|20)\d\d\)?\.?|[,.:] ?\d+[-–]\d+\.)$"
)
_MIN_WORKS_SHARE = 0.75
_ADDRESSES_SOMEONE = re.compile(
    r"[?!？！](?![\w=])|\b(?:i|me|my|we|you|yes|yeah|hi|thanks)\b", re.IGNORECASE
)
# The initials of "question" and "answer" in other languages than English.
_FAQ_LABELS = (("D", "R"), ("F", "A"), ("P", "R"), ("V", "A"), ("В", "О"))


def judge_turns(scan: Scan) -> Verdict:
    """A transcript is nearly all turns or, if people plainly talk in it, at least half."""
    turns = [turn for turn in scan.turns if turn.opener and turn.pieces]
    if not turns:
        return Verdict.DOCUMENT
    spoken_share, is_all_turns = _shares(scan, turns)
    is_export = scan.dropped["exporter_lines"] or (scan.shape in ZOOM_CHATS and _has_names(turns))
    is_numbered_cast = len(turns) > 1 and _mostly([is_numbered(t.speaker or "") for t in turns])
    if _is_log(turns) or _is_faq(turns) or _cites_verses(scan, turns):
        return Verdict.DOCUMENT
    if spoken_share >= _MIN_SPOKEN_SHARE and (is_export or is_numbered_cast):
        return Verdict.TRANSCRIPT
    if _lists_components(turns):
        return Verdict.DOCUMENT
    counts = Counter(turn.speaker for turn in turns if turn.speaker)
    recurs = len(turns) > 2 and _mostly([counts[turn.speaker or ""] > 1 for turn in turns])
    converses = recurs and len(counts) > 1
    talks = is_talk([_outline(turn) for turn in turns])
    if verdict := _judge_lookalike(scan, turns, converses=converses, talks=talks):
        return verdict
    is_cited = scan.shape is not None and scan.shape.is_stopped  # As authors are.
    people = not is_cited and _mostly([is_surely_person(turn.speaker or "") for turn in turns])
    is_timed = _runs_forward(scan, turns)
    reads_well = is_all_turns and _reads_like_speech(turns)
    is_telling = talks or people
    if reads_well and (
        (recurs and _is_plainly_a_label(scan, turns))
        or (converses and is_telling)
        or (is_timed and _follows_a_recording(scan, turns))
    ):
        return Verdict.TRANSCRIPT
    is_exchange = converses and not _is_one_voice(turns)
    if spoken_share >= _MIN_SPOKEN_SHARE and (
        (converses and is_timed and is_telling)
        or (is_exchange and people and talks)
        or (len(turns) >= _MANY_TURNS and talks and (is_exchange or is_timed))
    ):
        return Verdict.TRANSCRIPT
    is_list = scan.shape is not None and scan.shape.lead == "-"
    is_near = (
        (converses and (talks or (reads_well and not is_list)))
        or (is_timed and talks)
        or (converses and people and _reads_like_speech(turns))
    )
    if is_near and spoken_share >= _MIN_SPOKEN_SHARE_FOR_DOUBT:
        return Verdict.NEAR_THE_LINE
    return Verdict.DOCUMENT


def _judge_lookalike(
    scan: Scan, turns: Sequence[Turn], *, converses: bool, talks: bool
) -> Verdict | None:
    """The verdict on documents that are set as turns are. `None` if this is none of them."""
    is_numbered_text = bool(scan.dropped["line_numbers"])
    if not talks and _is_timetable(turns):
        is_calendar = has_date(turns[0].start or "")
        return Verdict.NEAR_THE_LINE if converses and not is_calendar else Verdict.DOCUMENT
    if not talks and (is_numbered_text or _lists_works(turns)):
        return Verdict.DOCUMENT
    if _is_diary(scan, turns):
        return Verdict.NEAR_THE_LINE if converses and talks else Verdict.DOCUMENT
    may_be_faq = {turn.speaker for turn in turns} == set(LABELS) and not is_numbered_text
    return Verdict.NEAR_THE_LINE if converses and (may_be_faq or _is_staged(scan)) else None


def _shares(scan: Scan, turns: Sequence[Turn]) -> tuple[float, bool]:
    """How much of the text is in turns of a likely size, and whether hardly any is prose."""
    sizes = [sum(map(len, turn.pieces)) for turn in turns]
    spoken = sum(
        min(size, _MAX_TIMED_TURN_CHARS if turn.start else _MAX_TURN_CHARS)
        for size, turn in zip(sizes, turns, strict=True)
    )
    notes = [piece for turn in scan.turns if not turn.opener for piece in turn.pieces]
    sentences = sum(len(n) for n in notes if len(n) > _MAX_CAPTION_CHARS and ends_sentence(n))
    other = sum(sizes) - spoken + max(sentences, sum(map(len, notes)) - _FREE_NOTE_CHARS)
    prose = other + sum(turn.loose_chars for turn in turns)
    return spoken / (spoken + other), prose <= _MAX_PROSE_SHARE * spoken


def _is_log(turns: Sequence[Turn]) -> bool:
    """Java puts the level on the line below the time."""
    return is_log([turn.row.text for turn in turns]) or is_log([turn.pieces[0] for turn in turns])


def _lists_works(turns: Sequence[Turn]) -> bool:
    """Artists recur in a track list, and authors in a bibliography, as speakers do."""
    works = sum(bool(_END_OF_WORK.search(turn.pieces[-1][-_OPENING_CHARS:])) for turn in turns)
    return works >= _MIN_WORKS_SHARE * len(turns) and not any(turn.start for turn in turns)


def _is_diary(scan: Scan, turns: Sequence[Turn]) -> bool:
    """Entries and comments come days apart."""
    if scan.timeline.origin_ms is None:
        return False
    starts = [ms for turn in turns if (ms := scan.timeline.ms(turn.start)) is not None]
    steps = [later - earlier for earlier, later in pairwise(starts)]
    return len(steps) > 1 and median(steps) > _MAX_USUAL_SILENCE_MS


def _is_staged(scan: Scan) -> bool:
    """A printed play is a book, and nothing tells its stage directions from speech."""
    scenes = (turn for turn in scan.turns if SCENE_HEADING.fullmatch(turn.row.text))
    return scan.shape is not None and scan.shape.is_stopped and sum(1 for _ in scenes) > 1


def _is_one_voice(turns: Sequence[Turn]) -> bool:
    """A speech with a few shouts from the floor is better cut as prose."""
    sizes: Counter[str | None] = Counter()
    for turn in turns:
        sizes[turn.speaker] += sum(map(len, turn.pieces))
    return max(sizes.values()) > _MAX_SHARE_OF_ONE_VOICE * sizes.total()


def _outline(turn: Turn) -> str:
    """How a turn starts and ends."""
    return turn.pieces[0] if len(turn.pieces) == 1 else f"{turn.pieces[0]} {turn.pieces[-1]}"


def _is_plainly_a_label(scan: Scan, turns: Sequence[Turn]) -> bool:
    """Headings, list items and the parts of a log line can pass for any other opener."""
    shape = scan.shape or Shape("")
    has_clock = shape.time and any(":" in (turn.start or "") for turn in turns)  # 4.0 is a version.
    is_marked = shape.separator == ":" or shape.name == "[{}]" or bool(has_clock)
    return is_marked and scan.timeline.origin_ms is None and not (shape.lead and not shape.time)


def _reads_like_speech(turns: Sequence[Turn]) -> bool:
    """Values in a list of fields are short and have no full stop."""
    if not _mostly([not _opens_with_value(turn) for turn in turns]):
        return False
    if _mostly([ends_sentence(turn.pieces[-1]) for turn in turns]):
        return True
    words = sum(piece.count(" ") + 1 for turn in turns for piece in turn.pieces)
    handles = [bool(turn.speaker) and not is_name(turn.speaker) for turn in turns]
    return words >= _MIN_MEAN_WORDS * len(turns) and not _mostly(handles)


def _opens_with_value(turn: Turn) -> bool:
    """Whether an untimed turn starts as a field does: with an address, a list or a few names."""
    if turn.start is not None:
        return False
    opening = turn.pieces[0][:_OPENING_CHARS]
    if _VALUE.search(opening):
        return True
    words = opening.split()
    is_few_names = len(words) < _MIN_MEAN_WORDS and not any(word.islower() for word in words)
    return is_few_names and opening.isascii() and not ends_sentence(opening)


def _has_names(turns: Sequence[Turn]) -> bool:
    return any(turn.speaker and is_name(turn.speaker) for turn in turns)


def _is_faq(turns: Sequence[Turn]) -> bool:
    labels = tuple(dict.fromkeys(turn.speaker for turn in turns))
    return labels in _FAQ_LABELS and turns[0].pieces[-1].endswith("?")


def _cites_verses(scan: Scan, turns: Sequence[Turn]) -> bool:
    """In "Psalm 23:10", the number counts lines. Nobody says a sentence every second."""
    if scan.shape is None or scan.shape.time != "after" or len(turns) < 3:
        return False
    cited = [(turn.speaker, *(turn.start or "").rpartition(":")[::2]) for turn in turns]
    return _mostly(
        [
            (book, chapter) == below[:2]
            and chapter.isdecimal()
            and verse.isdecimal()
            and below[2] == f"{int(verse) + 1:02}"
            for (book, chapter, verse), below in pairwise(cited)
        ]
    ) and _mostly([len(turn.pieces[0].split()) > _MIN_MEAN_WORDS for turn in turns])


def _is_timetable(turns: Sequence[Turn]) -> bool:
    """Events are planned for round times of the day. People speak at any."""
    return len(turns) > 2 and all(_ROUND_HOUR.fullmatch(turn.start or "") for turn in turns)


def _lists_components(turns: Sequence[Turn]) -> bool:
    """Changelogs and logs have lower-case labels as chats do, but address nobody."""
    if _mostly([bool(_COMMIT_COUNT.search(turn.speaker or "")) for turn in turns]):
        return True
    return all(turn.speaker and turn.speaker.islower() for turn in turns) and not any(
        _ADDRESSES_SOMEONE.search(piece) for turn in turns for piece in turn.pieces
    )


def _runs_forward(scan: Scan, turns: Sequence[Turn]) -> bool:
    """Whether most turns have a time, and few of the times run backward."""
    starts = [ms for turn in turns if (ms := scan.timeline.ms(turn.start)) is not None]
    if len(starts) < 2 or 2 * len(starts) < len(turns) or _VERSE.match(turns[0].row.text):
        return False
    backward = sum(later < earlier for earlier, later in pairwise(starts))
    return backward <= _MAX_BACKWARD_SHARE * len(starts)


def _follows_a_recording(scan: Scan, turns: Sequence[Turn]) -> bool:
    first = next(turn for turn in turns if turn.start)
    is_elapsed = scan.timeline.origin_ms is None
    starts_early = is_elapsed and (scan.timeline.ms(first.start) or 0) <= _MAX_FIRST_START_MS
    # "5 min" also opens the steps of a recipe, and "[0.25]" the lines of a log.
    if starts_early and (":" in (first.start or "") or first.end):
        return True
    share = personal_share([_outline(turn) for turn in turns])
    return share >= _MIN_PERSONAL_SHARE and (starts_early or len(turns) >= 3 * _MANY_TURNS)


def _mostly(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) >= len(facts)
