"""`--endpoint` against a server that misbehaves in every way."""

import json
import random
from pathlib import Path

import jsonschema
import pytest
from pydantic import BaseModel, field_validator

import constrain
from constrain.schema import ready_made_schemas
from constrain.schema.outbound import Outbound
from mock_server import MockServer
from support import automaton_for, command, lines, random_walk, write

KEY = "sk-not-a-real-key-0123456789"
SCHEMA = {
    "type": "object",
    "properties": {
        "shop": {"type": "string", "pattern": "^[A-Z][a-z]*$"},
        "total": {"type": "number", "minimum": 0},
    },
    "required": ["total"],
    "additionalProperties": False,
}
GOOD = '{"shop": "Nile", "total": 12.50}'

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("CONSTRAIN_API_KEY", KEY)
    with MockServer() as mock:
        yield mock
        mock.shutdown()


@pytest.fixture
def extract(server, in_scratch_folder):
    def run(scripts, *options):
        rows = (json.dumps({"id": name, "text": f"{name}: {script}"}) for name, script in scripts.items())
        inputs = write("in.jsonl", "\n".join(rows)), "--schema", write("schema.json", json.dumps(SCHEMA))
        return command("extract", *inputs, "--endpoint", server.url, *options)

    return run


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_no_document_is_lost_or_doubled_and_nothing_invalid_is_ok(server, extract, api):
    cases = {
        "fine": (GOOD, "ok"),
        "limited": (f"429 | {GOOD}", "ok"),
        "shaky": (f"500 | 503 | {GOOD}", "ok"),
        "slow": (f"stall | {GOOD}", "ok"),
        "learns": (f'{{"total": -1}} | not JSON | {GOOD}', "ok"),
        "fenced": (f"```json\n{GOOD}\n```", "ok"),
        "down": ("500", "endpoint_failed"),
        "proxy": ("garbage", "endpoint_failed"),
        "long": ("400 the context length is exceeded", "too_long"),
        "coy": ("refuse", "refused"),
        "filtered": ("400 content_filter", "refused"),
        "vast": ('{"total": 1e999999999}', "invalid_reply"),
        "wordy": ("length", "cut_off"),
        "wrong": ('{"shop": "nile", "total": 1}', "invalid_reply"),
        "chatty": ("Sure!\nHere it is", "invalid_reply"),
        "nan": ('{"total": NaN}', "invalid_reply"),
    }
    options = (
        "--api",
        api,
        "--timeout",
        "1.5",
        "--concurrency",
        "3",
        "-o",
        "out.jsonl",
        "--report",
        "run.json",
    )
    result = extract({name: script for name, (script, _) in cases.items()}, *options)
    records = lines(Path("out.jsonl").read_text())
    assert result.exit_code == 1
    found = [(one["id"], one.get("error", {}).get("code", one["status"])) for one in records]
    assert found == [(name, outcome) for name, (_, outcome) in cases.items()]
    assert [one["status"] for one in records[6:]] == ["error"] * 3 + ["rejected"] * 7
    assert all(one["data"] is None for one in records[6:])
    assert Path("out.jsonl").read_text().count(f'"data": {GOOD}') == 6  # with its digits
    assert (records[-2]["candidate"], records[4]["tokens"]["output"]) == ("Sure!\nHere it is", 15)
    assert records[0]["fields"]["/shop"] == {"confidence": None, "span": [16, 20]}
    assert (server.asked["wrong"], server.asked["coy"]) == (3, 1)
    first, second = (one["time"] for one in server.requests if one["name"] == "limited")
    assert second - first >= 0.3
    assert all(KEY in one["key"] for one in server.requests)
    assert not any(KEY in text for text in (result.output, *(file.read_text() for file in Path().iterdir())))
    assert command("review", "out.jsonl").exit_code == 0


def test_an_outage_stops_the_run_and_resuming_finishes_it(server, extract):
    scripts = {str(number): GOOD for number in range(60)}
    server.override = lambda _: "500" if len(server.requests) > 10 else None
    stopped = extract(scripts, "-o", "out.jsonl", "--concurrency", "4")
    assert (stopped.exit_code, "--resume" in stopped.stderr) == (3, True)
    assert len(server.asked) < 25
    assert [one["status"] for one in lines(Path("out.jsonl").read_text())] == ["ok"] * 10
    server.override = lambda _: None
    assert extract(scripts, "-o", "out.jsonl", "--resume").exit_code == 0
    assert [one["id"] for one in lines(Path("out.jsonl").read_text())] == list(scripts)


