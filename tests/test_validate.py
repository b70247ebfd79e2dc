"""The validity of a log of replies."""

import json

import pytest

from made_runs import stored_run
from support import command, write

SCHEMA = {
    "type": "object",
    "properties": {
        "kind": {"enum": ["a", "b"]},
        "size": {"anyOf": [{"type": "object", "required": ["cm"]}, {"type": "null"}]},
        "count": {"type": "integer", "minimum": 0},
    },
    "required": ["kind"],
    "additionalProperties": False,
}
REPLIES = {
    None: ['{"kind": "a"}', ' {\n"kind": "b"}\n'],
    "not_json": ["I cannot help.", "{'kind': 'a'}", '{"kind": "a",}', '{"kind": NaN}'],
    "fenced": ['```json\n{"kind": "a"}\n```', 'Here:\n```\n{"kind": "a"}\n```'],
    "text_around": ['Sure! {"kind": "a"}', '{"kind": "a"} Done.'],
    "cut_off": ['{"kind": "a', '{"kind": "a", "size": nu', '{"count": 1.', '```json\n{"kind":', "{"],
    "wrong_type": ['{"kind": "a", "count": "1"}', '{"kind": "a", "size": 3}', "[]"],
    "missing_key": ["{}", '{"kind": "a", "size": {}}'],
    "not_in_enum": ['{"kind": "c"}'],
    "extra_key": ['{"kind": "a", "more": 1}'],
    "other_keyword": ['{"kind": "a", "count": -1}'],
    "no_reply": ["", None],
}


@pytest.fixture
def validate(in_scratch_folder):
    write("schema.json", json.dumps(SCHEMA))
    return lambda *arguments: command("validate", "--schema", "schema.json", *arguments)


def test_failures_are_grouped_by_cause(validate):
    rows = ({"choices": [{"text": reply}]} for replies in REPLIES.values() for reply in replies)
    write("log.jsonl", "\n".join(map(json.dumps, rows)))
    result = validate("log.jsonl", "--field", "choices.0.text", "--json")
    report = json.loads(result.stdout)
    counts = {None: report["valid"]} | {failure["cause"]: failure["count"] for failure in report["failures"]}
    assert (result.exit_code, counts) == (1, {cause: len(replies) for cause, replies in REPLIES.items()})
    shown = validate("log.jsonl", "--field", "choices[0].text").stdout
    assert "2 of 25 are valid (8%)" in shown
    assert "log.jsonl:21: #/kind: 'c' is not one of" in shown
    assert "the row has: choices" in validate("log.jsonl", "--field", "reply").stderr


def test_our_records_bare_lines_and_a_table(validate):
    record = '{{"id": "a", "status": "{}", "data": {}, "source": {{}}}}\n'.format
    write("out.jsonl", record("ok", '{"kind": "a"}') + record("no_match", "null") + '\n{"kind": "b"}\n')
    result = validate("out.jsonl")
    assert (result.exit_code, result.stdout) == (0, "2 of 2 are valid (100%).\n")
    assert "1 no_data" in validate(write("out.jsonl", record("error", "null"))).stdout
    assert validate(write("log.csv", 'Reply\n"{""kind"": ""a""}"\n'), "--field", "reply").exit_code == 0


@pytest.mark.usefixtures("in_scratch_folder")
def test_validate_opens_a_run_as_every_other_command_does():
    stored_run("out.xlsx")
    assert command("validate", "--schema", '{"type": "object"}', "out.xlsx").stdout.startswith(
        "1 of 2 are valid"
    )
