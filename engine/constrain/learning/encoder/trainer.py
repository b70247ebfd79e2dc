"""Training encoders for one form: one for each fold of the documents, and from their mean the one to keep."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from constrain.extraction.encoder.columns import Form
from constrain.extraction.encoder.network import Pointer
from constrain.extraction.encoder.reader import Tokenised
from constrain.learning.augmentation import Augmenter
from constrain.learning.encoder.placing import Placed
from constrain.learning.encoder.sampling import LONGEST, excerpt
from constrain.learning.encoder.targets import Lesson, lesson_of, loss_of
from constrain.learning.training import TrainingStep, train
from constrain.learning.training_run import Share
from constrain.schema.verbatim import SchemaNode

_ENCODER_RATE = 3.5e-4
_STEP_CHARACTERS, _STEP_DOCUMENTS = 1200, 12  # whichever is less
_SHARE_SWAPPED, _SHARE_RENUMBERED = 0.7, 0.5  # of the documents
_DIGITS = "23456789"  # that may stand in for each other


class Course(NamedTuple):
    documents: Sequence[Placed]
    passes: float
    rate: float
    seconds: float
    folder: Path  # that keeps its progress


def size_of(document: Placed) -> int:
    """The characters that are read of it in one pass."""
    return min(len(document.known.text), LONGEST)


def trained(network: Pointer, root: SchemaNode, course: Course, dtype: torch.dtype, progress: Share) -> float:
    """Trains the network in place, and returns the share of the course that there was time for."""
    course.folder.mkdir(parents=True, exist_ok=True)
    steps = partial(_steps, network, root, course, dtype)
    return train(
        network, steps, course.rate, course.seconds, course.folder, progress, encoder_rate=_ENCODER_RATE
    )


def _steps(
    network: Pointer, root: SchemaNode, course: Course, dtype: torch.dtype, done: float
) -> Iterator[TrainingStep]:
    documents = course.documents
    augmenter = Augmenter(root, [document.known for document in documents])
    count = max(
        min(
            round(_STEP_CHARACTERS * len(documents) / sum(map(size_of, documents))),
            _STEP_DOCUMENTS,
            len(documents),
        ),
        2,
    )
    order = [
        own
        for number in range(ceil(course.passes) + 1)
        for own in Random(number).sample(documents, len(documents))
    ]
    total = ceil(course.passes * len(documents) / count)
    for at in range(round(done * total), total):
        random = Random(at)
        batch = [
            _varied(own, root, network.form, augmenter, random)
            for own in order[at * count : (at + 1) * count]
        ]
        lessons = [lesson_of(own, network.form) for own in batch]
        tokenised = [
            network.reader.tokenised(own.passage.words, _shown(own, network.form, random)) for own in batch
        ]
        yield TrainingStep([partial(_loss, lessons, tokenised, dtype, at)], (at + 1) / total)


def _varied(document: Placed, root: SchemaNode, form: Form, augmenter: Augmenter, random: Random) -> Placed:
    known = excerpt(document, form, random)
    if random.random() < _SHARE_SWAPPED:
        known = augmenter.augment(known, random)
    return document if known.text == document.known.text else Placed(known, root)


def _shown(document: Placed, form: Form, random: Random) -> str | None:
    """With other digits, so that no number is learned by heart. A constant may depend on the real ones."""
    if form.constants or random.random() >= _SHARE_RENUMBERED:
        return None
    return document.passage.words.text.translate(
        str.maketrans(_DIGITS, "".join(random.sample(_DIGITS, len(_DIGITS))))
    )


def _loss(
    lessons: list[Lesson], tokenised: list[Tokenised], dtype: torch.dtype, seed: int, network: Pointer
) -> Tensor:
    with torch.random.fork_rng([]), network.reader.encoder.computing_in(dtype):
        torch.default_generator.manual_seed(seed)
        return loss_of(network.head, lessons, network.reader(tokenised)) / len(lessons)
