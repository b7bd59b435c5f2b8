"""Write the library's typed keywords from the declared options. A test checks that it was run."""

from pathlib import Path

from attrs import fields

from chunkfit.application.chunking.options import BudgetOptions, CutOptions, StoreOptions
from chunkfit.application.ports.declaration import declarations
from chunkfit.application.ports.read_options import ReadOptions

MODULE = Path(__file__).parent.parent / "src/interfaces/api/keywords.py"
OPENING = '''"""Each entry point's keywords. `tools/write_keywords.py` writes this file."""

from typing import TypedDict

from ...application.chunking.ceilings import MaxTokens
from ...application.chunking.options import LayoutName, ProfileName
from ...application.ports import TokenizerSpec
from ...application.ports.read_options import GivenPairs
from ...domain.model.budget import TokenBudget
'''
GROUPS = (BudgetOptions, CutOptions, StoreOptions, ReadOptions)
# Their converters take more forms than the fields hold, or their types have a shorter name.
TYPES = {
    "max_tokens": "MaxTokens",
    "fields": "GivenPairs",
    "rename": "GivenPairs",
    "profile": "ProfileName | None",
    "layout": "LayoutName | None",
    "tokenizer": "TokenizerSpec | None",
    "budget": "TokenBudget | None",
}


def names(*groups, where=lambda _declared: True):
    return {
        name for group in groups for name, _, declared in declarations(group) if where(declared)
    }


def module():
    every = names(*GROUPS)
    for_documents = names(*GROUPS, where=lambda declared: "document" in declared.applies_to)
    for_speech = names(*GROUPS, where=lambda declared: "transcript" in declared.applies_to)
    classes = {
        "ChunkKeywords": ("chunk_file", every),
        "SplitKeywords": ("split_file", every - names(StoreOptions) - {"raw_text"}),
        "DocumentKeywords": (
            "DocumentChunker",
            for_documents - {"target_tokens", "flush", "force"},
        ),
        "TranscriptKeywords": (
            "TranscriptChunker",
            for_speech - names(ReadOptions) - {"target_tokens", "with_title"} | {"raw_text"},
        ),
        "SearchKeywords": ("search", names(ReadOptions, where=lambda d: not d.adds_to_chunks)),
    }
    types = {
        field.name: getattr(field.type, "__name__", str(field.type))
        for group in GROUPS
        for field in fields(group)
    }
    return OPENING + "".join(
        f'\n\nclass {name}(TypedDict, total=False):\n    """What `{taker}` takes."""\n\n'
        + "".join(f"    {key}: {kind}\n" for key, kind in (types | TYPES).items() if key in taken)
        for name, (taker, taken) in classes.items()
    )


if __name__ == "__main__":
    MODULE.write_text(module(), encoding="utf-8")
