"""What learning while checking keeps beside a run."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from constrain.errors import InputError
from constrain.results.atomic import replacing
from constrain.results.record import Record, check_version
from constrain.results.store.settings import Settings, output_of

FORMAT_VERSION = 1

NEW_MODEL, NEW_RECORDS = "model", "records.jsonl"  # what a round leaves in its folder


@dataclass
class LearningState:
    """Records go by the keys that the review page has for them."""

    is_on: bool = False
    question: str | None = None  # see `question_of`
    checked: int = 0  # records, when the latest round began
    time: str | None = None  # at which it began
    outcome: str = ""  # what came of it, in words
    has_failed: bool = False
    has_model: bool = False  # from this round or an earlier one
    drawn: list[str] = field(default_factory=list)  # at random, in the order of drawing
    held: dict[str, list[str]] = field(default_factory=dict)  # by tab, those that are open or being edited

    @classmethod
    def read(cls, path: Path) -> "LearningState | None":
        """None if learning has never been turned on."""
        try:
            check_version(stored := json.loads(path.read_bytes()), FORMAT_VERSION)
            del stored["format_version"]
            return cls(**stored)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} cannot be read ({error}); delete it to start learning afresh") from None

    def write(self, path: Path) -> None:
        with replacing(path) as temporary:
            temporary.write_text(json.dumps({"format_version": FORMAT_VERSION, **vars(self)}) + "\n", "utf-8")


def question_of(settings: Settings) -> str | None:
    """The hash of the schema or the labels. What was learned for another does not count."""
    return settings.run.get("schema_sha256") or settings.run.get("labels_sha256")


def state_of(records: Path) -> Path:
    return Path(f"{output_of(records)}.learning.json")


def model_of(records: Path) -> Path:
    return Path(f"{output_of(records)}.model")


def is_learned(record: Record, records: Path) -> bool:
    """Whether the run's own learned model has read it."""
    return PurePath(record.model).name == model_of(records).name


def first_answers(journal: Path, current: Iterable[Record]) -> dict[str | None, Record]:
    """By hash, the records as they were before any learning."""
    own = {record.source.sha256: record for record in current if not is_learned(record, journal)}
    return {record.source.sha256: record for record in _kept(journal)} | own


def keep_first_answers(journal: Path, leaving: Iterable[Record]) -> None:
    """Call it before these records are replaced."""
    if firsts := [record for record in leaving if not is_learned(record, journal)]:
        lines = (f"{record.to_json()}\n".encode() for record in first_answers(journal, firsts).values())
        with replacing(_firsts_of(journal)) as temporary, temporary.open("wb") as file:
            file.writelines(lines)


def _kept(journal: Path) -> Iterable[Record]:
    with suppress(FileNotFoundError), _firsts_of(journal).open("rb") as lines:
        for line in lines:
            with suppress(ValueError):  # it only has less to teach
                yield Record.from_json(line.decode())


def _firsts_of(records: Path) -> Path:
    return Path(f"{output_of(records)}.first.jsonl")
