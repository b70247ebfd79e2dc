"""The review page writes only what a person means."""

import json
from dataclasses import replace
from pathlib import Path

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select

import constrain
from constrain.documents import files
from constrain.documents.chunks import pages
from constrain.results import Field, Record
from constrain.results.store import RunStore, StoredRun
from constrain.serve.review_session import ReviewSession
from made_files import pdf
from made_runs import BILL, BILL_PDF, correction, record_of, stored_run
from support import command, eventually, served, write

TOPS = """return [...document.querySelectorAll("#fields :is(input, .actions)")]
    .map((one) => one.getBoundingClientRect().top)"""
IS_IN_VIEW = """const mark = document.querySelector("#document > :not([hidden]) .chosen")
        ?.getBoundingClientRect();
    const pane = document.getElementById("document").getBoundingClientRect();
    return mark?.height > 0 && mark.top >= pane.top && mark.bottom <= pane.bottom;"""


def run_of(documents, make, schema=BILL):
    with RunStore("out.jsonl", schema) as store:
        store.open({}, constrain.documents.ReadOptions())
        for index, document in enumerate(documents):
            store.append(make(document, index))
        store.finish()


def merged_records(page):
    page.merge_into("out.jsonl")
    return [*constrain.read_records("out.jsonl")]


def test_enter_stays_in_the_row_that_is_being_typed(page):
    stored_run("out.jsonl", write("a.pdf", BILL_PDF))
    page.open("out.jsonl")
    page.type("items 1 name", "Green tea", Keys.ENTER)
    page.keys("3", Keys.ENTER)
    page["Add an item to items"].click()
    page.keys("Lamp", Keys.ENTER, "40", Keys.ENTER, Keys.ENTER, "Rug", Keys.ENTER, "60", Keys.ENTER, "99")
    (record,) = merged_records(page)
    rows = [tuple(item.values()) for item in record.data["items"]]
    assert (rows, record.data["total"]) == (
        [("Green tea", 3), ("Desk", 7645), ("Lamp", 40), ("Rug", 60)],
        2.5,
    )


def test_a_double_click_and_a_held_or_bouncing_enter_check_only_the_record_that_was_seen(page):
    documents = constrain.read_documents(*(write(f"{n}.txt", f"Tea {n}") for n in range(6)))
    run_of(documents, lambda document, index: replace(record_of(document, index), review=[]))
    page.open("out.jsonl")
    page.settle()
    ActionChains(page.browser, duration=0).double_click(page["#confirm"]).perform()
    page.settle()
    held = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
    for number in range(3):
        page.browser.execute_cdp_cmd("Input.dispatchKeyEvent", held | {"autoRepeat": number > 0})
        page.settle()
    page.run("for (const delay of [0, 50]) setTimeout(() => document.activeElement.click(), delay)")
    page.shows("#name", "3.txt")
    page.settle()
    assert page["#count"].text == "3 of 6 left to check"


def test_no_row_moves_under_the_pointer(page):
    stored_run("out.jsonl", write("a.pdf", BILL_PDF))
    page.open("out.jsonl")
    tops = page.run(TOPS)
    for label, text in (("total", "what?"), ("total", "1.290"), ("date", "1.2.24"), ("items 1 price", "-1")):
        page.type(label, text)
        assert page.run(TOPS) == tops
    page.type("items 1 price", "1")
    page["items 2 price"].click()
    page.settle()
    ActionChains(page.browser, duration=0).double_click(page["Remove items 1"]).perform()
    assert page.run(TOPS) == tops
    assert merged_records(page)[0].data["items"] == [{"name": "Desk", "price": 7645}]
    page.press("Put back removed items")
    assert len(merged_records(page)[0].data["items"]) == 2


def test_a_stray_click_edits_nothing_and_an_edit_takes_the_check_mark_away(page):
    stored_run("out.jsonl", write("a.pdf", BILL_PDF))
    page.open("out.jsonl")
    page["number"].click()
    page.click_on(0)
    assert page.value("number") == "17"
    page.type("number", Keys.DELETE)
    page.click_on(0)
    assert page.value("number") == "00417"
    page.press("#confirm")
    page.drag_over(4)
    page["date"].click()
    page.click_on(1)
    assert (page.value("number"), page.value("date"), page["#outcome"].text) == ("00417", "", "✓ Checked")
    page.drag_over(1)
    (record,) = merged_records(page)
    assert (record.data["date"], record.checked) == ("2024-03-15", False)


