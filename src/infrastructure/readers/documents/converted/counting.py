"""The number of a list item, in the list's own numerals.

A system is named by a sample of it, as OpenDocument does: `a`, `I`, `一`, `01`, `1st`, `One`.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
_HEBREW_LETTERS = "אבגדהוזחטיכלמנסעפצקרשת"
_HEBREW_WORTHS = (*range(1, 10), *range(10, 100, 10), 100, 200, 300, 400)
_HEBREW = list(zip(_HEBREW_WORTHS, _HEBREW_LETTERS, strict=True))[::-1]
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "абвгдежзиклмнопрстуфхцчшщыэюя",
    "αβγδεζηθικλμνξοπρστυφχψω",
    _HEBREW_LETTERS,
    "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "ابجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
    "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ",
    "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ",
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん",
    "가나다라마바사아자차카타파하",
    "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
    "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह",
    "अआइईउऊऋऌऍऎएऐऑऒओऔ",
)
# After the last of these, a list goes on in digits.
_SERIES = (
    "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
    "❶❷❸❹❺❻❼❽❾❿",
    "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "甲乙丙丁戊己庚辛壬癸",
    "子丑寅卯辰巳午未申酉戌亥",
)
_HAN = "一二三四五六七八九"
_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_ENDINGS = {"one": "first", "two": "second", "three": "third", "ve": "fth"}
_ORDINAL_ENDINGS |= {"eight": "eighth", "nine": "ninth", "y": "ieth", "": "th"}
_LARGEST = 4000


def numeral(value: int, system: str) -> str:
    """`value` as a list counts. An unknown `system` gives digits."""
    if 0 < value < _LARGEST and system in _SYSTEMS:
        return _SYSTEMS[system](value)
    if value >= 0 and system.isdecimal():
        zero = ord(system[-1]) - unicodedata.decimal(system[-1])
        return "".join(chr(zero + int(digit)) for digit in str(value).zfill(len(system)))
    return str(value)


def _added_up(signs: Sequence[tuple[int, str]], value: int) -> str:
    text = ""
    for worth, letters in signs:
        times, value = divmod(value, worth)
        text += letters * times
    return text


def _letter(alphabet: str, value: int) -> str:
    rounds, place = divmod(value - 1, len(alphabet))
    return alphabet[place] * (rounds + 1)


def _in_series(series: str, value: int) -> str:
    return series[value - 1 : value] or str(value)


def _counted(digits: str, powers: str, zero: str, value: int, *, bare: int) -> str:
    """As Chinese counts. Numbers below `bare` have no "one" before ten, a hundred or a thousand."""
    text = ""
    for power, digit in reversed(list(enumerate(map(int, reversed(str(value)))))):
        if digit:
            is_bare = digit == 1 and power and value < bare
            text += ("" if is_bare else digits[digit - 1]) + ("", *powers)[power]
        elif value % 10**power and not text.endswith(zero):
            text += zero
    return text


def _in_words(value: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if value >= size:
            return f"{_in_words(value // size)} {name} {_in_words(value % size)}".rstrip()
    if value < 20:
        return ["", *_UNITS.split()][value]
    return f"{_TENS.split()[value // 10 - 2]}-{_in_words(value % 10)}".rstrip("-")


def _ordinal_in_words(value: int) -> str:
    words = _in_words(value)
    ending = next(ending for ending in _ORDINAL_ENDINGS if words.endswith(ending))
    return (words.removesuffix(ending) + _ORDINAL_ENDINGS[ending]).capitalize()


def _ordinal(value: int) -> str:
    endings = {} if 10 < value % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{value}{endings.get(value % 10, 'th')}"


_SYSTEMS: dict[str, Callable[[int], str]] = {
    **{a[0]: partial(_letter, a) for lower in _ALPHABETS for a in (lower, lower.upper())},
    **{series[0]: partial(_in_series, series) for series in _SERIES},
    "i": partial(_added_up, _ROMAN),
    "I": lambda value: _added_up(_ROMAN, value).upper(),
    "יא": lambda value: _added_up(_HEBREW, value).replace("יה", "טו").replace("יו", "טז"),
    "一": partial(_counted, _HAN, "十百千", "零", bare=20),
    "百一": partial(_counted, _HAN, "十百千", "", bare=_LARGEST),
    "一〇": lambda value: "".join(f"〇{_HAN}"[int(digit)] for digit in str(value)),
    "壹": partial(_counted, "壹贰叁肆伍陆柒捌玖", "拾佰仟", "零", bare=0),
    "貳": partial(_counted, "壹貳參肆伍陸柒捌玖", "拾佰仟", "零", bare=0),
    "壱": partial(_counted, "壱弐参四伍六七八九", "拾百阡", "", bare=0),
    "일": partial(_counted, "일이삼사오육칠팔구", "십백천", "", bare=_LARGEST),
    "1st": _ordinal,
    "One": lambda value: _in_words(value).capitalize(),
    "First": _ordinal_in_words,
    "*": partial(_letter, "*†‡§"),
}
