from hypothesis import given
from hypothesis import strategies as st

from chunkfit.domain.cutting.packing.meter import Meter
from chunkfit.domain.model.budget import BYTES, Limit, Measure, TokenBudget


def test_a_text_over_the_target_is_not_counted_for_the_ceilings():
    counted = []

    def words(text):
        counted.append(text)
        return len(text.split())

    meter = Meter(TokenBudget(Limit(BYTES, 10), (Limit(Measure("words", words), 4),)))

    assert meter.read("a b c d e f g h") == ([15], 1.5)
    assert meter.read("exactly 10") == ([10, 2], 1.0)
    assert meter.read("a b c d e") == ([9, 5], 1.25)
    assert counted == ["exactly 10", "a b c d e"]


def running_meter(counted):
    def words_and_breaks(text):
        counted.append(text)
        return len(text.split()) + text.count("\n")

    measure = Measure("words", words_and_breaks, additive=True)
    return Meter(TokenBudget(Limit(measure, 10_000)))


def in_envelope(body):
    return f'{{"length": {len(body)},\n "text": "{body}"\n}}\n'


@given(st.text("ab \n", min_size=1), st.lists(st.integers(0, 5_000)), st.booleans())
def test_a_running_count_equals_a_recount(unit, ends, has_envelope):
    meter, body = running_meter([]), (unit * 5_000)[:5_000]

    for end in ends:
        text = in_envelope(body[:end]) if has_envelope else body[:end]
        assert meter.read(text)[0] == [len(text.split()) + text.count("\n")]


def test_a_second_trial_in_an_envelope_counts_only_its_head_and_tail():
    counted = []
    meter = running_meter(counted)
    meter.read(in_envelope("word " * 1_000))
    counted.clear()

    meter.read(in_envelope("word " * 990))

    assert sum(map(len, counted)) < 100
