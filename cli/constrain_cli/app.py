"""The commands and their options. Heavy imports wait until a command runs, so `--help` is quick."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import constrain

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _option(panel: str, text: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, **settings)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"constrain {constrain.__version__}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn documents into JSON that is guaranteed to fit your schema, with a local model."""


@app.command()
def extract(
    schema: Annotated[
        str,
        _option(
            "Task",
            "A JSON or YAML file, a Pydantic class (models.py:Invoice), "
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
    instructions: Annotated[str | None, _option("Task", "More guidance for the model.")] = None,
    examples: Annotated[
        str | None,
        _option("Task", 'Worked examples: {"text", "data"} lines, or a folder with .json answers.'),
    ] = None,
    text_column: Annotated[
        list[str] | None,
        _option("Input", "The text of a row; repeat it to join columns.", show_default="text"),
    ] = None,
    id_column: Annotated[
        str | None, _option("Input", "The id of a row.", show_default="id, else path:row")
    ] = None,
    input_format: Annotated[
        Literal["lines", "jsonl", "text"],
        _option("Input", "Standard input: a document per line, rows, or one text."),
    ] = "lines",
    encoding: Annotated[str, _option("Input", "Of the documents.")] = "utf-8",
    limit: Annotated[int | None, _option("Input", "Stop after this many documents.", min=0)] = None,
    model: Annotated[
        str | None,
        _option("Model", "A hub name or a folder.", show_default="Qwen3-4B on a GPU, SmolLM2-1.7B on a CPU"),
    ] = None,
    device: Annotated[
        str, _option("Model", "cuda, cuda:N, mps or cpu; auto tries them in that order.")
    ] = "auto",
    dtype: Annotated[
        Literal["auto", "bfloat16", "float16", "float32"], _option("Model", "Precision.")
    ] = "auto",
    batch_size: Annotated[
        int | None,
        _option("Model", "Documents in progress at once.", min=1, show_default="128 on CUDA, else 32"),
    ] = None,
    max_tokens: Annotated[
        int | None,
        _option("Model", "Tokens per record.", min=1, show_default="what the context leaves, up to 8192"),
    ] = None,
    temperature: Annotated[float, _option("Model", "0 always takes the likeliest token.", min=0)] = 0.0,
    seed: Annotated[int, _option("Model", "For sampling above temperature 0.")] = 0,
    output: Annotated[
        Path | None,
        _option("Output", "Write the JSONL here.", "--output", "-o", show_default="standard output"),
    ] = None,
    report: Annotated[
        Path | None, _option("Output", "Write validity and latency to this .json file.")
    ] = None,
    bare: Annotated[bool, _option("Output", "Write only the data of ok records.", "--bare")] = False,
    max_failures: Annotated[
        str, _option("Output", "Exit with 0 despite this many records that are not ok: 3, or 1%.")
    ] = "0",
    quiet: Annotated[bool, _option("Output", "No progress and no summary.", "--quiet", "-q")] = False,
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
            output, report, bare, keep=[*documents.paths, Path(schema), Path(examples or "")]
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
