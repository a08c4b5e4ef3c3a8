"""Convolution, as in scipy.signal."""

from typing import Literal, cast

import numpy as np
from pyopencl.array import Array

from ._arguments import Integers, checked_axes
from ._arrays import AnyArray, Input, Shape, as_array, queue_for
from ._copy import packed_copy
from ._helpers import next_fast_len
from ._library import Format
from ._transform import Call, Transform, cached_kernels, real_type

Mode = Literal["full", "same", "valid"]


def _shapes(first: Shape, second: Shape, mode: Mode, axes: Shape) -> tuple[Shape, Shape]:
    """Of the full convolution, and of its middle part that the mode keeps."""
    pairs = dict(enumerate(zip(first, second, strict=True)))
    differences = {axis: a - b for axis, (a, b) in pairs.items() if a != b and 1 not in (a, b)}
    if not differences.keys() <= set(axes):
        raise ValueError(f"incompatible shapes for in1 and in2: {first} and {second}")
    full = tuple(a + b - 1 if axis in axes else max(a, b) for axis, (a, b) in pairs.items())
    if mode != "valid":
        return full, full if mode == "full" else first
    if len({difference > 0 for difference in differences.values()}) > 1:
        raise ValueError("in 'valid' mode, one input must be at least as large as the other along every axis")
    return full, tuple(abs(a - b) + 1 if axis in axes else max(a, b) for axis, (a, b) in pairs.items())


def _broadcast(x: Array, shape: Shape) -> Array:
    if x.shape == shape:
        return x
    strides = tuple(0 if length == 1 else stride for length, stride in zip(x.shape, x.strides, strict=True))
    view = Array(x.queue, shape, x.dtype, data=x.base_data, strides=strides, events=x.events)
    return packed_copy(queue_for(x), view, shape, x.dtype)


def fftconvolve(in1: Input, in2: Input, mode: Mode = "full", axes: Integers = None) -> AnyArray:
    """scipy.signal.fftconvolve on an OpenCL device. The result is a pyopencl array if either input is one."""
    inputs = (as_array(in1), as_array(in2))
    rank = inputs[0].ndim
    if mode not in ("full", "same", "valid"):
        raise ValueError(f'Invalid mode {mode!r}: use "full", "same" or "valid"')
    if inputs[1].ndim != rank:
        raise ValueError("in1 and in2 should have the same dimensionality")
    chosen = tuple(sorted(checked_axes(rank, range(rank) if axes is None else axes)))
    if not chosen or any(x.size == 0 for x in inputs):
        raise ValueError("a convolution needs at least one axis, and inputs that are not empty")
    full, kept = _shapes(inputs[0].shape, inputs[1].shape, mode, chosen)

    is_real = all(x.dtype.kind != "c" for x in inputs)
    dtype = np.result_type(*(real_type(x.dtype) for x in inputs), np.float32 if is_real else np.complex64)
    lengths = {axis: next_fast_len(full[axis], is_real) for axis in chosen}
    formats = (Format.REAL, Format.HERMITIAN) if is_real else (Format.COMPLEX, Format.COMPLEX)
    queue = queue_for(*inputs)

    def transformed(x: Array, forward: bool) -> Array:
        sides = formats if forward else (formats[1], formats[0])
        transform = Transform(sides, forward, chosen, tuple(lengths.values()), "backward")
        return cast(Array, Call(transform, x, None).run(cached_kernels))

    def spectrum(x: AnyArray) -> Array:
        padded = tuple(lengths.get(axis, length) for axis, length in enumerate(x.shape))
        return transformed(packed_copy(queue, x, padded, dtype), forward=True)

    first, second = map(spectrum, inputs)
    shape = np.broadcast_shapes(first.shape, second.shape)
    circular = transformed(_broadcast(first, shape) * _broadcast(second, shape), forward=False)
    starts = tuple((whole - part) // 2 for whole, part in zip(full, kept, strict=True))
    result = packed_copy(queue, circular, kept, dtype, starts)
    return result if any(isinstance(x, Array) for x in inputs) else result.get()
