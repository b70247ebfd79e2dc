"""A round of learning while people check: it learns from a run, and reads the unchecked records again.

It only reads the run. Its server decides what to store, and starts this module as a process.
"""

import json
import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import Any

from constrain.documents import Document
from constrain.errors import ConstrainError, ModelError
from constrain.evaluation.estimate import judged
from constrain.evaluation.score import rated_values
from constrain.extraction.evidence import Answer
from constrain.grammar.text import Choices
from constrain.jobs.job import Job
from constrain.jobs.model import unloaded
from constrain.jobs.options import ExtractOptions
from constrain.jobs.resume import for_learned, options_of
from constrain.learning.known import Known, unsure
from constrain.learning.run import learn
from constrain.learning.training_run import Progress
from constrain.results import Record, Review
from constrain.results.learned import ADAPTER_CONFIG, Learned
from constrain.results.store import StoredRun
from constrain.results.store.learning_files import NEW_MODEL, NEW_RECORDS, first_answers, model_of
from constrain.results.store.rereading import read_again, with_examples
from constrain.results.values import Path as ValuePath
from constrain.results.values import column_of, leaves, parsed

_MINUTES = 4  # of training, at most
_UNCHECKED_EACH, _MOST_UNCHECKED = 2, 60  # that teach, for each checked record and in all
_TRUSTED = 0.5  # the share of a field's sure values that people must have left as they were
# The steps after the extractor add these flags, and will do so again.
_LATER_FLAGS = (
    *(
        "low_confidence",
        "rule_failed",
        "rows_missing",
        "bad_checksum",
        "bad_format",
        "not_in_list",
        "differs_from_page",
    ),
    *("duplicate", "partly_read", "several_documents", "revised"),
)
_NICENESS = 10
_LONGEST_REFUSAL = 400  # characters

_Firsts = Mapping[str | None, Record]


def run_round(journal: str, schema: Any, work: str, progress: Progress, device: str = "auto") -> str:
    """Leaves a model and records in `work`, and says so. Raises ModelError if the model is worse."""
    progress("Reading the documents", 0)
    run, folder = StoredRun(journal, schema), Path(work) / NEW_MODEL
    pairs = [*run.as_stored()]
    firsts = first_answers(run.journal, (record for record, _ in pairs))
    fixed = (fix.applied_to(record) for record, fix in pairs if fix and not fix.removed)
    checked = [record for record in fixed if record.checked and record.status == "ok"]
    untouched = [record for record, fix in pairs if not (fix and (fix.text or fix.removed))]
    options, base = options_of(run.settings), _language_model(run)
    assert run.schema
    is_of_fields = isinstance(options, ExtractOptions)
    labels = () if is_of_fields else run.schema.schema["enum"]
    constraint = Choices(dict.fromkeys(labels, "") | {**run.settings.labels}) if labels else run.schema
    known = [own if base else replace(own, answer=None) for own in _known(run, checked, untouched, firsts)]
    if is_of_fields and known:
        from constrain.learning.encoder.folds import material_of

        if not material_of(run.schema, known).form.columns:
            raise ModelError("the schema has no field that an encoder can learn")
    # People check the records that were read worst, so on those the encoder alone looks better than it is.
    how: dict[str, Any] = {"model": base, "method": "both" if base else "encoder", "minutes": _MINUTES}
    report = learn(constraint, known, folder, device=device, progress=progress, **how if is_of_fields else {})
    finding = _finding(report, checked)
    from constrain.jobs.local.learned import LearnedExtraction  # a refusal does not wait for torch

    if isinstance(options, ExtractOptions):  # which records are of another kind has been settled
        options = replace(options, allow_none=False)
    model, name = unloaded(str(folder), device=device), str(model_of(run.journal))
    task, answered = model.task(constraint, for_learned(options)), dict[str | None, Answer]()
    if isinstance(task, LearnedExtraction):
        task.answered = answered
    wanted = [record for record in untouched if record.text]
    progress("Reading the unchecked records", 0)
    with (Path(work) / NEW_RECORDS).open("w", encoding="utf-8") as file:
        documents = _documents(run, wanted, firsts if base else {}, answered)
        for number, record in enumerate(Job(model.driver(), task, documents), 1):
            answered.pop(record.source.sha256, None)
            file.write(f"{replace(record, model=name).to_json()}\n" if record.status == "ok" else "")
            progress("Reading the unchecked records", number / len(wanted))
    return finding


def _language_model(run: StoredRun) -> str | None:
    """The run's own, unless that is behind an endpoint or has learned already."""
    name = run.settings.run.get("model") or ""
    if name and Path(name).is_dir():
        return None if Learned.read(name) or (Path(name) / ADAPTER_CONFIG).exists() else name
    return name if run.settings.run.get("revision") and not Path(name).is_absolute() else None


