"""Merging the answers for a document's chunks into one answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from constrain.documents import Problem
from constrain.documents.chunks import Chunk, page_at
from constrain.documents.page_model import Span
from constrain.extraction.evidence import Answer
from constrain.results.record import Field, Review
from constrain.results.values import Path, parsed, pointer
from constrain.schema import JsonSchema
from constrain.schema.normal_form.constants import identity
from constrain.schema.normal_form.shapes import Array, Object
from constrain.schema.outline import Outline
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode

_WEAK = 0.5  # a value with a lower confidence is more likely wrong than right

_Alternatives = Sequence[tuple[str, float]]


@dataclass(eq=False)
class _Node:
    value: Any  # a scalar, or a list or dict of nodes
    field: Field | None
    reason: str | None
    is_left_out: bool = False  # its key is missing, which counts as null
    alternatives: _Alternatives = ()

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: inner.plain() for key, inner in self.value.items() if not inner.is_left_out}
        return [inner.plain() for inner in self.value] if isinstance(self.value, list) else self.value

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, "_Node"]]:
        if isinstance(self.value, dict | list):
            for key, inner in self.value.items() if isinstance(self.value, dict) else enumerate(self.value):
                yield from inner.walk((*path, key))
        yield path, self

    @property
    def span(self) -> Span | None:
        return self.field.span if self.field else None

    @property
    def confidence(self) -> float:
        return 1.0 if not self.field or self.field.confidence is None else self.field.confidence

    def anchor(self) -> Span | None:
        """The span that locates a list item: its longest string, since a number may occur many times."""
        found = [(isinstance(node.value, str), span) for _, node in self.walk() if (span := node.span)]
        return max(found, key=lambda pair: (pair[0], pair[1][1] - pair[1][0]))[1] if found else None


def joined(
    schema: JsonSchema, text: str, chunks: Sequence[Chunk], results: Sequence[Answer | Problem]
) -> Answer | Problem:
    """One answer for the whole text. If the merged one breaks the schema, the fullest chunk's is used."""
    answers = []
    for chunk, result in zip(chunks, results, strict=True):
        if isinstance(result, Problem):
            return result
        fields = in_document(result.fields, chunk, partial(page_at, text))
        answers.append(result._replace(fields=fields, mentions=None))
    data, fields, review, alternatives = merge(answers, SchemaNode.root(schema.normal_form))
    merged = Outline(schema.normal_form).answer(data)
    if schema.objection(merged):  # too many items, or chunks that took different branches of the schema
        fullest = max(answers, key=lambda answer: sum(bool(field.span) for field in answer.fields.values()))
        return fullest._replace(review=[*fullest.review, Review("", "unmerged")], is_complete=False)
    is_complete = all(answer.is_complete for answer in answers)
    if not is_complete and not any(entry.reason in ("cut", "filled") for entry in review):
        review.append(Review("", "cut"))
    thoughts = [answer.thinking for answer in answers if answer.thinking is not None]
    thinking = "\n\n".join(thoughts) if thoughts else None
    return Answer(merged, fields, review, is_complete, thinking, alternatives=alternatives)


def in_document(
    fields: dict[str, Field], chunk: Chunk, page: Callable[[int], int | None]
) -> dict[str, Field]:
    """The fields of a chunk, with the spans and pages that they have in the whole document."""
    spans = {at: field.span and chunk.span_in_document(field.span) for at, field in fields.items()}
    return {
        at: replace(fields[at], span=span, page=page(span[0]) if span else None) for at, span in spans.items()
    }


def merge(
    answers: Sequence[Answer], root: SchemaNode
) -> tuple[Any, dict[str, Field], list[Review], dict[str, _Alternatives]]:
    """The spans in `answers` must count from the start of the document. The result is not yet validated."""
    trees = []
    for answer in answers:
        data = parsed(answer.text)
        trees.append(
            _tree(data, (), root, answer.fields, {entry.pointer: entry.reason for entry in answer.review})
        )
        for path, node in trees[-1].walk():
            node.alternatives = answer.alternatives.get(pointer(path), ())
        _doubt_values_from_rows(trees[-1])
    merged = _merge(trees, root)
    nodes = [(pointer(path), node) for path, node in merged.walk()]
    fields = {at: node.field for at, node in nodes if node.field}
    review = [Review(at, node.reason) for at, node in nodes if node.reason]
    return merged.plain(), fields, review, {at: node.alternatives for at, node in nodes if node.alternatives}


def _doubt_values_from_rows(tree: _Node) -> None:
    """A stretch of a table lacks the document's other fields, and the model may fill them from its rows."""
    rows, others = [], []
    for path, node in tree.walk():
        if path and isinstance(path[-1], int) and isinstance(node.value, dict):
            spans = [inner.span for _, inner in node.walk() if inner.span]
            rows += [(min(spans)[0], max(spans)[1])] if spans else []
        elif not any(isinstance(key, int) for key in path):
            others.append(node)
    for node in others:
        if (
            node.field
            and (span := node.span)
            and any(start < span[1] and span[0] < end for start, end in rows)
        ):
            node.field = replace(node.field, confidence=min(node.confidence, _WEAK / 2))


