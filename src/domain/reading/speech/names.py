"""Which labels name people. One line cannot tell, so the verdict is for a whole file.

Recurrence decides. Capitals and a list of words only help with labels that come seldom.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

_LINKS = frozenset(
    """al and at bin da de del della den der di dos du el from la le of ten ter the van von
    y zu""".split()  # noqa: SIM905
)
"""Words in lower case that stand inside names and offices."""
_SECTION_WORDS = frozenset(
    """abstract action actions agenda analysts answer answers attendees chapter conclusion contents
    decision decisions discussion executives introduction links notes outcome overview
    participants presentation question questions references remarks resolution section session
    summary transcript""".split()  # noqa: SIM905
)
_COMMON_LABELS = _SECTION_WORDS | frozenset(
    """a added args author breaking bug caution changed changes comment context copyright date
    debug default definition deprecated description details error example expected f fact fatal
    feat feature figure file files fix fixed from hint important improved info input issue item
    license link location meeting name new nb note notice ok okay option output parameters part
    present presenter problem ps q raises re reason recording reminder removed result returns see
    solution source status step subject table test time tip title to todo topic trace type update
    url usage value version warn warning yeah yes
    deadline deliverables goal goals mitigation objective priority risk risks scope timeline
    monday tuesday wednesday thursday friday saturday sunday
    antwort beispiel frage hinweis nota pregunta pergunta réponse remarque respuesta resposta
    вопрос ответ 問 回答 注 注意 答 質問 问 问题 답변 질문""".split()  # noqa: SIM905
)
"""Words that more often head a remark, a field or a line of a log than somebody's turn."""
_HOSTS = ("Coordinator", "Host", "Interviewer", "Moderator", "Operator")

_MOST_WORDS = 5
_LONGEST_CAPTION = 150
_LONGEST_UNSPACED_NAME = 12
_LABELLED_SHARE = 0.75
_OCCASIONAL_SHARE = 0.02

NUMBERED = r"(?i:speaker|spkr?)[ _-]?(?:\d{1,3}|[A-Z]\b)"
"""A pattern for what a diariser calls a voice."""
_NUMBERED = re.compile(NUMBERED)
_WORD = re.compile(r"[^\W\d_][^\s,/_]*")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_SHORT_FORM = re.compile(r"\b(?:Inc|Corp|Co|Cos|Ltd|Pty|Jr|Sr|Plc|\w{1,2}\.\w)\.$")
_AFFILIATION = re.compile(r"[(|@\[（]| [-–—]{1,2} ")
_LABEL = re.compile(
    r"""\+?\d[\d*()\xa0 -]{6,}    # a telephone number
    | (?![-*+•>=#/$%] | \d+[.)]\ )(?=.*[^\W\d_])
      (?:\ "[^\W\d_]+"|[^?!;=<>{}"`。、，？！:])++(?<!,)""",
    re.VERBOSE,
)


def choose_speakers(labels: Mapping[str, int], entries: int) -> set[str]:
    """The speakers among `labels`, which counts how many of a file's `entries` each one opens.

    Where nearly every entry has a label, any display name will do. Where few have, a label must
    recur or look like a name, and there must be more than one.
    """
    counts = {
        label: n
        for label, n in labels.items()
        if may_speak(label, n, entries) or (n > 1 and may_be_label(label) and not is_common(label))
    }
    labelled = sum(counts.values())
    recurs = any(count > 1 and not is_phrase(label) for label, count in counts.items())
    recurs = recurs or sum(count > 2 for count in counts.values()) > 1  # As `La señora Ek` may.
    if recurs and labelled >= _LABELLED_SHARE * entries:
        return set(counts)
    speakers = {
        label
        for label, count in counts.items()
        if (count > 2 and not is_phrase(label))
        or (is_name(label) and (count > 1 or is_full_name(label) or label.isupper()))
    }
    if labelled == entries and (speakers or (entries > 1 and not any(map(is_phrase, counts)))):
        return set(counts)
    regulars = sum(counts[label] > 2 for label in speakers)
    if regulars > 1 or (len(speakers) > 1 and labelled >= _OCCASIONAL_SHARE * entries):
        return speakers
    return set()


