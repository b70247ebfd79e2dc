"""The commands and their options. Heavy imports wait until a command runs, so `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import constrain
from constrain_cli import options as shared

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # loading Rich would double the time that --help takes
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"constrain {constrain.__version__}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn documents into JSON that is guaranteed to fit your schema, with a local model."""


@app.command()
def extract(
    inputs: shared.Inputs = None,
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    schema_column: Annotated[
        str | None, Option(help="The column with each row's own schema. --schema serves rows without one.")
    ] = None,
    ground: Annotated[bool, Option("--ground", help="Allow only values that the document contains.")] = False,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        Option(help="Of dates such as 03/04/25.", show_default="from the document"),
    ] = None,
    think: shared.Think = 0,
    repair: Annotated[int, Option(help="More tries where a Pydantic class's validators object.", min=0)] = 0,
    allow_none: Annotated[
        bool, Option("--allow-none", help="Give no_match for a document of another kind.")
    ] = False,
    split: Annotated[Literal["page"] | None, Option(help="A record for each page.")] = None,
    instructions: shared.Instructions = None,
    examples: Annotated[
        str | None,
        Option(help='Worked examples: {"text", "data"} lines, or a folder with .json answers.'),
    ] = None,
    data_column: shared.DataColumn = "data",
    text_column: shared.TextColumn = None,
    id_column: shared.IdColumn = None,
    input_format: shared.InputFormat = None,
    encoding: shared.Encoding = "utf-8",
    limit: shared.Limit = None,
    model: shared.Model = None,
    device: shared.Device = "auto",
    dtype: shared.Dtype = "auto",
    batch_size: shared.BatchSize = None,
    max_tokens: shared.MaxTokens = None,
    temperature: shared.Temperature = 0.0,
    seed: shared.Seed = 0,
    output: shared.Output = None,
    report: shared.Report = None,
    bare: shared.Bare = False,
    max_failures: shared.MaxFailures = "0",
    quiet: shared.Quiet = False,
) -> None:
    """Write one valid JSON record per document."""
    from constrain.jobs.prompt import worked_examples
    from constrain_cli.destination import Destination
    from constrain_cli.prepare import ModelChoice, check_early, prepare_job
    from constrain_cli.run import Allowance, run, starting

    with starting():
        if schema is None and schema_column is None:
            raise constrain.InputError("give --schema, or --schema-column if each row has its own")
        allowance = Allowance.parse(max_failures)
        documents = constrain.read_documents(
            *(inputs or ["-"]),
            text_columns=text_column or ["text"],
            id_column=id_column,
            encoding=encoding,
            input_format=input_format,
        )
        destination = Destination(output, report, bare, keep=[*documents.paths, *_files(schema, examples)])
        worked = constrain.read_examples(examples, encoding, data_column=data_column) if examples else ()
        loaded = None if schema is None else constrain.load_schema(schema)
        if loaded:
            check_early(loaded)
            worked_examples(loaded, worked)
        job, total = prepare_job(
            lambda ready, given: ready.extract(
                loaded,
                given,
                schema_column=schema_column,
                ground=ground,
                date_order=date_order,
                think=think,
                repair=repair,
                allow_none=allow_none,
                split=split,
                instructions=instructions,
                examples=worked,
                max_tokens=max_tokens,
                temperature=temperature,
                seed=seed,
            ),
            documents,
            limit,
            ModelChoice(model, device, dtype, batch_size),
            quiet,
        )
    run(job, None if split else total, destination, allowance, quiet)


