"""Short lists whose rows share a value, which is printed as a heading, as ditto marks or in every row."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random
from typing import Any

from ..fields import DocumentKind, FieldSpec, Values
from .author import Author
from .form_fields import MAKERS, form_field, labels
from .forms import Form

LANGUAGES = {"en", "de", "fr", "es", "ar"}
# The list, the column that rows share, the column that names a row, and two more.
SUBJECTS = """sessions weekday session time speaker
sessions room session speaker time
sessions day session room time
products category product quantity price
products supplier product price quantity
staff department employee job_title extension
staff employer employee job_title phone
bookings day guest adults nights
bookings room customer time hours
deliveries destination customer day packages
vehicles make plate colour mileage
players club player id_number points
expenses day expense employee amount
expenses employee expense day amount
action_items owner task reference due_date"""
SUMMED = ("quantity", "nights", "hours", "packages", "points", "amount")
Row = dict[str, tuple[str, Any]]  # what is printed in each column, and its value


def _cell(page: Form, column: str) -> tuple[str, Any]:
    return page.author.clear_date(2023, 2027) if MAKERS.get(column, "")[:4] == "date" else page.answer(column)


def _distinct(page: Form, column: str, most: int) -> list[tuple[str, Any]]:
    return list(dict(_cell(page, column) for _ in range(3 * most)).items())[:most]


def _rows(page: Form, columns: list[str]) -> list[Row]:
    author, (shared, key, *others) = page.author, columns
    groups = _distinct(page, shared, author.pick(2, 2, 3))
    if MAKERS.get(shared, "")[:4] == "date":
        groups.sort(key=lambda cell: cell[1])
    elif shared == "weekday":
        groups.sort(key=lambda cell: author.pool(shared).index(cell[0]))
    names = _distinct(page, key, author.pick(1, 2, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 9))
    places = sorted(
        index if index < 2 else author.random.randrange(len(groups)) for index in range(len(names))
    )
    rows = []
    for place, name in zip(places, names, strict=True):
        row = {shared: groups[place % len(groups)], key: name} | {
            other: _cell(page, other) for other in others
        }
        rows.append(row | ({others[-1]: ("", None)} if rows and author.maybe(0.12) else {}))
    return rows


def _lines(page: Form, rows: list[Row], columns: list[str]) -> list[str]:
    author, (shared, key, *others) = page.author, columns
    style = author.pick(
        "items", "items", "items", "inline", "sections", "sections", "ditto", "ditto", "table"
    )
    joint, empty = author.pick((" | ", ""), (" | ", "-"), ("  ", "—"), ("\t", ""), ("; ", "n/a"))
    names = {column: page.label(column) for column in columns}
    if style in ("ditto", "table"):
        mark, lines = author.word("ditto"), [joint.join(names.values())]
        for above, row in zip([{}, *rows], rows, strict=False):
            cells = [
                mark if style == "ditto" and text and above.get(column) == (text, value) else text or empty
                for column, (text, value) in row.items()
            ]
            lines.append(joint.join(cells))
        return lines
    heading = author.pick("{1}", "{1}", "{1}:", "{0}: {1}", "{0}: {1}", "== {1} ==", "## {1}", "[{1}]")
    if shared in ("owner", "employee", "supplier"):  # a bare name would not say whose it is
        heading = "{1} ({0}):"
    elif style == "inline":
        heading = "{1}:"
    bullet, comma = author.pick("- ", "• ", "  ", "  * "), author.pick(author.comma, " – ", " / ")

    def item(row: Row) -> str:
        if style == "sections":
            return joint.join(row[column][0] or empty for column in columns[1:])
        details = comma.join(
            f"{names[column]}: {text}" if column not in ("time", "price", "amount", "job_title") else text
            for column in others
            if (text := row[column][0])
        )
        return f"{row[key][0]} ({details})" if style == "inline" else bullet + row[key][0] + comma + details

    lines = [joint.join(names[column] for column in columns[1:])] if style == "sections" else []
    gap = author.pick("", "\n")
    for text, group in groupby(rows, lambda row: row[shared][0]):
        top, items = gap + heading.format(names[shared], text), [*map(item, group)]
        lines += [f"{top} {'; '.join(items)}"] if style == "inline" else [top, *items]
    return lines


def write_roster(name: str, columns: list[str], random: Random) -> tuple[str, Values]:
    author = Author(random, LANGUAGES)
    page = Form(author)
    rows = _rows(page, columns)
    records = [{column: value for column, (_, value) in row.items()} for row in rows]
    values: dict[str, Any] = {name: records, f"{name}_count": len(rows)}
    lines = [page.label(name), *_lines(page, rows, columns)]
    if columns[-1] in SUMMED and author.maybe(0.6):
        total = sum(record[columns[-1]] or 0 for record in records)
        lines.append(page.label("sum") + author.pick(": ", "  ", " | ") + author.figure(total))
    if author.maybe(0.4):
        lines += [author.word("notes_heading")] * author.maybe(0.4) + [author.word("list_note")]
    if author.maybe(0.35):
        values["prepared_by"] = author.person()
        lines.insert(
            author.pick(1, len(lines), len(lines)), f"{page.label('prepared_by')}: {values['prepared_by']}"
        )
    return "\n".join(lines), values


def _kind(name: str, *columns: str) -> DocumentKind:
    plural = name.replace("_", " ")
    members = [
        form_field(column, chance) for column, chance in zip(columns, (1.3, 1.5, 0.7, 0.7), strict=True)
    ]
    count = FieldSpec(
        f"{name}_count",
        "integer",
        keys=[f"number_of_{name}", f"num_{name}", f"{name}_listed_count"],
        descriptions=[f"How many {plural} are listed", f"Number of entries in the list of {plural}"],
        chance=0.4,
    )
    table = replace(form_field(name, 0.85), type="object", is_list=True, fields=members)
    fields = [form_field("prepared_by", 0.25), table, count]
    descriptions = [f"A list of {plural}.", *labels(name, "en")]
    return DocumentKind(
        f"{name}_by_{columns[0]}", descriptions, fields, partial(write_roster, name, [*columns])
    )


ROSTERS = [_kind(*subject.split()) for subject in SUBJECTS.splitlines()]
