"""What the benchmarks share."""

import json
from statistics import median
from time import perf_counter


def seconds(work, repeats=1):
    """The median. `work` has to wait for the device."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)


def show(run, **figures):
    rounded = {name: round(one, 3) if isinstance(one, float) else one for name, one in figures.items()}
    print(json.dumps({"run": run, **rounded}), flush=True)
