"""chunkfit with its default options, and its peers at their fastest: with no overlap.

A contender takes a budget, loads what it needs, and returns a function from a file's name and text
to its chunks.
"""

import sys
from functools import partial

from chunkfit.infrastructure.tokenizers.fast import GigatokenTokenizer
from chunkfit.infrastructure.tokenizers.openai import TiktokenTokenizer
from tests.stock_tiktoken import stock_encoding

TOKENIZER = "cl100k_base"


def count(text):
    return len(stock_encoding(TOKENIZER).encode_ordinary(text))


def chunkfit_fast(budget, **options):
    from chunkfit import DocumentChunker

    split = DocumentChunker(budget, **options).split
    return lambda name, text: split(text, "markdown" if name.endswith(".md") else "text")


def chunkfit(budget, **options):
    sys.modules["gigatoken"] = None  # As in the default install.
    return chunkfit_fast(budget, **options)


def chunkfit_as_text(budget):
    split = chunkfit(budget)
    return lambda _name, text: split("any.txt", text)


def chonkie(budget, tokenizer=count):
    from chonkie import RecursiveChunker

    # It is about a tenth faster with a function than with tiktoken's own object.
    chunker = RecursiveChunker(tokenizer, chunk_size=budget)
    return lambda _name, text: chunker.chunk(text)


def chonkie_with_overlap(budget):
    """Its overlap is added after the cut, so the cut leaves room for it."""
    from chonkie import OverlapRefinery

    overlap = min(budget // 10, 50)
    split = chonkie(budget - overlap)
    refinery = OverlapRefinery(stock_encoding(TOKENIZER), context_size=overlap, method="prefix")
    return lambda name, text: refinery.refine(split(name, text))


def chonkie_on_gigatoken(budget):
    return chonkie(budget, GigatokenTokenizer(TOKENIZER).count)


def chonkie_on_our_pattern(budget):
    return chonkie(budget, TiktokenTokenizer(TOKENIZER).count)


def semchunk(budget):
    from semchunk import chunkerify

    chunker = chunkerify(count, budget)
    return lambda _name, text: chunker(text)


def langchain(budget):
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    splitter = RecursiveCharacterTextSplitter(
        chunk_size=budget, chunk_overlap=0, length_function=count
    )
    return lambda _name, text: splitter.split_text(text)


def text_splitter(budget):
    from semantic_text_splitter import TextSplitter

    splitter = TextSplitter.from_tiktoken_model("gpt-4", budget)
    return lambda _name, text: splitter.chunks(text)


OURS = {
    "chunkfit": chunkfit,
    "chunkfit, all as text": chunkfit_as_text,
    "chunkfit, no overlap": partial(chunkfit, overlap=0),
    "chunkfit[fast]": chunkfit_fast,
    "chunkfit[fast], no overlap": partial(chunkfit_fast, overlap=0),
}
PEERS = {
    "chonkie": chonkie,
    "semchunk": semchunk,
    "LangChain": langchain,
    "text-splitter": text_splitter,
}
ALL = {
    **OURS,
    **PEERS,
    "chonkie, with overlap": chonkie_with_overlap,
    "chonkie, our pattern": chonkie_on_our_pattern,
    "chonkie, gigatoken": chonkie_on_gigatoken,
}


def texts_of(chunks):
    """Some contenders return objects, and others strings."""
    return [getattr(chunk, "text", chunk) for chunk in chunks]
