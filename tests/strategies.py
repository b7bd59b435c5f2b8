"""Generators of awkward input for property tests."""

from hypothesis import strategies as st

from chunkfit import Segment

FRAGMENTS = [
    *("the ", "harbour ", "unbelievable", "Dr. ", "e.g. ", "End. ", "Why? ", "3.14", "x" * 70),
    *(" ", "   ", "\t", "\u00a0", "\n", "\n\n", "\r\n", "\r", "\f", "\u2028", "\x00", "\ufeff"),
    *("图书馆", "。", "क्षेत्रीय ", "।", "ห้องสมุด", "ذَهَبَ ", "؟", "e\u0323\u0302", "\u0301", "\u0600"),
    *("👨‍👩‍👧‍👦", "🇯🇵", "🇫", "7️⃣", "<|endoftext|>", '"', "\\", "-->", "[00:01:02] ", '}, {"id": '),
]
MARKDOWN = [
    *(
        "\n# Title\n",
        "\n## A longer heading of several words\n\n",
        "\n### Deep\n",
        "\nSetext\n===\n",
    ),
    *("\n\n| a | b |\n|---|---|\n", "| one | two words |\n", "\n```\n", "\n    indented\n"),
    *("\n- item ", "\n  - nested ", "\n1. ", "\n> quoted ", "\n- [ ] task ", "Name: ____ "),
]


def words_and_length(text):
    """A tokenizer whose counts neither add up nor grow steadily."""
    return len(text.split()) + len(text) // 7 + len(text) % 3


TOKENIZERS = ["p50k_base", "cl100k_base", "o200k_base", "claude", "heuristic", words_and_length]
tokenizers = st.sampled_from(TOKENIZERS)


def _joined(fragments, most):
    runs = st.tuples(st.sampled_from(fragments), st.sampled_from([1, 1, 1, 2, 12]))
    return st.lists(runs, max_size=most).map(lambda found: "".join(f * n for f, n in found))


texts = _joined(FRAGMENTS, 80) | st.text(max_size=200)
markdown_texts = _joined(FRAGMENTS + MARKDOWN * 2, 100)


@st.composite
def segment_lists(draw, most=25):
    speech = _joined(FRAGMENTS, 12).filter(str.strip)
    speakers = st.sampled_from([None, "Ana Ruiz", "王芳", "tobin | Facilities"])
    turns = draw(
        st.lists(st.tuples(speakers, speech, st.integers(0, 40_000)), min_size=1, max_size=most)
    )
    is_timed = draw(st.booleans())
    segments, clock = [], 0
    for number, (speaker, text, pause) in enumerate(turns, 1):
        times = (clock, clock + 900) if is_timed else (None, None)
        segments.append(Segment(str(number), *times, speaker, text))
        clock += 900 + pause
    return segments
