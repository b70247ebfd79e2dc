"""Merging two people's corrections of one record, field by field."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Any

from constrain.results.answer_tree import AnswerNode, aligned, comparable
from constrain.results.record import Record
from constrain.results.store.corrections import Correction, Subject
from constrain.results.values import Path, pointer
from constrain.schema.subschema import json_text


@dataclass(frozen=True)
class Conflict:
    pointer: str
    mine: str | None  # as JSON. None if that side has removed the value
    theirs: str | None

    def __str__(self) -> str:
        mine, theirs = (f"{text or 'removed':.60}" for text in (self.mine, self.theirs))
        return f"{self.pointer or 'the answer'} is {mine} here, but has meanwhile become {theirs}"


class ConflictError(ValueError):
    """`mine` and `theirs` are both merged, and differ in whose value each conflict takes."""

    def __init__(self, conflicts: list[Conflict], mine: Correction, theirs: Correction) -> None:
        super().__init__("; ".join(map(str, conflicts)))
        self.conflicts, self.mine, self.theirs = conflicts, mine, theirs


def merged(correction: Correction, record: Record, current: Correction | None) -> Correction:
    """The run's `current` answer, with what `correction` has changed since its base. Raises ConflictError."""
    if (base := correction.base) is None or current is None:
        return replace(correction, base=None)
    trees = AnswerNode.of(base.text, {}, ()), tree_of(correction, record), tree_of(current, record)
    now = current.applied_to(record)
    if base[1:] == (now.checked, current.removed, tuple(now.review)) and _same(trees[0], trees[2]):
        return replace(correction, base=None)  # nobody else has been at it
    checked = correction.is_checked if correction.is_checked != base.checked else current.is_checked
    removed = correction.removed if correction.removed != base.removed else current.removed

    def result(merge: _Merge) -> Correction:
        tree = merge.node(*trees, ()) or AnswerNode(None)
        blank = replace(correction, base=None, checked=checked, removed=removed)
        if correction.text is None and not checked and _same(tree, tree_of(correction, record)):
            return blank
        return replace(blank, **tree.answer()._asdict())

    mine = result(merge := _Merge(prefers_mine=True))
    if merge.conflicts:
        raise ConflictError(merge.conflicts, mine, result(_Merge(prefers_mine=False)))
    return mine


def still_to_merge(
    lines: Iterable[tuple[int, Correction]], merged_before: Container[tuple[Subject, str | None]]
) -> list[tuple[int, Correction]]:
    """A page repeats its earlier lines, which may have been bad, or overruled since.

    So a line takes the place of the one that it goes on from, and none is merged twice.
    """
    left, latest = dict[int, Correction](), dict[Subject, int]()
    for number, line in lines:
        last = left.get(at := latest.get(line.subject, -1))
        if last and last.base and line.base == (last.text, last.is_checked, last.removed, (*last.review,)):
            line = replace(line, base=left.pop(at).base)
        if (line.subject, line.time) not in merged_before:
            left[number], latest[line.subject] = line, number
    return [*left.items()]


def tree_of(correction: Correction | None, record: Record) -> AnswerNode:
    answer = correction if correction and correction.text else record
    return AnswerNode.of(answer.text or "null", answer.fields, answer.review)


class _Merge:
    def __init__(self, prefers_mine: bool) -> None:
        self._prefers_mine, self.conflicts = prefers_mine, list[Conflict]()

    def node(
        self, base: AnswerNode | None, mine: AnswerNode | None, theirs: AnswerNode | None, path: Path
    ) -> AnswerNode | None:
        """None stands for a value that is not there."""
        if base and mine and theirs and (content := self._inside(base, mine, theirs, path)) is not None:
            return replace(_agreed(mine, theirs), content=content)
        if _same(mine, theirs):
            return mine and theirs and _agreed(mine, theirs)
        if _same(base, mine) or _same(base, theirs):
            return theirs if _same(base, mine) else mine
        self.conflicts.append(Conflict(pointer(path), _json(mine), _json(theirs)))
        return mine if self._prefers_mine else theirs

    def _inside(self, base: AnswerNode, mine: AnswerNode, theirs: AnswerNode, path: Path) -> Any:
        """The merged members or items, if all three are objects or all are lists."""
        contents = base.content, mine.content, theirs.content
        if all(isinstance(content, dict) for content in contents):
            members = {
                key: self.node(
                    base.content.get(key), mine.content.get(key), theirs.content.get(key), (*path, key)
                )
                for key in theirs.content | mine.content
            }
            return {key: member for key, member in members.items() if member}
        if all(isinstance(content, list) for content in contents):
            return self._items(base, mine, theirs, path)
        return None

    def _items(self, base: AnswerNode, mine: AnswerNode, theirs: AnswerNode, path: Path) -> list[AnswerNode]:
        (my_kept, my_added), (their_kept, their_added) = _changes(base, mine), _changes(base, theirs)
        items = list[AnswerNode]()
        unmatched = [item for added in their_added.values() for item in added]
        for at in range(-1, len(base.content)):
            if at >= 0:
                item = self.node(base.content[at], my_kept.get(at), their_kept.get(at), (*path, len(items)))
                items += [item] if item else []
            items += their_added.get(at, ())
            for item in my_added.get(at, ()):
                if twin := next((other for other in unmatched if _same(item, other)), None):
                    unmatched.remove(twin)  # both have added the row that was missing
                else:
                    items.append(item)
        return items


def _changes(base: AnswerNode, side: AnswerNode) -> tuple[dict[int, AnswerNode], dict[int, list[AnswerNode]]]:
    """By the index of a base item: what has become of it, and the items that were added after it."""
    origins = {to: at for at, to in aligned(base.data, side.data).items()}
    kept, added, last = dict[int, AnswerNode](), dict[int, list[AnswerNode]](), -1
    for to, item in enumerate(side.content):
        if to in origins:
            kept[last := origins[to]] = item
        else:
            added.setdefault(last, []).append(item)
    return kept, added


def _agreed(mine: AnswerNode, theirs: AnswerNode) -> AnswerNode:
    """A flag is gone once either side has dealt with it."""
    reasons = tuple(reason for reason in mine.reasons if reason in theirs.reasons)
    is_theirs = theirs.field and (not mine.field or len(theirs.reasons) < len(mine.reasons))
    return AnswerNode(mine.content, theirs.field if is_theirs else mine.field, reasons)


def _same(one: AnswerNode | None, other: AnswerNode | None) -> bool:
    return comparable(one.data) == comparable(other.data) if one and other else one is other


def _json(node: AnswerNode | None) -> str | None:
    return json_text(node.data) if node else None
