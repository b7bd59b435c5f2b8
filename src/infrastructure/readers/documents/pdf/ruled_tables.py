"""Tables whose cells are drawn."""

from bisect import bisect_left
from collections import defaultdict

from .grids import Grid
from .model import Run, Table, rows_of, table_of

_LEAST_FILLED_SHARE = 0.3
# A header, a body and a total: with no more bands than these, rows have no rules of their own.
_MOST_BANDS_OF_UNRULED_ROWS = 3
_FEWEST_UNRULED_ROWS = 3


def take_ruled_tables(runs: list[Run], grids: list[Grid]) -> tuple[list[Run], list[Table]]:
    """The runs outside tables, and the tables."""
    tables = []
    for grid in grids:
        left, top, right, bottom = grid.box
        edges = {
            run: grid.cell_edge(x, _middle(run))
            for run in runs
            if top < _middle(run) < bottom and left < (x := (run.left + run.right) / 2) < right
        }
        if table := _table(grid, edges):
            tables.append(table)
            runs = [run for run in runs if run not in edges]
    return runs, tables


def _middle(run: Run) -> float:
    return run.y - run.size / 3


def _table(grid: Grid, edges: dict[Run, float]) -> Table | None:
    column_at = {edge: column for column, edge in enumerate(sorted(set(edges.values())))}
    columns = {run: column_at[edge] for run, edge in edges.items()}
    bands = defaultdict(list)
    for run in edges:
        bands[bisect_left(grid.row_edges, _middle(run))].append(run)
    rows = [bands[band] for band in sorted(bands)]
    if len(rows) < 2:
        return None
    if len(rows) <= _MOST_BANDS_OF_UNRULED_ROWS:
        rows[1:] = [row for band in rows[1:] for row in _unruled_rows(band, columns)]
    cells: list[list[list[Run]]] = [[[] for _ in column_at] for _ in rows]
    for row, row_cells in zip(rows, cells, strict=True):
        for run in row:
            row_cells[columns[run]].append(run)
    # A chart or a diagram has a grid too, but few labels that stand side by side in it.
    filled = [sum(map(bool, row)) for row in cells]
    if 2 * sum(count > 1 for count in filled) < len(rows):
        return None
    if sum(filled) < _LEAST_FILLED_SHARE * len(rows) * len(column_at):
        return None
    return table_of(cells)


def _unruled_rows(band: list[Run], columns: dict[Run, int]) -> list[list[Run]]:
    """A row for each line that starts in the first column, unless they look like wrapped text."""
    rows: list[list[Run]] = []
    for line in rows_of(band):
        if not rows or (columns[line[0]] == 0 and columns[line[-1]] > 0):
            rows.append(line)
        else:
            rows[-1] += line
    return rows if len(rows) >= _FEWEST_UNRULED_ROWS else [band]
