"""A stand-in for Anthropic's count_tokens endpoint, served on loopback for the real SDK."""

import json
import os
import tempfile
import threading
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

API_KEY = "made-up-key-for-tests"
FRAME_TOKENS = 7


def words_and_frame(text):
    return len(text.split()) + FRAME_TOKENS


@dataclass
class FakeAnthropic:
    """How the server answers, and what it was asked."""

    count: Callable[[str], int]
    #: HTTP statuses for the next requests, one each. After them, requests succeed.
    failures: list[int]
    #: The JSON body of each request so far.
    requests: list[dict] = field(default_factory=list)
    #: A content type and a body to send in place of any reply, as a proxy would.
    page: tuple[str, bytes] | None = None

    def answer(self, path, key, request):
        self.requests.append(request)
        text = request["messages"][0]["content"]
        if self.failures:
            status = self.failures.pop(0)
        elif key != API_KEY:
            status = 401
        elif path != "/v1/messages/count_tokens" or not request["model"].startswith("claude-"):
            status = 404
        else:
            return 200, {"input_tokens": self.count(text)}
        # The worst that a server could say, so that tests see whether it is passed on.
        return status, {"type": "error", "error": {"type": "api_error", "message": f"{key} {text}"}}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers["X-Api-Key"] or self.headers["Authorization"].removeprefix("Bearer ")
        status, reply = self.server.api.answer(self.path, key, request)
        kind, body = self.server.api.page or ("application/json", json.dumps(reply).encode())
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def fake_anthropic(count=words_and_frame, failures=()):
    """Serves the API, and points the SDK at it, in this process and its children."""
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server,
        tempfile.TemporaryDirectory() as empty_home,
        pytest.MonkeyPatch.context() as environment,
    ):
        # The developer's own keys and profiles must stay out of reach.
        for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
            environment.delenv(name)
        environment.setenv("ANTHROPIC_CONFIG_DIR", empty_home)
        environment.setenv("ANTHROPIC_API_KEY", API_KEY)
        environment.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{server.server_port}")
        environment.setenv("no_proxy", "127.0.0.1")
        server.api = FakeAnthropic(count, list(failures))
        thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
        thread.start()
        try:
            yield server.api
        finally:
            server.shutdown()
            thread.join()
