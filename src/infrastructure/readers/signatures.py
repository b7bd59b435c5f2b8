"""What a file is by its content, and what to tell the user if no row of the table reads that."""

import io
import re

from ...domain.base.errors import InputError
from .refusals import encrypted

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_STATED_ELSEWHERE = 0xFFFFFFFF
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
_MEDIA_TYPES = {
    "application/epub+zip": "epub",
    f"{_OPEN_DOCUMENT}text": "odt",
    f"{_OPEN_DOCUMENT}presentation": "odp",
    f"{_OPEN_DOCUMENT}graphics": "odp",
    f"{_OPEN_DOCUMENT}spreadsheet": "ods",
}
_ZIP_MEMBERS = {
    "word/": "docx",
    "ppt/": "pptx",
    "xl/": "xlsx",
    "meta-inf/container.xml": "epub",
    "visio/": "visio",
    "index/document.iwa": "iwork",
    "index.zip": "iwork",
}
_OLE_STREAMS = {
    "EncryptedPackage": "encrypted",
    "EncryptedSummary": "encrypted",
    "WordDocument": "doc",
    "PowerPoint Document": "ppt",
    "Workbook": "xls",
    "Book": "xls",
    "__properties_version1.0": "msg",
    "VisioDocument": "visio",
}
_UNPACK = "Unpack it, and give the files in it."
_TRANSCRIBE = "Transcribe it, and give the transcript."
_PICTURE = "If it shows text, save it as PNG and use --ocr."
_AS_PDF = "Give its text, or a PDF of it."
_EXPORT = "Export it as CSV or JSON Lines."
# A kind, its first bytes, its name, and what to do.
_OTHERS = (
    ("zip", None, "a zip archive", _UNPACK),
    ("visio", None, "a Visio drawing", "Export it as PDF."),
    ("iwork", None, "a Pages, Numbers or Keynote file", "Export it as DOCX, XLSX or PPTX."),
    ("ole", None, "a Windows compound file that is encrypted, damaged or no document", _AS_PDF),
    ("gzip", rb"\x1f\x8b\x08", "a gzip archive", _UNPACK),
    ("bzip2", rb"BZh\d1AY&SY", "a bzip2 archive", _UNPACK),
    ("xz", rb"\xfd7zXZ\0", "an xz archive", _UNPACK),
    ("zstd", rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    ("7z", rb"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", _UNPACK),
    ("rar", rb"Rar!\x1a\x07", "a RAR archive", _UNPACK),
    ("tar", rb".{257}ustar(?:\0|  \0)", "a tar archive", _UNPACK),
    ("png", rb"\x89PNG\r\n", "a PNG picture", _PICTURE),
    ("jpeg", rb"\xff\xd8\xff", "a JPEG picture", _PICTURE),
    ("gif", rb"GIF8[79]a.{0,7}\0", "a GIF picture", _PICTURE),
    ("tiff", rb"II\*\0[^\0]\0\0\0|II\*\0..[\0-\x08]\0|MM\0\*", "a TIFF picture", _PICTURE),
    ("webp", rb"RIFF....WEBP", "a WebP picture", _PICTURE),
    ("heif", rb"\0\0..ftyp(?:hei[cx]|mif1|avif)", "a HEIF picture", _PICTURE),
    ("mp4", rb"\0\0..ftyp", "an MP4 or QuickTime recording", _TRANSCRIBE),
    ("mp3", rb"ID3[\2-\4]\0|\xff[\xfb\xf3\xf2]", "an MP3 recording", _TRANSCRIBE),
    ("wav", rb"RIFF....(?:WAVE|AVI )", "a WAV or AVI recording", _TRANSCRIBE),
    ("ogg", rb"OggS\0|fLaC[\0\x80]", "an Ogg or FLAC recording", _TRANSCRIBE),
    ("webm", rb"\x1a\x45\xdf\xa3", "a WebM or Matroska recording", _TRANSCRIBE),
    ("sqlite", rb"SQLite format 3\0", "an SQLite database", _EXPORT),
    ("parquet", rb"PAR1\x15", "a Parquet table", _EXPORT),
    ("pst", rb"!BDN....SM", "an Outlook mailbox", "Export its messages as MSG or mbox."),
    ("mobi", rb".{60}BOOKMOBI", "a Kindle book", "Convert it to EPUB."),
    ("djvu", rb"AT&TFORM", "a DjVu document", "Convert it to PDF."),
    ("wordperfect", rb"\xffWPC", "a WordPerfect document", "Save it as DOCX."),
    ("program", rb"\x7fELF|MZ\x90\0|\xcf\xfa\xed\xfe", "a compiled program", "Give its source."),
)
# A letter may start with `From:` too, but only a program writes a MIME version.
_MAIL = re.compile(rb"(?i)(?:[\w-]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+){0,200}?MIME-Version: *1")
MAILBOX_LINE = re.compile(rb"^From [^\n]*\d:\d\d[^\n]*+\n(?=[!-9;-~]++:)", re.MULTILINE)
"""Opens each message of an mbox: a sender and a time, with a header below."""
# Git writes its patches as a mailbox.
_PATCH = re.compile(rb"From [0-9a-f]{40} ")
_LONGEST_MEDIA_TYPE = 100
_HEAD_BYTES = 1 << 16
_SPREADSHEET_XML = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s*+<[?!][^>]*+>)*+\s*+"
    rb"<(?:\w+:)?Workbook\b[^>]*urn:schemas-microsoft-com:office:spreadsheet"
)
_UTF16_STARTS = {
    rb"\xff\xfe|\xfe\xff": "utf-16",
    rb"(?:[!-~]\0){2}": "utf-16-le",
    rb"(?:\0[!-~]){2}": "utf-16-be",
}


