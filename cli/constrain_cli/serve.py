"""The commands that start a server."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

import constrain
from constrain.jobs.options import ClassifyOptions, DecodingOptions, ExtractOptions
from constrain_cli import options as shared
from constrain_cli.status import running, starting

if TYPE_CHECKING:
    from constrain.serve.learner import Learner
    from constrain.serve.review_session import ReviewSession
    from constrain.serve.server import Server

# With -P, a file in the user's folder cannot stand in for a module.
_ROUND = [sys.executable, "-P", "-m", "constrain.learning.rounds"]


@dataclass(frozen=True)
class ServerFlags:
    host: Annotated[str, Option(help="Any address but this machine's own needs $CONSTRAIN_TOKEN.")] = (
        "127.0.0.1"
    )
    port: Annotated[int, Option(help="0 takes any free one.", min=0, max=65_535)] = 8000
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Another name by which clients reach the server.")
    ] = None


def serve(
    *,
    schemas: Annotated[
        list[str] | None,
        Option("--schema", help=f"For requests to name; the first is the default. {shared.SCHEMA_HELP}"),
    ] = None,
    choices: Annotated[str | None, Option(help=f"The default for classifying. {shared.CHOICES_HELP}")] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A run to store records in, and to review on the server's page."),
    ] = None,
    confidences: shared.Confidences = False,
    repeat_fields: shared.RepeatFields = False,
    listening: ServerFlags,
    max_requests: Annotated[int, Option(help="In progress or waiting. More get status 429.", min=1)] = 64,
    max_request_mb: Annotated[float, Option(help="A larger request gets status 413.", min=0.001)] = 32,
    own: Annotated[shared.Flags, ExtractOptions],
    data_column: shared.DataColumn = "data",
    ranker: Annotated[Literal["none", "embedding", "both"] | None, Option(help="As in classify.")] = None,
    embedding_model: Annotated[list[str] | None, Option(help="As in classify.")] = None,
    choice: shared.LocalModel,
    decoding: Annotated[shared.Flags, DecodingOptions],
    reading: shared.ReadFlags,
) -> None:
    """Keep a model loaded, and answer over HTTP."""
    from constrain.documents.name_lists import name_lists
    from constrain.jobs.resume import resume_settings
    from constrain.jobs.sources import learned_constraint
    from constrain.results.learned import Learned
    from constrain.results.store import RunStore, StoredRun
    from constrain_cli.display import say
    from constrain_cli.models import as_begun, chosen_model
    from constrain_cli.prepare import (
        check_early,
        check_lists,
        chosen_examples,
        chosen_labels,
        chosen_reading,
        files_named,
    )
    from constrain_cli.progress import Stages

    with running(), ExitStack() as held:
        with starting(stops=False), Stages(quiet=False, first="Loading"):
            if reading.image_column or own.get("schema_column"):
                raise constrain.InputError(
                    "a server takes no --image-column or --schema-column: their cells name files"
                )
            server = held.enter_context(
                closing(_server(listening, request_mb=max_request_mb, requests=max_requests))
            )
            examples = own.pop("examples", None)
            own["match"] = lists = name_lists(own.get("match", ()), reading.encoding)
            extracting = ExtractOptions(
                **own, **decoding, examples=chosen_examples(examples, data_column, reading)
            )
            classifying = ClassifyOptions(ranker=ranker, embedding_model=embedding_model or ())
            loaded = [*map(constrain.load_schema, schemas or ())]
            labels = constrain.Choices(chosen_labels(choices, reading.encoding)) if choices else None
            learned = Learned.read(choice.model)
            if learned and learned.job == "classify":
                labels = labels or learned_constraint(learned, classifying)
            elif learned and not loaded:
                loaded = [constrain.load_schema(learned_constraint(learned, extracting))]
            if not loaded:
                common = {name: own[name] for name in ("instructions", "min_confidence") if name in own}
                classifying = replace(classifying, **common, examples=extracting.examples)
            for schema in loaded:
                check_early(schema)
            check_lists(next(iter(loaded), None), lists)
            if output and not loaded and not labels:
                raise constrain.InputError(
                    "a run holds the records of one schema, so -o needs --schema or --choices"
                )
            first, files = (
                next(iter(loaded), None),
                files_named(*schemas or (), choices, examples, *(listed.path for listed in lists)),
            )
            store = output and held.enter_context(
                RunStore(
                    output,
                    first,
                    resume=True,
                    confidences=confidences,
                    repeat_fields=repeat_fields,
                    protect=files,
                )
            )

            from constrain.serve.review_session import ReviewSession
            from constrain.serve.service import Service
            from constrain.serve.task_cache import TaskCache
            from constrain.serve.worker import Worker

            model = chosen_model(as_begun(shared.ModelChoice(**vars(choice)), store or None), store or None)
            say(f"Loading {model.engine.name}")
            worker = held.enter_context(closing(Worker(model)))
            task_cache = worker.call(
                lambda: TaskCache(model, loaded, labels, extracting, classifying)
            ).result()
            if not task_cache.main:
                worker.call(model.engine.load).result()
            how = chosen_reading(reading)
            how = replace(
                how, pictures=model.backend.sees and how.pictures is not False and bool(loaded or not labels)
            )
            session = learner = None
            if store and task_cache.main:
                store.open(resume_settings(task_cache.main), how)
                # The review session has a schema of its own, since a validator serves one thread at a time.
                session = held.enter_context(
                    closing(ReviewSession(StoredRun(store.journal_path, copy(first)), store))
                )

                def use(folder: Path) -> None:
                    worker.call(lambda: task_cache.use_learned(folder)).result()

                learner = held.enter_context(closing(_learner(session, str(model.engine.device), use)))
        server.run(session, Service(worker, task_cache, how, session), learner, lambda: _say_ready(server))


def serve_review(records: Path, schema: str | None, listening: ServerFlags) -> None:
    from constrain.results.store import StoredRun
    from constrain_cli.display import say

    with running(), ExitStack() as held:
        with starting(stops=False):
            server = held.enter_context(closing(_server(listening)))
            from constrain.serve.review_session import ReviewSession

            run = StoredRun(records, schema)
            if run.schema is None:
                raise constrain.InputError(
                    f"{records}: it has no stored schema to check corrections against; give --schema"
                )
            session = held.enter_context(closing(ReviewSession(run)))
            learner = held.enter_context(closing(_learner(session, "auto", lambda _: None)))
            for notice in run.notices:
                say(notice, "yellow")
        server.run(session, None, learner, lambda: _say_ready(server))


def _server(listening: ServerFlags, **limits: Any) -> "Server":
    from constrain.documents.reading import install_hint

    try:
        from constrain.serve.limits import Limits
        from constrain.serve.server import Server
    except ImportError as error:
        raise constrain.InputError(f"to serve, {install_hint(error, 'serve')}") from None
    return Server(listening.host, listening.port, listening.allow_host or (), Limits(**limits))


def _learner(session: "ReviewSession", device: str, use: Callable[[Path], None]) -> "Learner":
    from constrain.serve.learner import Learner
    from constrain.serve.round_process import in_process

    return Learner(session, in_process([*_ROUND, device]), use)


def _say_ready(server: "Server") -> None:
    from constrain_cli.display import say

    say(f"Ready at {server.url} (Ctrl-C stops it)")
