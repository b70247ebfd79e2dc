"""Rows that only carry a sum from one page to the next."""

import json
import re

import pytest

from support import extracted, flags, list_of, record_of

SCHEMA = record_of(items=list_of(name={"type": "string"}, amount={"type": "number"}))
PIPES = ["Pipe  2  5.00  10.00", "Valve  4  5.00  20.00"]
CLIPS = "Clips  5  1.00  5.00"
AUDIT = ["Audit  200.00", "Review  300.00"]


def every_line(shown):
    rows = re.findall(r"^\f?(\S.*?)  .*?([\d.]+) *$", shown.partition("<|")[0], re.MULTILINE)
    items = (
        f'{{"name": {json.dumps(name, ensure_ascii=False)}, "amount": {amount}}}' for name, amount in rows
    )
    return f'{{"items": [{", ".join(items)}]}}'


def text_of(*pages):
    return "\f".join("\n".join(page) + "\n" for page in pages)


def left(wanting, *pages):
    """The names that stay, of a model that takes every line for an item."""
    record = extracted(wanting(every_line), SCHEMA, text := text_of(*pages), ground=False, rules=False)
    assert record.status == "ok", record.error
    for at, item in enumerate(record.data["items"]):
        assert text[slice(*record.fields[f"/items/{at}/name"].span)] == item["name"]
    assert f"/items/{len(record.data['items'])}/name" not in record.fields | flags(record)
    return [item["name"] for item in record.data["items"]]


@pytest.mark.parametrize(
    ("foot", "head"),
    [
        ("Carried forward", "Brought forward"),
        ("Übertrag", "Übertrag von Seite 1"),
        ("À reporter", "Report"),
        ("Jumla inayoendelea", "Iliyoletwa"),
        ("Subtotal", None),
        (None, "Iliyoletwa"),
    ],
)
def test_a_sum_at_a_page_break_is_no_item(wanting, foot, head):
    feet, heads = ([f"{label}  30.00"] if label else [] for label in (foot, head))
    assert left(wanting, [*PIPES, *feet], [*heads, CLIPS]) == ["Pipe", "Valve", "Clips"]


def test_the_sum_need_not_add_up_and_the_page_break_may_be_lost(wanting):
    assert left(wanting, [*PIPES, "Übertrag  45.00"], ["Übertrag  45.00", CLIPS]) == [
        "Pipe",
        "Valve",
        "Clips",
    ]
    assert left(wanting, ["Balance brought forward  99.00", *PIPES]) == ["Pipe", "Valve"]
    assert left(wanting, [*AUDIT, "A reporter  500.00", "Report  500.00", "Fee  7.00"]) == [
        "Audit",
        "Review",
        "Fee",
    ]


@pytest.mark.parametrize(
    "pages",
    [
        [[*AUDIT, "Report  500.00", "Fee  7.00"]],
        [[*AUDIT, "Training  500.00"], ["Fee  7.00"]],
        [[*PIPES], ["Tap  3  10.00  30.00", CLIPS]],
        [["Cleaning  50.00"], ["Ironing  50.00"]],
        [["Carry over fee  9.00", *AUDIT]],
        [[*PIPES, "Transport  12.00"], [CLIPS]],
    ],
)
def test_an_item_that_looks_like_one_stays(wanting, pages):
    assert left(wanting, *pages) == [line.split("  ")[0] for page in pages for line in page]


@pytest.mark.parametrize(
    ("schema", "foot", "head", "is_shown"),
    [
        (SCHEMA, "Carried forward", "Brought forward", False),
        (SCHEMA, "Jumla inayoendelea", "Iliyoletwa", False),
        (SCHEMA, "Subtotal", "Total", True),
        ("brought_forward float, items[name]", "Carried forward", "Brought forward", True),
    ],
)
def test_the_model_sees_a_carried_sum_only_if_it_may_be_asked_for(wanting, schema, foot, head, is_shown):
    seen, text = set(), text_of([*PIPES, f"{foot}  30.00"], [f"{head}  30.00", CLIPS])
    extracted(wanting(lambda shown: seen.add(shown) or '{"items": []}'), schema, text, max_tokens=20)
    assert [(foot in shown, head in shown, "Clips" in shown) for shown in seen] == [
        (is_shown, is_shown, True)
    ]
