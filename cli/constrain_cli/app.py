"""The commands and their options. Heavy imports wait until a command runs, so `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

import constrain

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
    schema: Annotated[
        str,
        Option(
            help="A JSON or YAML file, a Pydantic class (models.py:Invoice), "
            "or one of: invoice, invoice-summary, receipt, cv, ticket.",
        ),
    ],
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...",
            help="Text files, JSONL files, folders, globs, or sample:NAME. Standard input if none, or -.",
        ),
    ] = None,
    instructions: Annotated[str | None, Option(help="More guidance for the model.")] = None,
    examples: Annotated[
        str | None,
        Option(help='Worked examples: {"text", "data"} lines, or a folder with .json answers.'),
    ] = None,
    text_column: Annotated[
        list[str] | None,
        Option(help="The text of a row; repeat it to join columns.", show_default="text"),
    ] = None,
    id_column: Annotated[
        str | None, Option(help="The id of a row.", show_default="id, else path:row")
    ] = None,
    input_format: Annotated[
        Literal["lines", "jsonl", "text"] | None,
        Option(
            help="A document per line, per row, or per input.",
            show_default="by extension; lines for standard input",
        ),
    ] = None,
    encoding: Annotated[str, Option(help="Of the documents.")] = "utf-8",
    limit: Annotated[int | None, Option(help="Stop after this many documents.", min=0)] = None,
    model: Annotated[
        str | None,
        Option(help="A hub name or a folder.", show_default="Qwen3-4B on a GPU, SmolLM2-1.7B on a CPU"),
    ] = None,
    device: Annotated[str, Option(help="cuda, cuda:N, mps or cpu; auto tries them in that order.")] = "auto",
    dtype: Annotated[Literal["auto", "bfloat16", "float16", "float32"], Option(help="Precision.")] = "auto",
    batch_size: Annotated[
        int | None,
        Option(help="Documents in progress at once.", min=1, show_default="128 on CUDA, else 32"),
    ] = None,
    max_tokens: Annotated[
        int | None,
        Option(help="Tokens per record.", min=1, show_default="what the context leaves, up to 8192"),
    ] = None,
    temperature: Annotated[float, Option(help="0 always takes the likeliest token.", min=0)] = 0.0,
    seed: Annotated[int, Option(help="For sampling above temperature 0.")] = 0,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write the JSONL here.", show_default="standard output"),
    ] = None,
    report: Annotated[Path | None, Option(help="Write validity and latency to this .json file.")] = None,
    bare: Annotated[bool, Option("--bare", help="Write only the data of ok records.")] = False,
    max_failures: Annotated[
        str, Option(help="Exit with 0 despite this many records that are not ok: 3, or 1%.")
    ] = "0",
    quiet: Annotated[bool, Option("--quiet", "-q", help="No progress and no summary.")] = False,
) -> None:
    """Write one valid JSON record per document."""
    from constrain_cli.destination import Destination
    from constrain_cli.extract import ModelChoice, prepare_extraction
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
        destination = Destination(
            output,
            report,
            bare,
            keep=[*documents.paths, *map(Path, [schema, schema.rpartition(":")[0], examples or ""])],
        )
        job, total = prepare_extraction(
            schema,
            documents,
            limit,
            ModelChoice(model, device, dtype, batch_size),
            quiet,
            instructions=instructions,
            examples=constrain.read_examples(examples, encoding) if examples else (),
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
        )
    run(job, total, destination, allowance, quiet)
