"""`constrain.learn`: from known answers to a model folder."""

import json
import os
import warnings
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any, get_args

from constrain.documents import Example, read_examples
from constrain.errors import InputError
from constrain.grammar.text import Choices
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.options import ClassifyOptions
from constrain.jobs.prompts.instructions import as_json
from constrain.learning.assessment import assess, contradicted, unprinted
from constrain.learning.card import card
from constrain.learning.known import KnownSource, read_known, split
from constrain.learning.staging import check_output, check_same_task, working_in
from constrain.learning.training_run import Method, Progress, TrainingRun
from constrain.results.learned import CARD, FORMAT_VERSION, REPORT
from constrain.results.record import validator_message
from constrain.runtime.model.defaults import ENCODER
from constrain.schema import JsonSchema, SchemaSource, load_schema
from constrain.schema.outline import Outline
from constrain.schema.subschema import exact
from constrain.schema.verbatim import SchemaNode

# On a CPU, torch keeps a kernel for each shape of product. Each training step has new shapes, and the usual
# 1,024 kernels would take gigabytes.
_CACHED_KERNELS = "96"


def learn(
    constraint: SchemaSource | Choices | list[str],
    known: KnownSource,
    output: str | PathLike[str],
    *,
    overwrite: bool = False,
    model: str | PathLike[str] | None = None,
    method: Method = "auto",
    encoder: str | PathLike[str] | None = None,
    minutes: float | None = None,
    target_precision: float | None = None,
    device: str = "auto",
    dtype: str = "auto",
    progress: Progress = lambda stage, share: None,
    read: Callable[[Any], list[Example]] = read_examples,
) -> dict[str, Any]:
    """Trains a model for a schema or for labels, writes it to the folder `output`, and returns the report.

    `known` is a path, or a list of paths and examples. A path names known answers, which `read` reads, or
    a run. `model` and `encoder` are the bases. `progress` gets a stage's name and the share that is done.
    A model in `output` is replaced, but one for another schema or other labels only with `overwrite`.
    Raises InputError, ConstraintError or ModelError. See docs/learn.md.
    """
    start, folder, base = perf_counter(), Path(output), None if model is None else os.fspath(model)
    if minutes is not None and not minutes > 0:
        raise InputError(f"minutes must be above 0, not {minutes}")
    if target_precision is not None and not 0 < target_precision < 1:
        raise InputError(
            f"the target precision must be above 0 and below 1, such as 0.98, not {target_precision}"
        )
    if method not in get_args(Method):
        raise InputError(f"method must be one of {', '.join(get_args(Method))}, not {method!r}")
    check_output(folder)
    task: JsonSchema | LabelSet
    if isinstance(constraint, Choices | list | tuple):
        task = LabelSet(constraint, ClassifyOptions())
    else:
        task = load_schema(constraint)
    if not overwrite:
        check_same_task(folder, task)
    if isinstance(task, LabelSet):
        found = read_known(known, partial(_checked_label, task), read)
    else:
        task.lower()
        found = read_known(known, partial(_checked_record, task, Outline(task.normal_form)), read)
    for notice in found.notices:
        warnings.warn(notice, stacklevel=2)
    training, held_out = split(found.examples)
    small = os.fspath(encoder or ENCODER)
    answers = [
        (own.text, own.data, own.is_checked, sorted(map(str, own.unknown))) for own in (*training, *held_out)
    ]
    plan = [task.sha256, base, method, small, minutes, answers]
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, _CACHED_KERNELS)
    with working_in(folder, plan) as work:
        run = TrainingRun(
            work,
            training,
            held_out,
            base,
            small,
            {"device": device, "dtype": dtype},
            minutes and 60 * minutes,
            progress,
        )
        if isinstance(task, LabelSet):  # torch is imported only now, when all that was given is checked
            from constrain.learning.labels import learn_labels

            result, root = learn_labels(task, run), None
        else:
            from constrain.learning.fields import learn_fields

            result, root = learn_fields(task, run, method), SchemaNode.root(task.normal_form)
        report = {
            "format_version": FORMAT_VERSION,
            "job": result.learned.job,
            "bases": result.learned.bases,
            "documents": {
                "training": len(found.examples),
                "kept_out": sum(known.is_checked for known in result.held_out),
                "model_labelled": sum(not known.is_checked for known in found.examples),
            },
            "method": result.method,
            "seconds": round(perf_counter() - start),
            **assess(result, target_precision, root),
        }
        replace(result.learned, min_confidence=report["min_confidence"]).write()
        (work / REPORT).write_text(json.dumps(report, indent=1) + "\n")
        (work / CARD).write_text(card(report), "utf-8")
    # These quote the documents, so they stay out of the folder.
    missing = unprinted(root, [own for own in found.examples if own.is_checked]) if root else ()
    report["held_out"] = [known.name for known in result.held_out]
    return report | {"doubtful_answers": [*contradicted(result.held_out, result.after), *missing]}


def _checked_record(schema: JsonSchema, outline: Outline, data: Any) -> Any:
    answer = outline.answer(exact(as_json(data)))
    if objection := schema.objection(answer):
        raise ValueError(objection)
    if schema.model_class:
        try:
            schema.model_class.model_validate_json(answer)
        except Exception as error:  # the user's validators may raise anything
            raise ValueError(validator_message(error)) from None
    return json.loads(answer, parse_float=Decimal)


def _checked_label(labels: LabelSet, data: Any) -> str:
    first, *others = labels.numbers_of(data)
    if others:
        raise ValueError("it has several labels, and learning takes one for each text")
    return labels.names[first]
