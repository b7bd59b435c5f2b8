import json
import shutil
from pathlib import Path

import pytest

from chunkfit import load_chunks
from tests.fake_anthropic import fake_anthropic
from tests.folders import read_json, read_lines, snapshot
from tests.meetings import EXAMPLES


@pytest.fixture(autouse=True)
def samples(run):
    shutil.copy(EXAMPLES / "planning.vtt", "m.vtt")
    shutil.copy(EXAMPLES / "handbook.md", "h.md")


def test_one_file_needs_no_folder_and_gets_a_summary(run):
    result = run("chunk m.vtt")
    assert read_json("m.vtt.chunks/index.json")["total_chunks"] == 1
    assert result.stdout == ""
    for words in ("a transcript (vtt)", "00:05:44", "4 speakers", "1 chunk in", "of 24,500 claude"):
        assert words in result.stderr


@pytest.mark.parametrize("line", ["chunk m.vtt -q", "--quiet chunk m.vtt"])
def test_quiet(run, line):
    assert run(line).output == ""


def test_a_summary_as_json(run):
    summaries = [json.loads(run("chunk h.md -o out --json").stdout) for _ in range(2)]
    assert [(s["status"], s["kind"]) for s in summaries] == [
        ("ok", "document"),
        ("unchanged", "document"),
    ]


def test_printed_chunks_are_those_of_the_jsonl_layout(run):
    run("chunk m.vtt -o out --layout jsonl --target-tokens 200")
    assert (
        run("chunk m.vtt -o - --target-tokens 200").stdout_bytes
        == Path("out/chunks.jsonl").read_bytes()
    )


def test_raw_text_is_written_only_on_request(run):
    for flag, raw in [("", None), ("--raw-text", "<v Ana Ruiz>Good morning, everyone.")]:
        run(f"chunk m.vtt -o out {flag}")
        assert read_json("out/chunks/chunk-001.json")["segments"][0].get("raw_text") == raw


def test_a_named_format_overrides_the_content(run):
    Path("a.txt").write_text("%PDF-1.7 is how such a file starts.")
    run("chunk a.txt --format text --encoding utf-8")


def test_stdin(run):
    run("chunk - -o out", input=Path("m.vtt").read_bytes())
    run("verify out --source m.vtt")


def test_a_guessed_encoding_and_what_was_skipped_are_reported(run):
    cues = (
        "1\n00:00:01,000 --> 00:00:02,000\n"
        + "Le café est très bon, c’est prêt. " * 9
        + "\n\n"
        + 30 * "9\n00:00:03,000 --> 00:00:04,000\n\n"
    )
    Path("a.srt").write_bytes(cues.encode("cp1252"))
    stderr = run("chunk a.srt").stderr
    assert "encoding guessed as cp1252" in stderr
    assert "warning: line 6: skipped" in stderr
    assert len(stderr.splitlines()) < 16
    assert "a.srt: line 6: skipped" in run("chunk a.srt m.vtt -o out").stderr
    assert "guessed" not in run("chunk a.srt --encoding cp1252").stderr


@pytest.mark.parametrize(
    "line",
    [
        "chunk m.vtt h.md",
        "chunk -",
        "chunk - m.vtt -o out",
        "chunk m.vtt -o - --json",
        "chunk m.vtt h.md -o out --jobs 2 --scheduler tcp://127.0.0.1:1",
        "chunk m.vtt --chunk-size 5 --target-tokens 500",
        "chunk m.vtt h.md -o out --tokenizer nope",
        "chunk m.vtt h.md -o out --target-tokens 5 --overlap 9",
        "truncate h.md --max-tokens -1",
        "assemble h.md --max-tokens 9 --weight code",
        "find out --at noon",
    ],
)
def test_wrong_usage_exits_2_and_writes_nothing(run, line):
    run(line, status=2)
    assert set(snapshot(".")) == {"m.vtt", "h.md"}


def test_count(run):
    numbers = "".join(f"{n}\n" for n in range(1, 20_011))
    assert run("count --tokenizer claude-3 -", input=numbers).stdout.split() == ["59038", "-"]
    Path("a.txt").write_text("one two three four\n")
    table = run("count a.txt a.txt --tokenizer gpt-4o --tokenizer claude").stdout
    assert table.split() == ["5", "11", "a.txt"] * 2 + ["10", "22", "total"]
    record = {"file": "a.txt", "tokens": {"claude": 11}, "bytes": 19, "lines": 1}
    assert json.loads(run("count a.txt --json --limit 11").stdout) == record
    assert "a.txt has 11 claude tokens" in run("count a.txt --limit 10", status=1).stderr
    assert "a.txt" in run("count missing.txt . a.txt", status=1).stdout


