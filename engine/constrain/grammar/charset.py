"""Sets of symbols (bytes or code points) as sorted, disjoint, inclusive ranges."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import regress

Ranges = tuple[tuple[int, int], ...]

# Surrogates are left out: UTF-8 cannot write them.
EVERY_CHARACTER: Ranges = ((0, 0xD7FF), (0xE000, 0x10FFFF))


def of(characters: str) -> Ranges:
    return union((ord(character), ord(character)) for character in characters)


def union(ranges: Iterable[tuple[int, int]]) -> Ranges:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return tuple(merged)


def intersection(left: Ranges, right: Ranges) -> Ranges:
    overlaps = ((max(a, c), min(b, d)) for a, b in left for c, d in right)
    return tuple((low, high) for low, high in overlaps if low <= high)


def complement(ranges: Ranges) -> Ranges:
    starts = [0, *(high + 1 for _, high in ranges)]
    ends = [*(low - 1 for low, _ in ranges), 0x10FFFF]
    return intersection(tuple(zip(starts, ends, strict=True)), EVERY_CHARACTER)


@cache
def unicode_class(ecma_class: str) -> Ranges:
    """The characters of a class such as `\\p{L}`, read from the ECMA-262 engine's own tables."""
    codes = np.concatenate([np.arange(low, high + 1, dtype="<u4") for low, high in EVERY_CHARACTER])
    text = codes.tobytes().decode("utf-32-le")
    encoded = text.encode()  # regress reports UTF-8 offsets
    matches = regress.Regex(f"{ecma_class}+", "u").find_iter(text) or ()
    runs = (encoded[match.range()].decode() for match in matches)
    return intersection(union((ord(run[0]), ord(run[-1])) for run in runs), EVERY_CHARACTER)
