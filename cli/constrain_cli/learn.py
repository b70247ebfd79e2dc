"""The `learn` command."""

import json
import warnings
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import constrain
from constrain_cli import options as shared
from constrain_cli.status import running, starting

_DOUBTS_SHOWN = 20


def learn(
    known: Annotated[
        list[str],
        Argument(metavar="KNOWN...", help="Known answers, as --examples takes them, or the output of a run."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The folder for the learned model.")],
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    choices: Annotated[Path | None, Option(help="The labels, as classify takes them.")] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace a model that is for another schema or other labels.")
    ] = False,
    model: Annotated[
        str | None,
        Option(
            help="The language model: a hub name or a folder. For labels, an embedding model.",
            show_default="one that suits the device and the documents",
        ),
    ] = None,
    method: Annotated[
        Literal["auto", "encoder", "both", "tune"],
        Option(help="encoder: avoid the language model. both: keep it beside the encoder. tune: tune it."),
    ] = "auto",
    encoder: Annotated[
        str | None, Option(help="The encoder's base, a model like BERT.", show_default="a multilingual one")
    ] = None,
    minutes: Annotated[
        float | None,
        Option(help="The most time to train for. From 10, the language model is tuned.", show_default="4"),
    ] = None,
    target_precision: Annotated[
        float | None, Option(help="Flag so that this share of the unflagged values is right, such as 0.98.")
    ] = None,
    device: shared.Device = "auto",
    dtype: shared.Dtype = "auto",
    data_column: shared.DataColumn = "data",
    text_columns: shared.TextColumns = None,
    encoding: shared.Encoding = "utf-8",
    ocr: shared.Ocr = "auto",
    ocr_lang: shared.OcrLang = "eng",
    ocr_engine: shared.OcrEngine = "auto",
    ocr_cache: shared.OcrCache = True,
    as_json: shared.AsJson = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="No progress and no report.")] = False,
) -> None:
    """Train a small model on known answers, for extract or classify."""
    from constrain_cli.display import say
    from constrain_cli.models import quieten_loading
    from constrain_cli.prepare import chosen_labels
    from constrain_cli.progress import Stages
    from constrain_cli.show.score import show_json

    def read(source: str) -> list[constrain.Example]:
        reading: dict[str, Any] = {"text_columns": text_columns, "ocr": ocr, "ocr_lang": ocr_lang}
        reading |= {"ocr_engine": ocr_engine, "ocr_cache": ocr_cache}
        return constrain.read_examples(source, encoding, data_column=data_column, **reading)

    def say_stopped() -> None:
        say("Learning has stopped. Run the same command again to carry on.", "yellow")

    with running(say_stopped), starting(stops=False), Stages(quiet) as stages, warnings.catch_warnings():
        if (schema is None) == (choices is None):
            raise constrain.InputError("give one of --schema and --choices")
        quieten_loading()
        warnings.showwarning = lambda message, *_, **__: say(str(message), "yellow")
        constraint = constrain.Choices(chosen_labels(choices, encoding)) if choices else str(schema)
        report = constrain.learn(
            constraint,
            known,
            output,
            overwrite=overwrite,
            model=model,
            method=method,
            encoder=encoder,
            minutes=minutes,
            target_precision=target_precision,
            device=device,
            dtype=dtype,
            progress=stages.show,
            read=read,
        )
    if as_json:
        show_json(report)
    elif not quiet:
        _show(report, output)


def _show(report: dict[str, Any], output: Path) -> None:
    from rich.table import Column, Table

    from constrain.learning.card import field_rows, findings
    from constrain_cli.display import console, harmless, say

    (first, *headings), *rows = field_rows(report)
    table = Table(Column(first, overflow="fold"), *(Column(name, justify="right") for name in headings))
    for row in rows:
        table.add_row(*map(harmless, row))
    if rows:
        console.print(table)
    for line in findings(report):
        say(line)
    if doubts := report["doubtful_answers"]:
        say(f"Known answers that look mistaken: {len(doubts):,}", "yellow")
    for doubt in doubts[:_DOUBTS_SHOWN]:
        value = json.dumps(doubt["known"], ensure_ascii=False, default=float)
        say(f"  {doubt['name']}: {doubt['pointer'] or 'the answer'} is {value}, but {doubt['cause']}")
    if len(doubts) > _DOUBTS_SHOWN:
        say("  --json lists them all.")
    say(f"Use it with: constrain {report['job']} --model {output} INPUT...")
