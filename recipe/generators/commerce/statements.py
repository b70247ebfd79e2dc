"""Statements of bank accounts and of credit cards."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from ..locales import some_date
from .items import page
from .layout import Pair, pair_lines, stacked, table
from .parties import REFERENCES, firm, iban, person, person_name
from .style import Style

Document = tuple[list[str], dict[str, Any]]


def bank_statement(style: Style) -> Document:
    return _statement(style, is_card=False)


def card_statement(style: Style) -> Document:
    return _statement(style, is_card=True)


def _statement(style: Style, is_card: bool) -> Document:
    start = some_date(style.random).replace(day=style.pick([1, 1, 1, 12, 16]))
    end = (start.replace(day=1) + timedelta(32)).replace(day=start.day) - timedelta(1)
    opening = style.price(300, 20000)
    is_stretch = style.chance(0.12)
    rows, transactions, change = _transactions(style, start, opening, is_card, is_stretch)
    values: dict[str, Any] = {"transactions": transactions}
    if is_stretch:
        folio = [page(style, style.random.randint(2, 5))] * style.chance(0.4)
        return folio + table(style, rows), values | style.currency_values()

    summary: list[Pair] = []
    with_sign, in_table = style.chance(0.5), style.chance(0.4)
    for key, amount in (("opening_balance", opening), ("closing_balance", opening + change)):
        if style.chance(0.9):
            values[key] = amount
            label, text = style.label(key), style.money(amount, with_sign)
            if in_table:
                row = [label, *[""] * (len(rows[0]) - 2), text]
                rows.insert(1 if key == "opening_balance" else len(rows), row)
            else:
                summary.append((label, text))
    if style.chance(0.3):
        for key, side in (("total_credits", "credit"), ("total_debits", "debit")):
            values[key] = style.rounded(sum(row[side] or 0 for row in transactions))
            summary.insert(len(summary) - 1, (style.label(key), style.money(values[key], with_sign)))
    if is_card:
        values |= {"minimum_payment": style.price(20, 90), "credit_limit": style.rounded(25000 * style.scale)}
        for key in ("minimum_payment", "credit_limit"):
            if style.chance(0.75):
                summary.append((style.label(key), style.money(values[key], with_sign)))
            else:
                del values[key]
    head = _head(style, values, start, end, is_card)
    body = style.shuffled([pair_lines(style, summary), table(style, rows)])
    return stacked(style, [head, *body]), values | style.currency_values()


def _head(style: Style, values: dict[str, Any], start: date, end: date, is_card: bool) -> list[str]:
    holder = person(style) if style.chance(0.7) else firm(style)
    bank = style.word("bank").replace("~", style.word("brand"))
    values["bank_name"] = style.printed(bank) if style.chance(0.88) else None
    facts = []
    if is_card or style.country in ("US", "IN") or style.chance(0.4):
        patterns = (
            "**** **** **** ####|%### XXXX XXXX ####" if is_card else "%#######|####-####-##|00%########"
        )
        values["account_number"] = style.code(patterns)
        facts.append((style.label("card_number" if is_card else "bank_account"), values["account_number"]))
    else:
        values["account_number"] = iban(style)
        facts.append(("IBAN", values["account_number"]))
    if style.chance(0.8):
        values |= {"period_start": start, "period_end": end}
        facts.append((style.label("statement_period"), f"{style.date(start)} - {style.date(end)}"))
    for key, days, chance in (("statement_date", 2, 0.4), ("due_date", 24, 0.8 * is_card)):
        if style.chance(chance):
            values[key] = end + timedelta(days)
            facts.append((style.label(key), style.date(values[key])))
    if style.chance(0.3):
        facts.append((style.label("branch"), style.code("##-##-##|%###|0%#######")))
    if style.chance(0.3):
        values["currency"] = style.currency
        facts.append((style.label("currency"), style.currency))
    addressee = holder.block(style.label("holder") * style.chance(0.5), address=0.5, details=0)
    values |= {f"holder_{key}": value for key, value in holder.shown.items()}
    top = [[values["bank_name"]] if values["bank_name"] else [], [style.label("statement")]]
    rest = [addressee, pair_lines(style, style.shuffled(facts))]
    return stacked(style, style.shuffled(top) + style.shuffled(rest), 0.35)


def _transactions(
    style: Style, start: date, opening: Decimal, is_card: bool, is_stretch: bool
) -> tuple[list[list[str]], list[dict[str, Any]], Decimal]:
    form = style.pick(
        ["card"] if is_card else ["signed", "signed", "plus", "trailing", "marked", "split", "split"]
    )
    # Once empty cells are lost, only the running balance tells a debit from a credit.
    has_balance = form == "split" or (not is_card and style.chance(0.55))
    columns = ["day", *["value_date"] * style.chance(0.2), "details", *["reference"] * style.chance(0.2)]
    columns += ["debit", "credit"] if form == "split" else ["signed_amount"]
    columns += ["balance"] * has_balance
    rows = [[style.label(column) for column in columns]]
    transactions = []
    balance = opening
    count = style.row_count() + 1 + 2 * is_stretch
    for offset in sorted(style.random.choices(range(26), k=count)):
        is_credit = style.chance(0.12 if is_card else 0.3)
        size = style.price(30, 4000) if is_credit and not is_card else style.price(2, 700)
        amount = size if is_credit != is_card else -size
        balance += amount
        day = start + timedelta(offset)
        description = _description(style, is_credit, is_card)
        reference = style.code(REFERENCES)
        cells = {
            "day": style.date(day),
            "value_date": style.date(day + timedelta(style.pick([0, 1, 2]))),
            "details": description,
            "reference": reference,
            "debit": "" if is_credit else style.number(size),
            "credit": style.number(size) if is_credit else "",
            "signed_amount": _signed(style, form, amount),
            "balance": style.number(balance),
        }
        rows.append([cells[column] for column in columns])
        side = "credit" if is_credit else "debit"
        row = {"date": day, "description": description, "amount": amount, "size": size, "type": side}
        row |= {"debit": None, "credit": None, side: size, "balance": balance if has_balance else None}
        transactions.append(row | {"reference": reference if "reference" in columns else None})
    return rows, transactions, balance - opening


def _signed(style: Style, form: str, amount: Decimal) -> str:
    marks = (" H", " S") if style.language == "de" else (" CR", " DR")
    plus, minus = {
        "plus": ("+{}", "-{}"),
        "trailing": ("{}+", "{}-"),
        "marked": ["{}" + m for m in marks],
    }.get(form, ("{}", "-{}"))
    return (plus if amount > 0 else minus).format(style.number(abs(amount)))


def _description(style: Style, is_credit: bool, is_card: bool) -> str:
    shop = firm(style, style.pick(["groceries_firm", "dishes_firm", "firm"])).name
    if is_card:
        place = style.filled(style.pick(["", " #%##", " *?#??#"]))
        return style.printed(style.word("card_credit") if is_credit else shop.upper() + place)
    text = style.filled(style.word("money_in" if is_credit else "money_out"))
    return style.printed(text.replace("<", shop).replace(">", person_name(style)))
