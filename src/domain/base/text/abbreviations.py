"""Full stops that end no sentence: those of abbreviations, ordinals and list numbers."""

import re

import regex

_LONGEST_ABBREVIATION = 6
_ABBREVIATION = regex.compile(
    r"""(?rx)
    (?: (?<![\w'’]) (?: \p{Lu} | (?:\p{L}{1,2}\.)+\p{L} | No | Nos | Art | Sec | Co | Ch
          | (?i: mrs? | ms | dr | prof | sr | jr | st | mt | vs | etc | cf | al | figs? | eqs? | pp?
               | vol | inc | ltd | corp | approx | dept | gen | sen | rep | gov | rev | hon | capt
               | lt | col | sgt | jan | feb | aug | sept | oct | nov | dec | bzw | ca | nr | mme
               | mlle | abb | abs | allg | bd | bspw | bzgl | evtl | geb | gem | ggf | hrsg | inkl
               | kap | lfd | mio | mrd | sog | str | usw | vgl | zzgl | sra | dra | pág | núm | dott
               | bijv | blz | dhr | mevr | např | tzv | tzw | tj | np | ул | стр | рис | см ) )
      | (?<![^\n]) [ \t]{0,8} \d{1,3}
    ) \."""
)
# Many languages write an ordinal with a full stop. An article or a month gives it away.
_BEFORE_ORDINAL = regex.compile(
    r"""(?rix) \b(?: am | im | vom | zum | zur | beim | ins | d(?:er|ie|as|e[mns])
        | (?:s?ein|ihr|unser|mein|jed|dies)(?:e[mnrs]?)? | dne ) \s \d{1,3}"""
)
_AFTER_ORDINAL = re.compile(
    r"""\s+(?: Januar | Jänner | Februar | März | April(?=\ \d{4}) | Mai | Juni | Juli | Oktober
        | (?:August|September|November)(?=\ \d{4}) | Dezember | Jahrhunderts? | Jh | Auflage | Mal
        | Klasse | Platz | Stock | Liga | Bundesliga | Weltkriegs? | Quartals? )\b""",
    re.VERBOSE,
)
_SPACED_ABBREVIATION = re.compile(r"(?<!\w)[^\W\d]\.[ \xa0\u202f][^\W\d]{1,2}\.")


def is_abbreviation(text: str, stop: int) -> bool:
    """Whether the sentence goes on after the stop character at `stop`."""
    word = text[max(stop - _LONGEST_ABBREVIATION - 1, 0) : stop]
    if len(word) > _LONGEST_ABBREVIATION and word.isascii() and word.isalpha():
        return False
    if _ABBREVIATION.match(text, max(stop - 16, 0), stop + 1):
        return True
    return (word[-1:].isdigit() or word[-2:-1].isspace()) and _goes_on(text, stop)


def _goes_on(text: str, stop: int) -> bool:
    """Whether the stop after a number or a lone letter is that of `am 3. Juni` or `z. B.`."""
    if text[stop] != ".":
        return False
    if not text[stop - 1].isdigit():
        return _SPACED_ABBREVIATION.search(text, max(stop - 4, 0), stop + 5) is not None
    if text[stop - 3 : stop].isdigit() and text[stop - 4 : stop - 3].isdigit():
        return False
    after = text[stop + 1 : stop + 3]
    return (
        (after[:1] == " " and after[1:].islower())
        or _AFTER_ORDINAL.match(text, stop + 1) is not None
        or _BEFORE_ORDINAL.match(text, max(stop - 16, 0), stop) is not None
    )
