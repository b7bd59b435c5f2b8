"""What a search makes of many files: wordings, names, dates, spellings and copies."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from chunkfit import ArgumentError, count_tokens, outline, search
from chunkfit.domain.search.dates import date_of_file
from tests.meetings import EXAMPLES, speech, write_vtt

pytestmark = pytest.mark.usefixtures("run")
SOUNDS = ["ba", "ko", "lu", "mi", "no", "pu", "ro", "tu"]


def prose(seed, paragraphs=30):
    """Text that differs with each seed, and holds no English word."""
    chance = random.Random(seed)
    words = ("".join(chance.choices(SOUNDS, k=3)) for _ in range(paragraphs * 18))
    return "\n\n".join(" ".join(row).capitalize() + "." for row in zip(*[words] * 18, strict=True))


def write(name, *needles, apart=30):
    """A file in which each needle lies between stretches of other text."""
    path = Path("in", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    parts = [part for needle in needles for part in (needle, prose(name + needle, apart))]
    path.write_text("\n\n".join([prose(name, apart), *parts]), encoding="utf-8")


def sources(*arguments, **options):
    found = search(*arguments, **options).passages
    return list(dict.fromkeys(passage.source.removeprefix("in/") for passage in found))


def test_other_wordings_find_what_the_question_misses(run):
    write("a.md", "The composite planks come to nine thousand.")
    write("b.md", "The footpath is muddy.")
    assert sources("footpath surface price", "in") == ["b.md"]
    assert "a.md" in sources("footpath surface price", "in", also=["composite planks"])
    assert "nine thousand" in run("search price in --also 'the planks' --also deck").stdout


def test_a_long_wording_does_not_drown_a_short_one():
    write("a.md", "Oak planks, iron bolts, tar, rope and paint were bought.")
    write("b.md", "A walrus came by.")
    also = ["oak planks iron bolts tar rope paint bought"]
    assert set(sources("walrus", "in", also=also)) == {"a.md", "b.md"}


def test_a_rare_word_weighs_more_than_a_common_one():
    write("a.md", *(f"Ferry {letter}." for letter in "abcdefghijkl"), "Walrus.", apart=40)
    assert "Walrus." in search("ferry walrus", "in", 60).text


def test_words_near_each_other_beat_one_that_is_repeated():
    write(
        "a.md",
        "Lantern, lantern, lantern.",
        f"A lantern.\n\n{prose(1, 1)}\n\nA wick.",
        "Wick, wick.",
    )
    text = search("lantern wick", "in", 150).text
    assert "A lantern." in text.partition("\n\n[")[0]


def test_the_new_deck_is_not_a_variable():
    found = search("what does the new deck cost", EXAMPLES)
    assert Path(found.passages[0].source).suffix == ".vtt"


def test_the_best_of_many_files_is_among_those_that_are_scored():
    for number in range(30):
        write(f"{number:02}.md", "A lantern and a wick." if number == 15 else "A lantern.", apart=1)
    assert sources("lantern wick", "in", 100)[0] == "15.md"


def test_a_files_name_selects_it_and_is_not_hunted_in_it():
    write("Northwind_2019_Q4.md", "Northwind, Northwind and Northwind.", "Earnings rose.")
    write("Southgate_2019_Q4.md", "Earnings fell, and earnings will fall.")
    write("Northwind_2020_Q4.md", "Earnings were flat, as earnings go.")
    assert "Earnings rose." in search("Northwind 2019 earnings", "in", 70).text


def test_a_name_alone_finds_its_file():
    write("Compost.md", "Turn the heap.", apart=0)
    write("other.md", "Water the beans.", apart=0)
    assert sources("compost", "in") == ["Compost.md"]


def test_a_speaker_is_selected_and_not_hunted():
    turns = [("Wei Chen", "Thanks Zofia, yes Zofia, a walrus."), *speech(80)]
    write_vtt("in/a.vtt", [*turns, ("Zofia", "The walrus is ill."), *speech(81)])
    assert "Zofia: The walrus is ill." in search("what did Zofia say of the walrus", "in", 70).text


def test_a_heading_counts_for_all_that_is_under_it():
    sections = [
        f"# {name}\n\n{prose(name)}\n\nThe fare is {n}.\n\n{prose(n)}\n\n"
        for n, name in enumerate(["Cats", "Dogs", "Hens"])
    ]
    Path("a.md").write_text("".join(sections))
    assert "The fare is 1." in search("dogs fare", "a.md", 70).text


def test_a_question_comes_with_its_reply():
    before = [("Bo", "Well, so be it."), ("Cem", "Quite right, too.")] * 30
    reply = "Clams, mostly, and " + "whatever lies on the bed of the sea, and " * 6 + "crabs."
    write_vtt("a.vtt", [*before, ("Ana", "What does a walrus eat?"), ("Bo", reply), *speech(61)])
    assert reply in search("walrus", "a.vtt", 150).text


@pytest.mark.parametrize(
    ("path", "stated", "date"),
    [
        ("calls/2024-03-19_12/notes.md", "2025-01-01", "2024-03-19"),
        ("GMT20240319-140000_Recording.vtt", None, "2024-03-19"),
        ("2024/03/19.md", None, "2024-03-19"),
        ("2024-04/april-08.md", None, "2024-04-08"),
        ("Minutes 19 March 2024.docx", None, "2024-03-19"),
        ("Mar 5, 2024.txt", None, "2024-03-05"),
        ("19.03.2024.md", None, "2024-03-19"),
        ("03-04-2024.md", None, "2024"),
        ("2024-03/a.md", "2024-03-19", "2024-03-19"),
        ("report_FY2019.pdf", "2020-02-01", "2019"),
        ("rfc2024.txt", None, None),
        ("2024-13-45.md", None, "2024"),
        ("invoice-2041.md", "2025-03-19", "2025-03-19"),
        ("2012/room.md", "2025-03-19", "2025-03-19"),
        ("minutes-2012.md", None, "2012"),
        ("a.pdf", "2020-02-01", "2020-02-01"),
    ],
)
def test_the_date_of_a_file(path, stated, date):
    assert date_of_file("/backup-2001-01-01/work/", path, stated) == date


@pytest.fixture
def dated():
    for day in ("2023-03-07", "2024-03-19", "2024-05-05", "2025-01-14"):
        write(f"{day}/notes.md", f"The status of the pier is stage {day[3]}{day[6]}.", apart=3)
    write("undated.md", "The status of the pier may be 5.", apart=3)


@pytest.mark.parametrize(
    ("query", "day"),
    [
        ("pier in March 2024", "2024-03-19"),
        ("pier, 7th of March", "2023-03-07"),
        ("pier on May 5", "2024-05-05"),
        ("pier 2024-05-05", "2024-05-05"),
        ("latest status of the pier", "2025-01-14"),
    ],
)
def test_a_question_about_a_time(dated, query, day):
    assert sources(query, "in")[0] == f"{day}/notes.md"


def test_since_and_until_are_inclusive(dated, run):
    def days(path="in", **period):
        return sorted(name[:10] for name in sources("pier", path, **period))

    assert days(since="2024-05") == ["2024-05-05", "2025-01-14"]
    assert days(since="2024-03-19", until="2024") == ["2024-03-19", "2024-05-05"]
    assert days("in/2023-03-07", until="2023-03-07") == ["2023-03-07"]
    assert "left out 1 file with no date" in run("search pier in --until 2023").stderr
    assert "from 2023-03-07 to 2025-01-14" in run("search pier in --since 2026", 1).stderr
    for period in ({"since": "March"}, {"until": "2024-02-30"}, {"since": "2025", "until": "2024"}):
        with pytest.raises(ArgumentError):
            days(**period)


def test_a_citation_shows_a_date_that_its_path_does_not():
    mail = "From: a@example.org\nDate: Tue, 19 Mar 2024 10:00:00 +0000\nSubject: Pier\n\nA walrus."
    for name in ("a.eml", "2024-03-19.eml"):
        Path(name).write_text(mail)
        assert search("walrus", name).text.partition("\n")[0].count("2024-03-19") == 1


@pytest.mark.parametrize(
    ("query", "text", "near"),
    [
        ("lanturn", "Light the lantern.", "lantern"),
        ("bouy", "The buoy drifts.", "buoy"),
        ("Sicherung", "Die Datenbanksicherung läuft.", "datenbanksicherung"),
        ("bütçe", "Ofisin bütçesini konuştuk.", "butcesini"),
        ("bütçesi", "Bütçe bitti.", "butce"),
    ],
)
def test_a_word_that_occurs_nowhere_is_searched_by_those_near_it(query, text, near):
    write("a.md", text)
    found = search(query, "in", 200)
    assert text in found.text
    assert found.warnings == [
        f'"{query.lower()}" occurs nowhere. Searched for {near} in its place.'
    ]
    assert search(f'"{query}"', "in").text == ""


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("vendió", "Quiere vender la casa para que el banco pague."),
        ("vendio", "Ella vendió la casa para que el banco pague."),
        ("vendió", "Ella vendio la casa para que el banco pague."),
        ("tide table", "Call fetchTideTable now."),
        ("fetchtidetable", "Call fetchTideTable now."),
        ('"fetchTideTable"', "Call fetch_tide_table now."),
        ("github", "It is on GitHub."),
        ("GitHub", "It is on github."),
        ("server", "An HTTPServer runs."),
    ],
)
def test_words_that_are_the_same_need_no_warning(query, text):
    Path("a.txt").write_text(text, encoding="utf-8")
    found = search(query, "a.txt")
    assert (text in found.text, found.warnings) == (True, [])


def test_escapes_in_json_are_read_as_what_they_stand_for():
    Path("a.json").write_text(json.dumps({"id": 7, "note": "Die Fähre\nkommt", "to": "C:\\new"}))
    for word in ("fähre", "kommt", "new"):
        assert search(f'"{word}"', "a.json").passages


def test_signs_are_part_of_a_languages_name():
    for name, language in (("a.md", "C"), ("b.md", "C++17"), ("d.md", "C#")):
        write(name, f"It is in {language}.", apart=0)
    assert [sources(query, "in") for query in ("c", "C++", "c#")] == [["a.md"], ["b.md"], ["d.md"]]


@pytest.mark.parametrize("files", [1, 20])
def test_a_weak_match_says_so_first_and_is_short(files):
    for number in range(files):
        write_vtt(f"in/{number}.vtt", speech(300 + number))
    weak = search("ferry ransomware", "in")
    assert weak.text.startswith('[weak match: nothing has "ransomware"]\n')
    assert weak.tokens <= 400
    assert search("ferry ransomware", "in", also="ferry repairs").tokens > 1_500


def test_files_with_the_same_words_are_printed_once_and_all_named():
    lines = [*prose(1).split("\n\n"), "The walrus sat on the pier.", *prose(2).split("\n\n")]
    for name in "abc":
        write_vtt(f"in/{name}.vtt", [(["Ana", "Bo"][n // 2 % 2], t) for n, t in enumerate(lines)])
    found = search("walrus", "in")
    assert max(found.text.count(line) for line in lines) == found.text.count("walrus") == 1
    assert [line[:9] for line in found.text.splitlines()[:3]] == [f"[in/{n}.vtt" for n in "abc"]
    assert {passage.source for passage in found.passages} == {f"in/{n}.vtt" for n in "abc"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("shall pay", "shall not pay"),
        ("pays 3 euros", "pays 45 euros"),
        ("pays -3 euros", "pays 3 euros"),
        ("pays if age < 7", "pays if age > 7"),
        ("pays the Crown", "pays the crown"),
    ],
)
@pytest.mark.parametrize("max_tokens", [300, 2000])
def test_copies_that_differ_in_anything_are_both_printed(one, other, max_tokens):
    Path("in").mkdir()
    for name, words in (("a.md", one), ("b.txt", other)):
        needle = f"From the first day of spring a walrus {words} each way on the ferry."
        Path("in", name).write_text(f"{prose(1)}\n\n{needle}\n\n{prose(2)}")
    text = search("walrus ferry", "in", max_tokens).text
    assert f"walrus {one} each" in text
    assert f"walrus {other} each" in text


@pytest.mark.parametrize("are_exact", [True, False])
def test_many_copies_do_not_hide_the_one_that_differs(are_exact):
    Path("in").mkdir()
    for number in range(40):
        rest = prose(1, 200) if are_exact else prose(number, 2)
        clause = (
            f"The supplier {'shall not' if number == 39 else 'shall'} be liable for all losses."
        )
        Path(f"in/{number:02}.md").write_text(f"{clause}\n\n{rest}")
    assert "shall not be liable" in search("liable losses", "in").text


def test_the_same_words_of_two_speakers_are_not_merged():
    for name in ("Ana", "Zofia"):
        write_vtt(
            f"in/{len(name)}.vtt", [(name, "I let the walrus out of its pen on Friday night.")]
        )
    assert search("walrus", "in").text.count(": I let the walrus") == 2


@pytest.fixture
def reports():
    for number in range(30):
        needles = [f"Firm {number} has suspended share repurchases."] * 3 if number % 3 else []
        write(f"{2020 + number % 2}/{number}.{'md' if number < 15 else 'txt'}", *needles, apart=8)


@pytest.mark.parametrize("max_tokens", [200, 600])
def test_the_closing_line_counts_the_files_that_are_not_printed(reports, max_tokens):
    found = search("suspended repurchases", "in", max_tokens)
    left = 20 - len({passage.source for passage in found.passages})
    assert found.text.endswith(f"\n\n[{left} more files match]")
    assert found.tokens <= max_tokens


@pytest.mark.parametrize("query", ["suspended repurchases", '"suspended share"'])
@pytest.mark.parametrize("per_file", [1, 2])
def test_per_file_lists_every_file(reports, query, per_file):
    found = search(query, "in", per_file=per_file)
    counts = Counter(passage.source for passage in found.passages)
    assert list(counts.values()) == [per_file] * 20
    assert "more file" not in found.text


def test_include_keeps_only_the_paths_that_match(reports, run):
    def numbers(paths="in", **patterns):
        names = sources("repurchases", paths, per_file=1, **patterns)
        return sorted(int(Path(name).stem) for name in names)

    assert numbers(include="*.txt", exclude="2020") == [17, 19, 23, 25, 29]
    assert numbers(include=["2021/1.md", "in/2020/2.*"]) == [1, 2]
    assert numbers(["in/2021/1.md", "in/2021/17.txt"], include="*.txt") == [17]
    assert run("search repurchases in --include 4.md --per-file 1").stdout.count("Firm") == 1
    assert "per_file" in run("search repurchases in --per-file 0", 2).stderr


@pytest.mark.parametrize("command", ["search ferry in", "read in/a.vtt", "outline in/a.vtt"])
@pytest.mark.parametrize("max_tokens", [300, 1500])
def test_json_fits_the_budget(run, command, max_tokens):
    write_vtt("in/a.vtt", speech(900))
    for number in range(9):
        Path(f"in/broken-{number}.pdf").write_text("%PDF-1.4")
    printed = run(f"{command} --json --max-tokens {max_tokens}").stdout
    assert json.loads(printed)["text"]
    assert count_tokens(printed, "claude") <= max_tokens
    least = re.search(r"at least (\d+)", run(f"{command} --json --max-tokens 40", 2).stderr)[1]
    assert json.loads(run(f"{command} --json --max-tokens {least}").stdout)["text"]


def test_a_long_quotation_is_found_wherever_it_starts():
    sentences = prose(1, 45).split("\n\n")
    Path("a.txt").write_text(" ".join(sentences))
    for first in range(15, 25):
        quoted = " ".join(sentences[first : first + 3])
        assert quoted in search(f'"{quoted}"', "a.txt").text


def test_a_large_folder_is_outlined_by_its_sub_folders():
    for team in ("crew", "shore"):
        for day in range(1, 29):
            write(f"{team}/2024-02-{day:02}/notes.md", "Hello.", apart=0)
    write("about.md", "Hello.", apart=0)
    each = outline("in/about.md").text.partition("\n")[0].split()[-2]
    found = outline("in", 300)
    assert found.cursor is None
    assert found.text.splitlines()[:4] == [
        f"57 files | 2024-02-01 to 2024-02-28 | {57 * int(each)} tokens",
        f"in/crew/ | 28 files | 2024-02-01 to 2024-02-28 | {28 * int(each)} tokens",
        f"in/shore/ | 28 files | 2024-02-01 to 2024-02-28 | {28 * int(each)} tokens",
        "in/about.md | 1 word",
    ]


def test_a_large_folder_with_no_sub_folders_is_outlined_by_month():
    for day in range(1, 29):
        for month in ("02", "03"):
            write(f"2024-{month}-{day:02}.md", "Hello.", apart=0)
    lines = outline("in", 300).text.splitlines()
    assert [line.split(" | ")[1::2] for line in lines[1:3]] == [
        ["2024-02-01 to 2024-02-28", "such as in/2024-02-01.md"],
        ["2024-03-01 to 2024-03-28", "such as in/2024-03-01.md"],
    ]
