"""What a reader sees on a page that its text layer lacks: drawn check boxes and typed text."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from .geometry import Rect, WordBoxes
from .marks import RIGHT_TO_LEFT, TICKED, UNTICKED, is_figure
from .model import USUAL_SIZE, WIDE_GAP_EMS, FieldOrComment, Lettering
from .words import Words

_BOX_EMS = 0.55, 1.9
_FARTHEST_LABEL_EMS = 3.0
_TYPED_TICKS = frozenset("xX✓✔✗✘×\uf0fb\uf0fc")
_MOST_ADDITIONS = 400
_BLANK = "___"
_SAME_SIZE = 0.1
_TYPED_LINE = 14.0
_CHARACTER_EMS = 0.5


class Fill(Enum):
    """What is inside a square."""

    WHITE = auto()
    BLACK = auto()
    OTHER = auto()


class Square(NamedTuple):
    """A small drawn square, which may be a check box."""

    box: Rect
    fill: Fill


class _Addition(NamedTuple):
    text: str
    box: Rect
    before: int
    """The index of the word that it goes before."""
    beside: int | None
    """The index of the word whose line and type it takes."""
    replaced: Sequence[int] = ()


def with_additions(
    words: Words,
    squares: list[Square],
    strokes: list[Rect],
    typed: list[FieldOrComment],
    ticks: list[FieldOrComment],
) -> Words:
    """`words`, with `[x]` or `[ ]` for each check box, and what was typed, each in its place."""
    if len(squares) > _MOST_ADDITIONS:
        squares = []
    found = [*_check_boxes(words, squares, strokes), *_typed(words, typed), *_answers(words)]
    found += [_ticked_field(words, field) for field in ticks]
    return _inserted(words, found) if found else words


def has_label(words: Words, box: Rect) -> bool:
    """Whether a word is printed close beside `box`, on either side."""
    lefts, _, rights, _ = words.boxes
    reach = _FARTHEST_LABEL_EMS * USUAL_SIZE
    gaps = {n: max(lefts[n] - box.right, box.left - rights[n]) for n in _level_with(words, box)}
    return any(gap < reach and not _is_box_sign(words, n, box) for n, gap in gaps.items())


def _ticked_field(words: Words, field: FieldOrComment) -> _Addition:
    """The state of a form's check box, in place of any box that the text draws under it."""
    level = _level_with(words, field.box)
    signs = [n for n in level if _is_box_sign(words, n, field.box)]
    before, beside = _place(words, [n for n in level if n not in signs], field.box)
    return _Addition(field.tick, field.box, before, beside, signs)


def _is_box_sign(words: Words, n: int, box: Rect) -> bool:
    middle = (words.boxes.lefts[n] + words.boxes.rights[n]) / 2
    return box.left < middle < box.right and not any(map(str.isalnum, words.texts[n]))


def _check_boxes(words: Words, squares: list[Square], strokes: list[Rect]) -> Iterator[_Addition]:
    """The squares that are empty or ticked, and about as large as the text on their line."""
    done: list[Rect] = []
    lefts, _, rights, _ = words.boxes
    empty = [box for box, fill in squares if fill is Fill.WHITE]
    marks = [*strokes, *(box for box, fill in squares if fill is Fill.BLACK)]
    for box, fill in sorted(squares, key=lambda square: -square.box.area):
        is_ticked = any(_is_mark_in(box, mark) for mark in marks if mark is not box) or (
            fill is Fill.BLACK and any(_is_twin(box, other, level=True) for other in empty)
        )
        if not (fill is Fill.WHITE or is_ticked) or any(o.holds(*_middle(box)) for o in done):
            continue
        level = _level_with(words, box)
        inside = [n for n in level if box.left < (lefts[n] + rights[n]) / 2 < box.right]
        outside = [n for n in level if n not in inside]
        if not outside or inside[1:] or any(words.texts[n] not in _TYPED_TICKS for n in inside):
            continue
        before, beside = _place(words, outside, box)
        size = words.style(beside).size
        # A short bar of a chart is square by chance, and a figure labels it.
        is_bar = is_figure(words.texts[beside]) and sum(_is_twin(box, o) for o, _ in squares) < 2
        if _BOX_EMS[0] < (box.right - box.left) / size < _BOX_EMS[1] and not is_bar:
            done.append(box)
            # A typed cross is the file's own letter, so it is what stands between the brackets.
            tick = "[X]" if any(words.texts[n] == "X" for n in inside) else TICKED
            if 0 < lefts[beside] - box.right < _FARTHEST_LABEL_EMS * size:
                box = box._replace(right=max(box.right, lefts[beside] - WIDE_GAP_EMS * size / 2))
            yield _Addition(tick if is_ticked or inside else UNTICKED, box, before, beside, inside)


