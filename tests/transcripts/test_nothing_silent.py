"""What is left unread is named, and what only looks like speech is not taken for it."""

import json

import pytest

from tests.transcripts.samples import find, read, said

LINES = [
    "Is the roof done?",
    "No, I ran out of tiles.",
    "When can you finish it?",
    "By May, I hope.",
]
FACTS = ["The gutter leaks at the north corner.", "Two tiles are cracked near the chimney."]
NAMES = ["Al Ek", "Bea Li"]


def timed(lines, first=0):
    return [
        {"start": first + 6 * n, "end": first + 6 * n + 2, "text": text}
        for n, text in enumerate(lines)
    ]


def warnings(transcript):
    return " ".join(notice.message for notice in transcript.notices)


def test_a_list_that_is_not_read_is_named():
    root = {"roofer": timed(LINES * 2), "notes": [{"text": "Slate"}], "aside": FACTS[0]}
    assert warnings(read(json.dumps(root), ".json")) == (
        "left out what is in 'notes.text', 'aside'. To keep it all, use --format text"
    )


def test_replies_inside_a_record_are_named():
    records = timed(LINES)
    records[1]["replies"] = [{"text": "I ran."}, {"text": "Use slate."}]
    assert "'replies.text'" in warnings(read(json.dumps(records), ".json"))


def test_words_that_are_only_repeated_give_no_warning():
    segments = [
        {
            **record,
            "id": n,
            "avg_logprob": -0.1 * n,
            "words": [{"text": word} for word in record["text"].lower().split()],
            "alternatives": [{"text": "his the rough dun"}],
        }
        for n, record in enumerate(timed(LINES))
    ]
    root = {"text": " ".join(LINES), "language": "en", "segments": segments}
    assert read(json.dumps(root), ".json").notices == []


def test_records_with_further_content_are_a_transcript_only_if_called_one():
    text = "time,author,house,stars,text\n" + "".join(
        f"2031-03-04 10:0{n}:00,{NAMES[n % 2]},Elm-{n},{n % 3},{FACTS[n % 2]}\n" for n in range(8)
    )
    assert find(text, ".csv") == []
    assert "'house', 'stars'" in warnings(read(text, ".csv"))


def test_a_column_that_is_first_filled_late_is_named():
    rows = [f"{3 * n},{NAMES[n % 2]},Is the roof done?," for n in range(400)]
    text = "\n".join(["start,speaker,text,remark", *rows]) + FACTS[0]
    assert "'remark'" in warnings(find(text, ".csv"))


def test_verses_and_timetables_are_documents():
    verses = "".join(f"Roofers 2:{10 + n} {FACTS[n % 2]}\n" for n in range(8))
    halls = ["Main Hall", "Long Barn"]
    events = "".join(f"{9 + n}:30 {halls[n % 2]}: {FACTS[n % 2]}\n" for n in range(6))
    assert read(verses, ".txt") is None
    assert read(events, ".txt") is None


@pytest.mark.parametrize("opener", ["{}（00:{:02}）：", "【{}】", "【00:{1:02}】{0}：", "［{}］"])
def test_full_width_brackets_open_turns(opener):
    turns = [("王明", "屋顶修好了吗？"), ("陈红", "还没有，我的瓦片用完了。")] * 25
    text = "".join(f"{opener.format(who, n)}{words}\n" for n, (who, words) in enumerate(turns))
    assert said(read(text, ".txt")) == turns


def test_numbers_in_the_margin_are_counted_and_are_no_part_of_a_name():
    turns = [(["THE COURT", "MS. LI"][n % 2], LINES[n % 4]) for n in range(20)]
    text = "".join(f"{n % 12 + 1:2}   {who}:  {words}\n" for n, (who, words) in enumerate(turns))
    transcript = read(text, ".txt", format="plain")
    assert (said(transcript), transcript.title) == (turns, None)
    assert transcript.dropped == {"line_numbers": 20}


def test_a_label_that_comes_once_among_regulars_is_doubted():
    lines = [f"{NAMES[n % 2]}: {LINES[n % 4]}" for n in range(12)]
    lines.insert(5, "Tile Count: we are forty short.")
    (notice,) = read("\n".join(lines), ".txt").notices
    assert (notice.line, "only once" in notice.message) == (6, True)
