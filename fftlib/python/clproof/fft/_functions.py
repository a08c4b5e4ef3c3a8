"""The signatures of scipy.fft's transforms. A class stands for all functions with its signature."""

from dataclasses import dataclass

from ._arguments import Integers, Norm, check_workers, checked_norm, many_axes, one_axis
from ._arrays import AnyArray, Input, Shape, as_array
from ._library import Format, UnsupportedError
from ._plan import Plan
from ._transform import Call, Transform, cached_kernels

_DOC = """scipy.fft.{name} on an OpenCL device.

A pyopencl array stays on its device, and anything else comes back as a NumPy array. `out` receives the
result, and may be `x`. `overwrite_x` and `workers` have no effect.
"""


def _run(
    transform: Transform, x: AnyArray, out: AnyArray | None, workers: int | None, plan: Plan | None = None
) -> AnyArray:
    check_workers(workers)
    if plan is None:
        return Call(transform, x, out).run(cached_kernels)
    if not isinstance(plan, Plan):
        raise UnsupportedError("plan must be a clproof.fft.Plan")
    if plan.transform != transform:
        raise ValueError("the plan is for another transform, or for other lengths, axes or norm")
    return plan(x, out=out)


@dataclass(eq=False, repr=False)
class Function:
    name: str
    forward: bool
    formats: tuple[Format, Format] = (Format.REAL, Format.REAL)

    def __post_init__(self) -> None:
        self.__name__ = self.name
        self.__doc__ = _DOC.format(name=self.name)

    def __repr__(self) -> str:
        return f"<clproof.fft.{self.name}>"


class Fourier1D(Function):
    def transform(self, shape: Shape, n: int | None = None, axis: int = -1, norm: Norm = None) -> Transform:
        axes, lengths = one_axis(shape, n, axis, self.formats[0] == Format.HERMITIAN)
        return Transform(self.formats, self.forward, axes, lengths, checked_norm(norm))

    def __call__(
        self,
        x: Input,
        n: int | None = None,
        axis: int = -1,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        *,
        plan: Plan | None = None,
        out: AnyArray | None = None,
    ) -> AnyArray:
        x = as_array(x)
        return _run(self.transform(x.shape, n, axis, norm), x, out, workers, plan)


class FourierND(Function):
    def transform(
        self, shape: Shape, s: Integers = None, axes: Integers = None, norm: Norm = None
    ) -> Transform:
        chosen, lengths = many_axes(shape, s, axes, self.formats[0] == Format.HERMITIAN)
        if not chosen and Format.REAL in self.formats:
            raise ValueError("at least 1 axis must be transformed")
        return Transform(self.formats, self.forward, chosen, lengths, checked_norm(norm))

    def __call__(
        self,
        x: Input,
        s: Integers = None,
        axes: Integers = None,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        *,
        plan: Plan | None = None,
        out: AnyArray | None = None,
    ) -> AnyArray:
        x = as_array(x)
        return _run(self.transform(x.shape, s, axes, norm), x, out, workers, plan)


class Fourier2D(FourierND):
    def transform(
        self, shape: Shape, s: Integers = None, axes: Integers = (-2, -1), norm: Norm = None
    ) -> Transform:
        return super().transform(shape, s, axes, norm)

    def __call__(
        self,
        x: Input,
        s: Integers = None,
        axes: Integers = (-2, -1),
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        *,
        plan: Plan | None = None,
        out: AnyArray | None = None,
    ) -> AnyArray:
        return super().__call__(x, s, axes, norm, overwrite_x, workers, plan=plan, out=out)


class _Cosine(Function):
    def _along(
        self, axes: Shape, lengths: Shape, type: int, norm: Norm, orthogonalize: bool | None
    ) -> Transform:
        is_sine = "dst" in self.name
        if type not in (1, 2, 3, 4):
            raise ValueError(f"invalid {'DST' if is_sine else 'DCT'} type {type!r}")
        if type == 1 and not is_sine and 1 in lengths:
            raise RuntimeError("DCT-I needs at least 2 points")
        kind = 4 * is_sine + int(type) - 1
        weighted = norm == "ortho" if orthogonalize is None else bool(orthogonalize)
        return Transform(self.formats, self.forward, axes, lengths, checked_norm(norm), kind, weighted)


class Cosine1D(_Cosine):
    def transform(
        self,
        shape: Shape,
        type: int = 2,
        n: int | None = None,
        axis: int = -1,
        norm: Norm = None,
        orthogonalize: bool | None = None,
    ) -> Transform:
        return self._along(*one_axis(shape, n, axis), type, norm, orthogonalize)

    def __call__(
        self,
        x: Input,
        type: int = 2,
        n: int | None = None,
        axis: int = -1,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        orthogonalize: bool | None = None,
        *,
        out: AnyArray | None = None,
    ) -> AnyArray:
        x = as_array(x)
        return _run(self.transform(x.shape, type, n, axis, norm, orthogonalize), x, out, workers)


class CosineND(_Cosine):
    def transform(
        self,
        shape: Shape,
        type: int = 2,
        s: Integers = None,
        axes: Integers = None,
        norm: Norm = None,
        orthogonalize: bool | None = None,
    ) -> Transform:
        return self._along(*many_axes(shape, s, axes), type, norm, orthogonalize)

    def __call__(
        self,
        x: Input,
        type: int = 2,
        s: Integers = None,
        axes: Integers = None,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        orthogonalize: bool | None = None,
        *,
        out: AnyArray | None = None,
    ) -> AnyArray:
        x = as_array(x)
        return _run(self.transform(x.shape, type, s, axes, norm, orthogonalize), x, out, workers)
