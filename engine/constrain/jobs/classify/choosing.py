"""From ranked labels to the answer, which may be several of them."""

import re
from collections.abc import Sequence
from itertools import pairwise

Shares = list[tuple[int, float]]  # labels, best first, each with its share of the probability

CLOSE_SECOND = 0.5  # a label with this fraction of the best label's share is chosen too
_CLEAR = 0.5  # the share that a label needs to win a passage

_BREAK = re.compile(r"[.!?;؟؛।]\s+|[。！？；\n]")
_SHORTEST_PASSAGE = 16  # characters; a shorter sentence, such as a greeting, joins the next
_MOST_PASSAGES = 16


def passages(text: str) -> list[str]:
    """The sentences of a text, grouped if there are many. Empty if the text is a single sentence."""
    least, cuts = max(_SHORTEST_PASSAGE, len(text) // _MOST_PASSAGES), [0]
    for found in _BREAK.finditer(text):
        if found.end() - cuts[-1] >= least and len(text) - found.end() >= _SHORTEST_PASSAGE:
            cuts.append(found.end())
    pieces = [text[start:end] for start, end in pairwise([*cuts, len(text)]) if text[start:end].strip()]
    return pieces if len(pieces) > 1 else []


def all_that_apply(rankings: Sequence[Shares], other: int | None) -> dict[int, float]:
    """The best labels of the whole text and the clear winners of its passages, each with its best share."""
    whole, *of_passages = rankings
    winners = {label for (label, share), *_ in of_passages if share >= _CLEAR} - {other}
    if whole[0][0] == other and not winners:
        return dict(whole[:1])
    chosen = winners | {label for label, share in whole if share >= CLOSE_SECOND * whole[0][1]} - {other}
    best_first = sorted((pair for shares in rankings for pair in shares), key=lambda pair: -pair[1])
    confidences: dict[int, float] = {}
    for label, share in best_first:
        if label in chosen:
            confidences.setdefault(label, share)
    return confidences
