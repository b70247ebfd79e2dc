"""What people have changed or confirmed. It is appended beside the journal, and never overwrites a record."""

import json
import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from constrain.documents.paths import is_named_by_path
from constrain.documents.stacks.parts import whole_id
from constrain.errors import InputError
from constrain.results.duplicates import DUPLICATE
from constrain.results.record import Field, Record, Review, check_version, dumped, raw_members, readable
from constrain.results.store.guards import in_turn
from constrain.schema import JsonSchema
from constrain.schema.files import unique_members
from constrain.schema.limits import MOST_MAGNITUDE
from constrain.schema.subschema import json_text

FORMAT_VERSION = 1

Subject = tuple[str, str | None]  # a document's id and hash


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def instant(time: str) -> datetime:
    """A time with no zone is a local one. Raises ValueError."""
    try:
        return datetime.fromisoformat(time).astimezone()
    except (ValueError, OverflowError, OSError):
        raise ValueError(f'its "time" is not a date and time such as {now()}') from None


class Base(NamedTuple):
    """The answer that a person began from."""

    text: str
    checked: bool = False
    removed: bool = False
    review: tuple[Review, ...] | None = None  # with its flags, an undo can bring one back

    @classmethod
    def from_json(cls, text: str) -> "Base":
        raw = raw_members(text)
        review = tuple(Review(**flag) for flag in json.loads(raw["review"])) if "review" in raw else None
        return cls(
            _on_one_line(raw["data"]), raw.get("checked") == "true", raw.get("removed") == "true", review
        )


@dataclass(frozen=True)
class Correction:
    """A document's whole answer, as a person left it. It holds for as long as the document is unchanged."""

    id: str
    sha256: str | None
    text: str | None  # its JSON. None takes back the earlier corrections
    checked: bool = True  # the person has confirmed every value
    fields: dict[str, Field] = field(default_factory=dict)
    review: list[Review] = field(default_factory=list)  # the flags that nobody has dealt with
    time: str = field(default_factory=now)
    removed: bool = False  # the record is left out of every output
    base: Base | None = None  # for merging, and never stored. Without it, this replaces the whole answer
    drafted: str | None = field(default=None, compare=False)  # the time of the line that it was merged from

    @classmethod
    def from_json(cls, line: str) -> "Correction":
        """A known answer will do, with only `id` and `data`. Raises ValueError."""
        raw = raw_members(line)
        stored = {name: json.loads(text) for name, text in raw.items() if name not in ("data", "base")}
        try:
            check_version(stored, FORMAT_VERSION)
            correction = cls(
                str(stored["id"]),
                stored.get("sha256"),
                None if stored.get("withdrawn") else _on_one_line(raw["data"]),
                stored.get("checked", True),
                {at: Field.from_json(entry) for at, entry in stored.get("fields", {}).items()},
                [Review(str(entry["pointer"]), str(entry["reason"])) for entry in stored.get("review", ())],
                stored.get("time") or now(),
                stored.get("removed") is True,
                Base.from_json(raw["base"]) if raw.get("base", "null") != "null" else None,
                stored.get("drafted") and str(stored["drafted"]),
            )
            instant(correction.time)
            if not isinstance(correction.checked, bool) or not isinstance(correction.sha256, str | None):
                raise TypeError
        except (KeyError, TypeError, AttributeError):
            raise ValueError('it is not a correction, with "id" and "data"') from None
        return correction

    def to_json(self) -> str:
        answer = '"withdrawn": true' if self.text is None else f'"data": {readable(self.text)}'
        names = (
            "id",
            "sha256",
            "checked",
            "fields",
            "review",
            "time",
            *filter(vars(self).get, ("removed", "drafted")),
        )
        rest = (f'"{name}": {dumped(getattr(self, name))}' for name in names)
        return "{" + ", ".join([*rest, answer, f'"format_version": {FORMAT_VERSION}']) + "}"

    @property
    def subject(self) -> Subject:
        return self.id, self.sha256

    @property
    def is_checked(self) -> bool:
        return self.checked and self.text is not None

    def objection(self, record: Record, schema: JsonSchema) -> str | None:
        """Why it cannot be this record's answer, or None."""
        is_no_match = self.text == "null" and record.status == "no_match"
        return None if self.text is None or is_no_match else schema.objection(self.text)

    def applied_to(self, record: Record) -> Record:
        if self.text is None:
            return record
        # Until a person confirms it, an answer is still rejected, or may still be incomplete.
        stays = record.status in ("rejected", "shortened") and not self.checked
        is_no_match = self.text == "null" and record.status == "no_match"
        status = record.status if stays or is_no_match else "ok"
        error = record.error if status == "rejected" else None
        if error and self.text != record.text:
            error = replace(error, message=f"before it was edited: {error.message}")
        is_sure = self.checked or not self.review
        # A message may name values, so it is kept only while they are unchanged.
        with_messages = {flag: flag for flag in record.review if self.text == record.text}
        return replace(
            record,
            status=status,
            text=None if is_no_match else self.text,
            data=None if status == "rejected" else json.loads(self.text),
            fields={
                at: replace(value_field, confidence=1.0) if self.checked else value_field
                for at, value_field in self.fields.items()
            },
            review=[] if self.checked else [with_messages.get(flag, flag) for flag in self.review],
            confidence=1.0 if is_sure and record.confidence is not None else record.confidence,
            error=error,
            checked=self.checked,
            original=record.original or record,
        )


