"""Two steps in progress at once, as on a GPU. A CPU gives the results at once, but takes them as late."""

import pytest

import constrain
from constrain.runtime.model import devices
from constrain.runtime.scheduling import scheduler

SCHEMA = {"type": "array", "items": {"type": "string", "maxLength": 12}, "minItems": 1, "maxItems": 2}
TEXTS = [f"Order {n} of {'green tea, ' * (n % 7)}paid {n}.50" for n in range(14)]


@pytest.fixture
def load(tiny_folder, monkeypatch):
    """Gives a model that overlaps its steps, and a list with the steps in progress at each forward pass."""
    monkeypatch.setattr(scheduler, "_LEAST_TO_OVERLAP", 3)
    monkeypatch.setattr(devices, "step_tokens", lambda _: 64)

    def load(slots=5000, before_step=lambda count: None):
        monkeypatch.setattr(devices, "cache_bytes", lambda _: slots * 256)
        model, pending = constrain.load(tiny_folder, device="cpu", dtype="float32", batch_size=8), []
        loop = model.engine.loop()

        def step(segments, step=loop.runner.step):
            pending.append(len(loop._started))
            before_step(len(pending))
            return step(segments)

        loop.runner.runs_ahead, loop.runner.step = True, step
        return model, pending

    return load


def answers(model):
    records = [
        *model.extract(SCHEMA, TEXTS, think=3),
        *model.classify(["tea", "tea cup"], TEXTS, ranker="none"),
    ]
    return [(record.status, record.data) for record in records]


@pytest.fixture(scope="module")
def expected(tiny_model):
    return answers(tiny_model)


@pytest.mark.parametrize("slots", [5000, 450])
def test_overlapping_changes_no_record(load, expected, slots):
    model, pending = load(slots)
    assert answers(model) == expected
    assert {*pending} == {0, 1}


def test_a_failure_with_a_step_in_progress_loses_no_document(load, expected):
    def fail_once(count):
        if count > 10 and pending[-1] and not failures:
            failures.append(count)
            raise MemoryError

    failures, (model, pending) = [], load(before_step=fail_once)
    assert answers(model) == expected
    assert failures


def test_a_job_that_is_closed_with_a_step_in_progress_leaves_the_model_usable(load, expected):
    model, _ = load()
    job = model.extract(SCHEMA, TEXTS * 3)
    next(job)
    assert model.engine.loop()._started
    job.close()
    assert answers(model) == expected
