"""Getting an extraction ready, cheapest checks first and weights last."""

import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from constrain.documents import Document, Example, Inputs
from constrain.documents.read_ahead import ReadAhead
from constrain.jobs.prompt import worked_examples
from constrain.schema import load_schema
from constrain_cli.display import console, say

if TYPE_CHECKING:
    from constrain.jobs.job import Job


class ModelChoice(NamedTuple):
    name: str | None
    device: str
    dtype: str
    batch_size: int | None


def prepare_extraction(
    schema_name: str,
    inputs: Inputs,
    limit: int | None,
    choice: ModelChoice,
    quiet: bool,
    examples: Sequence[Example],
    **options: Any,
) -> tuple["Job", int | None]:
    """The job, and how many documents it has if that is known."""
    schema = load_schema(schema_name)
    schema.lower()  # before torch, whose import alone takes seconds
    worked_examples(schema, examples)

    import transformers

    from constrain.jobs.model import Model
    from constrain.runtime.engine import Engine

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    if quiet or not console.is_terminal:
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    engine = Engine(*choice)
    documents: Iterable[Document] = islice(inputs, limit)
    if inputs.reads_standard_input:
        documents = ReadAhead(documents)
    job = Model(engine).extract(schema, documents, examples=examples, **options)
    if not quiet:
        say("Loading {model} ({device}, {dtype})".format_map(engine.description()))
    engine.loop()
    if inputs.reads_standard_input and sys.stdin.isatty():
        say("Reading documents from standard input; Ctrl-D ends it.")
    return job, None if quiet else inputs.count(limit)