def _known(
    run: StoredRun, checked: Sequence[Record], untouched: Sequence[Record], firsts: _Firsts
) -> Iterator[Known]:
    """An unchecked record teaches only by its first answer, or a round would teach its errors to the next."""
    others = (firsts.get(record.source.sha256) for record in untouched)
    usable = [own for own in others if own and own.status == "ok" and () not in unsure(own)]
    usable.sort(key=lambda record: record.source.sha256 or "")
    usable, doubted = (
        usable[: min(_UNCHECKED_EACH * len(checked), _MOST_UNCHECKED)],
        _doubted(checked, firsts),
    )
    for record, example in with_examples(run, [*checked, *usable]):
        known = Known(example.text, example.data, example.name, layout=example.layout)
        if record.checked:
            yield replace(known, answer=_answer(firsts.get(record.source.sha256)))
        elif () not in (unknown := unsure(record) | {*_places(example.data, doubted)}):
            yield replace(known, unknown=unknown, is_checked=False)


def _doubted(checked: Iterable[Record], firsts: _Firsts) -> set[tuple[str | None, ...]]:
    """The columns in which the first model is mostly wrong though sure. It would outvote the people there."""
    sure, wrong = Counter[tuple[str | None, ...]](), Counter[tuple[str | None, ...]]()
    for record in checked:
        if (first := firsts.get(record.source.sha256)) and first.status == "ok":
            own = Known("", None, unknown=unsure(first))
            for rated in rated_values(parsed(record.data_json()), parsed(first.data_json()), None, True):
                if own.knows(rated.path) and (rated.expected, rated.got) != (None, None):
                    sure[column_of(rated.path)] += 1
                    wrong[column_of(rated.path)] += not rated.is_right
    return {column for column in sure if column and wrong[column] > (1 - _TRUSTED) * sure[column]}


def _places(data: Any, columns: Iterable[tuple[str | None, ...]]) -> Iterator[ValuePath]:
    """Of these columns' values, with those that are missing."""
    for column in columns:
        depth = max((at + 1 for at, key in enumerate(column) if key is None), default=0)
        rows = {path[:depth] for path, _ in leaves(data) if column_of(path[:depth]) == column[:depth]}
        yield from ((*row, *filter(None, column[depth:])) for row in (rows if depth else [()]))


def _finding(report: Mapping[str, Any], checked: Sequence[Record]) -> str:
    measured = {*report["held_out"]}
    stood = [is_right for record in checked if record.id in measured for _, is_right in judged(record)]
    if not stood or (after := report["accuracy"]["after"]) is None:
        raise ModelError("too few checked records have values and documents to test a model on")
    before = round(sum(stood) / len(stood), 4)
    test = f"in a test on checked records, the new model got {after:.0%} of the values right"
    if after < before:
        raise ModelError(f"{test}, and the earlier answers had more ({before:.0%})")
    return f"It has learned from {len(checked):,} checked records."


def _documents(
    run: StoredRun, records: Sequence[Record], firsts: _Firsts, answered: dict[str | None, Answer]
) -> Iterator[Document]:
    """Puts each one's first answer in `answered`, so that the language model need not give it again."""
    several = {own.source.sha256 for own in records if Review("", "several_documents") in own.review}
    for digest, _, part in read_again(run, records):
        if part.text.strip():
            if answer := _answer(firsts.get(digest), part.offset):
                answered[digest] = answer
            yield replace(part, files=(), holds_several=digest in several)


def _answer(record: Record | None, offset: int = 0) -> Answer | None:
    """`offset` is where the record's part begins in its file."""
    if not (record and record.text):
        return None
    fields = {
        at: replace(own, span=own.span and (own.span[0] - offset, own.span[1] - offset))
        for at, own in record.fields.items()
    }
    flags = [flag for flag in record.review if flag.reason not in _LATER_FLAGS]
    return Answer(record.text, fields, flags, record.status != "shortened")


def main() -> None:
    """Its one argument is the device. See `serve.round_process`."""
    task, server = json.loads(sys.stdin.readline()), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # a validator may print

    def tell(**message: object) -> None:
        print(json.dumps(message), file=server)

    def end_with_the_server() -> None:
        os.read(0, 1)
        os._exit(1)

    with suppress(AttributeError, OSError):  # before torch starts its threads, which inherit it
        os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
    Thread(target=end_with_the_server, daemon=True).start()
    warnings.simplefilter("ignore")
    try:
        finding = run_round(
            **task, progress=lambda stage, share: tell(stage=stage, share=share), device=sys.argv[-1]
        )
        tell(finding=finding)
    except (ConstrainError, OSError) as error:
        tell(refusal=" ".join(str(error).split())[:_LONGEST_REFUSAL])


if __name__ == "__main__":
    main()
