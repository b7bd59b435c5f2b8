"""How much of an answer `search` prints, beside fixed chunks: `python -m benchmarks.retrieval`."""

import gzip
import json
import os
import tempfile
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import chunkfit

from . import corpus
from .contenders import TOKENIZER, count, langchain
from .quality import terms
from .tables import print_table

SIZES = (200, 400)


class Case(NamedTuple):
    path: Path
    text: str
    questions: list
    """Each with its answer's text, and whether it was set aside while `search` was tuned."""


def documents():
    questions = corpus.questions()
    for name, text in corpus.documents().items():
        asked = [q for q in questions if q["file"] == name]
        if asked:
            answers = ([text[a:b] for a, b in q["spans"]] for q in asked)
            listed = [
                (q["question"], a, n % 3 == 2)
                for n, (q, a) in enumerate(zip(asked, answers, strict=True))
            ]
            yield Case(corpus.DATA / "corpus" / name, text, listed)


def meetings(folder):
    """QMSum has no times, so each word takes 0.4 s."""
    with gzip.open(corpus.DATA / "meeting-questions" / "qmsum-val.jsonl.gz") as lines:
        for number, meeting in enumerate(map(json.loads, lines)):
            turns, segments, clock = meeting["meeting_transcripts"], [], 0
            for turn in turns:
                start, clock = clock, clock + 400 * (len(turn["content"].split()) + 1)
                segments.append(
                    {
                        "id": str(len(segments) + 1),
                        "start_ms": start,
                        "end_ms": clock,
                        "speaker": turn["speaker"],
                        "text": turn["content"],
                    }
                )
            (path := folder / f"meeting-{number}.json").write_text(
                json.dumps({"segments": segments})
            )
            questions = [
                (asked["query"], spoken(turns, asked["relevant_text_span"]), number % 3 == 2)
                for asked in meeting["specific_query_list"]
            ]
            yield Case(path, "\n".join(f"{t['speaker']}: {t['content']}" for t in turns), questions)


def spoken(turns, spans):
    return [turn["content"] for a, b in spans for turn in turns[int(a) : int(b) + 1]]


def search(case, budget):
    return lambda question: chunkfit.search(question, case.path, budget, tokenizer=TOKENIZER).text


def retriever(texts, budget):
    """LlamaIndex's BM25, which stems. The best chunks go in while they fit."""
    from llama_index.core.schema import TextNode
    from llama_index.retrievers.bm25 import BM25Retriever

    nodes = [TextNode(text=text, id_=str(n)) for n, text in enumerate(texts)]
    engine = BM25Retriever.from_defaults(nodes=nodes, similarity_top_k=min(len(nodes), 40))
    sizes = list(map(count, texts))

    def ask(question):
        taken, room = [], budget
        for number in (int(found.node_id) for found in engine.retrieve(question)):
            if sizes[number] < room:
                room -= sizes[number] + 1
                taken.append(number)
        return "\n".join(texts[number] for number in sorted(taken))

    return ask


def ours_fixed(size):
    split = chunkfit.DocumentChunker(size, profile="none").split
    return lambda case, budget: retriever([chunk.text for chunk in split(case.text)], budget)


def langchain_fixed(size):
    return lambda case, budget: retriever(langchain(size)("", case.text), budget)


def runs_of_four(text):
    words = terms(text)
    return [tuple(words[n : n + 4]) for n in range(len(words) - 3)]


def recalls(prepare, cases, budget):
    """For all questions, for those that were tuned on, and for those set aside."""
    shares = []
    for case in cases:
        ask = prepare(case, budget)
        for question, answers, is_aside in case.questions:
            if wanted := [run for answer in answers for run in runs_of_four(answer)]:
                printed = set(runs_of_four(ask(question)))
                shares.append((mean(run in printed for run in wanted), is_aside))
    parts = ((True, False), (False,), (True,))
    return [mean(share for share, is_aside in shares if is_aside in part) for part in parts]


def main():
    contenders = {"chunkfit search": search}
    for size in SIZES:
        contenders[f"LlamaIndex BM25 on chunkfit's chunks of {size}"] = ours_fixed(size)
        contenders[f"LlamaIndex BM25 on LangChain's chunks of {size}"] = langchain_fixed(size)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        for title, cases, budget in (
            ("Documents, in 1,000 tokens", list(documents()), 1_000),
            ("Meetings, in 2,000 tokens", list(meetings(Path(scratch))), 2_000),
        ):
            rows = [
                [name, *(f"{share:.3f}" for share in recalls(prepare, cases, budget))]
                for name, prepare in contenders.items()
            ]
            print_table(title, ["Way", "Recall", "Tuned on", "Set aside"], rows)


if __name__ == "__main__":
    main()
