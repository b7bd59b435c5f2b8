"""The exports of WhatsApp, Slack, ChatGPT and Claude are read by their format, whatever is said."""

import json
from datetime import datetime, timedelta

import pytest

from tests.transcripts.samples import find, read, rows, said
from tests.transcripts.test_further_shapes import starts

GROUP = [("Ada", "Done"), ("+44 7700 900123", "👍"), ("Mum of the bride", "Noted"), ("bo", "Seven")]
ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


def whatsapp(layout, halves=("AM", "PM")):
    """Messages from 11:58 on, a minute and then twelve hours apart."""
    first = datetime(2031, 3, 31, 11, 58)
    times = [first + timedelta(minutes=minutes) for minutes in (0, 1, 2, 722)]
    return "\n".join(
        layout.format(t=time, half=halves[time.hour // 12]) + f"{who}: {text}"
        for time, (who, text) in zip(times, GROUP, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        whatsapp("{t:%m/%d/%y, %I:%M}\u202f{half} - "),
        whatsapp("{t:%d.%m.%y, %H:%M} - "),
        whatsapp("{t:%d/%m/%Y %H:%M} - "),
        whatsapp("{t:%d/%m/%y %H.%M} - "),
        whatsapp("{t:%d.%m.%Y klo %H.%M} - "),
        whatsapp("{t:%d-%m-%Y, %H h %M} - "),
        whatsapp("{t:%d.%m.%y г., %H:%M ч.} - "),
        whatsapp("{t:%d/%m/%Y, %I:%M} {half} - ", ("a.\xa0m.", "p.\xa0m.")),
        whatsapp("{t:%d.%m.%y, %I:%M} {half} - ", ("vorm.", "nachm.")),
        whatsapp("{t:%Y/%m/%d} {half}{t:%I:%M} - ", ("上午", "中午")),
        whatsapp("{t:%Y. %m. %d.} {half} {t:%I:%M} - ", ("오전", "오후")),
        whatsapp("{t:%d\u200f/%m\u200f/%Y، %I:%M} {half} - ", "صم").translate(ARABIC_DIGITS),
        whatsapp("[{t:%d/%m/%Y, %H:%M:%S}] "),
        whatsapp("[{t:%m/%d/%y, %I:%M:%S} {half}] ~\u202f"),
        whatsapp("[{t:%H:%M, %d/%m/%Y}] "),
    ],
)
def test_a_whatsapp_group_in_which_nobody_speaks_twice(text):
    transcript = read(text, ".txt")
    assert (transcript.dialect, transcript.notices) == ("whatsapp", [])
    assert starts(transcript) == [0, 60_000, 120_000, 722 * 60_000]
    assert [text for _, text in said(transcript)] == [text for _, text in GROUP]
    assert (said(transcript)[2], transcript.date) == (GROUP[2], "2031-03-31")


def test_androids_events_are_nobodys_and_pasted_lines_stay_in_their_message():
    events = ["Ada added Bo", 'Ada changed the subject to "Re: kilns"']
    lines = [*events, "Ada: He wrote\nBo: no\n\n# of kilns\n[0:05] Cy: yes", "Bo: <Media omitted>"]
    transcript = read("\n".join(f"14/03/31, 20:10 - {line}" for line in lines), ".txt")
    assert said(transcript) == [
        *((None, event) for event in events),
        ("Ada", "He wrote Bo: no # of kilns [0:05] Cy: yes"),
        ("Bo", "<Media omitted>"),
    ]


def test_the_iphones_notices_are_nobodys():
    text = (
        "[14/03/31, 20:10:00] Kilns: \u200eMessages are encrypted.\n"
        "[14/03/31, 20:10:01] Bo: \u200eAda added Bo\n"
        "\u200e[14/03/31, 20:10:02] Bo: \u200eimage omitted\n"
    )
    assert said(read(text, ".txt")) == [
        (None, "Kilns: Messages are encrypted."),
        (None, "Bo: Ada added Bo"),
        ("Bo", "image omitted"),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ("INFO: The pool is up.", "ERROR: The pool is down."),
        ("local.INFO: Pool {} is up.", "local.ERROR: Pool {} is down."),
        ("Worker: Took job {}.", "Planner: Queued job {}."),
    ],
)
def test_a_log_with_whatsapps_stamps_is_a_document(lines):
    log = (f"[14/03/2031 20:10:{n:02}] {lines[n % 2].format(n)}" for n in range(12))
    assert read("\n".join(log), ".log") is None


def slack(*messages):
    return [
        {"type": "message", "ts": f"{1_930_000_000 + 3600 * n}.000100", **message}
        for n, message in enumerate(messages)
    ]


IDA = {"user": "U01", "user_profile": {"real_name": "Ida van der Berg", "display_name": "ida"}}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Q&amp;A if a &lt; b, &amp;lt;", "Q&A if a < b, &lt;"),
        ("<@U01>, <@U02|olu> or <@U03>", "@Ida van der Berg, @olu or @U03"),
        ("<#C01|kilns> <!here> <!subteam^S01|@potters>", "#kilns @here @potters"),
        ("by <!date^1930000000^{date} at {time}|28 February>", "by 28 February"),
        ("<https://a.example/?b=1&amp;c=2|the plan>", "[the plan](https://a.example/?b=1&c=2)"),
        ("<https://a.example> <mailto:i@a.example|i@a.example>", "https://a.example i@a.example"),
    ],
)
def test_slacks_escapes_and_mentions(text, shown):
    transcript = read(json.dumps(slack({**IDA, "text": text})), ".txt")
    assert (said(transcript), transcript.notices) == ([("Ida van der Berg", shown)], [])


