"""Tables that are not about money first: delivery notes, timesheets and schedules of booked services."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from ..locales import printed_date, some_date
from .items import SKUS, page, product_name
from .layout import joined, labelled, pair_lines, stacked, table
from .parties import REFERENCES, firm, person, person_name
from .style import Style

Row = dict[str, Any]
Document = tuple[list[str], dict[str, Any]]


def delivery_note(style: Style) -> Document:
    columns = _kept(style, {"position": 0.4, "sku": 0.6, "description": 1, "ordered": 0.5, "delivered": 1})
    columns += _kept(style, {"unit": 0.4, "serial": 0.2})
    skus = style.pick(SKUS.split("|"))
    rows = []
    for index in range(style.row_count()):
        ordered = style.pick([1, 2, 4, 5, 10, 12, 24, style.random.randint(3, 500)])
        row = {"position": index + 1, "sku": style.filled(skus), "description": product_name(style, "goods")}
        row |= {"ordered": ordered, "delivered": ordered if style.chance(0.7) else ordered // 2}
        rows.append(row | {"unit": style.printed(style.word("goods_unit")), "serial": style.code(REFERENCES)})
    facts = {"number": style.code("DN-%####|%#####|LS%###|D/##/%###"), "day": some_date(style.random)}
    facts |= {"po_number": style.code(REFERENCES), "carrier": style.printed(style.word("haulier"))}
    facts |= {"tracking": style.code("1Z###??##########|%###########|??#########??")}
    return _document(style, "delivery_title", facts, columns, rows, [])


def timesheet(style: Style) -> Document:
    day = some_date(style.random)
    columns = ["day", *style.shuffled(_kept(style, {"project": 0.5, "task": 0.8}))]
    columns += ["start", "end"] * style.chance(0.55) + ["worked"]
    facts = {"employee": person_name(style), "employee_id": style.code(REFERENCES)}
    facts["approver"] = person_name(style)
    is_twelve_hour = style.language == "en" and style.chance(0.4)
    rows = []
    for index in range(style.row_count() + 1):
        start, quarters = style.random.randint(26, 44), style.random.randint(4, 36)
        row = {"day": day + timedelta(index), "project": style.printed(style.word("brand", "en"))}
        row |= {"task": product_name(style, "services"), "worked": Decimal(quarters) / 4}
        times = [_clock(style, 15 * at, is_twelve_hour) for at in (start, start + quarters)]
        rows.append(row | dict(zip(("start", "end"), times, strict=True)))
    sums = [("total_hours", sum(row["worked"] for row in rows))]
    return _document(style, "timesheet", facts, columns, rows, sums, has_addressee=False, sure="employee")


def schedule(style: Style) -> Document:
    day = some_date(style.random)
    columns = _kept(style, {"position": 0.3})
    parts = [["day", "start", *["end"] * style.chance(0.5)], ["service"], *[["code"]] * style.chance(0.75)]
    parts += [[key] for key in _kept(style, {"location": 0.35, "duration": 0.3})]
    columns += [column for part in style.shuffled(parts) for column in part]
    columns += _kept(style, {"fee": 0.7})
    codes = style.pick(["???####?", "??-%###", "%####", "?%##", "????%###H", "%#-??-##"])
    is_twelve_hour = style.language == "en" and style.chance(0.5)
    pool = style.pick(["booked", "booked", "programme"])
    rows = []
    for index in range(style.row_count() + 1):
        start, minutes = style.random.randint(72, 250) * 5, style.pick([15, 30, 30, 45, 60, 90, 120])
        row = {"position": index + 1, "day": day + timedelta(1 + index * 2 + style.chance(0.5))}
        row |= {"start": _clock(style, start, is_twelve_hour), "duration": minutes}
        row |= {"end": _clock(style, start + minutes, is_twelve_hour), "code": style.filled(codes)}
        row |= {"service": style.printed(style.word(pool)), "fee": style.price(20, 1500)}
        rows.append(row | {"location": style.printed(style.filled(style.word("place")))})
    facts = {"number": style.code(REFERENCES), "day": day, "contact": person_name(style)}
    facts["customer_number"] = style.code(REFERENCES)
    sums = [("total", sum(row["fee"] for row in rows))] if "fee" in columns else []
    return _document(style, "schedule", facts, columns, rows, sums)


def _kept(style: Style, chances: dict[str, float]) -> list[str]:
    return [key for key, chance in chances.items() if style.chance(chance)]


def _clock(style: Style, minutes: int, is_twelve_hour: bool) -> str:
    hour, minute = divmod(minutes, 60)
    if is_twelve_hour:
        return f"{(hour - 1) % 12 + 1}:{minute:02} {'AM' if hour < 12 else 'PM'}"
    return style.digits(f"{hour:02}:{minute:02}")


def _cell(style: Style, key: str, value: Any, with_sign: bool) -> str:
    if isinstance(value, date):
        return style.date(value)
    if key in ("fee", "total"):
        return style.money(value, with_sign)
    return value if isinstance(value, str) else style.number(value)


def _document(
    style: Style,
    title: str,
    facts: Row,
    columns: list[str],
    rows: list[Row],
    sums: list[tuple[str, Decimal]],
    has_addressee: bool = True,
    sure: str = "",
) -> Document:
    """Each key names both a value and its label. Some facts are left out, but never the `sure` one."""
    with_sign = style.chance(0.5)
    cells = [[_cell(style, column, row[column], with_sign) for column in columns] for row in rows]
    header = [style.label(column) for column in columns]
    if columns[0] == "day" and style.chance(0.3):
        header.insert(0, style.label("weekday"))
        for line, row in zip(cells, rows, strict=True):
            line.insert(0, printed_date(row["day"], "EEE", style.locale))
    lines = table(style, [header, *cells])
    values: Row = {"rows": [{column: row[column] for column in columns} for row in rows]}
    if style.chance(0.12):
        return [page(style, style.random.randint(2, 6))] * style.chance(0.4) + lines, values
    facts = {key: value for key, value in facts.items() if key == sure or style.chance(0.72)}
    pairs = [(style.label(key), _cell(style, key, value, with_sign)) for key, value in facts.items()]
    issuer = firm(style)
    addressee = firm(style) if style.chance(0.7) else person(style)
    heading = style.label("ship_to" if title == "delivery_title" else "client")
    top = style.shuffled([issuer.block(address=0.5, details=0.15), [style.label(title)]])
    rest = [
        addressee.block(heading, 0.7, 0) if has_addressee else [],
        pair_lines(style, style.shuffled(pairs)),
    ]
    foot = []
    for key, amount in sums:
        if style.chance(0.8):
            values[key] = amount
            foot.append(joined(style, [style.label(key), _cell(style, key, amount, with_sign)]))
    foot += [labelled(style, style.label("signature"), "________")] * style.chance(0.25)
    values |= facts | {"issuer": issuer.name} | {f"to_{key}": value for key, value in addressee.shown.items()}
    return stacked(style, [stacked(style, top + style.shuffled(rest), 0.3), lines, foot]), values
