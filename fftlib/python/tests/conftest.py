import clproof
import pytest


def pytest_addoption(parser):
    parser.addoption("--draws", type=int, default=25, help="random comparisons with SciPy")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(metafunc.config.getoption("draws")))


@pytest.fixture
def queue():
    return clproof.fft.get_queue()
