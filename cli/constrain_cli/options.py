"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

SCHEMA_HELP = (
    "A JSON or YAML file, a Pydantic class (models.py:Invoice), "
    "or one of: invoice, invoice-summary, receipt, cv, ticket."
)
INPUTS_HELP = "Text files, JSONL files, folders, globs, or sample:NAME."

Inputs = Annotated[
    list[str] | None, Argument(metavar="[INPUT]...", help=f"{INPUTS_HELP} Standard input if none, or -.")
]
Instructions = Annotated[str | None, Option(help="More guidance for the model.")]
TextColumn = Annotated[
    list[str] | None, Option(help="The text of a row; repeat it to join columns.", show_default="text")
]
DataColumn = Annotated[str, Option(help="The known answer in a row.")]
IdColumn = Annotated[str | None, Option(help="The id of a row.", show_default="id, else path:row")]
InputFormat = Annotated[
    Literal["lines", "jsonl", "text"] | None,
    Option(
        help="A document per line, per row, or per input.",
        show_default="by extension; lines for standard input",
    ),
]
Encoding = Annotated[str, Option(help="Of the documents.")]
Limit = Annotated[int | None, Option(help="Stop after this many documents.", min=0)]
Model = Annotated[
    str | None,
    Option(help="A hub name or a folder.", show_default="Qwen3-4B on a GPU, SmolLM2-1.7B on a CPU"),
]
Device = Annotated[str, Option(help="cuda, cuda:N, mps or cpu; auto tries them in that order.")]
Dtype = Annotated[Literal["auto", "bfloat16", "float16", "float32"], Option(help="Precision.")]
BatchSize = Annotated[
    int | None, Option(help="Documents in progress at once.", min=1, show_default="128 on CUDA, else 32")
]
MaxTokens = Annotated[
    int | None, Option(help="Tokens per record.", min=1, show_default="what the context leaves, up to 8192")
]
Temperature = Annotated[float, Option(help="0 always takes the likeliest token.", min=0)]
Think = Annotated[int, Option(help="Up to this many tokens of reasoning before the answer.", min=0)]
Seed = Annotated[int, Option(help="For sampling above temperature 0.")]
Output = Annotated[
    Path | None, Option("--output", "-o", help="Write the results here.", show_default="standard output")
]
Report = Annotated[Path | None, Option(help="Write validity and latency to this .json file.")]
Bare = Annotated[bool, Option("--bare", help="Write only the data of ok records.")]
MaxFailures = Annotated[str, Option(help="Exit with 0 despite this many records that are not ok: 3, or 1%.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="No progress and no summary.")]