def test_bad_documents_in_a_row_do_not_stop_the_run_but_a_bad_option_does(server, extract):
    scripts = {str(number): "400" if number < 10 else GOOD for number in range(30)}
    records = lines(extract(scripts, "--concurrency", "1").stdout)
    assert [one["status"] for one in records] == ["error"] * 10 + ["ok"] * 20
    server.override = lambda _: "400 max_tokens is too large"
    result = extract(scripts)
    assert (result.exit_code, result.stdout, "max_tokens" in result.stderr) == (3, "", True)


def test_a_key_that_is_a_word_of_the_document_stays(extract, monkeypatch):
    monkeypatch.setenv("CONSTRAIN_API_KEY", "Placeholder")
    assert (
        lines(extract({"a": GOOD.replace("Nile", "Placeholder")}).stdout)[0]["data"]["shop"] == "Placeholder"
    )


def test_a_null_is_dropped_or_kept_by_the_branch_that_the_reply_took():
    def pet(kind, name, *required):
        members = {"kind": {"const": kind}, "name": {"type": name}}
        return {"type": "object", "properties": members, "required": ["kind", *required]}

    pets = {
        "type": "array",
        "items": {"anyOf": [pet("dog", "string"), pet("cat", ["string", "null"], "name")]},
    }
    reply = [{"kind": kind, "name": None} for kind in ("cat", "dog")]
    assert Outbound(constrain.JsonSchema(pets).normal_form).restored({"value": reply}) == [
        reply[0],
        {"kind": "dog"},
    ]


def test_concurrency_is_kept_to(server, extract):
    assert extract({str(number): GOOD for number in range(30)}, "--concurrency", "3").exit_code == 0
    assert 1 < server.most_at_once <= 3


def test_a_bad_key_and_a_dead_server_stop_at_once(server, extract):
    result = extract({"a": "401", "b": "401"})
    assert (result.exit_code, result.stdout, "CONSTRAIN_API_KEY" in result.stderr) == (3, "", True)
    server.shutdown()
    server.server_close()
    result = extract({"a": GOOD})
    assert (result.exit_code, "cannot be reached" in result.stderr) == (2, True)


def test_the_schema_is_adapted_and_the_reply_restored(server, extract):
    (record,) = lines(extract({"a": '{"shop": null, "total": 1}'}).stdout)
    told = server.requests[0]["body"]["response_format"]["json_schema"]
    assert (told["strict"], told["schema"]["required"], record["data"]) == (
        True,
        ["shop", "total"],
        {"total": 1},
    )


def test_a_server_that_refuses_a_keyword_gets_a_plainer_schema(server, extract):
    server.override = lambda body: "400 no patterns" if "pattern" in json.dumps(body) else None
    result = extract({"a": GOOD, "b": GOOD, "c": '{"shop": "x", "total": 1}'}, "--concurrency", "1")
    assert [one["status"] for one in lines(result.stdout)] == ["ok", "ok", "rejected"]
    assert server.asked == {"a": 2, "b": 1, "c": 3}


@pytest.mark.parametrize(
    "option",
    ["--ground", "--think 5", "--allow-none", "--quantize int8", "--pictures", "--api anthropic --seed 1"],
)
def test_what_cannot_be_honoured_is_refused(server, extract, option):
    result = extract({"a": GOOD}, *option.split())
    named = [word for word in option.split() if word.startswith("--")][-1]
    assert (result.exit_code, named in result.stderr, server.requests) == (2, True, [])


def test_classify_generate_and_bench(server):
    endpoint, labels = ("--endpoint", server.url), write("labels.txt", "spam\nham")
    texts = write("in.csv", 'text\n"a: {""value"": ""ham""}"\n"b: {""value"": ""eggs""}"')
    records = lines(command("classify", "--choices", labels, texts, *endpoint).stdout)
    assert [(one["status"], one["data"]) for one in records] == [("ok", "ham"), ("rejected", None)]
    assert command("classify", "--choices", labels, texts, "--top", "2", *endpoint).exit_code == 2
    assert command("generate", "--regex", r"\d+", 'c: {"value": "1989"}', *endpoint).stdout == "1989\n"
    assert command("generate", "--regex", r"\d+", 'd: {"value": "1989?"}', *endpoint).exit_code == 1
    assert command("generate", "--grammar", write("g.gbnf", 'root ::= "a"'), "e", *endpoint).exit_code == 2
    server.override = lambda body: '{"value": "ham"}' if "response_format" in body else "Ham, I think."
    bench = command(
        "bench",
        "--choices",
        labels,
        texts,
        "--compare",
        "unconstrained,retry",
        "--json",
        "--report",
        "b.html",
        *endpoint,
    )
    assert [row["validity"] for row in json.loads(bench.stdout)["contenders"]] == [1, 0, 0]
    assert server.url in Path("b.html").read_text("utf-8")


