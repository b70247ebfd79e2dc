"""Numbers, dates and words as documents write them."""

from decimal import Decimal

import pytest

from constrain.grounding.mentions import Mentions
from constrain.grounding.places import Places


def spelled(text, value, order=None):
    return [text[start:end] for start, end in Mentions(text, order).spans(value)]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *(
            (text, "1290")
            for text in ("1,290.00", "1.290,00", "1 290", "1\u202f290,00", "1'290", "١٬٢٩٠٫٠٠", "۱۲۹۰")
        ),
        *((text, "-12.5") for text in ("(12.50)", "-12.50", "−12,50", "-$12.50", "12.50-", "(USD 12.50)")),
        ("12,34,567.5", "1234567.5"),
        (".50", "0.5"),
        ("0,125", "0.125"),
    ],
)
def test_a_number_is_found_however_it_is_written(written, value):
    assert spelled(f"Total: {written} due", Decimal(value)) == [written]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,290", ["1290", "1.29"]),
        ("1,290 and 0.5", ["1290", "0.5"]),
        ("1,290 and 0,5", ["1.29", "0.5"]),
        ("RM12.50SR", ["12.5"]),
        ("10-12 in 3.4.2025", ["10", "12", "3", "4", "2025"]),
        ("2 100.00", ["2", "100", "2100"]),
    ],
)
def test_no_other_numbers_are_read_into_a_text(text, values):
    assert Mentions(text).numbers.keys() == set(map(Decimal, values))


@pytest.mark.parametrize(
    "written",
    [
        *(
            "14/03/2025",
            "3-14-25",
            "2025.03.14",
            "20250314",
            "١٤/٠٣/٢٠٢٥",
            "14 March 2025",
            "March 14th, 2025",
        ),
        *("14-MAR-25", "14th of Mar. 2025", "2025 Mar 14", "١٤ مارس ٢٠٢٥", "14 آذار 2025", "14 اذار، 2025"),
    ],
)
def test_a_date_is_found_however_it_is_written(written):
    text = f"Issued {written} 10:45"
    assert Mentions(text).dates == {"2025-03-14": {(7, 7 + len(written)): False}}


@pytest.mark.parametrize(
    ("text", "order", "days"),
    [
        ("03/04/25", None, {"2025-04-03": True, "2025-03-04": True}),
        ("03/04/25", "mdy", {"2025-03-04": False}),
        ("03/04/25", "ymd", {"2003-04-25": False}),
        ("03/04/25 to 28/04/25", None, {"2025-04-03": False, "2025-04-28": False}),
        ("04/04/99", None, {"1999-04-04": False}),
        ("30/02/2025, March 2025, 5 Mayors 2025", None, {}),
    ],
)
def test_the_order_of_day_and_month(text, order, days):
    assert {day: all(places.values()) for day, places in Mentions(text, order).dates.items()} == days


@pytest.mark.parametrize(
    ("text", "value", "found"),
    [
        ("Nile\n  Paper, Niles", "Nile Paper", ["Nile\n  Paper"]),
        ("NILE, Nile, Niles", "Nile", ["Nile"]),
        ("NILE", "Nile", ["NILE"]),
        ("Juvenile", "nile", []),
        ("فاتورة لشركة النيل", "شركة النيل", ["شركة النيل"]),
        ("فاتورة لشركة النيل", "ركة النيل", []),
        ("cafe\u0301", "cafe", []),
        ("发票来自东方公司。", "东方公司", ["东方公司"]),
    ],
)
def test_a_string_is_a_run_of_whole_words(text, value, found):
    assert spelled(text, value) == found


def test_a_telephone_number_is_no_date_and_settles_none():
    assert list(Mentions("03/04/2025 Tel 01.23.45.67.89 or 2024年3月5日").dates) == [
        "2024-03-05",
        "2025-03-04",
        "2025-04-03",
    ]


def test_a_value_is_placed_by_its_name_and_an_item_as_a_whole():
    text = "Tea House, table 2\n2 Tea 3.00\nSubtotal 3.00\nTotal 3.00"
    values = {
        ("items", 0, "count"): Decimal(2),
        ("items", 0, "name"): "Tea",
        ("items", 0, "price"): Decimal(3),
        ("total",): Decimal(3),
    }
    places = Places(Mentions(text), values)
    assert [text.count("\n", 0, places.choose(path)[0]) for path in values] == [1, 1, 1, 3]
