"""Billing papers of a few lines, which hold the hard parts of a long one for few tokens."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from ..locales import some_date
from .invoices import Document, document_number
from .items import product_name
from .layout import joined, labelled, pair_lines, table
from .parties import LONG_IDS, REFERENCES, Party, firm, iban, person
from .style import Style
from .totals import Totals, tax_rates


def invoice(style: Style) -> Document:
    values: dict[str, Any] = {}
    body = _heading(style, "invoice", some_date(style.random), values)
    totals = Totals(style)
    sums = {rate: _amount(style) for rate in tax_rates(style, mixed=0.45)}
    totals.add_up(sums, {"discount": 0.15, "coupon": 0.12, "shipping": 0.2}, 0)
    if style.chance(0.5 if style.language in ("ja", "zh") else 0.08):
        totals.add_cash()
    body += pair_lines(style, totals.pairs, 0.85)
    return _with_parties(style, body, values), values | totals.values


def notice(style: Style) -> Document:
    """All but a plain invoice mention an earlier one, before or after their own number."""
    kind = style.pick(["invoice", "corrected_invoice", "credit_note", "credit_note", "reminder", "reminder"])
    day, issuer = some_date(style.random), firm(style).name
    values: dict[str, Any] = {"document_type": kind, "issuer": issuer}
    own = _heading(style, kind, day, values)
    earlier = day - timedelta(style.random.randint(9, 80))
    number = document_number(style, "purchase_order" if kind == "invoice" else "invoice", earlier)
    if kind == "invoice":
        mention = _dated(style, "po_number", number, earlier)
    elif style.chance(0.15):
        values["referenced_invoice"] = number
        mention = labelled(style, style.label("original_invoice"), number)
    else:
        values |= {"referenced_invoice": number, "referenced_invoice_date": earlier}
        mention = style.word(f"{kind}_for").replace("<", number).replace(">", style.date(earlier))
        if style.chance(0.3):
            mention = _dated(style, "original_invoice", number, earlier)
    own.insert(style.pick([0, 1, len(own), len(own)]), mention)
    values["total"] = _amount(style) * (-1 if kind == "credit_note" and style.chance(0.4) else 1)
    own.append(labelled(style, style.label("total"), style.money(values["total"])))
    return [issuer, *own] if style.chance(0.65) else [*own, style.word("regards"), issuer], values


def tax_summary(style: Style) -> Document:
    values: dict[str, Any] = {"seller_name": firm(style).name}
    lines = [values["seller_name"], *_heading(style, "invoice", some_date(style.random), values)]
    rates = style.shuffled(list(dict.fromkeys(map(Decimal, style.customs["tax_rates"].split()))))
    rates = rates[: style.pick([2, 2, 3])] + [Decimal(0)] * style.chance(0.15)
    taxes = [{"rate": rate, "net": _amount(style)} for rate in rates]
    columns = style.pick(
        ["rate net tax", "rate net tax", "net rate tax", "rate tax net", "rate net tax gross"]
    )
    headings = {"rate": "tax_rate", "net": "net", "tax": "tax_column", "gross": "total"}
    rows = [[style.label(headings[column]) for column in columns.split()]]
    for tax in taxes:
        tax["tax"] = style.rounded(tax["net"] * tax["rate"] / 100)
        cells = {key: style.number(tax[key]) for key in ("net", "tax")}
        cells |= {"rate": style.percent(tax["rate"]), "gross": style.number(tax["net"] + tax["tax"])}
        rows.append([cells[column] for column in columns.split()])
    totals = Totals(style)
    totals.add_tax_sum(sum(tax["tax"] for tax in taxes))
    totals.add("total", sum(tax["net"] + tax["tax"] for tax in taxes))
    if style.gap == style.thousands:  # nothing would tell where a figure ends
        style.gap = "  "
    blocks = [table(style, rows), pair_lines(style, totals.pairs, 1)]
    lines += [line for block in (blocks if style.chance(0.65) else blocks[::-1]) for line in block]
    return lines, values | totals.values | {"taxes": taxes}


def _amount(style: Style) -> Decimal:
    return style.price(2000, 90000) if style.is_large else style.price(15, 3000)


def _dated(style: Style, key: str, number: str, day: date) -> str:
    return labelled(style, style.label(key), f"{number} {style.word('dated')} {style.date(day)}")


def _heading(style: Style, kind: str, day: date, values: dict[str, Any]) -> list[str]:
    """The title, with the document's own number and date."""
    title = style.label(kind)
    values["date"] = day
    facts = [(style.label("invoice_date" if kind == "invoice" else "day"), style.date(day))]
    if kind != "reminder" or style.chance(0.6):
        values["number"] = style.code(LONG_IDS) if style.chance(0.12) else document_number(style, kind, day)
        if style.chance(0.45):
            title += f" {values['number']}"
        else:
            facts.append((style.label("invoice_number" if kind == "invoice" else "number"), values["number"]))
    if style.chance(0.35):
        values["customer_number"] = style.code(LONG_IDS if style.chance(0.75) else REFERENCES)
        facts.append((style.label("customer_number"), values["customer_number"]))
    lines = [labelled(style, *fact) for fact in style.shuffled(facts)]
    lines = [joined(style, lines)] if style.chance(0.5) else lines
    if kind == "invoice" and style.chance(0.25):
        lines.append(product_name(style, "services"))
    return [title, *lines]


def _bank_line(style: Style, values: dict[str, Any]) -> list[str]:
    if style.country in ("US", "IN", "ID", "JP", "CN") or style.chance(0.45):
        return []
    values |= {"iban": iban(style), "bic": style.filled("????") + style.country + style.code("??|#?XXX")}
    cells = [f"IBAN {values['iban']}", f"{style.pick(['BIC', 'BIC:', 'SWIFT'])} {values['bic']}"]
    return [style.pick([" ", " ", "  ", ", ", " / "]).join(cells)]


def _with_parties(style: Style, body: list[str], values: dict[str, Any]) -> list[str]:
    """The party that comes first often has no label, so that only the other one's tells them apart."""
    with_tax_id = style.pick(["seller", "seller", "buyer", "buyer", "seller buyer", ""]).split()
    buyer = firm(style) if "buyer" in with_tax_id or style.chance(0.7) else person(style)
    parties: dict[str, Party] = {"seller": firm(style), "buyer": buyer}

    def block(role: str, label: str = "") -> list[str]:
        party = parties[role]
        lines = [labelled(style, label and style.label(label), party.name)]
        if not label or label == "office" or style.chance(0.25):
            lines.append(", ".join(party.address))
        lines += [party.tax_line()] if role in with_tax_id else []
        values.update({f"{role}_name": party.name, f"{role}_tax_id": party.shown.get("tax_id")})
        return lines

    bank = _bank_line(style, values)
    form = style.pick(["buyer", "buyer", "seller", *["both"] * (4 if style.language in ("ja", "zh") else 1)])
    if form == "both":
        body = body + bank
        first, second = (block(role, role) for role in style.shuffled(list(parties)))
        return [body[0], *first, *second, *body[1:]] if style.chance(0.5) else [*first, *body, *second]
    if form == "seller":
        return [*block("seller"), *body, *bank, *block("buyer", "buyer")]
    cue = style.pick(["regards", "office", "payee"])
    foot = [style.word(cue), *block("seller")] if cue == "regards" else block("seller", cue)
    return [*block("buyer"), *body, *foot, *bank]
