"""The names of the months. Those of `calendar` would change with the machine's locale."""

from functools import lru_cache

from .text.folding import plain

# In lower case and without accents. The English name comes first.
_NAMES = (
    "january jan januar janvier enero gennaio janeiro januari stycznia tammikuuta января",
    "february feb februar fevrier febrero febbraio fevereiro februari lutego helmikuuta февраля",
    "march mar marz mars marzo marco maart mrt marca maaliskuuta марта",
    "april apr avril abril aprile kwietnia huhtikuuta апреля",
    "may mai mayo maggio maio mei maj toukokuuta мая",
    "june jun juni juin junio giugno junho czerwca kesakuuta июня",
    "july jul juli juillet julio luglio julho lipca heinakuuta июля",
    "august aug aout agosto augustus augusti sierpnia elokuuta августа",
    "september sep sept septembre septiembre settembre setembro wrzesnia syyskuuta сентября",
    "october oct oktober octobre octubre ottobre outubro pazdziernika lokakuuta октября",
    "november nov novembre noviembre novembro listopada marraskuuta ноября",
    "december dec dezember decembre diciembre dicembre dezembro grudnia joulukuuta декабря",
)
_SHORTEST_NAME = 3

MONTH_NUMBERS = {name: number for number, row in enumerate(_NAMES, 1) for name in row.split()}
ENGLISH_MONTHS = tuple(row.split()[0] for row in _NAMES)


@lru_cache(maxsize=256)
def month_number(word: str) -> int | None:
    """The month that `word` names, shortens or starts like, as `févr` and `martie` do."""
    word = plain(word)
    for start in (word[:length] for length in range(len(word), _SHORTEST_NAME - 1, -1)):
        if start in MONTH_NUMBERS:
            return MONTH_NUMBERS[start]
        if numbers := {n for name, n in MONTH_NUMBERS.items() if name.startswith(start)}:
            return numbers.pop() if len(numbers) == 1 else None
    return None
