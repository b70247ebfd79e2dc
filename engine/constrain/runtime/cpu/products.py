"""Matrix products with weights that are laid out once, as panels of output features."""

from typing import Any

from torch import Tensor
from torch.nn.functional import pad

from constrain.runtime.cpu.threads import carray, on_all_threads, take
from constrain.runtime.cpu.tiles import FLOAT_ROWS, INT_ROWS, PANEL, UNROLL, float_tile, int_tile

_BLOCK_WORDS = 250_000  # of the input, that go past all the panels before the next


def panels(weight: Tensor) -> Tensor:
    """[out, in] of 32-bit words as [panel, in, 16]. A word is a float32, or four int8 features."""
    missing = (0, -weight.shape[1] % UNROLL, 0, -len(weight) % PANEL)
    padded = pad(weight, missing) if any(missing) else weight
    return padded.reshape(-1, PANEL, padded.shape[1]).transpose(1, 2).contiguous()


def multiply(rows: Tensor, weight: Tensor, outputs: int) -> Tensor:
    """[token, in] by `panels`, as [token, outputs]. In words of integers, those of `rows` are unsigned."""
    count, depth, _ = weight.shape
    if rows.dtype != weight.dtype or not 0 <= depth - rows.shape[1] < UNROLL:
        raise ValueError(f"{rows.dtype} {tuple(rows.shape)} does not fit {weight.dtype} weights of {depth}")
    rows = (rows if rows.shape[1] == depth else pad(rows, (0, depth - rows.shape[1]))).contiguous()
    output = rows.new_empty(len(rows), count * PANEL)
    addresses = (tensor.data_ptr() for tensor in (rows, weight, output))
    on_all_threads(_work, *addresses, len(rows), depth, count, rows.is_floating_point())
    return output[:, :outputs]


def _work(order: Any) -> None:
    _, rows, weight, output, tokens, depth, count, is_float = carray(order, 8)
    height, width = FLOAT_ROWS if is_float else INT_ROWS, PANEL * count
    blocks = -(-tokens * depth // _BLOCK_WORDS)
    block = -(-tokens // (blocks * height)) * height if tokens else 0
    while True:
        job = take(order, 0)
        if job >= blocks * count:
            return
        first, column = job // count * block, job % count * PANEL
        panel = weight + 4 * depth * column
        for top in range(first, min(first + block, tokens), height):
            source, target = rows + 4 * top * depth, output + 4 * (top * width + column)
            if is_float:
                float_tile(source, panel, target, tokens - top - 1, depth, depth, 1, width)
            else:
                int_tile(source, panel, target, tokens - top - 1, depth, depth, 1, width)


KERNELS = (_work,)
