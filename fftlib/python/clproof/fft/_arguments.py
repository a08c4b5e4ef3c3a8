"""The arguments of scipy.fft. A bad one raises the exception that it raises there."""

import operator
import os
from collections.abc import Iterable
from typing import Literal, SupportsIndex

import numpy as np

from ._arrays import Shape
from ._library import NORMALIZATIONS

Norm = Literal["backward", "ortho", "forward"] | None
Integers = SupportsIndex | Iterable[SupportsIndex] | None


def checked_norm(norm: Norm) -> str:
    if norm is not None and norm not in NORMALIZATIONS:
        raise ValueError(f'Invalid norm value {norm!r}: use "backward", "ortho" or "forward"')
    return norm or "backward"


def check_workers(workers: int | None) -> None:
    if workers is not None and (operator.index(workers) == 0 or workers < -(os.cpu_count() or 1)):
        raise ValueError(f"workers must not be zero, or below minus the number of processors; got {workers}")


def _integers(values: Integers, name: str) -> Shape:
    try:
        return tuple(operator.index(value) for value in (values if np.iterable(values) else [values]))  # type: ignore[arg-type]
    except TypeError as error:
        raise ValueError(f"{name} must be a scalar or iterable of integers") from error


def checked_axes(rank: int, axes: Integers) -> Shape:
    given = _integers(axes, "axes")
    if not all(-rank <= axis < rank for axis in given):
        raise ValueError("axes exceeds dimensionality of input")
    positive = tuple(axis % rank for axis in given)
    if len(set(positive)) < len(positive):
        raise ValueError("all axes must be unique")
    return positive


def one_axis(shape: Shape, n: int | None, axis: int, is_hermitian: bool = False) -> tuple[Shape, Shape]:
    """The axis and the length of a 1D transform."""
    stored = int(shape[axis])
    length = operator.index(n) if n is not None else 2 * (stored - 1) if is_hermitian else stored
    if length < 1:
        raise ValueError(f"invalid number of data points ({length}) specified")
    return (operator.index(axis) % len(shape),), (length,)


def many_axes(shape: Shape, s: Integers, axes: Integers, is_hermitian: bool = False) -> tuple[Shape, Shape]:
    """The axes and the lengths of an n-dimensional transform."""
    rank = len(shape)
    wanted = None if s is None else _integers(s, "shape")
    if axes is None and wanted is not None and len(wanted) > rank:
        raise ValueError("shape requires more axes than are present")
    chosen = checked_axes(
        rank, range(0 if wanted is None else rank - len(wanted), rank) if axes is None else axes
    )
    if wanted is None:
        wanted = (-1,) * len(chosen)
    if chosen and len(wanted) != len(chosen):
        raise ValueError("when given, axes and shape arguments have to be of the same length")
    lengths = [
        int(shape[axis]) if length == -1 else length for axis, length in zip(chosen, wanted, strict=False)
    ]
    if any(length < 1 for length in lengths):
        raise ValueError(f"invalid number of data points ({lengths}) specified")
    if is_hermitian and s is None and lengths:
        lengths[-1] = max(2 * (lengths[-1] - 1), 1)
    return chosen, tuple(lengths)
