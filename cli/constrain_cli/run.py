"""Running a job: the cheapest checks first and the weights last, then the records and the exit status."""

import re
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing, nullcontext, redirect_stdout, suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import typer

from constrain.documents import Document, Inputs
from constrain.documents.read_ahead import ReadAhead
from constrain.documents.shards import Shard
from constrain.errors import InputError, ModelError
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.job import Job
from constrain.jobs.model import Model
from constrain.jobs.options import ClassifyOptions, JobOptions
from constrain.jobs.resume import remaining, resume_settings, shard_as_begun, splitter_for
from constrain.jobs.splitting import Splitter
from constrain_cli.destination import Destination, destination_for
from constrain_cli.display import model_name, say, saying_warnings, show_summary
from constrain_cli.models import as_begun, chosen_cluster, chosen_model, with_ranker_as_begun
from constrain_cli.options import DistributionFlags, ModelChoice, OutputFlags
from constrain_cli.progress import Stages
from constrain_cli.show.explain import show_steps
from constrain_cli.show.listing import show_dry_run
from constrain_cli.status import SOME_FAILED, running, starting

_ERRORS_SHOWN = 10


class JobSpec(NamedTuple):
    """The job that a command asks for. Ray sends it to each worker."""

    constraint: Any  # as `Model.task` takes it
    options: JobOptions
    files: list[Path]  # that the command reads, beside the documents
    label_column: str | None = None

    def start(self, model: Model, documents: Iterable[Document]) -> Job:
        """The documents must already be split, because shards and resuming count their parts."""
        return Job(model.driver(), model.task(self.constraint, self.options), documents)


class FailureLimit(NamedTuple):
    """How many records may be other than ok in a run that still counts as a success."""

    amount: Decimal
    is_percent: bool

    @classmethod
    def parse(cls, text: str) -> "FailureLimit":
        if not re.fullmatch(r"\d+|\d*\.?\d+%", text):
            raise InputError(f"--max-failures takes a count such as 3 or a share such as 1%, not {text!r}")
        return cls(Decimal(text.rstrip("%")), text.endswith("%"))

    def enforce(self, failures: int, documents: int) -> None:
        if failures > (self.amount * documents / 100 if self.is_percent else self.amount):
            raise typer.Exit(SOME_FAILED)


