"""Shifts and lengths, as in scipy.fft."""

import operator

import numpy as np
from pyopencl.array import Array

from ._arguments import Integers, checked_axes
from ._arrays import AnyArray, Input, as_array, queue_for
from ._copy import packed_copy


def _shifted(x: AnyArray, axes: Integers, rounding: int) -> AnyArray:
    listed = range(x.ndim) if axes is None else np.atleast_1d(np.asarray(axes, object))
    # An axis that is listed twice is shifted twice.
    chosen = [checked_axes(x.ndim, axis)[0] for axis in listed]
    starts = tuple(
        (length + rounding) // 2 * chosen.count(axis) % max(length, 1) for axis, length in enumerate(x.shape)
    )
    if isinstance(x, Array):
        return packed_copy(queue_for(x), x, x.shape, x.dtype, starts, x.allocator)
    return np.roll(x, [-start for start in starts], range(x.ndim)) if starts else x.copy()


def fftshift(x: Input, axes: Integers = None) -> AnyArray:
    """Moves the zero frequency to the middle. A pyopencl array stays on its device."""
    return _shifted(as_array(x), axes, 1)


def ifftshift(x: Input, axes: Integers = None) -> AnyArray:
    """The inverse of fftshift."""
    return _shifted(as_array(x), axes, 0)


def next_fast_len(target: int, real: bool = False) -> int:
    """The least length from `target` up without a prime factor above 11, or above 5 for real data."""
    target = operator.index(target)
    if not 0 <= target <= 2**52:
        raise ValueError(f"the target length must be from 0 to 2^52, not {target}")
    if target == 0:
        return 0
    odd_parts = [1]
    for prime in (3, 5) if real else (3, 5, 7, 11):
        # The loop also visits what it appends.
        for part in odd_parts:
            if part < target:
                odd_parts.append(part * prime)
    return min(part << ((target - 1) // part).bit_length() for part in odd_parts)
