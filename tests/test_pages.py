"""The review page and the reports, in a real browser."""

import json
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

import constrain
from made_runs import BILL, BILL_PDF, ROWS, correction, stored_run
from support import command, eventually, served, write

HOSTILE = '</script><img src=x onerror="document.title=1"><!--'
TEXT = f"😀 {HOSTILE}\nشركة النيل\nTea 2.50"


def test_from_dropped_files_to_a_corrected_workbook_through_a_kill(page, terse_folder):
    arguments = [
        "serve",
        "--schema",
        write("bill.json", json.dumps(BILL)),
        "-o",
        "bills.xlsx",
        "--model",
        terse_folder,
    ]
    with served(*arguments, token="secret") as first:
        page.browser.get(first.url)
        eventually(page["#token"].is_displayed)
        page["#token"].send_keys("secret", Keys.ENTER)
        eventually(page["#add"].is_displayed)
        page.drop("a.pdf", BILL_PDF)
        eventually(lambda: page["#name"].text == "a.pdf")
        while page.all('[aria-label="Remove items 1"]'):
            page.press("Remove items 1")
        page["number"].click()
        page.drag_over(0)
        page.type("total", "7,647.50", Keys.TAB)
        eventually(
            lambda: "7647.50" in "".join(one.data_json() for one in constrain.read_records("bills.xlsx"))
        )
        first.kill()
    write("bills.xlsx.documents/dropped/0/b.pdf", BILL_PDF + b"\n")  # as if it had been dropped just before
    page.type("date", "15/3/24", Keys.TAB)
    Select(page["paid"]).select_by_visible_text("Yes")
    page["Add an item to items"].click()
    page.focused.send_keys("=Desk", Keys.TAB, "7.645,00")
    page.shows("#notices", "kept in this browser")
    arguments[4] = Path("bills.xlsx").absolute()
    with served(*arguments, token="secret", port=urlsplit(first.url).port):
        page.browser.refresh()
        eventually(lambda: len(page.listed()) == 2 and page["#status"].text == "All saved")
        eventually(lambda: page.all('[aria-label="items 1 name"]'))  # the list is drawn before the record
        assert (page["#name"].text, page.value("items 1 name")) == ("a.pdf", "=Desk")
        page.press("#confirm")
        eventually(lambda: page["#name"].text == "b.pdf")
        downloaded = page.download("bills.xlsx")
    for name in ("bills.xlsx", downloaded):
        records, items = (
            [dict(zip(next(sheet.values), row, strict=True)) for row in sheet.values]
            for sheet in openpyxl.load_workbook(name)
        )
        found = [records[1][key] for key in ("id", "number", "date", "total", "paid", "checked")]
        assert [*map(repr, found)] == [
            *map(repr, ["a.pdf", "00417", datetime(2024, 3, 15), 7647.5, True, True])
        ]
        assert (items[1]["name"], items[1]["price"], records[2]["checked"]) == ("=Desk", 7645, False)


def test_one_key_goes_through_the_doubts_with_no_model(page):
    stored_run("out.csv", write("a.pdf", BILL_PDF), write("b.txt", "Tea 2.50"))
    with served("review", "out.csv", "--serve") as server:
        page.browser.get(server.page)
        assert page.note("total") == "The model is not sure of this. (50%)"
        visited = []
        for _ in range(4):
            page.settle()
            page.focused.send_keys(Keys.ENTER)
            eventually(lambda: page["#status"].text == "All saved")
            visited.append(page.focused.get_attribute("aria-label") or page.focused.text)
        assert visited[:3] == ["total", "items 2 price", "Mark as right"]
        eventually(
            lambda: page["#name"].text == "b.txt" and page.focused.get_attribute("aria-label") == "total"
        )
        page["#undo"].click()
        eventually(lambda: page["#name"].text == "a.pdf" and page["#status"].text == "All saved")
        assert [(one.checked, len(one.review)) for one in constrain.read_records("out.csv")] == [
            (False, 0),
            (False, 2),
        ]
        page.press("#restore")
        eventually(lambda: not next(constrain.read_records("out.csv")).original)
        command("convert", "out.csv", "--corrections", write("other.jsonl", correction("a.pdf")))
        eventually(lambda: page.run("return document.querySelector('[aria-label=total]').value") == "7647.50")
        page.type("number", "still in the field")
        eventually(lambda: next(constrain.read_records("out.csv")).data["number"] == "still in the field")
        assert next(constrain.read_records("out.csv")).data["total"] == 7647.5


