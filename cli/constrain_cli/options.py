"""The flags that several commands share, in groups. A job's own options are in `constrain.jobs.options`."""

from collections.abc import Callable
from dataclasses import Field, dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from typer import Argument, CallbackParam, Context, Option

from constrain.jobs.options import SoftDefault

SCHEMA_HELP = (
    "A JSON or YAML file, a Pydantic class (models.py:Invoice), fields ('vendor, total float, due date?'), "
    "or one of: invoice, invoice-summary, receipt, order, booking, cv, ticket, hazard."
)
CHOICES_HELP = "Labels with commas between them, or a file: a label a line, CSV, XLSX or JSON."
INPUTS_HELP = (
    "Documents (PDF, images, Office, e-mail, HTML, text), tables, archives, folders, globs, or sample:NAME."
)

Flags = dict[str, Any]  # by option name; those at None are left out
Inputs = Annotated[
    list[str] | None, Argument(metavar="[INPUT]...", help=f"{INPUTS_HELP} Standard input if none, or -.")
]
DataColumn = Annotated[str, Option(help="The known answer in a row.")]
IdColumn = Annotated[str | None, Option(help="The id of a row.", show_default="id, else path:row")]
Encoding = Annotated[str, Option(help="Of text files that do not state their own.")]
TextColumns = Annotated[
    list[str] | None,
    Option("--text-column", help="The text of a row; repeat it to join columns.", show_default="text"),
]
Ocr = Annotated[Literal["auto", "always", "never"], Option(help="auto reads the pages that have no text.")]
OcrLang = Annotated[str, Option(help="The languages of scans, in Tesseract's codes, such as ara+eng.")]
OcrEngine = Annotated[
    Literal["auto", "rapidocr", "tesseract"], Option(help="auto takes RapidOCR if it knows the languages.")
]
OcrCache = Annotated[
    bool, Option(help="Keep what OCR has read beside the run, so that no page is read twice.")
]
Device = Annotated[str, Option(help="cuda, cuda:N, mps or cpu; auto tries them in that order.")]
Dtype = Annotated[Literal["auto", "bfloat16", "float16", "float32"], Option(help="Precision.")]
AsJson = Annotated[bool, Option("--json", help="Write the figures as JSON.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace an output that exists.")]
Confidences = Annotated[
    bool, Option("--confidences", help="In tables, add a column for each value's confidence.")
]
RepeatFields = Annotated[
    bool, Option("--repeat-fields", help="In a table of items, put the record's own fields on each row.")
]
Run = Annotated[Path, Argument(help="What a run wrote.")]
RunSchema = Annotated[
    str | None, Option(help="What the records and any corrections must fit.", show_default="that of the run")
]


@dataclass(frozen=True)
class SelectionFlags:
    include: Annotated[
        list[str] | None, Option(metavar="GLOB", help="Only these files, such as '*.pdf'.")
    ] = None
    exclude: Annotated[list[str] | None, Option(metavar="GLOB", help="Not these files or folders.")] = None
    files_from: Annotated[
        str | None, Option(metavar="FILE", help="More inputs, one a line; - is standard input.")
    ] = None
    limit: Annotated[int | None, Option(help="Stop after this many documents.", min=0)] = None


@dataclass(frozen=True)
class ReadFlags:
    """The options of `read_documents`. None stands for its default."""

    text_columns: TextColumns = None
    id_column: IdColumn = None
    image_column: Annotated[str | None, Option(help="The path or the bytes of a row's image or PDF.")] = None
    keep_columns: Annotated[
        list[str] | None, Option(metavar="A,B", help="Columns of a row to carry into its record; * is all.")
    ] = None
    input_format: Annotated[
        Literal["lines", "text", "jsonl", "csv", "tsv"] | None,
        Option(
            help="A document per line, per file, or per row.",
            show_default="by extension; lines for standard input",
        ),
    ] = None
    separator: Annotated[
        str | None, Option(help="Of a CSV: one character, or tab.", show_default="found by itself")
    ] = None
    encoding: Encoding = "utf-8"
    ocr: Ocr = "auto"
    ocr_lang: OcrLang = "eng"
    ocr_engine: OcrEngine = "auto"
    ocr_cache: OcrCache = True
    pictures: Annotated[
        bool | None,
        Option(
            "--pictures/--no-pictures",
            help="Give the model images and PDF pages as pictures.",
            show_default="if it can see",
        ),
    ] = None
    max_file_mb: Annotated[
        float | None, Option(help="For a document, or a line of a table.", show_default="256")
    ] = None
    max_pages: Annotated[int | None, Option(help="For a PDF or a TIFF.", show_default="2000")] = None
    max_megapixels: Annotated[float | None, Option(help="For an image.", show_default="120")] = None
    max_unpacked_mb: Annotated[
        float | None, Option(help="For Office files and ZIP archives.", show_default="300")
    ] = None


