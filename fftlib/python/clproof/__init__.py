"""Transforms on OpenCL devices: see clproof.fft."""

from importlib.metadata import version

from . import fft

__all__ = ["fft"]
__version__ = version("clproof")
