"""Tables. Rules or alignment say where one is, and one method then finds its cells."""

from .aligned import with_aligned_tables, with_tables_between_rules
from .grids import Grid, find_grids, rules_across
from .ruled import take_ruled_tables

__all__ = [
    "Grid",
    "find_grids",
    "rules_across",
    "take_ruled_tables",
    "with_aligned_tables",
    "with_tables_between_rules",
]
