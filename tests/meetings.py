"""Meetings of our own, at any length."""

import json
import random
from pathlib import Path

from chunkfit.domain.model.clock import format_clock

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SPEAKERS = ["Ana Ruiz", "Tomas Lind", "Priya Nair", "Wei Chen"]
WORDS = {
    "English": "the ferry bridge budget winter council repairs early harbour we should ask",
    "Chinese": "我们 今天 渡轮 预算 冬天 桥梁 修理 应该 港口 乘客",
    "Hindi": "आज हम नौका पुल बजट सर्दी मरम्मत बंदरगाह यात्री चाहिए",
    "emoji": "👨‍👩‍👧‍👦 🇯🇵 👍🏿 🎉 👩🏽‍💻 ⛴️",
}


def speech(cues, language="English"):
    """The speaker and the text of each cue."""
    chance, speaker = random.Random(cues), SPEAKERS[0]
    for _ in range(cues):
        if chance.random() < 0.3:
            speaker = chance.choice(SPEAKERS)
        yield (
            speaker,
            " ".join(chance.choices(WORDS[language].split(), k=chance.randint(3, 25))) + ".",
        )


def write_vtt(path, turns):
    """A cue every ten seconds, each six seconds long."""
    cues = (
        f"{format_clock(n * 10_000)}.000 --> {format_clock(n * 10_000 + 6_000)}.000\n"
        f"<v {who}>{text}\n"
        for n, (who, text) in enumerate(turns)
    )
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(["WEBVTT\n", *cues]), encoding="utf-8")
    return Path(path)


def write_segments(path, segments):
    """In chunkfit's own JSON. Each gets a word in front, so that none is blank."""
    records = [
        {
            "id": s.id,
            "start_ms": s.start_ms,
            "end_ms": s.end_ms,
            "speaker": s.speaker,
            "text": f"So {s.text}",
        }
        for s in segments
    ]
    Path(path).write_text(json.dumps({"segments": records}))
    return path