@dataclass(frozen=True)
class LocalModel:
    model: Annotated[
        str | None,
        Option(
            help="A hub name, or a folder such as one that learn wrote.",
            show_default="$CONSTRAIN_MODEL, else Qwen3-4B on a GPU that has room, else Granite 4.0 350M",
        ),
    ] = None
    device: Device = "auto"
    dtype: Dtype = "auto"
    batch_size: Annotated[
        int | None, Option(help="Documents in progress at once.", min=1, show_default="128 on CUDA, else 32")
    ] = None
    quantize: Annotated[
        Literal["int8", "4bit"] | None, Option(help="int8 is for speed on a CPU, 4bit for room on a GPU.")
    ] = None


@dataclass(frozen=True)
class ModelChoice(LocalModel):
    endpoint: Annotated[
        str | None, Option(metavar="URL", help="Ask a server: vLLM, llama.cpp, Ollama, OpenAI or Anthropic.")
    ] = None
    api: Annotated[
        Literal["openai", "anthropic"] | None,
        Option(help="What the endpoint speaks.", show_default="by its URL"),
    ] = None
    concurrency: Annotated[
        int | None, Option(help="Requests to the endpoint at once.", min=1, show_default="8")
    ] = None
    timeout: Annotated[
        float | None, Option(help="Seconds to wait for each of its answers.", min=0.01, show_default="300")
    ] = None


@dataclass(frozen=True)
class DistributionFlags:
    shard: Annotated[
        str | None, Option(metavar="I/N", help="Take the Ith of N shares of the documents; I counts from 0.")
    ] = None
    ray: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Run on a Ray cluster: auto, HOST:PORT, or local to start one."),
    ] = None
    workers: Annotated[
        int | None,
        Option(help="Models on the cluster.", min=1, show_default="one for each GPU, else each node"),
    ] = None


@dataclass(frozen=True)
class OutputFlags:
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="A .jsonl, .csv, .tsv, .xlsx, .parquet or .sqlite file.",
            show_default="standard output",
        ),
    ] = None
    resume: Annotated[bool, Option("--resume", help="Run only what is new, changed or not yet done.")] = False
    redo: Annotated[
        str | None, Option(metavar="STATUSES", help="Resume, and run these again: error,shortened,rejected.")
    ] = None
    overwrite: Overwrite = False
    report: Annotated[Path | None, Option(help="Write validity and latency to this .json or .html file.")] = (
        None
    )
    bare: Annotated[bool, Option("--bare", help="Write only the data of ok records.")] = False
    confidences: Confidences = False
    repeat_fields: RepeatFields = False
    max_failures: Annotated[
        str, Option(help="Exit with 0 despite this many records that are not ok: 3, or 1%.")
    ] = "0"
    dry_run: Annotated[
        bool, Option("--dry-run", help="List what would be read and skipped, with token counts.")
    ] = False
    quiet: Annotated[bool, Option("--quiet", "-q", help="No progress and no summary.")] = False


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer a flag for each field of the groups among the command's parameters.

    A parameter whose type is one of the dataclasses above gets an instance. One of type
    `Annotated[Flags, ExtractOptions]` gets a dictionary, since the command has files to read first. A field
    of two groups goes to the later one, which also puts it there in `--help`.
    """
    flags: dict[str, Parameter] = {}
    group_of: dict[str, str] = {}
    makers: dict[str, Callable[..., Any]] = {}
    for name, parameter in signature(command).parameters.items():
        kind, *details = get_args(parameter.annotation) or [parameter.annotation]
        if kind == Flags:
            makers[name], members = dict, [*map(_flag, fields(details[0]))]
        elif isinstance(kind, type) and is_dataclass(kind):
            makers[name], members = kind, [*signature(kind).parameters.values()]
        else:
            members = [parameter]
        for member in members:
            flags.pop(member.name, None)
            flags[member.name], group_of[member.name] = member.replace(kind=member.KEYWORD_ONLY), name

    @wraps(command)
    def flat(**values: Any) -> None:
        for group, make in makers.items():
            own = {name: values.pop(name) for name in flags if group_of[name] == group}
            values[group] = make(**{name: value for name, value in own.items() if value is not None})
        command(**values)

    flat.__signature__ = Signature([*flags.values()])  # type: ignore[attr-defined]
    return flat


def _if_typed(context: Context, flag: CallbackParam, value: float) -> float | None:
    """Typer turns a `SoftDefault` into a plain number, which would then look as if the user had chosen it."""
    source = context.get_parameter_source(flag.name or "")
    return None if source and source.name == "DEFAULT" else value


def _flag(option: Field[Any]) -> Parameter:
    cli_type = option.metadata["cli_type"]
    kind, default = (cli_type, None) if cli_type else (option.type, option.default)
    # Typer adds --no-NAME to a switch unless it is named, and a switch that is off by default needs none.
    names = [f"--{option.name.replace('_', '-')}"] if default is False else []
    settings = option.metadata["flag"] | ({"callback": _if_typed} if isinstance(default, SoftDefault) else {})
    annotation = Annotated[kind, Option(*names, **settings)]  # type: ignore[valid-type]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
