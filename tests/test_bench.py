"""The same work with and without the constraint."""

import json
from importlib.util import find_spec
from pathlib import Path

import pytest

from constrain.runtime.decoding.generation import Generation
from support import SMOL, command, write

SCHEMA = {
    "type": "object",
    "properties": {"paid": {"type": "boolean"}},
    "required": ["paid"],
    "additionalProperties": False,
}


@pytest.fixture
def bench(in_scratch_folder, quick_folder):
    write("schema.json", json.dumps(SCHEMA))
    write(
        "rows.jsonl",
        "\n".join(json.dumps({"id": n, "text": f"Bill {n}", "data": {"paid": n > 2}}) for n in range(5)),
    )

    def run(*arguments):
        result = command(
            "bench", "--model", quick_folder, "--max-tokens", 12, "--repeats", 2, "--json", *arguments
        )
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


def test_random_weights_are_valid_only_under_the_constraint(bench):
    more = ["--compare", "unconstrained,retry", "--compare", "few-shot,transformers", "--cost-per-hour", 36]
    report = bench("--schema", "schema.json", "rows.jsonl", *more, "--report", "bench.html")
    ours, *others = report["contenders"]
    assert (report["documents"], ours["validity"], ours["failures"], ours["shortened"]) == (3, 1, {}, 0)
    assert ours["cost_per_1000_valid"] == pytest.approx(10 / ours["documents_per_s"], rel=0.01)
    assert [(one["validity"], one["fields_right"], one["cost_per_1000_valid"]) for one in others] == [
        (0, 0, None)
    ] * 4
    assert all(sum(one["failures"].values()) == 3 for one in others)
    assert all(one["name"] in Path("bench.html").read_text(encoding="utf-8") for one in others)


def test_both_sides_get_the_same_prompt(bench, monkeypatch):
    prompts, create = [], Generation.__init__
    monkeypatch.setattr(
        Generation,
        "__init__",
        lambda self, prompt, *rest, **more: prompts.append(prompt) or create(self, prompt, *rest, **more),
    )
    bench("--schema", "schema.json", write("a.txt", "Nile Paper\nMill Lane"))
    assert len(prompts) == 6
    assert all(prompt == prompts[0] for prompt in prompts)


@pytest.mark.parametrize("library", ["outlines", "xgrammar", "llguidance"])
def test_other_libraries(bench, library):
    if not find_spec(library):
        assert f"pip install {library}" in command("bench", "--compare", library).stderr
        return
    _, other = bench("--schema", "schema.json", "rows.jsonl", "--compare", library, "--max-tokens", 40)[
        "contenders"
    ]
    assert (other["validity"], other["mask_us_per_token"] > 0, other["compile_ms"] > 0) == (1, True, True)


def test_a_sweep_of_labels(bench):
    write("labels.txt", "\n".join(f"topic {n}" for n in range(30)))
    write("rows.csv", "text,data\nHello,topic 29\n")
    rows = bench("--choices", "labels.txt", "rows.csv", "--sweep", "1,30", "--ranker", "none")["contenders"]
    assert [(row["labels"], row["validity"]) for row in rows] == [(1, 1), (1, 0), (30, 1), (30, 0)]
    assert rows[0]["fields_right"] == 1


def test_with_no_inputs_it_takes_the_samples():
    result = command("bench", "--model", SMOL, "--limit", 1, "--repeats", 1, "--max-tokens", 10, "--quiet")
    assert result.exit_code == 0, result.output
    assert all(word in result.stdout for word in ("unconstrained", "Fields right", "100.0%"))
