"""The C interface of clproof/fft.h. ctypes releases the interpreter's lock during each call."""

import ctypes
import weakref
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_ssize_t, c_uint, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from importlib.resources import files

import pyopencl as cl

MOST_DIMENSIONS = 8
NORMALIZATIONS = {"backward": 1, "ortho": 2, "forward": 3}
EFFORTS = {"estimate": 0, "measure": 1 << 4, "patient": 1 << 5}
ENCODINGS = {"float16": 1, "int16": 3}
_ALLOW_OVERLAP = 1 << 3
_ANY_BATCH, _ANY_OFFSETS = 1 << 1, 1 << 2

Windows = tuple[tuple[int, int], ...]  # the extent and the start along each dimension


class UnsupportedError(NotImplementedError):
    """A valid transform that clproof or the device cannot do, such as one in long double."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    2: ValueError,
    3: ValueError,
    4: UnsupportedError,
    5: MemoryError,
    6: MemoryError,
    8: MemoryError,
}


class Format(IntEnum):
    COMPLEX = 0
    HERMITIAN = 2
    REAL = 4


@dataclass(frozen=True)
class Problem:
    """A clproof_fft_array that can be a key."""

    dimensions: tuple[tuple[int, int, int], ...]  # the length and both strides
    axes: tuple[int, ...]
    offsets: tuple[int, int]
    formats: tuple[Format, Format]
    is_double: bool
    kind: int | None = None  # of a cosine or sine transform
    in_place: bool = False
    forward: bool = True
    norm: str | None = None
    orthogonalize: bool | None = None
    in_encoding: int = 0
    in_windows: Windows | None = None
    out_windows: Windows | None = None
    spectrum_strides: tuple[int, ...] | None = None  # of a convolution
    any_batch: bool = False
    any_offsets: bool = False


@dataclass(frozen=True)
class Arguments:
    batch: int = 0  # 0: as planned
    offsets: tuple[int, int] = (0, 0)


AS_PLANNED = Arguments()


class _Dimension(ctypes.Structure):
    _fields_ = (("length", c_size_t), ("in_stride", c_ssize_t), ("out_stride", c_ssize_t))


class _Window(ctypes.Structure):
    _fields_ = (("extent", c_size_t), ("start", c_size_t))


class _Array(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("rank", c_size_t),
        ("dimensions", POINTER(_Dimension)),
        ("axis_count", c_size_t),
        ("axes", POINTER(c_size_t)),
        ("kinds", POINTER(c_int)),
        ("in_offset", c_size_t),
        ("out_offset", c_size_t),
        ("scale", POINTER(c_double)),
        ("in_format", c_int),
        ("out_format", c_int),
        ("precision", c_int),
        ("placement", c_int),
        ("direction", c_int),
        ("normalization", c_int),
        ("ends", c_int),
        ("in_encoding", c_int),
        ("out_encoding", c_int),
        ("product", c_int),
        ("adjustable", c_int),
        ("reserved", c_int),
        ("in_windows", POINTER(_Window)),
        ("out_windows", POINTER(_Window)),
        ("spectrum_strides", POINTER(c_size_t)),
        ("callback_source", c_char_p),
        ("pre", c_char_p),
        ("post", c_char_p),
        ("scalar_count", c_size_t),
    )


class _Arguments(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("batch", c_size_t),
        ("in_offset", c_size_t),
        ("out_offset", c_size_t),
        ("scale", POINTER(c_double)),
        ("scalar_count", c_size_t),
        ("scalars", POINTER(c_double)),
        ("direction", c_int),
        ("reserved", c_int),
    )


class _Buffers(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("input", c_void_p),
        ("input_imag", c_void_p),
        ("output", c_void_p),
        ("output_imag", c_void_p),
        ("pre_data", c_void_p),
        ("post_data", c_void_p),
        ("scratch", c_void_p),
        ("spectrum", c_void_p),
    )


_library = ctypes.CDLL(str(files(__package__) / "libclproof_fft_c.so.1"))
_library.clproof_fft_plan_array.argtypes = (c_void_p, c_void_p, POINTER(_Array), c_uint, POINTER(c_void_p))
_library.clproof_fft_enqueue.argtypes = (
    c_void_p,
    c_void_p,
    POINTER(_Buffers),
    c_uint,
    POINTER(c_void_p),
    POINTER(c_void_p),
)
_library.clproof_fft_with.argtypes = (c_void_p, POINTER(_Arguments), POINTER(c_void_p))
_library.clproof_fft_destroy.argtypes = (c_void_p,)
_library.clproof_fft_destroy.restype = None
_library.clproof_fft_describe.argtypes = (c_void_p,)
_library.clproof_fft_describe.restype = c_char_p
_library.clproof_fft_last_error.restype = c_char_p


def _check(status: int) -> None:
    if status != 0:
        raise _EXCEPTIONS.get(status, RuntimeError)(
            _library.clproof_fft_last_error().decode(errors="replace")
        )


def _as_struct(problem: Problem) -> _Array:
    rank, count = len(problem.dimensions), len(problem.axes)
    windows = [
        None if side is None else (_Window * rank)(*(_Window(*window) for window in side))
        for side in (problem.in_windows, problem.out_windows)
    ]
    spectrum = problem.spectrum_strides
    return _Array(
        size=ctypes.sizeof(_Array),
        rank=rank,
        dimensions=(_Dimension * rank)(*(_Dimension(*dimension) for dimension in problem.dimensions)),
        axis_count=count,
        axes=(c_size_t * count)(*problem.axes),
        kinds=None if problem.kind is None else (c_int * count)(*[problem.kind] * count),
        in_offset=problem.offsets[0],
        out_offset=problem.offsets[1],
        in_format=problem.formats[0],
        out_format=problem.formats[1],
        precision=problem.is_double,
        placement=not problem.in_place,
        direction=1 if problem.forward else 2,
        normalization=0 if problem.norm is None else NORMALIZATIONS[problem.norm],
        ends={None: 0, False: 1, True: 2}[problem.orthogonalize],
        in_encoding=problem.in_encoding,
        product=spectrum is not None,
        adjustable=_ANY_BATCH * problem.any_batch | _ANY_OFFSETS * problem.any_offsets,
        in_windows=windows[0],
        out_windows=windows[1],
        spectrum_strides=None if spectrum is None else (c_size_t * rank)(*spectrum),
    )


class Kernels:
    """A clproof_fft_plan: the compiled kernels of one problem."""

    def __init__(self, context: cl.Context, device: cl.Device, problem: Problem, effort: str) -> None:
        self._handle = c_void_p()
        flags = EFFORTS[effort] | _ALLOW_OVERLAP
        _check(
            _library.clproof_fft_plan_array(
                context.int_ptr, device.int_ptr, _as_struct(problem), flags, self._handle
            )
        )
        # At exit the driver may be gone already, or another thread may still use the plan.
        weakref.finalize(self, _library.clproof_fft_destroy, self._handle).atexit = False

    def enqueue(
        self,
        queue: cl.CommandQueue,
        buffers: dict[str, int],
        wait_for: Sequence[cl.Event],
        arguments: Arguments = AS_PLANNED,
    ) -> cl.Event:
        """`buffers` has cl_mem handles, by their names in clproof_fft_buffers."""
        given = _Buffers(size=ctypes.sizeof(_Buffers), **buffers)
        events = (c_void_p * len(wait_for))(*(event.int_ptr for event in wait_for))
        done, adjusted = c_void_p(), c_void_p()
        if arguments != AS_PLANNED:
            changes = _Arguments(ctypes.sizeof(_Arguments), arguments.batch, *arguments.offsets)
            _check(_library.clproof_fft_with(self._handle, changes, adjusted))
        try:
            plan = adjusted or self._handle
            _check(_library.clproof_fft_enqueue(plan, queue.int_ptr, given, len(events), events, done))
        finally:
            _library.clproof_fft_destroy(adjusted)
        return cl.Event.from_int_ptr(done.value or 0, retain=False)

    def describe(self) -> str:
        return str(_library.clproof_fft_describe(self._handle).decode(errors="replace"))
