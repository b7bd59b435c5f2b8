"""Made-up invoices as web pages, each with the facts that a reader must keep."""

import random
from itertools import pairwise

_FIELDS = (
    "Invoice No.", "Invoice date", "Due date", "Customer ID", "Order", "Payment terms",
    "Bank Name", "Account No.", "Sort code", "Branch", "Contact", "Delivery",
)  # fmt: skip
_VALUES = ("{n}", "HB-{n}", "{day}/06/2025", "{word} Savings", "Net {day} days", "{word}")
_WORDS = ("Alder", "Birch", "Cedar", "Dunlin", "Egret", "Fulmar", "Gannet", "Heron", "Ibis", "Jay")
_GOODS = ("Shore power", "Fresh water", "Locker", "Crane hire", "Hull wash", "Diesel", "Mooring")
_DETAILS = ("Basic fee for each unit", "Berth: E{day}", "01.05.25-{day}.05.25", "Serial {n}")
_COLUMNS = ("Pos.", "Item", "Qty", "Discount", "Unit price", "Amount")
_OPTIONAL = ("Pos.", "Discount")
_LABEL_TYPES = ("<b>{}</b>", "<b>{}:</b>", "{}:", "<font size=1 color=#666666>{}</font>")
_LINE = "1px solid #000"
_CELL_BORDERS = (
    (f"border:{_LINE}", f"border:{_LINE}"),
    (f"border-bottom:{_LINE}", f"border-bottom:{_LINE}"),
    (f"border-top:{_LINE};border-bottom:{_LINE}", ""),
    ("background:#ddd", ""),
    (f"border:{_LINE}", f"border-left:{_LINE};border-right:{_LINE}"),
)
_CLOSING = (
    "Please pay within the agreed time and give the number of this invoice with your payment. "
    "Goods remain our property until they have been paid for in full by the customer."
)


class Invoice:
    """One invoice, whose design and figures follow from `seed`."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._label = self._random.choice(_LABEL_TYPES).format
        self.neighbours = []
        """Pairs of texts, of which the second belongs right after or right below the first."""
        self.items = []
        """For each line item, its cells by the title of their column."""
        self.headings = ["Invoice"]
        labels = self._random.sample(_FIELDS, len(_FIELDS))
        parts = [self._addresses(), self._fields(labels[:6]), self._items(), self._totals()]
        parts += [self._fields(labels[6:10]), f"<p>{_CLOSING}</p>"]
        parts.append("<p><b>Marit Solheim</b><br>Harbour Master</p>")
        font = f"{self._random.randint(11, 13)}px {self._random.choice(['serif', 'sans-serif'])}"
        style = f"body,td,th{{font:{font}}}th{{font-weight:bold}}table{{border-collapse:collapse}}"
        self.html = (
            f"<meta charset=utf-8><style>{style}</style><h1>Invoice</h1>{'<br>'.join(parts)}"
        )

    def _filled(self, pattern):
        pick = self._random
        return pattern.format(
            n=pick.randint(10**4, 10**8), day=pick.randint(10, 28), word=pick.choice(_WORDS)
        )

    def _amount(self):
        return f"{self._random.uniform(1, 3000):,.2f}"

    def _table(self, rows, attributes="width=100%"):
        cells = ("".join(f"<td valign=top>{cell}" for cell in row) for row in rows)
        return f"<table cellpadding=3 {attributes}><tr>{'<tr>'.join(cells)}</table>"

    def _addresses(self):
        blocks = []
        for title in ("Bill to", "Ship to"):
            patterns = ("{word} Marine {day} Ltd", "{day} {word} Street", "{word}mouth {day}")
            lines = [self._filled(pattern) for pattern in patterns]
            self.neighbours += pairwise([title, *lines])
            blocks.append([self._label(title), *lines])
        if self._random.random() < 0.5:
            return self._table(zip(*blocks, strict=True))
        return self._table([["<br>".join(block) for block in blocks]])

    def _fields(self, labels):
        values = [self._filled(self._random.choice(_VALUES)) for _ in labels]
        self.neighbours += zip(labels, values, strict=True)
        labels, half = [self._label(label) for label in labels], len(labels) // 2
        pairs = list(zip(labels, values, strict=True))
        stacked = ["<br>".join(pair) for pair in pairs]
        designs = (
            [labels, values],
            [stacked[:half], stacked[half:]],
            [labels[:half], values[:half], labels[half:], values[half:]],
            pairs,
            [[*left, *right] for left, right in zip(pairs[:half], pairs[half:], strict=True)],
            [["<br>".join(labels), "<br>".join(values)]],
        )
        frame = self._random.choice(["", "", "border=1"])
        return self._table(self._random.choice(designs), f"width=100% {frame}")

    def _items(self):
        pick = self._random
        columns = [title for title in _COLUMNS if title not in _OPTIONAL or pick.random() < 0.5]
        head, body = pick.choice(_CELL_BORDERS)
        most_details = pick.choice([0, 1, 3])

        def row(tag, style, cells):
            return "<tr>" + "".join(
                f"<{tag} valign=top align={'left' if title == 'Item' else 'right'} "
                f"style='{style}'>{cells.get(title, '')}"
                for title in columns
            )

        rows = [row("th", head, {title: title for title in columns})]
        for number, name in enumerate(pick.sample(_GOODS, pick.randint(1, 6)), 1):
            cells = {"Pos.": str(number), "Item": name, "Qty": str(pick.randint(1, 40))}
            cells |= {"Unit price": self._amount(), "Amount": self._amount()}
            self.items.append({title: cells[title] for title in columns if title in cells})
            details = map(self._filled, pick.sample(_DETAILS, most_details))
            rows.append(row("td", body, cells | {"Item": "<br>".join([name, *details])}))
        return f"<table width=100% cellpadding=4 cellspacing=0>{''.join(rows)}</table>"

    def _totals(self):
        pairs = [(label, self._amount()) for label in ("Subtotal", "Tax", "Total due")]
        self.neighbours += pairs
        rows = (f"<tr><td width=60%><td>{self._label(a)}<td align=right>{b}" for a, b in pairs)
        return f"<table width=100% cellpadding=3>{''.join(rows)}</table>"
