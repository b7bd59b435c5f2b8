"""Signs that one printed line is the rest of another. Regions, tables and paragraphs share them."""

from ..thresholds import Prose
from .marks import LIST_MARK, OPEN_WORD, SENTENCE_END, is_caseless
from .model import LARGER, Phrase

_LONGEST_ENDING = 8
# Without capitals to go by, only its length shows that a line was wrapped.
_SHORTEST_CASELESS_LINE_EMS = 12


def is_finished(line: Phrase) -> bool:
    """Whether a line ends with the end of a sentence."""
    return SENTENCE_END.search(line.text[-_LONGEST_ENDING:]) is not None


def ends_mid_phrase(line: Phrase) -> bool:
    """Whether a line ends in a comma, an article or a preposition."""
    return line.text[-1] == "," or OPEN_WORD.fullmatch(line.text.rpartition(" ")[2]) is not None


def is_same_size(one: Phrase, other: Phrase) -> bool:
    """Whether neither is in larger type than the other."""
    return one.size < LARGER * other.size and other.size < LARGER * one.size


def drop(above: Phrase, below: Phrase) -> float:
    """The distance between two baselines, in ems."""
    return (below.y - above.y) / max(above.size, below.size)


def reads_on(above: Phrase, below: Phrase, fewest_words: int = 2) -> bool:
    """Whether the words of `below` go on with a sentence that `above` leaves open."""
    first = below.text[0]
    if first.islower():
        is_open = above.text.count(" ") + 1 >= fewest_words
    else:
        is_open = (
            is_caseless(first)
            and above.right - above.left > _SHORTEST_CASELESS_LINE_EMS * above.size
            and above.bold == below.bold
        )
    return (
        is_open
        and is_same_size(above, below)
        and not is_finished(above)
        and not LIST_MARK.match(below.text)
    )


def ends_early(line: Phrase, below: Phrase, margin: float) -> bool:
    """Whether the first word of `below` would easily have fitted on `line`."""
    word = below.text.find(" ")
    characters = (word if word > 0 else len(below.text)) + 2
    return margin - line.right > characters * Prose.CHARACTER_EMS * line.size
