"""The files that are dropped on the page. They are saved at once, so that a kill loses none."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any, Literal

from constrain.documents import Document
from constrain.documents.ocr.scan import KeptScans
from constrain.documents.upload_note import UploadNote
from constrain.errors import InputError, ModelError
from constrain.results import Record
from constrain.serve.forms import DropForm, Upload
from constrain.serve.limits import MOST_WAITING_FILES
from constrain.serve.refusal import RefusalError
from constrain.serve.review_session import ReviewSession, upload_of
from constrain.serve.service import Service, in_thread
from constrain.serve.uploads import UploadFolder, columns_to_choose_from, documents_in, write_note

_MOST_NAMED = 50
_RETRY_SECONDS = 30


class Inbox:
    """A file goes by the name of its folder."""

    def __init__(self, service: Service, session: ReviewSession) -> None:
        assert service.task_cache.main
        self._service, self._session, self._task = service, session, service.task_cache.main
        self._reading = replace(service.reading_for(self._task), scans=KeptScans(session.run.output).open())
        self._folder = UploadFolder(session.uploads, lambda path: path.parent.name in self._paths)
        self._folder.make_private()
        self._paths = {path.parent.name: path for path in self._folder.dropped()}
        self._waiting = {  # in order
            key: note
            for key, path in self._paths.items()
            if (note := UploadNote.beside(path)).state == "waiting"
            or (note.state == "read" and not session.has_upload(path))  # the run has been begun afresh
        }
        self._has_more = asyncio.Event()
        self.trouble = ""

    @property
    def waiting(self) -> dict[str, Any]:
        first = [*self._waiting.items()][:_MOST_NAMED]
        return {
            "count": len(self._waiting),
            "files": [{"key": key, "name": note.name} for key, note in first],
        }

    async def take(self, upload: Upload, form: DropForm) -> str:
        if len(self._waiting) >= MOST_WAITING_FILES:
            raise RefusalError(429, "busy", f"{len(self._waiting):,} files are waiting already")
        note = UploadNote(form.name or upload.name, form.text_column, form.is_whole)
        with self._folder.saving() as save:
            path = await in_thread(save, upload._replace(name=note.name), note)
            if columns := await in_thread(columns_to_choose_from, path, note.applied_to(self._reading)):
                raise RefusalError(422, "missing_column", "choose the column with the text", columns=columns)
            self._paths[key := path.parent.name], self._waiting[key] = path, note
        self._has_more.set()
        return key

    def set_removed(self, key: str, is_removed: bool) -> None:
        """What is still unread of a removed file stays so, until it is put back."""
        if key not in self._paths:
            raise RefusalError(404, "no_file", "no such file was dropped on the page")
        self._waiting.pop(key, None)
        note = self._noted(key, "removed" if is_removed else "waiting")
        if not is_removed:
            self._waiting[key] = note
            self._has_more.set()

    async def work_through(self) -> None:
        """Runs for as long as the server does. It begins with what an earlier server left undone."""
        while True:
            self._has_more.clear()
            try:
                await self._read(dict(self._waiting))
            except (ModelError, InputError, OSError) as error:
                if (trouble := f"The dropped files have to wait: {error}") != self.trouble:
                    logging.getLogger(__name__).warning(trouble)
                self.trouble = trouble
                for key in [*self._waiting][:1]:  # in case this one is the cause
                    self._waiting[key] = self._waiting.pop(key)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_more.wait(), _RETRY_SECONDS)
            else:
                self.trouble = ""
                await self._has_more.wait()

    async def _read(self, files: dict[str, UploadNote]) -> None:
        done = self._session.subjects()

        def is_done(document: Document) -> bool:
            return (document.id, document.sha256) in done

        def is_wanted(key: str) -> bool:
            return key in files and self._waiting.get(key) is files.get(key)

        def documents() -> Iterator[Document]:
            for key, note in [*files.items()]:
                if is_wanted(key):
                    found = documents_in(self._paths[key], note.name, note.applied_to(self._reading), is_done)
                    yield from takewhile(lambda _: is_wanted(key), found)  # noqa: B023

        def finish_up_to(last: str | None) -> None:
            for key in [*takewhile(lambda key: key != last, files)]:
                if is_wanted(key):
                    del self._waiting[key]
                    self._noted(key, "read")
                del files[key]

        async def store(record: Record) -> Record:
            if is_wanted(key := upload_of(record)):
                await in_thread(self._session.add, record)
                finish_up_to(key)
            return record

        await self._service.run(self._task, documents(), store, is_done)
        finish_up_to(None)

    def _noted(self, key: str, state: Literal["waiting", "read", "removed"]) -> UploadNote:
        path = self._paths[key]
        write_note(path, note := replace(UploadNote.beside(path), state=state))
        return note
