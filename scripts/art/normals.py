"""Normal maps, guessed from the pictures: what is lighter stands out, and outlines fall away."""

import math

from canvas import Canvas

RELIEF = 2.2
# How far a thing that stands on the ground faces down the screen.
UPRIGHT = 0.45


def normal_map(picture: Canvas, upright: bool) -> Canvas:
    """Red is to the right and green is up. It is clear, and so flat, where the picture is."""

    def height(x: int, y: int, otherwise: float) -> float:
        return sum(picture.get(x, y)[:3]) / 765 if picture.solid(x, y) else otherwise

    canvas = Canvas(picture.width, picture.height)
    for x, y in picture.points():
        if picture.solid(x, y):
            beyond = 0 if upright else height(x, y, 0)
            right = (height(x - 1, y, beyond) - height(x + 1, y, beyond)) * RELIEF
            up = (height(x, y + 1, beyond) - height(x, y - 1, beyond)) * RELIEF
            # Few directions make a small file.
            normal = (round(right * 4) / 4, round(up * 4) / 4 - UPRIGHT * upright, 1)
            r, g, b = (round(128 + 127 * part / math.hypot(*normal)) for part in normal)
            canvas.put(x, y, (r, g, b, 255))
    return canvas
