"""`repair`: the model sees why its answer was rejected, and tries again."""

import pytest
from pydantic import BaseModel, model_validator

TEXT = "Nile Paper. " * 40


def fussy(objections):
    class Fussy(BaseModel):
        paid: bool

        @model_validator(mode="after")
        def object(self):
            if objections:
                raise ValueError(objections.pop())
            return self

    return Fussy


@pytest.mark.parametrize(("repair", "status"), [(0, "rejected"), (1, "rejected"), (2, "ok"), (9, "ok")])
def test_the_model_sees_the_objection_and_tries_again(tiny_model, computed, repair, status):
    (record,) = tiny_model.extract(fussy(["sums differ", "no date"]), TEXT, repair=repair)
    assert (record.status, bool(record.candidate)) == (status, status == "rejected")
    shown = tiny_model.engine.checkpoint.tokenizer.decode(computed)
    assert ("no date" in shown, "sums differ" in shown) == (repair > 0, repair > 1)


def test_later_steps_find_each_document_still_cached(tiny_model, computed):
    texts = [f"{n} {TEXT}" for n in range(3)]
    records = list(tiny_model.extract(fussy(["no"] * 99), texts, think=5, repair=1))
    assert [record.status for record in records] == ["rejected"] * 3
    assert tiny_model.engine.checkpoint.tokenizer.decode(computed).count("Nile") <= 3 * 40
