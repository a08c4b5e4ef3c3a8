"""Convolution, as in scipy.signal."""

from typing import Any, Literal, cast

import numpy as np
from pyopencl.array import Array

from ._arguments import Integers, checked_axes
from ._arrays import AnyArray, Input, Layout, Shape, as_array, buffer_of, queue_for, record
from ._copy import packed_copy
from ._helpers import next_fast_len
from ._library import MOST_DIMENSIONS, Format, Problem, UnsupportedError, Windows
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


def _strides(x: Array) -> Shape:
    """A dimension of one item serves all items of the other input."""
    pairs = zip(x.shape, Layout.of(x).strides, strict=True)
    return tuple(0 if length == 1 else stride for length, stride in pairs)


def _filtered(
    signal: Array, spectrum: Array, lengths: dict[int, int], kept: Windows, allocator: Any
) -> Array:
    queue = queue_for(signal, spectrum)
    result = Array(queue, tuple(extent for extent, _ in kept), signal.dtype, "C", allocator)
    shape = [lengths.get(axis, length) for axis, length in enumerate(result.shape)]
    form = Format.COMPLEX if signal.dtype.kind == "c" else Format.REAL
    problem = Problem(
        tuple(zip(shape, _strides(signal), Layout.of(result).strides, strict=True)),
        tuple(lengths),
        offsets=(Layout.of(signal).offset, 0),
        formats=(form, form),
        is_double=real_type(signal.dtype) == np.float64,
        in_windows=tuple(
            (signal.shape[axis] if axis in lengths else length, 0) for axis, length in enumerate(shape)
        ),
        out_windows=kept,
        spectrum_strides=_strides(spectrum),
    )
    arrays = {"input": signal, "spectrum": spectrum, "output": result}
    buffers = {name: buffer_of(array).int_ptr for name, array in arrays.items()}
    kernels = cached_kernels(queue.context, queue.device, problem)
    record(kernels.enqueue(queue, buffers, [*signal.events, *spectrum.events]), *arrays.values())
    return result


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
    if rank > MOST_DIMENSIONS:
        raise UnsupportedError(f"a convolution has at most {MOST_DIMENSIONS} dimensions")
    # An even length halves the work on real data.
    lengths = {axis: 2 * next_fast_len((full[axis] + 1) // 2, True) for axis in chosen}
    starts = [(whole - part) // 2 for whole, part in zip(full, kept, strict=True)]
    queue = queue_for(*inputs)

    def on_device(x: AnyArray) -> Array:
        """Along a batch, only the items whose results are kept."""
        crops = [axis not in chosen and x.shape[axis] > kept[axis] for axis in range(rank)]
        if any(crops):
            x = x[
                tuple(slice(starts[i], starts[i] + kept[i]) if crops[i] else slice(None) for i in range(rank))
            ]
        if isinstance(x, Array) and x.dtype == dtype:
            return cast(Array, x.with_queue(queue))
        return packed_copy(queue, x, x.shape, dtype)

    formats = (Format.REAL, Format.HERMITIAN) if is_real else (Format.COMPLEX, Format.COMPLEX)
    forward = Transform(formats, True, chosen, tuple(lengths.values()), "backward")
    spectrum = Call(forward, on_device(inputs[1]), None).run_into_temporary(cached_kernels)
    allocator = next((x.allocator for x in inputs if isinstance(x, Array)), None)
    windows = tuple((kept[axis], starts[axis] if axis in chosen else 0) for axis in range(rank))
    result = _filtered(on_device(inputs[0]), spectrum, lengths, windows, allocator)
    return result if any(isinstance(x, Array) for x in inputs) else result.get()
