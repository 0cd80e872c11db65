"""Triton kernels for cases.py and for the tests that have no GPU."""

import triton
import triton.language as tl


@triton.jit
def scale(source, target, count, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    is_inside = at < count
    tl.store(target + at, 2 * tl.load(source + at, mask=is_inside), mask=is_inside)


@triton.jit
def pick(table, keys, target, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    tl.store(target + at, tl.load(table + tl.load(keys + at)))


@triton.jit
def product(left, right, target, size, depth, TILE: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for first in range(0, depth, TILE):
        steps = first + tl.arange(0, TILE)
        across, down = steps[None, :], steps[:, None]
        a = tl.load(left + rows * depth + across, (rows < size) & (across < depth), 0)
        b = tl.load(right + down * size + columns, (down < depth) & (columns < size), 0)
        total += tl.dot(a, b)
    tl.store(target + rows * size + columns, total, (rows < size) & (columns < size))
