from chunkfit.domain.budget import BYTES, Limit, Measure, TokenBudget
from chunkfit.domain.packing.meter import Meter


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
