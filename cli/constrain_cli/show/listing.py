"""Showing what would be read, on standard output."""

import sys
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

import typer

from constrain.documents import Document, Inputs
from constrain.documents.paths import Skipped
from constrain.results.record import kept_json
from constrain_cli.display import harmless, say, write_line
from constrain_cli.status import SOME_FAILED

if TYPE_CHECKING:
    from constrain.runtime.model.checkpoint import Checkpoint


def show_text(inputs: Inputs, limit: int | None) -> None:
    has_failed = False
    for document in islice(inputs, limit):
        line: dict[str, Any] = {"id": document.id, "text": document.text}
        if problem := document.check():
            line |= {"text": None, "error": vars(problem)}
            say(f"{document.place}: {problem.message}", "yellow")
            has_failed = True
        extras = {"pictures": len(document.pictures), "unread": document.unread, "columns": document.kept}
        write_line(
            sys.stdout.buffer, kept_json(line | {name: value for name, value in extras.items() if value})
        )
    if inputs.skipped:
        say(f"Files skipped: {len(inputs.skipped):,}, such as {': '.join(inputs.skipped[0])}.")
    if has_failed:
        raise typer.Exit(SOME_FAILED)


def show_dry_run(
    documents: Iterable[Document], skipped: Iterable[Skipped], checkpoint: "Checkpoint | None"
) -> tuple[int, int]:
    """Returns the counts of bad documents and of all. Without a checkpoint, sizes are in characters."""

    def show(*cells: str) -> None:
        shown = (harmless(cell).replace("\n", "\\n").replace("\t", "\\t") for cell in cells)
        write_line(sys.stdout.buffer, "\t".join(shown).rstrip())

    sizes, errors, skips = [], 0, 0
    for document in documents:
        if problem := document.check():
            show("error", "", document.id, f"{problem.code}: {problem.message}")
            errors += 1
            continue
        size, notes = len(document.text), [*document.unread]
        if checkpoint:
            seen = sum(len(checkpoint.vision.tokens(picture)) for picture in document.pictures)
            size = len(checkpoint.encode(document.text)) + seen
            if size >= checkpoint.context:
                notes.insert(0, "longer than the context")
        sizes.append(size)
        show("read", str(sizes[-1]), document.id, "; ".join(notes))
    for name, cause in skipped:
        show("skip", "", name, cause)
        skips += 1
    unit = f"tokens of {checkpoint.name}" if checkpoint else "characters"
    say(f"{len(sizes):,} to read, with {sum(sizes):,} {unit}; {errors:,} in error; {skips:,} skipped.")
    return errors, errors + len(sizes)
