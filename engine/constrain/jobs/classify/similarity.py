"""How close a text is to each label, in meaning and in spelling."""

from collections.abc import Iterator, Sequence
from math import log

import numpy as np

from constrain.jobs.classify.labels import LabelSet
from constrain.runtime.model.embedder import Embedder, Vectors, unit

_SPELLING_WEIGHT = 0.15
_SHARPNESS = 20  # turns a similarity into a log-probability, up to a constant

_BROAD = 0.04  # whitening halves the weight of a direction in which the labels have this variance
_FEW_LABELS = 10  # added to the number of labels, so that a small set is hardly whitened

# Some models give any two texts a high cosine. The mean cosine among these texts is taken as zero.
_UNRELATED_TEXTS = (
    "The river froze early that winter.",
    "Add two eggs and stir.",
    "Who won the match?",
    "violin lessons",
    "Parliament votes on Tuesday.",
    "a distant galaxy",
    "My knee hurts.",
    "sorting algorithms",
)


class Similarity:
    def __init__(self, embedders: Sequence[Embedder], labels: LabelSet) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer  # takes a second to import

        self._meanings = [_Meaning(embedder, labels.wordings, labels.examples) for embedder in embedders]
        wordings = [[name] for name in labels.wordings]
        for text, answers in labels.examples:
            for label in answers:
                wordings[label].append(text)
        # Character trigrams match the names, codes and rare words that an embedding blurs.
        self._grams = TfidfVectorizer(
            analyzer="char_wb", ngram_range=(3, 3), binary=True, strip_accents="unicode", dtype=np.float32
        )
        self._spellings = self._grams.fit_transform(map(" ".join, wordings)).T.tocsr()
        self._chance = min(0.1 + 0.035 * log(len(labels)), 0.35)  # more labels make a lucky match likelier
        self._other = labels.other
        self._other_is_described = labels.other is not None and wordings[labels.other] != [
            labels.phrases[labels.other]
        ]

    def scores(self, texts: Sequence[str]) -> Iterator[Vectors]:
        """For each text, a score for each label. At 0 or less, the label is no closer than chance."""
        meanings = np.mean([meaning.similarities(texts) for meaning in self._meanings], axis=0)
        for meaning, grams in zip(meanings, self._grams.transform(texts), strict=True):
            spelling = (grams @ self._spellings).toarray()[0]
            scores = _SHARPNESS * (meaning + _SPELLING_WEIGHT * spelling - self._chance)
            # The name of the `other` label means nothing. Only a description or examples can match a text.
            if self._other is not None:
                scores[self._other] = max(scores[self._other], 0) if self._other_is_described else 0
            yield scores


class _Meaning:
    """The labels as one embedding model sees them: each is the mean of its name and its examples."""

    def __init__(
        self, embedder: Embedder, names: Sequence[str], examples: Sequence[tuple[str, list[int]]]
    ) -> None:
        self._embedder = embedder
        centres = embedder.embed(names, cached=True)
        known = embedder.embed([text for text, _ in examples], cached=True)
        for vector, (_, answers) in zip(known, examples, strict=True):
            centres[answers] += vector
        self._whitening = _whitening(unit(centres))
        self._centres = unit(centres @ self._whitening)
        unrelated = unit(embedder.embed(_UNRELATED_TEXTS, cached=True) @ self._whitening)
        self._zero = float((unrelated @ unrelated.T)[np.triu_indices(len(unrelated), 1)].mean())

    def similarities(self, texts: Sequence[str]) -> Vectors:
        """As [text, label]: 1 for the same meaning, and about 0 for an unrelated one."""
        cosines: Vectors = unit(self._embedder.embed(texts) @ self._whitening) @ self._centres.T
        return (cosines - self._zero) / max(1 - self._zero, 1e-6)


def _whitening(centres: Vectors) -> Vectors:
    """Shrinks the broad topics that many labels share, so that what sets each apart counts for more."""
    mean = centres.mean(0)
    scatter = centres.T @ centres - len(centres) * np.outer(mean, mean)
    variances, directions = np.linalg.eigh(scatter / (len(centres) + _FEW_LABELS))
    whitening: Vectors = directions / np.sqrt(1 + variances.clip(0) / _BROAD)
    return whitening
