import json
import pickle
import sys

import pytest

from chunkfit.domain.base.errors import MissingExtraError, TokenizerError
from chunkfit.infrastructure.tokenizers.hugging_face import HuggingFaceTokenizer

pytest.importorskip("tokenizers", reason="the extra 'hf' is not installed")

# Truncates to 4 tokens and pads to 8, so a count that obeys either setting is wrong.
TINY = {
    "version": "1.0",
    "truncation": {"direction": "Right", "max_length": 4, "strategy": "LongestFirst", "stride": 0},
    "padding": {
        "strategy": {"Fixed": 8},
        "direction": "Right",
        "pad_to_multiple_of": None,
        "pad_id": 0,
        "pad_type_id": 0,
        "pad_token": "[UNK]",
    },
    "added_tokens": [],
    "normalizer": None,
    "pre_tokenizer": {"type": "Whitespace"},
    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
    "decoder": None,
    "model": {
        "type": "WordLevel",
        "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "word": 3},
        "unk_token": "[UNK]",
    },
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tokenizer.json"


@pytest.fixture
def tiny(path):
    path.write_text(json.dumps(TINY))
    return HuggingFaceTokenizer(str(path))


@pytest.mark.parametrize("words", [0, 1, 20])
def test_counts_are_neither_truncated_nor_padded(tiny, words):
    assert tiny.count("word " * words) == words + 2
    assert tiny.count_content("word " * words) == words


def test_a_file_is_named_without_its_folder(tiny):
    assert (tiny.name, tiny.additive) == ("tokenizer.json", False)


def test_a_lone_surrogate_is_counted(tiny):
    assert tiny.count_content("word \ud800") == 2


def test_a_pickle_needs_no_file(tiny, path):
    path.unlink()

    assert pickle.loads(pickle.dumps(tiny)).count("word") == 3


def test_a_missing_file_gives_the_fix(path):
    with pytest.raises(TokenizerError, match="Check the path"):
        HuggingFaceTokenizer(str(path))


@pytest.mark.parametrize("content", [b"", b"{}", b"[1]", b"not JSON"])
def test_a_file_that_is_no_tokenizer_gives_the_fix(path, content):
    path.write_bytes(content)

    with pytest.raises(TokenizerError, match="is not a Hugging Face tokenizer"):
        HuggingFaceTokenizer(str(path))


@pytest.mark.parametrize("name", ["hf:", "hf:not a/valid/name"])
def test_a_malformed_repository_gives_the_fix(name):
    with pytest.raises(TokenizerError, match="Check the name"):
        HuggingFaceTokenizer(name)


def test_without_the_library_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)

    with pytest.raises(MissingExtraError, match=r"chunkfit\[hf\]"):
        HuggingFaceTokenizer("hf:owner/model")


def test_a_hub_model_counts_past_its_own_truncation():
    name = "hf:sentence-transformers/all-MiniLM-L6-v2"
    try:
        tokenizer = HuggingFaceTokenizer(name)
    except TokenizerError as error:
        pytest.skip(str(error))

    assert tokenizer.name == name
    assert tokenizer.count("hello") == 3
    assert tokenizer.count("hello " * 1000) == 1002
