"""Fitting a head on embeddings. It runs no model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from constrain.jobs.classify.head import GRAMS, Head, Space, grams_of
from constrain.runtime.model.embedder import Vectors, unit
from constrain.runtime.model.text_encoder import Indices

_SHRINKAGE = 1.5  # times the mean variance. Few examples show the scatter within a label only roughly
_SPELLING_RIDGE = 0.5
_USUAL_SHARPNESS, _USUAL_SPELLING = 20.0, 3.0  # the mix that few held-out texts fall back on
_MIX_RIDGE = 0.02
_SHARE_UNLIKE = 0.03  # of the held-out texts would count as resembling no label
_GROUPS = 5


class LabelledTexts(NamedTuple):
    texts: Sequence[str]
    labels: Indices
    embeddings: Sequence[Vectors]  # by embedding model

    def part(self, rows: Indices) -> "LabelledTexts":
        return LabelledTexts(
            [self.texts[at] for at in rows],
            self.labels[rows],
            [embedding[rows] for embedding in self.embeddings],
        )


def fit_head(sample: LabelledTexts) -> Head:
    """Every label has to be in the sample."""
    from sklearn.linear_model import Ridge  # of the extra `classify`

    targets = (sample.labels[:, None] == np.arange(sample.labels.max() + 1)).astype(np.float32)
    ridge = Ridge(_SPELLING_RIDGE, fit_intercept=False, solver="cholesky")
    spelling = ridge.fit(grams_of(sample.texts), targets).coef_.reshape(-1, GRAMS).T
    spaces = [fit_space(embedding, sample.labels) for embedding in sample.embeddings]
    mix = np.array([*[_USUAL_SHARPNESS / len(spaces)] * len(spaces), _USUAL_SPELLING], np.float32)
    return Head(spaces, spelling, mix, np.zeros(1, np.float32))


def fit_space(vectors: Vectors, labels: Indices) -> Space:
    """Linear discriminant analysis: it shrinks the directions in which the texts of one label differ."""
    centres = np.zeros((labels.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(centres, labels, vectors)
    centres /= np.bincount(labels)[:, None]
    scatter = vectors - centres[labels]
    variances, directions = np.linalg.eigh(scatter.T @ scatter)
    stretch = directions / np.sqrt(variances.clip(0) / max(variances.mean(), 1e-9) + _SHRINKAGE)
    mean = centres.mean(0)
    return Space(mean, stretch, unit((centres - mean) @ stretch))


def calibrated(head: Head, views: Vectors, labels: Indices, is_checked: NDArray[np.bool_]) -> Head:
    """`views` are those of held-out texts. A model's own answers do not show how often it is right."""
    mix = _likeliest_mix(head.mix, views[is_checked], labels[is_checked])
    return head._replace(mix=mix, floor=np.quantile((views @ mix).max(1), [_SHARE_UNLIKE]))


def cross_calibrated(head: Head, views: Vectors, labels: Indices) -> Vectors:
    """The scores of held-out texts, as [text, label]. Each is judged by the mix that the others lead to."""
    scores, groups = np.empty(views.shape[:2], np.float32), np.arange(len(labels)) % _GROUPS
    for own in (groups == group for group in range(_GROUPS)):
        scores[own] = views[own] @ _likeliest_mix(head.mix, views[~own], labels[~own])
    return scores


def _likeliest_mix(usual: Vectors, views: Vectors, labels: Indices) -> Vectors:
    exact, rows = views.astype(float), np.arange(len(labels))

    def cost(mix: Vectors) -> float:
        surprise = -special.log_softmax(exact @ mix, 1)[rows, labels].sum()
        return float(surprise + _MIX_RIDGE * ((mix - usual) ** 2).sum())

    mix: Vectors = optimize.minimize(cost, usual.astype(float), bounds=[(0, None)] * len(usual)).x
    return mix
