"""Learning while checking: when rounds happen, and what they may change. Each round here is made up."""

import json
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from selenium.webdriver import Keys

import constrain
from constrain.errors import ModelError
from constrain.results import Field, Record, Review
from constrain.results.store import RunStore, StoredRun
from constrain.serve.learner import Learner
from constrain.serve.refusal import RefusalError
from constrain.serve.review_session import ReviewSession
from constrain.serve.round_process import in_process
from support import command, eventually, served, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

SCHEMA = "shop, total float"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("constrain.serve.learner._LOOK_EVERY", 0.01)
    monkeypatch.setattr("constrain.results.store.writer._LOOK_EVERY", 0.01)


def made_run(output="out.jsonl", count=12, schema=SCHEMA, **options):
    rows = (json.dumps({"id": f"r{at}", "text": f"Shop {at} 5.00"}) for at in range(count))
    inputs = constrain.read_documents(write("in.jsonl", "\n".join(rows)))
    with RunStore(output, schema, resume=True) as store:
        store.open({"command": "extract", **options}, inputs.reading)
        for index, document in enumerate(store.remaining(inputs)):
            source = document.source(index if document.position is None else document.position)
            answer = {"text": '{"shop": "first", "total": 1}', "fields": {"/total": Field(0.5, None)}}
            flags = [Review("/total", "low_confidence")]
            store.append(
                Record(id=document.id, status="ok", source=source, model="m", review=flags, **answer)
            )
        store.finish()


def a_round(meanwhile=lambda: None):
    def run(task, progress, is_wanted):
        run.count += 1
        answer = {"text": f'{{"shop": "round {run.count}", "total": 5}}', "review": []}
        name = f"{StoredRun(task['journal']).output}.model"
        records = constrain.read_records(task["journal"], corrected=False)
        lines = (replace(record, model=name, **answer).to_json() + "\n" for record in records)
        write(f"{task['work']}/records.jsonl", "".join(lines))
        write(f"{task['work']}/model/constrain.json", str(run.count))
        meanwhile()
        return "Done."

    run.count = 0
    return run


class Checking:
    def __init__(self, session, learner):
        self.session, self.learner = session, learner
        self.keys = {entry["id"]: entry["key"] for entry in session.changes("")["records"]}

    def correct(self, *numbers, **more):
        for at in numbers:
            line = {"id": "", "data": {"shop": "mine", "total": 5}, **more}
            self.session.correct(self.keys[f"r{at}"], json.dumps(line).encode())

    def rested(self):
        return eventually(lambda: not (status := self.learner.status())["progress"] and status, 20)

    def learn(self):
        self.learner.turn(True)
        return self.rested()


@contextmanager
def checking(run_round, output="out.jsonl", schema=None):
    with (
        closing(ReviewSession(StoredRun(output, schema))) as session,
        closing(Learner(session, run_round)) as learner,
    ):
        yield Checking(session, learner)


def shops(output="out.jsonl"):
    return [record.data["shop"] for record in constrain.read_records(output)]


def test_it_needs_five_records_repeats_as_more_are_checked_and_leaves_a_run_that_resumes():
    made_run()
    with checking(rounds := a_round()) as user:
        user.correct(0, 1, 2, 3)
        with pytest.raises(RefusalError, match="Mark 5 records"):
            user.learner.turn(True)
        assert not Path("out.jsonl.learning.json").exists()
        user.correct(4)
        status = user.learn()
        assert (status["outcome"], status["until_next"]) == ("Done. Records read again: 7.", 5)
        assert status["command"] == "constrain extract --model out.jsonl.model INPUT..."
        user.correct(5, 6, 7, 8)
        assert (user.rested()["until_next"], rounds.count) == (1, 1)
    with checking(rounds) as user:  # it stays on
        user.correct(9)
        assert (user.rested()["until_next"], Path("out.jsonl.model/constrain.json").read_text()) == (10, "2")
    lines = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    assert [line["id"] for line in lines] == [f"r{at}" for at in range(12)]
    assert [line["data"]["shop"] for line in lines] == ["first"] * 5 + ["round 1"] * 5 + ["round 2"] * 2
    made_run(count=13)
    assert shops() == ["mine"] * 10 + ["round 2"] * 2 + ["first"]
    assert command("score", "out.jsonl").exit_code == 0


