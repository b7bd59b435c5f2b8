"""Counting and fitting whole requests, beside peers: `python -m benchmarks.requests`."""

import gzip
import json
import logging
import os
import random
import sys
from functools import partial
from itertools import pairwise
from statistics import mean, median

from chunkfit import count_request, count_tokens, fit_request, shorten
from tests.provider_rules import refusal

from . import corpus
from .processes import seconds_for
from .tables import print_table

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # It would download its table of prices.


def rows_of(name):
    lines = gzip.decompress((corpus.DATA / "requests" / f"{name}.jsonl.gz").read_bytes())
    return list(map(json.loads, lines.splitlines()))


def count_with_litellm(request):
    import litellm

    messages = request["messages"]
    if "system" in request:
        messages = [{"role": "system", "content": request["system"]}, *messages]
    tools = [
        tool
        if "function" in tool
        else {"type": "function", "function": {**tool, "parameters": tool["input_schema"]}}
        for tool in request.get("tools", ())
    ]
    return litellm.token_counter(request["model"], messages=messages, tools=tools or None)


def counting():
    recorded = rows_of("recorded")
    parts = {
        "chunkfit, the two thirds that its constants were fitted to": (
            count_request,
            [row for n, row in enumerate(recorded) if n % 3 != 2],
        ),
        "chunkfit, the other third": (count_request, recorded[2::3]),
        "litellm, all but Responses": (
            count_with_litellm,
            [row for row in recorded if "messages" in row["request"]],
        ),
    }
    for name, (count, rows) in parts.items():
        pairs = [(count(row["request"]), row["input_tokens"]) for row in rows]
        not_under = mean(ours >= true for ours, true in pairs)
        close = mean(true <= ours <= 1.1 * true + 60 for ours, true in pairs)
        yield [
            name,
            len(pairs),
            f"{not_under:.2f}",
            f"{close:.2f}",
            f"{median(ours - true for ours, true in pairs):+g}",
        ]


def size(messages):
    return count_request({"model": "gpt-4o", "messages": messages})


def with_chunkfit(messages, budget):
    return fit_request({"model": "gpt-4o", "messages": messages}, budget).request["messages"]


def with_langchain(messages, budget):
    """As its docs advise, and with our count, so that only the trimming is compared."""
    from langchain_core.messages import convert_to_openai_messages, trim_messages

    def count(trial):
        return size(convert_to_openai_messages(trial))

    kept = trim_messages(
        messages, max_tokens=budget, token_counter=count, include_system=True, start_on="human"
    )
    return convert_to_openai_messages(kept)


def with_litellm(messages, budget):
    from litellm.utils import trim_messages

    return trim_messages(messages, "gpt-4o", max_tokens=budget)


def said(messages):
    return [message["content"] for message in messages if message["role"] == "user"]


def fitting(name, trim, conversations):
    """Each long conversation gets room for a third of what follows its first message."""
    sound, kept, fill, steady = [], [], [], []
    for messages in conversations:
        ends = [n for n, each in enumerate(messages, 1) if each["role"] in ("user", "tool")]
        least, most = size(messages[:2]), size(messages[: ends[-1]])
        if most - least < 2_000:
            continue
        budget = least + (most - least) // 3
        given = [messages[:end] for end in ends if size(messages[:end]) > budget]
        sent = [trim(each, budget) for each in given]
        for before, after in zip(given, sent, strict=True):
            has_question = said(after)[-1:] == said(before)[-1:]
            sound.append(
                has_question and size(after) <= budget and not refusal({"messages": after})
            )
            kept.append(mean(text in said(after) for text in said(before)))
            fill.append(min(max(size(after) - least, 0) / (budget - least), 1))
        steady += [later[: len(earlier)] == earlier for earlier, later in pairwise(sent)]
    return [name, len(sound), *(f"{mean(each):.2f}" for each in (sound, kept, fill, steady))]


def speed():
    randomly = random.Random(0)
    log = "".join(
        f"10:{n % 60:02} INFO worker {n % 7} served {randomly.getrandbits(64):x} at /orders/{n}\n"
        for n in range(160_000)
    )
    records = json.dumps(
        [{"id": n, "price": n / 8, "error": None, "note": "as usual " * 9} for n in range(70_000)]
    )
    messages = [each for talk in rows_of("conversations") for each in talk[1:]]
    starts = [n for n, each in enumerate(messages) if each["role"] == "user"]
    jobs = {"`shorten`, a log": (log, shorten, 800), "`shorten`, JSON": (records, shorten, 800)}
    for number in (500, 2_000):
        part = messages[: next(n for n in starts if n >= number) + 1]
        jobs[f"`fit_request`, {number:,} messages"] = (part, with_chunkfit, 20_000)
    for name, (given, work, budget) in jobs.items():
        text = given if isinstance(given, str) else json.dumps(given)
        seconds = seconds_for(work, given, budget)
        floor = seconds_for(partial(count_tokens, text, "o200k_base"))
        yield [name, f"{len(text) / 1e6:.1f}", f"{seconds:.2f}", f"{seconds / floor:.1f}"]


def main():
    logging.disable(logging.WARNING)
    sys.modules["gigatoken"] = None  # As in the default install.
    print_table(
        "Counting", ["Counter", "Requests", "Not under", "Close", "Median excess"], list(counting())
    )
    aside = rows_of("conversations")[2::3]
    trimmers = {"chunkfit": with_chunkfit, "LangChain": with_langchain, "litellm": with_litellm}
    rows = [fitting(name, trim, aside) for name, trim in trimmers.items()]
    print_table(
        "Fitting",
        ["Trimmer", "Requests", "Sound", "User's messages kept", "Fill", "Same start"],
        rows,
    )
    print_table("Speed", ["Job", "MB", "CPU seconds", "To counting it once"], list(speed()))


if __name__ == "__main__":
    main()
