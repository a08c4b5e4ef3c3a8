"""A pytest plugin that runs SciPy's own tests, unchanged, with clproof as the only backend."""

import random

import clproof
import pytest
import scipy.fft


def is_left_out(item):
    parameters = repr(getattr(item, "callspec", None) and item.callspec.params)
    # OpenCL has no long double, and no driver survives a fork.
    return "longdouble" in parameters or item.name.startswith("test_multiprocess")


def pytest_configure(config):
    config.addinivalue_line("markers", "array_api_backends: SciPy's own")


def pytest_addoption(parser):
    parser.addoption("--sample", type=int, default=0, help="run so many tests; 0 runs all")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    kept = [item for item in items if not is_left_out(item)]
    if config.getoption("sample"):
        # It compiles about 2,000 programs.
        kept = [item for item in kept if item.originalname != "test_identity_extensive"]
    # One variant of each test comes before a second of any, since a few tests have thousands.
    random.Random(1).shuffle(kept)
    seen = {}
    turn = {}
    for item in kept:
        turn[item] = seen[item.function] = seen.get(item.function, 0) + 1
    chosen = set(sorted(kept, key=turn.get)[: config.getoption("sample") or None])
    config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
    items[:] = [item for item in items if item in chosen]


@pytest.fixture(autouse=True, scope="session")
def only_clproof():
    scipy.fft.set_global_backend(clproof.fft, only=True)
