"""Files that are skipped because they are our own."""

import pytest

from made_runs import stored_run
from support import command, read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def test_our_own_files_are_known_by_their_content_and_counted():
    stored_run("in.jsonl", write("in/a.txt", "Tea"))
    for name in ("tickets.csv", "tickets.xlsx", "tickets.parquet", "tickets.db"):
        command("convert", "in.jsonl", "-o", f"in/{name}")
    command("review", "in.jsonl", "-o", "in/check.html")
    write("in/tickets.csv.run.json", "{}")
    write("in/tickets.mar.csv", "\ufeffid,text\r\n1,Late\r\n")
    write("in/review.html", "<p>A review</p>")
    assert read("in") == [("in/a.txt", "Tea"), ("in/review.html", "A review"), ("1", "Late")]
    assert "Files skipped: 8" in command("text", "in").stderr


def test_the_answers_of_a_sample_do_not_count_as_skipped():
    assert "skipped" not in command("text", "sample:order").stderr
