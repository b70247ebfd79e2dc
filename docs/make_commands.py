"""Prints the command reference: `python docs/make_commands.py > docs/commands.md`."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import typer

from constrain_cli.app import app
from constrain_cli.options import INPUTS_HELP, SCHEMA_HELP

SHARED_TEXTS = {SCHEMA_HELP: "A schema, as in `extract`.", INPUTS_HELP: "Inputs, as in `extract`."}
SHORTEST_RANGE = 4

Option = tuple[str, str]  # its name and its help


def described(command: Any, context: Any) -> Iterator[Option]:
    """Each option's name and help, without the bounds, which the error for a wrong value gives."""
    for name, text in filter(None, (param.get_help_record(context) for param in command.params)):
        text = re.sub(r"; [\d.<=]*x[<>]=[\d.]+(?=]$)|\s*\[x>=[\d.]+]$", "", " ".join(text.split()))
        text = re.sub(r"\[default: \((.*)\)]$", r"[default: \1]", text)
        yield name.replace(" range>", ">"), text


def ranges(places: list[int], flags: list[str]) -> Iterator[str]:
    """The flags at these places. Those that follow each other are named by the first and the last."""
    for _, pairs in groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0]):
        run = [flags[place] for _, place in pairs]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) >= SHORTEST_RANGE else run


def flag(option: Option) -> str:
    return f"`{option[0].split()[0].rstrip(',')}`"


def sections(command: Any, context: Any, seen: dict[str, str], of_extract: list[Option]) -> Iterator[str]:
    """What `--help` says. An option that an earlier command has described is only named."""
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    yield f"\n## {context.command_path}\n\n`{usage}`\n\n{command.help}"
    rows, places, repeated = [], [], []
    for option in described(command, context):
        name, text = option
        if option in of_extract:
            places.append(of_extract.index(option))
            continue
        if seen.get(name) == text:
            repeated.append(flag(option))
            continue
        seen[name] = text
        if context.info_name == "extract":
            of_extract.append(option)
        else:
            for shared, reference in SHARED_TEXTS.items():
                text = text.replace(shared, reference)
        rows.append("| {} | {} |".format(*(cell.replace("|", "\\|") for cell in (f"`{name}`", text))))
    if rows:
        yield "\n| Option | Meaning |\n|---|---|\n" + "\n".join(rows)
    if places:
        yield f"\nAs in `extract`: {', '.join(ranges(places, [*map(flag, of_extract)]))}."
    if repeated:
        yield f"\nAs above: {', '.join(repeated)}."
    for name, inner in getattr(command, "commands", {}).items():
        yield from sections(inner, inner.context_class(inner, context, name), seen, of_extract)


root: Any = typer.main.get_command(app)
print("# Commands\n\nThis page is made from `--help` by `docs/make_commands.py`.")
print("A range such as `-o` to `-q` stands for those rows of the table for `extract`.")
print("\n".join(sections(root, root.context_class(root, info_name="constrain"), {}, [])))
