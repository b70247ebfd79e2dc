"""A schema written in one line."""

import json

import pytest

import constrain
from support import command, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


def record_of(**members):
    return {"type": "object", "properties": members, "required": [*members], "additionalProperties": False}


@pytest.mark.parametrize(
    ("line", "members"),
    [
        ("vendor, total FLOAT,", {"vendor": TEXT, "total": NUMBER}),
        (
            "due date?: when (or if, rather) it is due",
            {
                "due": {
                    "type": ["string", "null"],
                    "format": "date",
                    "description": "when (or if, rather) it is due",
                }
            },
        ),
        (
            "status(paid | part paid)?",
            {"status": {"type": ["string", "null"], "enum": ["paid", "part paid", None]}},
        ),
        (
            "a[], b float[], c[float]",
            {"a": {"type": "array", "items": TEXT}}
            | {name: {"type": "array", "items": NUMBER} for name in "bc"},
        ),
        (
            "items[name: as printed, price float]",
            {
                "items": {
                    "type": "array",
                    "items": record_of(name=TEXT | {"description": "as printed"}, price=NUMBER),
                }
            },
        ),
        (
            "a: one, or two\r\n\nb, c float\n",
            {"a": TEXT | {"description": "one, or two"}, "b": TEXT, "c": NUMBER},
        ),
        ('a: str, "b, c: (d": float', {"a": TEXT, "b, c: (d": NUMBER}),
        (
            "a[float?], b: float[]",
            {
                "a": {"type": "array", "items": {"type": ["number", "null"]}},
                "b": {"type": "array", "items": NUMBER},
            },
        ),
        (
            "gist text, clause quote?",
            {
                "gist": TEXT | {"x-verbatim": False},
                "clause": {"type": ["string", "null"], "x-verbatim": True},
            },
        ),
        ('"unit price" float, المورد', {"unit price": NUMBER, "المورد": TEXT}),
    ],
)
def test_a_schema_in_one_line(line, members):
    assert json.loads(command("schema", "show", line).stdout) == record_of(**members)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("total flaot", "did you mean float"),
        ("due on, total", "as in due_on"),
        ("a, a", "twice"),
        ("invoice number, a", "write invoice_number for a name"),
        ("tags[flaot]", "did you mean float"),
        ("total decimal", "did you mean float"),
        ("status paid|open", "choices go in brackets"),
        ("address{street, city}", "needs a JSON Schema"),
        ("vendor; total float", "commas separate"),
        ("reciept", "did you mean receipt"),
        ("items[name, price", "is missing"),
        ("a (b), c", "two or more choices"),
        ("a int extra", "not understood"),
        (", ,", "no fields"),
        ("invoce", "no such file, module or ready-made schema"),
        ("my schema.json", "no such file"),
        ('{"type": ', "not valid JSON"),
    ],
)
def test_a_mistake_in_it_is_named(line, cause):
    with pytest.raises(constrain.ConstraintError, match=cause):
        constrain.load_schema(line)


def test_a_long_schema_is_not_taken_for_a_file_name(quick_folder):
    line = f"paid bool: {'whether it is paid ' * 20}"
    assert (
        command(
            "extract", "--schema", line, write("a.txt", "Paid"), "--model", quick_folder, "-o", "out.csv"
        ).exit_code
        == 0
    )
