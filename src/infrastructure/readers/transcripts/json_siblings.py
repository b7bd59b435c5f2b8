"""Speech that a JSON file spreads over several lists: one for each channel, or each section."""

from collections.abc import Sequence
from itertools import pairwise

from ....domain.reading.speech.order import by_time
from ....domain.reading.speech.records.fields import Roles, as_time
from ....domain.reading.speech.records.table import SAMPLE_SIZE, Records, table_of
from ....domain.reading.speech.records.values import RawRecord

# One of these holds all of the speech, so a list beside it is another view of the same.
_WHOLE_LISTS = frozenset(
    ["segments", "utterances", "sentences", "paragraphs", "words", "transcript", "chapters"]
)
_LIST_NAME = "speaker (list)"
_MAX_SHARED = 0.5


def with_siblings(table: Records, tables: Sequence[Records], stated: Roles) -> Records:
    """`table` joined with those of `tables` that go on with its speech, and do not repeat it."""
    steps = table.path.split(".")
    for at in reversed(range(len(steps))):
        group = {
            other.path.split(".")[at]: other
            for other in tables
            if other is table or (_differs_at(at, steps, other) and _goes_on(table, other))
        }
        if len(group) > 1 and _WHOLE_LISTS.isdisjoint(group):
            path = ".".join([*steps[:at], "*", *steps[at + 1 :]])
            return _joined(group, path, {**table.roles, **stated}) or table
    return table


def _differs_at(at: int, steps: list[str], other: Records) -> bool:
    others = other.path.split(".")
    return len(others) == len(steps) and (others[:at], others[at + 1 :]) == (
        steps[:at],
        steps[at + 1 :],
    )


def _goes_on(table: Records, other: Records) -> bool:
    """A translation has the same times as the speech or, with no times, the same speakers."""
    ours, theirs = (next(iter(each.records())).keys() for each in (table, other))
    if not set(table.roles.values()) <= theirs or 2 * len(ours ^ theirs) > len(ours):
        return False
    if table.is_words != other.is_words and len(other.sample) > 2:
        return False
    if _mostly_shared(table.texts, other.texts):
        return False
    if "start" in table.roles:
        return not _mostly_shared(*([str(s.start) for s in t.sample] for t in (table, other)))
    voices = [[said.speaker for said in each.sample] for each in (table, other)]
    return "speaker" in table.roles and voices[0] != voices[1]


def _mostly_shared(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    known = set(ours)
    return sum(value in known for value in theirs) > _MAX_SHARED * len(theirs)


def _joined(group: dict[str, Records], path: str, roles: Roles) -> Records | None:
    lists = {name: list(table.records()) for name, table in group.items()}
    start, speaker = roles.get("start", ""), roles.get("speaker", "")
    times = [[as_time(record.get(start)) for record in found] for found in lists.values()]
    known = [[time for time in found if time is not None] for found in times]
    spans = sorted((min(found), max(found)) for found in known if found)
    overlap = any(below[0] < above[1] for above, below in pairwise(spans))
    speaker_sets = [{str(r[speaker]) for r in found if speaker in r} for found in lists.values()]
    # Lists that overlap are channels, unless the same people are in them: then times start anew.
    restarts = overlap and sum(map(len, speaker_sets)) > len(set().union(*speaker_sets))
    if overlap and not speaker:
        roles = {**roles, "speaker": _LIST_NAME}
        lists = {name: [{**r, _LIST_NAME: name} for r in found] for name, found in lists.items()}
    records: list[RawRecord] = [record for found in lists.values() for record in found]
    if not restarts:
        records = [records[at] for at in by_time([time for found in times for time in found])]
    table = table_of(path, lambda: records, records[:SAMPLE_SIZE], roles)
    if table and overlap and not speaker:
        doubt = (
            "took each list for one speaker's, since their times overlap, and merged them by time"
        )
        return table._replace(doubt=doubt)
    return table
