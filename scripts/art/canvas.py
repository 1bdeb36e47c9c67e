"""A small RGBA canvas, repeatable noise and a PNG writer."""

import math
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

Color = tuple[int, int, int, int]
Ramp = Sequence[Color]
Point = tuple[float, float]

CLEAR: Color = (0, 0, 0, 0)


def faded(color: Color, alpha: int) -> Color:
    return (color[0], color[1], color[2], alpha)


def shade(ramp: Ramp, level: float) -> Color:
    """The ramp's colour at `level`, or its nearest end."""
    return ramp[max(0, min(len(ramp) - 1, math.floor(level)))]


def over(top: Color, below: Color) -> Color:
    if top[3] == 255 or below[3] == 0:
        return top
    rest = below[3] * (255 - top[3]) / 255
    alpha = top[3] + rest
    r, g, b = (round((top[i] * top[3] + below[i] * rest) / alpha) for i in range(3))
    return (r, g, b, round(alpha))


def chance(*keys: int) -> float:
    """A number in [0, 1) that depends only on the keys."""
    state = 0x9E3779B9
    for key in keys:
        state = ((state ^ key) * 0x85EBCA6B) & 0xFFFFFFFF
        state = ((state ^ state >> 15) * 0xC2B2AE35) & 0xFFFFFFFF
        state ^= state >> 13
    return state / 2**32


def noise(x: float, y: float, seed: int, period: int = 1 << 16) -> float:
    """Smooth noise in [-1, 1] with features one unit across."""
    left, top = math.floor(x), math.floor(y)
    u, v = (t * t * (3 - 2 * t) for t in (x - left, y - top))
    a, b, c, d = (
        chance((left + i) % period, (top + j) % period, seed) for j in (0, 1) for i in (0, 1)
    )
    return ((a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v) * 2 - 1


def grid(width: int, height: int, left: int = 0, top: int = 0) -> Iterator[tuple[int, int]]:
    for y in range(top, top + height):
        for x in range(left, left + width):
            yield x, y


def disc(cx: float, cy: float, rx: float, ry: float) -> Iterator[tuple[int, int, float, float]]:
    """The pixels of an ellipse, each with its place on the unit disc."""
    for x, y in grid(int(2 * rx) + 3, int(2 * ry) + 3, int(cx - rx) - 1, int(cy - ry) - 1):
        u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
        if u * u + v * v <= 1:
            yield x, y, u, v


class Canvas:
    """Pixels with straight alpha. Drawing blends, and is clipped to the edges."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = [CLEAR] * (width * height)

    @staticmethod
    def sketch(rows: str, inks: Mapping[str, Color]) -> "Canvas":
        """A picture from words, one a row, with a character a pixel and `.` for none."""
        lines = rows.split()
        canvas = Canvas(max(map(len, lines)), len(lines))
        for y, line in enumerate(lines):
            for x, ink in enumerate(line):
                if ink != ".":
                    canvas.put(x, y, inks[ink])
        return canvas

    @staticmethod
    def sheet(cells: Sequence["Canvas"], columns: int) -> "Canvas":
        width, height = cells[0].width, cells[0].height
        canvas = Canvas(width * columns, height * math.ceil(len(cells) / columns))
        for i, cell in enumerate(cells):
            canvas.paste(cell, i % columns * width, i // columns * height)
        return canvas

    def points(self) -> Iterator[tuple[int, int]]:
        return grid(self.width, self.height)

    def get(self, x: int, y: int) -> Color:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.pixels[y * self.width + x] if inside else CLEAR

    def solid(self, x: int, y: int) -> bool:
        return self.get(x, y)[3] == 255

    def put(self, x: int, y: int, color: Color) -> None:
        if color[3] and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y * self.width + x] = over(color, self.get(x, y))

    def rect(self, left: int, top: int, width: int, height: int, color: Color) -> None:
        for x, y in grid(width, height, left, top):
            self.put(x, y, color)

    def ellipse(self, cx: float, cy: float, rx: float, ry: float, color: Color) -> None:
        for x, y, _, _ in disc(cx, cy, rx, ry):
            self.put(x, y, color)

    def ball(self, cx: float, cy: float, rx: float, ry: float, ramp: Ramp) -> None:
        """An ellipse lit from the top left, as everything is."""
        for x, y, u, v in disc(cx, cy, rx, ry):
            self.put(x, y, shade(ramp, len(ramp) * (1.1 - 0.68 * math.hypot(u + 0.35, v + 0.5))))

    def line(self, start: Point, end: Point, color: Color) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        steps = max(1, round(max(abs(dx), abs(dy))))
        for i in range(steps + 1):
            self.put(round(start[0] + dx * i / steps), round(start[1] + dy * i / steps), color)

    def paste(self, other: "Canvas", left: int = 0, top: int = 0) -> None:
        for x, y in other.points():
            self.put(left + x, top + y, other.get(x, y))

    def crop(self, left: int, top: int, width: int, height: int) -> "Canvas":
        canvas = Canvas(width, height)
        canvas.pixels = [self.get(x, y) for x, y in grid(width, height, left, top)]
        return canvas

    def bounds(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of what is not clear."""
        xs, ys = zip(*(point for point in self.points() if self.get(*point)[3]), strict=True)
        return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    def only(self, colors: Mapping[Color, Color]) -> "Canvas":
        """The pixels of some colours, each changed to another."""
        canvas = Canvas(self.width, self.height)
        canvas.pixels = [colors.get(pixel, CLEAR) for pixel in self.pixels]
        return canvas

    def outlined(self, color: Color) -> "Canvas":
        canvas = self.crop(0, 0, self.width, self.height)
        for x, y in self.points():
            sides = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            if not self.solid(x, y) and any(self.solid(*side) for side in sides):
                canvas.put(x, y, color)
        return canvas

    def save(self, path: Path) -> None:
        def chunk(kind: bytes, data: bytes) -> bytes:
            body = kind + data
            return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

        rows = b"".join(
            b"\0" + b"".join(map(bytes, self.pixels[start : start + self.width]))
            for start in range(0, len(self.pixels), self.width)
        )
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9))
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks + chunk(b"IEND", b""))
