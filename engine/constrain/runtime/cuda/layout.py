"""One step as a single array of integers, which reaches the GPU in one copy. No tensors.

Attention is cut into jobs. A job is some neighbouring rows of the step and a range of key positions. A row
whose keys are spread over several jobs has one *part* for each, and the parts are merged afterwards. That
lets many requests read their shared prefix in one job, and spreads one long context over the whole GPU.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from constrain.runtime.scheduling.scheduler import Segment, shared_length

Integers = NDArray[np.int64]

_LEAST_SHARED = 64  # keys; merging costs more than a shorter prefix saves
_LEAST_SPAN = 256  # keys in one job
_ENOUGH_JOBS = 48  # to fill a large GPU, since every key head runs each job
_OUTPUT_STEP = 256


class Bucket(NamedTuple):
    """The padded size of a step. Steps of one bucket launch the same kernels with the same shapes."""

    tokens: int
    outputs: int

    @classmethod
    def holding(cls, tokens: int, outputs: int) -> "Bucket":
        # Up to 128 rows, a pass takes the time of reading the weights, so padding is free.
        step = 16 if tokens <= 16 else 64 if tokens <= 256 else 128 if tokens <= 1024 else 256
        tokens = _rounded_up(tokens, step)
        return cls(tokens, min(tokens, _rounded_up(max(outputs, 1), _OUTPUT_STEP)))

    @property
    def most_parts(self) -> int:
        """For one row: half for the shared prefix, and half for its own keys."""
        return 2 * min(max(4096 // self.tokens, 1), 16)

    def fields(self, array: Any) -> "Fields":
        """Views of a packed array, or of its copy on a device."""
        size = self.tokens
        by_row = (array[at * size : (at + 1) * size] for at in range(4))
        return Fields._make(
            [*by_row, array[4 * size : 4 * size + self.outputs], array[4 * size + self.outputs :]]
        )


class Fields(NamedTuple):
    tokens: Any
    positions: Any
    slots: Any  # that each row fills; -1 for padding
    parts: Any  # how many each row has; 0 for padding
    kept: Any  # the rows that need log-probabilities
    jobs: Any  # their count; six numbers for each, in the order of `_jobs`; then the slots that they read


def lanes_for(repeats: int) -> int:
    """Queries in one job, counting each of the `repeats` heads that share a key head.

    More would not fit in the shared memory of common cards.
    """
    return max(64, 1 << (repeats - 1).bit_length())


def packed(segments: Sequence[Segment], bucket: Bucket, repeats: int) -> NDArray[np.int32]:
    counts, lengths, outputs = np.array([(len(s.tokens), len(s.slots), s.outputs) for s in segments]).T
    block = lanes_for(repeats) // repeats
    # A segment that fills a job by itself gains nothing from sharing. Those come last, being the newest.
    sharing = len(counts) - int(np.argmax(counts[::-1] < block)) if (counts < block).sum() > 1 else 0
    shared = shared_length(segments[:sharing])
    if shared < _LEAST_SHARED:
        sharing = 0
    skipped = (np.arange(len(segments)) < sharing) * shared
    skipped[0] = 0  # the first segment's slots stand for the shared ones
    offsets = np.cumsum(lengths - skipped) - lengths  # where position 0 would be
    jobs, parts = _jobs(counts, lengths, offsets, sharing, shared, block, bucket)

    first_slot = 4 * bucket.tokens + bucket.outputs + 1 + jobs.size
    array = np.zeros(first_slot + offsets[-1] + lengths[-1], np.int32)
    slots = array[first_slot:]
    np.concatenate([s.slots[at:] for s, at in zip(segments, skipped.tolist(), strict=True)], out=slots)
    fields, used = bucket.fields(array), len(parts)
    segment, within = _spread(counts)
    positions = (lengths - counts)[segment] + within
    fields.tokens[:used] = np.fromiter(chain.from_iterable(s.tokens for s in segments), np.int32, used)
    fields.tokens[used:] = fields.tokens[0]
    fields.positions[:used], fields.parts[:used] = positions, parts
    fields.slots[:used], fields.slots[used:] = slots[offsets[segment] + positions], -1
    fields.kept[: outputs.sum()] = np.flatnonzero(within >= (counts - outputs)[segment])
    jobs[:, 2] += 1 + jobs.size
    fields.jobs[0], fields.jobs[1 : 1 + jobs.size] = len(jobs), jobs.ravel()
    return array


def _jobs(
    counts: Integers,
    lengths: Integers,
    offsets: Integers,
    sharing: int,
    shared: int,
    block: int,
    bucket: Bucket,
) -> tuple[Integers, Integers]:
    """Each job's first row, rows, offset of its slots, first key, end and part; and each row's parts.

    The first `sharing` segments read their first `shared` keys together. Long jobs come first.
    """
    segment, within = _spread(-(-counts // block))
    done = within * block
    rows, sizes = (np.cumsum(counts) - counts)[segment] + done, np.minimum(counts[segment] - done, block)
    ends = (lengths - counts)[segment] + done + sizes
    own = np.stack([rows, sizes, offsets[segment], shared * (segment < sharing), ends], axis=1)
    together = counts[:sharing].sum()
    prefix = [(row, min(block, together - row), 0, 0, shared) for row in range(0, together, block)]
    whole = np.concatenate([own, np.array(prefix, np.int64).reshape(-1, 5)])

    spans = whole[:, 4] - whole[:, 3]
    pieces = np.clip(spans // max(spans.sum() // _ENOUGH_JOBS, _LEAST_SPAN), 1, bucket.most_parts // 2)
    first_part = np.zeros(len(whole), np.int64)
    first_part[: len(own)] = pieces[-1] * (segment < sharing)  # after those of the prefix
    source, piece = _spread(pieces)
    jobs = np.column_stack([whole[source], first_part[source] + piece])
    jobs[:, 4] = jobs[:, 3] + spans[source] * (piece + 1) // pieces[source]
    jobs[:, 3] += spans[source] * piece // pieces[source]
    return jobs[np.argsort(jobs[:, 3] - jobs[:, 4])], np.repeat((first_part + pieces)[: len(own)], sizes)


def _spread(counts: Integers) -> tuple[Integers, Integers]:
    """For groups of these sizes laid end to end: each member's group, and its index in the group."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]


def _rounded_up(count: int, step: int) -> int:
    return count + -count % step
