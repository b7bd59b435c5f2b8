"""How chunks are written, and read back."""

from . import json_files, json_lines, markdown_files
from .layout import ChunkContent, Layout, Style

LAYOUTS = {
    layout.name: layout for layout in (json_files.LAYOUT, markdown_files.LAYOUT, json_lines.LAYOUT)
}

__all__ = ["LAYOUTS", "ChunkContent", "Layout", "Style"]
