"""From a command's options to its documents, examples and constraint."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from constrain import documents
from constrain.documents import Document, Example, Inputs, read_documents, read_examples
from constrain.documents.labels import read_labels
from constrain.documents.list_fields import column_for
from constrain.documents.name_lists import NameList
from constrain.errors import ConstraintError, InputError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.results.store import StoredRun, is_run, read_records
from constrain.results.store.rereading import with_examples
from constrain.schema import Json, JsonSchema, Tools, load_schema
from constrain.schema.check import ignored_keywords
from constrain.schema.files import read_text
from constrain.schema.subjects import declared_subjects
from constrain.schema.verbatim import SchemaNode
from constrain_cli.display import say
from constrain_cli.options import ReadFlags, SelectionFlags

_LABEL_FILES = (".txt", ".csv", ".tsv", ".xlsx", ".json", ".yaml", ".yml")


def chosen_inputs(
    names: list[str] | None, choosing: SelectionFlags, reading: ReadFlags, **more: Any
) -> Inputs:
    listed: list[str] = []
    if choosing.files_from:
        for line in read_documents(choosing.files_from, input_format="lines", encoding=reading.encoding):
            if line.problem:
                raise InputError(f"{line.place}: {line.problem.message}")
            listed += filter(None, line.text.split("\0"))  # as `find -print0` writes them
        if not listed and not names:
            raise InputError(f"{choosing.files_from}: it lists no files")
    inputs = read_documents(
        *([*(names or ()), *listed] or ["-"]),
        include=choosing.include or (),
        exclude=choosing.exclude or (),
        **vars(chosen_reading(reading)) | more,
    )
    inputs.check()
    return inputs


def chosen_reading(reading: ReadFlags) -> documents.ReadOptions:
    options = {name: value for name, value in vars(reading).items() if value is not None}
    kept = [name.strip() for given in reading.keep_columns or () for name in given.split(",")]
    options["keep_columns"] = kept
    return documents.ReadOptions(**options)


def chosen_labels(given: str | Path, encoding: str) -> Mapping[str, str]:
    """An existing file wins over a list."""
    if "," not in str(given) or os.path.exists(given) or Path(given).suffix.lower() in _LABEL_FILES:  # noqa: PTH110
        return read_labels(given, encoding)
    return dict.fromkeys(filter(None, map(str.strip, str(given).split(","))), "")


def chosen_examples(source: str | None, data_column: str, reading: ReadFlags) -> list[Example]:
    if not source:
        return []
    if is_run(source) and (
        checked := [record for record in read_records(source) if record.checked and record.is_valid]
    ):
        return [example for _, example in with_examples(StoredRun(source), checked)]
    options: dict[str, Any] = {name: value for name, value in vars(reading).items() if name.startswith("ocr")}
    # The examples are often rows of a table like the input, so its text columns are tried on them first.
    if reading.text_columns and not Path(source).is_dir():
        first = next(
            iter(read_documents(source, text_columns=reading.text_columns, encoding=reading.encoding)), None
        )
        options["text_columns"] = reading.text_columns if first and not first.problem else None
    return read_examples(source, reading.encoding, data_column=data_column, **options)


def files_named(*names: str | Path | None) -> list[Path]:
    """The files that these options may name. For `models.py:Invoice`, that is `models.py`."""
    parts = (part for name in names if name for part in (str(name), str(name).rpartition(":")[0]))
    return [Path(part) for part in parts if os.path.isfile(part)]  # noqa: PTH113  # pathlib's raises on a long name


def chosen_constraint(encoding: str, **options: Any) -> JsonSchema | Regex | Grammar | Choices:
    """The constraint of the one option that was given."""
    readers: dict[str, Callable[[Any], JsonSchema | Regex | Grammar | Choices]] = {
        "schema": load_schema,
        "regex": Regex,
        "grammar": _grammar,
        "choices": lambda path: Choices(chosen_labels(path, encoding)),
        "tools": Tools,
        "json": lambda _: Json(),
    }
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) != 1:
        names = ", ".join(f"--{name}" for name in given or readers)
        raise InputError(f"give {'only ' if given else ''}one of {names}")
    constraint = readers[given[0]](options[given[0]])
    check_early(constraint)
    if isinstance(constraint, JsonSchema) and (subjects := declared_subjects(constraint)):
        say(
            f"These formats have no effect here, since only `extract` checks them: {', '.join(subjects)}.",
            "yellow",
        )
    return constraint


def check_early(constraint: JsonSchema | Regex | Grammar | Choices) -> None:
    """Finds a bad constraint before torch is imported, which takes seconds."""
    constraint.lower()
    if isinstance(constraint, JsonSchema) and (ignored := ignored_keywords(constraint)):
        say(
            f"These keywords have no effect here: {', '.join(ignored[:10])}. `constrain check` says why.",
            "yellow",
        )


def check_lists(schema: JsonSchema | None, lists: Iterable[NameList]) -> None:
    """Finds a list that has no field, before torch is imported."""
    if schema:
        for listed in lists:
            column_for(SchemaNode.root(schema.normal_form), listed.key)


def say_unused(cause: str, **options: object) -> None:
    for name in filter(options.get, options):
        say(f"--{name.replace('_', '-')} has no effect: {cause}.", "yellow")


def _grammar(path: Path) -> Grammar:
    try:
        return Grammar(read_text(path), name=str(path))
    except ConstraintError as error:
        raise ConstraintError(f"{path}: {error}") from None


def prompt_source(
    arguments: list[str], inputs: list[str], choosing: SelectionFlags, reading: ReadFlags
) -> Inputs | Document:
    """The one prompt, or the many of `--inputs`."""
    if inputs or choosing.files_from:
        # The shell turns `--inputs *.txt` into one value and some arguments. One may be a long prompt, for
        # which Path.exists would raise.
        if strays := [name for name in arguments if not os.path.exists(name)]:  # noqa: PTH110
            raise InputError(
                f"{strays[0]!r} is no file: with --inputs, what all prompts share goes in --instructions"
            )
        return chosen_inputs([*inputs, *arguments], choosing, reading)
    if len(arguments) != 1:
        raise InputError("give one PROMPT, in quotes, or --inputs")
    text = arguments[0]
    if text == "-":
        (piped,) = read_documents("-", encoding=reading.encoding, input_format="text")
    prompt = (
        Document("prompt", piped.text, problem=piped.problem) if text == "-" else Document("prompt", text)
    )
    if problem := prompt.check():
        raise InputError(
            "the prompt is empty" if problem.code == "empty" else f"the prompt: {problem.message}"
        )
    return prompt