@app.command()
def classify(
    choices: Annotated[
        Path, Option(help="The labels: one a line, with any description after a tab; or CSV or JSON.")
    ],
    inputs: shared.Inputs = None,
    ranker: Annotated[
        Literal["none", "embedding", "both"],
        Option(help="The language model alone, the embedding model alone, or the two joined."),
    ] = "both",
    embedding_model: Annotated[
        list[str] | None,
        Option(
            help="A hub name or a folder; repeat it to join several.", show_default="two multilingual ones"
        ),
    ] = None,
    top: Annotated[int, Option(help="List this many of the best labels in alternatives.", min=0)] = 0,
    multi: Annotated[bool, Option("--multi", help="Give a list of all the labels that apply.")] = False,
    min_confidence: Annotated[float, Option(help="Mark a label below this for review.", min=0, max=1)] = 0.0,
    other: Annotated[str | None, Option(metavar="LABEL", help="The answer when no label fits.")] = None,
    instructions: shared.Instructions = None,
    examples: Annotated[str | None, Option(help='Labelled documents, as {"text", "data"} lines.')] = None,
    data_column: shared.DataColumn = "data",
    text_column: shared.TextColumn = None,
    id_column: shared.IdColumn = None,
    input_format: shared.InputFormat = None,
    encoding: shared.Encoding = "utf-8",
    limit: shared.Limit = None,
    model: shared.Model = None,
    device: shared.Device = "auto",
    dtype: shared.Dtype = "auto",
    batch_size: shared.BatchSize = None,
    max_tokens: Annotated[int | None, Option(hidden=True)] = None,
    temperature: Annotated[float | None, Option(hidden=True)] = None,
    seed: Annotated[int | None, Option(hidden=True)] = None,
    output: shared.Output = None,
    report: shared.Report = None,
    bare: shared.Bare = False,
    max_failures: shared.MaxFailures = "0",
    quiet: shared.Quiet = False,
) -> None:
    """Give each document one of your labels."""
    from constrain.jobs.classify.labels import ClassifyOptions, LabelSet
    from constrain_cli.destination import Destination
    from constrain_cli.prepare import ModelChoice, prepare_job, say_unused
    from constrain_cli.run import Allowance, run, starting

    with starting():
        allowance = Allowance.parse(max_failures)
        documents = constrain.read_documents(
            *(inputs or ["-"]),
            text_columns=text_column or ["text"],
            id_column=id_column,
            encoding=encoding,
            input_format=input_format,
        )
        destination = Destination(output, report, bare, keep=[*documents.paths, *_files(choices, examples)])
        known = constrain.read_examples(examples, encoding, data_column=data_column) if examples else ()
        options = ClassifyOptions(
            ranker=ranker,
            embedding_models=embedding_model or (),
            top=top,
            multi=multi,
            min_confidence=min_confidence,
            other=other,
            instructions=instructions,
            examples=known,
        )
        labels = LabelSet(constrain.read_labels(choices, encoding), options)
        say_unused(
            "whole labels are ranked, not sampled", max_tokens=max_tokens, temperature=temperature, seed=seed
        )
        say_unused(
            f"the ranker is {ranker}",
            model=ranker == "embedding" and model,
            embedding_model=ranker == "none" and embedding_model,
        )
        job, total = prepare_job(
            lambda ready, given: ready.classify_among(labels, given),
            documents,
            limit,
            ModelChoice(model, device, dtype, batch_size),
            quiet,
        )
    run(job, total, destination, allowance, quiet)


