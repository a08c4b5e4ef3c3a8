"""Richardson-Lucy deconvolution of a 3D image. The data stays on the device between iterations."""

import numpy as np
from clproof import fft
from pyopencl.array import Array, to_device

shape = (16, 32, 32)
beads = np.ones(shape, np.float32)
beads[4, 8, 20] = beads[10, 22, 9] = 10000
z, y, x = np.meshgrid(*(np.fft.fftfreq(length, 1 / length) for length in shape), indexing="ij")
psf = np.exp(-(z**2) / 8 - (y**2 + x**2) / 4).astype(np.float32)

queue = fft.get_queue()
transfer = fft.rfftn(to_device(queue, psf / psf.sum()))


def blur(image: Array, spectrum: Array) -> Array:
    return fft.irfftn(fft.rfftn(image) * spectrum, s=shape)


blurred = blur(to_device(queue, beads), transfer)
estimate, mirrored = blurred.copy(), transfer.conj()
for _ in range(100):
    estimate *= blur(blurred / blur(estimate, transfer), mirrored)
print(f"the brightest voxel rose from {blurred.get().max():.0f} to {estimate.get().max():.0f}")
