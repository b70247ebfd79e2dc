"""A run's own table, which people edit. Their edits are taken in, and what they have added stays."""

import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from hashlib import file_digest, sha256
from itertools import islice
from pathlib import Path

from constrain.documents.own_files import COPY_MARK
from constrain.documents.reading import install_hint
from constrain.errors import first_line
from constrain.results.editing.cells import Notation
from constrain.results.editing.found import closest_version, found_tables
from constrain.results.editing.separated import SeparatedEditor
from constrain.results.editing.sqlite import DatabaseEditor
from constrain.results.editing.updating import Editor, planned
from constrain.results.editing.written import (
    CHECKED,
    History,
    Version,
    WrittenLog,
    WrittenRecord,
    WrittenTable,
    by_record,
    written_tables,
)
from constrain.results.record import Record
from constrain.results.store.guards import in_turn
from constrain.results.store.settings import settings_of, sketches_of, written_of
from constrain.results.store.sketches import Sketches
from constrain.results.store.stored import StoredRun, applied, listed
from constrain.results.store.table_edits import TableEdits
from constrain.results.tables import file_of, format_of, write_layout
from constrain.results.tables.layout import TableLayout
from constrain.results.tables.sqlite import transaction

_TRIES = 3
_MOST_HELD = 50_000  # records


class SavedMeanwhileError(OSError):
    pass


def is_editable(output: Path) -> bool:
    return format_of(output) in ("separated", "sqlite", "workbook")


def take_in_edits(run: StoredRun, is_about_to_change: bool = False) -> list[str]:
    """Saves what was edited in the table as corrections, and leaves the table as it is. Returns warnings."""
    if not (is_editable(run.output) and settings_of(run.output).exists() and run.output.exists()):
        return []
    try:
        if not is_about_to_change and OwnTable(run).is_untouched:
            return []
        with in_turn(run.output):
            return OwnTable(run).take_in(is_about_to_change)
    except OSError as error:
        return [f"{run.output}: any edits in it are not taken in: {error.strerror or error}"]


def write_own_table(run: StoredRun, overwrite: bool) -> list[str]:
    """Returns warnings."""
    with in_turn(run.output):
        for _ in range(_TRIES - 1):
            with suppress(SavedMeanwhileError):
                return OwnTable(run).write(overwrite)
        return OwnTable(run).write(overwrite)


