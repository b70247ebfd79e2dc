"""The share of wrong cells in a long, plain table.

python benchmarks/tables.py [ROWS] [SEED]
"""

import sys
from random import Random

from timing import show

import constrain
from constrain.evaluation.score import rated_values

GOODS = ["bolt", "washer", "hinge", "bracket", "cable", "clamp", "valve", "filter", "gasket", "spring"]
SORTS = ["Steel", "Brass", "Nylon", "Copper", "Rubber", "Small", "Large", "Heavy", "Flat", "Spare"]
SCHEMA = "vendor, items[name, quantity int, unit_price float, amount float], total float"


def main(rows="300", seed="0"):
    random, items = Random(int(seed)), []
    for _ in range(int(rows)):
        name, quantity = f"{random.choice(SORTS)} {random.choice(GOODS)}", random.randint(1, 40)
        cents = random.randint(20, 9000)
        items.append(
            {"name": name, "quantity": quantity, "unit_price": cents / 100, "amount": quantity * cents / 100}
        )
    lines = ("{name}  {quantity}  {unit_price:,.2f}  {amount:,.2f}".format(**item) for item in items)
    total = round(sum(item["amount"] for item in items), 2)
    header = "Tarn Fittings Ltd\nInvoice 7741\n\nItem  Qty  Unit price  Amount"
    (record,) = constrain.load().extract(SCHEMA, "\n".join([header, *lines, f"\nTotal  {total:,.2f}"]))
    cells = list(rated_values({"items": items}, record.data, record))
    show(
        "long table",
        rows=len(record.data["items"]),
        wrong_cells=sum(not cell.is_right for cell in cells) / len(cells),
        others_right=(record.data["vendor"], record.data["total"]) == ("Tarn Fittings Ltd", total),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
