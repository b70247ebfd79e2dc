"""The table of goods and services on an invoice."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from .layout import joined, labelled, table
from .parties import REFERENCES
from .style import Style, words_of

SKUS = "%####|??-####|???-##-?|%##.###.##|?%#####|%#######|??###-?#|B0#??##?#?|%##-###"
FIGURES = {  # the orders of columns, by how often they are seen
    "quantity unit unit_price discount tax_rate tax amount": 60,
    "unit_price quantity unit discount tax_rate tax amount": 14,
    "tax_rate unit quantity unit_price discount amount": 6,
    "quantity unit unit_price discount amount tax_rate": 8,
    "quantity unit unit_price amount tax_rate tax gross": 16,
    "quantity unit unit_price tax_rate tax amount gross": 5,
    "unit_price quantity unit tax_rate gross tax amount": 2,
    "amount": 9,
    "quantity amount": 5,
    "quantity unit_price": 2,
}
EXTRAS = {"unit": 0.25, "discount": 0.1, "tax_rate": 0.25, "tax": 0.15}


@dataclass
class ItemTable:
    lines: list[str]
    items: list[dict[str, Any]]  # only what is printed
    sums: dict[Decimal, Decimal]  # by tax rate


def product_name(style: Style, pool: str) -> str:
    """Names in English turn up in every country, and coined ones can only be read, not recalled."""
    is_foreign = style.chance(0.25 if style.is_bilingual else 0.06) or pool not in words_of(style.language)
    name = style.word(pool, "en" if is_foreign else "")
    if style.chance(0.12) and style.language not in ("ar", "ja", "zh"):  # any words at all may be a name
        name = " ".join(style.fake.words(style.random.randint(2, 5))).capitalize()
    elif style.chance(0.1) and style.language == "en":
        name = style.pick([style.fake.bs, style.fake.catch_phrase])().capitalize()
    if pool == "goods" and style.chance(0.25):
        brand = style.word("brand", "en")
        name = f"{brand} {name}" if style.language == "en" else f"{name} {brand}"
    if pool == "goods" and style.chance(0.5):
        name += style.pick([" ", " ", ", ", " - "]) + style.filled(style.word("size", "en"))
    if pool == "services" and style.chance(0.35):
        name += style.pick([" - {}", " ({})", ", {}", " {}"]).format(style.filled(style.word("scope")))
    return style.printed(name)


def item_table(
    style: Style, pool: str, count: int, rates: list[Decimal], day: date, is_stretch: bool = False
) -> ItemTable:
    columns = _columns(style, pool, rates)
    with_sign = style.chance(0.4) or (is_stretch and style.needs_sign)
    first = style.random.randint(9, 80) if is_stretch else 1
    step = style.pick([1, 1, 1, 10])
    skus = style.pick(SKUS.split("|"))
    form = style.pick(["plain"] * 6 + ["notes", "notes", "wrapped", "below"])
    has_sections = count > 3 and not is_stretch and "amount" in columns and style.chance(0.15)
    quantity_places = Decimal(style.pick(["1", "1", "1", "1", "1", "0.01", "0.01"]))
    header = [_heading(style, column, pool) for column in columns]
    if "gross" in columns:
        header[columns.index("amount")] = style.label("net_column")
    rows = [header] if len(columns) <= 2 or is_stretch or len(columns) > 4 or style.chance(0.96) else []
    result = ItemTable([], [], {})
    carried = style.price(300, 9000) if is_stretch and style.chance(0.4) else 0
    if carried:
        rows.append(_sum_row(style, columns, "carried", carried, with_sign))
    section = Decimal(0)
    has_blanks, has_repeats = style.chance(0.3), style.chance(0.2)
    has_units = "quantity" in columns and "unit" not in columns and style.chance(0.18)
    has_periods = style.is_cluttered and pool != "goods" and style.chance(0.5)
    earlier: list[dict[str, Any]] = []
    for index in range(count):
        item = _item(style, pool, columns, style.pick(rates), quantity_places)
        item |= {"sku": style.filled(skus), "date": day - timedelta(count - index)}
        if has_repeats and earlier and style.chance(0.4):
            twin = style.pick(earlier)
            item |= {key: twin[key] for key in ("description", "sku", "unit", "unit_price", "tax_rate")}
        elif has_blanks and style.chance(0.3):
            item["sku"] = None
        elif style.is_cluttered and index and style.chance(0.15):
            item["unit_price"] = style.rounded(0)
        _add_amounts(style, item)
        earlier.append(item)
        item["position"] = (first + index) * step
        result.sums[item["tax_rate"]] = result.sums.get(item["tax_rate"], 0) + item["amount"]
        result.items.append({column: item[column] for column in columns + ["unit"] * has_units})
        cells = {column: _cell(style, column, item, with_sign) for column in columns}
        if has_units:
            cells["quantity"] += f" {item['unit']}"
        rows += _rows(style, cells, form)
        if has_periods and index < 3:
            period = f"{style.date(day - timedelta(31))} - {style.date(day - timedelta(1))}"
            rows.append([period if column == "description" else "" for column in columns])
        section += item["amount"]
        if has_sections and index in (count // 2 - 1, count - 1):
            rows.append(_sum_row(style, columns, "section_total", section, with_sign))
            section = Decimal(0)
        elif count > 8 and index == 6 and not has_sections and not is_stretch and style.chance(0.5):
            rows += [_sum_row(style, columns, "carried", section, with_sign), [page(style, 2)], header]
    if is_stretch:
        result.sums[rates[0]] = result.sums.get(rates[0], 0) + (carried or style.price(300, 9000))
    result.lines = table(style, rows)
    if style.gap == " " and form == "plain" and style.chance(0.1):
        result.lines = [joined(style, [cell]) for row in rows for cell in row if cell]
    return result


def page(style: Style, number: int) -> str:
    return style.word("page").replace("<", str(number)).replace(">", str(number + style.pick([0, 0, 1])))


def _columns(style: Style, pool: str, rates: list[Decimal]) -> list[str]:
    figures = style.random.choices(list(FIGURES), list(FIGURES.values()))[0].split()
    chances = EXTRAS | (
        {"tax_rate": 0.9} if len(rates) > 1 else {} if rates[0] else {"tax_rate": 0, "tax": 0}
    )
    if "gross" in figures and rates[0] and "gross" in words_of(style.language):
        chances |= {"tax_rate": max(0.7, chances["tax_rate"]), "tax": 0.5}
    else:
        chances["gross"] = 0
    if style.gap == style.thousands and len(figures) == 2:  # nothing would tell 2 500 from 2 and 500
        figures = ["quantity", "unit_price", "amount"]
    columns = ["description", *(name for name in figures if style.chance(chances.get(name, 1)))]
    if "quantity" in columns and style.chance(0.22):
        leading = [name for name in ("quantity", "unit") if name in columns]
        columns = leading + [name for name in columns if name not in leading]
    if style.chance(0.45 if pool == "goods" else 0.18):
        columns.insert(columns.index("description") + style.chance(0.25), "sku")
    elif pool != "goods" and style.chance(0.45 if pool == "hotel" else 0.1):
        columns.insert(0, "date")
    if style.chance(0.3):
        columns.insert(0, "position")
    return columns[::-1] if style.is_arabic and style.chance(0.25) else columns


def _heading(style: Style, column: str, pool: str) -> str:
    if column == "quantity" and pool == "services" and style.chance(0.15):
        return style.label("hours")
    return style.label({"date": "day", "tax": "tax_column"}.get(column, column))


def _item(style: Style, pool: str, columns: list[str], rate: Decimal, places: Decimal) -> dict[str, Any]:
    quantity = Decimal(style.pick([1, 1, 1, 1, 2, 2, 3, 4, 5, 6, 10, 12, style.random.randint(7, 60)]))
    price = style.price(2, 900) if pool in ("goods", "services") else style.price(3, 180)
    if pool == "hotel":
        quantity = Decimal(style.random.randint(1, 4))
    elif pool == "services" and style.chance(0.2):
        quantity += Decimal(style.pick(["0.5", "0.25", "0.75"]))
    elif pool in ("goods", "utility") and style.chance(0.1 if pool == "goods" else 0.5):
        quantity, price = Decimal(style.random.randint(10, 250) * style.pick([1, 10])), style.price(0.1, 3)
    if pool == "goods" and style.thousands in (".", "'") and style.chance(0.2):
        quantity, price = Decimal(style.random.randint(2, 50) * 500), style.price(0.05, 2)
    if style.is_large and quantity < 100 and style.chance(0.8):
        price = style.price(300 / style.scale, min(90000, 300000 / int(quantity)) / style.scale)
    if pool == "goods" and style.decimals < 3 and style.chance(0.05):
        quantity += Decimal(style.pick(["0.5", "0.2", "0.75"]))
    if places < 1:
        quantity = quantity.quantize(places)
    discount = Decimal(style.pick([0, 5, 10, 15, 20]) if "discount" in columns else 0)
    return {
        "description": product_name(style, pool),
        "quantity": quantity,
        "unit": style.printed(style.word("goods_unit" if pool == "goods" else "service_unit")),
        "unit_price": price,
        "discount": discount,
        "tax_rate": rate,
    }


def _add_amounts(style: Style, item: dict[str, Any]) -> None:
    amount = style.rounded(item["quantity"] * item["unit_price"] * (100 - item["discount"]) / 100)
    tax = style.rounded(amount * item["tax_rate"] / 100)
    item |= {"amount": amount, "tax": tax, "gross": amount + tax}


def _cell(style: Style, column: str, item: dict[str, Any], with_sign: bool) -> str:
    value = item[column]
    if value is None:
        return ""
    if column in ("unit_price", "amount", "tax", "gross"):
        return style.money(value, with_sign)
    if column in ("discount", "tax_rate"):
        return style.percent(value)
    if column == "date":
        return style.date(value)
    return value if isinstance(value, str) else style.number(value)


def _rows(style: Style, cells: dict[str, str], form: str) -> list[list[str]]:
    def only(text: str) -> list[str]:
        return [text if column == "description" else "" for column in cells]

    words = cells["description"].split()
    if form == "wrapped" and len(words) > 3 and style.gap != "|":
        cut = style.random.randint(len(words) // 2 + 1, len(words) - 1)
        return [list((cells | {"description": " ".join(words[:cut])}).values()), only(" ".join(words[cut:]))]
    row = list(cells.values())
    if form == "below" and style.gap != "|":
        cut = list(cells).index("description") + 1
        return [row[:cut], [""] * cut + row[cut:]]
    if form == "notes" and style.chance(0.6):
        reference = labelled(style, style.word("serial"), style.code(REFERENCES))
        return [row, only(style.printed(reference if style.chance(0.35) else style.word("item_note")))]
    return [row]


def _sum_row(style: Style, columns: list[str], key: str, amount: Decimal, with_sign: bool) -> list[str]:
    return [style.label(key), *[""] * (len(columns) - 2), style.money(amount, with_sign)]
