"""A spectrogram of 16-bit audio: all its frames are one batch of real FFTs."""

import numpy as np
from clproof import fft

rate, size, hop = 16000, 1024, 256
seconds = np.arange(2 * rate) / rate
audio = (20000 * np.sin(2 * np.pi * (500 + 500 * seconds) * seconds)).astype(np.int16)

frames = np.lib.stride_tricks.sliding_window_view(audio, size)[::hop]
window = np.hanning(size).astype(np.float32)
power = np.abs(fft.rfft(frames * window)) ** 2

times = (hop * np.arange(len(frames)) + size / 2) / rate
pitches = power.argmax(axis=1) * rate / size
for time, pitch in zip(times[::20], pitches[::20], strict=True):
    print(f"{time:.2f} s: {pitch:.0f} Hz")
