"""How the time of the rules grows with a table's rows.

python benchmarks/rules.py
"""

from decimal import Decimal
from random import Random

from timing import seconds, show

import constrain
from constrain.extraction.evidence import with_evidence
from constrain.extraction.extractor import Extracted, Prediction
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.places import SpanLocator
from constrain.jobs.finishing import Finisher
from constrain.jobs.options import ExtractOptions
from constrain.results.values import leaves
from constrain.schema.subschema import json_text

ITEMS = "items[name, quantity int, unit_price float, amount float]"
SCHEMA = f"invoice_number, {ITEMS}, net float, tax float, total float"


def invoice(rows, is_doctored):
    """With its answer, as an extractor that reads everything right would give it."""
    random, items = Random(rows), []
    for number in range(rows):
        quantity, price = Decimal(random.randint(1, 9)), Decimal(random.randint(100, 9999)).scaleb(-2)
        items.append(
            {"name": f"Part {number}", "quantity": quantity, "unit_price": price, "amount": quantity * price}
        )
    net = sum(item["amount"] for item in items)
    items[rows // 2]["amount"] += 7 * is_doctored
    sums = {"net": net, "tax": round(net / 5, 2), "total": net + round(net / 5, 2)}
    lines = ["  ".join(map(str, item.values())) for item in items]
    text = "\n".join(["Invoice A-17", *lines, *(f"{name}  {value}" for name, value in sums.items())])
    data, mentions = {"invoice_number": "A-17", "items": items, **sums}, Mentions(text)
    places = SpanLocator(mentions, values := dict(leaves(data)))
    predictions = {path: Prediction(0.8, places.choose(path)) for path in values}
    return with_evidence(Extracted(json_text(data), predictions, mentions)), constrain.Document("a", text)


def time_for(rows, is_doctored):
    given = invoice(rows, is_doctored)
    return seconds(lambda: FINISHER.finish(*given), repeats=7)


FINISHER = Finisher(constrain.load_schema(SCHEMA), ExtractOptions())
for name in ("sound", "doctored"):
    short, long = (time_for(rows, name == "doctored") for rows in (200, 2000))
    show(name, rows_200_s=short, rows_2000_s=long, ratio=long / short)
