"""Training the adapter for one stage of the mixture."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from statistics import mean
from time import perf_counter
from typing import Any, NamedTuple

from constrain.extraction.mentions.document import Mentions
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import instructions_for, with_soft_wraps
from constrain.learning.batches import Batch
from constrain.learning.examples import training_example
from constrain.learning.language_model import trainable
from constrain.learning.lora import save_adapter
from constrain.learning.training import TrainingStep, train
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema
from constrain.schema.outline import Outline
from recipe.sources import Group, source

_STEP_TOKENS = 1500
_REPORT_EVERY = 50_000  # tokens


class Stage(NamedTuple):
    name: str
    tokens: int
    rate: float
    shares: Mapping[str, float]  # of the tokens, by source


def train_stage(
    stage: Stage, engine: Engine, data: Path, start: Path | None, folder: Path, workers: int
) -> None:
    """Goes on from the adapter in `start`, and writes the new one to `folder`. A stopped stage resumes."""
    folder.mkdir(parents=True, exist_ok=True)
    network, losses = trainable(engine, engine.name, engine.checkpoint.revision, start), defaultdict(list)

    def loss(name: str, batch: Batch, network: Any) -> Any:
        # Every choice weighs the same, however many share its step.
        own = batch.losses(network)
        losses[name].append(own.mean().item())
        return own.sum() / 200

    def steps(done: float) -> Iterator[TrainingStep]:
        seen, began, waiting, size = round(done * stage.tokens), perf_counter(), [], 0
        for name, batch in _batches(stage, engine, data, seed=f"{stage.name} {seen}"):
            waiting.append(partial(loss, name, batch))
            if (size := size + len(batch)) >= _STEP_TOKENS:
                yield TrainingStep(waiting, min((seen := seen + size) / stage.tokens, 1))
                if seen % _REPORT_EVERY < size:
                    means = " ".join(f"{name} {mean(own):.3f}" for name, own in sorted(losses.items()))
                    print(f"{seen:,} tokens, {perf_counter() - began:.0f} s: {means}", flush=True)
                    losses.clear()
                if seen >= stage.tokens:
                    return
                waiting, size = [], 0

    train(network, steps, stage.rate, inf, folder, lambda _: None, workers)
    save_adapter(network, folder)


def _batches(stage: Stage, engine: Engine, data: Path, seed: str) -> Iterator[tuple[str, Batch]]:
    """Each comes from the source that is furthest behind its share."""
    random, sources = Random(seed), {name: source(name, data, seed) for name in stage.shares}
    drawn = Counter({name: random.randrange(600) for name in sources})
    while True:
        name = min(sources, key=lambda name: drawn[name] / stage.shares[name])
        if batch := _batch(sources[name](random), engine):
            drawn[name] += len(batch)
            yield name, batch


def _batch(group: Group, engine: Engine) -> Batch | None:
    schema = JsonSchema(group.schema)
    chat = Chat(engine.checkpoint, instructions_for(JsonSchema(group.shown), None), ())
    jump_forward, outline = engine.jump_forward(schema.sha256, schema), Outline(schema.normal_form)
    examples = (
        training_example(
            jump_forward, chat.tokens(with_soft_wraps(text)), outline.answer(data).encode(), Mentions(text)
        )
        for text, data in group.documents
    )
    usable = [example for example in examples if example.choices]
    return Batch(usable) if usable else None
