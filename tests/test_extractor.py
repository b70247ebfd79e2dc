"""A model that knows the answer gets it, on the public cases that are hard to ground."""

import json
import re

import pytest

from support import extracted, lines

# What the cases leave open.
FITTING = {
    "summary": {"summary": "The kettle that Imke ordered has not been delivered"},
    "reason": {"issue": "Wants to swap the boots for a larger size"},
    "language": {"language": "Spanish"},
    "mood-as-text": {"sentiment": "negative"},
    "count-arabic": {"vendor": "مكتبة النور"},
    "count-printed": {"total_egp": 1980.5},
    "no-iban": {"supplier": "Northcloud Inc."},
    "sums-fail": {"net_amount": 200, "vat_amount": 40, "total": 940},
    "row-fails": {
        "items": [
            {"name": "Hinges", "quantity": 4, "unit_price": 2.5, "amount": 10},
            {"name": "Brackets", "quantity": 2, "unit_price": 60, "amount": 180},
        ]
    },
    "bad-checksum": {"iban": "DE14430609670083516209"},
}


@pytest.mark.parametrize("name", ["not-copied", "hard-texts", "values"])
def test_a_model_that_gives_each_right_token_a_probability_of_0_9_gets_the_answer(wanting, shared_data, name):
    cases, wanted, found = lines((shared_data / f"{name}.jsonl").read_text("utf-8")), {}, {}
    for case in cases:
        known = case["data"] | FITTING.get(case["id"], {})
        for key, value in case["data"].items():
            if isinstance(value, dict) and "$like" in value:
                assert re.search(value["$like"], known[key], re.IGNORECASE)
        answer = json.dumps({key: known[key] for key in case["schema"]["properties"]}, ensure_ascii=False)
        record = extracted(wanting(answer, doubt=0.1), case["schema"], case["text"])
        wanted[case["id"]], found[case["id"]] = ("ok", answer), (record.status, record.text)
    assert cases
    assert found == wanted