def read_corrections(path: Path, is_appended: bool = True) -> Iterator[tuple[int, Correction]]:
    """With their line numbers. If the file `is_appended`, a kill may have left half a line at its end."""
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip() and (line.endswith("\n") or not is_appended):
                        yield number, Correction.from_json(line)
                except ValueError as error:
                    raise InputError(f"{path}:{number}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def append_corrections(path: Path, corrections: Sequence[Correction]) -> None:
    """They are on the disk when it returns."""
    if not corrections:
        return
    with in_turn(path), path.open("ab+") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        if file.read() not in (b"", b"\n"):
            file.seek(0)
            file.truncate(file.read().rfind(b"\n") + 1)
        file.write("".join(f"{correction.to_json()}\n" for correction in corrections).encode())
        file.flush()
        os.fsync(file.fileno())


class Corrections:
    """The last line for each document, and which record it belongs to."""

    def __init__(self, path: Path, subjects: Collection[Subject]) -> None:
        """`subjects` are those of the run's records."""
        self._own, hashes = dict[Subject, Correction](), {sha256 for _, sha256 in subjects}
        for _, correction in read_corrections(path) if path.exists() else ():
            self._own.pop(correction.subject, None)  # so that the later one comes last
            self._own[correction.subject] = correction
        strays = [correction for subject, correction in self._own.items() if subject not in subjects]
        self._by_content = {stray.sha256: stray for stray in strays if stray.sha256 and not stray.removed}
        by_id = {stray.id: stray for stray in strays if stray.text and stray.sha256 not in hashes}
        self._by_stack = defaultdict[str, list[Correction]](list)
        for stray in by_id.values():
            self._by_stack[whole_id(stray.id)].append(stray)

    def of(self, record: Record) -> Correction | None:
        """If an id that was made from a path or a row number has changed, the content decides."""
        may_have_moved = is_named_by_path(record.id, record.source.path) and DUPLICATE not in record.review
        own = self._own.get((record.id, record.source.sha256))
        return own or (self._by_content.get(record.source.sha256 or "") if may_have_moved else None)

    def before_revision(self, record: Record) -> list[Correction]:
        """Those of earlier documents in its file. In a stack, a document may have moved to other pages."""
        return sorted(self._by_stack.get(whole_id(record.id), ()), key=lambda stray: stray.id != record.id)


def rename_corrections(path: Path, renamed: Mapping[Subject, str]) -> None:
    """Each correction follows its record to the new id."""
    if not renamed:
        return
    latest = (
        {correction.subject: correction for _, correction in read_corrections(path)} if path.exists() else {}
    )
    moved = [replace(latest[old], id=new) for old, new in renamed.items() if old in latest]
    vacated = [Correction(*old, None) for old in renamed if old in latest]
    append_corrections(path, [*vacated, *moved])


def _on_one_line(text: str) -> str:
    def number(digits: str) -> Any:
        if abs((value := Decimal(digits)).adjusted()) > MOST_MAGNITUDE:
            raise ValueError(f"the number {digits:.30} is too large or too small")
        return value

    try:
        data = json.loads(text, parse_float=number, parse_int=number, object_pairs_hook=unique_members)
        return json_text(data)
    except (RecursionError, ArithmeticError):
        raise ValueError("its data are nested too deeply, or hold a number that is too large") from None
