"""Fitting a head on embeddings. It runs no model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from constrain.jobs.classify.head import Head, Space, grams_of
from constrain.runtime.model.embedder import Vectors, unit

Indices = NDArray[np.int64]

_SHRINKAGE = 1.5  # times the mean variance. Few examples show the scatter within a label only roughly
_SPELLING_RIDGE = 0.5
_USUAL_SHARPNESS, _USUAL_SPELLING, _MIX_RIDGE = (
    20.0,
    3.0,
    0.02,
)  # the mix that few held-out texts fall back on
_SHARE_UNLIKE = 0.03  # of the held-out texts would count as resembling no label


class LabelledTexts(NamedTuple):
    texts: Sequence[str]
    labels: Indices
    embeddings: Sequence[Vectors]  # by embedding model

    def part(self, rows: slice) -> "LabelledTexts":
        return LabelledTexts(
            self.texts[rows], self.labels[rows], [embedding[rows] for embedding in self.embeddings]
        )


def fit_head(sample: LabelledTexts) -> Head:
    """Every label has to be in the sample."""
    targets = sparse.csr_array(
        (np.ones(len(sample.labels), np.float32), (np.arange(len(sample.labels)), sample.labels))
    )
    grams = grams_of(sample.texts)
    products = (grams.T @ grams).toarray() + _SPELLING_RIDGE * np.eye(grams.shape[1], dtype=np.float32)
    spelling = np.linalg.solve(products, (grams.T @ targets).toarray())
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


def calibrated(head: Head, held_out: LabelledTexts) -> tuple[Head, float]:
    """The head with the mix under which the held-out labels are likeliest, and their mean loss in nats."""
    views, rows = (
        head.views(held_out.embeddings, held_out.texts).astype(float),
        np.arange(len(held_out.labels)),
    )

    def surprise(mix: Vectors) -> float:
        return -float(special.log_softmax(views @ mix, 1)[rows, held_out.labels].sum())

    mix = optimize.minimize(
        lambda mix: surprise(mix) + _MIX_RIDGE * ((mix - head.mix) ** 2).sum(),
        head.mix.astype(float),
        bounds=[(0, None)] * len(head.mix),
    ).x
    floor = np.quantile((views @ mix).max(1), [_SHARE_UNLIKE])
    return head._replace(mix=mix, floor=floor), surprise(mix) / len(rows)
