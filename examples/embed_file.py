"""Embed a file with a small model, and ask it a question. Needs `fastembed` and the extra `hf`.

python examples/embed_file.py examples/handbook.md "May I bring my pet?"
"""

import sys

from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType

from chunkfit import split_file

MODEL = "Xenova/all-MiniLM-L6-v2"


def main(path, question):
    # The model is named once: it counts the tokens, and its length is a ceiling.
    chunks = split_file(path, tokenizer=f"hf:{MODEL}", target_tokens=128, contextualize=True)
    TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), dim=384)
    asked, *vectors = TextEmbedding(MODEL).embed([question, *(c.context + c.text for c in chunks)])
    _, best = max(zip(vectors, chunks, strict=True), key=lambda pair: pair[0] @ asked)
    print(f"[{best.citation}]\n{best.text}")


if __name__ == "__main__":
    main(*sys.argv[1:])
