"""The queue on which NumPy arrays are transformed."""

import os
import threading

import pyopencl as cl

from ._library import UnsupportedError


class _Default:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.queue: cl.CommandQueue | None = None
        self.context: cl.Context | None = None
        self.process = 0

    def take(self, queue: cl.CommandQueue) -> None:
        # Intel's runtime forgets a context that only its queues hold.
        self.queue, self.context, self.process = queue, queue.context, os.getpid()


_default = _Default()


def _devices() -> list[cl.Device]:
    try:
        return [device for platform in cl.get_platforms() for device in platform.get_devices()]
    except cl.Error as error:
        raise RuntimeError(f"there is no OpenCL device; install a driver, such as PoCL ({error})") from error


def _best_context() -> cl.Context:
    if "PYOPENCL_CTX" in os.environ:
        return cl.create_some_context(interactive=False)
    devices = _devices()
    if not devices:
        raise RuntimeError("there is no OpenCL device; install a driver, such as PoCL")
    best = max(
        devices, key=lambda one: (one.type & cl.device_type.GPU, one.type & cl.device_type.ACCELERATOR)
    )
    return cl.Context([best])


def get_queue() -> cl.CommandQueue:
    """The queue for NumPy arrays: on the device of PYOPENCL_CTX, else on the best one."""
    with _default.lock:
        if _default.queue is None:
            context = _best_context()
            _default.take(cl.CommandQueue(context))
        assert _default.queue is not None
        # A driver's threads do not survive a fork, and the child would wait for them for ever.
        if _default.process != os.getpid():
            raise UnsupportedError("OpenCL does not work after a fork; start processes with 'spawn'")
        return _default.queue


def set_queue(queue: cl.CommandQueue) -> None:
    """Transforms NumPy arrays on this queue from now on, in all threads."""
    if not isinstance(queue, cl.CommandQueue):
        raise TypeError(f"expected a pyopencl.CommandQueue, not {type(queue).__name__}")
    with _default.lock:
        _default.take(queue)
