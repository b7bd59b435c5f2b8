from pathlib import Path

import pytest

from chunkfit import ArgumentError, InputError, outline, read, read_transcript, search
from tests.meetings import speech, write_vtt
from tests.promises import content_tokens
from tests.shared_data import shared

FILLER = "\n\n".join(
    f"Paragraph {'abcdefghij'[n % 10] * (n + 3)} is about nothing much at all." for n in range(40)
)
pytestmark = pytest.mark.usefixtures("run")


def document(needle, name="a.md"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"{FILLER}\n\n{needle}\n\n{FILLER.upper()}", encoding="utf-8")
    return name


@pytest.mark.parametrize(
    ("query", "needle"),
    [
        ("devnet 3", "We ship devnet-3 soon."),
        ("devnet-3", "We ship Devnet3 soon."),
        ("lukasz", "Ask Łukasz."),
        ("CAFÉ", "The cafe's shut."),
        ("email", "Send an e-mail."),
        ("wifi", "The Wi-Fi is down."),
        ('"an e-mail"', "Send an email."),
        ("negotiating", "They negotiated."),
        ("don't", "We don’t."),
        ("東京", "私は東京都へ行く。"),
        ("สมุด", "ไปห้องสมุดวันนี้"),
        ("서울", "서울에서 왔습니다."),
        ('tide* AND (NEAR "', "High tide."),
        ("warning", "\x1b[33mWARNING\x1b[0m low"),
        ("NOT", "It is not so."),
        ("terms: ^col", "The terms hold."),
    ],
)
def test_queries_are_forgiving_and_never_syntax(query, needle):
    assert needle in search(query, document(needle), 120).text


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("informação", "As informações não são para os clientes."),
        ("reunião", "As reuniões não são para os clientes."),
        ("validé", "Les dépenses ne sont pas validées."),
        ("arriver", "Elle est arrivée avec les autres."),
    ],
)
def test_endings_that_have_accents_make_no_difference(query, text):
    Path("a.md").write_text(text, encoding="utf-8")
    assert text in search(query, "a.md", 120).text


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("Haus", "Die Häuser sind nicht neu, und das ist gut."),
        ("книга", "Это не в книгах и не на полке."),
    ],
)
def test_endings_in_other_languages(query, text):
    Path("a.txt").write_text(text, encoding="utf-8")
    assert text in search(query, "a.txt").text


def test_a_quoted_phrase_must_match_also_across_cues():
    write_vtt(
        "a.vtt",
        [
            ("Ana", "Winter is cold, the timetable long."),
            *speech(50),
            ("Ana", "So."),
            ("Wei", "the winter"),
            ("Wei", "timetable starts"),
        ],
    )
    assert [p.text for p in search('"winter timetable"', "a.vtt").passages] == [
        "the winter timetable starts"
    ]
    assert search('"timetable winter" cold', "a.vtt").text == ""


def test_a_row_comes_with_its_header():
    rows = "".join(f"| Pier {n} | {'zebra' if n == 150 else 'plain'} |\n" for n in range(300))
    found = search("zebra", document(f"| Place | Paint |\n|---|---|\n{rows}"), 90)
    (passage,) = found.passages
    assert f"| Place | Paint |\n|---|---|\n{passage.text}" in found.text
    assert "| Pier 150 | zebra |" in passage.text
    assert passage.text[0] + passage.text[-1] == "||"


def test_passages_are_whole_sentences_even_where_lines_are_wrapped():
    text = "".join(
        f"This is sentence {n}, which goes on\nover a line{' to a zebra' * (n == 40)}. "
        for n in range(99)
    )
    Path("a.txt").write_text(text)
    (passage,) = search("zebra", "a.txt", 150).passages
    assert passage.text.startswith("This is")
    assert passage.text.endswith(".")


def test_a_repeat_is_printed_once():
    needle = "This notice about zebras stands in every single file."
    for name in ("in/a.md", "in/b.md"):
        document(needle, name)
    assert search("zebra", "in").text.count(needle) == 1


def test_one_rare_match_does_not_spend_the_whole_budget():
    write_vtt("a.vtt", [*speech(900), ("Ana", "A zebra."), *speech(901)])
    assert search("zebra", "a.vtt", 9000).tokens < 4500


def test_filters_apply_to_turns_and_leave_out_files_without_them():
    write_vtt(
        "in/a.vtt",
        [("Ana Ruiz", "Zebra one."), ("Wei", "Zebra two."), ("Ana Ruiz", "Zebra three.")],
    )
    document("A zebra.", "in/b.md")

    def found(**filters):
        return [passage.text for passage in search("zebra", "in", **filters).passages]

    assert sorted(found(speaker="ana")) == ["Zebra one.", "Zebra three."]
    assert found(start="0:10", end=15_000) == ["Zebra two."]
    with pytest.raises(ArgumentError, match="no file has such a part"):
        found(speaker="Nobody")


def test_a_speakers_name_finds_their_turns():
    write_vtt("a.vtt", [*speech(300), ("Łukasz", "Hello."), *speech(301)])
    assert "Łukasz: Hello." in search("lukasz", "a.vtt", 100).text


