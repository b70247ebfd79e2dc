"""A record's places, confidences and flags."""

import json
from datetime import date

import pytest
from pydantic import BaseModel

from support import extracted, flags, record_of

TICKET = "Nile Stores\nInk 2.50\nPen 1.50\nThird time I am writing. Awful service."


@pytest.mark.parametrize("ground", [True, False])
@pytest.mark.parametrize(
    ("kind", "value", "is_flagged"),
    [
        ("str", "The customer has written three times and is unhappy", False),
        ("str", "negative", False),
        ("str", "English", False),
        ("int", 2, False),
        ("bool", True, False),
        ("(Very Bad|Very Good)", "Very Bad", False),
        ("text", "Order 5512", False),
        ("float", 4.75, True),
        ("str", "Delta Books", True),
        ("str", "KT-5512", True),
        ("date", "2025-04-03", True),
    ],
)
def test_a_value_without_a_span_is_flagged_only_if_it_looks_copied(wanting, kind, value, is_flagged, ground):
    record = extracted(wanting(json.dumps({"value": value})), f"value {kind}", TICKET, ground=ground)
    assert (record.data, record.fields["/value"].span) == ({"value": value}, None)
    assert flags(record) == ({"/value": "not_in_document"} if is_flagged else {})


def test_a_verbatim_field_that_the_document_has_nothing_for_is_flagged(wanting):
    schema = record_of(count={"type": "integer", "x-verbatim": True})
    assert flags(extracted(wanting('{"count": 2}'), schema, "No figures")) == {"/count": "not_in_document"}


def test_a_value_from_a_worked_example_is_flagged_as_that(wanting):
    examples = [{"text": "Total 4.75", "data": {"total": 4.75}}]
    record = extracted(wanting('{"total": 4.75}'), "total float", "Nothing.", examples=examples)
    assert flags(record) == {"/total": "copied_from_example"}


class Bill(BaseModel):
    shop: str
    day: date


def test_each_value_has_its_page(wanting):
    record = extracted(wanting('{"shop": "Nile", "day": "2025-03-28"}'), Bill, "Nile\f28 March 2025")
    assert record.data == Bill(shop="Nile", day=date(2025, 3, 28))
    assert [field["page"] for field in json.loads(record.to_json())["fields"].values()] == [1, 2]


def test_equal_values_have_the_places_of_their_own_labels(wanting):
    text = "Billing address: 8 Elm Row\nShipping address: 8 Elm Row"
    model = wanting('{"billing_address": "8 Elm Row", "shipping_address": "8 Elm Row"}')
    record = extracted(model, "billing_address, shipping_address", text)
    assert [field.span[0] for field in record.fields.values()] == [text.index("8"), text.rindex("8")]


def test_each_value_of_a_table_has_its_place_in_its_own_row(wanting):
    rows = [("Green tea", 1, 3.5), ("Scone", 2, 4.5), ("Scone", 2, 4.5), ("Jam", 1, 0.8)]
    text = "Item  Qty  Amount\n" + "".join("{}  {}  {:.2f}\n".format(*row) for row in rows)
    items = [dict(zip(("item", "count", "amount"), row, strict=True)) for row in rows]
    record = extracted(wanting(json.dumps({"items": items})), "items[item, count int, amount float]", text)
    starts = [field.span[0] for at, field in record.fields.items() if at.count("/") == 3]
    assert [text.count("\n", 0, start) for start in starts] == [row for row in range(1, 5) for _ in range(3)]


SHOP = {"shop": "Nile Stores", "total": 2.5, "fax": None, "open": True, "items": ["Ink"]}
SHOP_SCHEMA = "shop, total float, fax?, open bool, items[]"


@pytest.mark.parametrize(
    ("key", "rival"),
    [("shop", "Pen"), ("total", 1.5), ("fax", "Ink"), ("open", False), ("items", ["Ink", "Pen"])],
)
def test_a_surer_model_gives_a_higher_confidence_for_values_nulls_and_lists(wanting, key, rival):
    def confidence(sureness):
        model = wanting({json.dumps(SHOP): sureness, json.dumps(SHOP | {key: rival}): 1 - sureness})
        record = extracted(model, SHOP_SCHEMA, TICKET)
        assert record.data == SHOP
        return record.fields[f"/{key}"].confidence

    assert 0 < confidence(0.6) < confidence(0.9) < confidence(0.999) <= 1


def test_exactly_the_values_below_the_threshold_are_flagged(wanting):
    model = wanting(json.dumps(SHOP), doubt=0.05)
    confidences = {at: field.confidence for at, field in extracted(model, SHOP_SCHEMA, TICKET).fields.items()}
    assert confidences.keys() == {"/shop", "/total", "/fax", "/open", "/items", "/items/0"}
    for threshold in (*confidences.values(), 1):
        record = extracted(model, SHOP_SCHEMA, TICKET, min_confidence=threshold)
        assert flags(record) == {at: "low_confidence" for at, own in confidences.items() if own < threshold}
