"""Tables, as a person's own programs write, read and change them."""

import csv
import sqlite3
from contextlib import closing, contextmanager
from io import BytesIO, StringIO
from pathlib import Path

import openpyxl


def workbook_bytes(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def separated_text(rows, separator=","):
    csv.writer(file := StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


def rows_of(output, table="records"):
    """As dicts, with None for an empty cell."""
    with edited(output, table, is_saved=False) as rows:
        return rows


@contextmanager
def edited(output, table="records", is_saved=True):
    """Yields the rows as dicts. Cells, rows and columns that are changed in them are saved."""
    kind = {".csv": _separated, ".xlsx": _workbook, ".sqlite": _database}[Path(output).suffix]
    with kind(Path(output), table) as (grid, save):
        rows = [dict(zip(grid[0], row, strict=True)) for row in grid[1:]]
        yield rows
        if is_saved:
            header = [*dict.fromkeys([*grid[0], *(name for row in rows for name in row)])]
            save([header, *([row.get(name) for name in header] for row in rows)])


@contextmanager
def _separated(output, table):
    path = output if table == "records" else output.with_suffix(f".{table}.csv")

    def save(grid):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(grid)

    with path.open(encoding="utf-8-sig", newline="") as file:
        grid = [[cell or None for cell in row] for row in csv.reader(file)]
    yield grid, save


@contextmanager
def _workbook(output, table):
    book = openpyxl.load_workbook(output)

    def save(grid):
        book[table].delete_rows(1, book[table].max_row)
        for row in grid:
            book[table].append(row)
        book.save(output)

    yield [*book[table].values], save


@contextmanager
def _database(output, table):
    with closing(sqlite3.connect(output)) as database, database:
        found = database.execute(f"SELECT * FROM {table}")
        names = [column[0] for column in found.description]

        def save(grid):
            for name in grid[0][len(names) :]:
                database.execute(f'ALTER TABLE {table} ADD COLUMN "{name}"')
            database.execute(f"DELETE FROM {table}")
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(grid[0]))})", grid[1:])

        yield [names, *found], save
