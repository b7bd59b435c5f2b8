"""JSON or JSON Lines to a transcript, whichever tool wrote it."""

import json
import re
from collections.abc import Callable

from ....domain.base.errors import InputError
from ....domain.model.transcript import Transcript
from ....domain.reading.speech.collector import Collector
from ....domain.reading.speech.evidence import Verdict
from ....domain.reading.speech.records.fields import Roles
from ....domain.reading.speech.records.table import (
    Records,
    judge_table,
    no_speech_field,
    read_table,
)
from ....domain.reading.speech.records.unread import with_unread
from ....domain.reading.speech.records.utterances import Speech, transcript_of
from ....domain.reading.speech.records.values import scalar_text
from ..input_file import InputFile
from .exports.chatgpt import is_chatgpt, read_chatgpt
from .exports.claude import is_claude, read_claude
from .exports.slack import is_slack, read_slack
from .json_lists import find_table
from .json_shapes import SHAPES
from .json_values import at
from .signatures import without_turn_marks

_SPEECH_KEY = re.compile(
    r'"(?:text|transcripts?|transcription|word|body|value|utf8|display|parts)"\s*+:'
)
_TRANSCRIPT_KEY = re.compile(
    r'"(?:segments|utterances|monologues|transcripts|transcription|recognizedPhrases|tStartMs'
    r'|alternatives|speaker\w*|start_ms|start(?="\s*+:\s*+\d+\.))"\s*+:'
)
_SENTENCE = re.compile(r'"[^"\s]++ [^"\s]++ [^"\s]|[\u3040-\u9fff]|\\u[3-9]')
_SPACE = re.compile(r"\s*+")

_EXPORTS = ((is_slack, read_slack), (is_chatgpt, read_chatgpt), (is_claude, read_claude))

# Flat lists are read by the roles of their fields. These make a list one maker's.
_MAKERS: dict[str, Callable[[object, Records], bool]] = {
    "podcast": lambda _, t: (t.roles["text"], t.roles.get("start")) == ("body", "startTime"),
    "elevenlabs": lambda root, t: t.path == "words" and at(root, "words", 0, "type") is not None,
    "openai": lambda _, t: t.path == "words" and t.roles["text"] == "word",
    "assemblyai": lambda root, t: (
        _is_whisper_like(t)
        and t.unit == "ms"
        and (
            t.path in ("utterances", "sentences", "paragraphs", "words")
            or bool(at(root, 0, "confidence"))
        )
    ),
    "whisperx": lambda root, t: (
        _is_whisper_like(t)
        and t.path in ("", "segments")
        and ("speaker" in t.roles or at(root, "word_segments") is not None)
    ),
    "whisper": lambda _, t: _is_whisper_like(t) and t.path in ("", "segments"),
}


def may_hold_speech(head: str) -> bool:
    """A quick test that spares parsing JSON that is plainly something else."""
    return bool(_SPEECH_KEY.search(head) or _SENTENCE.search(head))


def is_evidently_speech(head: str) -> bool:
    """Whether JSON that cannot be parsed was a transcript."""
    return bool(_SPEECH_KEY.search(head) and _TRANSCRIPT_KEY.search(head))


def read_json(
    root: object, stated: Roles, collector: Collector, dialect: str | None, *, required: bool
) -> Transcript | Verdict:
    """The transcript in `root`, read as `dialect` or as whatever it turns out to be."""
    has_stated_fields = bool(stated.keys() - {"unit"})
    for is_export, read_export in () if has_stated_fields else _EXPORTS:
        if is_export(root):
            return read_export(root)
    named = _with_names(root)
    matching = (name for name, shape in SHAPES.items() if shape.matches(root))
    name = None if has_stated_fields else next(matching, None)
    if name is not None:
        speech = list(map(named, SHAPES[name].speech(root)))
        unit = stated.get("unit", SHAPES[name].unit)
        return with_unread(
            transcript_of(speech, unit, collector, dialect or name), root, collector.ledger
        )
    if dialect in ("assemblyai", "segments"):
        stated = {"unit": "ms", **stated}
    table = find_table(root, stated)
    verdict = judge_table(table, is_guess=not required) if table else Verdict.DOCUMENT
    if verdict is not Verdict.TRANSCRIPT and not required:
        return verdict
    if table is None or not (stated or dialect or table.may_be_vouched_for):
        raise no_speech_field("JSON of an unknown shape,", stated)
    maker = next((name for name, is_by in _MAKERS.items() if is_by(root, table)), "json")
    return read_table(table, stated, collector, dialect or maker, named, root)


def parsed(file: InputFile) -> object:
    """The value in `file`. Several, one after another as in JSON Lines, make a list."""
    text = without_turn_marks(file.text)
    # Editors and scripts leave raw tabs and line breaks inside strings.
    decoder, position = json.JSONDecoder(strict=False), 0
    values: list[object] = []
    try:
        while not values or position < len(text):
            value, position = decoder.raw_decode(text, _after_space(text, position))
            values.append(value)
            position = _after_space(text, position)
    except json.JSONDecodeError as error:
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise InputError(
                f"is JSON that is cut off at line {error.lineno}. Download or export it again."
            ) from None
        raise InputError(
            f"is not valid JSON, or is cut off, at line {error.lineno}, column {error.colno}. "
            "Mend it there, or export it again."
        ) from None
    except RecursionError:
        raise InputError(
            "is JSON that is nested too deeply: the limit is about 1,000 levels. Export it again.",
            "too_large",
        ) from None
    except ValueError:
        raise InputError(
            "holds a number with too many digits to read. Export it again.", "too_large"
        ) from None
    return values if len(values) > 1 else values[0]


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _is_whisper_like(table: Records) -> bool:
    return (table.roles["text"], table.roles.get("start")) == ("text", "start")


def _with_names(root: object) -> Callable[[Speech], Speech]:
    """Some files number their speakers, and list the names apart."""
    listed = at(root, "speakers")
    names = {
        scalar_text(at(speaker, key)): at(speaker, "name")
        for speaker in (listed if isinstance(listed, list) else [])
        for key in ("id", "speaker_id", "spkid")
        if at(speaker, key) is not None and at(speaker, "name")
    }

    def named(said: Speech) -> Speech:
        name = names.get(scalar_text(said.speaker)) if names else None
        return said._replace(speaker=name) if name else said

    return named
