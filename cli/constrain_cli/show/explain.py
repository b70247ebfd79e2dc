"""Showing what the mask did at each step."""

from rich import box
from rich.table import Table
from rich.text import Text

from constrain.automaton import Vocabulary
from constrain.results import Record
from constrain_cli.display import console, harmless

_NOTES = {"forced": "forced", "closing": "added to close it"}


def show_steps(record: Record, vocabulary: Vocabulary) -> None:
    table = Table(
        "Step", "Token", "Before mask", "After mask", "", title=Text(harmless(record.id)), box=box.SIMPLE_HEAD
    )
    for column in table.columns[2:4]:
        column.justify = "right"
    table.columns[1].overflow = "fold"
    for number, step in enumerate(record.steps, 1):
        if step.kind != "chosen":
            table.add_row(str(number), _quoted(step.text), "", "", _NOTES[step.kind], style="cyan")
        for row, (token, before, after, allowed) in enumerate(step.candidates):
            spelled = vocabulary.spelling(token)
            name = "(end)" if token in vocabulary.end_tokens else "(special)"
            note, style = (
                ("chosen", "bold") if token == step.token else ("", "") if allowed else ("masked", "dim")
            )
            shares = (f"{before:.1%}", f"{after:.1%}" if allowed else "0")
            table.add_row(
                "" if row else str(number), _quoted(spelled) if spelled else name, *shares, note, style=style
            )
        table.add_section()
    console.print(table)


def _quoted(data: bytes) -> Text:
    return Text(repr(data.decode(errors="backslashreplace")).replace("\\\\x", "\\x"))
