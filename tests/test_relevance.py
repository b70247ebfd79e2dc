"""`allow_none`: whether a document is of the schema's kind."""

import pytest
import torch

from constrain.runtime.scheduling import loops

TEXT = "Nile Paper. " * 40


def test_a_document_of_another_kind_is_no_match(smol_model):
    invoice = "INVOICE 4471\nBill to: Acme\nPaper, 3 reams: 12.00\nAmount due: 12.00\nPayment terms: 30 days"
    recipe = "Preheat the oven. Mix flour, butter and sugar, then bake for 20 minutes."
    schema = {"title": "Recipe", "type": "boolean"}
    kept, other = smol_model.extract(schema, [recipe, invoice], allow_none=True)
    assert (kept.status, other.status, other.data, other.error) == ("ok", "no_match", None, None)


@pytest.mark.parametrize(("opinion", "status"), [("Yes", "ok"), ("No", "no_match")])
def test_without_a_title_the_model_is_asked_outright(tiny_model, monkeypatch, opinion, status):
    (favourite,), look_up = tiny_model.engine.checkpoint.encode(opinion), loops.look_up

    def swayed(log_probs, questions):
        return look_up(log_probs + 99 * (torch.arange(log_probs.shape[1]) == favourite), questions)

    monkeypatch.setattr(loops, "look_up", swayed)
    with pytest.warns(UserWarning, match="title"):
        (record,) = tiny_model.extract({"type": "boolean"}, TEXT, allow_none=True)
    assert record.status == status
