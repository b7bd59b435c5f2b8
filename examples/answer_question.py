"""From a question to a prompt: search some files, and put what is found under its citations.

python examples/answer_question.py examples/handbook.md "When does the ferry stay in port?"
"""

import sys

from chunkfit import assemble_context, search

PROMPT_TOKENS = 200


def main(path, question):
    found = search(question, path, PROMPT_TOKENS // 2)
    context = assemble_context(found.passages, PROMPT_TOKENS)
    print(f"{context.text}\n\nQuestion: {question}")
    print(f"({context.tokens} of {PROMPT_TOKENS} Claude tokens of context)", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
