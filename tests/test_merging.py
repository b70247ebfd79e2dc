"""Two people's corrections of one record merge by field."""

import json
from pathlib import Path

import pytest

import constrain
from constrain.results.store import convert_records
from made_runs import ANSWER, stored_run
from support import write

MODELS = json.loads(ANSWER)
TEA, DESK = MODELS["items"]
LAMP = {"name": "Lamp", "price": 9}


@pytest.fixture(autouse=True)
def run(in_scratch_folder):
    stored_run("out.jsonl", write("a.txt", "Tea 2.50"))


def save(values, base=None, **more):
    line = {"id": "a.txt", "checked": False, "base": {"data": MODELS} | (base or {}), **more}
    line |= {"withdrawn": True} if values is None else {"data": MODELS | values}
    return convert_records(Path("out.jsonl"), None, corrections=Path(write("fix.jsonl", json.dumps(line))))


def record():
    return next(constrain.read_records("out.jsonl"))


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        ({"total": 9}, {"number": "18"}, {"total": 9, "number": "18"}),
        ({"total": 9}, {"total": 9.0}, {"total": 9}),
        ({"items": [DESK]}, {"items": [TEA, DESK | {"price": 1}]}, {"items": [DESK | {"price": 1}]}),
        (
            {"items": [LAMP, TEA, DESK]},
            {"items": [TEA | {"name": "Chai"}, DESK]},
            {"items": [LAMP, TEA | {"name": "Chai"}, DESK]},
        ),
        (
            {"items": [DESK, LAMP]},
            {"items": [TEA, DESK | {"price": 1}]},
            {"items": [DESK | {"price": 1}, LAMP]},
        ),
        ({"items": [TEA, DESK, LAMP]}, {"items": [TEA, DESK, LAMP]}, {"items": [TEA, DESK, LAMP]}),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_edits_to_different_values_both_hold(first, second, both, order):
    assert [save(values) for values in (first, second)[::order]] == [[], []]
    assert record().data == MODELS | both


def test_a_check_mark_and_dealt_with_flags_outlive_another_persons_edit():
    total, price = ({"pointer": at, "reason": "conflict"} for at in ("/total", "/items/1/price"))
    save({"items": [DESK]}, review=[total, price | {"pointer": "/items/0/price"}])
    save({"total": 9}, review=[price])
    assert [flag.pointer for flag in record().review] == ["/items/0/price"]
    save({}, checked=True)
    save({"number": "18"})
    assert (record().checked, record().data["total"]) == (True, 9)


def test_a_conflict_is_named_and_the_other_edits_hold():
    save({"total": 9, "items": [DESK]})
    [notice] = save({"total": 8, "number": "18", "items": [TEA | {"price": 3}, DESK]})
    assert ("/total is 8 here, but has meanwhile become 9" in notice, "become removed" in notice) == (
        True,
        True,
    )
    assert record().data == MODELS | {"total": 9, "number": "18", "items": [DESK]}


def test_two_people_who_rewrite_the_same_items_do_not_double_them():
    save({"items": [LAMP, {"name": "Rug", "price": 1}]})
    [notice] = save({"items": [LAMP, {"name": "Mat", "price": 1}]})
    assert ("/items/1/name" in notice, len(record().data["items"])) == (True, 2)


def test_taking_back_a_correction_leaves_what_another_person_has_added():
    mine = {"data": MODELS | {"total": 9}}
    save({"total": 9})
    save(None, mine)
    assert record().original is None
    save({"total": 9, "number": "18"})
    save(None, mine)
    assert record().data == MODELS | {"number": "18"}


def test_a_removed_record_comes_back_with_its_correction():
    save({"total": 9})
    save({}, removed=True)
    assert [*constrain.read_records("out.jsonl")] == []
    save({}, {"removed": True})
    assert record().data["total"] == 9
