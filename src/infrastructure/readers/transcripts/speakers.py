"""Which labels name people. One line cannot tell, so the verdict is for a whole file."""

import re
from collections.abc import Mapping, Sequence

_NAME = r"[^\s:：\[(#][^:：]{0,79}"
_COLON = r"(?::(?!\S)|：)"
COLON_LABEL = rf"(?P<name>{_NAME}){_COLON}"
DISPLAY_LABEL = rf"(?P<name>(?:[\[(][A-Z][^\[\]():]{{0,30}}[\])] ?)?{_NAME}){_COLON}"
"""The same, but a tag may come first, as in "(Host) Ann:"."""
BRACKET_LABEL = r"\[(?P<name>[^\[\]:]{1,80})\](?::|(?!\S))"

_MIN_LABELLED_SHARE = 0.75
_MIN_OCCASIONAL_SHARE = 0.02
_MAX_NAME_WORDS = 5

_WORD = re.compile(r"[^\W\d_][^\s,/]*")
_AFFILIATION = re.compile(r"[(|@\[]| [-–—] ")
_NUMBERING = re.compile(r"[\s#_\d]+$")
_PHONE = re.compile(r"\+?\d[\d*() -]{6,}")
_SENTENCE_MARK = re.compile(r'[?!;=<>{}"。、，？！]|^[-*+•>] |^\d+[.)] |,$')
_NICKNAME = re.compile(r' "[^\W\d_]+"')


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PARTICLES = _words("al bin da de del della den der di dos du el la le ten ter van von y zu")
_ROLE_LINKS = _words("and at from of the")
_FUNCTION_WORDS = _words(
    """about after and are around at because before but by for from here here's how if is it it's
    of on one our said says since that that's the there these this till to until was we what when
    which why with you your"""
)
# Words that head a remark, a field, a log line or a sound, but never a person's turn.
_NOT_PEOPLE = _words(
    """action actions actual actually added address agenda also answer antwoord antwort
    applause argument attendees attention author background basically bcc benefit beware bonus
    breakfast breaking bug careful category cause caution cc changed chapter cheering chore
    city comment comments company conclusion cons context correction cost coughs country
    created critical crosstalk danger date day deadline debug decision decisions default
    definition deprecated description details dinner disclaimer docs domanda downloaded due
    duration edit email english episode err error etymology example expected exported fact
    fatal feat feature figure file finally first fix fixed fixme frage friday generated given
    goal hint however id idea impact important improved inaudible info ingredients input
    instructions interview issue item key keywords language laughing laughs laughter lesson
    link listen location look lunch meaning meeting message method monday music myth name nb
    new news next noise note notes notice now objective ok okay option organizer output
    overview owner page parameters part participants pergunta phone place please plus podcast
    pregunta present price priority problem project pros ps purpose q question re reality
    reason recap recorded recording refactor remember reminder removed resposta respuesta
    result results returns risk risposta role rule réponse saturday scenario second section
    security session sighs silence so solution source speakers spoiler status step subject
    summary sunday symptom synonyms table tags takeaway task term then third thursday time tip
    title today todo tomorrow topic topics total trace transcript translation tuesday type
    unintelligible update url usage value venue version vraag warn warning wednesday well
    where word yesterday вопрос ответ 問 回答 注 注意 答 質問 问 问题 답변 질문"""
)


def choose_speakers(labels: Mapping[str, int], entries: int) -> set[str]:
    """The speakers among `labels`, which counts how many of a file's `entries` each one opens.

    Where nearly every entry has a label, any display name will do. Where few have, a label must
    look like a name, and there must be more than one.
    """
    asks_and_answers = any(_stem(label) == "q" for label in labels)
    counts = {
        label: count
        for label, count in labels.items()
        if may_be_person(label)
        and (count > 1 or not _is_phrase(label))
        and not (asks_and_answers and _stem(label) == "a")
    }
    labelled = sum(counts.values())
    recurs = any(count > 1 and not _is_phrase(label) for label, count in counts.items())
    cast = {
        label
        for label, count in counts.items()
        if is_name(label) and (count > 1 or _is_full_name(label) or label.isupper())
    }
    if recurs and labelled >= _MIN_LABELLED_SHARE * entries:
        return set(counts)
    if labelled == entries and (cast or (entries > 1 and not any(map(_is_phrase, counts)))):
        return set(counts)
    if len(cast) > 1 and labelled >= _MIN_OCCASIONAL_SHARE * entries:
        return cast
    return set()


def is_name(label: str) -> bool:
    """Whether `label` is written as names are: a few words, none of them in lower case."""
    words = _name_words(label)
    return (
        0 < len(words) <= _MAX_NAME_WORDS
        and may_be_person(label)
        and not any(word.islower() or word.lower() in _FUNCTION_WORDS for word in words)
    )


def may_be_person(label: str) -> bool:
    """Whether anyone could be called `label`. Nobody is called "Note" or "Step 2"."""
    if _PHONE.fullmatch(label):
        return True
    stem = _stem(label)
    return (
        _WORD.search(label) is not None
        and _SENTENCE_MARK.search(_NICKNAME.sub("", label)) is None
        and stem not in _NOT_PEOPLE
        and stem not in _FUNCTION_WORDS
        and not (" " in stem and _NOT_PEOPLE.issuperset(stem.split()))
    )


def _is_full_name(label: str) -> bool:
    """Whether `label` has several words and is no heading such as "Fun Fact"."""
    return " " in label and label.rpartition(" ")[2].lower() not in _NOT_PEOPLE


def _is_phrase(label: str) -> bool:
    """Whether `label` reads like the start of a sentence, as "Here is the catch" does."""
    words = _name_words(label)
    if _is_role(words):
        return False
    if len(words) > _MAX_NAME_WORDS or any(word.lower() in _FUNCTION_WORDS for word in words):
        return True
    is_possessive = bool(words) and words[0].endswith(("'s", "’s"))
    return len(words) > 1 and words[0].istitle() and words[1].islower() and not is_possessive


def _is_role(words: Sequence[str]) -> bool:
    """Whether `words` are a display name such as "Head of Sales" or "The Front Desk"."""
    main = [word for word in words if word.lower() not in _ROLE_LINKS]
    return 1 < len(main) < len(words) <= _MAX_NAME_WORDS and all(
        word[0].isupper() and word.lower() not in _FUNCTION_WORDS for word in main
    )


def _name_words(label: str) -> list[str]:
    name = _AFFILIATION.split(label, maxsplit=1)[0]
    return [word for word in _WORD.findall(name) if word not in _PARTICLES]


def _stem(label: str) -> str:
    return _NUMBERING.sub("", label).lower()
