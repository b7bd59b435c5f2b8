"""Web pages and office files of known text, in the layouts that people design."""

_ODT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {names} office:version="1.2"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles>
<style:style style:name="p" style:family="paragraph">
<style:paragraph-properties fo:margin-bottom="0.2cm" {paragraph}/></style:style>
<style:style style:name="small" style:family="paragraph">
<style:text-properties fo:font-size="9pt"/></style:style>
<style:style style:name="box" style:family="graphic"><style:graphic-properties
 style:wrap="parallel" style:horizontal-pos="right" style:horizontal-rel="paragraph"
 fo:margin-left="0.4cm" fo:padding="0.2cm" fo:border="0.5pt solid #000000"/></style:style>
<style:style style:name="cell" style:family="table-cell">
<style:table-cell-properties fo:padding="0.2cm" fo:border="0.5pt solid #000000"/></style:style>
<style:page-layout style:name="page"><style:page-layout-properties fo:margin="2cm">
<style:columns fo:column-count="{columns}" fo:column-gap="0.8cm"/>
</style:page-layout-properties></style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page"/>
</office:master-styles><office:body><office:text>{body}</office:text></office:body>
</office:document>"""
_NAMESPACES = {
    **{name: name for name in ("office", "style", "text", "table")},
    "draw": "drawing",
    "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
}
_CARDS = ".row{display:flex;gap:28px;margin:24px 0}.row>div{flex:1}big{font:bold 30px sans-serif}"
_CELLS = "table{border-collapse:collapse;width:100%}td{vertical-align:top;padding:6px 14px}"
_RULED = _CELLS + "td{border:1px solid}"
_SMALL = "font:11px sans-serif"


class Designs:
    """Fills layouts with what `say(n)` gives: the next n sentences."""

    def __init__(self, say):
        self.say = say

    def prose(self, count=1):
        return "".join(f"<p>{self.say(5)}</p>" for _ in range(count))

    def web(self, style, part, times):
        def make():
            body = "".join(part(n) for n in range(1, times + 1))
            return (
                "html",
                f"<meta charset=utf-8><style>body{{font:14px serif}}{style}</style>{body}",
            )

        return make

    def office(self, part, times, columns=1, paragraph=""):
        def make():
            names = " ".join(
                f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
                for short, name in _NAMESPACES.items()
            )
            body = "".join(part(n) for n in range(1, times + 1))
            return "fodt", _ODT.format(names=names, body=body, columns=columns, paragraph=paragraph)

        return make

    def aside(self, _):
        return f"<aside>{self.say(1)}</aside>{self.prose(2)}"

    def cards(self, count):
        def card(n):
            return f"<div><big>{17 * n}%</big><br><b>Share</b><br>{self.say(1)}</div>"

        return lambda _: (
            f"{self.prose()}<div class=row>{''.join(map(card, range(1, count + 1)))}</div>"
        )

    def captions(self, _):
        figure = "<div><div style='height:90px;background:#ccc'></div><small>{}</small></div>"
        before, row = self.prose(), "".join(figure.format(self.say(1)) for _ in range(3))
        return f"{before}<div class=row>{row}</div>"

    def chart(self, n):
        ticks = "".join(f"<text y={20 + 25 * k}>{100 - 20 * k}</text>" for k in range(6))
        axes = "<path d='M25 10V150H200' fill=none stroke=black />"
        caption = f"Figure {n}. {self.say(1)}"
        drawing = f"<svg width=210 height=160>{ticks}{axes}</svg>"
        return f"<figure>{drawing}{caption}</figure>{self.prose(3)}"

    def clauses(self, mark):
        return lambda n: f"<table><tr><td width=30>{mark.format(n)}<td>{self.say(1)}</table>"

    def lists(self, _):
        def cell():
            items = "".join(f"<li>{self.say(1)}" for _ in range(3))
            return f"<td width=50%><b>Topics</b><ul>{items}</ul>"

        return f"<table><tr>{cell()}{cell()}<tr>{cell()}{cell()}</table>{self.prose()}"

    def terms(self, n):
        return f"<table><tr><td width=110><b>Term {n}</b><td>{self.say(2)}</table>"

    def p(self, text, style="p"):
        return f'<text:p text:style-name="{style}">{text}</text:p>'

    def noted(self, n):
        text = self.p(self.say(1), "small")
        note = f"<text:note-citation>{n}</text:note-citation><text:note-body>{text}"
        note = f'<text:note text:note-class="footnote">{note}</text:note-body></text:note>'
        return self.p(f"{self.say(3)}{note} {self.say(5)}")

    def framed(self, _):
        box = f"<draw:text-box>{self.p(self.say(1), 'small')}</draw:text-box>"
        frame = f'<draw:frame draw:style-name="box" svg:width="5cm">{box}</draw:frame>'
        return self.p(frame + self.say(9))

    def celled(self, _):
        def cell():
            items = "".join(self.p(f"• {self.say(1)}") for _ in range(3))
            return f'<table:table-cell table:style-name="cell">{items}</table:table-cell>'

        rows = "".join(f"<table:table-row>{cell()}{cell()}</table:table-row>" for _ in range(2))
        columns = '<table:table-column table:number-columns-repeated="2"/>'
        return f"<table:table>{columns}{rows}</table:table>{self.p(self.say(3))}"

    def by_name(self):
        """For each layout, a function that gives a file's suffix and text."""
        justified, hanging = 'fo:text-align="justify"', 'fo:margin-left="2cm" fo:text-indent="-2cm"'
        left_margin = (
            f"body{{margin-left:170px}}aside{{float:left;margin-left:-165px;width:140px;{_SMALL}}}"
        )
        right_margin = (
            f"body{{margin-right:170px}}aside{{position:absolute;right:0;width:140px;{_SMALL}}}"
        )
        two = "body{columns:2;column-gap:30px}"
        figure = f"figure{{width:220px;margin:8px;break-inside:avoid;{_SMALL}}}"
        return {
            "one column": self.web("", lambda _: self.prose(), 16),
            "two columns": self.web(two, lambda _: self.prose(), 16),
            "three justified columns": self.web(
                "body{columns:3;text-align:justify}", lambda _: self.prose(), 16
            ),
            "four narrow columns": self.web(
                "body{columns:4;text-align:justify}", lambda _: self.prose(), 16
            ),
            "notes in the left margin": self.web(left_margin, self.aside, 8),
            "notes in the right margin": self.web(right_margin, self.aside, 8),
            "pull quotes": self.web(
                "aside{float:right;width:35%;margin:12px;font-size:19px}", self.aside, 8
            ),
            "centred cards": self.web(_CARDS + ".row{text-align:center}", self.cards(3), 6),
            "framed cards": self.web(
                _CARDS + ".row>div{border:1px solid;padding:8px}", self.cards(4), 6
            ),
            "captions side by side": self.web(_CARDS, self.captions, 6),
            "charts on the left": self.web(figure + "figure{float:left}", self.chart, 5),
            "charts in two columns": self.web(two + figure, self.chart, 5),
            "clauses .1": self.web(_CELLS, self.clauses(".{}"), 40),
            "lists in ruled cells": self.web(_RULED, self.lists, 4),
            "lists in open cells": self.web(_CELLS, self.lists, 4),
            "terms in the margin": self.web(_CELLS, self.terms, 24),
            "drop caps": self.web(
                "p::first-letter{initial-letter:3;margin-right:4px}", lambda _: self.prose(), 12
            ),
            "floated initials": self.web(
                "p::first-letter{float:left;font-size:46px;line-height:32px}",
                lambda _: self.prose(),
                12,
            ),
            "office: footnotes": self.office(self.noted, 14),
            "office: text frames": self.office(self.framed, 8),
            "office: footnotes in columns": self.office(self.noted, 14, 2, justified),
            "office: hanging clauses": self.office(
                lambda n: self.p(f"A-{n}<text:tab/>{self.say(1)}"), 40, 1, hanging
            ),
            "office: double spacing": self.office(self.noted, 8, 1, 'fo:line-height="200%"'),
            "office: lists in cells": self.office(self.celled, 4),
        }
