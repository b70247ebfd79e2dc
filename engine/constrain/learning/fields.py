"""Learning a schema: an adapter from the training documents, and then the scorer from the kept-out ones."""

import gc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from math import ceil, sqrt
from random import Random
from statistics import mean
from typing import Any, cast

import torch

from constrain.documents import Document, Example, Problem
from constrain.errors import InputError, ModelError
from constrain.grounding.commas import with_tabs_for_commas
from constrain.grounding.scoring.scorer import fitted_scorer
from constrain.grounding.scoring.slots import Slot
from constrain.jobs.extract.task import Extraction
from constrain.jobs.options import ExtractOptions
from constrain.learning.assessment import Trial
from constrain.learning.course import Course
from constrain.learning.excerpts import Excerpt, excerpts
from constrain.learning.lessons import lesson_for
from constrain.learning.swapping import Swapper
from constrain.learning.training import Step, save_adapter, train, with_adapter
from constrain.learning.trees import Tree
from constrain.learning.weights import Labelled, fit_scorer
from constrain.results import Record
from constrain.results.learned import SCHEMA, Learned, outline_hash
from constrain.runtime.engine import Engine
from constrain.runtime.model.defaults import SMALL_MODEL
from constrain.runtime.model.trial import try_packing
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact, json_text

_MULTILINGUAL, _QUICK = SMALL_MODEL, "HuggingFaceTB/SmolLM2-135M-Instruct"
_LONG_TEXT = 400  # characters. On a CPU, the larger model is slow to train and to run on longer ones

_RATE = 1e-3
_READINGS = 56  # times the root of the number of documents, this is how many are read in training
_MOST_PASSES = 12
_USUAL_SECONDS, _USUAL_SECONDS_IN_BFLOAT16 = 1800, 960  # of training
_STEP_TOKENS = 160  # short documents share a step
_LARGEST_PLAIN_STEP = 1024  # tokens. Above that, activations are computed twice to save memory
_NEEDS_NO_LIST = 40  # documents from which a model learns the fields without being told
_SHARE_SWAPPED = 0.5
_FOLDS = 4


def learn_fields(schema: JsonSchema, course: Course) -> Trial:
    base = course.model(course.base or default_base(course))
    checkpoint = base.engine.checkpoint
    if checkpoint.adapter:
        raise ModelError(
            f"{checkpoint.name!r} has an adapter; learn again from its base, {checkpoint.adapter.base!r}"
        )
    if checkpoint.sees:
        raise ModelError(f"{checkpoint.name!r} is a vision-language model, and only text models can learn")
    learned = Learned(
        folder=course.folder,
        job="extract",
        bases=dict([course.pinned(checkpoint.name, checkpoint.revision)]),
        schema_hashes=[schema.lasting_sha256, outline_hash(schema)],
        lists_fields=len(course.training) < _NEEDS_NO_LIST,
    )
    learned.write()
    if len(schema.normal_form.document.files) == 1:
        (course.folder / SCHEMA).write_text(json_text(exact(schema.schema)) + "\n", "utf-8")
    passes = _train_adapter(schema, base.engine, course)
    gc.collect()  # so that only one model is in memory at a time
    before = course.records(base, base.task(schema, ExtractOptions()), "Testing the base model")
    del base
    gc.collect()
    scorer, after = _fit_scorer(schema, course)
    return Trial(replace(learned, scorer=scorer), before, after, {"passes": round(passes, 2)})


def default_base(course: Course) -> str:
    is_long = mean(len(one.text) for one in course.training) > _LONG_TEXT
    is_on_cpu = course.model(None).engine.device.type == "cpu"
    return _QUICK if is_long and is_on_cpu and course.is_latin else _MULTILINGUAL


