"""What learning a schema and learning labels both start from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex

from constrain.documents import Document, Example
from constrain.jobs.job import Job
from constrain.jobs.model import Model, unloaded
from constrain.jobs.task import Task
from constrain.results import Record

Progress = Callable[[str, float], None]  # the stage, and the share of it that is done

_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)


@dataclass(frozen=True)
class TrainingRun:
    folder: Path  # to work in
    training: list[Example]
    held_out: list[Example]
    base: str | None
    placement: dict[str, Any]  # the device and the dtype, as `Engine` takes them
    seconds: float | None  # that training may take
    progress: Progress

    @property
    def is_latin(self) -> bool:
        text = "".join(example.text for example in self.training)
        return 10 * len(_OTHER_SCRIPT.findall(text)) < len(text)

    @staticmethod
    def pinned(name: str, revision: str | None) -> tuple[str, str | None]:
        """A base model, named so that it is found from anywhere. One without a revision is a folder."""
        return name if revision else str(Path(name).expanduser().resolve()), revision

    def model(self, name: str | Path | None) -> Model:
        return unloaded(None if name is None else str(name), **self.placement)

    def records(self, model: Model, task: Task, stage: str) -> list[Record]:
        """Of the held-out documents."""
        records: list[Record] = []
        self.progress(stage, 0)
        for record in Job(
            model.driver(),
            task,
            [Document(example.name, example.text, layout=example.layout) for example in self.held_out],
        ):
            records.append(record)
            self.progress(stage, len(records) / len(self.held_out))
        return records
