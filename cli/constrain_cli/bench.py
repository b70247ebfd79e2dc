"""The `bench` command. Heavy imports wait until it runs, so `--help` is quick."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import constrain
from constrain_cli import options as shared
from constrain_cli.status import running, starting

_SAMPLE = "invoice-summary"


def bench(
    *,
    inputs: Annotated[
        list[str] | None,
        Argument(metavar="[INPUT]...", help=f"{shared.INPUTS_HELP} The bundled samples if none."),
    ] = None,
    compare: Annotated[
        list[str] | None,
        Option(
            help="unconstrained, few-shot, retry, transformers, outlines, xgrammar, llguidance.",
            show_default="unconstrained",
        ),
    ] = None,
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    choices: Annotated[Path | None, Option(help="Labels, to compare classification.")] = None,
    sweep: Annotated[str | None, Option(metavar="10,100", help="Run with these numbers of labels.")] = None,
    ranker: Annotated[Literal["none", "embedding", "both"] | None, Option(help="As in classify.")] = None,
    ground: Annotated[bool | None, Option("--ground/--no-ground", help="As in extract.")] = None,
    gold: Annotated[
        str | None, Option(help="Known answers.", show_default="those that come with the input")
    ] = None,
    instructions: Annotated[str | None, Option(help="More guidance for the model.")] = None,
    examples: Annotated[str | None, Option(help="Worked examples, for every contender.")] = None,
    data_column: shared.DataColumn = "data",
    max_tokens: Annotated[int, Option(help="Tokens per reply.", min=1)] = 512,
    repeats: Annotated[int, Option(help="Timed rounds, after one document to warm up.", min=1)] = 3,
    cost_per_hour: Annotated[float | None, Option(help="Of the machine, in any currency.", min=0)] = None,
    report: Annotated[Path | None, Option(help="Write the figures to this .json or .html file.")] = None,
    as_json: shared.AsJson = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="No progress.")] = False,
    choice: shared.ModelChoice,
    choosing: shared.SelectionFlags,
    reading: shared.ReadFlags,
) -> None:
    """Run the same model, documents and prompt with and without the constraint."""
    from constrain.evaluation.bench.case import Case, checked_comparisons
    from constrain.results.pages.bench import bench_page
    from constrain.results.store.guards import check_outputs, check_report, write_report
    from constrain.schema import ready_made_schemas
    from constrain_cli import prepare
    from constrain_cli.display import say
    from constrain_cli.models import chosen_model
    from constrain_cli.progress import Stages
    from constrain_cli.show.score import show_bench, show_json

    with starting():
        comparisons = checked_comparisons(compare or ["unconstrained"])
        if sweep and not (choices and re.fullmatch(r"\d+(, ?\d+)*", sweep)):
            raise constrain.InputError("--sweep takes numbers such as 10,100, and needs --choices")
        if not inputs and not choosing.files_from:
            if choices or (schema and schema not in ready_made_schemas()):
                raise constrain.InputError("name some documents: the samples are for the ready-made schemas")
            inputs = [f"sample:{(schema := schema or _SAMPLE)}"]
        constraint: Any = prepare.chosen_constraint(reading.encoding, schema=schema, choices=choices)
        chosen = prepare.chosen_inputs(inputs, choosing, reading, pictures=False)
        prepare.say_unused("bench reads text", pictures=reading.pictures)
        if choices:
            prepare.say_unused("labels are not grounded", ground=ground is not None)
        else:
            prepare.say_unused("it is for --choices", ranker=ranker)
        check_report(report, overwrite=False)
        check_outputs([report], [*chosen.paths, *prepare.files_named(schema, choices, gold, examples)])
        documents = []
        for document in islice(chosen, choosing.limit):
            if problem := document.check():
                say(f"Left out {document.place}: {problem.message}", "yellow")
            else:
                documents.append(document)
        if not documents:
            raise constrain.InputError("there are no documents to run")
        answers = _answers(gold, inputs or (), data_column, reading)
        worked = prepare.chosen_examples(examples, data_column, reading)
        case = Case(
            constraint, documents, max_tokens, answers, instructions, worked, ground=ground, ranker=ranker
        )
        from constrain.evaluation.bench.measure import Benchmark

        benchmark = Benchmark(
            chosen_model(choice), case, comparisons, [*map(int, re.findall(r"\d+", sweep or ""))]
        )
    with running():
        with Stages(quiet, "Measuring"):
            figures = benchmark.run(repeats, cost_per_hour, (lambda _: None) if quiet else say)
        (show_json if as_json else show_bench)(figures)
        write_report(report, figures, bench_page)


def _answers(
    gold: str | None, inputs: Sequence[str], column: str, reading: shared.ReadFlags
) -> dict[str, Any]:
    from constrain.documents.examples import read_answers

    def read(source: str) -> dict[str, Any]:
        return read_answers(source, reading.encoding, data_column=column, id_column=reading.id_column)

    answers = read(gold) if gold else {}
    for source in () if gold else inputs:
        with suppress(constrain.InputError):  # this input comes with no known answers
            answers |= read(source) if source != "-" else {}
    return answers
