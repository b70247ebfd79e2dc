"""Till receipts of shops and restaurants."""

import re
from decimal import Decimal
from typing import Any

from ..locales import some_date
from .layout import joined, labelled, stacked
from .parties import firm, person_name
from .style import Style, words_of
from .totals import Totals, tax_rates

# One line or two for each item. Cells are parted by `;`.
FORMS = [
    *["{name};{amount}"] * 3,
    *["{count} {name};{amount}", "{count};{name};{amount}", "{name};{count};{amount}"] * 2,
    *["{count}x {name};{amount}", "{count} x {name};{amount}", "{name} x{count};{amount}"],
    *[
        "{name};{count};{price};{amount}",
        "{count};{name};{price};{amount}",
        "{name};{price};{count};{amount}",
    ],
    *["{name}\n{count} x {price};{amount}", "{name}\n{count} @ {price};{amount}"] * 2,
    *["{name};{amount}\n{count} x {price}", "{sku} {name};{amount}", "{name};{sku};{amount}"],
    *["{sku} {name}\n{count};{price};{amount}", "{count} {name} @{price};{amount}"],
    "{name}\n{price};x{count};{amount}",
]
HEADINGS = {
    "name": "description",
    "count": "quantity",
    "price": "unit_price",
    "amount": "amount",
    "sku": "sku",
}
CARDS = "VISA|Visa|MASTERCARD|MasterCard|AMEX|Maestro|VISA DEBIT"


def receipt(style: Style) -> tuple[list[str], dict[str, Any]]:
    style.is_upper = style.chance(0.45)
    style.gap = style.pick(["  ", "  ", "  ", " ", " ", "pad"])
    style.is_scanned = style.chance(0.35)
    pool = style.pick(["groceries", "dishes"])
    lines, items, amount = _items(style, pool)
    totals = Totals(style, signs=0.25)
    extras = {"discount": 0.15, "service_charge": 0.25 * (pool == "dishes")}
    included = 0 if style.country == "US" else 0.25 if style.language in ("id", "ar", "en") else 0.85
    total = totals.add_up({tax_rates(style, 0.3)[0]: amount}, extras, included)
    _tender(style, totals, total)
    sums = [
        joined(style, [label + ":" * (":" in style.colon and bool(text)), text])
        for label, text in totals.pairs
    ]
    values = {"items": items, "item_count": len(items)} | totals.values
    head, foot = [], []
    if style.chance(0.85):  # photographs often crop the top
        shop = firm(style, f"{pool}_firm")
        head = [style.printed(style.word("welcome"))] if style.chance(0.15) else []
        head += shop.block(address=0.8, details=0.4)
        values |= {f"merchant_{key}": value for key, value in shop.shown.items()} | {"merchant": shop.shown}
        head += [style.label("receipt")] * style.chance(0.25)
        (head if style.chance(0.7) else foot).extend(_facts(style, values, pool))
    foot += [style.printed(style.word("farewell"))] * style.chance(0.55)
    rule = [style.pick("-=*") * style.random.randint(8, 24)] * style.chance(0.2)
    return stacked(style, [head, rule + lines + rule, sums, foot]), values | style.currency_values()


def short_receipt(style: Style) -> tuple[list[str], dict[str, Any]]:
    """A few rows, of which one often takes money off."""
    style.is_upper = style.chance(0.4)
    pool = style.pick(["groceries", "groceries", "dishes"])
    goods = [
        {"description": _name(style, pool, False), "amount": style.price(1.5, 30)}
        for _ in range(style.pick([1, 2, 2, 3]))
    ]
    rows = list(goods)
    if style.chance(0.7):
        credit = style.rounded(min(style.price(0.2, 10), sum(row["amount"] for row in goods) / 2))
        row = {"description": style.printed(style.word("credit_row")), "amount": -credit}
        rows.insert(len(rows) if style.chance(0.6) else style.random.randint(1, len(rows)), row)
    else:
        goods.append({"description": _name(style, pool, False), "amount": style.price(0.2, 5)})
        rows.append(goods[-1])
    shop = firm(style, f"{pool}_firm").name
    values = {"lines": rows, "goods": goods, "merchant_name": shop, "date": some_date(style.random)}
    lines = [shop, style.date(values["date"])]
    with_sign, has_flags, minus = style.chance(0.2), style.chance(0.2), style.minus_form()
    for row in rows:
        amount = (minus if row["amount"] < 0 else "{}").format(style.money(abs(row["amount"]), with_sign))
        lines.append(joined(style, [row["description"], amount, style.pick("AB") * has_flags]))
    totals = Totals(style, signs=0.3)
    totals.add("total", sum(row["amount"] for row in rows))
    _tender(style, totals, totals.values["total"])
    return lines + [joined(style, pair) for pair in totals.pairs], values | totals.values


