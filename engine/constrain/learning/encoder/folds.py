"""Cross-validating an encoder, and then finishing it on all the documents."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from constrain.documents import Problem
from constrain.extraction.encoder.blend import FieldPath
from constrain.extraction.encoder.columns import Form
from constrain.extraction.encoder.extractor import PointingExtractor
from constrain.extraction.encoder.network import Pointer
from constrain.extraction.evidence import Answer
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.local.learned import pointed
from constrain.learning.alignment import as_printed
from constrain.learning.encoder.forms import drawn_up
from constrain.learning.encoder.placing import Placed
from constrain.learning.encoder.start import Start
from constrain.learning.encoder.trainer import Course, size_of, trained
from constrain.learning.known import Known
from constrain.learning.training import mean_of
from constrain.learning.training_run import TrainingRun
from constrain.schema import JsonSchema
from constrain.schema.verbatim import SchemaNode

# Of all the training together. Few documents are read more often, and many are not all read.
_READINGS, _MOST_PASSES, _MOST_CHARACTERS = 280, 50, 1_000_000
_LAST_SHARE = 0.4
_USUAL_SECONDS = 240  # which only a slow machine needs


class Material(NamedTuple):
    schema: JsonSchema
    root: SchemaNode
    documents: list[Placed]  # whose answers have the documents' own spellings
    form: Form
    beyond: list[FieldPath]  # the fields that no encoder can fill in


class Validated(NamedTuple):
    network: Pointer
    answers: dict[str, Answer | Problem]  # by text, each from a network that had not seen it
    passes: float


def material_of(schema: JsonSchema, examples: Sequence[Known]) -> Material:
    root = SchemaNode.root(schema.normal_form)
    documents = [
        Placed(replace(known, data=as_printed(known.data, root, Mentions(known.text))), root)
        for known in examples
    ]
    return Material(schema, root, documents, *drawn_up(root, documents))


def validated(
    material: Material, folds: Sequence[Sequence[Known]], run: TrainingRun, seconds: float | None
) -> Validated:
    (schema, root, documents, form, _), model = material, run.model(None)
    device, dtype = model.engine.device, model.engine.dtype
    run.progress("Loading the encoder", 0)
    start = Start(run.encoder, device, dtype)
    passes = min(
        _READINGS / len(documents) ** 0.5,
        _MOST_PASSES,
        _MOST_CHARACTERS / sum(map(size_of, documents)),
    )
    passes *= max((seconds or 0) / _USUAL_SECONDS, 1)
    shares = [*[(1 - _LAST_SHARE) / len(folds)] * len(folds), _LAST_SHARE]
    networks, answers = list[Pointer](), dict[str, Answer | Problem]()

    def train_without(fold: Sequence[Known], network: Pointer) -> float:
        """Returns the passes over all the documents that it amounts to."""
        number, texts = len(networks), {known.text for known in fold}
        own = [document for document in documents if document.known.text not in texts]
        share, before, folder = shares[number], sum(shares[:number]), run.folder / "folds" / str(number)
        course = Course(
            own,
            share * passes * len(documents) / len(own),
            start.rate,
            share * (seconds or _USUAL_SECONDS),
            folder,
        )
        return (
            share
            * passes
            * trained(
                network, root, course, dtype, lambda part: run.progress("Training", before + share * part)
            )
        )

    done = 0.0
    for fold in folds:
        done += train_without(fold, network := start.network(form, root))
        networks.append(network)
        extractor = PointingExtractor(deepcopy(network).for_reading(device, dtype), schema)
        answers |= run.answers(model, partial(pointed, extractor, schema), fold)
    done += train_without((), network := mean_of(networks))
    return Validated(network, answers, done)
