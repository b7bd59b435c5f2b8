"""What the use cases need from the outside world."""

from .adapters import Adapters
from .reading import FormatInfo, RawText, Readers, Reading, Source, Wanted
from .storage import Entry, FileReader, FileWriter, Input, Obstacle, Step, Storage
from .tokenizing import KnowsTokenEnds, Tokenizer, Tokenizers, TokenizerSpec
from .workers import OpenWorkers, Workers

__all__ = [
    "Adapters",
    "Entry",
    "FileReader",
    "FileWriter",
    "FormatInfo",
    "Input",
    "KnowsTokenEnds",
    "Obstacle",
    "OpenWorkers",
    "RawText",
    "Readers",
    "Reading",
    "Source",
    "Step",
    "Storage",
    "Tokenizer",
    "TokenizerSpec",
    "Tokenizers",
    "Wanted",
    "Workers",
]
