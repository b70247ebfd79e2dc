"""Rebuilds the weights that the encoder of `learn` starts from.

python -m recipe.encoder DATA WORK

DATA holds `training/`, as docs/adapter.md describes. A run that was stopped goes on from what WORK holds.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from math import inf, sqrt
from pathlib import Path
from random import Random
from statistics import mean
from time import perf_counter
from typing import NamedTuple

import torch
from ruamel.yaml import YAML
from torch import Tensor

from constrain.extraction.encoder.columns import Form
from constrain.extraction.encoder.head import Head
from constrain.extraction.encoder.reader import States, Tokenised
from constrain.learning.encoder.forms import drawn_up
from constrain.learning.encoder.placing import Placed
from constrain.learning.encoder.start import BUNDLED, Start
from constrain.learning.encoder.targets import Lesson, lesson_of, loss_of
from constrain.learning.known import Known
from constrain.learning.training import TrainingStep, train
from constrain.runtime.engine import Engine
from constrain.runtime.model.defaults import ENCODER
from constrain.runtime.model.text_encoder import write_weights
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact
from constrain.schema.verbatim import SchemaNode
from recipe.sources import Group, source

MIXTURE = Path(__file__).with_name("encoder.yaml")

_STEP_TOKENS, _REPORT_EVERY = 2000, 200_000


class _Task(NamedTuple):
    """Some documents that share a schema."""

    source: str
    form: Form
    meanings: Tensor
    lessons: list[Lesson]
    tokenised: list[Tokenised]


def _task(name: str, group: Group, start: Start) -> _Task | None:
    root = SchemaNode.root(JsonSchema(group.schema).normal_form)
    documents = [Placed(Known(text, exact(data)), root) for text, data in group.documents if text.strip()]
    if not documents or not (form := drawn_up(root, documents)[0]).columns:
        return None
    lessons = [lesson_of(document, form) for document in documents]
    tokenised = [start.reader.tokenised(document.passage.words) for document in documents]
    return _Task(name, form, start.meanings.of_form(form, root), lessons, tokenised)


def _loss(tasks: list[_Task], losses: dict[str, list[float]], dtype: torch.dtype, start: Start) -> Tensor:
    with start.reader.encoder.computing_in(dtype):
        states = start.reader([own for task in tasks for own in task.tokenised])
        words = states.words.split([sum(len(own.words) for own in task.tokenised) for task in tasks])
        overall, total = states.overall.split([len(task.lessons) for task in tasks]), []
        weights = start.primer([task.form for task in tasks], [task.meanings for task in tasks])
        for task, own, *parts in zip(tasks, weights, words, overall, strict=True):
            loss = loss_of(Head(task.form, own), task.lessons, States(*parts))
            values = sum(
                len(owner.values)
                for lesson in task.lessons
                for rows in lesson.owners.values()
                for owner in rows
            )
            losses[task.source].append(loss.item() / max(values, 1))
            total.append(loss / sqrt(values + 5))  # or long tables would drown out all else
    return torch.stack(total).sum()


def _steps(
    mixture: dict, data: Path, start: Start, dtype: torch.dtype, done: float
) -> Iterator[TrainingStep]:
    """Each task comes from the source that is furthest behind its share."""
    seen, shares, began = round(done * mixture["tokens"]), mixture["shares"], perf_counter()
    random, sources = Random(seen), {name: source(name, data, str(seen)) for name in shares}
    drawn, losses = Counter(dict.fromkeys(sources, 0)), defaultdict(list)
    while seen < mixture["tokens"]:
        tasks, size = [], 0
        while size < _STEP_TOKENS:
            name = min(sources, key=lambda name: drawn[name] / shares[name])
            if task := _task(name, sources[name](random), start):
                tasks.append(task)
                size += (tokens := sum(len(own.ids) for own in task.tokenised))
                drawn[name] += tokens
        seen += size
        yield TrainingStep([partial(_loss, tasks, losses, dtype)], min(seen / mixture["tokens"], 1))
        if seen % _REPORT_EVERY < size:
            means = " ".join(f"{name.split('/')[1]} {mean(own):.2f}" for name, own in sorted(losses.items()))
            print(f"{seen:,} tokens, {perf_counter() - began:.0f} s: {means}", flush=True)
            losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments, mixture, engine = parser.parse_args(), YAML(typ="safe").load(MIXTURE), Engine(None)
    arguments.work.mkdir(parents=True, exist_ok=True)
    start = Start(ENCODER, engine.device, engine.dtype, is_fresh=True)
    steps = partial(_steps, mixture, arguments.data, start, engine.dtype)
    train(
        start,
        steps,
        mixture["rate"],
        inf,
        arguments.work,
        lambda _: None,
        encoder_rate=mixture["encoder_rate"],
    )
    write_weights(start, BUNDLED)


if __name__ == "__main__":
    main()
