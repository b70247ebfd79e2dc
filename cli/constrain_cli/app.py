"""The commands that need no model, and the list of all. Heavy imports wait, so `--help` is quick."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import constrain
from constrain_cli import model_commands
from constrain_cli import options as shared
from constrain_cli.bench import bench
from constrain_cli.learn import learn
from constrain_cli.serve import ServerFlags, serve, serve_review
from constrain_cli.status import SOME_FAILED, Commands, running, starting

app = typer.Typer(
    cls=Commands,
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


for command in (
    model_commands.extract,
    model_commands.classify,
    model_commands.generate,
    learn,
    serve,
    bench,
):
    app.command()(shared.grouped(command))


@app.command()
@shared.grouped
def text(*, inputs: shared.Inputs = None, choosing: shared.SelectionFlags, reading: shared.ReadFlags) -> None:
    """Show the documents as the model would read them."""
    from constrain_cli.prepare import chosen_inputs
    from constrain_cli.show.listing import show_text

    with starting():
        documents = chosen_inputs(inputs, choosing, reading)
    with running():
        show_text(documents, choosing.limit)


@app.command()
def convert(
    records: shared.Run,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .csv, .tsv, .xlsx, .parquet, .sqlite or .jsonl file.")
    ] = None,
    schema: shared.RunSchema = None,
    corrections: Annotated[
        Path | None, Option(metavar="FILE", help="Merge into the run what a review page has downloaded.")
    ] = None,
    confidences: shared.Confidences = False,
    repeat_fields: shared.RepeatFields = False,
    overwrite: shared.Overwrite = False,
) -> None:
    """Turn records into a spreadsheet or a database, with their corrections. Needs no model."""
    from constrain.results.store import convert_records
    from constrain_cli.display import say

    with starting():
        for warning in convert_records(
            records, output, schema, overwrite, corrections, confidences, repeat_fields
        ):
            say(warning, "yellow")


@app.command()
@shared.grouped
def review(
    *,
    records: shared.Run,
    output: Annotated[Path, Option("--output", "-o", help="The HTML file to write.")] = Path("review.html"),
    overwrite: shared.Overwrite = False,
    schema: shared.RunSchema = None,
    is_served: Annotated[
        bool, Option("--serve", help="Serve the page in place of a file, and save corrections at once.")
    ] = False,
    listening: ServerFlags,
) -> None:
    """Check and correct records beside their documents, in a browser. Needs no model."""
    from constrain.evaluation.review import write_review
    from constrain_cli.display import say

    if is_served:
        serve_review(records, schema, listening)
        return
    with starting():
        for warning in write_review(records, output, overwrite, schema):
            say(warning, "yellow")
    say(f"Open {output} in a browser.")


@app.command()
def validate(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Our records, or a log with a reply on each line.")
    ],
    schema: Annotated[str, Option(help=shared.SCHEMA_HELP)],
    field: Annotated[
        str | None,
        Option(help="Where a line has the reply: a key, or a path such as choices.0.message.content."),
    ] = None,
    encoding: shared.Encoding = "utf-8",
    as_json: shared.AsJson = False,
) -> None:
    """Count the replies that fit a schema, and group the others by cause. Needs no model."""
    from constrain.evaluation.validate import validate_files
    from constrain_cli.show.score import show_json, show_validity

    with starting():
        report = validate_files(constrain.load_schema(schema), *files, field=field, encoding=encoding)
    (show_json if as_json else show_validity)(report)
    if report["failures"]:
        raise typer.Exit(SOME_FAILED)


@app.command()
def check(
    schema: Annotated[str, Option(help=shared.SCHEMA_HELP)],
    rule: Annotated[list[str] | None, Option(help="One more rule, as for extract.")] = None,
    rules: Annotated[bool, Option(help="List the rules that are inferred from the keys.")] = True,
    as_json: Annotated[bool, Option("--json", help="Write the findings as JSON.")] = False,
) -> None:
    """Show what is enforced, narrowed or refused in a schema, and its rules. Needs no model."""
    from constrain_cli.show.check import show_check

    with starting():
        result = constrain.check_schema(schema, rule or (), rules)
    show_check(result, as_json)
    with starting():
        if result.error:
            raise constrain.ConstraintError(result.error)


@app.command()
def score(
    records: shared.Run,
    gold: Annotated[
        str | None,
        Option(
            help='Known answers: {"id", "data"} lines, a table, a folder with .json answers, or a run.',
            show_default="the records that a person has checked",
        ),
    ] = None,
    uncorrected: Annotated[
        bool, Option("--uncorrected", help="Score the model's own answers, without people's corrections.")
    ] = False,
    data_column: shared.DataColumn = "data",
    id_column: shared.IdColumn = None,
    encoding: shared.Encoding = "utf-8",
    as_json: shared.AsJson = False,
) -> None:
    """Measure accuracy by field against known answers. Needs no model."""
    from constrain.evaluation.score import score_file
    from constrain_cli.show.score import show_corrections, show_json, show_score

    with starting():
        report = score_file(records, gold, encoding, data_column, id_column, not uncorrected)
    if as_json:
        show_json(report)
    else:
        show_score(report)
        show_corrections(report, gold is not None)


schema_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(
    schema_app, name="schema", help="Ready-made schemas, drafts from samples, and Pydantic classes."
)


@schema_app.command("list")
def list_schemas() -> None:
    """Name the ready-made schemas."""
    from constrain.schema import ready_made_schemas
    from constrain.schema.files import parse_json
    from constrain.schema.load import ready_made_text

    for name in ready_made_schemas():
        typer.echo(f"{name:16} {', '.join(parse_json(ready_made_text(name))['properties'])}")


@schema_app.command()
def show(name: Annotated[str, Argument(help=shared.SCHEMA_HELP)]) -> None:
    """Print any schema as JSON Schema, to copy and change."""
    from constrain.schema.load import ready_made_schemas, ready_made_text
    from constrain.schema.subschema import exact, indented

    with starting():
        is_ready_made = name in ready_made_schemas()
        text = (
            ready_made_text(name)
            if is_ready_made
            else indented(exact(constrain.load_schema(name).schema)) + "\n"
        )
    typer.echo(text.encode(), nl=False)


@schema_app.command()
def infer(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Sample records in JSON or JSONL, or a filled-in table.")
    ],
    encoding: shared.Encoding = "utf-8",
) -> None:
    """Draft a JSON Schema from samples."""
    from constrain.evaluation.infer import infer_schema
    from constrain.schema.subschema import indented

    with starting():
        schema = infer_schema(*files, encoding=encoding)
    typer.echo(indented(schema).encode(errors="backslashreplace"))


@schema_app.command()
def to_pydantic(schema: Annotated[str, Argument(help=shared.SCHEMA_HELP)]) -> None:
    """Print Pydantic classes for a JSON Schema."""
    from constrain.schema import to_pydantic

    with starting():
        code = to_pydantic.to_pydantic(constrain.load_schema(schema))
    typer.echo(code.encode(), nl=False)
