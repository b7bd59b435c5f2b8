"""Tables. Rules or alignment say where one is, and one method then finds its cells."""

from .aligned import with_aligned_tables, with_tables_between_rules
from .cells import printed_table
from .grids import RuledGrid, find_grids, rules_across
from .labels import without_false_header
from .ruled import take_ruled_tables

__all__ = [
    "RuledGrid",
    "find_grids",
    "printed_table",
    "rules_across",
    "take_ruled_tables",
    "with_aligned_tables",
    "with_tables_between_rules",
    "without_false_header",
]
