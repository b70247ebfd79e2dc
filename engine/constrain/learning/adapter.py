"""Tuning the language model for one schema."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from math import sqrt
from random import Random
from typing import Any, cast

from torch import Tensor

from constrain.documents import Document, Problem
from constrain.errors import InputError, ModelError
from constrain.extraction.generate.chunks import chunks_of, tokens_of_a_row
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.local.extraction import Extraction, SchemaSetup
from constrain.jobs.options import ExtractOptions
from constrain.learning.alignment import as_printed
from constrain.learning.augmentation import Augmenter
from constrain.learning.batches import Batch
from constrain.learning.chunks import labelled_chunks
from constrain.learning.examples import TrainingExample, training_example
from constrain.learning.known import Known
from constrain.learning.language_model import trainable
from constrain.learning.lora import save_adapter
from constrain.learning.training import TrainingStep, train
from constrain.learning.training_run import TrainingRun
from constrain.runtime.engine import Engine
from constrain.runtime.model.adapters import BUNDLED
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.schema import JsonSchema
from constrain.schema.explicit_nulls import ExplicitNulls
from constrain.schema.outline import Outline

_RATE, _RATE_FROM_BUNDLED = 1e-3, 4e-4
_READINGS = 36  # times the root of the number of documents, this is how many are read in training
_MOST_PASSES = 12
_USUAL_SECONDS = 960  # of training
_STEP_TOKENS = 300  # short documents share a step
_FEWEST_STEPS = 24  # unless that leaves too few to learn in
_SHARE_AUGMENTED = 0.5


def train_adapter(schema: JsonSchema, base: Engine, run: TrainingRun, seconds: float | None) -> float:
    """Writes it to the run's folder, and returns the number of passes over the documents."""
    if base.checkpoint.sees:
        raise ModelError(f"{base.name!r} is a vision-language model, and only text models can be tuned")
    run.progress("Loading the model", 0)
    start, rate = (BUNDLED, _RATE_FROM_BUNDLED) if base.checkpoint.fits_bundled else (None, _RATE)
    network = trainable(base, *run.pinned(base.name, base.checkpoint.revision), start)
    save_adapter(network, run.folder)  # now the folder is a model, whose own task gives the prompts
    task = cast(Extraction, run.model(run.folder).task(schema, ExtractOptions()))
    assert task.default
    chunks = [*chain(*map(partial(_chunks, task.default, task.engine.checkpoint), run.training))]
    passes = min(max(round(_READINGS / sqrt(len(chunks))), 1), _MOST_PASSES) * (2 if seconds else 1)
    steps, progress = partial(_steps, task.default, chunks, passes), partial(run.progress, "Tuning")
    done = train(network, steps, rate, seconds or _USUAL_SECONDS, run.folder, progress)
    save_adapter(network, run.folder)
    return passes * done


def _chunks(setup: SchemaSetup, checkpoint: Checkpoint, example: Known) -> list[Known]:
    """The document in the stretches in which it is read."""
    room, row_size = setup.writer.room(checkpoint.context), tokens_of_a_row(setup.root, checkpoint)
    chunks = chunks_of(Document(example.name, example.text), checkpoint, room, row_size)
    if isinstance(chunks, Problem):
        raise InputError(f"the known answer {example.name}: {chunks.message}")
    return labelled_chunks(
        replace(example, data=as_printed(example.data, setup.root, Mentions(example.text))), chunks
    )


def _steps(setup: SchemaSetup, chunks: list[Known], passes: int, done: float) -> Iterator[TrainingStep]:
    """The steps that are left when the share `done` of them is done."""
    total, augmenter, waiting = passes * len(chunks), Augmenter(setup.root, chunks), []
    order = [chunk for number in range(passes) for chunk in Random(number).sample(chunks, len(chunks))]
    for at in range(round(done * total), total):
        chunk, random = order[at], Random(at)
        if at >= len(chunks) and random.random() < _SHARE_AUGMENTED:
            chunk = augmenter.augment(chunk, random)
        if (example := example_for(setup, chunk)).choices:
            waiting.append(example)
        own_tokens = sum(len(example.tokens) - setup.writer.chat.prefix_size for example in waiting)
        is_full = own_tokens >= _STEP_TOKENS or len(waiting) >= total // _FEWEST_STEPS
        if waiting and (is_full or at == total - 1):
            yield TrainingStep([partial(_loss, Batch(waiting))], (at + 1) / total)
            waiting = []


def example_for(setup: SchemaSetup, chunk: Known) -> TrainingExample:
    writer, asked = setup.writer, cast(ExplicitNulls, setup.writer.constraint)
    answer = Outline(asked.normal_form).answer(asked.filled(chunk.data)).encode()
    return training_example(
        writer.jump_forward,
        writer.chat.tokens(writer.shown(chunk.text)),
        answer,
        Mentions(chunk.text),
        chunk.knows,
    )


def _loss(batch: Batch, network: Any) -> Tensor:
    return batch.losses(network).mean()
