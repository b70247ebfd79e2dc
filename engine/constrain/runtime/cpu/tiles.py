"""The innermost loops, as vector code. They take addresses, and count sizes and strides in 32-bit words.

A panel is [depth, 16]: 16 columns of a matrix, with each row in one cache line.
"""

from math import factorial, log
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

PANEL, UNROLL = 16, 4  # a depth is a multiple of UNROLL
FLOAT_ROWS, INT_ROWS = 6, 4  # of a tile; integers need more spare registers
ROTATED = 64  # features in a block

_NEGLIGIBLE = -100.0  # as a power of two; it keeps denormal numbers out
_I8, _I16, _I32, _F32 = ir.IntType(8), ir.IntType(16), ir.IntType(32), ir.FloatType()


def _tile(word: Any, width: int, height: int, add_product: Any) -> Any:
    """`height` rows times one panel, in vectors of `width`. Past the `last` row, it repeats that one."""
    vector, offsets = ir.VectorType(word, width), range(0, PANEL, width)

    def write(_: Any, code: Any, __: Any, arguments: Any) -> None:
        source, panel, target = (code.inttoptr(argument, word.as_pointer()) for argument in arguments[:3])
        last, depth, row_stride, stride, target_stride = arguments[3:]
        number = last.type

        def lanes(pointer: Any, offset: int) -> Any:
            return code.bitcast(code.gep(pointer, [number(offset)]), vector.as_pointer())

        rows = [
            code.select(code.icmp_signed("<", index, last), index, last)
            for index in map(number, range(height))
        ]
        starts = [code.gep(source, [code.mul(row, row_stride)]) for row in rows]
        sums = [{part: cgutils.alloca_once_value(code, vector(None)) for part in offsets} for _ in rows]
        with cgutils.for_range_slice(code, number(0), depth, number(UNROLL)) as (first, _):
            weights = code.gep(panel, [code.mul(first, number(PANEL))])
            for step in range(UNROLL):
                parts = {part: code.load(lanes(weights, step * PANEL + part), align=4) for part in offsets}
                at = code.mul(code.add(first, number(step)), stride)
                for start, totals in zip(starts, sums, strict=True):
                    spread = _spread(code, code.load(code.gep(start, [at])), width)
                    for part, total in totals.items():
                        code.store(add_product(code, spread, parts[part], code.load(total)), total)
        for row, totals in zip(rows, sums, strict=True):
            for part, total in totals.items():
                place = code.gep(target, [code.mul(row, target_stride)])
                code.store(code.load(total), lanes(place, part), align=4)

    def tile(
        _: Any,
        source: Any,
        panel: Any,
        target: Any,
        last: Any,
        depth: Any,
        down: Any,
        across: Any,
        target_down: Any,
    ) -> Any:
        return numba.void(*[numba.int64] * 8), write

    return intrinsic(tile)


def _add_floats(code: Any, inputs: Any, weights: Any, total: Any) -> Any:
    return _call(code, "llvm.fma.v16f32", total.type, inputs, weights, total)


def _add_bytes(code: Any, inputs: Any, weights: Any, total: Any) -> Any:
    """Four to a word, unsigned by signed. Each pair is summed in 16 bits, which saturate."""
    octets, shorts = ir.VectorType(_I8, 32), ir.VectorType(_I16, 16)
    factors = code.bitcast(inputs, octets), code.bitcast(weights, octets)
    pairs = _call(code, "llvm.x86.avx2.pmadd.ub.sw", shorts, *factors)
    return code.add(total, _call(code, "llvm.x86.avx2.pmadd.wd", total.type, pairs, shorts([1] * 16)))


float_tile = _tile(_F32, PANEL, FLOAT_ROWS, _add_floats)  # without AVX-512, LLVM halves each vector
int_tile = _tile(_I32, 8, INT_ROWS, _add_bytes)


