"""tiktoken as anyone else gets it, with its download cache filled from the bundled files."""

import os
import tempfile
from functools import cache
from hashlib import sha1
from pathlib import Path

import tiktoken

from chunkfit.infrastructure.tokenizers.openai import published_form, tokens_by_rank


@cache
def stock_encoding(name):
    # tiktoken checks the file against its published hash, and keys its cache by address.
    address = f"https://openaipublic.blob.core.windows.net/encodings/{name}.tiktoken"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, sha1(address.encode()).hexdigest()).write_bytes(
            published_form(tokens_by_rank(name))
        )
        os.environ["TIKTOKEN_CACHE_DIR"] = folder
        try:
            return tiktoken.get_encoding(name)
        finally:
            del os.environ["TIKTOKEN_CACHE_DIR"]