class OwnTable:
    """One look at the table, and at most one write."""

    def __init__(self, run: StoredRun) -> None:
        self._run, self._path, self._log = run, run.output, WrittenLog(written_of(run.output))
        self._is_database = format_of(run.output) == "sqlite"
        # A run of an earlier release has no log, and its table holds its records as they are stored.
        self._history = None if self._log.path.exists() else self._as_stored()
        self._names = [
            table.name for table in (self._history.versions[-1] if self._history else self._log).tables
        ]
        self._stamp = self._current_stamp()

    @property
    def is_untouched(self) -> bool:
        """Since it was written or last looked at. A table that is not ours yet counts too."""
        return not self._names or (self._stamp is not None and self._stamp == self._log.stamp)

    def take_in(self, is_about_to_change: bool) -> list[str]:
        """If the run `is_about_to_change`, its write will name the faults, along with the copy."""
        if self.is_untouched:
            return []
        with self._opened(will_write=False) as editor:
            edits = self._taken_in(editor, is_logged=is_about_to_change)
        return self._notices(edits, edits.ignored if is_about_to_change else edits.faults + edits.ignored)

    def write(self, overwrite: bool) -> list[str]:
        is_there = any(file.exists() for file in self._files().values())
        if not is_there or (self.is_untouched and not self._log.is_theirs):
            return self._write_anew(overwrite, is_needed=not is_there)
        with self._opened(will_write=True) as editor:
            edits = self._taken_in(editor, is_logged=True)
            notices = self._notices(edits, edits.ignored)
            if edits.tables and not isinstance(editor, str):
                return notices + self._update(editor, edits)
        notices += self._keep_copy(edits.faults)
        self._log.clear()
        return notices + self._write_anew(True, is_needed=True)

    def _notices(self, edits: TableEdits, left: list[str]) -> list[str]:
        names = [correction.id for correction in edits.corrections]
        parts = {"its edits of these are taken in as corrections": names, "not taken in": left}
        return [f"{self._path}: {title}:{listed(lines)}" for title, lines in parts.items() if lines]

    def _write_anew(self, overwrite: bool, is_needed: bool) -> list[str]:
        records = self._records()
        layout = self._layout(records(), has_ticks=format_of(self._path) == "workbook")
        rows = by_record(layout.rows(records()))
        self._log.add(written_tables(layout), ((key, WrittenRecord.of(own)) for key, own in rows))
        if self._log.is_current and not is_needed:
            return []

        def checked() -> Iterator[Record]:
            self._check_unchanged()
            yield from records()
            self._check_unchanged()

        notices = write_layout(self._path, layout, checked(), overwrite)
        self._names = [table.name for table in layout.tables]
        self._log.mark(self._current_stamp())
        return notices

    def _update(self, editor: Editor, edits: TableEdits) -> list[str]:
        records = [*self._records()()]
        has_ticks = any(CHECKED in table.places for table in edits.tables.values())
        layout = self._layout(records, has_ticks)
        rows = dict(by_record(layout.rows(records)))
        is_revision = Sketches(sketches_of(self._path)).is_revision
        updates, losses = planned(
            layout, [*rows.values()], edits.tables, [*edits.records.values()], is_revision
        )
        written = {key: WrittenRecord.of(own) for key, own in rows.items()}
        self._log.add(tables := written_tables(layout), written.items())
        if written == edits.records and not edits.faults and not any(update.reshapes for update in updates):
            self._mark_written(tables, written)
            return []
        notices = self._keep_copy(edits.faults + losses) + layout.notices

        def before_replacing(lost: list[str]) -> None:
            self._check_unchanged()
            notices.extend(self._keep_copy(lost))

        for update in updates:
            editor.apply(update)
        editor.save(before_replacing)
        self._names = [table.name for table in tables]
        self._stamp = self._current_stamp()
        self._mark_written(tables, written)
        return notices

    def _mark_written(self, tables: list[WrittenTable], records: Mapping[str, WrittenRecord]) -> None:
        if self._is_database:
            self._log.restart(tables, records)
        else:
            self._log.mark(self._stamp)

    @contextmanager
    def _opened(self, will_write: bool) -> Iterator[Editor | str]:
        """Or why the file cannot be read."""
        with ExitStack() as held:
            editor: Editor | str
            try:
                if (
                    self._is_database
                ):  # in one transaction, so that nothing changes between reading and writing
                    database = held.enter_context(
                        transaction(self._path, "IMMEDIATE" if will_write else "DEFERRED")
                    )
                    editor = DatabaseEditor(database, self._names)
                elif format_of(self._path) == "separated":
                    editor = SeparatedEditor(self._path, self._files())
                else:
                    editor = _workbook_editor(self._path)
            except (OSError, MemoryError):
                raise
            except sqlite3.OperationalError as error:
                raise OSError(f"{self._path}: {error}") from error
            except Exception as error:  # a damaged file makes the libraries raise errors of any class
                editor = f"it cannot be read: {first_line(error)}"
            yield editor

    def _taken_in(self, editor: Editor | str, is_logged: bool) -> TableEdits:
        """Saves the corrections. There are no tables if the file cannot be read as this run's."""
        if isinstance(editor, str):
            return TableEdits(self._run, {}, {}, faults=[editor])
        history = self._history or self._log.history()
        notation = Notation(isinstance(editor, SeparatedEditor), self._run.settings.run.get("date_order"))
        tables = found_tables(history, editor.grids, notation)
        needed = [name for name in self._names if name in editor.grids or name == self._names[0]]
        if faults := [
            f"the table {name}, or its column id or item, is gone" for name in needed if name not in tables
        ]:
            return TableEdits(self._run, {}, {}, faults=faults)
        if self.is_untouched and history.written >= 0:
            return TableEdits(self._run, tables, history.records(history.written))
        version = closest_version(history, tables)
        written = history.records(version)
        (edits := TableEdits(self._run, tables, {**written})).read()
        self._run.save(edits.corrections)
        if version < history.written and not edits.corrections:
            edits.ignored.append("it was saved from an earlier copy, and the later corrections still count")
        is_news = edits.records != written or not (self._is_database or self._history)
        if is_news or (is_logged and self._history):
            found = [table.written for table in tables.values()]
            self._log.add(found, edits.records.items(), -1 if self._history else version)
            self._log.mark(None if edits.faults or edits.ignored else self._stamp)
        return edits

    def _as_stored(self) -> History:
        history = History()
        for corrected in (False, True):  # it may have been stopped before its corrections reached the table
            records = [*applied(self._run.as_stored(corrected))]
            layout = self._layout(records, has_ticks=False)
            rows = by_record(layout.rows(records))
            history.versions.append(
                Version(written_tables(layout), {key: WrittenRecord.of(own) for key, own in rows})
            )
        return history

    def _records(self) -> Callable[[], Iterable[Record]]:
        """The same records at each call, unless there are too many to hold."""
        first = [*islice(applied(self._run.as_stored()), _MOST_HELD + 1)]
        return (lambda: first) if len(first) <= _MOST_HELD else lambda: applied(self._run.as_stored())

    def _layout(self, records: Iterable[Record], has_ticks: bool) -> TableLayout:
        settings = self._run.settings
        return TableLayout(
            self._run.outline, records, settings.confidences, settings.repeat_fields, has_ticks
        )

    def _files(self) -> dict[str, Path]:
        names = self._names or ["records"]
        return {name: file_of(self._path, name if at else None) for at, name in enumerate(names)}

    def _current_stamp(self) -> str | None:
        """A database has none: opening its file would release the locks that this process holds on it."""
        if self._is_database:
            return None
        whole = sha256()
        for path in dict.fromkeys(self._files().values()):
            with suppress(FileNotFoundError), path.open("rb") as file:
                whole.update(file_digest(file, "sha256").digest())
        return whole.hexdigest()

    def _check_unchanged(self) -> None:
        if self._current_stamp() != self._stamp:
            raise SavedMeanwhileError(f"{self._path}: another program keeps saving it")

    def _keep_copy(self, faults: list[str]) -> list[str]:
        """It is named for when the file was saved, so that a write that is tried again makes only one."""
        files = [file for file in dict.fromkeys(self._files().values()) if file.exists()]
        if not faults or not files:
            return []
        saved = max(file.stat().st_mtime for file in (*files, Path(f"{self._path}-wal")) if file.exists())
        mark = f"{COPY_MARK}-{datetime.fromtimestamp(saved):%Y-%m-%d-%H%M%S%f}"[:-3]
        copies = [file.with_stem(f"{file.stem}.{mark}") for file in files]
        for file, copy in zip(files, copies, strict=True):
            if not (self._is_database and _backed_up(file, copy)):
                shutil.copy2(file, copy)
        return [f"{self._path}: your file is kept as {copies[0].name}. Not taken in:{listed(faults)}"]


def _workbook_editor(path: Path) -> Editor:
    try:
        from constrain.results.editing.workbook import WorkbookEditor
    except ImportError as error:
        raise OSError(install_hint(error, "office")) from None
    return WorkbookEditor(path)


def _backed_up(database: Path, copy: Path) -> bool:
    """False if it is no database any more."""
    with (
        suppress(sqlite3.DatabaseError),
        closing(sqlite3.connect(database)) as old,
        closing(sqlite3.connect(copy)) as new,
    ):
        old.backup(new)
        return True
    return False
