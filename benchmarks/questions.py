"""What ten answers cost through the MCP tools, against chunks: `python -m benchmarks.questions`.

The questions and their answers are model-labelled, from reading the two files.
"""

import asyncio
import os
import tempfile
from pathlib import Path
from statistics import median

from mcp import Client, StdioServerParameters

import chunkfit

from . import corpus
from .processes import CHUNKFIT
from .tables import print_table

MEETING, MANUAL = "meetings/zoom_ethereum_pm.vtt", "documents/manual_bookmarks.pdf"
QUESTIONS = [
    (MEETING, "When was the first community call held?", "mid-September"),
    (MEETING, "How much revenue has ACP made?", "3 million over revenue"),
    (MEETING, "What is the value of the assets that Redstone secures?", "$6 billion"),
    (MEETING, "What is the web address of the task market?", "market.daydreams.systems"),
    (MEETING, "When is a Zyfai wallet added to the identity registry?", "new wallet created"),
    (MANUAL, "What does Debian Policy demand of a non-free package?", "must be distributable"),
    (MANUAL, "What is the dirs file for?", "specifies any directories which we need"),
    (MANUAL, "Which command does the autobuilder run?", "dpkg-buildpackage -B"),
    (MANUAL, "How can updating to a new upstream release be automated?", "using the uupdate"),
    (MANUAL, "How do I check a built package for policy violations?", "lintian -i -I"),
]
BUDGETS = (600, 2_000)
"""As the tool's description advises: a little for one fact, and the default if that fails."""


async def tokens_to_answer(client, path, question, answer):
    """All that was read until the answer was there, and whether it came."""
    read = 0
    for budget in BUDGETS:
        asked = {"query": question, "paths": path, "max_tokens": budget}
        text = (await client.call_tool("search", asked)).content[0].text
        read += chunkfit.count_tokens(text, "claude")
        if answer in " ".join(text.split()):
            return read, True
    return read, False


def chunk_tokens(path, answer, folder):
    """Of the first chunk that holds the answer, in the layout that is cheapest to read."""
    output = Path(folder, Path(path).name)
    index = chunkfit.chunk_file(
        corpus.DATA / path, output, profile="claude-code", layout="markdown"
    )
    chunks = zip(index.chunks, chunkfit.load_chunks(output), strict=True)
    return next(e.sizes["claude"] for e, chunk in chunks if answer in " ".join(chunk.text.split()))


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [*CHUNKFIT[1:], "mcp", str(corpus.DATA)]
        environment = {**os.environ, "XDG_CACHE_HOME": scratch}
        rows = []
        async with Client(
            StdioServerParameters(command=CHUNKFIT[0], args=arguments, env=environment)
        ) as client:
            for path, question, answer in QUESTIONS:
                read, is_found = await tokens_to_answer(client, path, question, answer)
                whole = chunk_tokens(path, answer, scratch)
                rows.append(
                    [question, "yes" if is_found else "no", read, whole, round(whole / read, 1)]
                )
    title = f"Ten questions (median: {median(row[-1] for row in rows):.0f} times fewer tokens)"
    print_table(title, ["Question", "Answered", "Tokens read", "Its chunk", "Ratio"], rows)


if __name__ == "__main__":
    asyncio.run(main())
