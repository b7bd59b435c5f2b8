"""Numbers and dates under a sheet's format codes."""

import random
import re

import pytest

from benchmarks.cell_formats import number, number_code
from chunkfit.infrastructure.readers.documents.cell_formats import as_shown, text_as_shown


@pytest.mark.parametrize(
    ("stored", "code", "shown"),
    [
        ("0.30000000000000004", "General", "0.3"),
        ("2.5", "0", "3"),
        ("1234567.891", "#,##0.00", "1,234,567.89"),
        ("-0.256", "0.0%", "-25.6%"),
        ("-5", "0;[Red]0", "-5"),
        ("-5", '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_)', "$(5)"),
        ("0", '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_)', "-"),
        ("5", "[$€-407] 0.0#", "€ 5.0"),
        ("1500000", '0.0,,"M"', "1.5M"),
        ("5551234", "[<=9999999]###-####;(###) ###-####", "555-1234"),
        ("12345", "0.00E+00", "1.23E+04"),
        ("1.75", "# ?/?", "1 3/4"),
        ("0.3", "# ?/8", "2/8"),
        ("7", ";;;", "7"),
        ("45352.5625", "dddd, mmmm d, yyyy h:mm AM/PM", "Friday, March 1, 2024 1:30 PM"),
        ("1.5", "[h]:mm:ss", "36:00:00"),
        ("0.000712", "mm:ss.0", "01:01.5"),
        ("1", "yyyy-mm-dd", "1900-01-01"),
        ("-1", "yyyy-mm-dd", "-1"),
        ("-2.5", '0.0" (°C)"', "-2.5 (°C)"),
        ("-120", "#,##0\\.\\-", "-120.-"),
        ("-1234", '#,##0;"▲"#,##0', "▲1,234"),
        ("-2500", '[<=-1000]0.0,"K";0', "-2.5K"),
        ("-1E-13", "#,##0.00", "0.00"),
        ("639981234", '0#" "##" "##" "##" "##', "06 39 98 12 34"),
        ("1.5", '# ?/?" in"', "1 1/2 in"),
        ("1.5", "?/?", "3/2"),
        ("999960", "##0.0E+0", "1.0E+6"),
        ("0.00001", "General", "0.00001"),
        ("1234567890123456", "General", "1234567890123456"),
        ("0.5", 'd "days" h:mm', "0 days 12:00"),
        ("-0.0625", "[h]:mm", "-1:30"),
        ("60", "yyyy-mm-dd", "1900-02-29"),
        ("2958465", "yyyy-mm-dd", "9999-12-31"),
        ("2958466", "yyyy-mm-dd", "2958466"),
        ("45000", '[$-411]ggge"年"m"月"d"日"(aaa)', "令和5年3月15日(水)"),
        ("45000", "[$-1060401]d/m/yyyy", "2023-03-15"),
        ("-12.5", "0.0 days", "-12.5"),
        ("12.5", '0" kg', "12.5"),
        ("n/a", "0.0", "n/a"),
    ],
)
def test_numbers_are_as_the_sheet_shows_them(stored, code, shown):
    assert as_shown(stored, code) == shown


def test_a_code_sets_its_words_around_a_text():
    assert text_as_shown("B7", '0;-0;0;"No. "@') == "No. B7"


def test_a_number_never_reads_as_its_opposite():
    chance = random.Random(1)
    for _ in range(2000):
        code, size = number_code(chance), abs(number(chance))
        if re.search(r"(?<![/\d])0*[1-9]", (shown := as_shown(repr(size), code)).partition("E")[0]):
            assert as_shown(repr(-size), code) != shown, code


def test_any_code_gives_some_text():
    chance = random.Random(1)
    pieces = [*'00##?.,%/;@ "\\[]_*ymdhsegb8', "E+", "[h]", "[<1]", "AM/PM", "General", "aaa"]
    for _ in range(5000):
        code = "".join(chance.choices(pieces, k=chance.randint(1, 7)))
        assert as_shown(chance.choice(["0", "-1.5", "45000.25", "1e308", "5e-324"]), code), code
