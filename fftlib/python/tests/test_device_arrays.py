import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyopencl as cl
import pytest
import scipy.fft
from clproof import fft
from clproof.fft._transform import cached_kernels
from compare import assert_close, is_pending, noise, same_view, widened
from pyopencl.array import Array, empty_like, to_device
from pyopencl.tools import ImmediateAllocator, MemoryPool

X = noise((3, 16))
SPECTRUM = scipy.fft.fft(widened(X))


@pytest.mark.parametrize(("gated", "dtype"), [(0, np.complex64), (1, np.complex64), (0, np.float32)])
def test_a_transform_waits_for_the_events_of_its_arrays(queue, gated, dtype):
    other = cl.CommandQueue(queue.context)
    x = noise(X.shape, dtype)
    arrays = [to_device(other, x), empty_like(to_device(queue, X))]
    gate = cl.UserEvent(queue.context)
    arrays[gated].add_event(gate)
    with ThreadPoolExecutor(1) as pool:
        try:
            result = fft.fft(arrays[0], out=arrays[1])
            with pytest.raises(TimeoutError):
                pool.submit(result.events[-1].wait).result(timeout=1)
            assert is_pending(result)
        finally:
            gate.set_status(cl.command_execution_status.COMPLETE)
    assert result is arrays[1]
    assert_close(result.get(), scipy.fft.fft(widened(x)))


def test_a_result_keeps_the_queue_and_the_allocator(queue):
    context = cl.Context([queue.device])
    other = cl.CommandQueue(context)
    pool = MemoryPool(ImmediateAllocator(other))
    result = fft.fft(to_device(other, X, allocator=pool))
    assert (result.queue, result.allocator) == (other, pool)
    assert_close(result.get(), SPECTRUM)


def test_out_may_share_the_buffer_of_x(queue):
    x = to_device(queue, X)
    assert_close(fft.fft(x, out=x).get(), SPECTRUM)

    x = to_device(queue, X)
    fft.fft(x[:2], out=x[1:])
    assert np.array_equal(x.get()[0], X[0])
    assert_close(x.get()[1:], SPECTRUM[:2])

    padded = noise((3, 18), np.float32)
    x = to_device(queue, padded)
    half = fft.rfft(x[:, :16], out=same_view(x, padded, padded.view(np.complex64)))
    assert_close(half.get(), scipy.fft.rfft(widened(padded[:, :16])))


def test_out_may_be_on_the_host():
    out = np.zeros_like(X)[::-1]
    assert fft.fft(X, out=out) is out
    assert_close(out, SPECTRUM)


def test_bad_arrays_are_refused(queue):
    x = to_device(queue, X)
    context = cl.Context([queue.device])
    stranger = to_device(cl.CommandQueue(context), X)

    def view(**layout):
        return Array(queue, X.shape, X.dtype, data=x.base_data, **layout)

    for array, out, error, words in [
        (x, x[:2], ValueError, "shape"),
        (x, X.real, TypeError, "type"),
        (x, [], TypeError, "list"),
        (x, stranger, ValueError, "contexts"),
        (x, view(strides=(0, 8)), ValueError, "overlap"),
        (x.with_queue(None), None, ValueError, "no queue"),
        (view(offset=8), None, ValueError, "outside"),
        (view(strides=(128, 4)), None, ValueError, "multiples"),
        (noise((2,) * 9), None, fft.UnsupportedError, "8 dimensions"),
    ]:
        with pytest.raises(error, match=words):
            fft.fftn(array, out=out)


def test_plans_are_cached_and_shared_by_threads():
    fft.clear_plan_cache()
    fft.fft(X)
    with ThreadPoolExecutor(4) as pool:
        for factor, result in enumerate(pool.map(lambda factor: fft.fft(X * factor), range(16))):
            assert_close(result, SPECTRUM * factor)
    assert cached_kernels.cache_info().misses == 1


def test_a_plan_compiles_at_once_and_touches_no_array(queue):
    fft.clear_plan_cache()
    x = to_device(queue, X)
    plan = fft.Plan(fft.fft, x, out=x, axis=1)
    assert "shape=3x16" in plan.describe()
    assert np.array_equal(x.get(), X)
    assert_close(plan(x, out=x).get(), SPECTRUM)
    assert_close(fft.fft(X, plan=plan), SPECTRUM)
    assert cached_kernels.cache_info().misses == 0
    with pytest.raises(ValueError, match="another transform"):
        fft.ifft(X, plan=plan)
    with pytest.raises(ValueError, match="the plan is for"):
        plan(X[:2])


def exit_with_3_if_refused():
    try:
        fft.fft(X)
    except fft.UnsupportedError:
        raise SystemExit(3) from None


@pytest.mark.usefixtures("queue")
def test_a_forked_process_gets_an_error_and_does_not_hang():
    child = multiprocessing.get_context("fork").Process(target=exit_with_3_if_refused, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 3


@pytest.mark.parametrize("dtype", ["f2", "i2", "f4"])
def test_short_and_16_bit_input_is_read_where_it_lies(queue, dtype, monkeypatch):
    monkeypatch.setattr(fft._transform, "packed_copy", None)
    x = noise((3, 10), dtype)
    assert_close(
        fft.rfft(to_device(queue, x)[:, ::-1], 16).get(), scipy.fft.rfft(x[:, ::-1].astype("f8"), 16)
    )


def test_other_offsets_and_batches_compile_nothing(queue):
    x = noise((12, 2, 16), "f4")
    on_device = to_device(queue, x)
    plan = fft.Plan(fft.dct, on_device[1:5], any_batch=True)
    for part in (slice(1, 5), slice(2, 3), slice(3, 12)):
        assert_close(plan(on_device[part]).get(), scipy.fft.dct(x[part].astype("f8")))
    assert len(plan._compiled) == 1
    with pytest.raises(ValueError, match="the plan is for"):
        plan(on_device[:, :1])
    with pytest.raises(ValueError, match="any_batch"):
        fft.Plan(fft.dctn, x, any_batch=True)


def test_any_batch_works_in_place_and_with_any_out(queue):
    x = noise((8, 16))
    first = to_device(queue, x)
    plan = fft.Plan(fft.fft, first, out=first, any_batch=True)
    for rows in (3, 8):
        part = to_device(queue, x[:rows])
        assert_close(plan(part, out=part).get(), scipy.fft.fft(widened(x[:rows])))
    assert len(plan._compiled) == 1
    columns = Array(queue, (3, 16), x.dtype, order="F")
    assert_close(plan(first[:3], out=columns).get(), scipy.fft.fft(widened(x[:3])))


def test_a_pending_convolution_takes_only_its_result_from_a_pool(queue):
    pool = MemoryPool(ImmediateAllocator(queue))
    signal, kernel = (to_device(queue, noise(length), allocator=pool) for length in (20, 5))
    result = fft.fftconvolve(signal, kernel)
    assert (result.allocator, pool.active_blocks, pool.held_blocks) == (pool, 3, 0)
