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
from constrain.extraction.rules.discovery import obeyed_rules
from constrain.jobs.answers import checked
from constrain.jobs.finishing import Finisher
from constrain.jobs.local.extraction import Extraction
from constrain.jobs.model import Model
from constrain.jobs.options import ExtractOptions
from constrain.learning.adapter import train_adapter
from constrain.learning.assessment import EvalResult
from constrain.learning.encoder.choosing import Trial, chosen
from constrain.learning.encoder.familiar import familiarity_of, unvaried
from constrain.learning.encoder.folds import Material, material_of, validated
from constrain.learning.known import Known, folds_of
from constrain.learning.training_run import Method, TrainingRun, document_of
from constrain.results import Record
from constrain.results.learned import SCHEMA, Learned, outline_hash
from constrain.results.values import pointer
from constrain.runtime.model.defaults import SMALL_MODEL, named_default
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact, json_text

_TIME_TO_TUNE = 600  # seconds. With so many, the language model is tuned as well
_ENCODER_SHARE = 0.25  # of the time, if it is
_MOST_COMPARED, _FEWEST_COMPARED = 40_000, 5  # characters and documents that the language model reads
_GROUPS = 5

_Answers = dict[str, Answer | Problem]  # by text


def learn_fields(schema: JsonSchema, run: TrainingRun, method: Method) -> EvalResult:
    material = material_of(schema, run.examples)
    has_encoder, has_time = bool(material.form.columns), (run.seconds or 0) >= _TIME_TO_TUNE
    tunes = method == "tune" or (method == "auto" and has_time) or not has_encoder
    base = run.model(run.base or (named_default() or SMALL_MODEL if tunes else None))
    learned, details = _begun(schema, base, run), dict[str, Any]()
    share = _ENCODER_SHARE * has_encoder if tunes else 1
    if tunes:
        passes = train_adapter(schema, base.engine, run, run.seconds and run.seconds * (1 - share))
        details["adapter_passes"] = round(passes, 2)
    folds = [run.held_out] if tunes else folds_of(run.examples)
    held_out = [known for fold in folds for known in fold]
    is_compared = held_out[0].is_checked and (method != "encoder" or material.beyond)
    compared = [*_affordable(held_out)] if is_compared else []
    gc.collect()  # so that only one large model is in memory at a time
    before = _written(
        base, schema, [own for own in compared if not own.answer], run, "Testing the base model"
    )
    after = before = before | {own.text: own.answer for own in compared if own.answer}
    del base
    gc.collect()
    if tunes:
        after = _written(run.model(run.folder), schema, compared, run, "Testing the tuned model")
        gc.collect()
    # The encoder comes last, since its training leaves memory behind that a language model cannot use.
    found = validated(material, folds, run, run.seconds and run.seconds * share) if has_encoder else None
    if found:
        # People check the records that the language model found hard, so it measures worse than it is.
        is_picked = bool(compared) and 2 * sum(own.is_checked for own in run.examples) < len(run.examples)
        blend, after = _blended(
            material, found.answers, after, "both" if is_picked and method != "encoder" else method
        )
        encoder = found.network.reader.encoder
        name, revision = run.pinned(encoder.name, encoder.revision)
        familiarity = familiarity_of(material.form, material.documents)
        StoredEncoder(name, revision, material.form, blend, familiarity).write(run.folder, found.network)
        learned = replace(learned, bases={**learned.bases, name: revision}, has_encoder=True)
        details |= {
            "passes": round(found.passes, 2),
            "sources": {pointer(at): own for at, own in blend.sources},
            "no_valid_record": sum(
                isinstance(own, Answer) and bool(schema.objection(own.text))
                for own in found.answers.values()
                if not material.beyond
            ),
            "unvaried": [
                pointer(tuple("*" if part is None else part for part in column.key)) or "data"
                for column in unvaried(material.form, material.documents)
            ],
        }
    measured = [known for known in compared or held_out if known.is_checked]
    # The rules that are measured have not seen the documents that they are measured on.
    unseen = [known for known in run.examples if known not in measured]
    tested = _records(schema, measured, after, replace(learned, rules=_rules(schema, unseen)))
    learned = replace(learned, rules=_rules(schema, run.examples))
    untaught = _records(schema, measured, before, None) if before else None
    return EvalResult(learned, measured, untaught, tested, details | {"rules": learned.rules})


def _begun(schema: JsonSchema, base: Model, run: TrainingRun) -> Learned:
    """Writes what the folder holds whatever is learned."""
    checkpoint = base.engine.checkpoint
    if checkpoint.adapter or base.engine.learned:
        raise ModelError(f"{checkpoint.name!r} has been tuned or has learned already; start from its base")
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
    return learned


def _blended(material: Material, own: _Answers, theirs: _Answers, method: Method) -> tuple[Blend, _Answers]:
    """The blend, and each held-out document's answer under the blend that the other documents lead to.

    With the method "encoder", that gets every field that it can fill in, and with "both" none to itself.
    """
    trials = [
        Trial(document.known, answer, other if isinstance(other := theirs.get(text), Answer) else None)
        for document in material.documents
        if isinstance(answer := own.get(text := document.known.text), Answer)
    ]
    fields, answers = [*dict.fromkeys(field_of(column.key) for column in material.form.columns)], dict(own)

    def choose(some: Sequence[Trial]) -> Blend:
        judged = some if method != "encoder" else [trial._replace(theirs=None) for trial in some]
        blend = chosen(judged, fields, material.beyond, len(material.documents))
        return blend.with_both() if method == "both" else blend

    for group in range(_GROUPS):
        blend = choose([trial for at, trial in enumerate(trials) if at % _GROUPS != group])
        texts = {trial.known.text for trial in trials[group::_GROUPS]}
        familiarity = familiarity_of(
            material.form, [one for one in material.documents if one.known.text not in texts]
        )
        for known, answer, other in trials[group::_GROUPS]:
            answer = blend.calibrated(answer, blend.encoder)
            if other and blend.needs_more(answer):
                answer = blend.joined(answer, blend.calibrated(other, blend.language_model))
            answer = familiarity.judged(answer, known.text)
            answers[known.text] = other if other and material.schema.objection(answer.text) else answer
    return choose(trials), answers


def _rules(schema: JsonSchema, examples: Sequence[Known]) -> list[str]:
    return obeyed_rules(schema, [known.data for known in examples if known.is_checked])


def _records(
    schema: JsonSchema, examples: Sequence[Known], answers: _Answers, learned: Learned | None
) -> list[Record]:
    finisher = Finisher(schema, ExtractOptions(), learned)
    return [
        checked(
            schema,
            finisher.finish(answers[own.text], own),
            Record(id=own.id, status="error", source=own.source(0), model=""),
        )
        for own in map(document_of, examples)
    ]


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
