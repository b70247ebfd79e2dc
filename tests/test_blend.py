"""Choosing between the encoder and the language model, and joining their answers."""

import json
from random import Random

import pytest

from constrain.extraction.encoder.blend import Blend
from constrain.extraction.evidence import Answer
from constrain.learning.encoder.choosing import Trial, chosen
from constrain.learning.known import Known, folds_of, split
from constrain.results import Field, Review
from constrain.results.values import leaves, pointer

FIELDS = [("a",), ("b",)]


def answer(data, review=(), **confidences):
    fields = {pointer(path): Field(confidences.get(path[0], 0.9), (0, 1)) for path, _ in leaves(data)}
    return Answer(json.dumps(data), fields, list(review), True)


def trials(count, own, theirs):
    """`own` and `theirs` give the share of each field that a model gets right. Both are always 90% sure."""
    random = Random(0)
    return [
        Trial(
            Known(str(at), {"a": 1, "b": 1}),
            *(
                answer({key: int(random.random() < share) for key, share in zip("ab", shares, strict=True)})
                for shares in (own, theirs)
            ),
        )
        for at in range(count)
    ]


@pytest.mark.parametrize(
    ("count", "own", "theirs", "is_alone"),
    [
        (40, (1, 1), (1, 1), True),
        (5, (1, 1), (1, 1), False),
        (5, (1, 1), (0, 0), True),
        (40, (1, 0.4), (0.2, 1), False),
    ],
)
def test_the_encoder_reads_alone_only_where_it_has_shown_that_nothing_is_lost(count, own, theirs, is_alone):
    blend = chosen(trials(count, own, theirs), FIELDS, [], documents=count * 2)
    assert (blend.in_use == {"encoder"}) == is_alone


def test_each_field_gets_the_answer_of_the_model_that_is_better_at_it():
    blend = chosen(trials(40, (1, 0.3), (0.3, 1)), FIELDS, [], documents=100)
    own = blend.calibrated(answer({"a": 1, "b": 2}), blend.encoder)
    theirs = blend.calibrated(answer({"a": 3, "b": 4}), blend.language_model)
    assert own.fields["/b"].confidence < 0.5 < 0.9 < own.fields["/a"].confidence
    assert blend.needs_more(own)
    assert json.loads(blend.joined(own, theirs).text) == {"a": 1, "b": 4}


def test_agreement_makes_a_value_surer_and_a_rival_less_sure():
    blend = Blend(((("a",), "both"), (("b",), "both"), (("rows",), "both"), (("c", "d"), "language_model")))
    own = answer({"a": 1, "b": 2, "rows": [5, 6]}, a=0.8, b=0.8, rows=0.6)
    flag = Review("/c/d", "not_in_document")
    both = blend.joined(own, answer({"a": 1, "b": 3, "rows": [7, 6, 5], "c": {"d": 4}}, [flag], b=0.7))
    assert json.loads(both.text) == {"a": 1, "b": 2, "rows": [7, 6, 5], "c": {"d": 4}}
    rated = {at: own.confidence for at, own in both.fields.items()}
    assert rated["/b"] < 0.8 < 0.9 < rated["/a"]
    assert rated["/rows/0"] < 0.9 < rated["/rows/2"]
    assert (both.review, both.alternatives["/b"][0][0]) == ([flag], "3")


@pytest.mark.parametrize("checked", [5, 12, 100])
def test_only_checked_answers_are_kept_out(checked):
    known = [Known(str(at), at, is_checked=at < checked) for at in range(200)]
    in_folds = [own for fold in folds_of(known) for own in fold]
    assert len({own.text for own in in_folds}) == len(in_folds) >= min(checked, 40)
    assert all(own.is_checked for own in (*in_folds, *split(known)[1]))


def test_an_answer_from_one_chunk_alone_says_so_after_it_is_joined():
    flag = Review("", "unmerged")
    own = answer({"a": 1, "b": 2}, [flag])._replace(is_complete=False)
    both = Blend(((("a",), "encoder"), (("b",), "language_model"))).joined(own, answer({"a": 1, "b": 3}))
    assert (both.review, both.is_complete) == ([flag], False)


def test_a_null_object_is_calibrated_like_the_fields_in_it():
    blend = chosen(trials(40, (0.3, 0.3), (1, 1)), [*FIELDS, ("c", "d")], [], documents=100)
    own = Answer('{"c": null}', {"/c": Field(0.9, (0, 1))}, [], True)
    assert blend.calibrated(own, blend.encoder).fields["/c"].confidence < 0.7


def test_an_object_is_null_if_the_surer_model_says_so():
    blend = Blend(((("c", "d"), "both"), (("c", "e"), "both")))
    theirs = Answer('{"c": null}', {"/c": Field(0.99, None)}, [], True)
    assert json.loads(blend.joined(answer({"c": {"d": 1, "e": None}}, c=0.4), theirs).text) == {"c": None}
