"""Plans that a program holds itself."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

import pyopencl as cl

from ._arrays import AnyArray, Input, as_array
from ._library import EFFORTS, Kernels, Problem
from ._transform import Call, Transform


class Plannable(Protocol):
    @property
    def transform(self) -> Callable[..., Transform]: ...


class Plan:
    """A transform that is compiled now, for arrays of the shape and type of `x`.

    `function` is a transform of this module, and `arguments` are its keywords, such as `axes` and `norm`.
    Neither `x` nor `out` is read or written. With `any_batch`, dimension 0 may have any length. An array
    with other strides costs one more compile. The kernels live as long as the plan.

    >>> plan = Plan(rfftn, volume, axes=(0, 2))
    >>> spectrum = plan(volume)
    """

    def __init__(
        self,
        function: Plannable,
        x: Input,
        *,
        out: AnyArray | None = None,
        effort: Literal["estimate", "measure", "patient"] = "estimate",
        any_batch: bool = False,
        **arguments: Any,
    ) -> None:
        if not hasattr(function, "transform"):
            raise TypeError(f"{function!r} is no transform of clproof.fft")
        if effort not in EFFORTS:
            raise ValueError(f'Invalid effort {effort!r}: use "estimate", "measure" or "patient"')
        array = as_array(x)
        self.shape, self.dtype = array.shape, array.dtype
        self.transform = function.transform(array.shape, **arguments)
        if any_batch and (0 in self.transform.axes or array.size == 0 or array.ndim == 0):
            raise ValueError("any_batch needs a dimension 0 that is neither transformed nor empty")
        self._effort, self._batch = effort, int(array.shape[0]) if any_batch else None
        self._compiled: dict[tuple[cl.Context, cl.Device, Problem], Kernels] = {}
        self._first = Call(self.transform, array, out, self._batch).compile(self._compile)

    def _compile(self, context: cl.Context, device: cl.Device, problem: Problem) -> Kernels:
        key = (context, device, problem)
        if key not in self._compiled:
            self._compiled[key] = Kernels(*key, self._effort)
        return self._compiled[key]

    def __call__(self, x: Input, *, out: AnyArray | None = None) -> AnyArray:
        array = as_array(x)
        fixed = slice(0 if self._batch is None else 1, None)
        if (array.ndim, array.shape[fixed], array.dtype) != (len(self.shape), self.shape[fixed], self.dtype):
            raise ValueError(
                f"the plan is for {self.shape} of {self.dtype}, not {array.shape} of {array.dtype}"
            )
        return Call(self.transform, array, out, self._batch).run(self._compile)

    def describe(self) -> str:
        """The kernels and their memory, for people."""
        return "nothing to compute" if self._first is None else self._first.describe()
