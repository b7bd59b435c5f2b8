import copy
import json
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chunkfit import ArgumentError, count_request, fit_request
from tests.prompts.conversations import (
    SHAPES,
    SYSTEM,
    Step,
    anthropic,
    conversations,
    listed,
    log,
    values,
)
from tests.provider_rules import refusal

each_shape = pytest.mark.parametrize("shape", SHAPES)


def least_for(request):
    with pytest.raises(ArgumentError) as raised:
        fit_request(request, 0)
    return int(re.search(r"at least (\d+)", str(raised.value))[1])


@each_shape
@given(steps=conversations, share=st.sampled_from([0, 0.02, 0.1, 0.3, 0.6, 0.99]))
def test_a_fitted_request_is_sound(shape, steps, share):
    request = shape(steps)
    before, least = copy.deepcopy(request), least_for(request)
    budget = least + int(share * (count_request(request) - least))
    fitted = fit_request(request, budget)
    kept, text = fitted.request, json.dumps(fitted.request)

    assert request == before
    assert count_request(kept) == fitted.tokens <= budget
    assert refusal(kept) is None
    assert (kept["tools"], SYSTEM in text) == (request["tools"], True)
    assert next((step.user for step in steps[::-1] if step.user), "Which is late?") in text
    assert set(re.findall(r"call_\d+_\d", json.dumps(request))[-1:]) <= set(
        re.findall(r"call_\d+_\d", text)
    )
    for key in ("thinking", "signature", "encrypted_content"):
        assert set(values(kept, key)) <= set(values(request, key))
    assert list(values(kept, "cache_control")) == list(values(request, "cache_control"))
    assert all(json.loads(each) for each in values(kept, "text") if each.startswith('{"'))
    assert len(listed(kept)) == len(listed(request)) - len(fitted.dropped)
    untouched = set(range(len(listed(request)))) - {*fitted.dropped, *fitted.shortened}
    assert all(listed(request)[position] in listed(kept) for position in untouched)
    with pytest.raises(ArgumentError, match=f"at least {least} tokens"):
        fit_request(request, least - 1)


@each_shape
@given(steps=conversations)
def test_what_fits_is_not_changed(shape, steps):
    request = shape(steps)
    fitted = fit_request(request, count_request(request))
    assert (fitted.request, fitted.shortened, fitted.dropped) == (request, [], [])


@each_shape
def test_results_give_way_before_exchanges_and_those_before_the_user(shape):
    request = shape([Step([[log(100)]], user=f"Question {n}. " * 9) for n in range(10)])
    fitted = fit_request(request, count_request(request) - 1)
    assert (bool(fitted.shortened), fitted.dropped) == (True, [])
    fitted = fit_request(request, least_for(request) + 700)
    assert fitted.dropped
    assert all(f"Question {n}. " * 9 in json.dumps(fitted.request) for n in range(10))
    tight = json.dumps(fit_request(request, least_for(request) + 150).request)
    assert ("Which is late?" in tight, "Question 0." in tight) == (True, False)


@each_shape
def test_one_huge_result_keeps_its_error_and_what_went_before(shape):
    huge = log(9_000) + "FAILED: the ramp is stuck\n" + log(9_000)
    fitted = fit_request(shape([Step([[log(3)]]), Step([[huge]])]), 4_000)
    assert (fitted.dropped, len(fitted.shortened)) == ([], 1)
    assert "FAILED: the ramp is stuck" in json.dumps(fitted.request)
    assert fitted.tokens > 0.8 * 4_000


@each_shape
def test_a_huge_earlier_message_of_the_user_is_shortened_and_the_last_is_refused(shape):
    steps = [Step(user=log(5_000)), Step(user="Thanks.")]
    assert "ferry 4999 left" in json.dumps(fit_request(shape(steps), 2_000).request)
    assert least_for(shape(steps[:1])) > 30_000


@each_shape
@pytest.mark.parametrize(
    "step",
    [Step([[log(20)]]), Step(user="Is the next ferry on time? " * 20)],
    ids=["calls", "talk"],
)
def test_most_requests_start_as_the_one_before(shape, step):
    steps = [step._replace(user=step.user and f"{n} {step.user}") for n in range(70)]
    sent = [fit_request(shape(steps[:end]), 4_000).request for end in range(40, 70)]
    # Anthropic's marker moves to the newest message, and is no part of what is cached.
    texts = [
        json.dumps(listed(each))[:-1].replace(', "cache_control": {"type": "ephemeral"}', "")
        for each in sent
    ]
    assert sum(later.startswith(earlier) for earlier, later in pairwise(texts)) >= 0.8 * len(texts)


def test_a_turn_that_thinks_still_starts_with_its_thinking():
    request = anthropic([Step([[log(9)]], thinks=True), *[Step([[log(9)]])] * 9])
    fitted = fit_request(request, least_for(request)).request
    assert [m["content"][0]["type"] for m in fitted["messages"][1:]] == [
        "thinking",
        "tool_result",
        "text",
        "tool_result",
    ]


@pytest.mark.parametrize("thinks", [(True, True, False), (True, False, True)])
def test_also_if_only_some_of_its_later_calls_think(thinks):
    request = anthropic([Step([[log(30)]], thinks=each) for each in thinks])
    for budget in range(least_for(request), count_request(request), 25):
        assert (
            fit_request(request, budget).request["messages"][1]["content"][0]["type"] == "thinking"
        )


def test_a_short_first_message_is_kept_in_place_of_a_long_one_that_could_not_fit():
    call = {"id": "c", "type": "function", "function": {"name": "f", "arguments": "{}"}}
    messages = [
        {"role": "user", "content": "Hi"},
        {"role": "user", "content": "Please check the order. " * 200},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c", "content": "ok"},
        {"role": "user", "content": "And now?"},
    ]
    request = {"model": "gpt-4o", "messages": messages}
    for budget in range(least_for(request), 150):
        assert fit_request(request, budget).tokens <= budget
