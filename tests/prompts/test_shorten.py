import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import ArgumentError, shorten
from tests import strategies
from tests.promises import content_tokens
from tests.prompts.conversations import log

GAP = re.compile(r"\[([\d,]+) (line|character)s? left out\]")
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=400),
    lambda inner: (
        st.lists(inner, max_size=30) | st.dictionaries(st.text(max_size=6), inner, max_size=6)
    ),
    max_leaves=60,
)


def numbers_in(value):
    if isinstance(value, dict | list):
        return {
            n
            for each in (value.values() if isinstance(value, dict) else value)
            for n in numbers_in(each)
        }
    return set() if isinstance(value, str) else {value}


@given(
    strategies.markdown_texts,
    st.integers(0, 120),
    st.sampled_from(["claude", "cl100k_base", "heuristic"]),
)
def test_a_text_fits_and_is_unchanged_if_it_did(text, budget, tokenizer):
    text = f"Log: {text}"
    short = shorten(text, budget, tokenizer=tokenizer)
    assert content_tokens(short, tokenizer) <= budget
    assert (short == text) == (content_tokens(text, tokenizer) <= budget)


@given(
    st.lists(json_values) | st.dictionaries(st.text(max_size=6), json_values),
    st.integers(4, 200),
    st.booleans(),
)
def test_json_stays_json_of_its_type_with_no_number_cut(value, budget, as_text):
    short = shorten(json.dumps(value, indent=2) if as_text else value, budget)
    assert content_tokens(short, "claude") <= budget
    assert type(json.loads(short)) is type(value)
    assert numbers_in(json.loads(short)) <= numbers_in(value)


@pytest.mark.parametrize("budget", [60, 200, 800, 5_000])
@pytest.mark.parametrize(
    "value",
    [
        log(5_000),
        "word " * 50_000,
        "東京の会議" * 9_000,
        "QUJD" * 50_000,
        list(range(9_000)),
        {"out": log(5_000)},
        [{"id": n, "text": "Dogs go free. " * 40} for n in range(300)],
        {f"key {n}": n for n in range(5_000)},
    ],
    ids=["log", "line", "unspaced", "data", "numbers", "wrapped", "records", "keys"],
)
def test_most_of_the_budget_is_used(value, budget):
    short = shorten(value, budget)
    assert 0.7 * budget <= content_tokens(short, "claude") <= budget
    assert "left out]" in short


@pytest.mark.parametrize(
    "line",
    [
        "FAILED tests/test_ramp.py::test_lift",
        "E   assert 3 == 4",
        "ramp.c:9: error: no such pier",
        "KeyError: 'pier'",
        "npm ERR! code 1",
        "the harbour master changed the tide table",
    ],
)
def test_a_log_keeps_its_start_its_end_and_its_odd_line_and_counts_the_rest(line):
    passed = "".join(
        f"tests/test_errors.py::test_failure_{n} PASSED, 0 errors\n" for n in range(500)
    )
    text = f"{log(900)}{passed}{line}\n{log(2_000)}"
    lines = shorten(text, 200).splitlines()
    assert (lines[0], line in lines, lines[-1]) == (
        text.splitlines()[0],
        True,
        text.splitlines()[-1],
    )
    gaps = [int(found[1].replace(",", "")) for found in map(GAP.fullmatch, lines) if found]
    assert sum(gaps) + len(lines) - len(gaps) == text.count("\n")


def test_one_error_that_repeats_does_not_crowd_out_another():
    text = "".join(f"ERROR retry {n} of the ramp\n" for n in range(999))
    assert "disk is full" in shorten(f"{text}ERROR the disk is full\n{text}", 120)


def test_a_query_keeps_its_line_and_its_record():
    assert "ferry 1234 left" in shorten(log(5_000), 100, query="when did ferry 1234 leave")
    found = shorten({"rows": [{"id": n} for n in range(5_000)], "next": "b"}, 60, query="id 1234")
    assert {"id": 1234} in json.loads(found)["rows"]


def test_json_keeps_its_outer_keys_its_failed_record_and_its_digits():
    rows = [{"id": n, "error": "no ramp" if n == 700 else None} for n in range(2_000)]
    text = json.dumps({"rows": rows, "log": log(900)})[:-1] + ', "rate": 0.12345678901234567890123}'
    short = shorten(text, 150)
    assert list(json.loads(short)) == ["rows", "log", "rate"]
    assert rows[700] in json.loads(short)["rows"]
    assert short.endswith("0.12345678901234567890123}")


def test_a_diff_names_each_of_its_files():
    body = "@@ -1 +1,300 @@\n" + "+    raise ValueError(pier)\n" * 300
    diff = "".join(
        f"diff --git a/{n}.py b/{n}.py\n--- a/{n}.py\n+++ b/{n}.py\n{body}" for n in "wxyz"
    )
    assert shorten(diff, 250).count("diff --git") == 4


def test_a_value_that_is_not_json_is_refused():
    with pytest.raises(ArgumentError, match="JSON can hold"):
        shorten({1, 2}, 10)


@pytest.mark.parametrize("colour", ["{}", "\x1b[31m{}\x1b[0m"])
@pytest.mark.parametrize("diff", ["", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+raise KeyError\n"])
def test_an_error_is_found_in_colour_and_beside_a_diff(colour, diff):
    log = [f"test_{n} {colour.format('PASSED')}\n" for n in range(3000)]
    log[700], log[1400] = diff, f"test_pay {colour.format('FAILED')}\n"
    assert log[1400] in shorten("".join(log), 300)
