"""Getting a job ready, cheapest checks first and weights last."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from constrain.documents import Document, Inputs, read_documents
from constrain.documents.labels import read_labels
from constrain.documents.read_ahead import ReadAhead
from constrain.errors import ConstraintError, InputError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.schema import Json, JsonSchema, Tools, load_schema
from constrain.schema.check import ignored_keywords
from constrain.schema.files import read_text
from constrain_cli.display import console, say

if TYPE_CHECKING:
    from constrain.jobs.job import Job
    from constrain.jobs.model import Model


class ModelChoice(NamedTuple):
    name: str | None
    device: str
    dtype: str
    batch_size: int | None


def chosen_constraint(encoding: str, **options: Any) -> JsonSchema | Regex | Grammar | Choices:
    """The constraint of the one option that was given."""
    readers: dict[str, Callable[[Any], JsonSchema | Regex | Grammar | Choices]] = {
        "schema": load_schema,
        "regex": Regex,
        "grammar": _grammar,
        "choices": lambda path: Choices(read_labels(path, encoding)),
        "tools": Tools,
        "json": lambda _: Json(),
    }
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) != 1:
        names = ", ".join(f"--{name}" for name in given or readers)
        raise InputError(f"give {'only ' if given else ''}one of {names}")
    constraint = readers[given[0]](options[given[0]])
    check_early(constraint)
    return constraint


def check_early(constraint: JsonSchema | Regex | Grammar | Choices) -> None:
    """Before torch, whose import alone takes seconds."""
    constraint.lower()
    if isinstance(constraint, JsonSchema) and (ignored := ignored_keywords(constraint)):
        say(
            f"These keywords have no effect here: {', '.join(ignored[:10])}. `constrain check` says why.",
            "yellow",
        )


def say_unused(cause: str, **options: object) -> None:
    for name in filter(options.get, options):
        say(f"--{name.replace('_', '-')} has no effect: {cause}.", "yellow")


def _grammar(path: Path) -> Grammar:
    try:
        return Grammar(read_text(path), name=str(path))
    except ConstraintError as error:
        raise ConstraintError(f"{path}: {error}") from None


def prompt_source(arguments: list[str], inputs: list[str], **reading: Any) -> Inputs | Document:
    """The one prompt, or the many of `--inputs`."""
    if inputs:
        # The shell turns `--inputs *.txt` into one value and some arguments.
        if strays := [name for name in arguments if not os.path.exists(name)]:  # noqa: PTH110  # pathlib's raises
            raise InputError(
                f"{strays[0]!r} is no file: with --inputs, what all prompts share goes in --instructions"
            )
        return read_documents(*inputs, *arguments, **reading)
    if len(arguments) != 1:
        raise InputError("give one PROMPT, in quotes, or --inputs")
    text = arguments[0]
    if text == "-":
        (piped,) = read_documents("-", encoding=reading["encoding"], input_format="text")
        text = piped.text
    prompt = Document("prompt", text)
    if problem := prompt.check():
        raise InputError(
            "the prompt is empty" if problem.code == "empty" else f"the prompt: {problem.message}"
        )
    return prompt


def prepare_job(
    make: Callable[["Model", Iterable[Document]], "Job"],
    inputs: Inputs | Document,
    limit: int | None,
    choice: ModelChoice,
    quiet: bool,
) -> tuple["Job", int | None]:
    """The job, and how many documents it has if that is known."""
    import transformers

    from constrain.jobs.model import Model
    from constrain.runtime.engine import Engine

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    if quiet or not console.is_terminal:
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    engine = Engine(*choice)
    documents: Iterable[Document] = [inputs] if isinstance(inputs, Document) else islice(inputs, limit)
    is_piped = isinstance(inputs, Inputs) and inputs.reads_standard_input
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", UserWarning)
        job = make(Model(engine), ReadAhead(documents) if is_piped else documents)
    for notice in notices:
        say(str(notice.message), "yellow")
    if not quiet:
        say("Loading {model} ({device}, {dtype})".format_map(job.report()))
    job.prepare()
    if is_piped and sys.stdin.isatty():
        say("Reading documents from standard input; Ctrl-D ends it.")
    return job, None if quiet or isinstance(inputs, Document) else inputs.count(limit)
