"""Learning labels: a head on embedding models, which are tuned as well if that measures better."""

import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from random import Random
from typing import Any

import numpy as np
import torch

from constrain.jobs.classify.head import Space
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.classify.task import DEFAULT_EMBEDDING_MODELS
from constrain.jobs.options import ClassifyOptions
from constrain.learning.assessment import EvalResult
from constrain.learning.heads import LabelledTexts, calibrated, fit_head, fit_space
from constrain.learning.lora import pack_base_weights, save_adapter, with_adapter
from constrain.learning.training import TrainingStep, train
from constrain.learning.training_run import TrainingRun
from constrain.results.learned import EMBEDDERS, HEAD, Learned
from constrain.runtime.cpu.linear import float32_product, has_onednn
from constrain.runtime.model.embedder import Embedder

_FOR_LATIN = ("sentence-transformers/all-mpnet-base-v2", DEFAULT_EMBEDDING_MODELS[1])
_RATE, _PASSES, _BATCH = 1e-3, 3, 16
_SHARPNESS = 12  # low enough that a text which is already right still teaches something
_BATCH_CHARACTERS = 4000
_USUAL_SECONDS = 300  # of training


def learn_labels(labels: LabelSet, run: TrainingRun) -> EvalResult:
    model = run.model(None)
    names = [run.base] if run.base else _FOR_LATIN if run.is_latin else DEFAULT_EMBEDDING_MODELS
    plain = [model.engine.embedder(name) for name in names]
    options = ClassifyOptions(ranker="embedding", embedding_model=names)
    before = run.records(model, model.task(labels.choices, options), run.held_out, "Testing the base model")
    # A label's name counts as one more example, so a label with no other still works.
    examples = [*run.training, *run.held_out]
    texts = [*labels.wordings, *(example.text for example in examples)]
    numbers = np.array([*range(len(labels)), *(labels.numbers_of(example.data)[0] for example in examples)])
    training, held_out = slice(-len(run.held_out)), slice(-len(run.held_out), None)
    untuned = LabelledTexts(texts, numbers, [embedder.embed(texts) for embedder in plain])
    tuned = [_tuned(embedder, untuned.part(training), at, run) for at, embedder in enumerate(plain)]
    samples = [untuned, untuned._replace(embeddings=[embedder.embed(texts) for embedder in tuned])]
    heads = [calibrated(fit_head(sample.part(training)), sample.part(held_out)) for sample in samples]
    is_tuned = heads[1][1] < heads[0][1]
    if not is_tuned:
        shutil.rmtree(run.folder / EMBEDDERS)
    head, sample = (heads[1][0], samples[1]) if is_tuned else (heads[0][0], untuned)
    bases = dict(run.pinned(embedder.name, embedder.revision) for embedder in plain)
    learned = Learned(
        folder=run.folder,
        job="classify",
        bases=bases,
        labels=dict(zip(labels.names, labels.descriptions, strict=True)),
    )
    learned.write()
    head.write(run.folder / HEAD)
    model = run.model(run.folder)
    after = run.records(model, model.task(None, ClassifyOptions()), run.held_out, "Testing the learned model")
    # The held-out texts have done their job, and can now sharpen the labels' centres too.
    fit_head(sample)._replace(mix=head.mix, floor=head.floor).write(run.folder / HEAD)
    return EvalResult(learned, run.held_out, before, after, {"tuned_embedders": is_tuned})


def _tuned(embedder: Embedder, sample: LabelledTexts, number: int, run: TrainingRun) -> Embedder:
    folder, count = run.folder / EMBEDDERS / str(number), len(sample.embeddings)
    folder.mkdir(parents=True, exist_ok=True)
    network = embedder.load()
    adapted = with_adapter(network.transformers_model, *run.pinned(embedder.name, embedder.revision))
    if network.device.type == "cpu" and adapted.dtype == torch.float32 and has_onednn():
        pack_base_weights(adapted, float32_product)
    space = fit_space(sample.embeddings[number], sample.labels)
    seconds = (run.seconds or _USUAL_SECONDS) / count
    steps = partial(_steps, network, space, sample, _PASSES * (2 if run.seconds else 1))
    train(
        adapted,
        steps,
        _RATE,
        seconds,
        folder,
        lambda share: run.progress("Training", (number + share) / count),
    )
    save_adapter(adapted, folder)
    return Embedder(embedder.name, network.device, embedder.revision, folder)


def _steps(
    network: Any, space: Space, sample: LabelledTexts, passes: int, done: float
) -> Iterator[TrainingStep]:
    """Each draws some texts towards the centres of their labels."""
    mean, stretch, centres = (torch.as_tensor(array, device=network.device) for array in space)

    def loss(rows: list[int], _: Any) -> torch.Tensor:
        given = network.preprocess([sample.texts[at] for at in rows])
        given = {
            name: value.to(network.device) if torch.is_tensor(value) else value
            for name, value in given.items()
        }
        vectors = torch.nn.functional.normalize(network(given)["sentence_embedding"])
        cosines = torch.nn.functional.normalize((vectors - mean) @ stretch) @ centres.T
        return torch.nn.functional.cross_entropy(
            _SHARPNESS * cosines, torch.as_tensor(sample.labels[rows], device=network.device)
        )

    batches = [rows for number in range(passes) for rows in _batches(sample.texts, Random(number))]
    for at in range(round(done * len(batches)), len(batches)):
        yield TrainingStep([partial(loss, batches[at])], (at + 1) / len(batches))


def _batches(texts: Sequence[str], random: Random) -> list[list[int]]:
    """Texts of about one length go together, since padding costs as much as text. Long ones go in fewer."""
    batches: list[list[int]] = [[]]
    for at in sorted(range(len(texts)), key=lambda at: len(texts[at]) * random.uniform(0.8, 1.2)):
        if len(batches[-1]) >= min(_BATCH, ceil(_BATCH_CHARACTERS / len(texts[at]))):
            batches.append([])
        batches[-1].append(at)
    return random.sample(batches, len(batches))
