"""The transforms of scipy.fft on OpenCL devices, for NumPy and pyopencl arrays.

The module is also a backend: scipy.fft.set_backend(clproof.fft).
"""

from collections.abc import Callable
from typing import Any

from ._convolve import fftconvolve
from ._functions import Cosine1D, CosineND, Fourier1D, Fourier2D, FourierND, Function
from ._helpers import fftshift, ifftshift, next_fast_len
from ._library import Format, UnsupportedError
from ._plan import Plan
from ._queue import get_queue, set_queue
from ._transform import clear_plan_cache

__all__ = [
    "Plan",
    "UnsupportedError",
    "clear_plan_cache",
    "dct",
    "dctn",
    "dst",
    "dstn",
    "fft",
    "fft2",
    "fftconvolve",
    "fftn",
    "fftshift",
    "get_queue",
    "hfft",
    "hfft2",
    "hfftn",
    "idct",
    "idctn",
    "idst",
    "idstn",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "irfft",
    "irfft2",
    "irfftn",
    "next_fast_len",
    "rfft",
    "rfft2",
    "rfftn",
    "set_queue",
]

_COMPLEX = (Format.COMPLEX, Format.COMPLEX)
_FROM_REAL = (Format.REAL, Format.HERMITIAN)
_TO_REAL = (Format.HERMITIAN, Format.REAL)

fft = Fourier1D("fft", forward=True, formats=_COMPLEX)
ifft = Fourier1D("ifft", forward=False, formats=_COMPLEX)
rfft = Fourier1D("rfft", forward=True, formats=_FROM_REAL)
irfft = Fourier1D("irfft", forward=False, formats=_TO_REAL)
hfft = Fourier1D("hfft", forward=True, formats=_TO_REAL)
ihfft = Fourier1D("ihfft", forward=False, formats=_FROM_REAL)

fft2 = Fourier2D("fft2", forward=True, formats=_COMPLEX)
ifft2 = Fourier2D("ifft2", forward=False, formats=_COMPLEX)
rfft2 = Fourier2D("rfft2", forward=True, formats=_FROM_REAL)
irfft2 = Fourier2D("irfft2", forward=False, formats=_TO_REAL)
hfft2 = Fourier2D("hfft2", forward=True, formats=_TO_REAL)
ihfft2 = Fourier2D("ihfft2", forward=False, formats=_FROM_REAL)

fftn = FourierND("fftn", forward=True, formats=_COMPLEX)
ifftn = FourierND("ifftn", forward=False, formats=_COMPLEX)
rfftn = FourierND("rfftn", forward=True, formats=_FROM_REAL)
irfftn = FourierND("irfftn", forward=False, formats=_TO_REAL)
hfftn = FourierND("hfftn", forward=True, formats=_TO_REAL)
ihfftn = FourierND("ihfftn", forward=False, formats=_FROM_REAL)

dct = Cosine1D("dct", forward=True)
idct = Cosine1D("idct", forward=False)
dst = Cosine1D("dst", forward=True)
idst = Cosine1D("idst", forward=False)

dctn = CosineND("dctn", forward=True)
idctn = CosineND("idctn", forward=False)
dstn = CosineND("dstn", forward=True)
idstn = CosineND("idstn", forward=False)

__ua_domain__ = "numpy.scipy.fft"


def __ua_function__(method: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """SciPy's entry to a backend. NotImplemented leaves the call to the next one."""
    function: Any = globals().get(method.__name__)
    if not (isinstance(function, Function) and callable(function)):
        return NotImplemented
    try:
        return function(*args, **kwargs)
    except UnsupportedError:
        return NotImplemented
