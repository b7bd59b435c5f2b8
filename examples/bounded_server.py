"""An MCP server whose results never pass a limit. Needs the extra `mcp`.

python examples/bounded_server.py build.log
"""

import sys
from pathlib import Path

from mcp.server import MCPServer

from chunkfit import shorten

MOST_TOKENS = 2_000

server = MCPServer("logs")


@server.tool(structured_output=False)
def read_log(query: str = "") -> str:
    """Gives the log. Of a long one, it gives the start, the end, errors and what matches query."""
    return shorten(Path(sys.argv[1]).read_text(encoding="utf-8"), MOST_TOKENS, query=query)


if __name__ == "__main__":
    server.run()
