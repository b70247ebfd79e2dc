"""Numbers and dates as people type them on the review page."""

from random import Random

import pytest
from selenium.webdriver import Keys

import constrain
from constrain.evaluation.review import readings_of
from made_runs import stored_run
from support import eventually, served, write

NUMBERS = {
    **dict.fromkeys(["7,647.50", "7.647,50 €", "EUR 7 647,50", "7'647.50"], "7647.50"),
    **dict.fromkeys(["(12.50)", "12.50-", "-$12.50"], "-12.50"),
    "12.500 €": "12500",
    "1.290,-": "1290.00",
    "8,857.80 ج.م": "8857.80",
    "CHF 1'234.–": "1234.00",
    "$1,234": "1234",
    "1.234.567": "1234567",
    "١٢٫٥": "12.5",
    "0,125": "0.125",
    ".5": "0.5",
    "007": "7",
    "1,23,456.00": "123456.00",
    "1.250 KWD": "1.250",
    "KWD -1.250": "-1.250",
    "12345678901234567890.10": "12345678901234567890.10",
    **dict.fromkeys(["1,2,3", "1.2.3", "5 6", "1e3", "-", "- 5", "(5", "12 or so"]),
}
DATES = {
    **dict.fromkeys(["2024-03-15", "15/03/2024", "3/15/24", "March 15th, 2024", "20240315"], "2024-03-15"),
    "05.10.2024": "2024-10-05",
    **dict.fromkeys(["30 Feb 2024", "13/13/24", "March 2024", "soon"]),
}
READ = """const [texts, kind, order] = arguments;
    return texts.map((text) => (kind === "date" ? datesIn(text, order) : numbersIn(text)));"""
ARABIC = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


def random_number(random):
    groups = [str(random.choice([0, 1, 12, 290, 1234]))]
    groups += random.choices(["500", "000", "23", "290"], k=random.choice([0, 0, 1, 1, 2]))
    text = random.choice(",.' ’").join(groups) + random.choice(
        ["", "", ".5", ",50", ".250", ",125", ",-", ".–"]
    )
    units = [
        "€",
        "$",
        "US$",
        "EUR",
        "eur",
        "KWD",
        "TND",
        "ALL",
        "kr.",
        "Rs",
        "zł",
        "%",
        "ج.م",
        "ر.س",
        "Euro",
        "k",
        "CR",
    ]
    unit, gap = random.choice([*units, *[""] * 8]), random.choice(["", " "])
    text = random.choice([f"{unit}{gap}{text}", f"{text}{gap}{unit}", f"{unit}{gap}-{text}"]).strip()
    return random.choice(["{}"] * 4 + ["-{}", "({})", "{}-", "({}"]).format(text)


def random_date(random):
    day, month = (random.choice(["{}", "{:02}"]).format(random.randint(0, most)) for most in (32, 13))
    year = random.choice(["24", "68", "69", "05", "2024", "1999", "1445", "2567", "2150"])
    name, mark = random.choice(["March", "mar", "May", "Sep", "DECEMBER", "Feb", "out"]), random.choice("./-")
    orders = [(day, month, year), (month, day, year), (year, month, day)]
    named = [f"{day} {name} {year}", f"{name} {day}, {year}", f"{name} {day}th {year}", year + month + day]
    return random.choice([*map(mark.join, orders), *named])


@pytest.mark.parametrize(
    ("kind", "usual", "make"), [("number", NUMBERS, random_number), ("date", DATES, random_date)]
)
def test_the_pages_own_readers_agree_with_python_or_give_nothing(page, kind, usual, make):
    stored_run("out.jsonl", write("a.txt", "Tea"))
    page.open("out.jsonl")
    for readings in (page.run(READ, [*usual], kind, None), [readings_of(text, None)[kind] for text in usual]):
        assert {text: next(iter(found), None) for text, found in zip(usual, readings, strict=True)} == usual
    random = Random(0)
    for order in (None, "dmy", "mdy", "ymd"):
        texts = [make(random).translate(ARABIC if random.random() < 0.1 else {}) for _ in range(1000)]
        own = {
            text: found
            for text, found in zip(texts, page.run(READ, texts, kind, order), strict=True)
            if found
        }
        assert len(own) > 100
        assert own == {text: readings_of(text, order)[kind] for text in own}


def test_the_page_shows_how_it_has_read_a_value_and_offers_the_other_reading(page):
    stored_run("out.jsonl", write("a.txt", "Rechnung vom 15. März 2024"))
    page.open("out.jsonl")
    page.type("total", "12.500 €", Keys.TAB)
    assert (page.value("total"), page.note("total")) == ("12500", "Read as 12\u202f500Use 12.5")
    page["Use 12.500"].click()
    assert (page.value("total"), page.note("total")) == ("12.500", "Read as 12.5Use 12\u202f500")
    for typed, note in (
        ("3/4/24", "Read as 4 March 2024Use 3 April 2024"),
        ("15. März 2024", "Read as 15 March 2024"),
        ("16. März 2024", "Type a date, such as 2024-03-15 or 15 March 2024."),
    ):
        page.type("date", typed)
        assert page.note("date") == note


def test_a_server_reads_what_the_page_cannot(page):
    stored_run("out.jsonl", write("a.txt", "Tea"))
    with served("review", "out.jsonl", "--serve") as server:
        page.browser.get(server.page)
        page.type("date", "١٥ مارس ٢٠٢٤", Keys.TAB)
        page.type("total", "1.2 million dollars", Keys.ENTER)
        eventually(lambda: page.focused.get_attribute("aria-label") == "items 2 price", 20)
        page.shows("#status", "All saved")
        (record,) = constrain.read_records("out.jsonl")
        assert (record.data["date"], record.data["total"], page.value("total")) == (
            "2024-03-15",
            1_200_000,
            "1200000",
        )
