"""Which files a watched folder hands on, and when. The tests supply the clock."""

import os
from itertools import count
from pathlib import Path

import pytest

from constrain.documents.paths import Selection
from constrain.documents.watcher import Watcher
from support import write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def watching(**patterns):
    """Gives a function that lets the folder settle, and lists what is handed on."""
    watcher, clock = Watcher(Path("in"), **patterns), count(step=3)
    return lambda: [path.as_posix() for _ in range(3) for path in watcher.look(next(clock))]


def test_a_file_is_taken_once_when_it_has_been_still_for_two_seconds():
    watcher = Watcher(Path("in"))
    write("in/a.txt", "1")
    assert watcher.look(0) == []
    write("in/a.txt", "12")
    assert [watcher.look(now) for now in (2, 3, 4, 9)] == [[], [], [Path("in/a.txt")], []]


def test_a_renamed_moved_or_rewritten_file_is_handed_on():
    taken = watching()
    for name in "ab":
        os.utime(write(f"in/{name}.txt", name), (1, 1))
    assert taken() == ["in/a.txt", "in/b.txt"]
    for old, new in (("a.txt", "c.txt"), ("c.txt", "a.txt"), ("a.txt", "b.txt"), ("b.txt", "old/b.txt")):
        os.renames(f"in/{old}", f"in/{new}")
        assert taken() == [f"in/{new}"]
    Path("in/old").rename("in/older")
    assert taken() == ["in/older/b.txt"]
    write("in/older/b.txt", "c")
    assert taken() == ["in/older/b.txt"]


def test_a_share_that_was_away_brings_no_news():
    taken = watching()
    write("in/a.txt", "a")
    assert taken() == ["in/a.txt"]
    Path("in").rename("away")
    assert taken() == []
    Path("away").rename("in")
    assert taken() == []


def test_what_a_run_skips_is_skipped_and_an_idle_file_is_not_judged_again(monkeypatch):
    names = ("a.txt", "deep/b.txt", ".git/c.txt", "drafts/d.txt", "e.json", "f.pdf.part", "out.csv")
    for name in (*names, "out.csv.run.json", "out.csv.documents/g.txt"):
        write(f"in/{name}", "x")
    Path("in/deep/up").symlink_to("..")
    Path("in/broken.txt").symlink_to("gone")
    taken = watching(exclude=["drafts"])
    assert taken() == ["in/a.txt", "in/deep/b.txt"]
    monkeypatch.setattr(Selection, "cause_to_skip", lambda *_, **__: pytest.fail("judged again"))
    assert taken() == []