@app.command()
def generate(
    prompts: Annotated[
        list[str] | None,
        Argument(metavar="[PROMPT]", help="What to ask; - reads it from standard input."),
    ] = None,
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    regex: Annotated[str | None, Option(help="An ECMA-262 pattern for the whole answer.")] = None,
    grammar: Annotated[Path | None, Option(help="A GBNF file.")] = None,
    choices: Annotated[Path | None, Option(help="A file with one label a line.")] = None,
    tools: Annotated[Path | None, Option(help="A file of OpenAI or Anthropic tool definitions.")] = None,
    json_mode: Annotated[bool, Option("--json", help="Any JSON object.")] = False,
    inputs: Annotated[
        list[str] | None,
        Option(help=f"Prompts, for a record each, in place of PROMPT. {shared.INPUTS_HELP}"),
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Show the likeliest tokens of each step, before and after the mask.")
    ] = False,
    think: shared.Think = 0,
    instructions: shared.Instructions = None,
    text_column: shared.TextColumn = None,
    id_column: shared.IdColumn = None,
    input_format: shared.InputFormat = None,
    encoding: shared.Encoding = "utf-8",
    limit: shared.Limit = None,
    model: shared.Model = None,
    device: shared.Device = "auto",
    dtype: shared.Dtype = "auto",
    batch_size: shared.BatchSize = None,
    max_tokens: shared.MaxTokens = None,
    temperature: shared.Temperature = 0.0,
    seed: shared.Seed = 0,
    output: shared.Output = None,
    report: shared.Report = None,
    bare: shared.Bare = False,
    max_failures: shared.MaxFailures = "0",
    quiet: shared.Quiet = False,
) -> None:
    """Answer a prompt within a schema, a pattern, a grammar, some labels or some tools."""
    from constrain_cli.destination import Destination, PlainAnswer
    from constrain_cli.prepare import ModelChoice, chosen_constraint, prepare_job, prompt_source
    from constrain_cli.run import Allowance, run, starting

    with starting():
        allowance = Allowance.parse(max_failures)
        constraint = chosen_constraint(
            encoding,
            schema=schema,
            regex=regex,
            grammar=grammar,
            choices=choices,
            tools=tools,
            json=json_mode,
        )
        source = prompt_source(
            prompts or [],
            inputs or [],
            text_columns=text_column or ["text"],
            id_column=id_column,
            encoding=encoding,
            input_format=input_format,
        )
        keep = _files(schema, grammar, choices, tools)
        destination = (
            PlainAnswer(output, report, constraint, keep)
            if isinstance(source, constrain.Document)
            else Destination(output, report, bare, [*source.paths, *keep])
        )
        job, total = prepare_job(
            lambda ready, given: ready.generate_records(
                constraint,
                given,
                instructions=instructions,
                max_tokens=max_tokens,
                temperature=temperature,
                seed=seed,
                explain=explain,
                think=think,
            ),
            source,
            limit,
            ModelChoice(model, device, dtype, batch_size),
            quiet,
        )
    run(job, total, destination, allowance, quiet or not inputs)


@app.command()
def check(
    schema: Annotated[str, Option(help=shared.SCHEMA_HELP)],
    as_json: Annotated[bool, Option("--json", help="Write the findings as JSON.")] = False,
) -> None:
    """Show what is enforced, narrowed or refused in a schema. Needs no model."""
    from constrain_cli.check import show_check
    from constrain_cli.run import starting

    with starting():
        result = constrain.check_schema(schema)
    show_check(result, as_json)
    with starting():
        if result.error:
            raise constrain.ConstraintError(result.error)


@app.command()
def score(
    records: Annotated[Path, Argument(help="The JSONL that a run wrote.")],
    gold: Annotated[str, Option(help='Known answers: {"id", "data"} lines, or a folder with .json answers.')],
    data_column: shared.DataColumn = "data",
    encoding: shared.Encoding = "utf-8",
    as_json: Annotated[bool, Option("--json", help="Write the figures as JSON.")] = False,
) -> None:
    """Measure accuracy by field against known answers. Needs no model."""
    from constrain.results.score import score_file
    from constrain_cli.run import starting
    from constrain_cli.score import show_score

    with starting():
        report = score_file(records, gold, encoding, data_column)
    show_score(report, as_json)


schema_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(schema_app, name="schema", help="Ready-made schemas, and Pydantic classes from a schema.")


@schema_app.command("list")
def list_schemas() -> None:
    """Name the ready-made schemas."""
    from constrain.schema import ready_made_schemas
    from constrain.schema.files import parse_json
    from constrain.schema.load import ready_made_text

    for name in ready_made_schemas():
        typer.echo(f"{name:16} {', '.join(parse_json(ready_made_text(name))['properties'])}")


@schema_app.command()
def show(name: Annotated[str, Argument(help="As in the list.")]) -> None:
    """Print a ready-made schema, to copy and change."""
    from constrain.schema.load import ready_made_text
    from constrain_cli.run import starting

    with starting():
        text = ready_made_text(name)
    typer.echo(text.encode(), nl=False)


@schema_app.command()
def to_pydantic(schema: Annotated[str, Argument(help=shared.SCHEMA_HELP)]) -> None:
    """Print Pydantic classes for a JSON Schema."""
    from constrain.schema import to_pydantic
    from constrain_cli.run import starting

    with starting():
        code = to_pydantic.to_pydantic(constrain.load_schema(schema))
    typer.echo(code.encode(), nl=False)


def _files(*names: str | Path | None) -> list[Path]:
    """The files that these options may name; a class comes after its file and a colon."""
    return [Path(part) for name in names if name for part in (str(name), str(name).rpartition(":")[0])]