def test_what_the_models_answer_has_replaced_can_be_brought_back_after_a_reload(page):
    stored_run("out.jsonl", write("a.pdf", BILL_PDF))
    command("convert", "out.jsonl", "--corrections", write("fix.jsonl", correction("a.pdf")))
    page.open("out.jsonl")
    page.press("#restore")
    assert merged_records(page)[0].original is None
    page.open("out.jsonl")
    page["Bring the edits back"].click()
    assert merged_records(page)[0].data["total"] == 7647.5


def test_filling_in_nothing_leaves_an_unreadable_document_an_error(page):
    def unread(document, index):
        source, problem = document.source(index), document.check()
        return Record(id=document.id, status="error", source=source, model="m", error=problem)

    run_of(constrain.read_documents(write("a.pdf", b"%PDF")), unread, "invoice")
    page.open("out.jsonl")
    page["Fill in data"].click()
    assert (page["#confirm"].is_enabled(), page["#download"].is_enabled()) == (False, False)
    page.keys("A-1", Keys.ENTER, "Nile Paper", Keys.ENTER)
    page.type("currency", "eur", Keys.TAB)
    page["Add an item to line items"].click()
    assert (page["#confirm"].is_enabled(), page.value("currency")) == (False, "EUR")
    page.press("Remove line items 1")
    (record,) = merged_records(page)
    assert (record.data["vendor"]["name"], record.data["currency"]) == ("Nile Paper", "EUR")
    assert (record.data["line_items"], [flag.reason for flag in record.review]) == ([], ["partly_read"])


def test_a_long_amount_is_not_cut_off(page):
    stored_run("out.jsonl", write("a.pdf", BILL_PDF), schema=BILL)
    page.open("out.jsonl")
    page.run("document.querySelector('.grid').style.width = '10rem'")
    page.type("items 1 price", "123456789012.50", Keys.TAB)
    assert page["items 1 price"].get_property("scrollWidth") <= page["items 1 price"].get_property(
        "clientWidth"
    )


def test_a_highlight_scrolls_into_view(page):
    low = pdf([(20, 20, "First")], [(20, 285, "2.50")])

    def make(document, index):
        span = (start := document.text.index("2.50"), start + 4)
        return replace(record_of(document, index), fields={"/total": Field(0.5, span)})

    run_of(constrain.read_documents(write("a.pdf", low), write("b.txt", "line\n" * 300 + "2.50")), make)
    page.open("out.jsonl")
    page["#larger"].click()
    for entry in page.all("#list button"):
        entry.click()
        eventually(lambda: page.run(IS_IN_VIEW), 10)


def test_search_finds_text_and_values_however_they_are_encoded(page):
    def make(document, index):
        record = record_of(document, index)
        return replace(record, text=record.text.replace("17", "J\\u00f6rg")) if index == 2 else record

    texts = {"a.txt": "Bill from Mu\u0308ller\nGmbH", "b.txt": "Bill from Miller", "c.txt": "Bill"}
    run_of(constrain.read_documents(*(write(*pair) for pair in texts.items())), make)
    page.open("out.jsonl")
    with served("review", "out.jsonl", "--serve") as server:
        for address in (page.browser.current_url, server.page):
            page.browser.get(address)
            for sought, found in (("MÜLLER gmbh", ["a.txt"]), ("jörg", ["c.txt"]), ("currency", [])):
                page.type("#search", sought)
                eventually(lambda: page.listed() == found, 10)  # noqa: B023


def test_a_list_of_labels_shows_text_label_and_confidence_in_input_order(page):
    def make(document, index):
        label, confidence = [("paid", 0.9), ("open", 0.4)][index]
        answer = {"text": f'"{label}"', "confidence": confidence, "fields": {"": Field(confidence, None)}}
        return Record(id=document.id, status="ok", source=document.source(index), model="m", **answer)

    rows = constrain.read_documents(write("rows.csv", "text\nThanks for the money\nStill waiting\n"))
    run_of(rows, make, constrain.Choices(["paid", "open"]))
    with served("review", "out.jsonl", "--serve") as server:
        page.browser.get(server.page)
        page.shows("#list", "Thanks for the moneypaid 90% Nothing flaggedStill waitingopen 40%")
        page.type("#search", "paid")
        eventually(lambda: page.listed() == ["Thanks for the money"], 10)


