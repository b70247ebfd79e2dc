"""Learning labels: embedding models are tuned, and a head is fitted on them."""

import json
from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy import special

from constrain.jobs.classify.head import GRAMS
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.classify.task import DEFAULT_EMBEDDING_MODELS
from constrain.jobs.options import ClassifyOptions
from constrain.learning.assessment import EvalResult
from constrain.learning.embedder_tuning import Tuning, tuned
from constrain.learning.heads import LabelledTexts, calibrated, cross_calibrated, fit_head
from constrain.learning.known import Known, folds_of
from constrain.learning.training_run import TrainingRun, document_of
from constrain.results import Field, Record
from constrain.results.learned import EMBEDDERS, HEAD, Learned
from constrain.runtime.model.embedder import Vectors

# Each is joined by the encoder that fields use. The two make different mistakes.
_FOR_LATIN, _FOR_OTHERS = "sentence-transformers/all-mpnet-base-v2", DEFAULT_EMBEDDING_MODELS[0]
_MOST_BYTES, _LEAST_WEIGHTS = 54_000_000, 4_000_000  # of the tuned weights and the spelling together
_USUAL_SECONDS = 240  # which only a slow machine needs


def learn_labels(labels: LabelSet, run: TrainingRun) -> EvalResult:
    model, examples = run.model(None), run.examples
    usual = _FOR_LATIN if run.is_latin else _FOR_OTHERS, run.encoder
    names = [run.base] if run.base else [*dict.fromkeys(usual)]
    embedders = [model.engine.embedder(name) for name in names]
    folds = folds_of(examples, lambda known: known.data)
    held_out = [known for fold in folds for known in fold]
    measured = [known for known in held_out if known.is_checked]
    task = model.task(labels.choices, ClassifyOptions(ranker="embedding", embedding_model=names))
    before = run.records(model, task, measured, "Testing the base model")
    for embedder in embedders[1:]:  # each is loaded again in its turn
        embedder.unload()

    # A label's name counts as one more example, so a label with no other still works.
    texts = [*labels.wordings, *(known.text for known in examples)]
    numbers = np.array([*range(len(labels)), *(labels.numbers_of(known.data)[0] for known in examples)])
    row_of = {known.text: row for row, known in enumerate(examples, len(labels))}
    tested = [np.array([row_of[known.text] for known in fold], np.int64) for fold in (*folds, ())]
    taught = [np.delete(np.arange(len(texts)), rows) for rows in tested]
    sample, count = LabelledTexts(texts, numbers, []), len(embedders)
    most_weights = max((_MOST_BYTES - 4 * GRAMS * len(labels)) // 2, _LEAST_WEIGHTS) // count
    seconds = run.seconds or _USUAL_SECONDS
    effort = max(seconds / _USUAL_SECONDS, 1)
    results = []
    for at, embedder in enumerate(embedders):
        folder = run.folder / "folds" / str(at)
        tuning = Tuning(
            model.engine.device, model.engine.dtype, most_weights, effort, seconds / count, folder
        )
        progress = partial(lambda done, share: run.progress("Training", (done + share) / count), at)
        results.append(tuned(embedder, sample, taught, tuning, progress))
        if network := results[-1].network:
            (folder := run.folder / EMBEDDERS / str(at)).mkdir(parents=True, exist_ok=True)
            network.write(folder)

    *of_folds, whole = (
        sample._replace(embeddings=own) for own in zip(*(one.embeddings for one in results), strict=True)
    )
    views = np.concatenate(
        [
            fit_head(own.part(rows)).views(own.part(others).embeddings, own.part(others).texts)
            for own, rows, others in zip(of_folds, taught, tested, strict=False)
        ]
    )
    is_checked = np.array([known.is_checked for known in held_out])
    head, answers = fit_head(whole), numbers[np.concatenate(tested)]
    calibrated(head, views, answers, is_checked).write(run.folder / HEAD)
    after = _records(labels, measured, cross_calibrated(head, views[is_checked], answers[is_checked]))
    learned = Learned(
        folder=run.folder,
        job="classify",
        bases=dict(run.pinned(embedder.name, embedder.revision) for embedder in embedders),
        labels=dict(zip(labels.names, labels.descriptions, strict=True)),
        tuned_embedders=[at for at, one in enumerate(results) if one.network],
    )
    passes = [round(one.passes, 2) for one in results if one.network]
    method = {"tuned_embedders": bool(passes), "passes": min(passes, default=None)}
    return EvalResult(learned, measured, before or None, after, method)


def _records(labels: LabelSet, examples: Sequence[Known], scores: Vectors) -> list[Record]:
    return [
        Record(
            id=known.name,
            status="ok",
            source=document_of(known).source(0),
            model="",
            data=labels.names[shares.argmax()],
            text=json.dumps(labels.names[shares.argmax()]),
            fields={"": Field(round(float(shares.max()), 4), None)},
        )
        for known, shares in zip(examples, special.softmax(scores, 1), strict=True)
    ]