def _is_mark_in(box: Rect, stroke: Rect) -> bool:
    return box.holds(*_middle(stroke)) and box.area / 8 < stroke.area < 3 * box.area


def _is_twin(box: Rect, other: Rect, *, level: bool = False) -> bool:
    """Whether two squares are of one size and, with `level`, on one line."""
    height = box.bottom - box.top
    is_alike = abs(height - other.bottom + other.top) < _SAME_SIZE * height
    return is_alike and not (level and abs(box.top - other.top) > height / 2)


def _middle(box: Rect) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def _typed(words: Words, typed: list[FieldOrComment]) -> Iterator[_Addition]:
    for text, box, *_ in typed:
        right = min(box.right, box.left + len(text) * _CHARACTER_EMS * USUAL_SIZE)
        line = Rect(box.left, box.top, right, min(box.bottom, box.top + 2 * _TYPED_LINE))
        labels = [n for n in _level_with(words, line) if words.boxes.lefts[n] < box.left]
        if labels:
            label = max(labels, key=words.boxes.lefts.__getitem__)
            yield _Addition(text, line, label + 1, label)
        else:
            yield _Addition(text, line, len(words.texts), None)


def _answers(words: Words) -> Iterator[_Addition]:
    """The words printed over a blank of underscores, which a filled form draws last of all."""
    if _BLANK not in "".join(words.texts):
        return
    lefts, tops, rights, bottoms = words.boxes
    blanks = [n for n, text in enumerate(words.texts) if _BLANK in text]
    taken = set(blanks)
    for blank in blanks[:_MOST_ADDITIONS]:
        box = Rect(lefts[blank], tops[blank], rights[blank], bottoms[blank])
        for n in _level_with(words, box):
            if n not in taken and box.left < (lefts[n] + rights[n]) / 2 < box.right:
                taken.add(n)
                word = Rect(lefts[n], tops[n], rights[n], bottoms[n])
                yield _Addition(words.texts[n], word, blank + 1, blank, [n])


def _level_with(words: Words, box: Rect) -> list[int]:
    _, tops, _, bottoms = words.boxes
    low, high = 2 * box.top, 2 * box.bottom
    return [n for n, (a, b) in enumerate(zip(tops, bottoms, strict=True)) if low < a + b < high]


def _place(words: Words, level: list[int], box: Rect) -> tuple[int, int]:
    """The word that a box goes before, and its label: the next word if near, else the nearest."""
    lefts, _, rights, _ = words.boxes
    reach = _FARTHEST_LABEL_EMS * (box.right - box.left) / 2
    if any(RIGHT_TO_LEFT.match(words.texts[n]) for n in level):
        label = min(level, key=lambda n: (lefts[n] > box.left, abs(box.left - rights[n])))
        return label, label
    after = [n for n in level if box.left < lefts[n] < box.right + reach]
    nearest = min(after or level, key=lambda n: max(lefts[n] - box.right, box.left - rights[n]))
    return (nearest + 1 if lefts[nearest] < box.left else nearest), nearest


def _inserted(words: Words, additions: list[_Addition]) -> Words:
    """`words` and `additions` in one drawing order."""
    replaced = {n for addition in additions for n in addition.replaced}
    entries = [
        ((n, 1, 0.0), text, Rect(*(edges[n] for edges in words.boxes)), n)
        for n, text in enumerate(words.texts)
        if n not in replaced
    ]
    styles: dict[int, Lettering] = {}
    starts = set(words.line_starts)
    for key, (text, box, before, beside, _) in enumerate(additions, len(words.texts)):
        if beside is None:
            styles[key] = Lettering(USUAL_SIZE, box.top + USUAL_SIZE, False, False, True, False)
            starts.add(key)
        else:
            styles[key] = words.style(beside)
            box = box._replace(top=words.boxes.tops[beside], bottom=words.boxes.bottoms[beside])
            if beside == before and before in starts:
                starts ^= {before, key}
        # What follows a word comes ahead of what opens the next line.
        rank = -1 if beside is not None and beside < before else 0
        place = before, rank, key if beside is None else box.left
        entries += [(place, word, box, key) for word in text.split()]
    entries.sort(key=lambda entry: entry[0])
    keys = [key for *_, key in entries]
    return Words(
        [text for _, text, _, _ in entries],
        WordBoxes(*([box[side] for _, _, box, _ in entries] for side in range(len(Rect._fields)))),
        {n for n, key in enumerate(keys) if key in starts and (not n or keys[n - 1] != key)},
        lambda n: styles.get(keys[n]) or words.style(keys[n]),
        {n for n, key in enumerate(keys) if key in words.before_spaces},
        words.is_right_to_left,
    )
