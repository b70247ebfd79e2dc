"""An answer as a tree. Each value carries its place and its flags, so they follow it when rows move."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from constrain.results.record import Field, Review
from constrain.results.values import Path, leaves, parsed, pointer
from constrain.schema.subschema import json_text

TYPED_IN = Field(1.0, None)  # of a value that a person has given


class Answer(NamedTuple):
    text: str
    fields: dict[str, Field]
    review: list[Review]


@dataclass(frozen=True)
class AnswerNode:
    content: Any  # a scalar, or a list or a dict of nodes
    field: Field | None = None
    reasons: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str, fields: Mapping[str, Field], review: Sequence[Review]) -> "AnswerNode":
        def node(value: Any, path: Path) -> AnswerNode:
            if isinstance(value, dict):
                value = {key: node(inner, (*path, key)) for key, inner in value.items()}
            elif isinstance(value, list):
                value = [node(inner, (*path, at)) for at, inner in enumerate(value)]
            at = pointer(path)
            return cls(value, fields.get(at), tuple(flag.reason for flag in review if flag.pointer == at))

        return node(parsed(text), ())

    @classmethod
    def typed_in(cls, value: Any) -> "AnswerNode":
        if isinstance(value, dict):
            return cls({key: cls.typed_in(inner) for key, inner in value.items()})
        return cls([*map(cls.typed_in, value)]) if isinstance(value, list) else cls(value, TYPED_IN)

    @property
    def data(self) -> Any:
        if isinstance(self.content, dict):
            return {key: inner.data for key, inner in self.content.items()}
        return [inner.data for inner in self.content] if isinstance(self.content, list) else self.content

    def answer(self) -> Answer:
        nodes = [(pointer(path), node) for path, node in self._walk(())]
        return Answer(
            json_text(self.data),
            {at: node.field for at, node in nodes if node.field},
            [Review(at, reason) for at, node in nodes for reason in node.reasons],
        )

    def at(self, path: Path) -> "AnswerNode | None":
        if not path:
            return self
        inner = dict(self._children()).get(path[0])
        return inner.at(path[1:]) if inner else None

    def with_node(self, path: Path, node: "AnswerNode | None") -> "AnswerNode":
        """A copy with `node` at the path, or with nothing there. An index past a list's end adds an item."""
        if not path:
            return node or AnswerNode(None)
        children, key = dict(self._children()), path[0]
        if node or len(path) > 1:
            children[key] = children.get(key, AnswerNode(None)).with_node(path[1:], node)
        else:
            children.pop(key, None)
        return replace(self, content=[*children.values()] if isinstance(key, int) else children)

    def _children(self) -> Iterator[tuple[str | int, "AnswerNode"]]:
        if isinstance(self.content, dict | list):
            yield from self.content.items() if isinstance(self.content, dict) else enumerate(self.content)

    def _walk(self, path: Path) -> Iterator[tuple[Path, "AnswerNode"]]:
        yield path, self
        for key, inner in self._children():
            yield from inner._walk((*path, key))


def comparable(data: Any) -> Hashable:
    """Equal for equal JSON values. Python alone takes true for 1."""
    if isinstance(data, dict):
        return frozenset((key, comparable(inner)) for key, inner in data.items())
    return ("list", *map(comparable, data)) if isinstance(data, list) else (isinstance(data, bool), data)


def aligned(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """For each old item that is still there, edited or not, its index among the new ones."""
    matcher = SequenceMatcher(None, [*map(comparable, old)], [*map(comparable, new)], autojunk=False)
    pairs = dict[int, int]()
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        olds, news = [*range(start, end)], [*range(new_start, new_end)]
        if tag == "replace":
            pairs |= _most_alike(
                {at: {*leaves(old[at])} for at in olds}, {to: {*leaves(new[to])} for to in news}
            )
            taken = {*pairs.values()}
            olds, news = [at for at in olds if at not in pairs], [to for to in news if to not in taken]
        # Items that stand in the place of others are taken for edits of those.
        pairs |= zip(olds, news, strict=False)
    return pairs


def _most_alike(olds: Mapping[int, set[Any]], news: Mapping[int, set[Any]]) -> dict[int, int]:
    """The pairs that share half of their values, best first."""
    shared = ((len(values & others), at, to) for at, values in olds.items() for to, others in news.items())
    pairs, free = dict[int, int](), {*news}
    for count, at, to in sorted(
        (match for match in shared if match[0]), key=lambda match: (-match[0], abs(match[1] - match[2]))
    ):
        if 2 * count >= len(olds[at]) and at not in pairs and to in free:
            free.remove(pairs.setdefault(at, to))
    return pairs