def _train_adapter(schema: JsonSchema, base: Engine, course: Course) -> float:
    """Returns the number of passes over the documents."""
    course.progress("Loading the model", 0)
    dtype = torch.float32 if base.dtype == torch.float16 else base.dtype  # its gradients would underflow
    network = base.checkpoint.load_network(base.device, dtype)
    attention = network.config._attn_implementation
    if try_packing(network) is None:
        raise ModelError(
            f"{base.name!r} cannot be trained here, since not all its layers use plain attention"
        )
    network.set_attn_implementation(attention)
    network = with_adapter(network, *course.pinned(base.name, base.checkpoint.revision), "CAUSAL_LM")
    save_adapter(network, course.folder)  # now the folder is a model, whose own task gives the prompts
    task = cast(Extraction, course.model(course.folder).task(schema, ExtractOptions()))
    in_parts = partial(_parts, task, context=task.engine.checkpoint.context)
    parts = [*chain(*map(in_parts, course.training))]
    passes = min(max(round(_READINGS / sqrt(len(parts))), 1), _MOST_PASSES) * (2 if course.seconds else 1)
    usual = _USUAL_SECONDS_IN_BFLOAT16 if dtype == torch.bfloat16 else _USUAL_SECONDS
    steps, seconds = partial(_steps, task, parts, passes), course.seconds or usual
    done = train(network, steps, _RATE, seconds, course.folder, partial(course.progress, "Training"))
    save_adapter(network, course.folder)
    return passes * done


def _parts(task: Extraction, example: Example, context: int) -> list[Excerpt]:
    """The document in the parts in which it is read."""
    assert task.default
    chunks = task.chunks(task.default, Document(example.name, example.text), context)
    if isinstance(chunks, Problem):
        raise InputError(f"the known answer {example.name}: {chunks.message}")
    return excerpts(example, chunks)


def _steps(task: Extraction, parts: list[Excerpt], passes: int, done: float) -> Iterator[Step]:
    """The steps that are left when the share `done` of them is done."""
    setup, tree, total = task.default, Tree(), passes * len(parts)
    assert setup
    assert setup.reader
    swapper, order = Swapper(setup.reader.root, parts), []
    for number in range(passes):
        order += Random(number).sample(parts, len(parts))
    for at in range(round(done * total), total):
        example, random = order[at], Random(at)
        if at >= len(parts) and random.random() < _SHARE_SWAPPED:
            example = swapper.swapped(example, random)
        tree.add(lesson_for(setup, example))
        if tree.has_choices and (len(tree) >= setup.chat.prefix_size + _STEP_TOKENS or at == total - 1):
            yield Step(partial(_loss, tree), (at + 1) / total)
            tree = Tree()


def _loss(tree: Tree, network: Any) -> torch.Tensor:
    if len(tree) > _LARGEST_PLAIN_STEP:
        network.gradient_checkpointing_enable({"use_reentrant": False})
    return tree.losses(network).mean()


def _fit_scorer(schema: JsonSchema, course: Course) -> tuple[dict[str, Any], list[Record]]:
    """The weights, and the kept-out documents' records. Each is read with weights fitted without it."""
    model = course.model(course.folder)
    task = cast(Extraction, model.task(schema, ExtractOptions()))
    assert task.default
    reader = task.default.reader
    assert reader
    groups: dict[str, list[list[Slot]]] = {}
    reader.groups = groups
    course.records(model, task, "Fitting the scorer")
    reader.groups, context = None, model.engine.loop().context
    readings = [
        [
            Labelled(groups.get(with_tabs_for_commas(part.text), ()), part.data, knows=part.knows)
            for part in _parts(task, one, context)
        ]
        for one in course.kept_out
    ]
    records, size = list[Record](), ceil(len(readings) / _FOLDS)
    for first in range(0, len(readings), size):
        reader.scorer = fit_scorer([*chain(*readings[:first], *readings[first + size :])], fitted_scorer())
        records += course.records(model, task, "Testing the learned model", slice(first, first + size))
    return fit_scorer([*chain(*readings)], fitted_scorer())._asdict(), records
