"""Word's equations and MathML, written as TeX. Signs stay the characters that they are."""

from xml.etree.ElementTree import Element

from .xml import attribute

# Word names the arguments of a construct. MathML gives them in order.
_WORD = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{e}^{{{sup}}}",
    "sSub": "{e}_{{{sub}}}",
    "sSubSup": "{e}_{{{sub}}}^{{{sup}}}",
    "sPre": "{{}}_{{{sub}}}^{{{sup}}}{e}",
    "rad": r"\sqrt[{deg}]{{{e}}}",
    "nary": "{sign}_{{{sub}}}^{{{sup}}} {e}",
    "func": "{fName} {e}",
    "limLow": "{e}_{{{lim}}}",
    "limUpp": "{e}^{{{lim}}}",
    "bar": r"\overline{{{e}}}",
    "acc": r"\overset{{{sign}}}{{{e}}}",
}
_DEFAULT_SIGNS = {"nary": "∫", "acc": "^"}
_MATHML = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "msup": "{}^{{{}}}",
    "msub": "{}_{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "mover": "{}^{{{}}}",
    "munder": "{}_{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}
_SEPARATORS = {"m": r" \\ ", "eqArr": r" \\ ", "mtable": r" \\ ", "mr": " & ", "mtr": " & "}
ANNOTATIONS = ("annotation", "annotation-xml")


def from_word(element: Element) -> str:
    """An element of Office Math."""
    tag = element.tag
    if tag == "t":
        return element.text or ""
    children = [child for child in element if not child.tag.endswith("Pr") and child.tag != "del"]
    texts = [from_word(child) for child in children]
    if tag == "d":
        opener, between, closer = (
            attribute(element.find(f"dPr/{name}Chr"), "val", usual)
            for name, usual in (("beg", "("), ("sep", "|"), ("end", ")"))
        )
        return opener + between.join(texts) + closer
    if tag not in _WORD:
        return _SEPARATORS.get(tag, "").join(texts)
    arguments = dict.fromkeys(["num", "den", "e", "sup", "sub", "deg", "fName", "lim"], "")
    arguments.update((child.tag, text) for child, text in zip(children, texts, strict=True))
    sign = attribute(element.find(f"{tag}Pr/chr"), "val", _DEFAULT_SIGNS.get(tag, ""))
    written = _WORD[tag].format(sign=sign, **arguments)
    return written.replace("_{}", "").replace("^{}", "").replace(r"\sqrt[]", r"\sqrt")


def from_mathml(element: Element) -> str:
    """An element of MathML, without its annotations."""
    texts = [from_mathml(child) for child in element if child.tag not in ANNOTATIONS]
    template = _MATHML.get(element.tag, "")
    if template and len(texts) == max(template.count("{}"), 2):
        return template.format(*texts)
    loose = [element.text, *(child.tail for child in element)]
    pieces = [piece.strip() for piece in (*loose, *texts) if piece and piece.strip()]
    inner = _SEPARATORS.get(element.tag, " ").join(pieces)
    if element.tag == "mfenced":
        return element.get("open", "(") + ", ".join(pieces) + element.get("close", ")")
    return rf"\sqrt{{{inner}}}" if element.tag == "msqrt" else inner