def _name(style: Style, pool: str, is_cryptic: bool) -> str:
    name = style.word(pool if pool in words_of(style.language) else "groceries")
    if pool == "groceries" and style.chance(0.2):
        name = f"{style.word('brand', 'en')} {name}"
    if is_cryptic:
        shorten = style.pick([lambda w: w[:4], lambda w: w[0] + re.sub("[aeiou]", "", w[1:])[:4]])
        name = " ".join(shorten(word) if len(word) > 5 else word for word in name.split())
    if style.chance(0.35 if pool == "groceries" else 0.12):
        name += " " + style.filled(style.word("pack" if pool == "groceries" else "portion", "en"))
    return style.printed(name)


def _items(style: Style, pool: str) -> tuple[list[str], list[dict[str, Any]], Decimal]:
    form = style.pick(FORMS)
    is_cryptic = not style.is_arabic and style.chance(0.3)
    with_sign, has_flags, hides_ones = style.chance(0.15), style.chance(0.2), style.chance(0.3)
    lines, items = [], []
    if form.count(";") > 1 and style.chance(0.5):
        lines.append(joined(style, [style.label(HEADINGS[key]) for key in re.findall(r"{(\w+)}", form)]))
    for _ in range(style.row_count() + style.chance(0.4)):
        count = Decimal(style.pick([1, 1, 1, 1, 2, 2, 3, 4, 6]))
        if "\n{count}" in form and pool == "groceries" and style.decimals and style.chance(0.15):
            count = Decimal(style.random.randint(120, 2400)).scaleb(-3)
        price = style.price(0.5, 15) if pool == "groceries" else style.price(1.5, 28)
        item = {"description": _name(style, pool, is_cryptic), "amount": style.rounded(count * price)}
        own_form = "{name};{amount}" if hides_ones and count == 1 and "\n{count} " in form else form
        optional = {"count": count, "price": price, "sku": style.code("%###########|%#####")}
        item |= {HEADINGS[key]: value for key, value in optional.items() if f"{{{key}}}" in own_form}
        text = own_form.format(
            name=item["description"],
            count=style.number(count) + ("" if count == int(count) else " kg"),
            price=style.number(price),
            sku=optional["sku"],
            amount=style.money(item["amount"], with_sign) + f" {style.pick('ABTF')}" * has_flags,
        )
        lines += [joined(style, line.split(";")) for line in text.split("\n")]
        if pool == "dishes" and style.language == "en" and style.chance(0.08):
            lines.append(style.pick(["- ", "* ", "> "]) + style.printed(style.word("request")))
        items.append(item)
    return lines, items, sum(item["amount"] for item in items)


def _tender(style: Style, totals: Totals, total: Decimal) -> None:
    if style.chance(0.15):
        return
    if style.chance(0.55):
        totals.add_cash()
        totals.values |= {"payment_type": "cash", "payment_method": style.label("cash")}
        return
    method = style.code(CARDS) if style.chance(0.6) else style.label("card")
    totals.add("card", total, method)
    totals.values |= {"payment_type": "card", "payment_method": method}
    if style.chance(0.6):
        totals.values["card_last_digits"] = last = style.filled("####")
        totals.pairs.append((style.pick(["************", "XXXX XXXX XXXX ", "****"]) + last, ""))
    if style.chance(0.3):
        totals.pairs.append((style.pick(["AUTH", "Auth code", "TID", "APPR"]), style.filled("######")))


def _facts(style: Style, values: dict[str, Any], pool: str) -> list[str]:
    cells = []
    if style.chance(0.92):
        values["date"] = some_date(style.random)
        moment = labelled(style, style.label("day") * style.chance(0.4), style.date(values["date"]))
        if style.chance(0.8):
            hour, minute = style.random.randint(7, 22), style.random.randrange(60)
            twelve = f"{(hour - 1) % 12 + 1}:{minute:02} {'AM' if hour < 12 else 'PM'}"
            clock = f"{hour:02}:{minute:02}" + style.pick(["", "", f":{style.random.randrange(60):02}"])
            values["time"] = twelve if style.language == "en" and style.chance(0.4) else style.digits(clock)
            moment = joined(style, [moment, values["time"]])
        cells.append(moment)
    if style.chance(0.65):
        values["number"] = style.code("%###|%#####|00%###|####-####-##|?%######|%#/####|??#########")
        cells.append(labelled(style, style.label("receipt_number"), values["number"]))
    if style.chance(0.4):
        values["cashier"] = person_name(style).split()[0]
        cells.append(labelled(style, style.label("cashier"), values["cashier"]))
    if style.chance(0.45):
        cells.append(
            labelled(style, style.label("table" if pool == "dishes" else "till"), style.code("%|%#|0%"))
        )
    cells, width = style.shuffled(cells), style.pick([1, 2, 2])
    return [joined(style, cells[at : at + width]) for at in range(0, len(cells), width)]