def test_flags_and_boxes_stay_with_their_row_and_undo_takes_back_one_edit(page):
    stored_run("out.jsonl", write("a.pdf", BILL_PDF))
    page.open("out.jsonl")
    page.type("number", "0042")
    page.press("Remove items 1")
    page["items 1 price"].click()
    assert (page.value("items 1 name"), page.note("items 1 price")) == (
        "Desk",
        "Parts of the document gave different values.",
    )
    top = float(page["#boxes .chosen"].get_attribute("style").split("top: ")[1].split("%")[0])
    assert top == pytest.approx(100 * (30 + 20 * [name for name, _ in ROWS].index("Desk")) / 297, abs=2)
    page["date"].click()
    page.drag_over(1)
    assert page.note("date") == "Read as 15 March 2024"
    for _ in range(2):
        page["#undo"].click()
    assert [page.value(label) for label in ("number", "date", "items 1 name")] == ["0042", "", "Tea"]
    page.press("Remove items 1")
    assert command("convert", "out.jsonl", "--corrections", page.download("corrections.jsonl")).exit_code == 0
    (record,) = constrain.read_records("out.jsonl")
    assert [flag.pointer for flag in record.review] == ["/total", "/items/0/price"]
    assert '"number": "0042"' in record.text
    assert '"items": [{"name": "Desk", "price": 7645.00}]' in record.text


def test_what_breaks_the_schema_says_why_and_is_kept_but_not_saved(page):
    stored_run("out.jsonl")
    page.open("out.jsonl")
    page.type("total", "12 or so")
    page.type("items 1 price", "-1")
    page.type("items 2 name", Keys.DELETE)
    page.all("nav button")[1].click()
    page.type("number", "still typing")
    page.browser.refresh()
    assert page.value("number") == "still typing"
    page.all("nav button")[0].click()
    assert page.value("total") == "12 or so"
    notes = [page.note(label) for label in ("total", "items 1 price", "items 2 name")]
    assert notes == ["Type a number, such as 1,290.50.", "This must be at least 0.", "This needs a value."]
    assert (page["#confirm"].is_enabled(), page["#download"].text) == (False, "Download corrections (1)")


def test_two_tabs_of_one_file_share_their_edits(page):
    stored_run("out.jsonl")
    page.open("out.jsonl")
    with page.other_tab(page.browser.current_url):
        page.type("number", "from the other tab")
    eventually(lambda: page["#download"].text == "Download corrections (1)")
    assert page.value("number") == "from the other tab"


def test_a_document_stays_text_and_a_download_is_a_known_answer(page):
    stored_run("out.jsonl", write("rows.jsonl", json.dumps({"id": HOSTILE, "text": TEXT})))
    page.open("out.jsonl")
    assert (page["#text"].text, page["#name"].text, len(page.all("img"))) == (TEXT, HOSTILE, 1)
    assert [mark.text for mark in page.all("mark")] == ["Tea", "2.50"]
    page["number"].click()
    select = """const text = document.getElementById("text"), at = text.firstChild.data.indexOf("شركة");
        text.dispatchEvent(new PointerEvent("pointerdown"));
        getSelection().setBaseAndExtent(text.firstChild, at, text.firstChild, at + 11);
        text.dispatchEvent(new PointerEvent("pointerup", { clientX: 90 }));"""
    page.run(select)
    eventually(lambda: page["#text .chosen"].text == "شركة النيل")
    (example,) = constrain.read_examples(page.download("corrections.jsonl"))
    assert (example.text, example.data["number"], str(example.data["total"])) == (TEXT, "شركة النيل", "2.50")


def test_ten_thousand_records_with_the_doubtful_first(page):
    rows = [*({"id": f"r{n}", "text": f"Row {n}"} for n in range(9999)), {"id": "rejected", "text": "Tea"}]
    stored_run("out.jsonl", write("rows.jsonl", "\n".join(map(json.dumps, rows))))
    page.open("out.jsonl")
    assert (page["#count"].text, page["#name"].text, len(page.all("nav button"))) == (
        "10,000 of 10,000 left to check",
        "rejected",
        200,
    )
    Select(page["#state"]).select_by_value("rejected")
    assert len(page.all("nav button")) == 1
    Select(page["#state"]).select_by_value("")
    page["#search"].send_keys("row 9998")
    assert page["#text"].text == "Row 9998"


def test_reports_fit_a_phone_and_a_changed_document_gets_no_spans(page, terse_folder):
    for name, text in (("a", "Total 5"), ("b", "Total 6"), ("c", "")):
        write(f"in/{name}.txt", text)
    model = ["--schema", "total float", "in", "--model", terse_folder]
    usual = ["extract", *model, "-o", "out.csv", "--resume", "--report", "run.html"]
    assert [command(*usual, *more).exit_code for more in (["--limit", 0], [])] == [0, 1]
    command("bench", *model, "--limit", 1, "--repeats", 1, "--max-tokens", 5, "--report", "bench.html")
    write("in/b.txt", "Other 7")
    assert "gone or have changed: 1" in command("review", "out.csv", "-o", "review.html").stderr
    assert "Other 7" not in Path("review.html").read_text(encoding="utf-8")
    assert "exists" in command("review", "out.csv", "-o", "review.html").stderr
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    for name in ("review.html", "bench.html", "run.html"):
        page.browser.get(Path(name).absolute().as_uri())
        assert page.run("return document.documentElement.scrollWidth") <= 360, name
    page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert [one.text for one in page.all(".figure")][:2] == ["3", "66.6%"]
    assert len(page.all("svg")) == 2
