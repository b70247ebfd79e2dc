"""How fast the decoding loop is when the model costs nothing. That is what would hold a GPU back.

python benchmarks/loop.py MODEL SCHEMA.json DOCUMENTS.jsonl [--profile]

The model reads some documents once, and its scores are then played back in place of the forward pass.
"""

import cProfile
import pstats
import sys
from collections import Counter
from contextlib import nullcontext
from itertools import cycle, islice
from time import perf_counter

import torch
from timing import show

import constrain
from constrain.runtime.scheduling import loops

DOCUMENTS, REQUESTS = 32, 256
KEPT = 16  # tokens of each row of scores
UNLIKELY = -30.0


class Playback:
    def __init__(self, width):
        self._answer, self._rows, self._scores = loops.answer, {}, torch.full((REQUESTS, width), UNLIKELY)
        self.positions, self.own_seconds = 0, 0.0

    def record(self, owners, log_probs):
        self._rows.update(zip(self._keys(owners), zip(*log_probs.topk(KEPT), strict=True), strict=True))
        return self._answer(owners, log_probs)

    def play(self, owners, _):
        start, scores, any_row = perf_counter(), self._scores[: len(owners)], next(iter(self._rows.values()))
        scores.fill_(UNLIKELY)
        for row, key in zip(scores, self._keys(owners), strict=True):
            log_probs, tokens = self._rows.get(key, any_row)  # only a wrong draft has none
            row[tokens] = log_probs
        self.positions += len(owners)
        self.own_seconds += perf_counter() - start
        return self._answer(owners, scores)

    @staticmethod
    def _keys(owners):
        counts = Counter(owners).items()
        return [(*owner.tokens, *owner._draft[:ahead]) for owner, count in counts for ahead in range(count)]


def main(name, schema, documents, profiles=""):
    torch.set_num_threads(1)
    model = constrain.load(name, device="cpu", batch_size=REQUESTS)
    texts = [document.text for document in islice(constrain.read_documents(documents), DOCUMENTS)]
    playback = Playback(model.engine.checkpoint.config.vocab_size)
    loops.answer = playback.record
    real = [record.text for record in model.extract(schema, texts)]
    loops.answer = playback.play
    model.engine.loop(model.engine.checkpoint.fits_bundled).runner.step = lambda segments: None
    start = perf_counter()
    with cProfile.Profile() if profiles else nullcontext() as profile:
        records = list(model.extract(schema, list(islice(cycle(texts), REQUESTS))))
    seconds = perf_counter() - start - playback.own_seconds
    figures = {
        "documents_per_s": len(records) / seconds,
        "sampled_per_s": playback.positions / seconds,
        "sampled_per_document": playback.positions / len(records),
        "same_as_the_models": sum(a.text == b for a, b in zip(records, cycle(real))) / len(records),
    }
    show("no model", **figures)
    if profile:
        pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(70)


if __name__ == "__main__":
    main(*sys.argv[1:])
