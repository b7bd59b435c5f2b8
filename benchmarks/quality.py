"""How good the cuts are: `python -m benchmarks.quality`."""

import math
import random
import re
from collections import Counter
from functools import partial
from statistics import mean

from . import contenders, corpus
from .contenders import count, texts_of
from .tables import print_table

# One budget moves recall by 0.03, so each figure is a mean over these.
BUDGETS = (170, 200, 240, 285, 335, 400, 460)
RETRIEVED_TOKENS = 1_000
INSERTED = "The committee noted this point and agreed to return to it at a later date. "
INSERTIONS_PER_FILE = 10
LONG_DOCUMENT = 100_000


def spans_of(text, chunks):
    """Where each chunk lies. With no overlap, each follows the one before."""
    spans, position = [], 0
    for chunk in texts_of(chunks):
        start = text.index(chunk, position)
        position = start + len(chunk)
        spans.append((start, position))
    return spans


def trimmed(text, start, end):
    """A span without the whitespace at its edges, which most chunkers leave out."""
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def terms(text):
    return re.findall(r"\w+", text.lower())


class Bm25:
    K1, B = 1.5, 0.75

    def __init__(self, texts):
        counts = [Counter(terms(text)) for text in texts]
        average = mean(counter.total() for counter in counts)
        self._postings = {}
        for number, counter in enumerate(counts):
            norm = self.K1 * (1 - self.B + self.B * counter.total() / average)
            for term, frequency in counter.items():
                weight = frequency * (self.K1 + 1) / (frequency + norm)
                self._postings.setdefault(term, []).append((number, weight))
        self._size = len(texts)

    def ranked(self, question):
        scores = Counter()
        for term in terms(question):
            postings = self._postings.get(term, [])
            rarity = math.log(1 + (self._size - len(postings) + 0.5) / (len(postings) + 0.5))
            for number, weight in postings:
                scores[number] += rarity * weight
        return [number for number, _ in scores.most_common()]


def judge(split, documents, questions):
    """The share of answer spans inside one chunk, and the share of their text that BM25 finds."""
    intact, recall = [], []
    for name in sorted({question["file"] for question in questions}):
        text = documents[name]
        spans = spans_of(text, split(name, text))
        texts = [text[start:end] for start, end in spans]
        sizes, search = list(map(count, texts)), Bm25(texts)
        for question in (question for question in questions if question["file"] == name):
            answers = [trimmed(text, *span) for span in question["spans"]]
            intact += [any(s <= a and b <= e for s, e in spans) for a, b in answers]
            taken, room = [], RETRIEVED_TOKENS
            for number in search.ranked(question["question"]):
                room -= sizes[number]
                if room < 0:
                    break
                taken.append(spans[number])
            found = sum(max(min(b, e) - max(a, s), 0) for a, b in answers for s, e in taken)
            recall.append(found / sum(b - a for a, b in answers))
    return mean(intact), mean(recall)


def stability(split, documents):
    """The share of chunks that stay the same when one sentence is inserted: mean and worst."""
    chance, shares = random.Random(0), []
    for name, text in documents.items():
        if len(text) < LONG_DOCUMENT:
            continue
        before = set(texts_of(split(name, text)))
        sentence_starts = [found.end() for found in re.finditer(r"\. ", text)]
        for at in chance.sample(sentence_starts, INSERTIONS_PER_FILE):
            after = set(texts_of(split(name, text[:at] + INSERTED + text[at:])))
            shares.append(len(before & after) / len(before))
    return mean(shares), min(shares)


def main():
    documents, questions = corpus.documents(), corpus.questions()
    rows = []
    ours = {"chunkfit": partial(contenders.chunkfit_fast, overlap=0)}
    for name, make in (ours | contenders.PEERS).items():
        intact, recall = zip(*(judge(make(n), documents, questions) for n in BUDGETS), strict=True)
        kept = stability(make(512), documents)
        rows.append(
            [name, f"{mean(intact):.1%}", f"{mean(recall):.3f}", *(f"{x:.1%}" for x in kept)]
        )
    heads = ["Chunker", "Spans whole", "BM25 recall", "Unchanged, mean", "Unchanged, worst"]
    print_table("Cut quality", heads, rows)


if __name__ == "__main__":
    main()
