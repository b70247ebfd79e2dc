"""One contender's rounds as a row of figures."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from statistics import fmean, median
from typing import Any

import numpy as np

from constrain.evaluation.bench.case import Case, Round
from constrain.evaluation.score import score
from constrain.schema import JsonSchema


def figures(
    case: Case, rounds: Sequence[Round], seconds: Sequence[float], cost_per_hour: float | None
) -> dict[str, Any]:
    """Times are medians over the rounds. Decoding is greedy, so only the first round's replies are scored."""
    replies, time = rounds[0].replies, median(seconds)
    count, tokens = len(replies), sum(reply.tokens for reply in replies)
    failures = Counter(failure.cause for reply in replies if (failure := case.failure(reply.text)))
    valid = count - failures.total()
    meant = {
        document.id: _meant(case, reply.text) for document, reply in zip(case.documents, replies, strict=True)
    }
    known = {name: answer for name, answer in case.answers.items() if name in meant}
    lengths = [len(text) for data in meant.values() for text in _strings(data)]
    latencies = [reply.latency_ms for bench_round in rounds for reply in bench_round.replies]
    masks = [bench_round.mask_seconds for bench_round in rounds if bench_round.mask_seconds]
    return {
        "validity": valid / count,
        "failures": dict(failures.most_common()),
        "fields_right": score(known, meant)["accuracy"],
        "shortened": sum(reply.is_shortened for reply in replies) / count,
        "mean_field_length": round(fmean(lengths), 1) if lengths else None,
        "documents_per_s": round(count / time, 3),
        "documents_per_s_range": [round(count / max(seconds), 3), round(count / min(seconds), 3)],
        "tokens_per_s": round(tokens / time, 1),
        "latency_ms": {f"p{rank}": round(float(np.percentile(latencies, rank))) for rank in (50, 95, 99)},
        "mask_us_per_token": round(1e6 * median(masks) / tokens, 1) if masks and tokens else None,
        "cost_per_1000_valid": cost_per_hour * time / 3.6 / valid if cost_per_hour and valid else None,
    }


def _meant(case: Case, reply: str) -> Any:
    """The reply's data, read as leniently as a user's code would: text around the JSON is ignored."""
    if not isinstance(case.constraint, JsonSchema):
        return reply.strip()
    starts = [0, *sorted(at for at in map(reply.find, "{[") if at > 0)]
    for start in starts[: 1 if reply.startswith(("{", "[")) else 2]:
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder(parse_float=Decimal).raw_decode(reply, start)[0]
    return None


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _strings(inner)
    elif isinstance(data, str):
        yield data
