"""The commands that run a model. Heavy imports wait until a command runs, so `--help` is quick."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import constrain
from constrain.jobs.options import ClassifyOptions, DecodingOptions, ExtractOptions, GenerateOptions
from constrain_cli import options as shared
from constrain_cli.status import starting


def extract(
    *,
    inputs: shared.Inputs = None,
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    watch: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Keep running, and take this folder's files as they arrive."),
    ] = None,
    own: Annotated[shared.Flags, ExtractOptions],
    data_column: shared.DataColumn = "data",
    writing: shared.OutputFlags,
    choice: shared.ModelChoice,
    spreading: shared.DistributionFlags,
    decoding: Annotated[shared.Flags, DecodingOptions],
    choosing: shared.SelectionFlags,
    reading: shared.ReadFlags,
) -> None:
    """Write one valid JSON record per document."""
    from constrain.documents import Inputs
    from constrain.documents.name_lists import name_lists
    from constrain.jobs.prompts.instructions import worked_examples
    from constrain.jobs.sources import learned_constraint
    from constrain.results.learned import Learned
    from constrain_cli import watch as watching
    from constrain_cli.prepare import (
        check_early,
        check_lists,
        chosen_examples,
        chosen_inputs,
        chosen_reading,
        files_named,
    )
    from constrain_cli.run import JobSpec, run

    with starting():
        column, examples = own.get("schema_column"), own.pop("examples", None)
        learned = None if schema or choice.endpoint else Learned.read(choice.model)
        if schema is None and column is None and not learned:
            raise constrain.InputError("give --schema, or --schema-column if each row has its own")
        if watch and (inputs or choosing.files_from):
            raise constrain.InputError("--watch takes its files from its folder, so name no other input")
        documents = (
            Inputs([], replace(chosen_reading(reading), schema_column=column))
            if watch
            else chosen_inputs(inputs, choosing, reading, schema_column=column)
        )
        own["match"] = lists = name_lists(own.get("match", ()), reading.encoding)
        options = ExtractOptions(**own, **decoding, examples=chosen_examples(examples, data_column, reading))
        loaded = None if schema is None else constrain.load_schema(schema)
        if learned:
            loaded = constrain.load_schema(learned_constraint(learned, options))
        if loaded:
            check_early(loaded)
            check_lists(loaded, lists)
            worked_examples(loaded, options.examples)  # a bad example is found before torch is imported
    spec = JobSpec(loaded, options, files_named(schema, examples, *(listed.path for listed in lists)))
    if watch:
        watching.watch(watch, spec, documents, choosing, choice, spreading, writing)
    else:
        run(spec, documents, choosing.limit, choice, spreading, writing)


def classify(
    *,
    inputs: shared.Inputs = None,
    choices: Annotated[str | None, Option(help=shared.CHOICES_HELP)] = None,
    own: Annotated[shared.Flags, ClassifyOptions],
    label_column: Annotated[
        str | None, Option(help="The label's column in a table.", show_default="data")
    ] = None,
    data_column: shared.DataColumn = "data",
    max_tokens: Annotated[int | None, Option(hidden=True)] = None,
    temperature: Annotated[float | None, Option(hidden=True)] = None,
    seed: Annotated[int | None, Option(hidden=True)] = None,
    writing: shared.OutputFlags,
    choice: shared.ModelChoice,
    spreading: shared.DistributionFlags,
    choosing: shared.SelectionFlags,
    reading: shared.ReadFlags,
) -> None:
    """Give each document one of your labels."""
    from constrain.jobs.classify.labels import LabelSet
    from constrain.jobs.sources import learned_constraint
    from constrain.results.learned import Learned
    from constrain_cli.prepare import chosen_examples, chosen_inputs, chosen_labels, files_named, say_unused
    from constrain_cli.run import JobSpec, run

    with starting():
        examples = own.pop("examples", None)
        documents = chosen_inputs(inputs, choosing, reading, pictures=False)
        options = ClassifyOptions(**own, examples=chosen_examples(examples, data_column, reading))
        if choices:
            labels = LabelSet(chosen_labels(choices, reading.encoding), options)
        elif learned := Learned.read(choice.model):
            labels = LabelSet(learned_constraint(learned, options), options)
        else:
            raise constrain.InputError("give --choices")
    say_unused(
        "classify takes the likeliest label, whole", max_tokens=max_tokens, temperature=temperature, seed=seed
    )
    say_unused("classify reads text", pictures=reading.pictures)
    say_unused(
        f"the ranker is {options.ranker}",
        model=options.ranker == "embedding" and choice.model,
        embedding_model=options.ranker == "none" and options.embedding_model,
    )
    spec = JobSpec(labels, options, files_named(choices, examples), label_column)
    run(spec, documents, choosing.limit, choice, spreading, writing)


def generate(
    *,
    prompts: Annotated[
        list[str] | None, Argument(metavar="[PROMPT]", help="What to ask; - reads it from standard input.")
    ] = None,
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    regex: Annotated[str | None, Option(help="An ECMA-262 pattern for the whole answer.")] = None,
    grammar: Annotated[Path | None, Option(help="A GBNF file.")] = None,
    choices: Annotated[str | None, Option(help=shared.CHOICES_HELP)] = None,
    tools: Annotated[Path | None, Option(help="A file of OpenAI or Anthropic tool definitions.")] = None,
    json_mode: Annotated[bool, Option("--json", help="Any JSON object.")] = False,
    inputs: Annotated[
        list[str] | None, Option(help=f"Prompts, for a record each, in place of PROMPT. {shared.INPUTS_HELP}")
    ] = None,
    own: Annotated[shared.Flags, GenerateOptions],
    writing: shared.OutputFlags,
    choice: shared.ModelChoice,
    spreading: shared.DistributionFlags,
    decoding: Annotated[shared.Flags, DecodingOptions],
    choosing: shared.SelectionFlags,
    reading: shared.ReadFlags,
) -> None:
    """Answer a prompt within a schema, a pattern, a grammar, some labels or some tools."""
    from constrain_cli.prepare import chosen_constraint, files_named, prompt_source
    from constrain_cli.run import JobSpec, run

    with starting():
        options = GenerateOptions(**own, **decoding)
        given = {"schema": schema, "regex": regex, "grammar": grammar, "choices": choices, "tools": tools}
        constraint = chosen_constraint(reading.encoding, **given, json=json_mode)
        source = prompt_source(prompts or [], inputs or [], choosing, reading)
    spec = JobSpec(constraint, options, files_named(schema, grammar, choices, tools))
    run(spec, source, choosing.limit, choice, spreading, writing)
