"""The review page and the reports, in a real browser."""

import json
import os
import shutil
from base64 import b64encode
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select

import constrain
from made_runs import BILL, BILL_PDF, ROWS, correction, stored_run
from support import command, eventually, served, write

HOSTILE = '</script><img src=x onerror="document.title=1"><!--'
TEXT = f"😀 {HOSTILE}\nشركة النيل\nTea 2.50"
_OFFLINE = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--lang=en-US"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.fixture(scope="module")
def browser():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("Chromium and its driver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for argument in [*_OFFLINE, "--window-size=1400,900", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


class Page:
    def __init__(self, browser):
        self.browser, self.run = browser, browser.execute_script

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def __getitem__(self, name):
        """By a selector, or by its label."""
        return eventually(lambda: self.all(name if name[0] in "#." else f'[aria-label="{name}"]'), 20)[0]

    def open(self, run, *more):
        assert command("review", run, "-o", "review.html", "--overwrite", *more).exit_code == 0
        self.browser.get(Path("review.html").absolute().as_uri())

    def type(self, label, *keys):
        self[label].send_keys(Keys.CONTROL, "a", Keys.NULL, *keys)

    def value(self, label):
        return self[label].get_property("value")

    def note(self, label):
        return self[f"#{self[label].get_attribute('aria-describedby')}"].get_property("textContent")

    @property
    def focused(self):
        return self.browser.switch_to.active_element

    def drag_over(self, row):
        """The value in a row of the made bill."""
        eventually(lambda: self["#picture"].get_property("naturalWidth"))
        box = self.run("return document.getElementById('sheet').getBoundingClientRect()")
        actions = ActionChains(self.browser, duration=20)
        pointer, y = actions.w3c_actions.pointer_action, box["y"] + box["height"] * (29 + 20 * row) / 297
        pointer.move_to_location(box["x"] + 0.45 * box["width"], y - 3).pointer_down()
        pointer.move_to_location(box["x"] + 0.8 * box["width"], y + 3).pointer_up()
        actions.perform()

    def download(self, name):
        self["#download"].click()
        path = Path("downloads") / name
        eventually(lambda: path.exists() and path.stat().st_size, 20)
        return path


@pytest.fixture
def page(browser, tmp_path):
    browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path / "downloads")}
    )
    yield Page(browser)
    browser.get("about:blank")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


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
    drop = """const files = new DataTransfer();
        const bytes = Uint8Array.from(atob(arguments[1]), (one) => one.charCodeAt(0));
        files.items.add(new File([bytes], arguments[0]));
        dispatchEvent(new DragEvent("drop", { dataTransfer: files }));"""
    with served(*arguments, token="secret") as first:
        page.browser.get(first.url)
        eventually(page["#token"].is_displayed)
        page["#token"].send_keys("secret", Keys.ENTER)
        eventually(page["#add"].is_displayed)
        page.run(drop, "a.pdf", b64encode(BILL_PDF).decode())
        eventually(lambda: page["#name"].text == "a.pdf")
        while removers := page.all('[aria-label="Remove items 1"]'):
            removers[0].click()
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
    eventually(lambda: "kept in this browser" in page["#status"].text)
    arguments[4] = Path("bills.xlsx").absolute()
    with served(*arguments, token="secret", port=urlsplit(first.url).port):
        page.browser.refresh()
        eventually(lambda: len(page.all("nav button")) == 2 and page["#status"].text == "All saved")
        assert (page["#name"].text, page.value("items 1 name")) == ("a.pdf", "=Desk")
        page["#confirm"].click()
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
        page.browser.get(server.url)
        assert page.note("total") == "The model is not sure of this. (50%)"
        visited = []
        for _ in range(4):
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
        page["#restore"].click()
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
    page["Remove items 1"].click()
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
    page["Remove items 1"].click()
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
    first, address = page.browser.current_window_handle, page.browser.current_url
    page.browser.switch_to.new_window()
    page.browser.get(address)
    page.type("number", "from the other tab")
    page.browser.close()
    page.browser.switch_to.window(first)
    eventually(lambda: page["#download"].text == "Download corrections (1)")
    assert page.value("number") == "from the other tab"


def test_numbers_and_dates_as_people_type_them(page):
    stored_run("out.jsonl")
    page.open("out.jsonl")
    numbers = {
        "7,647.50": "7647.50",
        "7.647,50 €": "7647.50",
        "1 234,5": "1234.5",
        "$1,234": "1234",
        "1.234.567": "1234567",
    }
    numbers |= {
        "(12.50)": "-12.50",
        "12.50-": "-12.50",
        "CHF 1'234.–": None,
        "١٢٫٥": "12.5",
        "0,125": "0.125",
        ".5": "0.5",
    }
    numbers |= {"1,23,456.00": "123456.00", "007": "7", "12345678901234567890.10": "12345678901234567890.10"}
    numbers |= dict.fromkeys(["1,2,3", "12k", "1.2.3", "5 6", "1e3", "-", "5.00 CR"])
    dates = dict.fromkeys(
        ["2024-03-15", "15/03/2024", "3/15/24", "15.3.24", "March 15th, 2024", "15 März 2024"], '"2024-03-15"'
    )
    dates |= dict.fromkeys(["20240315", "١٥ مارس ٢٠٢٤", "2024-03-15T09:30"], '"2024-03-15"') | {
        "3/4/24": '"2024-03-04"'
    }
    dates |= dict.fromkeys(["30 Feb 2024", "13/13/24", "March 2024", "soon"])
    read = (
        "return arguments[0].map((text) => understood(text, { kinds: [arguments[1]] }, 'null').raw ?? null)"
    )
    for kind, cases in (("number", numbers), ("date", dates)):
        assert dict(zip(cases, page.run(read, [*cases], kind), strict=True)) == cases


def test_a_document_stays_text_and_a_download_is_a_known_answer(page):
    stored_run("out.jsonl", write("rows.jsonl", json.dumps({"id": HOSTILE, "text": TEXT})))
    page.open("out.jsonl")
    assert (page["#text"].text, page["#name"].text, len(page.all("img"))) == (TEXT, HOSTILE, 1)
    assert [mark.text for mark in page.all("mark")] == ["Tea", "2.50"]
    page["number"].click()
    select = """const text = document.getElementById("text"), at = text.firstChild.data.indexOf("شركة");
        getSelection().setBaseAndExtent(text.firstChild, at, text.firstChild, at + 11);
        text.dispatchEvent(new PointerEvent("pointerup"));"""
    page.run(select)
    eventually(lambda: page["#text .chosen"].text == "شركة النيل")
    (example,) = constrain.read_examples(page.download("corrections.jsonl"))
    assert (example.text, example.data["number"], str(example.data["total"])) == (TEXT, "شركة النيل", "2.50")


def test_ten_thousand_records_with_the_doubtful_first(page):
    rows = [*({"id": f"r{n}", "text": f"Row {n}"} for n in range(9999)), {"id": "rejected", "text": "Tea"}]
    stored_run("out.jsonl", write("rows.jsonl", "\n".join(map(json.dumps, rows))))
    page.open("out.jsonl")
    assert (page["#count"].text, page["#name"].text, len(page.all("nav button"))) == (
        "10,000 of 10,000",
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
