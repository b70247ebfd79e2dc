"""Joining what the model said of each value with what the document shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import Any

from constrain.extraction.confidence import RecordEvidence, confidence
from constrain.extraction.extractor import Prediction
from constrain.extraction.generate.candidates import Candidates
from constrain.extraction.generate.output import TokenEvidence
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.places import SpanLocator
from constrain.results.values import Path, leaves
from constrain.schema.normal_form.shapes import String
from constrain.schema.verbatim import SchemaNode

_WHOLE = re.compile(rb'"(?:[^"\\]|\\.)*"|[-\d.]+(?=[,\]}])|null|true|false|\[\]')


def plain_predictions(
    data: Any, tokens: Mapping[Path, TokenEvidence], document: Mentions
) -> dict[Path, Prediction]:
    """Each value's place, with the model's own probability. A path that `data` lacks is a key left out."""
    placed = {path: value for path, value in leaves(data) if not tokens[path].damage}
    places = SpanLocator(document, placed)
    nodes = dict(_nodes(data))
    return {
        path: Prediction(
            0.0 if evidence.damage else evidence.probability, places.choose(path), reason=evidence.damage
        )
        for path, evidence in tokens.items()
        if path[:-1] in nodes and not (isinstance(nodes.get(path), dict) and nodes[path])
    }


def predictions(
    data: Any, tokens: Mapping[Path, TokenEvidence], candidates: Candidates, root: SchemaNode
) -> dict[Path, Prediction]:
    """The same with calibrated chances, and with alternatives."""
    document = candidates.mentions
    found, values = plain_predictions(data, tokens, document), dict(_nodes(data))
    rated = {path: own.chance for path, own in found.items() if own.chance is not None and not own.reason}
    spans = {path: own.span for path, own in found.items() if own.span}
    evidence = RecordEvidence(document.text, spans, rated.values())
    for path, probability in rated.items():
        node = root.at(path)
        openings = [tokens[path[: at + 1]].opening for at, key in enumerate(path) if isinstance(key, int)]
        features = evidence.features(path, values.get(path), node, probability, prod(openings))
        others = _alternatives(tokens[path].forks, node, candidates)
        found[path] = Prediction(confidence(features), spans.get(path), others, tokens[path].doubt, features)
    return found


def _nodes(data: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    yield path, data
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _nodes(inner, (*path, key))


def _alternatives(
    forks: Sequence[tuple[bytes, float]], node: SchemaNode, candidates: Candidates
) -> list[tuple[str, float]]:
    """Each other beginning that is a whole value, or that leads to one. A free string could end anywhere."""
    found: dict[bytes, float] = defaultdict(float)
    for text, probability in forks:
        is_string = text.startswith(b'"')
        begun = text[1:] if is_string else text
        if whole := _WHOLE.match(text):
            found[whole[0]] += probability
        elif (
            begun
            and not (is_string and String() in node.shapes)
            and (trie := candidates.of(node, is_string).after(begun))
        ):
            data, start, ends, _ = trie.candidates[0]
            value = data[start : next(end for end in ends if end >= start + len(begun))]
            found[b'"%s"' % value if is_string else value] += probability
    return sorted(
        ((value.decode(), probability) for value, probability in found.items()), key=lambda pair: -pair[1]
    )