def run(
    spec: JobSpec,
    source: Inputs | Document,
    limit: int | None,
    choice: ModelChoice,
    spreading: DistributionFlags,
    writing: OutputFlags,
    loaded: Model | None = None,
) -> Model:
    """Returns the model, which a later run may be given as `loaded`."""
    inputs = source if isinstance(source, Inputs) else None
    quiet, skipped = writing.quiet or inputs is None, len(inputs.skipped) if inputs else 0
    with starting():
        allowance = FailureLimit.parse(writing.max_failures)
        shard = Shard() if spreading.shard is None else Shard.parse(spreading.shard)
        if inputs is None and shard.count > 1:
            raise InputError("one prompt cannot be sharded; give --inputs")
        read = [*(inputs.paths if inputs else ()), *spec.files]
        # Labels are stored with the resume settings, and not as the constraint.
        constraint = None if isinstance(spec.constraint, LabelSet) else spec.constraint
        destination = destination_for(writing, read, constraint, inputs is None, spec.label_column)
    with closing(destination), Stages(writing.quiet) as stages, ExitStack() as held:
        with starting():
            choice, shard = as_begun(choice, destination.store), shard_as_begun(shard, destination.store)
            if (options := with_ranker_as_begun(spec.options, destination.store)) != spec.options:
                assert isinstance(options, ClassifyOptions)
                spec = spec._replace(constraint=LabelSet(spec.constraint.choices, options), options=options)
            cluster = chosen_cluster(choice, spreading, spec.options, destination.store)
            model = cluster.stand_in if cluster else loaded or chosen_model(choice, destination.store)
            if inputs and inputs.reading.pictures is None:
                inputs = inputs.for_model(model.backend.sees)
            if inputs and inputs.reading.pictures and not model.backend.sees:
                raise InputError("--pictures needs a local vision-language model")
            if inputs:
                inputs = replace(inputs, reading=replace(inputs.reading, scans=destination.scans))
            given = [source] if isinstance(source, Document) else inputs or source
            splitter = splitter_for(spec.options, spec.constraint, destination.store)
            documents = ReadAhead(
                remaining(given, spec.options, destination.store, limit if inputs else None, shard, splitter)
            )
            held.callback(documents.close)
            with saying_warnings():
                job = cluster.run(spec.start, documents) if cluster else spec.start(model, documents)
            # On Ray, the task here belongs to a stand-in for the model, which is not quantized.
            settings = resume_settings(job.task, shard) | ({"quantize": choice.quantize} if cluster else {})
            reading = inputs.reading if inputs else None
            if destination.store:
                destination.store.check(settings)
        if writing.dry_run:
            stages.close()
            with running():
                destination.open(settings, reading)
                has_tokens = model.backend.is_local and not getattr(model.backend, "is_light", False)
                checkpoint = model.engine.checkpoint if has_tokens else None
                counts = show_dry_run(documents, inputs.skipped if inputs else (), checkpoint)
            allowance.enforce(*counts)
            return model
        with starting():
            if not quiet:
                say(f"{'Loading' if model.backend.is_local else 'Asking'} {model_name(job.report())}")
            stages.show("Loading")
            is_piped = bool(inputs and inputs.reads_standard_input)
            if not is_piped:  # a model that fails to load must not use up what cannot be read again
                documents.start()
            job.prepare()
            if is_piped and sys.stdin.isatty():
                say("Reading documents from standard input; Ctrl-D ends it.")
                stages.close()  # it would draw over what is typed
            shows_total = not quiet and not spec.options.splits_pages and shard.count == 1
            total = inputs.count(limit) if inputs and shows_total else None
        with running(lambda: destination.say_stopped(job.report()["documents"])):
            destination.open(settings, reading)
            _follow(job, total, splitter, destination, stages)
            # A script is better served by an exit status than by a command that waits.
            is_patient = loaded is not None or sys.stderr.isatty()
            report = _write_all(job, destination, stages, quiet, skipped, is_patient)
    if not quiet:
        show_summary(report, destination.store.output if destination.store else None)
    successes = report["status"]["ok"] + report["status"]["no_match"]
    allowance.enforce(report["documents"] - successes + report.get("not_renewed", 0), report["documents"])
    return model


def _follow(
    job: Job, files: int | None, splitter: Splitter, destination: Destination, stages: Stages
) -> None:
    def total() -> int:
        return files + splitter.added if files else 0

    def kept() -> int:
        return destination.store.counts.kept if destination.store else 0

    stages.follow(
        lambda: f"Documents {job.finished + kept():,}" + (f"/{total():,}" if files else ""),
        lambda: min(job.progress / max(total() - kept(), 1), 1) if files else None,
    )


def _write_all(
    job: Job, destination: Destination, stages: Stages, quiet: bool, skipped: int, is_patient: bool
) -> dict[str, Any]:
    try:
        with redirect_stdout(sys.stderr):  # a validator's print() must not land among the records
            _write_records(job, destination, stages, quiet)
    except BaseException as stop:
        with suppress(OSError, InputError):  # a second error here must not hide the first
            if isinstance(stop, KeyboardInterrupt | ModelError):
                for record in job.abandon():
                    if destination.store:  # they finished out of turn, and only a store can reorder them
                        destination.write(record)
            destination.write_stopped_report(job.report(), job.report_page)
        raise
    stages.show("Writing")
    report = job.report() | destination.finish(is_patient) | {"skipped": skipped}
    destination.write_report(report, job.report_page)
    return report


def _write_records(job: Job, destination: Destination, stages: Stages, quiet: bool) -> None:
    errors = 0
    for record in job:
        with stages.hidden() if destination.is_terminal else nullcontext():
            if record.steps:
                show_steps(record, job.vocabulary)
            destination.write(record)
        errors += record.error is not None
        if record.error and errors <= _ERRORS_SHOWN and not quiet and not destination.bare:
            say(f"{record.status}: {record.error.message}", "yellow")
