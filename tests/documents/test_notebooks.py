"""Notebooks, which hold other formats."""

import json

import pytest

from chunkfit.domain.base.errors import InputError
from tests.reading import document_of, outline_of, text_of


def notebook(*outputs):
    cells = [
        {"cell_type": "markdown", "source": ["# Tides\n", "Text"]},
        {"cell_type": "code", "source": "# no heading\nplot()", "outputs": list(outputs)},
    ]
    return json.dumps({"cells": cells, "metadata": {"language_info": {"name": "python"}}})


@pytest.mark.parametrize(
    ("output", "shown", "dropped"),
    [
        ({"text": ["10%\r", "100%\n"]}, "100%", {"overwritten_output": 3}),
        ({"traceback": ["\x1b[31mKeyError\x1b[0m", "'a'"]}, "KeyError\n'a'", {}),
        ({"data": {"text/plain": "7", "text/html": "<b>7</b>"}}, "7", {"other_forms_of_output": 8}),
        (
            {"data": {"text/plain": "<Figure>", "image/png": "QUJD"}},
            None,
            {"pictures": 4, "other_forms_of_output": 8},
        ),
        (
            {"data": {"text/plain": "Box()", "application/vnd.jupyter.widget-view+json": {}}},
            None,
            {"widget_state": 7},
        ),
    ],
)
def test_a_notebook_has_its_cells_and_text_output(output, shown, dropped):
    document = document_of("a.ipynb", notebook(output))
    printed = f"\n```output\n{shown}\n```\n" if shown else ""
    assert document.text == f"# Tides\nText\n\n```python\n# no heading\nplot()\n```\n{printed}"
    assert (outline_of(document), document.dropped, document.notices) == (
        [(1, "Tides")],
        dropped,
        [],
    )


def test_rich_output_stands_in_for_a_mere_name():
    output = {"data": {"text/plain": "<IPython.HTML object>", "text/html": ["<p>Shown</p>"]}}
    assert text_of("a.ipynb", notebook(output)).endswith("```\n\nShown")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", notebook()[:-9], "damaged notebook"),
        ("a.ipynb", '{"cells": [7]}', "damaged notebook"),
        ("a.ipynb", "[" * 100_000, "levels"),
    ],
    ids=range(3),
)
def test_refusals(name, content, cause):
    with pytest.raises(InputError, match=cause):
        document_of(name, content)
