"""Extraction on one device, GPU or CPU: beside transformers, at several batch sizes, and quantized.

    python benchmarks/devices.py [--model NAME] [--device cuda] [--documents 256]

Each line is one configuration, on the bundled invoices with their lines shuffled.
"""

import argparse
import gc
import json
import random
import time
from functools import partial
from typing import Any

import torch

import constrain
from constrain.evaluation.bench.case import Case
from constrain.evaluation.bench.measure import Benchmark

SAMPLE = "invoice-summary"


def documents(count: int) -> list[constrain.Document]:
    """All different, or each would be served from the cache of the one before."""
    texts, rng = [one.text for one in constrain.read_documents(f"sample:{SAMPLE}")], random.Random(0)
    rows = [rng.choice(texts).splitlines() for _ in range(count)]
    return [constrain.Document(str(at), "\n".join(rng.sample(own, len(own)))) for at, own in enumerate(rows)]


def peak_gflops(device: torch.device, dtype: torch.dtype) -> float:
    """The best of several large matrix products, by torch's own kernel."""
    matrix, best = torch.randn(*[8192 if device.type == "cuda" else 2048] * 2).to(device, dtype), 0.0
    for _ in range(6):
        start = time.perf_counter()
        (matrix @ matrix)[0, 0].item()
        best = max(best, 2 * len(matrix) ** 3 / (time.perf_counter() - start) / 1e9)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--documents", type=int, default=256)
    args = parser.parse_args()
    case = Case(constrain.load_schema(SAMPLE), documents(args.documents), max_tokens=160)
    load = partial(constrain.load, args.model, device=args.device)

    def measure(name: str, comparisons: tuple[str, ...] = (), **options: Any) -> torch.device:
        gc.collect()
        torch.cuda.empty_cache()
        model = load(**options)
        report = Benchmark(model, case, comparisons).run(repeats=1)
        for row in report["contenders"]:
            figures = {key: row[key] for key in ("name", "documents_per_s", "validity", "mask_us_per_token")}
            print(json.dumps({"run": name, "loop": report["loop"], **figures}), flush=True)
        if comparisons:
            print(json.dumps({"peak_gflops": round(peak_gflops(model.engine.device, model.engine.dtype))}))
        return model.engine.device

    is_gpu = measure("default", ("unconstrained", "transformers")).type == "cuda"
    for size in (32, 256) if is_gpu else (8,):
        measure(f"batch {size}", batch_size=size)
    for mode in ("int8", "4bit") if is_gpu else ("int8",):
        measure(mode, quantize=mode)


if __name__ == "__main__":
    main()
