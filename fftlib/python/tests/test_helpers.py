import runpy
from pathlib import Path

import numpy as np
import pytest
import scipy.fft
import scipy.signal
from clproof import fft
from compare import assert_close, noise, widened
from pyopencl.array import to_device

EXAMPLES = Path(__file__).parents[3] / "examples" / "python"


@pytest.mark.parametrize("name", ["fftshift", "ifftshift"])
@pytest.mark.parametrize("axes", [None, 1, (-1, 0), (0, 0)])
def test_shifts(queue, name, axes):
    x = noise((3, 4, 5))
    expected = getattr(scipy.fft, name)(x[::-1], axes)
    assert np.array_equal(getattr(fft, name)(x[::-1], axes), expected)
    assert np.array_equal(getattr(fft, name)(to_device(queue, x)[::-1], axes).get(), expected)


@pytest.mark.parametrize("real", [False, True])
def test_next_fast_len(real):
    for target in [*range(1100), 10**6 + 1, 2**40 + 1]:
        assert fft.next_fast_len(target, real) == scipy.fft.next_fast_len(target, real)


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize(
    ("shapes", "types", "axes"),
    [
        (((9, 12), (4, 3)), ("f4", "f4"), None),
        (((5,), (18,)), ("c8", "i2"), None),
        (((1, 10, 3), (2, 4, 1)), ("f4", "f4"), 1),
        (((3, 7), (3, 2)), ("f8", "f8"), 1),
    ],
)
def test_fftconvolve(queue, mode, shapes, types, axes):
    a, b = map(noise, shapes, types, (1, 2))
    expected = scipy.signal.fftconvolve(widened(a), widened(b), mode, axes)
    got = fft.fftconvolve(a, b, mode, axes)
    assert got.dtype == scipy.signal.fftconvolve(a, b, mode, axes).dtype
    assert_close(got, expected)
    assert_close(fft.fftconvolve(to_device(queue, a), b, mode, axes).get(), expected)


@pytest.mark.parametrize(
    ("shape", "arguments"),
    [((3,), {}), ((2, 4), {"mode": "valid"}), ((2, 4), {"axes": 0}), ((3, 3), {"mode": "wrap"})],
)
def test_fftconvolve_refuses_what_scipy_refuses(shape, arguments):
    for convolve in (scipy.signal.fftconvolve, fft.fftconvolve):
        with pytest.raises(ValueError):
            convolve(np.ones((3, 3)), np.ones(shape), **arguments)


def test_the_deconvolution_example_finds_its_beads():
    example = runpy.run_path(EXAMPLES / "deconvolve.py")
    beads, blurred, restored = example["beads"], example["blurred"].get(), example["estimate"].get()
    assert set(np.argsort(restored, axis=None)[-2:]) == set(np.flatnonzero(beads > 1))
    assert restored.max() > 10 * blurred.max()


def test_the_spectrogram_example_follows_its_chirp():
    example = runpy.run_path(EXAMPLES / "spectrogram.py")
    assert np.abs(example["pitches"] - (500 + 1000 * example["times"])).max() < 16
