"""Carrying a correction over to a schema that has gained or lost fields."""

from dataclasses import replace
from typing import Any

from constrain.results.answer_tree import AnswerNode, aligned
from constrain.results.record import Record
from constrain.results.store.corrections import Correction
from constrain.results.store.merging import tree_of
from constrain.schema import JsonSchema


def refitted(correction: Correction, record: Record, old: Any, new: Any, schema: JsonSchema) -> Correction:
    """The person's values for the fields that both outlines have, and the model's for the new ones.

    The record is no longer checked if it has a value that the person has not seen.
    """
    theirs, models = tree_of(correction, record), tree_of(None, record)
    if not (record.is_valid and isinstance(theirs.content, dict) and isinstance(models.content, dict)):
        return correction
    unseen = list[AnswerNode]()

    def carried(node: AnswerNode, model: AnswerNode | None, old: Any, new: Any) -> AnswerNode:
        if correction.checked:
            node = replace(node, reasons=(), field=node.field and replace(node.field, confidence=1.0))
        if isinstance(node.content, list):
            others = model.content if model and isinstance(model.content, list) else []
            twins = {at: others[to] for at, to in aligned(node.data, [one.data for one in others]).items()}
            inner = old.get("item", {}), new.get("item", {})
            return replace(
                node, content=[carried(one, twins.get(at), *inner) for at, one in enumerate(node.content)]
            )
        if not isinstance(node.content, dict) or "members" not in new:
            return node
        were, members = old.get("members", {}), {}
        for key, outline in new["members"].items():
            found = model.at((key,)) if model else AnswerNode(None, reasons=("low_confidence",))
            if key in node.content:
                members[key] = carried(node.content[key], model and found, were.get(key, {}), outline)
            elif key not in were and found:
                unseen.append(members.setdefault(key, found))
        undeclared = {key: one for key, one in node.content.items() if key not in were and key not in members}
        return replace(node, content=members | undeclared)

    tree = carried(theirs, models, old or {}, new or {})
    if schema.objection(tree.answer().text):  # a field has changed its type, so take those that still fit
        whole, tree = tree, replace(models, reasons=tree.reasons)
        for key, member in whole.content.items():
            if not schema.objection((tried := tree.with_node((key,), member)).answer().text):
                tree = tried
            else:
                tree = tree.with_node((key,), _doubted(tree.at((key,))))
        unseen.append(tree)
    return replace(correction, checked=correction.checked and not unseen, **tree.answer()._asdict())


def _doubted(node: AnswerNode | None) -> AnswerNode | None:
    return node and replace(node, reasons=(*node.reasons, "revised"))
