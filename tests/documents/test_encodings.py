"""From bytes to text, by a label or without one."""

import pytest

from chunkfit import DocumentChunker, InputError
from chunkfit.infrastructure.readers.charsets import labelled
from chunkfit.infrastructure.readers.decoding import decode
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


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Prom odpływa o szóstej, a psy podróżują bezpłatnie. Proszę się nie spóźnić."),
        ("cp1252", "Le bac part à six heures, et les chiens voyagent gratis. C’est très bien."),
        ("cp1253", "Το πλοίο φεύγει στις έξι και τα σκυλιά ταξιδεύουν δωρεάν."),
        ("cp1254", "Vapur saat altıda kalkıyor ve köpekler ücretsiz gidiyor. Geç kalmayın."),
        ("cp1255", "המעבורת יוצאת בשעה שש והכלבים נוסעים בחינם."),
        ("cp1256", "تغادر العبارة في الساعة السادسة وتسافر الكلاب مجانا"),
        ("big5", "渡輪六點開出，小狗可以免費搭乘，請準時到達。"),
    ],
)
def test_a_legacy_encoding_is_read_with_no_warning_on_chunks(encoding, text):
    (chunk,) = DocumentChunker().split_file(text.encode(encoding), name="a.txt")
    assert (chunk.text, chunk.warnings) == (text, ())


@pytest.mark.parametrize(
    "text",
    ["東京の会議です。" * 9, "The ferry leaves at six. " * 99 + "Café, naïve."],
    ids=["Japanese", "English"],
)
def test_utf8_with_a_stray_byte_is_refused_and_never_garbled(text):
    data = text.encode() + b" It\x92s late."
    with pytest.raises(InputError, match="--encoding") as raised:
        decode(data)
    assert raised.value.code == "encoding"
    assert decode(data, "utf-8").text.startswith(text)


def test_a_reading_on_little_evidence_says_so():
    assert "--encoding" in str(decode("Zoë: déjà vu\n".encode("cp1252")).notices[0])


def test_source_code_is_read_in_the_encoding_that_it_declares():
    assert "ś" in text_of("a.py", "# coding: cp1250\nx = 'ś'".encode("cp1250"))
