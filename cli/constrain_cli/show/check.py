"""Showing what becomes of a schema's keywords, on standard output."""

import json
from collections import Counter
from dataclasses import asdict
from typing import get_args

from rich.console import Console
from rich.text import Text

from constrain.schema.check import Check, Verdict

_ORIGINS = {"schema": "in the schema", "given": "from --rule", "inferred": "inferred from the keys"}
_STYLES = {
    "enforced": "green",
    "narrowed": "yellow",
    "checked": "green",
    "refused": "red",
    "ignored": "yellow",
}


def show_check(check: Check, as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(check), indent=2))
        return
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    width = max((len(finding.keyword) for finding in check.findings), default=0)
    # What needs attention comes last, where it stays on the screen.
    order = ("enforced", "checked", "narrowed", "ignored", "refused")
    for finding in sorted(check.findings, key=lambda finding: order.index(finding.verdict)):
        note = finding.note and f": {finding.note}"
        line = f"  {finding.keyword:{min(width, 24)}}  {finding.pointer}{note}"
        console.print(Text.assemble((f"{finding.verdict:8}", _STYLES[finding.verdict]), line))
    for rule in check.rules:
        console.print(Text.assemble((f"{'rule':8}", "cyan"), f"  {rule.text}  ({_ORIGINS[rule.origin]})"))
    for found in check.formats:
        line = f"  {found.field}: {found.format}, {found.effect}  ({_ORIGINS['inferred']})"
        console.print(Text.assemble((f"{'format':8}", "cyan"), line))
    counts = Counter(finding.verdict for finding in check.findings)
    console.print(
        "\nKeywords: "
        + ", ".join(
            f"{counts[verdict]:,} {verdict}"
            for verdict in get_args(Verdict)
            if counts[verdict] or verdict != "checked"
        )
    )
    if check.smallest is not None:
        console.print(f"Compiled in {check.compile_ms:g} ms\nSmallest valid record: {check.smallest}")