def test_what_people_edit_or_open_during_a_round_stays():
    made_run("out.csv")

    def meanwhile():
        user.correct(5, checked=False)
        user.correct(6, withdrawn=True, removed=True)
        user.learner.hold("one", 2, [user.keys["r7"]])
        user.learner.hold("one", 1, [user.keys["r11"]])  # it was sent earlier
        user.session.writer.close()  # so that the table's edit is still unseen
        table = Path("out.csv").read_bytes()
        write("out.csv", table.replace(b"r8,ok,first", b"r8,ok,in the table"))
        write("theirs.jsonl", '{"id": "r9", "checked": false, "data": {"shop": "theirs", "total": 1}}')
        StoredRun("out.csv").merge(Path("theirs.jsonl"))
        with checking(a_round(), "out.csv") as second_server:
            second_server.learner.hold("two", 1, [user.keys["r10"]])

    with checking(a_round(meanwhile), "out.csv") as user:
        user.correct(*range(5))
        assert user.learn()["outcome"] == "Done. Records read again: 1."
    assert shops("out.csv")[5:] == ["mine", "first", "in the table", "theirs", "first", "round 1"]
    own = [record.data["shop"] for record in constrain.read_records("out.csv", corrected=False)]
    assert own == ["first"] * 11 + ["round 1"]
    with checking(a_round(), "out.csv") as user:  # the tabs are still open, and have not been heard from
        user.learner.turn(False)
        user.learner.hold("two", 1, [])
        assert user.learn()["outcome"] == "Done. Records read again: 2."
    assert "r7,ok,first" in Path("out.csv").read_text()
    assert "r10,ok,round 1" in Path("out.csv").read_text()


def test_a_round_that_fails_changes_nothing_and_says_why():
    def fail():
        if rounds.count > 1:
            raise ModelError("it is worse")

    made_run()
    with checking(rounds := a_round(fail)) as user:
        user.correct(*range(5))
        user.learn()
        before = Path("out.jsonl").read_bytes()
        user.correct(*range(5, 10))
        status = user.rested()
    assert (status["outcome"], status["has_failed"], rounds.count) == (
        "Nothing was changed: it is worse.",
        True,
        2,
    )
    assert (Path("out.jsonl").read_bytes(), Path("out.jsonl.model/constrain.json").read_text()) == (
        before,
        "1",
    )
    assert not [*Path().glob(".*round")]


def test_it_waits_for_a_run_that_is_writing_the_output():
    made_run()
    with checking(a_round()) as user:
        user.correct(*range(5))
        with RunStore("out.jsonl", SCHEMA, resume=True):
            user.learner.turn(True)
            eventually(lambda: "Waiting" in user.learner.status()["progress"][0], 20)
            assert shops()[-1] == "first"
        user.rested()
    assert shops()[-1] == "round 1"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": "generate"}, "Only a run of extract"),
        ({"command": "classify", "multi": True}, "several labels"),
        ({"schema": "bills.py:Bill"}, "--schema bills.py:Bill, so that its validators run"),
        ({}, "would replace out.jsonl.model"),
    ],
)
def test_a_run_that_cannot_learn_says_so(options, cause):
    write("bills.py", "from pydantic import BaseModel\nclass Bill(BaseModel):\n  shop: str\n  total: float")
    made_run(**options)
    if not options:
        write("out.jsonl.model/notes.txt", "The user's own.")
    with checking(a_round()) as user:
        user.correct(*range(5))
        with pytest.raises(RefusalError, match=cause):
            user.learner.turn(True)


def test_only_records_that_were_drawn_and_not_passed_over_measure():
    made_run(count=40)
    with checking(a_round()) as user:
        user.correct(*range(5))
        status = user.learn()
        numbers = {key: int(name[1:]) for name, key in user.keys.items()}
        assert (status["estimate"], status["queue"][1::2]) == (None, status["drawn"])
        user.learner.turn(False)
        drawn = [numbers[key] for key in status["drawn"]]
        user.correct(*(numbers[key] for key in status["queue"][::2]), *drawn[:5], *drawn[6:])
        estimate = user.learner.status()["estimate"]
    assert (estimate["records"], estimate["unflagged"].likely) == (5, 0.5)  # each total was right
    assert estimate["overall"].likely == (24 + 0.5 * 16) / 40


def test_a_rounds_process_is_ended_when_it_is_not_wanted_and_its_crash_is_named():
    def run(code, is_wanted=lambda: True):
        return in_process([sys.executable, "-c", code])({}, lambda stage, _: said.append(stage), is_wanted)

    said = []
    waits = (
        "import json, os; print(json.dumps({'stage': os.getpid(), 'share': 0}), flush=True); input(); input()"
    )
    assert run(waits, lambda: not said) is None
    assert not psutil.pid_exists(said[0])
    with pytest.raises(ModelError, match="ZeroDivisionError"):
        run("1 / 0")


def test_the_page_turns_it_on_follows_the_queue_and_names_what_it_has_open(page):
    made_run()
    with checking(a_round()) as user:
        user.correct(*range(4))
    with served("review", "out.jsonl", "--serve") as server:
        page.browser.get(server.page)
        page.shows("#learned", "Mark 1 more record as right")
        page.press("#confirm")
        eventually(page["#learn"].is_enabled)
        write("in.jsonl", "")
        page["#learn"].click()
        eventually(lambda: "Nothing was changed: learning needs at least 5" in page.text("#learned"))
        first = page.text("#name")
        page.settle()
        page.keys(Keys.ENTER)
        page.press("#confirm")
        eventually(lambda: page.text("#name") != first and page["#drawn"].is_displayed(), 20)
        key = page.run("return current.key")
        assert [
            key in keys for keys in json.loads(Path("out.jsonl.learning.json").read_text())["held"].values()
        ] == [True]