def _exponentiate(_: Any, panel: Any, depth: Any, totals: Any) -> Any:
    """In each column of a panel, x becomes 2 ** (x - the largest). Their 16 sums go to `totals`."""
    floats = ir.VectorType(_F32, PANEL)

    def write(_: Any, code: Any, __: Any, arguments: Any) -> None:
        panel, depth, totals = arguments
        panel, totals = (code.inttoptr(address, floats.as_pointer()) for address in (panel, totals))
        largest = cgutils.alloca_once_value(code, code.load(panel, align=4))
        total = cgutils.alloca_once_value(code, floats(None))
        with cgutils.for_range(code, depth) as loop:
            row, best = code.load(code.gep(panel, [loop.index]), align=4), code.load(largest)
            code.store(code.select(code.fcmp_ordered(">", row, best), row, best), largest)
        with cgutils.for_range(code, depth) as loop:
            place = code.gep(panel, [loop.index])
            result = _power_of_two(code, code.fsub(code.load(place, align=4), code.load(largest)))
            code.store(result, place, align=4)
            code.store(code.fadd(code.load(total), result), total)
        code.store(code.load(total), totals, align=4)

    return numba.void(*[numba.int64] * 3), write


exponentiate: Any = intrinsic(_exponentiate)


def _gate(_: Any, gates: Any, values: Any) -> Any:
    """In place, 16 values are multiplied by the SiLU of their gates."""
    floats = ir.VectorType(_F32, PANEL)

    def write(_: Any, code: Any, __: Any, arguments: Any) -> None:
        gates, values = (code.inttoptr(argument, floats.as_pointer()) for argument in arguments)
        gates, most = code.load(gates, align=4), floats([-_NEGLIGIBLE] * PANEL)
        power = code.fmul(gates, floats([-1 / log(2)] * PANEL))
        power = code.select(code.fcmp_ordered(">", power, most), most, power)
        silu = code.fdiv(gates, code.fadd(floats([1.0] * PANEL), _power_of_two(code, power)))
        code.store(code.fmul(silu, code.load(values, align=4)), values, align=4)

    return numba.void(*[numba.int64] * 2), write


gate: Any = intrinsic(_gate)


def _rotate(_: Any, block: Any, factors: Any) -> Any:
    """In place, a block of floats is multiplied by as many factors, and then by Hadamard's matrix."""
    floats, lanes = ir.VectorType(_F32, ROTATED), range(ROTATED)

    def write(_: Any, code: Any, __: Any, arguments: Any) -> None:
        block, factors = (code.inttoptr(argument, floats.as_pointer()) for argument in arguments)
        row = code.fmul(code.load(block, align=4), code.load(factors, align=4))
        for bit in (1 << stage for stage in range(ROTATED.bit_length() - 1)):
            partners = code.shuffle_vector(row, row, ir.VectorType(_I32, ROTATED)([at ^ bit for at in lanes]))
            signs = floats([-1.0 if at & bit else 1.0 for at in lanes])
            row = _call(code, f"llvm.fma.v{ROTATED}f32", floats, row, signs, partners)
        code.store(row, block, align=4)

    return numba.void(*[numba.int64] * 2), write


rotate: Any = intrinsic(_rotate)


def _power_of_two(code: Any, power: Any) -> Any:
    floats, integers = power.type, ir.VectorType(_I32, PANEL)
    is_negligible = code.fcmp_ordered("<", power, floats([_NEGLIGIBLE] * PANEL))
    whole = _call(code, "llvm.rint.v16f32", floats, power)
    part, series = code.fsub(power, whole), floats(None)
    for degree in range(6, -1, -1):
        term = floats([log(2) ** degree / factorial(degree)] * PANEL)
        series = _call(code, "llvm.fma.v16f32", floats, series, part, term)
    exponent = code.add(code.fptosi(whole, integers), integers([127] * PANEL))
    result = code.fmul(series, code.bitcast(code.shl(exponent, integers([23] * PANEL)), floats))
    return code.select(is_negligible, floats(None), result)


def _spread(code: Any, value: Any, lanes: int) -> Any:
    vector = code.insert_element(ir.VectorType(value.type, lanes)(None), value, _I32(0))
    return code.shuffle_vector(vector, vector, ir.VectorType(_I32, lanes)(None))


def _call(code: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return code.call(cgutils.get_or_insert_function(code.module, kind, name), arguments)
