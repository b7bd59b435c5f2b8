import json
import pickle
import sys

import pytest

from chunkfit import count_tokens, split_file
from chunkfit.domain.base.errors import MissingExtraError, TokenizerError
from chunkfit.infrastructure.tokenizers.hugging_face import named_tokenizer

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
    return named_tokenizer(str(path))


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
        named_tokenizer(str(path))


@pytest.mark.parametrize("content", [b"", b"{}", b"[1]", b"not JSON"])
def test_a_file_that_is_no_tokenizer_gives_the_fix(path, content):
    path.write_bytes(content)

    with pytest.raises(TokenizerError, match="is not a Hugging Face tokenizer"):
        named_tokenizer(str(path))


@pytest.mark.parametrize("name", ["hf:", "hf:not a/valid/name"])
def test_a_malformed_repository_gives_the_fix(name):
    with pytest.raises(TokenizerError, match="Check the name"):
        named_tokenizer(name)


def test_without_the_library_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)

    with pytest.raises(MissingExtraError, match=r"chunkfit\[hf\]"):
        named_tokenizer("hf:owner/model")


def test_a_hub_model_counts_past_its_own_truncation():
    name = "hf:sentence-transformers/all-MiniLM-L6-v2"
    try:
        tokenizer = named_tokenizer(name)
    except TokenizerError as error:
        pytest.skip(str(error))

    assert tokenizer.name == name
    assert (tokenizer.max_length, tokenizer.count("hello")) == (256, 3)
    assert tokenizer.count("hello " * 1000) == 1002


@pytest.mark.parametrize(
    ("files", "most"),
    [
        ({"tokenizer_config.json": {"model_max_length": 90}}, 90),
        (
            {
                "tokenizer_config.json": {"model_max_length": 90},
                "sentence_bert_config.json": {"max_seq_length": 40},
            },
            40,
        ),
        ({"tokenizer_config.json": {"model_max_length": 10**30}}, 512),
    ],
)
def test_the_length_that_a_model_states_is_a_ceiling(tiny, path, files, most, caplog):
    for name, settings in files.items():
        path.with_name(name).write_text(json.dumps(settings))
    assert max(chunk.tokens for chunk in split_file(b"word " * 999, tokenizer=str(path))) == most
    assert not caplog.text
    chunks = split_file(b"word " * 999, tokenizer=str(path), target_tokens=512)
    assert max(chunk.tokens for chunk in chunks) == most
    assert ("the model's ceiling" in caplog.text) == (most < 512)


def test_a_callers_tokenizer_is_taken_as_it_is_and_left_so(tiny, path):
    from tokenizers import Tokenizer

    own = Tokenizer.from_file(str(path))
    before = own.to_str()
    for given in (own, own.compile()) if hasattr(own, "compile") else (own,):
        assert count_tokens("word " * 20, given) == 22
    assert own.to_str() == before


def test_an_encoding_of_tiktoken_is_taken_as_it_is():
    from tiktoken import Encoding

    ranks = {bytes([byte]): byte for byte in range(256)}
    assert (
        count_tokens(
            "née", Encoding("bytes", pat_str=".", mergeable_ranks=ranks, special_tokens={})
        )
        == 4
    )
