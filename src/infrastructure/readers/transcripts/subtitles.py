"""The cues of ASS and SSA scripts, of TTML and of YouTube's XML."""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from ....domain.base.errors import InputError
from ....domain.reading.speech.collector import Collector
from ....domain.reading.speech.cues.model import Cue
from ....domain.reading.speech.lines import filled_lines
from ....domain.reading.speech.times.stamps import stamp_ms

_ASS_COLUMNS = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
_ASS_DRAWING = re.compile(r"\{[^{}]{0,500}\\p[1-9][^{}]*+\}[^{]*+")
_ASS_BRACES = re.compile(r"\{[^{}]*+\}")

_COUNTED_TIME = re.compile(r"(\d{1,15}(?:\.\d{1,9})?)([tf])")
_FRAMED_CLOCK = re.compile(r"(\d+:\d\d:\d\d):(\d{1,3})(?:\.\d+)?")
_DEFAULT_FRAME_RATE = 30.0


def ass_cues(text: str, collector: Collector) -> Iterator[Cue]:
    """The `Dialogue` lines. The `Format` line of their section names their columns."""
    names = _ASS_COLUMNS
    for line in filled_lines(text):
        key, _, value = line.text.partition(":")
        if key == "Format" and value.lower().endswith("text"):
            names = value
        elif key == "Comment":
            collector.ledger.count("comments", value, amount=1)
        elif key == "Dialogue":
            columns = [name.strip().lower() for name in names.split(",")]
            cells = dict(zip(columns, value.split(",", len(columns) - 1), strict=False))
            speech, drawings = _ASS_DRAWING.subn("", cells.get("text", value))
            speech = _ASS_BRACES.sub("", speech).replace("\\h", " ")
            collector.ledger.account_for(" ".join(v for k, v in cells.items() if k != "text"))
            for drawing in _ASS_DRAWING.findall(value) if drawings else ():
                collector.ledger.drop("drawings", drawing, amount=1)
            times = [stamp_ms(cells.get(column, "").strip()) for column in ("start", "end")]
            if None in times:
                collector.notice("kept a cue whose timing is damaged", line.number)
            if speech.strip() or not drawings:
                speaker = cells.get("name", cells.get("actor", "")).strip() or None
                yield Cue(line.number, times[0], times[1], speaker, re.sub(r"\\[Nn]", "\n", speech))


def ttml_cues(text: str, collector: Collector) -> list[Cue]:
    """The paragraphs of a TTML file, with the names of their agents."""
    if "<!ENTITY" in text:
        raise InputError(
            "declares XML entities, which captions do not need. Export it again.", "unsupported"
        )
    try:
        root = fromstring(text.lstrip())
        for element in root.iter():
            element.tag = _local(element.tag)
            element.attrib = {_local(key): value for key, value in element.attrib.items()}
        return list(_Paragraphs(root, collector).below(root, 0, None, None))
    except ParseError as error:
        raise InputError(
            f"is not valid XML, or is cut off, at line {error.position[0]}. Export it again."
        ) from None
    except RecursionError:
        raise InputError(
            "is XML that is nested too deeply. Export it again.", "too_large"
        ) from None
    except ValueError:
        raise InputError("is XML that cannot be read as captions. Export it again.") from None


class _Paragraphs:
    def __init__(self, root: Element, collector: Collector) -> None:
        self._collector = collector
        self._names = {
            a.get("id"): " ".join("".join(a.itertext()).split()) for a in root.iter("agent")
        }
        frames = float(root.get("frameRate", 0))
        self._rates = {
            "f": frames or _DEFAULT_FRAME_RATE,
            "t": float(root.get("tickRate", 0)) or frames or 1.0,
        }

    def below(
        self, element: Element, origin: int, end_ms: int | None, agent: str | None
    ) -> Iterator[Cue]:
        """Times count from the parent's start, and the end and the agent are inherited."""
        begin = self._time(element, "begin", "start", "t")
        end, length = self._time(element, "end"), self._time(element, "dur", "d")
        start_ms = origin + (begin or 0)
        if end is not None or length is not None:
            end_ms = start_ms + (length or 0) if end is None else origin + end
        agent = element.get("agent", agent)
        if element.tag not in ("p", "text"):
            for child in element:
                if child.tag != "head":
                    yield from self.below(child, start_ms, end_ms, agent)
        elif speech := _speech(element).strip():
            if begin is None:  # Then its spans may have the times.
                spans = (self._time(span, "begin") for span in element.iter("span"))
                start_ms += next((ms for ms in spans if ms is not None), 0)
            # YouTube escapes its text twice, and a payload is unescaped once more.
            payload = speech if element.tag == "text" else html.escape(speech, quote=False)
            yield Cue(None, start_ms, end_ms, self._names.get(agent) or agent, payload)

    def _time(self, element: Element, *keys: str) -> int | None:
        key = next((key for key in keys if key in element.attrib), None)
        if key is None:
            return None
        value = element.attrib[key].strip()
        if counted := _COUNTED_TIME.fullmatch(value):
            return round(float(counted[1]) * 1000 / self._rates[counted[2]])
        if framed := _FRAMED_CLOCK.fullmatch(value):
            return (stamp_ms(framed[1]) or 0) + round(int(framed[2]) * 1000 / self._rates["f"])
        milliseconds = stamp_ms(f"{value}ms" if key in ("t", "d") else value)
        if milliseconds is None:
            self._collector.notice("kept a cue whose timing is damaged")
        return milliseconds


def _speech(element: Element) -> str:
    """The text, with a line break for each `br` and no other."""
    pieces = [re.sub(r"\s+", " ", element.text or "")]
    for child in element:
        inner = "\n" if child.tag == "br" else "" if child.tag == "metadata" else _speech(child)
        pieces += [inner, re.sub(r"\s+", " ", child.tail or "")]
    return "".join(pieces)


def _local(name: str) -> str:
    return name.rpartition("}")[2]
