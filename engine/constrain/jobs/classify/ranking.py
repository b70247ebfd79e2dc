"""From texts to ranked labels: the embedding models make a shortlist, and the language model weighs it."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from constrain.documents import Problem
from constrain.jobs.classify.choosing import CLOSE_SECOND, Shares
from constrain.jobs.classify.head import LearnedSimilarity
from constrain.jobs.classify.prompter import LabelPrompter
from constrain.jobs.classify.similarity import Similarity
from constrain.runtime.batched import Batched
from constrain.runtime.decoding.label_search import Goal, LabelSearch
from constrain.runtime.model.embedder import Vectors
from constrain.runtime.plans import Plan

_SHORTLIST = 10
_SORTED_BATCHES = 4  # embedded in one call, which sorts the texts by length and so pads less
_TOKENS_PER_LABEL = 32  # a search may take this many more tokens for each label that is asked for


def _model_weight(labels: int) -> float:
    """How much the language model counts, where the similarity counts 1.

    Choosing among a few labels often takes judgement. Among many, it is mostly a matter of topic.
    """
    return min(max(6 / labels, 0.2), 1.5)


class Ranker:
    """It has `similarity`, `prompter`, or both."""

    def __init__(
        self,
        similarity: Similarity | LearnedSimilarity | None,
        prompter: LabelPrompter | None,
        labels: int,
        top: int,
        batch_size: int,
    ) -> None:
        self._similarity, self._prompter = similarity, prompter
        self._batch_size = batch_size * (1 if prompter else _SORTED_BATCHES)
        self._shortlist = max(top, _SHORTLIST)
        # With the margin, the search also finds close rivals, which the confidence depends on.
        margin, patience = -log(CLOSE_SECOND), Goal.patience + _TOKENS_PER_LABEL * top
        self._goal = Goal(top, margin, _model_weight(labels) if similarity else 1.0, patience)

    def rank(self, texts: Sequence[str]) -> Plan[tuple[list[Shares], bool] | Problem]:
        """A ranking for each text, and whether a search was cut short.

        The first text is the whole document, and the others are its passages. A passage that resembles no
        label gets no ranking.
        """
        if self._similarity:
            embedding = Batched(self._similarity.scores, texts, self._batch_size)
            yield [embedding]
            whole, *passages = zip(texts, embedding.outputs, strict=True)
            wanted = [whole, *((text, scores) for text, scores in passages if scores.max() > 0)]
            started = [self._from_shortlist(text, scores) for text, scores in wanted]
        else:
            assert self._prompter
            started = [self._prompter.search(text, self._goal) for text in texts]
        results = [result for result in started if not isinstance(result, Problem)]
        if problem := next((result for result in started if isinstance(result, Problem)), None):
            return problem
        searches = [result for result in results if isinstance(result, LabelSearch)]
        yield searches
        rankings = [result.shares() if isinstance(result, LabelSearch) else result for result in results]
        return rankings, any(search.stop == "limit" for search in searches)

    def _from_shortlist(self, text: str, scores: Vectors) -> Shares | LabelSearch | Problem:
        count = min(self._shortlist, len(scores))
        best = np.argpartition(-scores, count - 1)[:count]
        shortlist = best[np.lexsort((best, -scores[best]))].tolist()
        weights = np.exp(scores - scores.max())
        shares = (weights[shortlist] / weights.sum()).tolist()
        if self._prompter is None:
            return list(zip(shortlist, shares, strict=True))
        goal = replace(self._goal, coverage=min(sum(shares), 1.0))
        return self._prompter.search_among(shortlist, scores[shortlist], text, goal)
