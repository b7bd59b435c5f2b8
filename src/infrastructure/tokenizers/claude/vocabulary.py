"""A vocabulary of pieces, and the fewest of them that spell a text."""

import gzip
import json
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from .markers import END, SPELLED_OUT
from .word_memo import WordMemo

_FOLDER = Path(__file__).parent.parent / "vocab"
_STEM = 3
_LONGEST_SEARCHED = 64


class Vocabulary:
    """The pieces of one generation of models, and the spelling rules that come with them."""

    def __init__(
        self,
        pieces: Collection[str],
        byte_prefixes: Iterable[bytes],
        *,
        folds_quotes: bool,
        shortest_caps: int | None,
    ) -> None:
        self.folds_quotes = folds_quotes
        self.shortest_caps = shortest_caps
        self._pieces = frozenset(pieces)
        self._byte_prefixes = frozenset(byte_prefixes)
        # Prunes a search nearly as well as a trie would, and is far quicker to build.
        self._longest_by_stem = {piece[:_STEM]: len(piece) for piece in sorted(pieces, key=len)}
        self._character_costs = WordMemo(self._character_cost)
        self._blank_costs = cache(self._tabulate_blanks)

    @classmethod
    def load(cls, generation: str) -> "Vocabulary":
        """The bundled vocabulary `v3` or `v4_7`."""
        source = gzip.decompress((_FOLDER / f"claude_{generation}.json.gz").read_bytes())
        for spelled_out, marker in SPELLED_OUT.items():
            source = source.replace(spelled_out.encode(), marker.encode())
        data = json.loads(source, strict=False)
        groups = data["pieces"]
        byte_prefixes = map(bytes.fromhex, groups.pop("bytes_fallback"))
        pieces = [contraction + END for contraction in groups["contractions"]]
        for group in groups.values():
            pieces += group
        return cls(
            pieces,
            byte_prefixes,
            folds_quotes=data["meta"]["fold_quotes"],
            shortest_caps=data["meta"]["allcaps_min"],
        )

    def fewest_pieces(self, marked: str) -> int:
        """The fewest pieces that spell `marked`, a text with its markers in place."""
        if marked in self._pieces:
            return 1
        if 0 < len(marked) <= _LONGEST_SEARCHED and self._pieces.issuperset(marked):
            return self._search(marked)
        return self._tabulate(marked)

    def fewest_blank_pieces(self, blank: str, times: int) -> int:
        """`fewest_pieces(blank * times)` for a whitespace character, in bounded time."""
        longest = self._longest_by_stem[blank * _STEM]
        # A best spelling has fewer than `longest` shorter pieces: among that many, some always
        # add up to a multiple of `longest`. So a run longer than they can fill has a longest piece.
        certain = max(0, times // longest - longest)
        rest = times - certain * longest
        return certain + self._blank_costs(blank, 1 << rest.bit_length())[rest]

    def _tabulate_blanks(self, blank: str, size: int) -> list[int]:
        """The fewest pieces for each run of `blank` that is shorter than `size`."""
        longest = self._longest_by_stem[blank * _STEM]
        lengths = [1, *(n for n in range(2, longest + 1) if blank * n in self._pieces)]
        fewest = [0]
        for run in range(1, size):
            fewest.append(1 + min([fewest[run - n] for n in lengths if n <= run]))
        return fewest

    def _search(self, marked: str) -> int:
        """Count the fewest pieces breadth first: quicker for a short text that needs no bytes."""
        pieces = self._pieces
        longest_by_stem = self._longest_by_stem.get
        last = len(marked) - 1
        reached = set()
        starts = [0]
        cost = 1
        while True:
            cost += 1
            ends = []
            for start in starts:
                end = start + longest_by_stem(marked[start : start + _STEM], _STEM - 1)
                if end > last:
                    end = last
                while end > start:
                    if end not in reached and marked[start:end] in pieces:
                        if marked[end:] in pieces:
                            return cost
                        reached.add(end)
                        ends.append(end)
                    end -= 1
            starts = ends

    def _tabulate(self, marked: str) -> int:
        """Count the fewest pieces prefix by prefix, which takes linear time for any text."""
        pieces = self._pieces
        longest_by_stem = self._longest_by_stem.get
        character_costs = self._character_costs
        size = len(marked)
        # fewest[n] is for the first n characters. No character costs more than four bytes.
        fewest = [0] + [4 * size] * size
        for start, character in enumerate(marked):
            cost = fewest[start] + character_costs[character]
            if cost < fewest[start + 1]:
                fewest[start + 1] = cost
            cost = fewest[start] + 1
            furthest = start + longest_by_stem(marked[start : start + _STEM], _STEM - 1)
            for end in range(start + 2, (furthest if furthest < size else size) + 1):
                if cost < fewest[end] and marked[start:end] in pieces:
                    fewest[end] = cost
        return fewest[size]

    def _character_cost(self, character: str) -> int:
        if character in self._pieces:
            return 1
        encoded = character.encode()
        for length in range(len(encoded), 1, -1):
            if encoded[:length] in self._byte_prefixes:
                return 1 + len(encoded) - length
        return len(encoded)
