"""From a label to a codec."""

import pytest

from chunkfit.infrastructure.readers.decoding import decode, labelled
from tests.reading import text_of


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [
        ("iso-8859-8-i", "שלום".encode("iso8859-8"), "שלום"),
        ("ks_c_5601-1987", "똠방".encode("cp949"), "똠방"),
        ("latin1", b"\x80", "€"),
        ("gb2312", "𠀀镕".encode("gb18030"), "𠀀镕"),
        ("iso-2022-jp", b"\x1b$B-!-j2q\x1b(B!", "①㈱会!"),
        ("euc-jp", b"\xad\xa1\xb2\xf1", "①会"),
        ("utf-7", b"+AOk-", "é"),
    ],
)
def test_a_label_means_what_browsers_and_mail_programs_take_it_for(label, data, text):
    found = decode(data, labelled(label))
    assert (found.text, found.notices) == (text, [])


@pytest.mark.parametrize("label", ["unknown-8bit", "base64", "", "a\0"])
def test_a_label_that_names_no_encoding(label):
    assert labelled(label) is None


def test_a_form_feed_is_no_reason_to_warn():
    assert text_of("a.txt", b"Page one\n\fPage two") == "Page one\n\fPage two"
