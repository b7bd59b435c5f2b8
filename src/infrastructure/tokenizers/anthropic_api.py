"""Counts with Anthropic's count_tokens API, at one request per count."""

from functools import cached_property
from http import HTTPStatus
from json import JSONDecodeError

from ...application.ports.measures import REMOTE_PREFIX
from ...domain.base.errors import MissingExtraError, TokenizerError
from ...domain.base.text.surrogates import well_formed

_TIMEOUT_SECONDS = 60
_ONE_TOKEN = "a"

_OFFLINE = "or count offline with the tokenizer 'claude'"
_NO_KEY = f"found no usable Anthropic API key. Set ANTHROPIC_API_KEY, {_OFFLINE}."
_NOT_JSON = (
    "the reply is not JSON, so it holds no token count. A proxy or a login page may have answered "
    "in place of Anthropic's API. Check ANTHROPIC_BASE_URL."
)
_REFUSALS = {
    "credit balance": ("reports too low a credit balance", "Add credit to the account"),
    "usage limit": ("reports that a usage limit is reached", "Raise it in the console"),
    "disabled": ("reports that the organization is disabled", "Check ANTHROPIC_API_KEY"),
}
_NO_COUNT = "the reply from Anthropic's API holds no token count. Check ANTHROPIC_BASE_URL."


class AnthropicTokenizer:
    """The tokenizer named by `anthropic:MODEL`. It sends the text that it counts to Anthropic.

    The SDK finds the key and the address, and retries what is worth retrying. Its errors are
    never chained or quoted, because a response or a bad header can repeat the text or the key.
    """

    additive = False

    def __init__(self, name: str) -> None:
        self.name = name
        self._model = name.removeprefix(REMOTE_PREFIX)
        if not self._model:
            raise TokenizerError(f"{name!r} names no model. Try {REMOTE_PREFIX}claude-opus-4-5.")
        try:
            import anthropic
        except ImportError as error:
            raise MissingExtraError.of("anthropic", "counting with Anthropic's API") from error
        try:
            self._client = anthropic.Anthropic(timeout=_TIMEOUT_SECONDS)
        except anthropic.AnthropicError:
            raise TokenizerError(_NO_KEY) from None

    def __reduce__(self) -> tuple[type["AnthropicTokenizer"], tuple[str]]:
        # By name, so that a pickle holds neither connections nor the key.
        return type(self), (self.name,)

    def count(self, text: str) -> int:
        """Tokens in `text` as one user message."""
        import anthropic

        if not text.strip():  # The API refuses a blank message.
            return 0
        try:
            reply = self._client.messages.count_tokens(
                model=self._model, messages=[{"role": "user", "content": well_formed(text)}]
            )
        except anthropic.APIStatusError as error:
            problem = self._explain(error.status_code, error.message.lower())
        except anthropic.APIConnectionError:
            problem = (
                "cannot reach Anthropic's API. "
                f"Check the network and ANTHROPIC_BASE_URL, {_OFFLINE}."
            )
        except (anthropic.APIResponseValidationError, JSONDecodeError, UnicodeDecodeError):
            problem = _NOT_JSON
        except (anthropic.AnthropicError, TypeError, UnicodeEncodeError):
            # How the SDK reports a bad profile, no key at all, and a key that is not ASCII.
            problem = _NO_KEY
        else:
            # The SDK does not validate replies, so a proxy's page would pass for one.
            tokens = getattr(reply, "input_tokens", None)
            if isinstance(tokens, int):
                return tokens
            problem = _NOT_JSON if isinstance(reply, str | bytes) else _NO_COUNT
        raise TokenizerError(problem)

    def count_content(self, text: str) -> int:
        """Tokens in `text` less the frame, which one more request measures the first time."""
        return self.count(text) - self._frame_tokens if text.strip() else 0

    @cached_property
    def _frame_tokens(self) -> int:
        return self.count(_ONE_TOKEN) - 1

    def _explain(self, status: int, said: str) -> str:
        """Word the cause and the fix for an HTTP `status`. What the API `said` is never quoted."""
        match status:
            case HTTPStatus.BAD_REQUEST if known := [c for w, c in _REFUSALS.items() if w in said]:
                cause, fix = known[0]
            case _ if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or "too long" in said:
                cause, fix = "finds the text too large", "Count it in parts"
            case HTTPStatus.FORBIDDEN:
                cause, fix = (
                    "gave no permission",
                    "Check what ANTHROPIC_API_KEY may do, and from where",
                )
            case HTTPStatus.UNAUTHORIZED:
                cause, fix = "refused the key", "Check ANTHROPIC_API_KEY"
            case HTTPStatus.PAYMENT_REQUIRED:
                cause, fix = "reports a billing problem", "Check the account's credit and payment"
            case HTTPStatus.NOT_FOUND:
                cause, fix = f"has no model {self._model!r}", "Check the model's name"
            case HTTPStatus.TOO_MANY_REQUESTS:
                cause, fix = "is still rate-limiting after retries", "Try again later"
            case _ if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                cause, fix = "is still failing after retries", "Try again later"
            case _:
                cause, fix = "refused the request", "Check the model's name and the account"
        return f"Anthropic's API {cause} (HTTP {status}). {fix}, {_OFFLINE}."
