import numpy as np
import pyopencl as cl
from pyopencl.array import Array


def noise(shape, dtype=np.complex64, seed=0):
    random = np.random.default_rng(seed)
    values = random.uniform(-100, 100, shape)
    if np.dtype(dtype).kind == "c":
        values = values + 1j * random.uniform(-100, 100, shape)
    return np.asarray(values).astype(dtype)


def widened(x):
    return x.astype(np.complex128 if x.dtype.kind == "c" else np.float64)


def assert_close(got, expected):
    """Within 16 epsilons of the result's type in the L2 norm. A wrong value is off by about 1."""
    assert got.shape == expected.shape
    error = np.linalg.norm((got - expected).ravel())
    assert error <= 16 * np.finfo(got.dtype).eps * np.linalg.norm(expected.ravel())


def same_view(device_base, host_base, host_view):
    """The part of `device_base` that `host_view` is of `host_base`."""
    return Array(
        device_base.queue,
        host_view.shape,
        host_view.dtype,
        data=device_base.base_data,
        offset=host_view.ctypes.data - host_base.ctypes.data,
        strides=host_view.strides,
        events=device_base.events,
    )


def is_pending(array):
    return array.events[-1].command_execution_status > cl.command_execution_status.RUNNING
