"""Learning a schema: an encoder, perhaps an adapter for the language model, and which of them reads what."""

import gc
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from constrain.documents import Problem
from constrain.errors import ModelError
from constrain.extraction.encoder.blend import Blend
from constrain.extraction.encoder.columns import field_of
from constrain.extraction.encoder.stored import StoredEncoder
from constrain.extraction.evidence import Answer
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.answers import checked
from constrain.jobs.finishing import Finisher
from constrain.jobs.local.extraction import Extraction
from constrain.jobs.local.learned import UNSURE
from constrain.jobs.model import Model
from constrain.jobs.options import ExtractOptions
from constrain.learning.adapter import train_adapter
from constrain.learning.alignment import as_printed
from constrain.learning.assessment import EvalResult
from constrain.learning.encoder.choosing import Trial, chosen
from constrain.learning.encoder.folds import validated
from constrain.learning.known import Known, folds_of
from constrain.learning.training_run import Method, TrainingRun, document_of
from constrain.results import Record
from constrain.results.learned import SCHEMA, Learned, outline_hash
from constrain.results.values import pointer
from constrain.runtime.model.defaults import SMALL_MODEL
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact, json_text
from constrain.schema.verbatim import SchemaNode

_TIME_TO_TUNE = 600  # seconds. With so many, or with a GPU, the language model is tuned as well
_ENCODER_SHARE = 0.25  # of the time, if it is
_MOST_COMPARED, _FEWEST_COMPARED = 40_000, 5  # characters and documents that the language model reads
_GROUPS = 5

_Answers = dict[str, Answer | Problem]  # by text


def learn_fields(schema: JsonSchema, run: TrainingRun, method: Method) -> EvalResult:
    has_time = run.seconds >= _TIME_TO_TUNE if run.seconds else run.model(None).engine.device.type == "cuda"
    tunes = method == "tune" or (method == "auto" and has_time)
    base = run.model(run.base or (SMALL_MODEL if tunes else None))
    checkpoint, root = base.engine.checkpoint, SchemaNode.root(schema.normal_form)
    if checkpoint.adapter:
        cause = f"{checkpoint.name!r} has an adapter; learn again from its base, {checkpoint.adapter.base!r}"
        raise ModelError(cause)
    learned = Learned(
        folder=run.folder,
        job="extract",
        bases=dict([run.pinned(checkpoint.name, checkpoint.revision)]),
        schema_hashes=[schema.lasting_sha256, outline_hash(schema)],
        validated_by=schema.validated_by,
    )
    learned.write()
    if len(schema.normal_form.document.files) == 1:
        (run.folder / SCHEMA).write_text(json_text(exact(schema.schema)) + "\n", "utf-8")
    folds = [run.held_out] if tunes else folds_of(run.examples)
    held_out = [known for fold in folds for known in fold]
    found = validated(schema, folds, run, run.seconds and run.seconds * (_ENCODER_SHARE if tunes else 1))
    details: dict[str, Any] = {"passes": round(found.passes, 2)}
    if tunes:
        seconds = run.seconds and run.seconds * (1 - _ENCODER_SHARE)
        details["adapter_passes"] = round(train_adapter(schema, base.engine, run, seconds), 2)
        gc.collect()  # so that only one model is in memory at a time
    is_compared = held_out[0].is_checked and (method != "encoder" or found.beyond)
    compared = [*_affordable(held_out)] if is_compared else []
    before = _written(
        base, schema, [own for own in compared if not own.answer], run, "Testing the base model"
    )
    theirs = before = before | {own.text: own.answer for own in compared if own.answer}
    del base
    gc.collect()
    if tunes:
        theirs = _written(run.model(run.folder), schema, compared, run, "Testing the tuned model")
    after = theirs
    if found.network:
        trials = [
            Trial(
                replace(known, data=as_printed(known.data, root, Mentions(known.text))),
                own,
                _or_none(theirs.get(known.text)),
            )
            for known in held_out
            if (own := _or_none(found.answers[known.text]))
        ]
        fields = [*dict.fromkeys(field_of(column.key) for column in found.network.form.columns)]

        def choose(some: Sequence[Trial]) -> Blend:
            own = [trial._replace(theirs=None) for trial in some] if method == "encoder" else some
            return chosen(own, fields, found.beyond, len(run.examples))

        # A document is judged by the choices that the others lead to.
        after = {}
        for group in range(_GROUPS):
            blend = choose([trial for at, trial in enumerate(trials) if at % _GROUPS != group])
            after |= {trial.known.text: _blended(blend, trial, schema) for trial in trials[group::_GROUPS]}
        encoder, blend = found.network.reader.encoder, choose(trials)
        name, revision = run.pinned(encoder.name, encoder.revision)
        StoredEncoder(name, revision, found.network.form, blend).write(run.folder, found.network)
        learned = replace(learned, bases={**learned.bases, name: revision}, has_encoder=True)
        details["sources"] = {pointer(path): source for path, source in blend.sources}
    measured = [known for known in compared or held_out if known.is_checked and known.text in after]
    finisher = Finisher(schema, ExtractOptions(), is_learned=True)

    def records(answers: _Answers) -> list[Record]:
        documents = [document_of(known) for known in measured if known.text in answers]
        blanks = (Record(id=own.id, status="error", source=own.source(0), model="") for own in documents)
        return [
            checked(schema, finisher.finish(answers[own.text], own), blank)
            for own, blank in zip(documents, blanks, strict=True)
        ]

    return EvalResult(learned, measured, records(before) or None, records(after), details)


def _affordable(held_out: Sequence[Known]) -> Iterator[Known]:
    size = 0
    for number, known in enumerate(held_out):
        if (size := size + len(known.text)) <= _MOST_COMPARED or number < _FEWEST_COMPARED:
            yield known


def _written(
    model: Model, schema: JsonSchema, examples: Sequence[Known], run: TrainingRun, stage: str
) -> _Answers:
    if not examples:
        return {}
    task = cast(Extraction, model.task(schema, ExtractOptions()))
    task.prepare()
    return run.answers(model, task.answer, examples, stage)


def _or_none(answer: Answer | Problem | None) -> Answer | None:
    return answer if isinstance(answer, Answer) else None


def _blended(blend: Blend, trial: Trial, schema: JsonSchema) -> Answer:
    """As `LearnedExtraction` would answer."""
    answer = blend.calibrated(trial.own, blend.encoder)
    if trial.theirs and blend.needs_more(answer, UNSURE):
        answer = blend.joined(answer, blend.calibrated(trial.theirs, blend.language_model))
    return trial.theirs if trial.theirs and schema.objection(answer.text) else answer
