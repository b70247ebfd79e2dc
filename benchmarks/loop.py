"""How fast the decoding loop is when the model costs nothing. That is what would hold a GPU back.

python benchmarks/loop.py MODEL SCHEMA.json DOCUMENTS.jsonl [--profile]
"""

import cProfile
import pstats
import sys
from contextlib import nullcontext
from itertools import cycle, islice
from time import perf_counter

import torch
from timing import show

import constrain
from constrain.runtime.scheduling import loops

REQUESTS = 256


class Meter:
    def __init__(self, width):
        self.scores = torch.randn(REQUESTS, width, generator=torch.Generator().manual_seed(0)).log_softmax(-1)
        self.positions, self.tensor_seconds = 0, 0.0

    def step(self, segments):
        self.positions += (count := sum(segment.outputs for segment in segments))
        return self.scores[:count]

    def timed(self, sample):
        """Sampling is tensor work as wide as the vocabulary, which a GPU does itself."""

        def work(*arguments):
            start = perf_counter()
            result = sample(*arguments)
            self.tensor_seconds += perf_counter() - start
            return result

        return work


def main(name, schema, documents, profiles=""):
    torch.set_num_threads(1)
    model = constrain.load(name, device="cpu", batch_size=REQUESTS)
    texts = list(islice(cycle(one.text for one in constrain.read_documents(documents)), REQUESTS))
    meter = Meter(model.engine.checkpoint.config.vocab_size)
    model.engine.loop().runner.step = meter.step
    loops.look_up, loops.favourites = meter.timed(loops.look_up), meter.timed(loops.favourites)
    loops.choose = meter.timed(loops.choose)
    list(model.extract(schema, texts[:4], max_tokens=160))
    meter.positions, meter.tensor_seconds, start = 0, 0.0, perf_counter()
    with cProfile.Profile() if profiles else nullcontext() as profile:
        records = list(model.extract(schema, texts, max_tokens=160))
    seconds = perf_counter() - start
    figures = {
        "documents_per_s": len(records) / seconds,
        "sampled_per_s": meter.positions / seconds,
        "sampled_per_s_without_tensor_work": meter.positions / (seconds - meter.tensor_seconds),
        "sampled_per_document": meter.positions / len(records),
    }
    show("no model", **figures)
    if profile:
        pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(70)


if __name__ == "__main__":
    main(*sys.argv[1:])
