"""Tuning an embedding model for labels: once without each fold, and from the mean of those on all texts."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from constrain.errors import ModelError
from constrain.jobs.classify.head import Space
from constrain.learning.heads import LabelledTexts, fit_space
from constrain.learning.training import TrainingStep, mean_of, train
from constrain.learning.training_run import Share
from constrain.runtime.model.checkpoint import loading
from constrain.runtime.model.embedder import Embedder, Vectors
from constrain.runtime.model.text_encoder import Indices
from constrain.runtime.model.tuned_embedder import PooledEncoder

_RATE = 2e-4
_PASSES, _MOST_TOKENS = 3.5, 120_000  # of all the training together
_LAST_SHARE = 0.4
_SHARPNESS = 12  # low enough that a text which is already right still teaches something
_SHARE_DROPPED = 0.1  # of the tokens, so that no label hangs on one word
_STEPS_A_PASS, _STEP_TEXTS, _STEP_TOKENS = 16, (4, 32), 1024
_LONGEST = 224  # tokens of a text that are read in one pass
_ALIKE = 0.9  # the cosine between two readings of a text by the same model


class Tuning(NamedTuple):
    device: torch.device
    dtype: torch.dtype
    most_weights: int
    effort: float  # 1 is the usual
    seconds: float
    folder: Path  # that keeps its progress


class Tuned(NamedTuple):
    network: PooledEncoder | None  # None if the model cannot be tuned
    embeddings: list[Vectors]  # of all the texts: from the network of each fold, and then from the last
    passes: float


def tuned(
    embedder: Embedder, sample: LabelledTexts, taught: Sequence[Indices], tuning: Tuning, progress: Share
) -> Tuned:
    """`taught` has the rows that the network of each fold learns from, and last all the rows."""
    if not (base := _tunable(embedder, sample.texts[-4:])):
        return Tuned(None, [embedder.embed(sample.texts)] * len(taught), 0)
    base.to(tuning.device).tune_last(tuning.most_weights)

    def embedded(network: PooledEncoder) -> Vectors:
        reading = deepcopy(network)
        reading.encoder.for_reading(tuning.device, tuning.dtype)
        return reading.embed(sample.texts)

    untuned, tokens = embedded(base), [base.encoder.tokens(text).ids for text in sample.texts]
    size = sum(min(len(ids), _LONGEST) for ids in tokens)
    passes = min(_PASSES * min(tuning.effort, 2), _MOST_TOKENS * tuning.effort / max(size, 1))
    folds = len(taught) - 1
    shares = [*[(1 - _LAST_SHARE) / folds] * folds, _LAST_SHARE]
    networks, embeddings, done = list[PooledEncoder](), [], 0.0
    for number, (rows, share) in enumerate(zip(taught, shares, strict=True)):
        frozen = {id(weight): weight for weight in base.parameters() if not weight.requires_grad}  # shared
        network = deepcopy(base, frozen) if number < folds else mean_of(networks)
        course = _Course(
            [tokens[at] for at in rows],
            sample.labels[rows],
            fit_space(untuned[rows], sample.labels[rows]),
            share * passes * len(tokens) / len(rows),
            tuning.dtype,
        )
        (folder := tuning.folder / str(number)).mkdir(parents=True, exist_ok=True)
        tell = partial(lambda start, size, part: progress(start + size * part), sum(shares[:number]), share)
        done += share * train(network, course.steps, 0, share * tuning.seconds, folder, tell, 1, _RATE)
        networks.append(network)
        embeddings.append(embedded(network))
    return Tuned(networks[-1], embeddings, done * passes)


def _tunable(embedder: Embedder, texts: Sequence[str]) -> PooledEncoder | None:
    """None if the model is more than a BERT and its pooling, so that the text encoder would misread it."""
    texts = [text[:_LONGEST] for text in texts]
    expected = embedder.embed(texts)
    embedder.unload()
    try:
        with loading(embedder.name):
            found = (network := PooledEncoder(embedder.name, embedder.revision)).embed(texts)
    except ModelError:
        return None
    is_alike = found.shape == expected.shape and (found * expected).sum(1).mean() > _ALIKE
    return network if is_alike else None


class _Course(NamedTuple):
    """It draws each text towards the centre of its label."""

    tokens: Sequence[Indices]
    labels: Indices
    space: Space
    passes: float
    dtype: torch.dtype

    def steps(self, done: float) -> Iterator[TrainingStep]:
        batches = [rows for number in range(ceil(self.passes)) for rows in self._batches(number)]
        total = ceil(len(batches) * self.passes / ceil(self.passes))
        for at in range(round(done * total), total):
            yield TrainingStep([partial(self._loss, batches[at], at)], (at + 1) / total)

    def _batches(self, seed: int) -> list[list[int]]:
        """Texts of about one length go together, since padding costs as much as text."""
        random, lengths = np.random.default_rng(seed), np.clip([*map(len, self.tokens)], 1, _LONGEST)
        most = np.clip(len(lengths) // _STEPS_A_PASS, *_STEP_TEXTS)
        batches: list[list[int]] = [[]]
        for at in np.argsort(lengths * random.uniform(0.7, 1.3, len(lengths))).tolist():
            if len(batches[-1]) >= min(most, _STEP_TOKENS // lengths[at]):
                batches.append([])
            batches[-1].append(at)
        return [batches[at] for at in random.permutation(len(batches))]

    def _loss(self, rows: list[int], seed: int, network: PooledEncoder) -> Tensor:
        random = np.random.default_rng(seed)
        with network.encoder.computing_in(self.dtype):
            vectors = network([_varied(self.tokens[at], random) for at in rows])
        mean, stretch, centres, labels = (
            torch.as_tensor(array, device=vectors.device) for array in (*self.space, self.labels[rows])
        )
        cosines = nn.functional.normalize((vectors - mean) @ stretch) @ centres.T
        return nn.functional.cross_entropy(_SHARPNESS * cosines, labels)


def _varied(ids: Indices, random: np.random.Generator) -> Indices:
    start = random.integers(max(len(ids) - _LONGEST, 0) + 1)
    excerpt = ids[start : start + _LONGEST]
    return np.delete(excerpt, random.permutation(len(excerpt))[: round(_SHARE_DROPPED * len(excerpt))])
