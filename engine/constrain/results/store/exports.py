"""Writing a stored run, with its corrections, as tables or as JSONL."""

from collections.abc import Iterable
from pathlib import Path

from constrain.errors import InputError
from constrain.results.atomic import replacing
from constrain.results.store.guards import check_outputs, in_turn, locked
from constrain.results.store.own_table import is_editable, write_own_table
from constrain.results.store.settings import corrections_of
from constrain.results.store.stored import StoredRun, applied, fault_in, listed
from constrain.results.tables import files_for, is_table, write_tables
from constrain.schema import SchemaSource


def write_output(run: StoredRun, overwrite: bool = True) -> list[str]:
    """Brings the run's own output up to date, unless that is its journal. Returns warnings."""
    if run.output == run.journal:
        return []
    if is_editable(run.output):
        return write_own_table(run, overwrite) + _unfit(run)
    if is_table(run.output):
        return write_copy(run, run.output, overwrite)
    _write_lines(run.output, (record.data_json() for record in run.records() if record.status == "ok"))
    return _unfit(run)


def write_copy(
    run: StoredRun, output: Path, overwrite: bool, confidences: bool = False, repeat_fields: bool = False
) -> list[str]:
    if not is_table(output):
        _write_lines(output, (record.to_json() for record in run.records()))
        return _unfit(run)
    columns = confidences or run.settings.confidences, repeat_fields or run.settings.repeat_fields
    with in_turn(output):
        notices = write_tables(output, run.records, run.outline, overwrite, *columns)
    return notices + _unfit(run)


def convert_records(
    records: Path,
    output: Path | None,
    schema: SchemaSource | None = None,
    overwrite: bool = False,
    corrections: Path | None = None,
    confidences: bool = False,
    repeat_fields: bool = False,
) -> list[str]:
    """Merges `corrections` into the run, and writes a copy of it to `output`. Returns warnings."""
    if not output and not corrections:
        raise InputError("name a file to write with -o, or give --corrections")
    if output and not is_table(output) and output.suffix.lower() != ".jsonl":
        raise InputError(f"{output}: name a .csv, .tsv, .xlsx, .parquet, .sqlite or .jsonl file")
    run = StoredRun(records, schema)
    _check_records(run)
    if output:
        files = files_for(output, run.outline) if is_table(output) else [output]
        protected = filter(None, [run.journal, corrections_of(run.journal), corrections])
        check_outputs(files, protected, overwrite or is_table(output))
    notices = [*run.merge(corrections), *write_output(run)] if corrections else []
    if output:
        with locked(output):
            is_own = is_table(output) and output.resolve() == run.output.resolve()
            notices += (
                write_output(run)
                if is_own
                else write_copy(run, output, overwrite, confidences, repeat_fields)
            )
    return list(dict.fromkeys(notices))


def _check_records(run: StoredRun) -> None:
    """Under another schema than the run's, a record may not be valid."""
    count, faults, schema = 0, list[str](), run.given_schema
    for pair in run.with_corrections():
        count += 1
        faults += (
            f"{one.id}: {cause}" for one in applied([pair]) if schema and (cause := fault_in(one, schema))
        )
    if not count:
        raise InputError(f"{run.journal}: there are no records in it")
    if faults:
        raise InputError(f"{run.journal}: these records do not fit the schema:{listed(faults)}")


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with in_turn(path), replacing(path) as temporary, temporary.open("wb") as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def _unfit(run: StoredRun) -> list[str]:
    cause = f"{run.output}: corrections left out, since they do not fit the schema: {run.unfit:,}"
    return [cause] if run.unfit else []
