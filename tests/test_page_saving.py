"""Edits from the review page beside those of other people, and what the page says about saving."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
from selenium.webdriver import Keys

import constrain
from made_runs import ANSWER, BILL, stored_run
from support import command, eventually, served, write

# Stands for a laptop that has lost its network. Two tabs would otherwise see each other's edits too soon.
GO_OFFLINE = "window.online = fetch; window.fetch = () => Promise.reject(new TypeError())"
GO_ONLINE = "window.fetch = window.online"
# Stands for a slow answer to the next request for a record.
HOLD_RECORDS = """const plain = fetch;
    window.fetch = async (...given) => {
        const response = await plain(...given);
        if (given[0].includes("records/") && !window.release) await new Promise((go) => window.release = go);
        return response;
    };"""


def stored(run="out.jsonl"):
    return next(constrain.read_records(run))


def values(*names):
    return [stored().data[name] for name in names]


def by_someone_else(checked=False, **changes):
    data = (stored().data or json.loads(ANSWER)) | changes
    line = json.dumps({"id": "a.txt", "data": data, "checked": checked})
    assert command("convert", "out.jsonl", "--corrections", write("theirs.jsonl", line)).exit_code == 0


def test_two_tabs_both_keep_their_edits_and_a_conflict_is_picked_by_field(page):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))
    with served("review", "out.jsonl", "--serve") as server:
        page.browser.get(server.page)
        page.settle()
        page.run(GO_OFFLINE)
        with page.other_tab(server.page):
            page.type("total", "9", Keys.TAB)
            page.press("#confirm")
            eventually(lambda: stored().checked)
        page.type("number", "mine", Keys.TAB)
        page.shows("#status", "Not saved yet")
        page.run(GO_ONLINE)
        eventually(lambda: page.run("return document.querySelector('[aria-label=total]').value") == "9")
        assert (values("number", "total"), stored().checked) == (["mine", 9], True)
        page["#undo"].click()
        eventually(lambda: values("number", "total") == ["17", 9])

        page.shows("#status", "All saved")
        page.run(GO_OFFLINE)
        page.type("number", "A", Keys.TAB)
        page.type("total", "1", Keys.TAB)
        by_someone_else(number="B", total=2, paid=True)
        page.run(GO_ONLINE)
        page.shows("#conflict", "numberYours: ATheirs: BtotalYours: 1Theirs: 2")
        assert (page["#status"].text, values("number", "total")) == ("1 record not saved", ["B", 2])
        page["Yours for number"].click()
        page["Theirs for total"].click()
        page.shows("#status", "All saved")
        assert values("number", "total", "paid") == ["A", 2, True]


def test_offline_drafts_of_two_closed_tabs_outlast_a_later_correction_and_a_new_token(page):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))
    with served("review", "out.jsonl", "--serve") as first:
        page.browser.get(first.page)
        page.settle()
        with page.other_tab(first.page):
            page.settle()
            page.run(GO_OFFLINE)
            page.type("date", "2024-03-15", Keys.TAB)
    page.type("number", "mine", Keys.TAB)
    by_someone_else(total=9)
    with served("review", "out.jsonl", "--serve", port=urlsplit(first.url).port) as second:
        page.browser.refresh()
        page.shows("#wrong-token", "That token is wrong")
        page["#token"].send_keys(second.page, Keys.ENTER)
        eventually(lambda: values("number", "date", "total") == ["mine", "2024-03-15", 9], 20)
        assert not page["#login"].is_displayed()


def test_an_undo_brings_a_flag_back(page):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))
    with served("review", "out.jsonl", "--serve") as server:
        page.browser.get(server.page)
        page.type("number", "1", Keys.TAB)
        page.settle()
        page["total"].send_keys(Keys.ENTER)
        eventually(lambda: len(stored().review) == 1)
        page["#undo"].click()
        eventually(lambda: len(stored().review) == 2, 10)


def test_an_older_file_merges_by_field_download_after_download(page):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))
    page.open("out.jsonl")
    by_someone_else(total=9, checked=True)
    page.type("date", "2024-03-15", Keys.TAB)
    page.download()  # and never merged
    for number in "123":
        page.type("number", number, Keys.TAB)
        assert "Left out" not in page.merge_into("out.jsonl")
        assert (values("number", "date", "total"), stored().checked) == ([number, "2024-03-15", 9], True)
    by_someone_else(date=None)
    page.merge_into("out.jsonl")
    assert values("number", "date") == ["3", None]
    page.press("#restore")
    page.merge_into("out.jsonl")
    assert values("number", "total") == ["17", 9]


def test_a_newer_file_carries_drafts_over_and_shows_a_conflict(page):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))
    page.open("out.jsonl")
    page.type("number", "mine", Keys.TAB)
    by_someone_else(total=9)
    page.open("out.jsonl")
    assert (page.value("number"), page.value("total")) == ("mine", "9")
    by_someone_else(number="theirs")
    page.open("out.jsonl")
    page["Yours for number"].click()
    assert "Left out" not in page.merge_into("out.jsonl")
    assert values("number", "total") == ["mine", 9]
    page.open("out.jsonl")
    assert page["#download"].text == "Download corrections (0)"


def test_the_page_says_so_while_the_output_cannot_be_written(page):
    stored_run("out.xlsx", write("a.txt", "Tea 2.50"))
    with served("review", "out.xlsx", "--serve", may_warn=True) as server:
        page.browser.get(server.page)
        page.shows("#status", "All saved")
        shutil.move("out.xlsx", "aside.xlsx")
        write("out.xlsx/in the way", "")
        page.type("number", "mine", Keys.TAB)
        page.shows("#notices", "could not be brought up to date")
        assert page["#status"].text == "out.xlsx is out of date"
        shutil.rmtree("out.xlsx")
        page.shows("#status", "All saved")
        assert "mine" in [*openpyxl.load_workbook("out.xlsx").active.values][1]


def test_an_edit_to_the_table_reaches_the_page_and_so_does_one_that_cannot_be_taken_in(page):
    stored_run("out.csv", write("a.txt", "Tea 2.50"))
    with served("review", "out.csv", "--serve", may_warn=True) as server:
        page.browser.get(server.page)
        page.shows("#status", "All saved")
        write("out.csv", Path("out.csv").read_bytes().replace(b",17,", b",18,").replace(b"2.50", b"a lot", 1))
        page.shows("#notices", "a lot")
        eventually(lambda: page.run("return document.querySelector('[aria-label=number]').value") == "18", 20)


def test_the_earlier_correction_of_a_revised_file_is_offered(page):
    text = "Invoice 17 from the Nile Paper Company, for tea and a desk, to be paid within thirty days.\n" * 3
    stored_run("out.jsonl", write("a.txt", text))
    by_someone_else(total=9, checked=True)
    Path("a.txt").write_text(text + "Paid")
    stored_run("out.jsonl", "a.txt", resume=True)
    page.open("out.jsonl")
    page["Use the earlier correction"].click()
    assert page.note("total") == "The model now reads: 2.50"
    page.merge_into("out.jsonl")
    assert (values("total"), stored().checked) == ([9], False)


def test_a_download_that_was_refused_does_not_block_the_one_that_mends_it(page):
    unseen_rule = {"not": {"properties": {"number": {"const": "bad"}}}}  # the page does not check `not`
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"), schema=BILL | unseen_rule)
    page.open("out.jsonl")
    by_someone_else(paid=True)
    page.type("total", "9")
    page.type("number", "bad", Keys.TAB)
    assert "no correction" in command("convert", "out.jsonl", "--corrections", page.download()).stderr
    for number in ("good", "better"):
        page.type("number", number, Keys.TAB)
        assert "Left out" not in page.merge_into("out.jsonl")
        assert values("number", "total", "paid") == [number, 9, True]


def test_a_file_does_not_say_that_it_keeps_what_the_browser_refuses(page):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))
    page.open("out.jsonl")
    page.run("Storage.prototype.setItem = () => { throw new Error(); }")
    page.type("number", "mine", Keys.TAB)
    assert page["#status"].text == "Not kept until you download"


def test_an_edit_from_elsewhere_does_not_disturb_typing(page):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))
    with served("review", "out.jsonl", "--serve") as server:
        page.browser.get(server.page)
        page["number"].send_keys(Keys.END)
        by_someone_else(total=9)
        eventually(lambda: page.run("return document.querySelector('[aria-label=total]').value") == "9")
        page.keys("0", Keys.TAB)
        eventually(lambda: values("number") != ["17"])
        assert values("number") == ["170"]

        page.shows("#status", "All saved")
        page.run(HOLD_RECORDS)
        by_someone_else(total=8)
        eventually(lambda: page.run("return Boolean(window.release)"))
        page.type("items 1 price", "1,2")
        page.browser.execute_async_script("release(); setTimeout(arguments[0], 100)")
        page.keys("90.50", Keys.TAB)
        eventually(lambda: stored().data["items"][0]["price"] == 1290.5, 10)


def test_the_page_names_what_was_edited_in_the_table_before_the_server_started(page):
    stored_run("out.csv", write("a.txt", "Tea 2.50"))
    write("out.csv", Path("out.csv").read_bytes().replace(b",17,", b",18,"))
    with served("review", "out.csv", "--serve", may_warn=True) as server:
        page.browser.get(server.page)
        page.shows("#notices", "taken in as corrections")
        write("out.csv", Path("out.csv").read_bytes().replace(b"2.50", b"a lot", 1))
        page.shows("#notices", "a lot")
        assert "taken in as corrections" in page.text("#notices")
