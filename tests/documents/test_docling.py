"""docling's JSON is read with the pages, headings and tables that it found."""

import json

import pytest

from chunkfit import InputError, chunk_file, verify
from tests.reading import document_of, outline_of
from tests.samples import docling
from tests.shared_data import shared


def item(label, text, page, **more):
    return {"label": label, "text": text, "prov": [{"page_no": page}], **more}


def cell(text, row, column):
    rows = {"start_row_offset_idx": row, "end_row_offset_idx": row + 1}
    columns = {"start_col_offset_idx": column, "end_col_offset_idx": column + 1}
    return {"text": text, "column_header": not row, **rows, **columns}


def guide():
    root = docling(
        item("title", "Port guide", 1),
        item("page_footer", "Page 1", 1, content_layer="furniture"),
        item("section_header", "Fares", 2, level=1),
    )
    rows = [("Who", "Fare"), ("Dogs", "0")]
    cells = [cell(text, r, c) for r, row in enumerate(rows) for c, text in enumerate(row)]
    root["tables"] = [{"label": "table", "data": {"table_cells": cells}}]
    root["body"]["children"].append({"$ref": "#/tables/0"})
    return root


def test_pages_headings_and_tables():
    document = document_of("guide.json", json.dumps(guide()))
    assert (document.format, document.title, document.notices) == ("docling", "Port guide", [])
    assert outline_of(document) == [(1, "Port guide"), (2, "Fares")]
    assert document.text[document.page_starts[1] :].startswith("## Fares\n\n| Who | Fare |\n")
    assert "Page 1" not in document.text
    assert list(document.dropped) == ["page_furniture"]


def test_text_that_the_tree_does_not_lead_to_is_a_loss():
    root = guide()
    root["body"]["children"].pop()
    (notice,) = document_of("guide.json", json.dumps(root)).notices
    assert notice.is_loss


def test_a_reference_to_nothing_is_an_error():
    with pytest.raises(InputError, match="damaged"):
        document_of("guide.json", json.dumps({**guide(), "tables": []}))


def test_real_files_are_read_whole(tmp_path):
    for path in sorted(shared("docling-json").glob("*.json")):
        index = chunk_file(path, tmp_path / path.name)
        assert (index.source.format, list(index.warnings)) == ("docling", [])
        assert index.total_pages == max(map(int, json.loads(path.read_bytes())["pages"]))
        assert verify(tmp_path / path.name, path) == []