@pytest.mark.parametrize("listed", [list, lambda day: {"ok": True, "messages": day[::-1]}])
def test_a_slack_day(listed):
    rich = [{"type": "rich_text", "elements": [{"type": "text", "text": "Look at this"}]}]
    card = {"author_name": "Olu", "text": "The kiln is cold", "fallback": "Olu said it is cold"}
    day = slack(
        {"user": "U01", "subtype": "channel_join", "text": "<@U01> has joined the channel"},
        {**IDA, "text": "Look at this", "blocks": rich, "attachments": [card]},
        {"user": "U01", "text": "", "files": [{"name": "kiln.png"}]},
        {"subtype": "bot_message", "username": "Build bot", "text": "Passed"},
    )
    transcript = read(json.dumps(listed(day)), ".txt")
    assert rows(transcript) == [
        (0, None, None, "@Ida van der Berg has joined the channel"),
        (3_600_000, None, "Ida van der Berg", "Look at this"),
        (3_600_000, None, None, "Olu\nThe kiln is cold"),
        (7_200_000, None, "Ida van der Berg", "[kiln.png]"),
        (10_800_000, None, "Build bot", "Passed"),
    ]
    assert (transcript.dialect, transcript.date, transcript.notices) == ("slack", "2031-02-27", [])


def test_prose_in_a_field_that_an_export_did_not_have_is_named():
    day = slack({**IDA, "text": "Hi", "canvas": "The kiln is cold today"})
    (notice,) = find(json.dumps(day), ".json").notices
    assert "'canvas'" in notice.message


def chatgpt(title, began, *messages):
    """A conversation in which each message answers the one before, unless it names a parent."""
    mapping = {"0": {"id": "0", "message": None, "parent": None}}
    for n, (role, content, extra) in enumerate(messages, 1):
        if isinstance(content, str):
            content = {"content_type": "text", "parts": [content]}
        message = {"author": {"role": role}, "create_time": began + n, "content": content, **extra}
        mapping[str(n)] = {"parent": message.pop("parent", str(n - 1)), "message": message}
    return {"title": title, "create_time": began, "mapping": mapping, "current_node": str(n)}


def test_chatgpts_conversations_are_read_as_they_were_shown():
    picture = {"content_type": "image_asset_pointer", "asset_pointer": "file-service://a"}
    thoughts = {"content_type": "thoughts", "thoughts": [{"content": "Weigh it up first."}]}
    answer = 'Ask \ue200entity\ue202["firm","Ek Kilns"]\ue201.\ue200cite\ue202turn0search0\ue201'
    canvas = json.dumps({"name": "Plan", "content": "Fire it.\nCool it."})
    newer = chatgpt(
        "Kilns",
        1_930_000_100,
        ("system", "Be brief.", {}),
        ("user", {"content_type": "multimodal_text", "parts": [picture, "Whose is it?"]}, {}),
        ("assistant", "A first try.", {}),
        ("assistant", thoughts, {"parent": "2"}),
        ("assistant", {"content_type": "code", "text": "search('kiln')"}, {"recipient": "web"}),
        ("tool", "Ten results.", {}),
        ("assistant", answer, {"recipient": "all"}),
        ("assistant", canvas, {"recipient": "canmore.create_textdoc"}),
    )
    older = chatgpt("Clay", 1_930_000_000, ("user", "Hi", {}))
    transcript = find(json.dumps([newer, older]), ".json")
    assert [(s.heading, s.start_ms, s.speaker, s.text) for s in transcript.segments] == [
        (True, None, None, "Clay"),
        (False, 0, "user", "Hi"),
        (True, None, None, "Kilns"),
        (False, 101_000, "user", "Whose is it?"),
        (False, 106_000, "assistant", "Ask Ek Kilns."),
        (False, 107_000, "assistant", "Fire it.\nCool it."),
    ]
    kinds = {"hidden_text", "other_branches", "reasoning", "tool_use", "markup"}
    assert (set(transcript.dropped), transcript.notices) == (kinds, [])


def test_a_chatgpt_conversation_whose_parents_form_a_circle():
    talk = chatgpt("Clay", 1_930_000_000, ("user", "Hi", {"parent": "2"}), ("assistant", "Yes", {}))
    transcript = find(json.dumps(talk), ".json")
    assert (transcript.title, said(transcript)) == ("Clay", [("user", "Hi"), ("assistant", "Yes")])


def test_claudes_conversations():
    attachment = {"file_name": "log.txt", "extracted_content": "The kiln is cold."}
    blocks = [
        {"type": "thinking", "thinking": "Weigh it up first."},
        {"type": "text", "text": "Here is a plan."},
        {"type": "tool_use", "name": "artifacts", "input": {"title": "A b c", "content": "Fire."}},
        {"type": "tool_result", "content": [{"type": "text", "text": "OK"}]},
    ]
    messages = [
        {"sender": "human", "text": "What now?", "content": [], "attachments": [attachment]},
        {"sender": "assistant", "text": "Weigh it up first. Here is a plan.", "content": blocks},
    ]
    for n, message in enumerate(messages):
        message["created_at"] = f"2031-03-04T10:00:0{n}.500000Z"
    root = [{"name": "", "chat_messages": []}, {"name": "Kilns", "chat_messages": messages}]
    transcript = find(json.dumps(root), ".json")
    assert rows(transcript) == [
        (None, None, None, "Kilns"),
        (0, None, "human", "What now?"),
        (0, None, None, "[log.txt]\nThe kiln is cold."),
        (1000, None, "assistant", "Here is a plan.\n\nFire."),
    ]
    assert (transcript.dialect, transcript.date, transcript.notices) == ("claude", "2031-03-04", [])
    assert set(transcript.dropped) == {"reasoning", "tool_use"}
