"""Arrays on the host and on devices."""

from dataclasses import dataclass
from math import prod
from typing import Any, Self, cast

import numpy as np
import pyopencl as cl
from numpy.typing import ArrayLike, NDArray
from pyopencl.array import Array

from ._queue import get_queue

AnyArray = NDArray[Any] | Array
Input = ArrayLike | Array
Shape = tuple[int, ...]


def as_array(x: Input) -> AnyArray:
    return x if isinstance(x, Array) else np.asarray(x)


def queue_for(*arrays: AnyArray | None) -> cl.CommandQueue:
    """That of the first pyopencl array that has one."""
    on_device = [array for array in arrays if isinstance(array, Array)]
    if not on_device:
        return get_queue()
    if any(array.context != on_device[0].context for array in on_device):
        raise ValueError("the arrays belong to different contexts")
    for array in on_device:
        if array.queue is not None:
            return array.queue
    raise ValueError("the array has no queue; give it one with with_queue()")


def buffer_of(array: Array) -> cl.Buffer:
    if not isinstance(array.base_data, cl.MemoryObjectHolder):
        raise TypeError("the array must lie in a buffer, not in shared virtual memory")
    return cast(cl.Buffer, array.base_data)  # or one from a memory pool


def record(event: cl.Event, *arrays: Array) -> None:
    """Later work on these arrays waits for the event: a write for a read too."""
    for array in arrays:
        array.add_event(event)


@dataclass(frozen=True)
class Layout:
    """Where an array lies in its buffer, in elements."""

    strides: Shape
    offset: int = 0

    @classmethod
    def packed(cls, shape: Shape) -> Self:
        return cls(tuple(prod(shape[axis + 1 :]) for axis in range(len(shape))))

    @classmethod
    def of(cls, array: Array) -> Self:
        size = array.dtype.itemsize
        if any(count % size for count in (*array.strides, array.offset)):
            raise ValueError("an array's strides and offset must be multiples of its item size")
        reaches = [(length - 1) * stride for length, stride in zip(array.shape, array.strides, strict=True)]
        first = array.offset + sum(min(reach, 0) for reach in reaches)
        last = array.offset + sum(max(reach, 0) for reach in reaches)
        if first < 0 or last + size > buffer_of(array).size:
            raise ValueError("an array's strides and offset lead outside its buffer")
        return cls(tuple(int(stride) // size for stride in array.strides), int(array.offset) // size)
