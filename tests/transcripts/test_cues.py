import pytest

from tests.transcripts.samples import noticed_lines, read, rows, said, texts, timed_vtt, vtt


@pytest.mark.parametrize(
    ("timing", "start_ms", "end_ms"),
    [
        ("01:02.500 --> 01:03.000", 62_500, 63_000),
        ("00:00:01,5 --> 00:00:02,25", 1500, 2250),
        ("0:0:9.40 --> 0:1:2.300", 9040, 62_300),
        ("120:00:00.000 --> 120:00:01.000", 432_000_000, 432_001_000),
        ("00:00:01.000-->00:00:02.000 align:start position:0%", 1000, 2000),
        ("00:00:01,000 -> 00:00:02,000  X1:10 X2:20", 1000, 2000),
        ("00:00:01 --> 00:00:02", 1000, 2000),
        ("0:00:01.000,0:00:02.000", 1000, 2000),
    ],
)
def test_timings(timing, start_ms, end_ms):
    assert rows(read(f"{timing}\nHello.")) == [(start_ms, end_ms, None, "Hello.")]


def test_speech_on_the_timing_line_is_kept():
    printed = "[00:00.000 --> 00:02.000]  Good day.\n[00:02.000 --> 00:03.000]  And you."
    assert texts(read(printed, ".txt")) == ["Good day.", "And you."]


@pytest.mark.parametrize(
    "speech",
    [
        "if x < y and y > z",
        "a <b and c> d",
        "under <3 kilos",
        "then <|endoftext|> came",
        "use <div> and {braces}",
        "Q&A and &notes; and &copy 2",
        "10:30 --> 11:00 is lunch",
        "10:30, 11:00",
        "input --> output",
        "NOTE the gap",
        "42",
    ],
)
def test_speech_that_looks_like_syntax_stays(speech):
    transcript = read(vtt(speech, "Next."))
    assert texts(transcript) == [speech, "Next."]
    assert transcript.segments[0].raw_text is None


def test_known_tags_go_and_entities_are_decoded_once():
    payload = (
        "<v.loud Zo&#235;>{\\an8}<I>Write</I> <c.red>&lt;i&gt;</c><00:00:00.500> or\n"
        '<font color="red">&amp;lt;</font><br>now</v>'
    )
    (segment,) = read(vtt(payload)).segments
    assert (segment.speaker, segment.text) == ("Zoë", "Write <i> or &lt; now")
    assert segment.raw_text == payload


def test_each_voice_in_a_cue_is_a_segment():
    transcript = read(vtt("<v Al>Ready?</v> <v Bea>Not\nyet.</v>"))
    assert rows(transcript) == [(0, 1000, "Al", "Ready?"), (0, 1000, "Bea", "Not yet.")]


def test_comments_and_header_fields_are_not_speech():
    text = vtt("One.\n\nNOTE\nchecked\ntwice", "Two.\n\nNOTE last").replace(
        "WEBVTT", "WEBVTT - Budget\nKind: captions\n\nSTYLE\n::cue {}\n\nREGION\nid:a"
    )
    transcript = read(text)
    assert texts(transcript) == ["One.", "Two."]
    assert (transcript.title, transcript.dropped) == ("Budget", {"comments": 4})


def test_identifiers_may_be_any_text_but_a_sentence():
    text = (
        "WEBVTT\n\nintro\n00:01.000 --> 00:02.000\nOne.\n\npart two\n00:02.000 --> 00:03.000\n"
        "Two.\n\nAnd a half.\n00:03.000 --> 00:04.000\nThree."
    )
    transcript = read(text)
    assert texts(transcript) == ["One.", "Two. And a half.", "Three."]
    assert noticed_lines(transcript) == [7, 11]


def test_srt_with_missing_and_stray_blank_lines():
    text = (
        "1\n00:00:01,000 --> 00:00:02,000\nHow\n\nmany?\n2\n00:00:02,000 --> 00:00:03,000\n"
        "3\n00:00:03,000 --> 00:00:04,000\n4\n4\n00:00:04,000 --> 00:00:05,000\nRoom\n12\n\n"
        "00:00:05,000 --> 00:00:06,000\n7"
    )
    transcript = read(text, ".srt")
    assert texts(transcript) == ["How many?", "4", "Room 12", "7"]
    assert noticed_lines(transcript) == [5, 7]


