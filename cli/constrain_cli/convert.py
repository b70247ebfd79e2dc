"""Records that exist already, as tables."""

from pathlib import Path

from constrain.errors import InputError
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
        records = journal_beside(records) if journal_beside(records).exists() else records
        if not sum(1 for _ in read_records(records)):
            raise InputError(f"{records}: there are no records in it")
        outline = Settings.read(settings_of(records)).outline if settings_of(records).exists() else None
        outline = outline_of(load_schema(schema)) if schema else outline
        check_outputs(files_for(output, outline), [records])
        with locked(output):
            for notice in write_tables(output, lambda: read_records(records), outline, overwrite):
                say(notice, "yellow")
