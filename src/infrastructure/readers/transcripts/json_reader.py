"""JSON text to a transcript, whichever tool wrote it."""

import json
import re

from ....domain.errors import InputError
from ....domain.transcripts.model import Transcript
from .draft import Draft
from .json_shapes import SHAPES, Shape, Speech
from .json_values import scalar_text, time_ms

_OPENING = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+[{\]])')
_SPEECH_KEY = re.compile(r'"(?:text|transcripts?|transcription|segments|utterances|alternatives)"')


def looks_like_json(head: str) -> bool:
    return _OPENING.match(head) is not None


def may_hold_speech(head: str) -> bool:
    """A quick test that spares parsing JSON that is plainly something else."""
    return _SPEECH_KEY.search(head) is not None


def read_json(text: str, dialect: str | None = None) -> Transcript:
    """The transcript in `text`, read as `dialect` or as the first shape that matches."""
    root = _parse(text)
    dialect = dialect or next((name for name in SHAPES if SHAPES[name].matches(root)), None)
    if dialect is None:
        raise InputError(
            f"is JSON of an unknown shape. Known shapes: {', '.join(SHAPES)}. "
            "To chunk it as a document, use --format text."
        )
    shape = SHAPES[dialect]
    draft = Draft()
    for number, speech in enumerate(shape.speech(root), 1):
        _add(draft, speech, shape, number)
    return draft.finish(dialect)


def _parse(text: str) -> object:
    try:
        # Editors and scripts leave raw tabs and line breaks inside strings.
        return json.loads(text, strict=False)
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
            "is JSON that is nested too deeply: the limit is about 1,000 levels. Export it again."
        ) from None
    except ValueError:
        raise InputError("holds a number with too many digits to read. Export it again.") from None


def _add(draft: Draft, speech: Speech, shape: Shape, number: int) -> None:
    text = scalar_text(speech.text)
    if text is None and speech.text is not None:
        raise InputError(f"has a list or an object as the text of entry {number}. Export it again.")
    start_ms, end_ms = time_ms(speech.start, shape.unit), time_ms(speech.end, shape.unit)
    if (start_ms is None and speech.start is not None) or (
        end_ms is None and speech.end is not None
    ):
        draft.notice("left out a time that is negative or not a number")
    speaker = scalar_text(speech.speaker)
    if speaker is None and speech.speaker is not None:
        draft.notice("left out a speaker that is a list or an object")
    draft.add(text or "", start_ms, end_ms, speaker, raw_text=scalar_text(speech.raw_text))
