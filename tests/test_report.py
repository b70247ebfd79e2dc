"""What the report says there is to check, and what has failed."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from constrain.documents import Problem, Source
from constrain.results import Record, Review, Tally
from mock_server import MockServer
from support import command, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def record(status="ok", **members):
    return Record(id="a", status=status, source=Source(0, None, None, None), model="m", **members)


def shown(file):
    return " ".join(unescape(re.sub("<[^>]*>", " ", Path(file).read_text("utf-8"))).split())


def test_flags_are_counted_by_reason_and_by_field():
    flags = [("/items/0/n", "cut"), ("/items/1/n", "cut"), ("/items/1/n", "conflict"), ("/2024", "cut")]
    tally = Tally()
    for some in (flags, flags[:1], []):
        text = '{"items": [{"n": 1}, {"n": 2}], "2024": 3}'
        tally.add(record(text=text, review=[Review(*flag) for flag in some]))
    report, once = tally.report(), {"values": 1, "records": 1}
    assert report["to_check"] == {"values": 4, "records": 2}
    assert report["to_check_by_reason"] == {"cut": {"values": 4, "records": 2}, "conflict": once}
    assert report["to_check_by_field"] == {"/items/*/n": {"values": 3, "records": 2}, "/2024": once}


def test_failures_beyond_a_thousand_are_only_counted():
    tally = Tally()
    for _ in range(1002):
        tally.add(record("error", error=Problem("empty", "it is empty")))
    assert "The output has 2 more" in tally.page(tally.report() | {"compile_ms": None})


def test_the_page_covers_the_whole_of_a_resumed_run_even_if_that_stops():
    write("in/<b>.txt", "")
    with MockServer() as server:
        server.override = lambda _: '{"total": 12.75}'
        line = "extract", "--schema", "total float", "in", "--endpoint", server.url, "-o", "out.csv"
        for number in (1, 2):
            write(f"in/{number}.txt", f"Nothing to pay, {number}")
            assert command(*line, "--resume", "--report", "run.html").exit_code == 1
            page = shown("run.html")
            assert f"{number} values to check, in {number} of the records 1 failed" in page
            assert f"not found in the document. {number} {number}" in page
            assert f"/total {number} {number}" in page
            assert "Failed documents in/<b>.txt empty" in page
        server.override = lambda _: "401"
        write("in/3.txt", "More")
        assert command(*line, "--resume", "--report", "run.json").exit_code == 3
        server.shutdown()
    report = json.loads(Path("run.json").read_text())
    assert (report["to_check"]["records"], report["failures"][0]["id"]) == (2, "in/<b>.txt")