def kind_of(data: bytes) -> str | None:
    """Return the format that `data` shows, or a kind that `refusal` knows. `None` for text."""
    if data.startswith(_ZIP):
        return _kind_of_zip(data)
    if data.startswith(_OLE):
        return _kind_of_compound_file(data)
    if data[:16].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return "rtf"
    if MAILBOX_LINE.match(data[:1000].removeprefix(b"\xef\xbb\xbf")) and not _PATCH.match(data):
        return "mbox" if MAILBOX_LINE.search(data, len(b"From ")) else "eml"
    if _MAIL.match(data) or _MAIL.match(from_utf16(data[:_HEAD_BYTES])):
        return "eml"
    if is_spreadsheet_xml(data):
        return "xls"
    if data[:300].replace(b"\n", b" ").replace(b"\r", b" ").decode("latin-1").isprintable():
        return None
    return next(
        (kind for kind, start, *_ in _OTHERS if start and re.match(start, data, re.S)), None
    )


def is_spreadsheet_xml(data: bytes) -> bool:
    """Whether `data` is an XML Spreadsheet 2003."""
    return _SPREADSHEET_XML.match(from_utf16(data[:_HEAD_BYTES])) is not None


def from_utf16(data: bytes) -> bytes:
    """Return `data` in UTF-8 if it opens with a BOM or Latin letters in UTF-16, else as it is."""
    for start, encoding in _UTF16_STARTS.items():
        if re.match(start, data):
            return data.decode(encoding, "replace").encode()
    return data


def refusal(kind: str) -> InputError:
    """Return the error for a `kind` of file that chunkfit does not read."""
    for other, _, name, advice in _OTHERS:
        if other == kind:
            return InputError(f"is {name}, which chunkfit does not read. {advice}", "unsupported")
    if kind == "encrypted":
        return encrypted()
    return InputError("is a damaged zip archive or office file. Download or save it again.")


def _kind_of_zip(data: bytes) -> str:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name.lower().replace("\\", "/") for name in archive.namelist()]
            if any(member.flag_bits & 1 for member in archive.infolist()):
                return "encrypted"
            if _is_inner_archive(data, archive.start_dir):
                return "damaged"
            media_type = ""
            if "mimetype" in names and archive.getinfo("mimetype").compress_type in (0, 8):
                media_type = archive.open("mimetype").read(_LONGEST_MEDIA_TYPE).decode()
    except Exception:  # zipfile raises many kinds of error for damage.
        return "damaged"
    by_type = (kind for start, kind in _MEDIA_TYPES.items() if media_type.startswith(start))
    by_name = (k for start, k in _ZIP_MEMBERS.items() if any(n.startswith(start) for n in names))
    return next(by_type, None) or next(by_name, "zip")


def _is_inner_archive(data: bytes, directory: int) -> bool:
    """Whether a zip's `directory` is not where its own record says.

    If a file is cut off, the last directory in it may be that of a workbook which it embeds.
    """
    record = data.rfind(_ZIP[1])
    stated = int.from_bytes(data[record + 16 : record + 20], "little")
    return stated not in (directory, _STATED_ELSEWHERE)


def _kind_of_compound_file(data: bytes) -> str:
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            return next((k for name, k in _OLE_STREAMS.items() if container.exists(name)), "ole")
    except Exception:  # olefile raises many kinds of error for damage.
        return "ole"
