"""Numbers, dates and words as documents write them."""

from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date

from constrain.extraction.mentions.document import Mentions
from constrain.extraction.places import SpanLocator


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
    places = SpanLocator(Mentions(text), values)
    assert [text.count("\n", 0, places.choose(path)[0]) for path in values] == [1, 1, 1, 3]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *(("-kr 645,50", "-645.5"), ("-R$ 9,90", "-9.9"), ("-Rs. 40", "-40"), ("(12,00 zł)", "-12")),
        *(
            ("108.43 cr", "-108.43"),
            ("7.10DR", "-7.1"),
            ("5.00  CR", "-5"),
            ("▲500", "-500"),
            ("5,00 €-", "-5"),
        ),
        *(("1.2 million", "1200000"), ("85k", "85000"), ("3,5 Mio", "3500000"), ("2bn", "2000000000")),
        *(("4 lakh", "400000"), ("5 مليون", "5000000"), ("30万", "300000"), ("-2.5M", "-2500000")),
        *(("six", "6"), ("Twenty-One", "21"), ("two hundred and five", "205"), ("one point five", "1.5")),
        *(("quatre-vingt-douze", "92"), ("dreiundzwanzig", "23"), ("doscientos", "200")),
        *(
            ("ثلاثة", "3"),
            ("خمس", "5"),
            ("عشرين", "20"),
            ("пятнадцать", "15"),
            ("三十五", "35"),
            ("สามสิบ", "30"),
            ("1 500 тыс", "1500000"),
        ),
    ],
)
def test_signs_scales_and_numbers_in_words(written, value):
    assert spelled(f"Total: {written} today", Decimal(value)) == [written]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("5 m of rope, 2kg", ["5", "2"]),
        ("someone often went", []),
        ("The amount due at once: none", []),
        ("Balance due 500.00 CR, Apt 4B", ["500", "-500", "4"]),
        ("3 billion or two million \ud83d", ["3", "3e9", "2e6"]),
        ("1.290 €, Lieferung 10.30 Uhr", ["1290", "1.29", "10.3"]),
        ("Invoice: deux mois", ["2"]),
        ("Un tavolo per due", ["1", "2"]),
        ("twenty\none", ["20", "1"]),
        ("Clauses 3,4. Total $1,290", ["3.4", "1290", "1.29"]),
        ("25.000 at 10.00%", ["25000", "25", "10"]),
        ("2.00 x 1.500 = 3.000, paid 5.000", ["2", "1500", "1.5", "3000", "3", "5000", "5"]),
    ],
)
def test_a_plausible_reading_is_kept_and_no_other(text, values):
    assert Mentions(text).numbers.keys() == set(map(Decimal, values))


@pytest.mark.parametrize(
    "written",
    [
        *("15th day of January, 2025", "15 stycznia 2025", "15 OCAK 2025", "15 января 2025", "15 जनवरी 2025"),
        *("15 de enero del 2025", "2025. január 15", "15 كانون الثاني 2025", "15. tammikuuta 2025"),
        *("1446/07/15", "15/07/1446", "15 رجب 1446", "15 Rajab 1446"),
        *("15/01/2568", "15 มกราคม พ.ศ. 2568", "令和7年1月15日", "民國114年1月15日", "令和7.1.15"),
    ],
)
def test_other_languages_and_calendars(written):
    assert spelled(f"Issued {written},10:45", "2025-01-15") == [written]


@pytest.mark.parametrize("text", ["Bolts 2 SET 45.00", "4 out of 10", "5 ton 1200", "12 ocak 25"])
def test_words_that_only_look_like_a_month_make_no_date(text):
    assert not Mentions(text).dates


@pytest.mark.parametrize(
    "locale",
    [
        "ar",
        "bg",
        "bn",
        "ca",
        "cs",
        "da",
        "el",
        "fa",
        "fi",
        "gu",
        "he",
        "hi",
        "hr",
        "hu",
        "id",
        "ja",
        "kk",
        "ko",
        "lt",
        "lv",
        "mr",
        "pl",
        "ro",
        "ru",
        "sv",
        "sw",
        "ta",
        "te",
        "th",
        "tr",
        "uk",
        "ur",
        "vi",
        "zh",
    ],
)
def test_every_month_of_a_language_in_its_long_form(locale):
    days = [date(2024, month, 15) for month in range(1, 13)]
    written = {day.isoformat(): format_date(day, "long", locale) for day in days}
    assert [text for day, text in written.items() if day not in Mentions(text).dates] == []


@pytest.mark.parametrize(
    "text",
    [
        "15-Mar-24,12,Widget",
        "日期：March 15, 2024",
        "(•March 15, 2024.12",
        "Date15 Marz 2024",
        "5 Ramadan 1445",
    ],
)
def test_a_date_is_found_whatever_it_touches(text):
    assert "2024-03-15" in Mentions(text).dates


@pytest.mark.parametrize("name", ["Dhu al-Hijjah", "ذي الحجة", "ذو الحجة"])
def test_only_a_hijri_month_makes_a_named_date_hijri(name):
    assert list(Mentions(f"10 {name} 1445, or 2 Jan 1445").dates) == ["1445-01-02", "2024-06-16"]


def test_a_month_that_languages_disagree_on_has_both_readings():
    assert list(Mentions("5 listopada 2024").dates) == ["2024-10-05", "2024-11-05"]


@pytest.mark.parametrize(
    ("text", "value", "found"),
    [
        ("InvoiceNo20418Date", "20418", ["20418"]),
        ("NameJohn NAMEJohn", "John", ["John", "John"]),
        ("ИмяИван", "Иван", ["Иван"]),
        ("InvoiceINV-\n204", "INV-204", ["INV-\n204"]),
        ("McDonald A380", "Donald", []),
        ("McDonald A380", "380", []),
        ("of Manu-\n facturing Ltd", "Manufacturing Ltd", ["Manu-\n facturing Ltd"]),
        ("Jean-\nPierre", "Jean-Pierre", ["Jean-\nPierre"]),
        ("Jean\nPierre, half-\nway", "JeanPierre", []),
    ],
)
def test_words_that_are_glued_to_a_label_or_broken_at_a_line_end(text, value, found):
    assert spelled(text, value) == found


@pytest.mark.parametrize(
    ("text", "numbers"), [("Desk  2  6 500,00", {2, 6500}), ("Desk 2 500,00", {2, 500, 2500})]
)
def test_the_groups_of_a_cell_are_no_numbers_of_their_own(text, numbers):
    assert set(Mentions(text).numbers) == numbers
