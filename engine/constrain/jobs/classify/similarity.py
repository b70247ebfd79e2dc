"""How close a text is to each label, in meaning and in spelling."""

from collections.abc import Iterator, Sequence

import numpy as np

from constrain.jobs.classify.labels import LabelSet
from constrain.runtime.embedder import Embedder, Vectors, unit

_SPELLING_WEIGHT = 0.25
_SHARPNESS = 20  # turns a similarity into a log-probability, up to a constant
UNRELATED = 0.2 * _SHARPNESS  # a text that scores less for every label is about none of them

# A direction in which the labels vary by this much counts for half. Few labels say little about directions.
_BROAD = 0.04
_FEW_LABELS = 10


class Similarity:
    def __init__(self, embedder: Embedder, labels: LabelSet) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer  # takes a second to import

        self._embedder, self._other = embedder, labels.other
        texts = [
            f"{phrase}: {description}" if description else phrase
            for phrase, description in zip(labels.phrases, labels.descriptions, strict=True)
        ]
        centres = embedder.embed(texts, cached=True)
        known = embedder.embed([text for text, _ in labels.examples], cached=True)
        wordings = [[text] for text in texts]
        for vector, (text, answers) in zip(known, labels.examples, strict=True):
            centres[answers] += vector
            for label in answers:
                wordings[label].append(text)
        centres = unit(centres)
        self._whitening = _whitening(centres)
        self._centres = unit(centres @ self._whitening)
        # Letters catch the names, codes and rare words that an embedding blurs.
        self._grams = TfidfVectorizer(
            analyzer="char_wb", ngram_range=(3, 4), binary=True, strip_accents="unicode", dtype=np.float32
        )
        self._spellings = self._grams.fit_transform(map(" ".join, wordings)).T.tocsr()

    def scores(self, texts: Sequence[str]) -> Iterator[Vectors]:
        """For each text, a score for each label."""
        meanings = unit(self._embedder.embed(texts) @ self._whitening) @ self._centres.T
        for meaning, grams in zip(meanings, self._grams.transform(texts), strict=True):
            scores = _SHARPNESS * (meaning + _SPELLING_WEIGHT * (grams @ self._spellings).toarray()[0])
            if self._other is not None:
                scores[self._other] = max(scores[self._other], UNRELATED)
            yield scores


def _whitening(centres: Vectors) -> Vectors:
    """Shrinks the broad topics that many labels share, so that what sets each apart counts for more."""
    mean = centres.mean(0)
    scatter = centres.T @ centres - len(centres) * np.outer(mean, mean)
    variances, directions = np.linalg.eigh(scatter / (len(centres) + _FEW_LABELS))
    whitening: Vectors = directions / np.sqrt(1 + variances.clip(0) / _BROAD)
    return whitening