def test_sections_and_lines_are_read():
    Path("a.md").write_text("# A\n\n## Fees\n\none\n\n# B\n\n## Fees\n\ntwo\n\n### Dogs\n\nthree\n")

    def texts(**place):
        return [passage.text for passage in read("a.md", **place).passages]

    assert texts(section="fees") == ["## Fees\n\none", "## Fees\n\ntwo\n\n### Dogs\n\nthree"]
    assert texts(section="A > Fees") == texts(lines="3-5") == ["## Fees\n\none"]
    assert read("a.md", lines=15).text == "[a.md line 15] Fees > Dogs\nthree"


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ({"lines": "9"}, "has lines 1-3 only"),
        ({"lines": "3-1"}, "write lines as"),
        ({"pages": "1"}, "has no pages"),
        ({"start": "1:00"}, "has no times"),
        ({"start": 9, "end": 1}, "ends before it starts"),
        ({"start": 1.5}, "a time is"),
        ({"speaker": "Ana"}, "has no speakers"),
        ({"section": "B"}, "no section of that title"),
        ({"cursor": "2-0000"}, "belongs to another request"),
    ],
)
def test_a_place_that_is_not_there(place, message):
    Path("a.md").write_text("# A\n\none\n")
    with pytest.raises(ArgumentError, match=message):
        read("a.md", **place)


def test_inputs_that_cannot_be_used():
    Path("empty").mkdir()
    for call, path, message in [
        (read, "x.md", "not found"),
        (read, ".", "is a folder"),
        (outline, "empty", "no file"),
    ]:
        with pytest.raises(InputError, match=message):
            call(path)
    with pytest.raises(ArgumentError, match="query is empty"):
        search(" ", ".")


def test_a_citation_is_never_an_absolute_path(tmp_path, monkeypatch):
    document("A zebra.", "in/a.md")
    assert search("zebra", tmp_path / "in").text.startswith("[in/a.md line")
    monkeypatch.chdir("/usr")
    found = search("zebra", tmp_path / "in")
    assert found.text.startswith("[a.md line")
    assert found.passages[0].source == str(tmp_path / "in/a.md")


def test_pages_of_a_real_pdf():
    path = shared("documents/manual_bookmarks.pdf")
    assert [p.page_numbers for p in read(path, pages="12-13").passages] == [[12], [13]]
    assert {n for p in search("package", path, pages="20").passages for n in p.page_numbers} == {20}
    with pytest.raises(ArgumentError, match="pages 1-63 only"):
        read(path, pages="64")


def test_a_minute_of_a_real_meeting_costs_little_more_than_its_speech():
    path = shared("meetings/zoom_ethereum_pm.vtt")
    during = [s.text for s in read_transcript(path) if s.start_ms < 3_660_000 < s.end_ms + 60_000]
    found = read(path, start="1:00:00", end="1:01:00")
    assert " ".join(p.text for p in found.passages) == " ".join(during)
    assert found.tokens <= 1.3 * content_tokens(" ".join(during), "claude")


def test_a_named_speaker_does_not_crowd_out_the_subject():
    write_vtt("in/a.vtt", speech(300))
    write_vtt("in/b.vtt", [*speech(301), ("Ana Ruiz", "A zebra.")])
    assert {Path(p.source).name for p in search("ana zebra", "in").passages} == {"b.vtt"}


def test_a_place_is_read_as_a_citation_has_it():
    Path("a.txt").write_text("".join(f"{who}: {text}\n\n" for who, text in speech(40)))
    found = search("ferry", "a.txt", 80)
    place = found.text.partition("]")[0].removeprefix("[a.txt ")
    assert place.startswith("turn")
    assert found.passages[0].text in read("a.txt", place=place).text
    assert read("a.txt", place="turns 5-6").text == read("a.txt", lines="5-6").text
    for wrong in ({"place": "the end"}, {"place": "turn 3", "lines": "4"}):
        with pytest.raises(ArgumentError, match="place"):
            read("a.txt", **wrong)


def test_the_commands_default_read_fits_an_agents_shell(run):
    Path("a.txt").write_text(("The government and the people. " * 9 + "\n\n") * 300)
    assert 27_000 < len(printed := run("read a.txt").stdout) <= 28_000
    assert "--cursor" in printed.splitlines()[-1]
    assert len(run("read a.txt --max-tokens 9000").stdout) > 28_000


NOTES = """# Call 12

## Pier

Ana: Are we still meeting at the pier tonight?

Bo: Yes, I think so. I can bring the lamps.
It is a long way.

### Conclusion

Ana: Good. We will bring the rope too.

## Budget

Bo: Then I will only pay for the lamps.

Ana: Thanks, I will see you there.
"""


def test_the_headings_of_meeting_notes_nest():
    Path("a.md").write_text(NOTES)
    pier = read("a.md", section="Pier")
    assert pier.passages[-1].speakers == ["Ana"]
    assert pier.text.endswith("We will bring the rope too.")
    assert read("a.md", lines=5).text.startswith("[a.md turn 5] Pier > Conclusion\n")


def test_a_line_number_from_grep_gives_the_turn_that_stands_there():
    Path("a.md").write_text(NOTES)
    write_vtt("a.vtt", [*speech(20), ("Bo", "It is a long way."), *speech(21)])
    for name in ("a.md", "a.vtt"):
        line = Path(name).read_text().partition("long way")[0].count("\n") + 1
        (turn,) = read(name, place=f"line {line}").passages
        assert (turn.speakers, turn.text[-9:]) == (["Bo"], "long way.")
    assert read("a.md", lines=8).passages[0].text.startswith("Thanks")
    with pytest.raises(ArgumentError, match="last turn is on line 18"):
        read("a.md", place="lines 90-99")


def test_a_range_of_times_holds_no_cue_that_only_touches_it(tmp_path):
    cues = (f"00:00:{n}0.000 --> 00:00:{n + 1}0.000\n<v Ana{n}>Cue {n}." for n in range(4))
    (tmp_path / "a.vtt").write_text("\n\n".join(["WEBVTT", *cues]))
    found = read(tmp_path / "a.vtt", start="0:10", end="0:30")
    assert [passage.text for passage in found.passages] == ["Cue 1.", "Cue 2."]