def test_a_record_and_a_whole_file_can_be_removed_and_put_back(page):
    stored_run("out.jsonl", write("a.txt", "Tea"), write("rows.csv", "text\nOne\nTwo\n"))
    page.open("out.jsonl")
    page.press("#remove")
    page.shows("#count", "2 of 2")
    page.press("#remove-file")
    page.shows("#count", "0 of 0")
    assert merged_records(page) == []
    page["#undo"].click()
    page.shows("#count", "2 of 2")
    assert [one.id for one in merged_records(page)] == ["rows.csv:2", "rows.csv:3"]
    page.open("out.jsonl")
    Select(page["#state"]).select_by_value("removed")
    page.press("#remove")
    assert [one.original for one in merged_records(page)] == [None] * 3


def test_each_page_of_a_split_file_is_read_and_stored_once(page, monkeypatch):
    def make(part, index):
        span = (start := part.offset + part.text.index("Sheet"), start + 7)
        return replace(record_of(part, index), fields={"/number": Field(0.5, span)})

    (whole,) = constrain.read_documents(write("a.pdf", pdf(*([(20, 20, f"Sheet {n}")] for n in range(5)))))
    run_of(pages(whole), make)
    reads, read_file = [], files.read_file
    monkeypatch.setattr(files, "read_file", lambda *given: reads.append(given[0]) or read_file(*given))
    page.open("out.jsonl")
    session = ReviewSession(StoredRun("out.jsonl"))
    texts = [session.detail(entry["key"])["text"] for entry in session.changes("")["records"]]
    session.close()
    assert (len(reads), Path("review.html").read_text("utf-8").count("Sheet 3"), len({*texts})) == (2, 1, 5)
    page.all("#list button")[3].click()
    page["#as-text"].click()
    assert [mark.text for mark in page.all("mark")] == ["Sheet 3"]
    page.type("total", "1", Keys.TAB)
    assert json.loads(page.download().read_text("utf-8"))["text"].strip() == "Sheet 3"


def test_a_click_that_slips_in_the_text_or_lands_on_a_box_fills_nothing(page):
    stored_run("out.jsonl", write("a.pdf", BILL_PDF))
    page.open("out.jsonl")
    page.type("number", Keys.DELETE)
    eventually(lambda: page.all("#boxes div"))
    page.click_on(2)
    assert page.value("number") == ""
    page.type("number", "17")
    page["#as-text"].click()
    box = page.run("return document.querySelector('mark').getBoundingClientRect()")
    middle, y = box["x"] + box["width"] / 6, box["y"] + box["height"] / 2  # of the T in Tea
    for reach, value in ((2, "17"), (20, "Tea")):
        page["number"].click()
        page.drag((middle - 2, y), (middle + reach, y))
        page.browser.execute_async_script("setTimeout(arguments[0])")
        assert page.value("number") == value


def test_the_json_of_one_record_never_stays_for_the_next(page):
    stored_run("out.jsonl", write("a.txt", "Tea"), write("b.txt", "Desk"))
    page.open("out.jsonl")
    page.type("number", "first")
    page["#values summary"].click()
    page.settle()
    page["#whole"].send_keys("x", Keys.CONTROL, Keys.ENTER)
    assert page["#count"].text == "2 of 2 left to check"
    page["#whole"].send_keys(Keys.BACKSPACE, Keys.CONTROL, Keys.ENTER)
    page.shows("#name", "b.txt")
    assert json.loads(page.value("#whole"))["number"] == "17"


def test_a_second_enter_and_a_held_undo_leave_other_records_alone(page):
    stored_run("out.jsonl", write("a.txt", "Tea"), write("b.txt", "Desk"))
    page.open("out.jsonl")
    page.type("number", "first")
    page.settle()
    enter = 'document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }))'
    page.run(f"return confirmAndGoOn().then(() => {enter})")
    assert (page["#name"].text, page["#outcome"].text) == ("b.txt", "2 to check")
    page.type("number", "second")
    held = {"type": "keyDown", "key": "z", "modifiers": 2}
    for number in range(4):
        page.browser.execute_cdp_cmd("Input.dispatchKeyEvent", held | {"autoRepeat": number > 0})
    found = [(record.data["number"], record.checked) for record in merged_records(page)]
    assert found == [("first", True), ("17", False)]


def test_removing_a_record_with_a_value_in_red_loses_none_of_its_edits(page):
    stored_run("out.jsonl", write("a.txt", "Tea"))
    command("convert", "out.jsonl", "--corrections", write("fix.jsonl", correction("a.txt")))
    page.open("out.jsonl")
    page.type("number", "mine")
    page.type("date", "soon")
    page.press("#remove")
    page.shows("#count", "0 of 0")
    page["#undo"].click()
    page["Bring the edits back"].click()
    assert (page.value("number"), page.value("date")) == ("mine", "soon")
