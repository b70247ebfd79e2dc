"""Prose and figures around the values of an invoice, which no field asks for."""

from typing import Any

from .layout import labelled
from .style import Style, words_of


def clutter(style: Style, values: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The lines near the sums, and those at the foot of the page."""
    words = words_of(style.language)
    if not style.is_cluttered or "small_print" not in words:
        return [], []
    near = []
    if style.chance(0.35):
        near.append(labelled(style, style.label("old_balance"), style.money(style.price(20, 3000))))
    if "due_date" in values and values.get("amount_due") and style.chance(0.6):
        text = style.word("remit").replace("<", style.money(values["amount_due"]))
        near.append(text.replace(">", style.date(values["due_date"])))
    foot = []
    for text in style.random.sample(words["small_print"], style.pick([1, 2, 2, 3])):
        text = style.printed(text if "% " in text else style.filled(text))
        if "<" in text:
            fee = style.pick([5000, 10000, 150000] if "apital" in text.lower() else [5, 15, 40])
            text = text.replace("<", style.money(style.rounded(fee * style.scale)))
        foot.append(text)
    return near, foot
