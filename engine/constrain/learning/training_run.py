"""What learning a schema and learning labels both start from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import regex

from constrain.documents import Document, Problem
from constrain.extraction.evidence import Answer
from constrain.jobs.job import Job
from constrain.jobs.model import Model, unloaded
from constrain.jobs.options import ExtractOptions
from constrain.jobs.task import Task
from constrain.learning.known import Known
from constrain.results import Record
from constrain.runtime.plans import Plan

Progress = Callable[[str, float], None]  # the stage, and the share of it that is done
Share = Callable[[float], None]
Method = Literal["auto", "encoder", "both", "tune"]
_Answering = Callable[[Document], Plan[Answer | Problem]]

_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)


@dataclass(frozen=True)
class TrainingRun:
    folder: Path  # to work in
    training: list[Known]
    held_out: list[Known]  # they are checked ones, unless too few are
    base: str | None
    encoder: str
    placement: dict[str, Any]  # the device and the dtype, as `Engine` takes them
    seconds: float | None  # that training may take
    progress: Progress

    @property
    def examples(self) -> list[Known]:
        return [*self.training, *self.held_out]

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

    def records(
        self, model: Model, task: Task, examples: Sequence[Known], stage: str | None = None
    ) -> list[Record]:
        records: list[Record] = []
        for record in Job(model.driver(), task, [*map(document_of, examples)]):
            records.append(record)
            if stage:
                self.progress(stage, len(records) / len(examples))
        return records

    def answers(
        self, model: Model, answer: _Answering, examples: Sequence[Known], stage: str | None = None
    ) -> dict[str, Answer | Problem]:
        """By text, as they are before any rule has seen them."""
        task = _Collecting(answer)
        records = self.records(model, task, examples, stage)
        return {
            own.text: record.error or task.answers[own.text]
            for own, record in zip(examples, records, strict=True)
        }


def document_of(known: Known) -> Document:
    return Document(known.name, known.text, layout=known.layout)


class _Collecting(Task):
    def __init__(self, answer: _Answering) -> None:
        super().__init__("", None, ExtractOptions())
        self._answer, self.answers = answer, dict[str, Answer | Problem]()

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        self.answers[document.text] = yield from self._answer(document)
        return blank
