"""Payslips, with their earnings and deductions."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from ..locales import some_date
from .layout import pair_lines, stacked, table
from .parties import REFERENCES, firm, person_name
from .style import Style, words_of


def payslip(style: Style) -> tuple[list[str], dict[str, Any]]:
    end = some_date(style.random).replace(day=1) - timedelta(1)
    employer = firm(style)
    values: dict[str, Any] = {"employer": employer.name, "employee": person_name(style)}
    facts = [(style.label("employee"), values["employee"])]
    for key, text in (
        ("employee_id", style.code(REFERENCES)),
        ("job_title", style.printed(style.word("role"))),
    ):
        if style.chance(0.65):
            values[key] = text
            facts.append((style.label(key), text))
    if style.chance(0.75):
        values |= {"period_start": end.replace(day=1), "period_end": end}
        facts.append((style.label("pay_period"), f"{style.date(end.replace(day=1))} - {style.date(end)}"))
    if style.chance(0.7):
        values["pay_date"] = end + timedelta(style.random.randint(-4, 5))
        facts.append((style.label("pay_date"), style.date(values["pay_date"])))
    # Figures for the year so far are the usual distractor.
    months = end.month if end.month > 1 and style.chance(0.4) else 0
    base = style.price(1500, 7000)
    extras = _entries(style, "earning", base, style.random.randint(0, 3))
    earnings = [(style.word("base_pay"), base), *extras]
    deductions = _entries(style, "deduction", base, style.random.randint(1, 4))
    tables = []
    for key, sum_key, entries in (
        ("earnings", "gross_pay", earnings),
        ("deductions", "deducted", deductions),
    ):
        values[key] = [{"description": style.printed(name), "amount": amount} for name, amount in entries]
        lines = [(entry["description"], entry["amount"]) for entry in values[key]]
        if style.chance(0.85):
            values[sum_key] = sum(amount for _, amount in entries)
            lines.append((style.label(sum_key), values[sum_key]))
        rows = [
            [style.label(key), style.label("signed_amount"), *[style.label("year_to_date")] * bool(months)]
        ]
        rows += [[name, style.number(x), *[style.number(x * months)] * bool(months)] for name, x in lines]
        tables.append(table(style, rows))
    values["net_pay"] = sum(amount for _, amount in earnings) - sum(amount for _, amount in deductions)
    net = pair_lines(style, [(style.label("net_pay"), style.money(values["net_pay"], style.chance(0.7)))])
    top = style.shuffled([employer.block(address=0.5, details=0.1), [style.label("payslip")]])
    beside = 0.4 if len(tables[0]) >= len(tables[1]) else 0  # or a lone deduction would slide to the left
    blocks = [*top, pair_lines(style, style.shuffled(facts)), stacked(style, tables, beside), net]
    return stacked(style, blocks), values | style.currency_values()


def _entries(style: Style, pool: str, base: Decimal, count: int) -> list[tuple[str, Decimal]]:
    names = style.random.sample(words_of(style.language)[pool], count)
    return [(name, style.rounded(base * style.random.randint(10, 150) / 1000)) for name in names]
