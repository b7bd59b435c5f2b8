"""What RTF's control words mean, by the names that a DOCX has."""

SKIPPED = frozenset(
    [
        "colortbl",
        "pict",
        "nonshppict",
        "shprslt",
        "sp",
        "nonesttables",
        "listtable",
        "listoverridetable",
        "revtbl",
        "ftnsep",
        "ftnsepc",
        "ftncn",
        "aftnsep",
        "aftnsepc",
        "aftncn",
        "xe",
        "tc",
        "txe",
        "pn",
        "mmathPict",
    ]
)
"""Groups that hold no text of the document, besides those that start with `\\*` and are unknown."""
ENTERED = frozenset(["shpinst", "formfield", "ud", "do", "nesttableprops", "cs"])
"""Groups that start with `\\*` and are read all the same."""
GATHERED = frozenset(
    ["fonttbl", "stylesheet", "fldinst", "listtext", "pntext", "atnauthor", "info"]
) | {"title", "author", "creatim"}
"""Groups whose text is a name or an instruction."""
SEPARATE_TEXTS = {
    **dict.fromkeys(["header", "headerl", "headerr", "headerf"], "header"),
    **dict.fromkeys(["footer", "footerl", "footerr", "footerf"], "footer"),
    **dict.fromkeys(["shptxt", "dptxbxtext"], "txbxContent"),
    "footnote": "footnote",
    "annotation": "comment",
}
ENDS_PARAGRAPH = frozenset(["par", "\n", "\r", "sect", "page"])
SWITCHES = {"b": "b", "i": "i", "strike": "strike", "v": "vanish", "deleted": "del"}
SHIFTS = {"super": "superscript", "sub": "subscript", "nosupersub": "baseline"}
MOVES = {"up": 1, "dn": -1}
USUAL_MOVE, USUAL_SIZE = 6, 24
"""In half points, where the file gives no number."""
OF_PARAGRAPH = {"s": "pStyle", "outlinelevel": "outlineLvl", "ilvl": "ilvl", "intbl": "inTable"}
MERGES = {"clvmgf": "restart", "clvmrg": "continue"}
CODE_PAGES = {
    0: "cp1252",
    77: "mac-roman",
    128: "cp932",
    129: "cp949",
    134: "gb18030",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    2: "latin-1",
}
"""The encoding of a font, by its `fcharset`."""
