"""Records that exist already, as tables or as a page."""

from pathlib import Path

from constrain.errors import InputError
from constrain.results.pages.review import review_page
from constrain.results.settings import Settings, journal_beside, settings_of
from constrain.results.stored import read_records
from constrain.results.tables import files_for, is_table, write_tables
from constrain.results.tables.shape import outline_of
from constrain.schema import load_schema
from constrain_cli.display import say
from constrain_cli.guards import check_outputs, locked
from constrain_cli.status import starting


def convert_records(records: Path, output: Path, schema: str | None, overwrite: bool) -> None:
    with starting():
        if not is_table(output):
            raise InputError(f"{output}: name a .csv, .tsv, .xlsx, .parquet or .sqlite file")
        records, settings = _run_of(records)
        if not sum(1 for _ in read_records(records)):
            raise InputError(f"{records}: there are no records in it")
        outline = outline_of(load_schema(schema)) if schema else settings.outline
        check_outputs(files_for(output, outline), [records])
        with locked(output):
            for notice in write_tables(output, lambda: read_records(records), outline, overwrite):
                say(notice, "yellow")


def write_review(records: Path, output: Path, overwrite: bool) -> None:
    with starting():
        journal, settings = _run_of(records)
        check_outputs([output], [records, journal])
        if output.is_file() and not overwrite:
            raise InputError(f"{output} exists; add --overwrite to replace it")
        page, lost = review_page(list(read_records(journal)), settings.reading, records.name)
        output.write_text(page, encoding="utf-8", errors="replace")
    if lost:
        say(
            f"Documents that are gone or have changed: {lost:,}. Paths count from the run's folder.", "yellow"
        )
    say(f"Open {output} in a browser.")


def _run_of(output: Path) -> tuple[Path, Settings]:
    """Where its records are, and its settings if they are still there."""
    records = journal_beside(output) if journal_beside(output).exists() else output
    return records, Settings.read(settings_of(records)) if settings_of(records).exists() else Settings({})