def may_speak(label: str, count: int, entries: int) -> bool:
    """Whether a label that opens `count` of a file's `entries` could be a speaker."""
    if not may_be_label(label):
        return False
    if is_common(label) or is_phrase(label):  # Only recurrence overrules that.
        return count >= max(2, entries / 10) and (count > 2 or 2 * count >= entries >= 4)
    return True


@lru_cache(maxsize=1024)
def may_be_label(label: str) -> bool:
    """Whether `label` has letters, and none of the marks of a sentence, a list or a program."""
    return _LABEL.fullmatch(label) is not None


@lru_cache(maxsize=1024)
def is_common(label: str) -> bool:
    """Whether `label` is made of such words as head a remark: `Note`, `Step 2`, `III`."""
    words = _WORD.findall(label.lower())
    is_initials = len(label) == 2 and label.isupper()
    if len(label) > 1 and not label.strip("IVX"):
        return True
    return bool(words) and _COMMON_LABELS.issuperset(words) and not is_initials


@lru_cache(maxsize=1024)
def is_phrase(label: str) -> bool:
    """Whether `label` reads like the start of a sentence, as `Here is the catch` does."""
    words = _name_words(label)
    if len(words) == 1:
        return len(words[0]) > _LONGEST_UNSPACED_NAME and words[0].lower() == words[0].upper()
    lower = sum(word.islower() for word in words)
    is_mixed = 0 < lower < len(words) and not words[0].endswith(("'s", "’s"))
    return len(words) > _MOST_WORDS or lower > 2 or (is_mixed and not words[0].islower())


@lru_cache(maxsize=1024)
def is_name(label: str) -> bool:
    """Whether `label` is written as names are: a few words, none of them in lower case."""
    words = _name_words(label)
    return is_numbered(label) or (
        bool(words)
        and may_be_label(label)
        and not (is_common(label) or is_phrase(label) or any(map(str.islower, words)))
    )


@lru_cache(maxsize=1024)
def is_full_name(label: str) -> bool:
    """Whether `label` is numbered, or a first and a last name with no word of a heading in it."""
    words = _name_words(label)
    return is_numbered(label) or (
        len(words) > 1
        and is_name(label)
        and _COMMON_LABELS.isdisjoint(word.lower() for word in words if len(word) > 1)
    )


def is_caption(text: str) -> bool:
    """Whether `text` is set as a title or an office is: short, in capitals, and no sentence."""
    if len(text) > _LONGEST_CAPTION or not ends_like_a_name(text):
        return False
    words = [word for word in text.split() if word not in _LINKS]
    return 2 * sum(map(str.islower, words)) < len(words)


def ends_like_a_name(text: str) -> bool:
    """Whether `text` ends in no mark of a sentence, other than the full stop of `Inc.`."""
    return not text.endswith(tuple(".?!,。？！")) or _SHORT_FORM.search(text) is not None


def is_section_title(text: str) -> bool:
    """Whether `text` has a word that heads a section, as `Prepared Remarks` and `Q&A` have."""
    words = _LETTERS.findall(text.lower().replace("q&a", "questions"))
    return not _SECTION_WORDS.isdisjoint(words)


def heads_notes(title: str) -> bool:
    """Whether `title` is such as `Key decisions`, and not such as `The clay question`."""
    words = _LETTERS.findall(title.lower())
    return is_section_title(title) and 2 * sum(map(is_common, words)) >= len(words)


def is_host(label: str) -> bool:
    """Whether `label` names who leads a call or a show. Such a label is often set differently."""
    return label.title() in _HOSTS and not label.islower()


def is_numbered(label: str) -> bool:
    """Whether `label` is one that speech-to-text tools give, such as `Speaker 2`."""
    return _NUMBERED.fullmatch(label) is not None


def is_link(word: str) -> bool:
    """Whether `word` stands inside names, as `van` and `of` do."""
    return word in _LINKS


def _name_words(label: str) -> list[str]:
    """Without an affiliation. A link counts only at an end, where it joins nothing."""
    words: list[str] = _WORD.findall(_AFFILIATION.split(label, maxsplit=1)[0])
    return [w for at, w in enumerate(words, 1) if w not in _LINKS or at == len(words)]
