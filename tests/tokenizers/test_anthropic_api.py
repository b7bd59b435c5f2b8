import pickle
import socket
import sys
import traceback
from typing import get_args

import pytest

from chunkfit.domain.base.errors import MissingExtraError, TokenizerError
from chunkfit.infrastructure.tokenizers.anthropic_api import AnthropicTokenizer
from chunkfit.infrastructure.tokenizers.registry import TokenizerRegistry
from tests.fake_anthropic import API_KEY, FRAME_TOKENS, fake_anthropic

pytest.importorskip("anthropic", reason="the extra 'anthropic' is not installed")

NAME = "anthropic:claude-opus-4-5"
PRIVATE_TEXT = "the merger closes on Friday"


@pytest.fixture
def api():
    with fake_anthropic() as api:
        yield api


def failure(name=NAME):
    """The message of the error that counting gives, once it is known to give nothing away."""
    with pytest.raises(TokenizerError) as caught:
        AnthropicTokenizer(name).count(PRIVATE_TEXT)
    report = "".join(traceback.format_exception(caught.value))
    assert PRIVATE_TEXT not in report
    assert API_KEY not in report
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_count_is_one_request_with_one_user_message(api):
    tokenizer = AnthropicTokenizer(NAME)

    assert tokenizer.count("one two") == 2 + FRAME_TOKENS
    assert api.requests == [
        {"model": "claude-opus-4-5", "messages": [{"role": "user", "content": "one two"}]}
    ]
    assert (tokenizer.name, tokenizer.additive) == (NAME, False)


def test_content_leaves_out_the_frame_which_is_measured_once(api):
    tokenizer = AnthropicTokenizer(NAME)

    assert [tokenizer.count_content(text) for text in ("", "one two", "one")] == [0, 2, 1]
    assert len(api.requests) == 3


def test_a_lone_surrogate_is_sent_as_a_replacement_character(api):
    AnthropicTokenizer(NAME).count("a\ud800")

    assert api.requests[0]["messages"][0]["content"] == "a\ufffd"


def test_a_passing_failure_is_retried(api):
    api.failures = [429, 529]

    assert AnthropicTokenizer(NAME).count("one") == 1 + FRAME_TOKENS


@pytest.mark.parametrize(
    ("status", "fix"),
    [
        (400, "refused the request"),
        (413, "too large"),
        (403, "ANTHROPIC_API_KEY"),
        (429, "rate-limiting"),
        (500, "Try again later"),
        (529, "Try again later"),
    ],
)
def test_a_lasting_failure_gives_its_status_and_the_fix(api, status, fix):
    api.failures = [status] * 10

    message = failure()

    assert f"HTTP {status}" in message
    assert fix in message


def test_a_wrong_key_is_not_retried(api, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", API_KEY + "-revoked")

    assert "(HTTP 401). Check ANTHROPIC_API_KEY" in failure()
    assert len(api.requests) == 1


def test_a_missing_key_sends_nothing(api, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")

    assert "Set ANTHROPIC_API_KEY" in failure()
    assert api.requests == []


def test_a_key_that_cannot_be_a_header_is_not_shown(api, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", API_KEY + "”")

    assert "ANTHROPIC_API_KEY" in failure()


def test_an_unknown_model_is_named(api):
    assert "no model 'clod'" in failure("anthropic:clod")


def test_the_model_is_required(api):
    assert "names no model" in failure("anthropic:")


def test_a_reply_without_a_count_is_an_error(api):
    api.failures = [200]

    assert "no token count" in failure()


def test_a_refused_connection_names_the_address_setting(api, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        port = not_listening.getsockname()[1]
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{port}")

        assert "ANTHROPIC_BASE_URL" in failure()


def test_a_pickle_counts_alike_and_holds_no_key(api):
    pickled = pickle.dumps(AnthropicTokenizer(NAME))

    assert API_KEY.encode() not in pickled
    assert pickle.loads(pickled).count("one") == 1 + FRAME_TOKENS


def test_without_the_sdk_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anthropic", None)

    with pytest.raises(MissingExtraError, match=r"chunkfit\[anthropic\]"):
        AnthropicTokenizer(NAME)


def test_every_model_that_the_sdk_lists_has_a_tokenizer_and_an_unrecorded_one_warns_once(caplog):
    import anthropic  # It takes seconds, which only the process that runs this need spend.

    registry, models = TokenizerRegistry(), get_args(get_args(anthropic.types.Model)[0])
    assert all(registry(model).name.startswith("claude") for model in models * 2)
    assert caplog.text.count("for claude-mythos-5,") == 1
    assert "for claude-opus-5," not in caplog.text


def test_a_billing_problem_is_called_that():
    with fake_anthropic(failures=[402]), pytest.raises(TokenizerError, match="billing"):
        AnthropicTokenizer("anthropic:claude-opus-5").count("a")


@pytest.mark.parametrize("kind", ["text/html", "application/json"])
@pytest.mark.parametrize("body", [b"<html>Sign in", b"\xff\xfe\xfa"])
def test_a_reply_that_is_not_json_is_called_that(kind, body):
    with fake_anthropic() as api, pytest.raises(TokenizerError, match="is not JSON"):  # noqa: PT012
        api.page = kind, body
        AnthropicTokenizer("anthropic:claude-opus-5").count("a")


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("Your credit balance is too low", "credit"),
        ("prompt is too long", "too large"),
        ("your usage limits", "usage limit"),
    ],
)
def test_a_refusal_gets_its_true_cause(said, cause):
    with fake_anthropic(failures=[400]), pytest.raises(TokenizerError, match=cause):
        AnthropicTokenizer("anthropic:claude-opus-5").count(said)  # The stand-in repeats the text.


def test_blank_text_is_not_sent():
    with fake_anthropic() as api:
        assert (AnthropicTokenizer("anthropic:claude-opus-5").count(" \n"), api.requests) == (0, [])
