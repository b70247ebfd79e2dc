"""Stopping, loops, sampling and evidence, with a scripted model."""

import json
import math
from collections import Counter

import pytest
import torch

import constrain
from constrain.extraction.evidence import with_evidence
from constrain.extraction.extractor import Extracted
from constrain.extraction.generate.output import Output
from constrain.extraction.generate.predictions import plain_predictions
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import parsed
from constrain.runtime.decoding.generation import Decoding, Generation
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.sampler import choose
from support import END, TOY, automaton_for, flags

BYTES = constrain.Vocabulary(TOY.token_bytes[: END + 1], [END])
ORDER = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "items": {"type": "array", "items": {"type": "string"}},
        "total": {"type": ["number", "null"]},
    },
    "required": ["name", "items", "total"],
}


def start(schema, document="", vocabulary=BYTES, **decoding):
    jump_forward = JumpForward(automaton_for(schema, vocabulary=vocabulary), lambda text: list(text.encode()))
    return Generation([END], jump_forward, Decoding(**{"max_tokens": 2000, **decoding}), document)


def answer_for(output, document):
    text, mentions = output.text.decode(), Mentions(document)
    found = plain_predictions(parsed(text), output.by_value(), mentions)
    return with_evidence(Extracted(text, found, mentions, output.cut_at is None))


def recite(schema, script, document="", **decoding):
    """Runs a model that wants to write `script`. Returns the generation, its review, and the calls made."""
    generation, calls = start(schema, document, **decoding), 0
    while not generation.stop:
        scores = torch.full((1, END + 1), -20.0)
        scores[0, [*script.encode(), END][len(generation.text)]] = 0
        generation.verify(choose(scores, [generation])()[0])
        calls += 1
    output = Output(
        bytes(generation.text), generation.offsets, generation.log_probs, cut_at=generation.cut_at
    )
    return generation, flags(answer_for(output, document)), calls


def test_the_model_is_asked_only_where_there_is_a_choice():
    script = '{"name": "ab", "items": [], "total": null}'
    generation, review, calls = recite(ORDER, script)
    assert (generation.stop, generation.text.decode(), review) == ("finished", script, {})
    assert calls == len('ab"]n')


@pytest.mark.parametrize(
    ("kept", "review"),
    [
        ('{"na', {"/name": "filled", "/items": "filled", "/total": "filled"}),
        ('{"name": "a', {"/name": "cut", "/items": "filled", "/total": "filled"}),
        ('{"name": "ab", "items": ["x"', {"/items": "cut", "/total": "filled"}),
        ('{"name": "ab", "items": ["x"], "total": 12', {"/total": "cut"}),
    ],
)
def test_the_token_limit_closes_the_record_and_names_the_damage(kept, review):
    generation, found, _ = recite(ORDER, '{"name": "ab", "items": ["x"], "total": 125}', max_tokens=len(kept))
    assert (generation.stop, found) == ("limit", review)
    assert generation.text.decode().startswith(kept)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('{"name": "' + "thank you " * 50, {"name": "thank you ", "items": [], "total": None}),
        ('{"name": "a", "items": [' + '"tea", ' * 50, {"name": "a", "items": ["tea"], "total": None}),
        ('{"name": "a", "items": [], "total": 1' + "0" * 50, {"name": "a", "items": [], "total": 10**14}),
    ],
)
def test_a_loop_is_closed(script, expected):
    generation, review, _ = recite(ORDER, script, document="tea 1")
    assert generation.stop == "loop"
    assert json.loads(generation.text) == expected
    assert "cut" in review.values()


def test_a_loop_keeps_the_rounds_that_the_document_has():
    generation, _, _ = recite({"type": "array"}, json.dumps(["tea"] * 50), document="tea 1\n" * 9)
    assert (generation.stop, json.loads(generation.text)) == ("loop", ["tea"] * 9)


def test_repeats_that_the_document_or_the_schema_has_are_no_loop():
    script = json.dumps({"name": "a", "items": ["Parking"] * 12, "total": 123456789012345})
    assert recite(ORDER, script, document="Parking 5.00\n" * 12)[0].stop == "finished"
    assert (
        recite({"type": "array", "minItems": 60, "maxItems": 60}, json.dumps([0] * 60))[0].stop == "finished"
    )


def test_a_vocabulary_that_cannot_go_on_still_gives_valid_text():
    generation = start({"type": "boolean"}, vocabulary=constrain.Vocabulary([b"x", b""], [1]))
    generation.verify(choose(torch.zeros(1, 2), [generation])()[0])
    assert (generation.stop, generation.text) == ("no_token", b"true")


def test_sampling_follows_the_masked_distribution():
    scores = torch.zeros(1, END + 1)
    scores[0, ord("t")], scores[0, ord("x")] = 2 * math.log(3), 50
    generations = [start({"type": "boolean"}, temperature=2, seed=(7, index)) for index in range(1000)]
    counts = Counter(sample.choice.token for (sample,) in choose(scores.expand(1000, -1), generations)())
    assert counts.keys() == {ord("t"), ord("f")}
    assert 700 < counts[ord("t")] < 800


@pytest.mark.parametrize("temperature", [0, 1e-300, 1, math.inf])
@pytest.mark.parametrize("score", [-math.inf, math.nan, -1e38])
def test_no_scores_can_choose_a_forbidden_token(temperature, score):
    generation = start({"type": "boolean"}, temperature=temperature)
    scores = torch.full((1, END + 1), score)
    scores[0, ord("x")] = 0
    assert choose(scores, [generation])()[0][0].choice.token in b"tf"


def test_evidence_gives_confidence_and_spans():
    document, text = "Nile  Paper\nTOTAL 1,290.00", b'{"a/b": "nile paper", "total": 1290.0, "tax": 7}'
    log_probs = [math.log(0.5) if byte in b"29" else 0.0 for byte in text]
    _, fields, review, *_ = answer_for(Output(text, range(len(text) + 1), log_probs), document)
    assert {pointer: (f.confidence, f.span) for pointer, f in fields.items()} == {
        "/a~1b": (1.0, (0, 11)),
        "/total": (0.25, (18, 26)),
        "/tax": (1.0, None),
    }
    assert review == []


def test_digits_in_a_string_and_runs_of_flags_are_no_loop():
    assert recite({"type": "string", "maxLength": 15}, '"' + "1234567890" * 2)[0].stop == "finished"
    assert recite({"type": "array"}, json.dumps([True] * 31))[0].stop == "finished"


def test_the_rivals_of_a_token_are_the_likeliest_that_the_mask_allows_unless_the_model_is_certain():
    scores = torch.full((2, END + 1), -20.0)
    scores[0, [*b"xtf"]], scores[1, ord("f")] = torch.tensor([0.5, 0.3, 0.2]).log(), 0
    (unsure,), (certain,) = choose(scores, [start({"type": "boolean"}) for _ in scores])()
    assert (unsure.favourite, unsure.choice.token) == (ord("x"), ord("t"))
    assert {chr(token): round(math.exp(log_prob), 3) for token, log_prob in unsure.rivals} == {
        "t": 0.3,
        "f": 0.2,
    }
    assert (certain.choice, certain.rivals) == ((ord("f"), 0), ())
