"""Drafts from the document save steps and change no output."""

import pytest

from constrain.runtime.decoding.prompt_lookup import PromptLookup

SCHEMA = {
    "type": "object",
    "properties": {
        "shop": {"type": "string"},
        "street": {"type": "string", "x-verbatim": False},  # so the model has something to write
        "total": {"type": "number"},
    },
    "required": ["shop", "street", "total"],
    "additionalProperties": False,
}

TEXTS = [
    'Shop: QUARRYMEAD "BEST" BAKERY LTD\nStreet: 1408 WIDDERSHINS LANE\nTotal: 1284.50',
    "Shop: Café Zéphyr\nStreet: 77 Rue des Alouettes,\nBâtiment 4\nTotal: 19.99",
]


@pytest.mark.parametrize(
    ("written", "guess"),
    [
        ('{"shop": "QUAR', "RYMEAD"),
        ('{"shop": "QUARRYMEAD', ' \\"BEST\\" BAKERY'),
        ('{"street": "1408 WIDDERSHINS', " LANE"),  # not past the end of the line
        ('{"shop": "S', ""),  # Shop or Street
        ("it was a BAK", ""),  # a short match in mid-text is an accident
        ("", ""),
    ],
)
def test_a_draft_is_what_the_document_says_next(written, guess):
    assert PromptLookup(TEXTS[0]).guess(written.encode()) == guess.encode()


@pytest.mark.parametrize("options", [{}, {"ground": False}, {"temperature": 0.8, "max_tokens": 25}])
def test_drafts_save_steps_and_change_no_output(smol_model, monkeypatch, options):
    runner, steps = smol_model.engine.loop().runner, []
    monkeypatch.setattr(runner, "step", lambda segments, step=runner.step: steps.append(1) or step(segments))

    def run():
        steps.clear()
        return list(smol_model.extract(SCHEMA, TEXTS, **{"max_tokens": 60} | options)), len(steps)

    drafted, fewer = run()
    monkeypatch.setattr(PromptLookup, "guess", lambda *_: b"")
    plain, more = run()
    assert [one.text for one in drafted] == [one.text for one in plain]
    for one, other in zip(drafted, plain, strict=True):
        assert [f.confidence for f in one.fields.values()] == pytest.approx(
            [f.confidence for f in other.fields.values()], abs=2e-3
        )
    assert fewer < more
