import json
import shutil
from pathlib import Path

from pytest_bdd import given, parsers, scenarios, then, when

from tests.meetings import EXAMPLES
from tests.promises import content_tokens, visible

scenarios("passages.feature")


@given("the sample meeting and handbook")
def samples(run):
    for name in ("planning.vtt", "handbook.md"):
        shutil.copy(EXAMPLES / name, name)


@given("a damaged PDF beside them")
def damaged():
    Path("broken.pdf").write_bytes(b"%PDF-1.4 and no more")


@when(parsers.parse('I follow the cursors of "{line}"'), target_fixture="pages")
def follow(run, line):
    pages = [json.loads(run(f"{line} --json").stdout)]
    while cursor := pages[-1]["cursor"]:
        assert pages[-1]["text"].endswith(f"--cursor {cursor}]")
        pages.append(json.loads(run(f"{line} --json --cursor {cursor}").stdout))
    return pages


@then(parsers.parse("I have read all of {name} once"))
def read_once(pages, name):
    assert len(pages) > 3
    read = "".join(passage["text"] for page in pages for passage in page["passages"])
    assert visible(read) == visible(Path(name).read_text(encoding="utf-8"))


@then(parsers.parse("what is printed has at most {tokens:d} tokens"))
def fits(result, tokens):
    assert content_tokens(result.stdout, "claude") <= tokens


@then("read gives the first passage back for its citation")
def citation_reads(run, result):
    citation, *turns = result.stdout.partition("\n\n")[0].splitlines()
    read = run(f"read {citation[1:].partition(']')[0]}").stdout
    assert all(turn.partition(": ")[2] in read for turn in turns)


@given(parsers.parse('a contract {name} that says "{clause}"'))
def write_contract(name, clause):
    Path("contracts").mkdir(exist_ok=True)
    Path("contracts", name).write_text(f"The supplier {clause} for losses from late delivery.\n")
