import inspect

import numpy as np
import pytest
import scipy.fft
from clproof import fft
from compare import assert_close, noise, same_view, widened
from pyopencl.array import to_device

FOURIER = [
    kind + rank for kind in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft") for rank in ("", "2", "n")
]
COSINE = [kind + rank for kind in ("dct", "idct", "dst", "idst") for rank in ("", "n")]
NAMES = FOURIER + COSINE


def draw_view(random, shape, dtype):
    """An array, and a view of it with this shape whose axes may be swapped, reversed and spread."""
    order = random.permutation(len(shape))
    steps = random.choice([1, 1, -1, 2, -2], len(shape))
    base = noise([shape[axis] * abs(steps[axis]) + 1 for axis in order], dtype, random)
    view = base.transpose(np.argsort(order))[tuple(slice(None, None, step) for step in steps)]
    starts = random.integers(0, 2, len(shape))
    return base, view[
        tuple(slice(start, start + length) for start, length in zip(starts, shape, strict=True))
    ]


def draw_call(random, name):
    rank = random.integers(2 if name.endswith("2") else 1, 6)
    shape = [int(length) for length in random.integers(2, [200, 40, 14, 8, 6][rank - 1], rank)]
    count = 2 if name.endswith("2") else random.integers(1, min(rank, 3) + 1) if name.endswith("n") else 1
    axes = [int(axis - rank * random.integers(2)) for axis in random.permutation(rank)[:count]]
    lengths = [max(2, shape[axis] + int(random.integers(-3, 4))) for axis in axes]
    is_resized = random.integers(2)
    arguments = {"norm": [None, "backward", "ortho", "forward"][random.integers(4)]}
    if name[-1] in "2n":
        arguments |= {"axes": axes, "s": lengths if is_resized else None}
    else:
        arguments |= {"axis": axes[0], "n": lengths[0] if is_resized else None}
    real_types = ["f4", "f4", "f8", "f2", "i2"]
    dtype = random.choice(
        real_types if name.startswith(("rfft", "ihfft")) else [*real_types, "c8", "c8", "c16"]
    )
    if name in COSINE:
        arguments["type"] = int(random.integers(1, 5))
        # SciPy ignores it for complex data.
        if not dtype.startswith("c"):
            arguments["orthogonalize"] = [None, False, True][random.integers(3)]
    return shape, dtype, arguments


def test_random_calls_on_views(queue, seed):
    random = np.random.default_rng(seed)
    name = NAMES[seed % len(NAMES)]
    shape, dtype, arguments = draw_call(random, name)
    print(name, shape, dtype, arguments)
    base, x = draw_view(random, shape, dtype)
    result_type = getattr(scipy.fft, name)(x, **arguments).dtype
    expected = getattr(scipy.fft, name)(widened(x), **arguments)
    on_device = to_device(queue, base)
    way = random.integers(3)
    if way == 0:
        got = getattr(fft, name)(x, **arguments)
    elif way == 1:
        got = getattr(fft, name)(same_view(on_device, base, x), **arguments).get()
    else:
        around, got = draw_view(random, expected.shape, result_type)
        target = to_device(queue, around)
        getattr(fft, name)(same_view(on_device, base, x), out=same_view(target, around, got), **arguments)
        before = around.copy()
        around[...] = target.get()
        assert np.count_nonzero(around != before) <= got.size
    assert got.dtype == result_type
    assert_close(got, expected)
    assert np.array_equal(on_device.get(), base)


@pytest.mark.parametrize("name", NAMES)
def test_signatures(name):
    def defaults(function):
        return [(one.name, one.default) for one in inspect.signature(function).parameters.values()]

    assert defaults(getattr(fft, name)) == [*defaults(getattr(scipy.fft, name)), ("out", None)]


@pytest.mark.parametrize(
    ("name", "x", "arguments"),
    [
        ("fft", [], {}),
        ("fft", 1.0, {}),
        ("fft", [1, 2], {"n": 0}),
        ("fft", [1, 2], {"n": 2.5}),
        ("fft", [1, 2], {"axis": 1}),
        ("fft", [1, 2], {"norm": "unit"}),
        ("fft", [1, 2], {"workers": 0}),
        ("fft", [1, 2], {"plan": object()}),
        ("fft", ["a", "b"], {}),
        ("rfft", [1j, 2], {}),
        ("irfft", [1], {}),
        ("fft2", [1, 2], {}),
        ("fftn", [[1, 2]], {"axes": (0, -2)}),
        ("fftn", [[1, 2]], {"axes": 0.5}),
        ("fftn", [[1, 2]], {"s": (1, 2, 3)}),
        ("fftn", [[1, 2]], {"s": (1, 2), "axes": 0}),
        ("fftn", [[1, 2]], {"s": (1, -2)}),
        ("rfftn", [[1, 2]], {"axes": ()}),
        ("dct", [1, 2], {"type": 5}),
        ("dct", [1], {"type": 1}),
    ],
)
def test_bad_input_raises_what_scipy_raises(name, x, arguments):
    with pytest.raises(Exception) as theirs:
        getattr(scipy.fft, name)(x, **arguments)
    with pytest.raises(theirs.type):
        getattr(fft, name)(x, **arguments)


@pytest.mark.parametrize(
    ("name", "shape", "arguments"),
    [
        ("rfft", (0, 4), {}),
        ("fft", (2, 0), {"n": 4}),
        ("fftn", (2, 3), {"axes": ()}),
        ("irfftn", (2, 1), {}),
        ("fft", (2,) * 10 + (1, 4), {}),
    ],
)
def test_odd_shapes(queue, name, shape, arguments):
    x = noise(shape, np.float32)
    expected = getattr(scipy.fft, name)(widened(x), **arguments)
    assert_close(getattr(fft, name)(x, **arguments), expected)
    assert_close(getattr(fft, name)(to_device(queue, x), **arguments).get(), expected)


def test_the_backend_takes_device_arrays_and_leaves_long_double_to_scipy(queue):
    x = noise(16)
    with scipy.fft.set_backend(fft):
        on_device = scipy.fft.fft(to_device(queue, x))
        assert scipy.fft.fft(x.astype(np.clongdouble)).dtype == np.clongdouble
    assert_close(on_device.get(), scipy.fft.fft(widened(x)))
    with pytest.raises(fft.UnsupportedError, match="long double"):
        fft.fft(x.astype(np.clongdouble))


def test_the_comparison_notices_one_wrong_value():
    x = noise(1000)
    wrong = x.copy()
    wrong[500] *= 1.001
    with pytest.raises(AssertionError):
        assert_close(wrong, x)
