"""The examples, with the real SDKs and a local server that refuses what the real APIs refuse."""

import asyncio
import json
import os
import runpy
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from mcp import Client, StdioServerParameters

from chunkfit import count_tokens
from tests.meetings import EXAMPLES
from tests.prompts.conversations import log, values
from tests.provider_rules import refusal

LOG = f"{log(3_000)}FAILED: the ramp is stuck\n{log(3_000)}"
ROUNDS = 4


class Provider(BaseHTTPRequestHandler):
    """Calls the tool twice in each of some rounds, and then says the failure that it was shown."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        texts = [each for each in values(request, "content") if isinstance(each, str)]
        is_too_long = count_tokens("".join(texts), request["model"]) > 7_000
        cause = refusal(request) or (is_too_long and "the prompt is too long")
        self.server.rounds += 1
        ids = (
            [f"call_{self.server.rounds}_{n}" for n in range(2)]
            if self.server.rounds < ROUNDS
            else []
        )
        said = "".join(line for line in texts[-1].splitlines() if "FAILED" in line) or "Looking."
        if "max_tokens" in request:
            calls = [
                {"type": "tool_use", "id": key, "name": "read_log", "input": {}} for key in ids
            ]
            reply = {"role": "assistant", "content": [{"type": "text", "text": said}, *calls]}
        else:
            function = {"name": "read_log", "arguments": "{}"}
            calls = [{"id": key, "type": "function", "function": function} for key in ids]
            reply = {
                "choices": [
                    {"message": {"role": "assistant", "content": said, "tool_calls": calls}}
                ]
            }
        body = json.dumps({"error": {"message": cause}} if cause else reply).encode()
        self.send_response(400 if cause else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def provider(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.rounds = 0
        for maker in ("OPENAI", "ANTHROPIC"):
            monkeypatch.setenv(f"{maker}_API_KEY", "made-up")
            monkeypatch.setenv(f"{maker}_BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("ask", "model"), [("ask_openai", "gpt-5"), ("ask_anthropic", "claude-opus-5")]
)
def test_the_agent_gets_through_only_because_its_requests_are_fitted(provider, ask, model):
    ask = runpy.run_path(str(EXAMPLES / "agent_loop.py"))[ask]
    assert ask(model, "Why did it fail?", lambda: LOG) == "FAILED: the ramp is stuck"
    assert provider.rounds == ROUNDS
    provider.rounds, ask.__globals__["fitted"] = 0, dict
    with pytest.raises(Exception, match="too long"):
        ask(model, "Why did it fail?", lambda: LOG)


def test_the_servers_result_fits_and_holds_what_was_asked(tmp_path):
    (tmp_path / "a.log").write_text(LOG)
    arguments = [str(EXAMPLES / "bounded_server.py"), str(tmp_path / "a.log")]

    async def talk():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return (await client.call_tool("read_log", {"query": "1234"})).content[0].text

    text = asyncio.run(talk())
    assert ("ferry 1234 left" in text, "FAILED" in text) == (True, True)
    assert 1_400 < count_tokens(text, "claude") < 2_010
