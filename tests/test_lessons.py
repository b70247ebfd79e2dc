"""What a model is taught, and what is concluded from the held-out documents."""

import json
from decimal import Decimal
from random import Random

import pytest
import torch
from constrain.grounding.scoring.parts import parts_of
from constrain.learning.excerpts import Excerpt, excerpts
from constrain.learning.lessons import Branch, Choice, Lesson, lesson_for
from constrain.learning.swapping import Swapper
from constrain.learning.trees import Tree

import constrain
from constrain.documents.chunks import split
from constrain.evaluation.score import Rated
from constrain.jobs.model import unloaded
from constrain.jobs.options import ExtractOptions
from constrain.learning.assessment import EvalResult, assess, lowest_safe_threshold, unprinted
from constrain.schema.verbatim import SchemaNode
from support import SMOL, tiny_network

ITEM = {
    "properties": {"name": {"type": "string"}, "price": {"type": "number"}},
    "required": ["name", "price"],
}
SCHEMA = {
    "properties": {
        "shop": {"type": "string"},
        "till": {"type": ["integer", "null"]},
        "size": {"enum": ["enormously large", "tiny"]},
        "mood": {"type": "string", "x-verbatim": False},
        "items": {"type": "array", "items": ITEM},
    },
    "required": ["shop", "till", "size", "mood", "items"],
}
TEXT = "NILE PAPER\nPens 4.50\nInk 12"
ITEMS = [{"name": "Pens", "price": Decimal("4.5")}, {"name": "Ink", "price": 12}]
ANSWER = {"shop": "Nile Paper", "till": None, "size": "enormously large", "mood": "calm", "items": ITEMS}
ROOT = parts_of(SchemaNode.root(constrain.JsonSchema(SCHEMA).normal_form))


@pytest.fixture(scope="module")
def taught():
    """Each branch of the lesson as text, with the tokens that are choices between « and »."""
    model = unloaded(SMOL)
    lesson = lesson_for(model.task(SCHEMA, ExtractOptions()).default, Excerpt(TEXT, ANSWER))
    spelling = model.engine.checkpoint.vocabulary.spelling

    def shown(tokens, choices):
        chosen = {one.at for one in choices}
        marked = (
            ("«%s»" if at in chosen else "%s") % spelling(one).decode() for at, one in enumerate(tokens)
        )
        return "".join(marked).replace("»«", "")

    return [shown(*branch) for branch in lesson.branches]


@pytest.mark.parametrize(
    "ending",
    [
        '{"shop":« "NILE PAPER",»',
        '{"till":« null»',
        '{"items": [{"name": "Pens", "price":« 4.50,»',
        '"price": 4.50«},»',
        '"price": 12«}»',
        '"mood":« "calm",»',
    ],
)
def test_the_readers_questions_are_taught_with_the_documents_own_spelling(taught, ending):
    assert [branch for branch in taught if branch.endswith(ending)], "\n".join(taught)


def test_nothing_is_taught_where_the_mask_leaves_no_choice(taught):
    (size,) = [branch for branch in taught if branch.startswith('{"size"')]
    assert "large" in size.rpartition("»")[2]


@pytest.mark.parametrize("architecture", ["llama", "granite", "gpt2"])
def test_a_tree_gives_the_losses_of_its_branches_read_one_by_one(architecture):
    network, tree, expected = tiny_network(architecture), Tree(), []
    for prompt, branches in [([5, 6, 7], [[8, 9, 10], [8, 11]]), ([5, 12], [[8, 9]])]:
        tree.add(Lesson(prompt, [Branch(one, [Choice(len(one) - 1, None, [3])]) for one in branches]))
        for *before, right in branches:
            logits = network(torch.tensor([prompt + before])).logits[0, -1]
            expected.append(-logits[[right, 3]].log_softmax(0)[0])
    assert torch.allclose(tree.losses(network), torch.stack(expected), atol=1e-4)


def test_a_swapped_document_still_has_the_values_of_its_answer():
    other = constrain.Example(
        "Delta Books\nAtlas 9", {"shop": "Delta Books", "items": [{"name": "Atlas", "price": 9}]}
    )
    own = constrain.Example(TEXT, ANSWER)
    swapped = [Swapper(ROOT, [own, other]).swapped(own, Random(seed)) for seed in range(30)]
    assert len({one.text for one in swapped}) > 4
    for one in swapped:
        shop, first, second = one.data["shop"], *(item["name"] for item in one.data["items"])
        assert one.text.casefold() == f"{shop}\n{first} 4.50\n{second} 12".casefold()


def test_each_part_of_a_long_document_is_taught_only_what_it_shows():
    items = [{"name": f"Part {chr(65 + at)}", "price": 100 + at} for at in range(20)]
    text = "\n".join(["Nile", *(f"{one['name']} {one['price']}" for one in items), "Till 7"])
    example = constrain.Example(text, {"shop": "Nile", "till": 7, "size": "tiny", "items": items})
    first, *middle, last = parts = excerpts(example, split(text, 100, len))
    assert middle
    assert [[one.data[key] for key in ("shop", "till", "size")] for one in (first, last)] == [
        ["Nile", None, "tiny"],
        [None, 7, "tiny"],
    ]
    for part in parts:
        assert part.unknown == {("size",)}
        assert part.data["items"] == [one for one in items if one["name"] in part.text]


def test_a_known_value_that_its_document_lacks_is_doubted_unless_the_field_is_like_that():
    examples = [
        constrain.Example(f"Shop {at}", {"shop": f"shop-{at}", "till": 99}, str(at)) for at in range(9)
    ]
    examples.append(constrain.Example("Shop 9", {"shop": "Shpo 9"}, "typo"))
    assert [(one["name"], one["pointer"]) for one in unprinted(ROOT, examples)] == [("typo", "/shop")]


def test_the_report_counts_junk_in_a_key_that_is_left_out_and_names_no_key_from_a_document():
    schema = {"properties": {"note": {"type": "string"}}, "additionalProperties": {"type": "integer"}}
    before, after = (
        [constrain.Record.from_json(json.dumps({"id": "a", "data": data}))]
        for data in ({"note": "junk", "Boris": 7}, {"Boris": 7})
    )
    root = SchemaNode.root(constrain.JsonSchema(schema).normal_form)
    report = assess(
        EvalResult(None, before, after, {}), [constrain.Example("Boris 7", {"Boris": 7})], None, root
    )
    assert (report["accuracy"], set(report["fields"])) == (
        {"values": 1, "before": 0.5, "after": 1},
        {"/*", "/note"},
    )


def test_a_promised_precision_holds_in_nineteen_of_twenty_samples():
    """The confidences are too high here: the true precision reaches 0.9 only from a threshold of 0.9."""
    random, found = Random(0), []
    for _ in range(200):
        trusts = [random.uniform(0.5, 1) for _ in range(1000)]
        values = [Rated((), "", 1, 1, random.random() < (0.98 if one >= 0.9 else 0.8), one) for one in trusts]
        found.append(lowest_safe_threshold(values, 0.9))
    assert sum(one is not None and one < 0.9 for one in found) <= 10
    assert found.count(0.9) > 150
    assert lowest_safe_threshold([Rated((), "", 1, 1, True, 1.0)] * 100, 0.98) is None
