"""Learning a schema: an adapter from the training documents, which the held-out ones then test."""

import gc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from math import sqrt
from random import Random
from typing import Any, cast

from torch import Tensor

from constrain.documents import Document, Example, Problem
from constrain.errors import InputError, ModelError
from constrain.extraction.generate.chunks import chunks_of, tokens_of_a_row
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.local.extraction import Extraction, SchemaSetup
from constrain.jobs.options import ExtractOptions
from constrain.learning.alignment import as_printed
from constrain.learning.assessment import EvalResult
from constrain.learning.augmentation import Augmenter
from constrain.learning.batches import Batch
from constrain.learning.chunks import LabelledChunk, labelled_chunks
from constrain.learning.examples import TrainingExample, training_example
from constrain.learning.language_model import trainable
from constrain.learning.lora import save_adapter
from constrain.learning.training import TrainingStep, train
from constrain.learning.training_run import TrainingRun
from constrain.results.learned import SCHEMA, Learned, outline_hash
from constrain.runtime.engine import Engine
from constrain.runtime.model.adapters import BUNDLED
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.runtime.model.defaults import SMALL_MODEL
from constrain.schema import JsonSchema
from constrain.schema.explicit_nulls import ExplicitNulls
from constrain.schema.outline import Outline
from constrain.schema.subschema import exact, json_text

_RATE, _RATE_FROM_BUNDLED = 1e-3, 4e-4
_READINGS = 36  # times the root of the number of documents, this is how many are read in training
_MOST_PASSES = 12
_USUAL_SECONDS = 960  # of training
_STEP_TOKENS = 300  # short documents share a step
_FEWEST_STEPS = 24  # unless that leaves too few to learn in
_SHARE_AUGMENTED = 0.5


def learn_fields(schema: JsonSchema, run: TrainingRun) -> EvalResult:
    base = run.model(run.base or SMALL_MODEL)
    checkpoint = base.engine.checkpoint
    if checkpoint.adapter:
        raise ModelError(
            f"{checkpoint.name!r} has an adapter; learn again from its base, {checkpoint.adapter.base!r}"
        )
    if checkpoint.sees:
        raise ModelError(f"{checkpoint.name!r} is a vision-language model, and only text models can learn")
    learned = Learned(
        folder=run.folder,
        job="extract",
        bases=dict([run.pinned(checkpoint.name, checkpoint.revision)]),
        schema_hashes=[schema.lasting_sha256, outline_hash(schema)],
    )
    learned.write()
    if len(schema.normal_form.document.files) == 1:
        (run.folder / SCHEMA).write_text(json_text(exact(schema.schema)) + "\n", "utf-8")
    passes = _train_adapter(schema, base.engine, run)
    gc.collect()  # so that only one model is in memory at a time
    before = run.records(base, base.task(schema, ExtractOptions()), "Testing the base model")
    del base
    gc.collect()
    model = run.model(run.folder)
    after = run.records(model, model.task(schema, ExtractOptions()), "Testing the learned model")
    return EvalResult(learned, before, after, {"passes": round(passes, 2)})


def _train_adapter(schema: JsonSchema, base: Engine, run: TrainingRun) -> float:
    """Returns the number of passes over the documents."""
    run.progress("Loading the model", 0)
    start, rate = (BUNDLED, _RATE_FROM_BUNDLED) if base.checkpoint.fits_bundled else (None, _RATE)
    network = trainable(base, *run.pinned(base.name, base.checkpoint.revision), start)
    save_adapter(network, run.folder)  # now the folder is a model, whose own task gives the prompts
    task = cast(Extraction, run.model(run.folder).task(schema, ExtractOptions()))
    assert task.default
    chunks = [*chain(*map(partial(_chunks, task.default, task.engine.checkpoint), run.training))]
    passes = min(max(round(_READINGS / sqrt(len(chunks))), 1), _MOST_PASSES) * (2 if run.seconds else 1)
    steps, seconds = partial(_steps, task.default, chunks, passes), run.seconds or _USUAL_SECONDS
    done = train(network, steps, rate, seconds, run.folder, partial(run.progress, "Training"))
    save_adapter(network, run.folder)
    return passes * done


def _chunks(setup: SchemaSetup, checkpoint: Checkpoint, example: Example) -> list[LabelledChunk]:
    """The document in the stretches in which it is read."""
    room, row_size = setup.writer.room(checkpoint.context), tokens_of_a_row(setup.root, checkpoint)
    chunks = chunks_of(Document(example.name, example.text), checkpoint, room, row_size)
    if isinstance(chunks, Problem):
        raise InputError(f"the known answer {example.name}: {chunks.message}")
    return labelled_chunks(
        replace(example, data=as_printed(example.data, setup.root, Mentions(example.text))), chunks
    )


def _steps(
    setup: SchemaSetup, chunks: list[LabelledChunk], passes: int, done: float
) -> Iterator[TrainingStep]:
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


def example_for(setup: SchemaSetup, chunk: LabelledChunk) -> TrainingExample:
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
