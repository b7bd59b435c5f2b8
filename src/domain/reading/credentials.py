"""Tells a file that holds keys or passwords from one that only talks about them.

In settings, any value under a name such as `password` counts, unless it is a placeholder. In code,
only a string that looks generated does. In prose, only a private key or a provider's token does.
"""

import re

SEARCHED_BYTES = 1 << 20
"""How much of a file's start is looked at."""

_NAMES = re.compile(
    r"(?:.*\.)?env(?:\.(?:local|dev|development|prod|production|stage|staging|test|bak))?"
    r"|[._]?(?:netrc|pgpass|htpasswd|git-credentials|kubeconfig)|id_(?:rsa|dsa|ecdsa|ed25519)"
    r"|(?:.*[._-])?(?:credentials?|secrets?|passwords?)\.(?:json|ya?ml|toml|ini|csv)"
    r"|.*[._-](?:credentials|passwords)\.txt"
    r"|\.?(?:credentials|secrets?|passwords)(?:\.txt)?|.*\.(?:tfstate|tfvars)(?:\.backup|\.json)?"
)
_PROSE = "md markdown mdx txt text rst adoc org tex html htm xhtml vtt srt sbv eml mbox log jsonl"
_CODE = (
    "py pyi ipynb js jsx mjs ts tsx go rs java kt c h cc cpp hpp cs rb php swift scala"
    " sql diff patch"
)
_PROSE_SUFFIXES, _CODE_SUFFIXES = set(_PROSE.split()), set(_CODE.split())
_TABLE_SUFFIXES = {"csv", "tsv"}
_PROSE_NAMES = {"readme", "install", "changelog", "changes", "news", "faq", "contributing"}

