"""The review page and the report, in a real browser."""

import json
import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import Select, WebDriverWait

import constrain
from support import command, write

HOSTILE = '</script><img src=x onerror="document.title=1"><!--'
TEXT = f"😀 {HOSTILE}\nشركة النيل\nTotal 1,290.00"
_OFFLINE = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *(
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ),
]

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.fixture
def browser(tmp_path):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("Chromium and its driver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for argument in [*_OFFLINE, "--window-size=1300,800", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(tmp_path)})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver
        assert not driver.get_log("browser")


def reviewed(browser, more=0):
    rows = [{"id": HOSTILE, "text": TEXT}, *({"id": f"r{n}", "text": f"Row {n}"} for n in range(more))]
    write("rows.jsonl", "\n".join(map(json.dumps, rows)))
    first, *rest = ({"id": d.id, "source": vars(d.source(0))} for d in constrain.read_documents("rows.jsonl"))
    at = TEXT.index("شركة")
    first |= {
        "data": {"shop": "شركة النيل", "items": [{"total": "TOTAL"}]},
        "fields": {"/shop": {"confidence": 0.5, "span": [at, at + 10]}},
        "review": [{"pointer": "/shop", "reason": "conflict"}],
    }
    stored = [*({**record, "data": {"shop": None}} for record in rest), first]
    write("out.jsonl", "\n".join(map(json.dumps, stored)).replace('"TOTAL"', "1290.00"))
    assert command("review", "out.jsonl", "-o", "review.html").exit_code == 0
    browser.get(Path("review.html").absolute().as_uri())
    return lambda selector: browser.find_elements("css selector", selector)


def test_a_document_stays_text_and_a_correction_becomes_a_known_answer(browser):
    find = reviewed(browser)
    assert (find("#text")[0].text, find("#name")[0].text, find("img")) == (TEXT, HOSTILE, [])
    assert [mark.text for mark in find("mark")] == ["شركة النيل"]
    find("#fields textarea")[0].send_keys(' "Co"')
    find("#download")[0].click()
    WebDriverWait(browser, 20).until(
        lambda _: Path("known.jsonl").exists() and Path("known.jsonl").stat().st_size
    )
    (example,) = constrain.read_examples("known.jsonl")
    assert (example.text, example.data["shop"]) == (TEXT, 'شركة النيل "Co"')
    assert str(example.data["items"][0]["total"]) == "1290.00"
    assert (
        json.loads(command("score", "--gold", "known.jsonl", "out.jsonl", "--json").stdout)["accuracy"] == 0.5
    )


def test_ten_thousand_records_with_the_doubtful_first(browser):
    find = reviewed(browser, 9999)
    assert (find("#count")[0].text, find("#name")[0].text) == ("10,000 of 10,000", HOSTILE)
    assert len(find("nav button")) == 200
    Select(find("#reason")[0]).select_by_value("conflict")
    assert len(find("nav button")) == 1
    Select(find("#reason")[0]).select_by_value("")
    find("#search")[0].send_keys("row 9998")
    assert find("#text")[0].text == "Row 9998"


def test_a_run_is_reported_and_a_changed_document_gets_no_spans(browser, quick_folder):
    for name, text in (("a", "Total 5"), ("b", "Total 6"), ("c", "")):
        write(f"in/{name}.txt", text)
    write("schema.json", '{"type": "number"}')
    usual = ["extract", "--schema", "schema.json", "in", "--model", quick_folder, "-o", "out.csv", "--resume"]
    assert [command(*usual, *more, "--report", "run.html").exit_code for more in (["--limit", 0], [])] == [
        0,
        1,
    ]
    browser.get(Path("run.html").absolute().as_uri())
    assert [one.text for one in browser.find_elements("css selector", ".figure")][:2] == ["3", "66.6%"]
    assert len(browser.find_elements("css selector", "svg")) == 2
    write("in/b.txt", "Other 7")
    assert "gone or have changed: 1" in command("review", "out.csv", "-o", "review.html").stderr
    assert "Other 7" not in Path("review.html").read_text(encoding="utf-8")
    assert "exists" in command("review", "out.csv", "-o", "review.html").stderr
