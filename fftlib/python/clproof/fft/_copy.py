"""Packed copies on a device, which may pad, crop, roll and convert on the way."""

import functools
import threading
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array, to_device

from ._arrays import AnyArray, Layout, Shape, buffer_of, record
from ._library import UnsupportedError

# The sizes are arguments, so that one kernel serves every shape.
_SOURCE = """
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
kernel void gather(global const {source}* source, global {target}* target, global const long4* axes, int rank,
                   long at, long count) {{
  long rest = get_global_id(0);
  if (rest >= count) return;
  bool exists = true;
  for (int axis = rank - 1; axis >= 0; --axis) {{
    const long length = axes[axis].s0, source_length = axes[axis].s1, start = axes[axis].s2;
    const long index = (rest % length + start) % max(length, source_length);
    exists = exists && index < source_length;
    at += index * axes[axis].s3;
    rest /= length;
  }}
  {target} value = ({target})(0);
  if (exists) value{part} = {load};
  target[get_global_id(0)] = value;
}}
"""

_TYPES = {
    "b1": "uchar",
    "i1": "char",
    "u1": "uchar",
    "i2": "short",
    "u2": "ushort",
    "i4": "int",
    "u4": "uint",
    "i8": "long",
    "u8": "ulong",
    "f2": "ushort",
    "f4": "float",
    "f8": "double",
    "c8": "float2",
    "c16": "double2",
}
_GROUP_MULTIPLE = 256

# A kernel's arguments are shared by all threads.
_launching = threading.Lock()


def _type_of(dtype: np.dtype[Any], device: cl.Device) -> str:
    name = _TYPES.get(dtype.str[1:])
    if name is None or not dtype.isnative or (name.startswith("double") and not device.double_fp_config):
        raise UnsupportedError(f"the device cannot work on arrays of {dtype}")
    return name


@functools.lru_cache(maxsize=64)
def _kernel(
    context: cl.Context, device: cl.Device, source: np.dtype[Any], target: np.dtype[Any]
) -> cl.Kernel:
    source_type, target_type = _type_of(source, device), _type_of(target, device)
    widens = target.kind == "c" and source.kind != "c"
    load = "vload_half(at, (global const half*)source)" if source == np.float16 != target else "source[at]"
    text = _SOURCE.format(
        source=source_type,
        target=target_type,
        part=".x" if widens else "",
        load=f"convert_{target_type.removesuffix('2') if widens else target_type}({load})",
    )
    return cl.Kernel(cl.Program(context, text).build(devices=[device]), "gather")


def packed_copy(
    queue: cl.CommandQueue,
    x: AnyArray,
    shape: Shape,
    dtype: np.dtype[Any],
    starts: Shape | None = None,
    allocator: Any = None,
) -> Array:
    """`x` on the device, cropped or padded with zeros at the end of each axis.

    For an `x` on the device, each axis may begin at its entry of `starts`, and then wraps around.
    """
    if not isinstance(x, Array):
        common = tuple(slice(min(lengths)) for lengths in zip(shape, x.shape, strict=True))
        if x.shape != shape:
            fitted = np.zeros(shape, dtype)
            fitted[common] = x[common]
            x = fitted
        return to_device(queue, np.asarray(x, dtype, order="C"))
    result = Array(queue, shape, dtype, "C", allocator)
    if result.size == 0 or x.size == 0:
        return packed_copy(queue, np.zeros(shape, dtype), shape, dtype)
    layout = Layout.of(x)
    # A buffer cannot be empty, so a row that no one reads stands in for a shape without axes.
    rows = list(zip(shape, x.shape, starts or [0] * x.ndim, layout.strides, strict=True)) or [(0, 0, 0, 0)]
    axes = cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.array(rows, np.int64))
    kernel = _kernel(queue.context, queue.device, x.dtype, dtype)
    items = result.size + -result.size % _GROUP_MULTIPLE
    numbers = (np.int32(x.ndim), np.int64(layout.offset), np.int64(result.size))
    with _launching:
        done = kernel(
            queue, (items,), None, buffer_of(x), buffer_of(result), axes, *numbers, wait_for=x.events
        )
    record(done, x, result)
    return result