def test_the_api_confirms_counts_at_one_call_per_file(run):
    run("chunk m.vtt -o out --target-tokens 1500")
    with fake_anthropic() as api:
        run("verify out --max-tokens anthropic:claude-opus-4-5=25000")
        assert len(api.requests) == read_json("out/index.json")["total_chunks"]
        run("verify out --max-tokens anthropic:claude-opus-4-5=9", status=1)
        run("count h.md --tokenizer anthropic:claude-opus-4-5")


@pytest.mark.parametrize("layout", ["json", "markdown", "jsonl"])
def test_find_in_a_meeting(run, layout):
    run(f"chunk m.vtt -o out --layout {layout} --chunk-size 17")

    def found(flags):
        return [
            int(Path(line).stem[-1] if layout != "jsonl" else line[-1])
            for line in run(f"find out {flags}", None).stdout.split()
        ]

    assert found("--text 'RECYCLED   composite'") == [3]
    assert found("--text 'two offers. Oak costs'") == [3]
    assert found("--speaker priya --text paint") == [4]
    assert found("--at 0:05") == [1]
    assert found("--at 9:00:00") == [4]
    assert found("--at 0") == found("--speaker Nobody") == []
    run("find out --page 1", status=2)


def test_find_in_a_document(run):
    run("chunk h.md -o out")
    line = int(run("find out --text 'force seven'").stdout.rpartition(":")[2])
    assert "force seven" in read_lines("out/chunks.jsonl")[line - 1]["text"]
    run("find out --page 2", status=1)
    run("find out --at 1:00", status=2)
    run("find out --speaker Ana", status=2)
    assert "index.json is missing" in run("find nowhere --page 1", status=1).stderr


def test_assemble(run):
    items = [
        {"source": "docs", "content": "word " * 99, "score": 2},
        {"source": "code", "content": "x = 1", "id": 5},
    ]
    lines = "\n".join(map(json.dumps, [*items, items[1]]))
    result = json.loads(
        run("assemble - --max-tokens 60 --weight docs=3 --json", input=lines).stdout
    )
    assert (result["included"], result["truncated"], result["dropped"]) == ([1, 2], [1], [3])
    assert run("assemble - --max-tokens 60 --weight docs=3", input=lines).stdout == result["text"]


@pytest.mark.parametrize(
    "line", ["[]", '{"source": "a"}', '{"source": "a", "content": 3}', "secret"]
)
def test_a_malformed_item_is_named_and_not_quoted(run, line):
    stderr = run("assemble - --max-tokens 9", status=1, input=f"\n{line}").stderr
    assert "line 2" in stderr
    assert "secret" not in stderr


def test_a_report_replaces_only_our_own_and_goes_with_its_chunks(run):
    run("chunk m.vtt -o out")
    Path("out/report.html").write_text("mine")
    run("report out", status=1)
    run("report out -o out/index.json", status=2)
    run("report out -o m.vtt", status=2)
    assert "out is a folder" in run("report out -o out", status=1).stderr
    run("report out --force")
    run("report out -o new/page.html")
    assert Path("new/page.html").read_bytes() == Path("out/report.html").read_bytes()
    assert run("report out -o -").stdout_bytes == Path("out/report.html").read_bytes()
    run("chunk m.vtt -o out --layout markdown")
    assert set(snapshot("out")) == {"index.json", "chunks/chunk-001.md"}


@pytest.mark.parametrize("layout", ["json", "markdown", "jsonl"])
@pytest.mark.parametrize("name", ["handbook.md", "planning.vtt"])
def test_find_names_both_chunks_of_a_phrase_that_a_cut_divides(run, name, layout):
    run(
        [
            "chunk",
            EXAMPLES / name,
            "-o",
            "cut",
            "--layout",
            layout,
            "--target-tokens",
            250,
            "--overlap",
            0,
        ]
    )
    first, second, *_ = load_chunks("cut")
    opening = second.text.partition(": ")[2] if second.speakers else second.text
    phrase = " ".join([*first.text.split()[-3:], *opening.split()[:3]])
    assert len(run(["find", "cut", "--text", phrase]).stdout.splitlines()) == 2