def test_a_number_between_blank_lines_is_speech_where_cues_have_no_numbers():
    text = "00:01.000 --> 00:02.000\n\n12\n\n00:02.000 --> 00:03.000\n\nA dozen."
    assert texts(read(text, ".txt")) == ["12", "A dozen."]


def test_cues_are_ordered_by_start_and_numbered_afresh():
    transcript = read(
        timed_vtt((5000, 6000, "Late."), (1000, 9000, "Early."), (5000, 5500, "Tie."))
    )
    numbered = [(segment.id, segment.text) for segment in transcript.segments]
    assert numbered == [("1", "Early."), ("2", "Late."), ("3", "Tie.")]
    assert noticed_lines(transcript) == [6]


def test_bad_times_cost_no_speech():
    transcript = read("00:05.000 --> 00:01.000\nBack.\n\n00:0x.000 --> 00:09.000\nSmudged.")
    assert rows(transcript) == [(5000, None, None, "Back."), (None, 9000, None, "Smudged.")]
    assert noticed_lines(transcript) == [1, 4]


def test_notices_of_one_kind_are_summed_up_past_twenty():
    notices = read(vtt("Hello.", *[""] * 50)).notices
    assert len(notices) == 21
    assert str(notices[-1]) == "skipped an entry with no speech (30 more)"


def test_opening_text_too_long_for_a_title_is_a_segment():
    transcript = read("word " * 300 + "\n\n" + vtt("Hello."))
    assert (transcript.title, len(transcript.segments), noticed_lines(transcript)) == (None, 2, [])


def test_files_joined_end_to_end():
    assert texts(read(vtt("One.") + "\n\ufeff" + vtt("Two."))) == ["One.", "Two."]


def test_one_huge_cue_and_many_tiny_ones():
    assert len(read(vtt("word\n" * 100_000)).segments[0].text.split()) == 100_000
    assert texts(read(vtt(*["go"] * 20_000))) == ["go"] * 20_000


class TestRollingCaptions:
    def test_with_hold_cues(self):
        transcript = read(
            timed_vtt(
                (0, 2000, " \nmix<00:00:01.000><c> well</c>"),
                (2000, 2010, "mix well\n "),
                (2010, 4000, "mix well\nmix<00:00:03.000><c> well</c>"),
                (4000, 4010, "mix well\n "),
                (4010, 6000, "mix well\nthen bake"),
            )
        )
        assert texts(transcript) == ["mix well", "mix well", "then bake"]
        assert (transcript.dropped, transcript.notices) == ({"rolling_duplicates": 4}, [])

    def test_three_lines_rolling_up(self):
        assert texts(read(vtt("a", "a\nb", "a\nb\nc", "b\nc\nd", "d"))) == ["a", "b", "c", "d"]

    @pytest.mark.parametrize(
        ("pause_ms", "payload", "added"),
        [(2000, "c\nd", ["d"]), (2000, "c", ["c"]), (9000, "c\nd", ["c d"])],
    )
    def test_after_a_pause_only_a_prompt_scroll_is_a_duplicate(self, pause_ms, payload, added):
        rolled = [(0, 1000, "a"), (2000, 3000, "a\nb"), (4000, 5000, "b\nc")]
        transcript = read(timed_vtt(*rolled, (5000 + pause_ms, 6000 + pause_ms, payload)))
        assert texts(transcript) == ["a", "b", "c", *added]

    @pytest.mark.parametrize(
        "payloads",
        [
            ["No.", "No.", "No."],
            ["<v Al>Aye.", "<v Bea>Aye.\nGladly.", "<v Cy>Gladly.\nAye."],
            ["Thanks.", "Thanks.\nNext item.", "The roof.", "It leaks."],
            ["Row, row,\nrow.", "Row, row,\nrow.", "Row, row,\nrow."],
        ],
    )
    def test_real_repeats_stay(self, payloads):
        transcript = read(vtt(*payloads))
        assert (len(transcript.segments), transcript.dropped) == (len(payloads), {})


