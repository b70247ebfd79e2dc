"""Running the contenders side by side."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from time import perf_counter
from typing import Any

from constrain.documents import Example
from constrain.errors import InputError
from constrain.evaluation.bench.case import ON_OUR_DRIVER, Case, Contender, Round
from constrain.evaluation.bench.figures import figures
from constrain.evaluation.bench.own import constrained, unconstrained
from constrain.evaluation.bench.peers import peer
from constrain.grammar.text import Choices
from constrain.jobs.model import Model

FORMAT_VERSION = 1

_SHOTS = 2


class Benchmark:
    """Creating it loads and compiles everything, so that `run` times only the documents."""

    def __init__(
        self, model: Model, case: Case, comparisons: Sequence[str], sweep: Sequence[int] = ()
    ) -> None:
        backend = model.backend
        self._describe = backend.description
        case = _with_shots(case) if "few-shot" in comparisons else case
        network = cache(lambda: model.engine.checkpoint.load_network(model.engine.device, model.engine.dtype))

        def contender(name: str, case: Case) -> Contender:
            if name == "constrained":
                return constrained(model, case)
            if name == "few-shot":
                case = replace(case, examples=[*case.examples, *case.shots])
            if name in ON_OUR_DRIVER:
                return unconstrained(model, case, name)
            if not backend.is_local:
                possible = ", ".join(ON_OUR_DRIVER)
                raise InputError(f"{name} needs a local model; with an endpoint, compare: {possible}")
            if self._describe()["quantize"]:
                raise InputError(f"{name} would run without --quantize, so the two cannot be compared")
            return peer(model, network(), case, name)

        cases = [_with_labels(case, count) for count in sweep] or [case]
        self._entries = [
            (name, case, contender(name, case)) for case in cases for name in ("constrained", *comparisons)
        ]
        if backend.is_local:
            model.engine.loop()

    def run(
        self, repeats: int, cost_per_hour: float | None = None, tell: Callable[[str], None] = lambda _: None
    ) -> dict[str, Any]:
        """The contenders take turns, so that a slow spell of the machine falls on all of them."""
        rounds: list[list[Round]] = [[] for _ in self._entries]
        seconds: list[list[float]] = [[] for _ in self._entries]
        for repeat in range(repeats + 1):
            for at, (name, case, contender) in enumerate(self._entries):
                tell(f"{name}: round {repeat} of {repeats}" if repeat else f"{name}: warming up")
                start = perf_counter()
                outcome = contender.run(case.documents if repeat else case.documents[-1:])
                if repeat:
                    seconds[at].append(perf_counter() - start)
                    rounds[at].append(outcome)
        rows = [
            {"name": name, "labels": len(getattr(case.constraint, "labels", ())) or None}
            | figures(case, rounds[at], seconds[at], cost_per_hour)
            | {"compile_ms": contender.compile_ms}
            for at, (name, case, contender) in enumerate(self._entries)
        ]
        sizes = {"documents": len(self._entries[0][1].documents), "repeats": repeats}
        return {"format_version": FORMAT_VERSION, **sizes, **self._describe(), "contenders": rows}


def _with_shots(case: Case) -> Case:
    """Two documents with known answers become worked examples, and no contender is run on them."""
    shots = [document for document in case.documents if document.id in case.answers][:_SHOTS]
    if len(shots) < _SHOTS or len(case.documents) <= _SHOTS:
        raise InputError(
            f"few-shot takes its examples from --gold, which needs more than {_SHOTS} of the documents"
        )
    examples = [Example(document.text, case.answers[document.id], document.id) for document in shots]
    return replace(
        case, documents=[document for document in case.documents if document not in shots], shots=examples
    )


def _with_labels(case: Case, count: int) -> Case:
    """The case with `count` of its labels. Labels that are known answers are kept first."""
    assert isinstance(case.constraint, Choices)
    labels = case.constraint.labels
    if not 0 < count <= len(labels):
        raise InputError(f"--sweep {count}: there are {len(labels):,} labels")
    answers = (case.answers.get(document.id) for document in case.documents)
    needed = {
        str(answer) for answer in (*answers, *(example.data for example in (*case.examples, *case.shots)))
    }
    kept = set(sorted(labels, key=lambda label: label not in needed)[:count])
    return replace(
        case,
        constraint=Choices(
            {label: case.constraint.descriptions.get(label, "") for label in labels if label in kept}
        ),
    )