_KEY_HEADER = r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----"
_OPENS_WITH_KEY = re.compile(rf"\s*+(?:{_KEY_HEADER}|PuTTY-User-Key-File-)")
_ANY_KEY = re.compile(_KEY_HEADER)
# Each starts with a literal, which is quick to look for.
_TOKENS = [
    re.compile(pattern)
    for pattern in (
        rf"{_KEY_HEADER}(?s:.{{0,200}}?)[A-Za-z0-9+/]{{60}}",
        r"AGE-SECRET-KEY-1[A-Z0-9]{50}",
        r"AKIA(?<![\w+/]AKIA)[A-Z2-7]{16}\b",
        r"ghp_[A-Za-z0-9]{36}\b",
        r"github_pat_\w{50,255}",
        r"xox[abp]-\d{8,20}-[\w-]{20,200}",
        r"sk-(?:ant|proj)-[\w-]{40,255}",
        r"sk_live_[A-Za-z0-9]{24,255}",
    )
]
_SAMPLE_TOKEN = re.compile(r"(?i)example|x{6}|abcdef|123456")
_SECRET_WORD = re.compile(
    r"pass(?:word|wd|phrase)|_pass\b|_pwd|secret|token|_auth|(?:api|access|account|private)[_.-]?key"
    r'|key-data|"auth(?=")'
)
_ASSIGNED_VALUE = re.compile(
    r"""(?:[_.-]?key(?:_base)?)?
    (?: (?P<closed>["'])? [ \t]*+ (?: := | => | [:=] | > ) [ \t]*+
      # As in define('NAME', ...), in a pair of a name and a value, or in a Dockerfile.
      | (?P<loosely> ["'],[ \t]*+ | ["']?\s++value[:=][ \t]*+ | [ \t]++ ) )
    (?: (?P<quote>["']) (?P<quoted>[^"'\n]{4,500}+) (?P=quote) | (?P<bare>[^\s"'<;,]{4,500}+) )
    (?= [ \t]*+ (?: [\r\n,;#})/] | </ | \Z ) )""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_A_SENTENCE = re.compile(r"[a-z](?<!export)(?<!\bset)(?<!\benv) \Z")
_SETTING = re.compile(r"^[\w.-]++ ?=", re.MULTILINE)
_LONGEST_NAME = 80
_LONGEST_PLAIN_WORD = 11
_PASSWORD_IN_URL = re.compile(r"://[^\s:/@]{0,100}+:([^\s/@]{3,200}+)@")
_PLACEHOLDER = re.compile(
    r"^[%{(\[!*&|>~`]|^\$(?:[{(]|[a-z_]+\d?$)|^\.{0,2}/|://|^[\w.]+\(.*\)|^\W+$|^\d{1,5}$"
    r"|example|sample|dummy|placeholder|change.?me"
    r"|your|xxx|\*\*\*|\.\.\.|redacted|replace|todo"
    r"|^(?:(?:my|a|the)[_-]?)?(?:pass(?:word|wd)?|secret|token|(?:api[_-]?)?key)$"
    r"|^(?:true|false|null|none|string|text|required|optional|read|write|hidden|test)$",
    re.IGNORECASE,
)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])\S{20,}")
_MIXED = re.compile(r"(?=.*\d\D+\d)(?=.*[a-z])(?=.*[A-Z])\S{10,}")
_PASSWORD_COLUMN = re.compile(
    r'(?:^|[,;\t])"?(?:(?:login.)?password|secret access key)"?(?:[,;\t]|$)'
)


def holds_credentials(name: str, head: bytes) -> bool:
    """Whether the file of that `name`, which starts with `head`, has a key or a password in it."""
    name = name.lower()
    # Secrets are ASCII, and dropping NULs shows them in UTF-16 too.
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    if _NAMES.fullmatch(name) or _OPENS_WITH_KEY.match(text):
        return True
    tokens = (found[0] for pattern in _TOKENS for found in pattern.finditer(text))
    if any(not _SAMPLE_TOKEN.search(token) for token in tokens):
        return True
    suffix = name.rpartition(".")[2]
    if (suffix in _PROSE_SUFFIXES and not _is_list_of_settings(text)) or name in _PROSE_NAMES:
        return False
    if suffix in _TABLE_SUFFIXES:
        return _PASSWORD_COLUMN.search(text.partition("\n")[0].strip().lower()) is not None
    in_urls = filter(_is_real, _PASSWORD_IN_URL.findall(text))
    if suffix in _CODE_SUFFIXES:
        return _assigns_secret(text, is_code=True) or any(map(_looks_generated, in_urls))
    return bool(_ANY_KEY.search(text)) or _assigns_secret(text, is_code=False) or any(in_urls)


def _is_list_of_settings(text: str) -> bool:
    """Whether most of the first lines are `NAME=value`, whatever the file's suffix says."""
    head = text[:1000]
    lines = [line for line in head.splitlines() if line.strip() and line[0] not in "#["]
    return 2 * len(_SETTING.findall(head)) > len(lines)


def _assigns_secret(text: str, *, is_code: bool) -> bool:
    lower = text.lower()
    for word in _SECRET_WORD.finditer(lower):
        assigned = _ASSIGNED_VALUE.match(text, word.end())
        if assigned is None or not _is_real(value := assigned["quoted"] or assigned["bare"]):
            continue
        if is_code and not assigned["quote"]:
            continue
        # Data calls any word a token, and code and sentences call anything a password.
        if word[0] in ("token", '"auth'):
            is_secret = bool(_RANDOM.fullmatch(value)) and not assigned["loosely"]
        elif is_code or assigned["loosely"] or not _opens_setting(lower, word.start(), assigned):
            is_secret = _looks_generated(value)
        elif "pass" in word[0] and " " not in value:
            is_secret = not _is_label(value)
        else:
            is_long_word = len(value) > _LONGEST_PLAIN_WORD and " " not in value
            is_secret = any(map(str.isdigit, value)) or (is_long_word and not _is_label(value))
        if is_secret:
            return True
    return False


def _opens_setting(text: str, position: int, assigned: re.Match[str]) -> bool:
    """Whether the name at `position` is a setting's, and not a word of a sentence or a string."""
    before = text[max(position - _LONGEST_NAME, 0) : position]
    before = before.rstrip("abcdefghijklmnopqrstuvwxyz0123456789_.-")
    if before.endswith(('"', "'")):
        return bool(assigned["closed"]) or assigned[0].startswith("=")
    return _IN_A_SENTENCE.search(before) is None


def _looks_generated(value: str) -> bool:
    return bool(_RANDOM.fullmatch(value) or _MIXED.fullmatch(value))


def _is_real(value: str) -> bool:
    return _PLACEHOLDER.search(value) is None


def _is_label(value: str) -> bool:
    """Whether a value is a word for people, as in a file of translations."""
    return not value.isascii() or (value.rstrip(":?").isalpha() and value.istitle())
