"""From a transform and its arrays to the library's problem, and its execution."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from ._arrays import AnyArray, Layout, Shape, buffer_of, queue_for, record
from ._copy import packed_copy
from ._library import (
    ENCODINGS,
    MOST_DIMENSIONS,
    Arguments,
    Format,
    Kernels,
    Problem,
    UnsupportedError,
    Windows,
)
from ._reuse import for_many_calls

Compiler = Callable[[cl.Context, cl.Device, Problem], Kernels]
Dimension = tuple[int, int, int]


@functools.lru_cache(maxsize=128)
def cached_kernels(context: cl.Context, device: cl.Device, problem: Problem) -> Kernels:
    return Kernels(context, device, problem, "estimate")


def clear_plan_cache() -> None:
    """Frees the cached plans and their device memory."""
    cached_kernels.cache_clear()


@dataclass(frozen=True)
class Transform:
    """What a call asks for, whatever its arrays."""

    formats: tuple[Format, Format]
    forward: bool
    axes: Shape
    lengths: Shape  # along the axes; of real data, the real length
    norm: str
    kind: int | None = None
    orthogonalize: bool | None = None


def real_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.char in "gG":
        raise UnsupportedError("OpenCL has no long double")
    return np.dtype(np.float32 if dtype.char in "efF" else np.float64)


def _without_needless_batches(
    dimensions: list[Dimension], axes: Shape, keeps_first: bool
) -> tuple[tuple[Dimension, ...], Shape]:
    """Joins neighbouring batches that continue each other, and drops those of one item."""
    kept: list[Dimension] = []
    places: dict[int, int] = {}
    for axis, (length, in_stride, out_stride) in enumerate(dimensions):
        if axis in axes or (axis == 0 and keeps_first):
            places[axis] = len(kept)
        elif length == 1:
            continue
        elif (
            kept
            and len(kept) - 1 not in places.values()
            and kept[-1][1:] == (length * in_stride, length * out_stride)
        ):
            length *= kept.pop()[0]
        kept.append((length, in_stride, out_stride))
    if len(kept) > MOST_DIMENSIONS:
        raise UnsupportedError(f"the array has more than {MOST_DIMENSIONS} dimensions that cannot be joined")
    return tuple(kept), tuple(places[axis] for axis in axes)


class Call:
    """A transform of certain arrays. With `batch`, its kernels do so many of dimension 0 at a time."""

    def __init__(
        self, transform: Transform, x: AnyArray, out: AnyArray | None, batch: int | None = None
    ) -> None:
        self._transform, self._x, self._out, self._batch = transform, x, out, batch
        self._real_type = real_type(x.dtype)
        # A cosine or sine transform takes the two parts of complex data as a batch.
        self._parts = 2 if transform.kind is not None and x.dtype.kind == "c" else 1
        if transform.formats[0] == Format.REAL and x.dtype.kind == "c" and self._parts == 1:
            raise TypeError("x must be a real sequence")
        lengths = dict(zip(transform.axes, transform.lengths, strict=True))
        self._shape = tuple(lengths.get(axis, int(length)) for axis, length in enumerate(x.shape))
        self._in_shape, self._in_type = self._side(transform.formats[0])
        self._out_shape, self._out_type = self._side(transform.formats[1])
        self._check_out()

    def _side(self, form: Format) -> tuple[Shape, np.dtype[Any]]:
        shape = list(self._shape)
        if form == Format.HERMITIAN:
            shape[self._transform.axes[-1]] = 1 + self._transform.lengths[-1] // 2
        is_real = form == Format.REAL and self._parts == 1
        return tuple(shape), self._real_type if is_real else np.result_type(self._real_type, np.complex64)

    def _check_out(self) -> None:
        out = self._out
        if out is None:
            return
        if not isinstance(out, np.ndarray | Array):
            raise TypeError(f"out must be a NumPy or pyopencl array, not {type(out).__name__}")
        if out.shape != self._out_shape:
            raise ValueError(f"out has the shape {out.shape}, and the result {self._out_shape}")
        if out.dtype != self._out_type:
            raise TypeError(f"out has the type {out.dtype}, and the result {self._out_type}")

    def _usable_input(self) -> Array | None:
        """The input, if kernels can read it where it lies."""
        x = self._x
        if not isinstance(x, Array) or x.size == 0:
            return None
        is_encoded = x.dtype.name in ENCODINGS and x.dtype.isnative and self._in_type.kind == "f"
        return x if x.dtype == self._in_type or is_encoded else None

    def _windows(self, x: Array, dimensions: tuple[Dimension, ...], axes: Shape) -> Windows | None:
        """Of an input that is too short, which the kernels pad with zeros."""
        if all(has >= needs for has, needs in zip(x.shape, self._in_shape, strict=True)):
            return None
        windows = [(length, 0) for length, *_ in dimensions]
        for axis, place in zip(self._transform.axes, axes, strict=True):
            windows[place] = (min(int(x.shape[axis]), self._in_shape[axis]), 0)
        return tuple(windows)

    def _problem(self) -> tuple[Problem, Arguments]:
        x, out, transform, parts = self._usable_input(), self._out, self._transform, self._parts
        source = Layout.packed(self._in_shape) if x is None else Layout.of(x)
        target = Layout.of(out) if isinstance(out, Array) else Layout.packed(self._out_shape)
        dimensions = [
            (length, parts * in_stride, parts * out_stride)
            for length, in_stride, out_stride in zip(self._shape, source.strides, target.strides, strict=True)
        ]
        joined, axes = _without_needless_batches(
            [*dimensions, (parts, 1, 1)], transform.axes, self._batch is not None
        )
        problem = Problem(
            joined,
            axes,
            offsets=(parts * source.offset, parts * target.offset),
            formats=transform.formats,
            kind=transform.kind,
            is_double=self._real_type == np.float64,
            in_place=x is not None
            and isinstance(out, Array)
            and buffer_of(x).int_ptr == buffer_of(out).int_ptr,
            forward=transform.forward,
            norm=transform.norm,
            orthogonalize=transform.orthogonalize,
            in_encoding=0 if x is None else ENCODINGS.get(x.dtype.name, 0),
            in_windows=None if x is None else self._windows(x, joined, axes),
        )
        sizes = (self._in_type if x is None else x.dtype).itemsize // parts, self._out_type.itemsize // parts
        return for_many_calls(problem, sizes, self._batch)

    def compile(self, compiler: Compiler) -> Kernels | None:
        """None if there is nothing to compute."""
        if 0 in self._shape or not self._transform.axes:
            return None
        queue = queue_for(self._x, self._out)
        return compiler(queue.context, queue.device, self._problem()[0])

    def run_into_temporary(self, compiler: Compiler) -> Array:
        """The result is from no memory pool, which would hand it out again while kernels still use it."""
        result = self._out = Array(queue_for(self._x), self._out_shape, self._out_type)
        self.run(compiler)
        return result

    def run(self, compiler: Compiler) -> AnyArray:
        x, out = self._x, self._out
        if not self._transform.axes:
            if out is not None:
                raise ValueError("with out, at least 1 axis must be transformed")
            return x
        queue = queue_for(x, out)
        kernels = self.compile(compiler)
        allocator = x.allocator if isinstance(x, Array) else None
        result = (
            out if isinstance(out, Array) else Array(queue, self._out_shape, self._out_type, "C", allocator)
        )
        if kernels is not None:
            source = self._usable_input()
            if source is None:
                source = packed_copy(queue, x, self._in_shape, self._in_type)
            events = [*source.events, *result.events]
            buffers = {"input": buffer_of(source).int_ptr, "output": buffer_of(result).int_ptr}
            done = kernels.enqueue(queue, buffers, events, self._problem()[1])
            record(done, source, result)
        if isinstance(out, np.ndarray):
            out[...] = result.get()
            return out
        return result if isinstance(x, Array) or out is not None else result.get()
