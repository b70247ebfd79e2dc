"""Sets of symbols (bytes or code points) as sorted, disjoint, inclusive ranges."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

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
    overlaps, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        low, high = max(left[i][0], right[j][0]), min(left[i][1], right[j][1])
        if low <= high:
            overlaps.append((low, high))
        i, j = i + (left[i][1] == high), j + (right[j][1] == high)
    return tuple(overlaps)


def partition(sets: Iterable[Ranges]) -> list[Ranges]:
    """All characters, in the fewest classes such that each set is a union of classes."""
    flips: defaultdict[int, int] = defaultdict(int)  # a bit for each set that begins or ends at a symbol
    for index, ranges in enumerate((EVERY_CHARACTER, *sets)):
        for low, high in ranges:
            flips[low] ^= 1 << index
            flips[high + 1] ^= 1 << index
    classes: dict[int, list[tuple[int, int]]] = {}
    inside = 0
    for low, end in pairwise(sorted(flips)):
        inside ^= flips[low]
        if inside & 1:
            classes.setdefault(inside, []).append((low, end - 1))
    return [tuple(ranges) for ranges in classes.values()]


def complement(ranges: Ranges) -> Ranges:
    starts = [0, *(high + 1 for _, high in ranges)]
    ends = [*(low - 1 for low, _ in ranges), 0x10FFFF]
    gaps = tuple((low, high) for low, high in zip(starts, ends, strict=True) if low <= high)
    return intersection(gaps, EVERY_CHARACTER)


@cache
def unicode_class(ecma_class: str) -> Ranges:
    """The characters of a class such as `\\p{L}`, read from the ECMA-262 engine's own tables."""
    codes = np.concatenate([np.arange(low, high + 1, dtype="<u4") for low, high in EVERY_CHARACTER])
    text = codes.tobytes().decode("utf-32-le")
    encoded = text.encode()  # regress reports UTF-8 offsets
    matches = regress.Regex(f"{ecma_class}+", "u").find_iter(text) or ()
    runs = (encoded[match.range()].decode() for match in matches)
    return intersection(union((ord(run[0]), ord(run[-1])) for run in runs), EVERY_CHARACTER)