def test_a_class_is_validated_and_repaired(server):
    class Purchase(BaseModel):
        total: int

        @field_validator("total")
        @classmethod
        def is_even(cls, total):
            assert total % 2 == 0
            return total

    model, script = constrain.connect(server.url), '{"total": 1} | {"total": 2}'
    assert next(model.extract(Purchase, f"a: {script}")).error.code == "validator_failed"
    assert next(model.extract(Purchase, f"b: {script}", repair=1)).data == Purchase(total=2)


@pytest.mark.parametrize(
    ("pattern", "sent"),
    [
        (r"^\d{4}[\w.]\\d$", r"^[0-9]{4}[A-Za-z0-9_.]\\d$"),
        (r"^\-[\-\]]\.$", r"^-[\x2d\]]\.$"),
        ("^[A-Z]", None),
        (r"^\S+$", None),
        ("^(?!a).$", None),
    ],
)
def test_only_a_pattern_that_servers_read_as_we_do_is_sent(pattern, sent):
    outbound = Outbound(constrain.JsonSchema({"type": "string", "pattern": pattern}).normal_form)
    assert outbound.schema["properties"]["value"].get("pattern") == sent


TREE = {"type": "object", "properties": {"kids": {"type": "array", "items": {"$ref": "#"}}}}
EITHER = {
    "oneOf": [{"type": "integer", "maximum": 3}, {"allOf": [TREE["properties"]["kids"], {"maxItems": 2}]}]
}


@pytest.mark.parametrize("source", [*ready_made_schemas(), TREE, EITHER])
def test_what_fits_the_strict_form_is_restored_to_what_fits_the_original(source):
    schema = constrain.load_schema(source)
    outbound, rng = Outbound(schema.normal_form), random.Random(0)
    jsonschema.Draft202012Validator.check_schema(outbound.schema)
    assert outbound.is_strict
    for one in (outbound.schema, *outbound.schema.get("$defs", {}).values()):
        if one["type"] == "object":
            assert (one["required"], one["additionalProperties"]) == (list(one["properties"]), False)
    automaton = automaton_for(outbound.schema)
    for steps in (5, 40, 120):
        *_, (state, text) = random_walk(automaton, rng, steps)
        reply = json.loads(text + automaton.ending(state))
        assert schema.objection(json.dumps(outbound.restored(reply))) is None


@pytest.mark.parametrize(
    "schema",
    [{"type": "object", "additionalProperties": {"type": "integer"}}, {"enum": [*map(str, range(1001))]}],
)
def test_a_map_or_a_long_enum_is_sent_whole_but_not_as_strict(schema):
    outbound = Outbound(constrain.JsonSchema(schema).normal_form)
    assert not outbound.is_strict
    assert jsonschema.Draft202012Validator(outbound.schema).is_valid(
        {"value": "1000" if "enum" in schema else 1}
    )


def test_log_probabilities_give_confidences_and_a_server_may_refuse_them(server, extract):
    def rated(*options):
        (record,) = lines(extract({"a": f"```json\n{GOOD}\n```"}, *options).stdout)
        return {at: field["confidence"] for at, field in record["fields"].items()}, record["review"]

    server.doubted = "25"
    confidences, review = rated("--min-confidence", "0")
    assert (0 < confidences["/total"] < confidences["/shop"], review) == (True, [])
    between = str(sum(confidences.values()) / 2)
    assert rated("--min-confidence", between)[1] == [{"pointer": "/total", "reason": "low_confidence"}]
    server.override = lambda body: "logprobs" in body and "403 You may not request logprobs"
    assert rated() == ({"/shop": None, "/total": None}, [])


def test_a_value_that_a_server_copies_from_a_worked_example_is_marked(server):
    server.override = lambda _: GOOD
    examples = [{"text": "Nile 3", "data": {"total": 12.5}}]
    (record,) = constrain.connect(server.url).extract(SCHEMA, "Nile 7", examples=examples, min_confidence=0)
    assert [(entry.pointer, entry.reason) for entry in record.review] == [("/total", "copied_from_example")]
