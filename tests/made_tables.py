"""Seeded invoices whose tables are set in the ways that programs set them."""

from random import Random

from fpdf import FPDF
from fpdf.fonts import FontFace

_WORDS = """steel bracket with mounting screws and washers for outdoor use printed paper rolls black cable oak
shelf annual service contract replacement filter large green storage box delivered weekly spare glass panel"""
HEADER = ["Description", "Qty", "Price", "Amount"]
ADDRESSES = (
    ["Bill to", "Harbour Lane Bakery", "14 Quay Street", "Bristol BS1 4DB"],
    ["Ship to", "Northfield Depot", "Unit 9, Mill Road", "Leeds LS9 0RA"],
)


def invoice(seed, most_rows=7):
    """A PDF, and the rows of its table."""
    random = Random(seed)
    file, size = FPDF(), random.choice([9, 10, 11])
    file.set_font(random.choice(["helvetica", "times"]), size=size)
    file.add_page()
    for x, address in zip((12, 110), ADDRESSES, strict=True):
        for number, line in enumerate(address):
            file.text(x, 25 + 0.45 * size * number, line)
    file.set_y(55)
    rows = [_row(random) for _ in range(random.randint(2, most_rows))]
    borders = random.choice(["ALL", "HORIZONTAL_LINES", "NONE", "SINGLE_TOP_LINE"])
    is_striped, padding = random.random() < 0.25, random.choice([0, 1, 2])
    # With nothing between its rows, a table can only be read if they are set at the top.
    is_marked = borders in ("ALL", "HORIZONTAL_LINES") or is_striped or padding
    with file.table(
        borders_layout=borders,
        cell_fill_color=235,
        cell_fill_mode="ROWS" if is_striped else "NONE",
        col_widths=(random.choice([3, 4, 5]), 1, 2, 2),
        headings_style=FontFace(),
        line_height=0.45 * size,
        padding=(padding, 1),
        repeat_headings=random.choice([0, 1]),
        text_align=("LEFT", *[random.choice(["LEFT", "RIGHT", "CENTER"])] * 3),
        v_align=random.choice(["TOP", "MIDDLE", "BOTTOM"]) if is_marked else "TOP",
    ) as table:
        for row in (HEADER, *rows):
            table.row(row)
    return bytes(file.output()), rows


def _row(random):
    words = random.sample(_WORDS.split(), random.choice([2, 3, 4, 9, 12, 20]))
    name = random.choice([str.capitalize, str.capitalize, str.title])(" ".join(words))
    count, cents = random.randint(1, 12), random.randint(100, 40_000)
    return [name, str(count), f"{cents / 100:,.2f}", f"{count * cents / 100:,.2f}"]
