# SPDX-License-Identifier: CC0-1.0
"""Paints the jacket: a sunrise over ridges, with four lanes of light running to it."""

import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float64]

SIZE = 512
HORIZON = 0.62


def ramp(along: Plane, stops: dict[float, int]) -> Plane:
    """Colours, given as 0xRRGGBB at places along a gradient."""
    return np.stack([np.interp(along, list(stops), [rgb >> shift & 255 for rgb in stops.values()])
                     for shift in (16, 8, 0)], axis=-1)


def cover(image: Plane, colour: Plane, inside: Plane, opacity: Plane | float = 1) -> None:
    """Paints where `inside`, a distance in picture widths, is positive; edges are smooth."""
    alpha = np.clip(inside * SIZE + 0.5, 0, 1) * opacity
    image += (colour - image) * alpha[..., np.newaxis]


def paint() -> NDArray[np.uint8]:
    y, x = (np.indices((SIZE, SIZE), dtype=np.float64) + 0.5) / SIZE
    white = ramp(y, {0: 0xFFF6E0})
    image = ramp(y, {0: 0x1B1650, 0.25: 0x5B2C8F, 0.45: 0xD9558F, HORIZON: 0xFFB067})

    for star_x, star_y, size in np.random.default_rng(7).random((40, 3)):
        distance = np.hypot(x - star_x, y - 0.3 * star_y)
        cover(image, white, 0.001 + 0.002 * size - distance, 0.8 * (1 - star_y))

    from_sun = np.hypot(x - 0.5, y - 0.55)
    for radius in (0.38, 0.31, 0.25):
        cover(image, ramp(y, {0: 0xFFC98A}), radius - from_sun, 0.13)
    cover(image, ramp(y, {0.35: 0xFFF6C8, HORIZON: 0xFFC857}), 0.2 - from_sun)

    side = np.abs(x - 0.5)
    for height, waves, rgb in ((0.34, 23, 0x8A3A8C), (0.2, 15, 0x4A2478)):
        ridge = height * side * (1 + 0.3 * np.sin(waves * x) + 0.12 * np.sin(2.7 * waves * x))
        cover(image, ramp(y, {0: rgb}), y - HORIZON + ridge)
    cover(image, ramp(y, {HORIZON: 0x35206B, 1: 0x120E33}), y - HORIZON)

    lane_width = 0.012 + 0.52 * np.maximum(y - HORIZON, 0)
    glow = ramp(y, {HORIZON: 0xFFD27A, 1: 0x6A3FB5})
    cover(image, glow, np.minimum(2 * lane_width - side, y - HORIZON), 0.4)
    for line in range(-2, 3):
        inside = 0.0008 + 0.008 * lane_width - np.abs(x - 0.5 - line * lane_width)
        cover(image, white, np.minimum(inside, y - HORIZON), 0.55)
    for lane, at, rgb in ((0, 0.92, 0x62C4FF), (2, 0.83, 0xFF7A9C), (1, 0.76, 0x57E389),
                          (3, 0.71, 0x62C4FF)):
        across = 0.42 * lane_width - np.abs(x - 0.5 - (lane - 1.5) * lane_width)
        cover(image, ramp(y, {0: rgb}), np.minimum(across, 0.06 * (at - HORIZON) - np.abs(y - at)))
    return np.rint(image).astype(np.uint8)
