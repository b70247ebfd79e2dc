"""The commands that run a model. Heavy imports wait until a command runs, so `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import constrain
from constrain_cli import options as shared

Examples = Annotated[
    str | None,
    Option(help='Known answers: "text" and "data" in a table or JSONL, or a folder with .json answers.'),
]


def extract(
    *,
    inputs: shared.Inputs = None,
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    schema_column: Annotated[
        str | None, Option(help="The column with each row's own schema. --schema serves rows without one.")
    ] = None,
    ground: Annotated[
        bool | None,
        Option(
            "--ground/--no-ground",
            help="Allow only values that the document contains.",
            show_default="unless --endpoint",
        ),
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        Option(help="Of dates such as 03/04/25.", show_default="from the document"),
    ] = None,
    repair: Annotated[int, Option(help="More tries where a Pydantic class's validators object.", min=0)] = 0,
    allow_none: Annotated[
        bool, Option("--allow-none", help="Give no_match for a document of another kind.")
    ] = False,
    split: Annotated[Literal["page"] | None, Option(help="A record for each page.")] = None,
    instructions: shared.Instructions = None,
    examples: Examples = None,
    data_column: shared.DataColumn = "data",
    writing: shared.Writing,
    choice: shared.ModelChoice,
    spreading: shared.Spreading,
    decoding: shared.Decoding,
    choosing: shared.Choosing,
    reading: shared.Reading,
) -> None:
    """Write one valid JSON record per document."""
    from constrain.jobs.prompt import worked_examples
    from constrain_cli.prepare import check_early, chosen_examples, chosen_inputs, files_named
    from constrain_cli.run import Task, run
    from constrain_cli.status import starting

    with starting():
        if schema is None and schema_column is None:
            raise constrain.InputError("give --schema, or --schema-column if each row has its own")
        documents = chosen_inputs(inputs, choosing, reading, schema_column=schema_column)
        worked = chosen_examples(examples, data_column, reading)
        loaded = None if schema is None else constrain.load_schema(schema)
        if loaded:
            check_early(loaded)
            worked_examples(loaded, worked)
    asked = {
        "schema_column": schema_column,
        "instructions": instructions,
        "examples": worked,
        "ground": not choice.endpoint if ground is None else ground,
        "date_order": date_order,
        "allow_none": allow_none,
        **vars(decoding),
    }
    task = Task(
        lambda model, given: model.extract(loaded, given, repair=repair, **asked),
        {"command": "extract", "split": split, **asked},
        loaded,
        files_named(schema, examples),
    )
    run(task, documents, choosing.limit, choice, spreading, writing)


def classify(
    *,
    inputs: shared.Inputs = None,
    choices: Annotated[
        Path, Option(help="The labels: one a line, with any description after a tab; or CSV, XLSX or JSON.")
    ],
    ranker: Annotated[
        Literal["none", "embedding", "both"] | None,
        Option(
            help="The language model alone, the embedding model alone, or the two joined.",
            show_default="both; none with --endpoint",
        ),
    ] = None,
    embedding_model: Annotated[
        list[str] | None,
        Option(
            help="A hub name or a folder; repeat it to join several.", show_default="two multilingual ones"
        ),
    ] = None,
    top: Annotated[int, Option(help="List this many of the best labels in alternatives.", min=0)] = 0,
    multi: Annotated[bool, Option("--multi", help="Give a list of all the labels that apply.")] = False,
    min_confidence: Annotated[float, Option(help="Mark a label below this for review.", min=0, max=1)] = 0.0,
    other: Annotated[str | None, Option(metavar="LABEL", help="The answer when no label fits.")] = None,
    instructions: shared.Instructions = None,
    examples: Examples = None,
    data_column: shared.DataColumn = "data",
    max_tokens: Annotated[int | None, Option(hidden=True)] = None,
    temperature: Annotated[float | None, Option(hidden=True)] = None,
    seed: Annotated[int | None, Option(hidden=True)] = None,
    writing: shared.Writing,
    choice: shared.ModelChoice,
    spreading: shared.Spreading,
    choosing: shared.Choosing,
    reading: shared.Reading,
) -> None:
    """Give each document one of your labels."""
    from constrain.jobs.classify.labels import ClassifyOptions, LabelSet
    from constrain_cli.prepare import chosen_examples, chosen_inputs, files_named, say_unused
    from constrain_cli.run import Task, run
    from constrain_cli.status import starting

    ranker = ranker or ("none" if choice.endpoint else "both")
    with starting():
        documents = chosen_inputs(inputs, choosing, reading, pictures=False)
        options = ClassifyOptions(
            ranker=ranker,
            embedding_models=embedding_model or (),
            top=top,
            multi=multi,
            min_confidence=min_confidence,
            other=other,
            instructions=instructions,
            examples=chosen_examples(examples, data_column, reading),
        )
        labels = LabelSet(constrain.read_labels(choices, reading.encoding), options)
    say_unused(
        "classify takes the likeliest label, whole", max_tokens=max_tokens, temperature=temperature, seed=seed
    )
    say_unused("classify reads text", pictures=reading.pictures)
    say_unused(
        f"the ranker is {ranker}",
        model=ranker == "embedding" and choice.model,
        embedding_model=ranker == "none" and embedding_model,
    )
    task = Task(
        lambda model, given: model.classify_among(labels, given),
        {"command": "classify", "labels": [labels.names, labels.descriptions], **vars(options)},
        None,
        files_named(choices, examples),
    )
    run(task, documents, choosing.limit, choice, spreading, writing)


def generate(
    *,
    prompts: Annotated[
        list[str] | None, Argument(metavar="[PROMPT]", help="What to ask; - reads it from standard input.")
    ] = None,
    schema: Annotated[str | None, Option(help=shared.SCHEMA_HELP)] = None,
    regex: Annotated[str | None, Option(help="An ECMA-262 pattern for the whole answer.")] = None,
    grammar: Annotated[Path | None, Option(help="A GBNF file.")] = None,
    choices: Annotated[Path | None, Option(help="A file with one label a line.")] = None,
    tools: Annotated[Path | None, Option(help="A file of OpenAI or Anthropic tool definitions.")] = None,
    json_mode: Annotated[bool, Option("--json", help="Any JSON object.")] = False,
    inputs: Annotated[
        list[str] | None, Option(help=f"Prompts, for a record each, in place of PROMPT. {shared.INPUTS_HELP}")
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Show the likeliest tokens of each step, before and after the mask.")
    ] = False,
    instructions: shared.Instructions = None,
    writing: shared.Writing,
    choice: shared.ModelChoice,
    spreading: shared.Spreading,
    decoding: shared.Decoding,
    choosing: shared.Choosing,
    reading: shared.Reading,
) -> None:
    """Answer a prompt within a schema, a pattern, a grammar, some labels or some tools."""
    from constrain_cli.prepare import chosen_constraint, files_named, prompt_source
    from constrain_cli.run import Task, run
    from constrain_cli.status import starting

    with starting():
        if explain and spreading.ray:
            raise constrain.InputError("Ray cannot honour --explain")
        constraint = chosen_constraint(
            reading.encoding,
            schema=schema,
            regex=regex,
            grammar=grammar,
            choices=choices,
            tools=tools,
            json=json_mode,
        )
        source = prompt_source(prompts or [], inputs or [], choosing, reading)
    task = Task(
        lambda model, given: model.generate_records(
            constraint, given, instructions=instructions, explain=explain, **vars(decoding)
        ),
        {"command": "generate", "instructions": instructions, **vars(decoding)},
        constraint,
        files_named(schema, grammar, choices, tools),
    )
    run(task, source, choosing.limit, choice, spreading, writing)