class TestSpeakers:
    def test_display_names_are_free_form(self):
        names = ["kit | Stores", "Jo Lee (they/them)", "kit | Stores", "ana", "+15550100", "王 芳"]
        payloads = [f"{name}: One thing: hello." for name in names]
        transcript = read(vtt(*payloads, "Here is the plan: wait."))
        assert said(transcript) == [
            *((name, "One thing: hello.") for name in names),
            (None, "Here is the plan: wait."),
        ]

    @pytest.mark.parametrize(
        "payloads",
        [
            ["See you at 9:15.", "My view is this: no.", "Caution: wet.", "Behold: a mop."],
            ["Note: one.", "Note: two.", "Step 1: mix.", "Step 2: bake."],
            ["[Music] la la", "[Music] la", "[Applause] thanks"],
            ["(door slams)\nWho is it?", "(door slams)\nAgain?"],
            ["[DOG BARKS] Hush.", "[CAR HONKS] Go.", "Fine.", "Good.", "Right."],
            ["Good Morning\neveryone", "New York\nis far"],
            ["Behold: a mop."],
        ],
    )
    def test_labels_that_are_not_people_stay_in_the_text(self, payloads):
        assert said(read(vtt(*payloads))) == [(None, text.replace("\n", " ")) for text in payloads]

    def test_names_given_only_at_a_change_of_speaker(self):
        transcript = read(
            vtt("AL: So.", "It rains.", "Behold: mud.", "- BEA: Yes.\n- AL: Oh.", "Hm.")
        )
        assert [speaker for speaker, _ in said(transcript)] == ["AL", "AL", "AL", "BEA", "AL", "AL"]

    def test_a_label_inside_a_voice_is_speech(self):
        assert said(read(vtt("<v Al>Bea: go.", "<v Al>Bea: now.")))[0] == ("Al", "Bea: go.")


@pytest.mark.parametrize(
    "name", ['Robert "Bob" Hale', "(Host) Bea", "[ACME] Bea", "Head of Sales", "The Front Desk"]
)
def test_a_display_name_that_speaks_once(name):
    spoken = [("Al Ek", "Hello."), (name, "Hi."), ("Al Ek", "We begin.")]
    assert said(read(vtt(*(f"{speaker}: {text}" for speaker, text in spoken)))) == spoken


def test_a_name_in_brackets_may_come_before_a_colon():
    transcript = read(vtt("[Al] Plan B: we walk.", "[Bea] Plan C: we run.", "[Al] No."))
    assert [speaker for speaker, _ in said(transcript)] == ["Al", "Bea", "Al"]


def test_a_heading_in_capitals_is_no_speaker():
    speech = ["Fun Fact: bees dance.", "They do.", "Pro Tip: watch them.", "Closely."]
    assert said(read(vtt(*speech))) == [(None, text) for text in speech]


def test_a_dash_before_a_voice_is_not_speech():
    assert said(read(vtt("- <v Al>Up?</v>\n- <v Bea>Yes.</v>"))) == [("Al", "Up?"), ("Bea", "Yes.")]


def test_a_no_break_space_may_follow_a_change_of_speaker():
    transcript = read(vtt(">>\xa0Al Ek: Up?", ">> Bea Li: Yes."))
    assert said(transcript) == [("Al Ek", "Up?"), ("Bea Li", "Yes.")]


@pytest.mark.parametrize(
    ("payloads", "speakers"),
    [
        (["al\nUp?", "Bea Li\nYes.", "Cy Do\nGood."], ["al", "Bea Li", "Cy Do"]),
        (["Thanks\nfor coming.", "Hello\neveryone."], [None, None]),
    ],
)
def test_the_first_line_of_a_headerless_cue(payloads, speakers):
    transcript = read(vtt(*payloads).removeprefix("WEBVTT\n"), ".txt")
    assert [speaker for speaker, _ in said(transcript)] == speakers