def _tree(
    data: Any, path: Path, schema_node: SchemaNode, fields: dict[str, Field], reasons: dict[str, str]
) -> _Node:
    if isinstance(data, dict):
        data = {
            key: _tree(inner, (*path, key), schema_node.child(key), fields, reasons)
            for key, inner in data.items()
        }
        for key in (
            key for shape in schema_node.shapes if isinstance(shape, Object) for key in shape.declared
        ):
            if key not in data and (field := fields.get(pointer((*path, key)))):
                data[key] = _Node(None, field, None, is_left_out=True)
    elif isinstance(data, list):
        data = [
            _tree(inner, (*path, index), schema_node.child(index), fields, reasons)
            for index, inner in enumerate(data)
        ]
    return _Node(data, fields.get(pointer(path)), reasons.get(pointer(path)))


def _merge(nodes: Sequence[_Node], schema_node: SchemaNode) -> _Node:
    filled = [node for node in nodes if isinstance(node.value, dict | list) and node.value]
    filled = [node for node in filled if type(node.value) is type(filled[0].value)]
    if not filled:
        is_empty = all(node.value == [] for node in nodes)
        return min(nodes, key=lambda node: node.confidence) if is_empty else _best(nodes)
    value: Any
    if isinstance(filled[0].value, dict):
        keys = dict.fromkeys(key for node in filled for key in node.value)
        value = {key: _merge([_member(node, key) for node in filled], schema_node.child(key)) for key in keys}
    else:
        value = [_merge(same, schema_node.child(at)) for at, same in enumerate(_items(filled, schema_node))]
    cut = next((node for node in nodes if node.reason == "cut"), None)
    # A list is complete only if every chunk's is.
    doubted = cut or min(nodes if isinstance(value, list) else filled, key=lambda node: node.confidence)
    return _Node(value, doubted.field, cut.reason if cut else None)


def _member(node: _Node, key: str) -> _Node:
    return cast(_Node, node.value.get(key) or _Node(None, None, None, is_left_out=True))


def _best(nodes: Sequence[_Node]) -> _Node:
    """Prefers a value that was found in the text: a chunk that lacks one gives null or makes one up.

    A weak guess loses to any other answer, but it makes a null less sure.
    """

    def standing(node: _Node) -> tuple[bool, ...]:
        return node.span is not None, node.reason != "filled", node.value is not None, node.reason is None

    def others() -> _Alternatives:
        """What the other chunks gave is an alternative too."""
        given = [(json_text(node.value), node.confidence) for node in found if node.value != best.value]
        return sorted([*best.alternatives, *given], key=lambda pair: -pair[1])

    found = [node for node in nodes if node.span]
    nulls = [node for node in nodes if node.value is None and node.reason != "filled"]
    guesses = [node for node in nodes if node.value is not None and node.confidence < _WEAK]
    nodes = [node for node in nodes if node not in guesses and node.reason != "filled"] or nodes
    best = max(nodes, key=lambda node: (standing(node), node.confidence))
    if best in nulls:  # it is right only if no chunk has the value
        least = min([*(node.confidence for node in nulls), *(1 - node.confidence for node in guesses)])
        return _Node(
            None, Field(round(least, 4), None), None, all(node.is_left_out for node in nulls), others()
        )
    rivals = {identity(node.plain()) for node in nodes if standing(node)[:3] == standing(best)[:3]}
    return replace(
        best, reason=best.reason or ("conflict" if len(rivals) > 1 else None), alternatives=others()
    )


def _items(lists: Sequence[_Node], schema_node: SchemaNode) -> list[list[_Node]]:
    """For each item of the joined list, the versions that the chunks gave. Chunks overlap."""
    arrays = [shape for shape in schema_node.shapes if isinstance(shape, Array)]
    if any(array.prefix for array in arrays):  # a tuple, whose items are matched by position
        longest = max(len(node.value) for node in lists)
        return [[node.value[at] for node in lists if at < len(node.value)] for at in range(longest)]
    is_unique = any(array.unique for array in arrays)
    joined: list[tuple[Span | None, Any, list[_Node]]] = []
    for node in lists:
        unmatched = dict(enumerate(joined))  # two items of one chunk are never the same item
        for item in node.value:
            anchor, content = item.anchor(), identity(item.plain())
            for at, (place, earlier, versions) in unmatched.items():
                overlaps = anchor and place and anchor[0] < place[1] and place[0] < anchor[1]
                if overlaps or ((is_unique or not (anchor or place)) and content == earlier):
                    versions.append(item)
                    del unmatched[at]
                    break
            else:
                joined.append((anchor, content, [item]))
    return [versions for _, _, versions in joined]
