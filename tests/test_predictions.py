"""The probability of each part of an answer, and what else the model might have written."""

import json
from itertools import accumulate
from math import log

import pytest

from constrain.extraction.generate.output import Output
from constrain.jobs.local import extraction
from support import extracted


def output(*tokens):
    """A token is its text, or its rivals with their probabilities. The first of those was taken."""
    choices = [{token: 1} if isinstance(token, str) else token for token in tokens]
    rivals = [[(text.encode(), log(chance)) for text, chance in choice.items()] for choice in choices]
    taken, log_probs = zip(*(some[0] for some in rivals), strict=True)
    offsets = [0, *accumulate(map(len, taken))]
    return Output(
        b"".join(taken), offsets, log_probs, {at: some for at, some in enumerate(rivals) if some[1:]}
    )


@pytest.mark.parametrize(
    ("closing", "of_value", "of_list"),
    [
        ({'"]': 0.6, '",': 0.4}, 1, 0.6),
        ({'"]': 0.6, " pad": 0.4}, 0.6, 1),
        ({'"]': 0.4, '",': 0.4, " pad": 0.2}, 0.8, 0.5),
    ],
)
def test_a_token_that_closes_a_value_and_a_list_is_split_by_its_rivals(closing, of_value, of_list):
    found = output('["', "Ink", closing).by_value()
    assert (found[0,].probability, found[()].probability) == pytest.approx((of_value, of_list))


def test_a_value_has_the_product_of_its_own_tokens_and_an_item_that_of_its_beginning():
    name = {"In": 0.5, "Pe": 0.5}, {"k": 0.8, "n": 0.2}
    found = output('["', *name, {'",': 0.7, '"]': 0.3}, ' "', "Pen", '"]').by_value()
    assert [found[path].probability for path in ((0,), (1,), ())] == pytest.approx([0.4, 1, 1])
    assert [found[at,].opening for at in range(2)] == pytest.approx([1, 0.7])


def test_another_way_to_cut_the_same_text_into_tokens_is_no_doubt():
    assert output('"', {"Ink": 0.5, 'Ink"': 0.5}, '"').probability(1, 4) == pytest.approx(1)


def test_a_number_is_in_doubt_if_it_might_have_gone_on():
    assert output("[", "12", {"]": 0.7, "5": 0.3}).by_value()[0,].probability == pytest.approx(0.7)


@pytest.mark.parametrize(
    ("schema", "chances"),
    [
        ("value str?", {"Nile": 0.6, None: 0.4}),
        ("value float", {12.5: 0.6, 98.25: 0.4}),
        ("value bool", {True: 0.7, False: 0.3}),
        ("value (paid|open)", {"paid": 0.7, "open": 0.3}),
    ],
)
def test_a_prediction_has_the_other_values_that_the_model_weighed(wanting, monkeypatch, schema, chances):
    found, with_evidence = [], extraction.with_evidence
    monkeypatch.setattr(
        extraction, "with_evidence", lambda *given: found.append(given[0]) or with_evidence(*given)
    )
    model = wanting({json.dumps({"value": value}): chance for value, chance in chances.items()})
    extracted(model, schema, "Nile 12.50\nDeltaville 98.25")
    alternatives = found[0].predictions["value",].alternatives
    assert [(json.loads(text), round(chance, 3)) for text, chance in alternatives] == [*chances.items()][1:]
