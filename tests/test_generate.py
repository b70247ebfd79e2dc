"""`generate`, `check`, `schema` and `--schema-column`, through the real command."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import constrain
from constrain.automaton.explanation import candidates
from constrain.runtime.engine import MOST_AUTOMATA
from constrain_cli.app import app
from support import TOY, accepts

NUMBER = {"$defs": {"n": {"type": "integer"}}, "properties": {"a": {"$ref": "#/$defs/n"}}, "required": ["a"]}
WORD = {**NUMBER, "$defs": {"n": {"enum": ["x"]}}}
TOOLS = [
    {"type": "function", "function": {"name": "add", "parameters": NUMBER}},
    {"name": "say", "description": "Says it", "input_schema": WORD},
    {"name": "ping"},
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("number.json").write_text(json.dumps(NUMBER))
    Path("tools.json").write_text(json.dumps(TOOLS))
    Path("sum.gbnf").write_text('root ::= root "+" [0-9] | "="\n')
    Path("broken.gbnf").write_text('root ::= "a"\nb ::= [z-a]\n')
    Path("labels.txt").write_text("yes\nno\tnot at all\n")


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def write_rows(*rows):
    Path("rows.jsonl").write_text("".join(json.dumps({"text": "Hello.", **row}) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("option", "answer"),
    [
        (["--regex", r"\d{4}-é"], r"\d{4}-é"),
        (["--grammar", "sum.gbnf"], r"=(\+\d)*"),
        (["--choices", "labels.txt"], "yes|no"),
        (["--schema", "number.json"], r'\{"a": -?\d+\}'),
        (["--json"], r"\{.*\}"),
        (["--tools", "tools.json"], r'\{"name": "(add|say|ping)", "arguments": \{.*\}\}'),
    ],
)
def test_each_constraint_gives_a_plain_answer_or_records(tiny_folder, option, answer):
    usual = ["generate", *option, "--model", tiny_folder, "--max-tokens", 25, "--max-failures", "100%"]
    result = run(*usual, "Say something.")
    assert result.exit_code == 0, result.output
    assert re.fullmatch(f"({answer})\n", result.stdout)
    write_rows({"id": "a"}, {"id": "b"})
    records = [json.loads(line) for line in run(*usual, "--inputs", "rows.jsonl").stdout.splitlines()]
    assert [record["id"] for record in records] == ["a", "b"]
    for data in (record["data"] for record in records):
        assert re.fullmatch(answer, data if isinstance(data, str) else json.dumps(data))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hello"], "give one of --schema, --regex"),
        (["--json", "--regex", "a", "hello"], "only one of --regex, --json"),
        (["--json"], "give one PROMPT"),
        (["--json", " "], "the prompt is empty"),
        (["--grammar", "broken.gbnf", "hello"], "broken.gbnf: line 2, column 8"),
        (["--tools", "number.json", "hello"], 'number.json: tool 1 has no "name"'),
    ],
)
def test_what_cannot_start_says_why(arguments, message):
    result = run("generate", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_arguments_fit_the_tool_that_was_chosen():
    automaton = constrain.compile(constrain.Tools(TOOLS), TOY)
    calls = [(name, given) for name in ("add", "say", "ping", "nap") for given in ({"a": 1}, {"a": "x"}, {})]
    allowed = [
        call for call in calls if accepts(automaton, json.dumps({"name": call[0], "arguments": call[1]}))
    ]
    assert allowed == [("add", {"a": 1}), ("say", {"a": "x"}), ("ping", {})]


def test_a_tool_may_have_an_older_drafts_tuple():
    pair = {"type": "array", "items": [{"type": "integer"}, {"type": "null"}], "additionalItems": False}
    older = {"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"a": pair}}
    tools = constrain.Tools([*TOOLS, {"name": "f", "parameters": older}])
    automaton = constrain.compile(tools, TOY)
    calls = [json.dumps({"name": "f", "arguments": {"a": a}}) for a in ([1, None], [1, 1], [1, None, 1])]
    assert [accepts(automaton, call) for call in calls] == [True, False, False]
    assert [tools.objection(call) is None for call in calls] == [True, False, False]
    newer = {"properties": {"a": {"prefixItems": [True], "items": False}}}
    with pytest.raises(constrain.ConstraintError, match="use one of the two"):
        constrain.Tools([{"name": "f", "parameters": older}, {"name": "g", "parameters": newer}])


def test_tools_with_one_id_stay_apart_and_annotations_are_no_arguments():
    tools = [
        {"name": "add", "parameters": {"$id": "same", **NUMBER}},
        {"toolSpec": {"name": "say", "inputSchema": {"json": {"$id": "same", **WORD}}}},
        {"name": "ping", "parameters": {"type": "object", "properties": {}, "title": "pingArguments"}},
    ]
    automaton = constrain.compile(constrain.Tools(tools), TOY)
    calls = [json.dumps({"name": name, "arguments": {"a": 1}}) for name in ("add", "say", "ping")]
    assert [accepts(automaton, call) for call in calls] == [True, False, False]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"city": {"type": "string"}}, "is it a JSON Schema"),
        ({"type": "string"}, "the type object"),
        ({"required": ["a"], "maxProperties": 0}, "the tool 'f'"),
    ],
)
def test_parameters_that_cannot_be_meant_are_refused(parameters, message):
    with pytest.raises(constrain.ConstraintError, match=message):
        constrain.Tools([*TOOLS, {"name": "f", "parameters": parameters}])


def test_a_run_names_the_keywords_that_have_no_effect(tiny_folder):
    Path("open.json").write_text('{"type": "boolean", "nullable": true}')
    assert (
        "no effect here: nullable"
        in run("generate", "--schema", "open.json", "--model", tiny_folder, "Hi").stderr
    )


def test_the_textbook_example():
    shown = {one.token: one for one in candidates([1.2, 0.4, 0.9, 2.5, 0.1, 0.3], allowed=[0, 1, 2])}
    assert (round(shown[3].before, 2), shown[3].after) == (0.56, 0)
    assert (round(shown[0].before, 2), round(shown[0].after, 2)) == (0.15, 0.46)


def test_the_steps_spell_the_answer(tiny_model, tiny_folder):
    pattern = r"The code is \d{2}[a-z]{90}"
    (record,) = tiny_model.generate_records(constrain.Regex(pattern), "Hello.", max_tokens=9, explain=True)
    assert b"".join(step.text for step in record.steps).decode() == record.data
    assert [record.steps[at].kind for at in (0, 1, -1)] == ["forced", "chosen", "closing"]
    result = run("generate", "--regex", pattern, "--explain", "--model", tiny_folder, "Hello.")
    assert re.search(r"'The code is ?' +forced.*% +0 +masked.*% +chosen", result.stderr, re.DOTALL)
    assert re.fullmatch(pattern + "\n", result.stdout)


def test_the_library_warns_when_it_closes_an_answer(tiny_model):
    with pytest.warns(UserWarning, match="did not finish"):
        assert len(tiny_model.generate(constrain.Regex("[a-z]{99}"), "Hello.", max_tokens=2)) == 99


def test_each_row_brings_its_own_schema(tiny_folder):
    cells = [{"const": 1}, '{"const": 2}', "word.json", None, {"type": "strng"}, "os.path:Join", {"const": 1}]
    Path("word.json").write_text(json.dumps(WORD))
    Path("default.json").write_text('{"const": "default"}')
    write_rows(*({"shape": cell} for cell in cells))
    options = ["--schema-column", "Shape", "--schema", "default.json", "--model", tiny_folder]
    result = run("extract", "rows.jsonl", *options)
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["data"] for record in records] == [1, 2, {"a": "x"}, "default", None, None, 1]
    assert [record["error"]["code"] for record in records[4:6]] == ["bad_schema"] * 2
    assert "rows.jsonl:5" in records[4]["error"]["message"]
    assert result.exit_code == 1


def test_only_so_many_automata_stay_compiled(tiny_model):
    def compiled(number):
        schema = constrain.JsonSchema({"const": number})
        return tiny_model.engine.jump_forward(schema.sha256, schema)

    first, second = compiled(0), compiled(1)
    for number in range(2, MOST_AUTOMATA + 2):
        assert compiled(0) is first
        compiled(number)
    assert compiled(1) is not second


def test_check_gives_each_keyword_a_verdict():
    schema = {"type": "string", "format": "date", "minLenght": 2}
    Path("date.json").write_text(json.dumps(schema))
    result = run("check", "--schema", "date.json")
    assert result.exit_code == 0
    assert re.search(
        'enforced +type.*narrowed +format.*ignored .*is it "minLength"', result.stdout, re.DOTALL
    )
    assert 'Smallest valid record: "0001-01-01"' in result.stdout
    Path("date.json").write_text(json.dumps({**schema, "pattern": r"(a)\1"}))
    result = run("check", "--schema", "date.json", "--json")
    refused = [one["pointer"] for one in json.loads(result.stdout)["findings"] if one["verdict"] == "refused"]
    assert (result.exit_code, refused) == (2, ["#/pattern"])


def test_classes_keep_the_rules_and_the_marks_of_their_schema():
    Path("my_invoice.py").write_text(run("schema", "to-pydantic", "invoice").stdout)
    assert constrain.check_schema("my_invoice.py:Invoice").rules == constrain.check_schema("invoice").rules
    assert "'x-verbatim': True" in run("schema", "to-pydantic", "name quote").stdout


def test_a_ready_made_schema_becomes_a_file_and_then_classes():
    assert "ticket" in run("schema", "list").stdout.split()
    Path("mine.json").write_text(run("schema", "show", "ticket").stdout)
    Path("my_ticket.py").write_text(run("schema", "to-pydantic", "mine.json").stdout)
    smallest = constrain.check_schema("my_ticket.py").smallest
    assert constrain.load_schema("ticket").objection(smallest) is None
    assert run("schema", "show", "tickets").exit_code == 2
