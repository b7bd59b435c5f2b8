"""The names of the months. Those of `calendar` would change with the machine's locale."""

# In lower case and without accents. The English name comes first.
_NAMES = (
    "january jan januar janvier enero gennaio janeiro januari",
    "february feb februar fevrier febrero febbraio fevereiro februari",
    "march mar marz mars marzo marco maart",
    "april apr avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june jun juni juin junio giugno junho",
    "july jul juli juillet julio luglio julho",
    "august aug aout agosto augustus augusti",
    "september sep sept septembre septiembre settembre setembro",
    "october oct oktober octobre octubre ottobre outubro",
    "november nov novembre noviembre novembro",
    "december dec dezember decembre diciembre dicembre dezembro",
)

MONTH_NUMBERS = {name: number for number, row in enumerate(_NAMES, 1) for name in row.split()}
ENGLISH_MONTHS = tuple(row.split()[0] for row in _NAMES)
