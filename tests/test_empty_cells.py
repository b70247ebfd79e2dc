"""A number in place of a table's empty cell."""

import json

import pytest

from support import extracted

STATEMENT = """Details  Paid out (EUR)  Paid in  Balance
Grocer  42.10  -  857.90
Salary  -  150.00  1,007.90
Swap  30.00  30.00  1,007.90
Fee  -  8.00  999.90
"""
ROWS = [("Grocer", 42.1, -42.1), ("Salary", 150, 150), ("Swap", 30, 30), ("Fee", 8, None)]


@pytest.mark.parametrize("heading", ["Paid out", "Paid out (EUR)"])
def test_it_becomes_null_unless_no_other_field_has_the_printed_number(wanting, heading):
    rows = [dict(zip(("details", "paid_out", "paid_in"), row, strict=True)) for row in ROWS]
    schema, text = (
        "rows[details, paid_out float?, paid_in float?]",
        STATEMENT.replace("Paid out (EUR)", heading),
    )

    record = extracted(wanting(json.dumps({"rows": rows})), schema, text, ground=False)

    assert [tuple(row.values()) for row in record.data["rows"]] == [
        ("Grocer", 42.1, None),
        ("Salary", None, 150),
        *ROWS[2:],
    ]
    assert not record.review
