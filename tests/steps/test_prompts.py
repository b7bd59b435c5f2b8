from pathlib import Path

from pytest_bdd import given, parsers, scenarios, then, when

from chunkfit import (
    ContextItem,
    DocumentChunker,
    assemble_context,
    count_request,
    distribute_budget,
    fit_request,
    search,
)
from tests.promises import content_tokens
from tests.prompts import conversations
from tests.provider_rules import refusal

scenarios("prompts.feature")


@given("one short memory and 30 long pieces of code", target_fixture="items")
def ranked_items():
    def code(n):
        body = "".join(f"    total += fare_{n}({line})\n" for line in range(60))
        metadata = {"file_path": f"fares_{n}.py", "start_line": 7}
        return ContextItem("code", f"```python\ndef sum_{n}():\n{body}```", n, metadata)

    return [ContextItem("memories", "Fares rose in April."), *map(code, range(30))]


@given("a file of items whose third line is not JSON")
def malformed_items(run):
    Path("items.jsonl").write_text('{"source": "code", "content": "x"}\n\n{"source": \n')


@when("I share 1000 tokens between memories, code and experiences", target_fixture="shares")
def share():
    return distribute_budget(["memories", "code", "experiences"], 1000)


@when(parsers.parse("I assemble a prompt of {budget:d} tokens"), target_fixture="prompt")
def assemble(items, budget):
    return assemble_context(items, budget)


@then("they get 166, 333 and 500")
def shares_are(shares):
    assert shares == {"memories": 166, "code": 333, "experiences": 500}


@then(parsers.parse("it prints the start of the document in {least:d} to {most:d} Claude tokens"))
def prints_start(result, document, least, most):
    assert document.startswith(result.stdout)
    assert least <= content_tokens(result.stdout, "claude") <= most


@then(parsers.parse("it has between {least:d} and {most:d} tokens"))
def fills(prompt, least, most):
    assert least <= content_tokens(prompt.text, "claude") == prompt.tokens <= most


@then("it has a section for each source, with the best code first")
def sections(prompt):
    assert "## code\n\n```python\ndef sum_29():" in prompt.text
    assert "## memories\n\nFares rose in April." in prompt.text


@then("each cut piece closes its fence and says where the rest is")
def notes(prompt):
    assert prompt.truncated
    for item in prompt.truncated:
        assert f"\n```\n[truncated: see {item.metadata['file_path']}:7]" in prompt.text


@then("every item is reported as included or dropped")
def accounted(prompt, items):
    assert prompt.dropped
    assert sorted(map(items.index, prompt.included + prompt.dropped)) == list(range(len(items)))


@given("a log of 6000 lines with one failure in the middle")
def long_log(run):
    half = conversations.log(3_000)
    Path("build.log").write_text(f"{half}FAILED: the ramp is stuck\n{half}")


@given(
    parsers.parse("a conversation in the {shape} shape with 30 long results"), target_fixture="sent"
)
def conversation(shape):
    steps = [
        conversations.Step([[conversations.log(200)]], user=f"Question {n}?") for n in range(30)
    ]
    return getattr(conversations, shape)(steps)


@when(parsers.parse("I fit the request to {budget:d} tokens"), target_fixture="fitted")
def fit(sent, budget):
    return fit_request(sent, budget).request


@then(parsers.parse("it is counted at no more than {budget:d} tokens"))
def within(sent, fitted, budget):
    assert count_request(fitted) <= budget < count_request(sent)


@then("every call has its result, and all my own words are there")
def is_sound(fitted):
    assert refusal(fitted) is None
    assert all(f"Question {n}?" in str(fitted) for n in range(30))


@when("I assemble a chunk and a passage of it", target_fixture="found")
def assemble_found():
    found = [
        DocumentChunker().split_file("document.md")[-1],
        search("dogs", "document.md").passages[0],
    ]
    return found, assemble_context(found, 900).text


@then("each stands under a citation that read can be given")
def cited(run, found):
    parts, prompt = found
    for part in parts:
        assert f"[{part.citation}]\n{part.text}" in prompt
        assert part.text in run(f"read {part.citation}").stdout
