"""Flagging a file that has the same bytes as an earlier one."""

from dataclasses import replace

from constrain.results.record import Record, Review

DUPLICATE = Review("", "duplicate")


class Duplicates:
    """Rows and pages are left alone, since those are often alike."""

    def __init__(self) -> None:
        self.originals: dict[str | None, str] = {}  # by hash, the id of the file that came first

    def flagged(self, record: Record) -> Record:
        source = record.source
        if not (record.is_valid and source.path and source.sha256) or source.row or source.page:
            return record
        original = self.originals.get(source.sha256)
        if original is None and DUPLICATE not in record.review:
            self.originals[source.sha256] = record.id
        if original is None or (DUPLICATE in record.review) == (original != record.id):
            return record
        others = [flag for flag in record.review if flag != DUPLICATE]
        return replace(record, review=others if original == record.id else [*others, DUPLICATE])
