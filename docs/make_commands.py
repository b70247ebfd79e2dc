"""Prints the command reference: `python docs/make_commands.py > docs/commands.md`."""

from collections.abc import Iterator
from typing import Any

import typer

from constrain_cli.app import app


def sections(command: Any, context: Any, seen: dict[str, str]) -> Iterator[str]:
    """What `--help` says. An option that an earlier command has described is only named."""
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    yield f"\n## {context.command_path}\n\n`{usage}`\n\n{command.help}"
    rows, repeated = [], []
    for name, text in filter(None, (one.get_help_record(context) for one in command.params)):
        if seen.get(name) == text:
            repeated.append(f"`{name.split()[0].rstrip(',')}`")
        else:
            seen[name] = text
            cells = (" ".join(cell.split()).replace("|", "\\|") for cell in (f"`{name}`", text))
            rows.append("| {} | {} |".format(*cells))
    if rows:
        yield "\n| Option | Meaning |\n|---|---|\n" + "\n".join(rows)
    if repeated:
        yield f"\nAs above: {', '.join(repeated)}."
    for name, inner in getattr(command, "commands", {}).items():
        yield from sections(inner, inner.context_class(inner, context, name), seen)


root: Any = typer.main.get_command(app)
print("# Commands\n\nThis page is made from `--help` by `docs/make_commands.py`.")
print("\n".join(sections(root, root.context_class(root, info_name="constrain"), {})))
