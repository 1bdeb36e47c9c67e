"""Ground tiles that join by their corners.

A terrain has a tile for each set of covered corners (bits: top left, top right, bottom left,
bottom right). A painter colours a pixel from its depth inside the terrain's edge. Depths agree
along shared tile borders, so any two tiles join.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from canvas import CLEAR, Canvas, Color, Ramp, chance, faded, noise, shade
from palette import CLIFF, DIRT, GRASS, PAVING, SAND, SHADOW, WATER
from tiled import TILE, Box, Facts, TileSet

FULL = 15
WAVE_FRAMES = 6
# What a terrain is to someone on foot, and how far inside its edge that begins.
FOOTING = {
    "shelf": ("wall", -9),
    "shallows": ("wall", -9),
    "beach": ("floor", 0),
    "rock": ("wall", -1),
    "plateau": ("floor", 3.5),
    "stream": ("wall", -1),
}
SOFT = ("beach", "grass", "meadow", "thicket", "plateau", "soil")
HARD = ("path", "paving", "rock", "stream")


@dataclass
class Spot:
    """One pixel of one tile."""

    x: int
    y: int
    corners: int
    look: int
    frame: int
    roughness: float

    def depth(self, dx: int = 0, dy: int = 0) -> float:
        """Pixels inside the edge, from -8 to 8, here or at a neighbour."""
        x, y = (min(TILE, max(0, value + 0.5)) for value in (self.x + dx, self.y + dy))
        reach = [
            (abs(x - TILE * (i & 1)) ** 1.3 + abs(y - TILE * (i >> 1)) ** 1.3) ** (1 / 1.3)
            for i in range(4)
        ]
        covered = [reach[i] for i in range(4) if self.corners >> i & 1]
        bare = [reach[i] for i in range(4) if not self.corners >> i & 1]
        straight = {3: 8 - y, 12: y - 8, 5: 8 - x, 10: x - 8}
        if not bare:
            return 8
        depth = bare[0] - 8 if len(bare) == 1 else straight.get(self.corners, 8 - min(covered))
        # Each look wanders in its own way, but only away from the tile's border.
        own = math.sin(x / TILE * math.pi) * math.sin(y / TILE * math.pi)
        wander = noise(x / 4, y / 4, 7, 4) * 0.6 + own * noise(x / 6, y / 6, self.look + 20) * 1.6
        return max(-8, min(8, depth + wander * self.roughness))

    def grain(self, seed: int, width: int = 1, height: int = 1) -> float:
        return chance(self.x // width, self.y // height, self.look, self.corners, seed)

    def blade(self) -> float:
        """Makes an edge ragged like grass."""
        return (0.0, 1.3, 0.3, -0.9)[(self.x + self.y // 3 * 2) % 4]

    def cobble(self, columns: int, rows: int, seed: int) -> tuple[float, float, float, float]:
        """Repeating stones: the gap to the next one, the offset from the centre, and a tone."""
        width, height = TILE / columns, TILE / rows
        stones = []
        for j in range(-1, rows + 1):
            for i in range(-1, columns + 1):
                key = (i % columns, j % rows, seed)
                dx = (self.x + 0.5) / width - (i + 0.5 * (j % 2) + chance(*key, 1) * 0.4)
                dy = (self.y + 0.5) / height - (j + 0.3 + chance(*key, 2) * 0.4)
                inner = 0 < i < columns and 0 <= j < rows
                tone = chance(*key, self.look * inner)
                stones.append(((abs(dx) ** 3 + abs(dy) ** 3) ** (1 / 3), dx, dy, tone))
        nearest, second = sorted(stones)[:2]
        return ((second[0] - nearest[0]) * min(width, height), *nearest[1:])


Painter = Callable[[Spot], Color]


def water(level: int) -> Painter:
    def paint(spot: Spot) -> Color:
        streak = (0, 2.2, -0.8, 1.2)[spot.y % 4] * (1 if spot.x // 4 % 2 else -0.6)
        return WATER[level] if spot.depth() + streak > 0 else CLEAR

    return paint


def beach(spot: Spot) -> Color:
    depth = spot.depth()
    swell = math.cos(spot.frame / WAVE_FRAMES * math.tau)
    waterline = -1.6 - swell
    if depth > 0.8:
        speck = spot.grain(1, 2)
        return SAND[2] if speck < 0.025 else SAND[4] if speck > 0.97 else SAND[3]
    if depth > waterline:
        return SAND[2] if depth > -1.2 else SAND[1]
    if depth > waterline - 1.3:
        return WATER[6]
    if abs(depth + 5.9 + swell * 0.6) < 0.5 and spot.grain(2, 3, 3) > 0.35:
        return WATER[5]
    return WATER[4] if depth > -6.4 else CLEAR


def turf(spot: Spot, level: int) -> Color:
    """Flat green with a few tufts."""
    for tuft in range(spot.look % 4):
        x, y = (2 + int(chance(spot.look, spot.corners, tuft, level, i) * 12) for i in (0, 1))
        offset = (spot.x - x, spot.y - y)
        if offset in ((-1, -1), (-1, 0), (1, 0), (2, -1)) and tuft != 1:
            return GRASS[level - 1]
        if offset in ((0, -1), (0, 0), (2, 0)) and tuft == 1:
            return GRASS[level + 1]
    return GRASS[level]


def grass(spot: Spot) -> Color:
    def covered(dx: int, dy: int) -> bool:
        return spot.depth(dx, dy) + spot.blade() * 0.7 > 1.8

    if covered(0, 0):
        if not covered(0, 1) or not covered(1, 0):
            return GRASS[2]
        return turf(spot, 3) if covered(0, -1) and covered(-1, 0) else GRASS[4]
    if covered(0, -1):
        return GRASS[1]
    return faded(DIRT[1], 110) if covered(0, -2) else CLEAR


def patch(level: int) -> Painter:
    def paint(spot: Spot) -> Color:
        ragged = spot.blade() * 1.3 + (spot.grain(3, 1, 2) - 0.5) * 4
        return turf(spot, level) if spot.depth() + ragged > 0 else CLEAR

    return paint


def path(spot: Spot) -> Color:
    depth = spot.depth() + spot.blade() * 0.8
    if depth < 0:
        return faded(GRASS[1], 110) if depth > -1.2 else CLEAR
    if spot.depth(0, -1) + spot.blade() * 0.8 < 0.3:
        return DIRT[2]
    speck = spot.grain(4, 2)
    return DIRT[3] if depth < 2.4 or speck < 0.045 else DIRT[5] if speck > 0.97 else DIRT[4]


def paving(spot: Spot) -> Color:
    gap, dx, dy, tone = spot.cobble(3, 4, 5)
    # The edge follows whole stones.
    if spot.depth(round(-dx * 5), round(-dy * 4)) < tone * 4 - 1:
        return CLEAR
    if gap < 0.75:
        return PAVING[1]
    return shade(PAVING, 2.4 + tone * 1.2 + (dy < -0.15) * 0.7)


def soil(spot: Spot) -> Color:
    depth = spot.depth()
    if depth < 0:
        return CLEAR
    furrow = (2, 2, 1, 1, 1, 1, 0, 1)[spot.y % 8] if spot.grain(6, 2) > 0.15 else 1
    return DIRT[2] if depth < 2 else DIRT[furrow]


def rock(spot: Spot) -> Color:
    depth = spot.depth()
    if depth < -1:
        return SHADOW if spot.depth(-1, -4) > -1 else CLEAR
    gap, dx, dy, tone = spot.cobble(3, 2, 9)
    if depth < 0:
        return CLIFF[0]
    foot = spot.depth(0, 4) < 0.5
    return shade(CLIFF, (1.5 if gap < 0.7 else 3.1 + tone * 0.7 - dx * 1.2 - dy * 1.7) - foot)


def plateau(spot: Spot) -> Color:
    def covered(dy: int) -> bool:
        return spot.depth(0, dy) + spot.blade() * 0.8 > 1.2

    if covered(0):
        return GRASS[4] if spot.depth() < 3.4 else turf(spot, 3)
    if covered(-2):
        return GRASS[2] if covered(-1) else GRASS[1]
    return faded(CLIFF[0], 130) if covered(-4) else CLEAR


def stream(spot: Spot) -> Color:
    depth = spot.depth()
    if depth < 0:
        return GRASS[1] if depth > -1 else CLEAR
    if spot.depth(0, -3) < 0:
        return CLIFF[2]
    return WATER[5] if depth < 1 else WATER[4] if depth < 3.5 else WATER[3]


def footing(corners: int, kind: str, inset: float) -> list[Box]:
    """Boxes, in steps of four pixels, over what lies `inset` inside a terrain's edge."""
    boxes: list[Box] = []
    for y in range(0, TILE, 4):
        inside = (Spot(x + 2, y + 2, corners, 0, 0, 0).depth() > inset for x in range(0, TILE, 4))
        x = 0
        for covered, run in groupby(inside):
            width = 4 * len(list(run))
            above = [box for box in boxes if (box[1], box[3], box[2] + box[4]) == (x, width, y)]
            if covered and above:
                boxes[boxes.index(above[0])] = (*above[0][:4], above[0][4] + 4)
            elif covered:
                boxes.append((kind, x, y, width, 4))
            x += width
    return boxes


def add_terrain(
    tiles: TileSet, name: str, paint: Painter, roughness: float = 1, frames: int = 1
) -> None:
    for corners in range(1, FULL + 1):
        for look in range(8 if corners == FULL else 2):
            pictures = [Canvas(TILE, TILE) for _ in range(frames)]
            for frame, picture in enumerate(pictures):
                spots = (Spot(x, y, corners, look, frame, roughness) for x, y in picture.points())
                picture.pixels = [paint(spot) for spot in spots]
            if corners == FULL and look and pictures[0].pixels == tiles.tiles[-1].pixels:
                continue
            tile = tiles.add(f"{name} {corners}", *pictures, milliseconds=260)
            tiles.terrains.setdefault(name, {})[tile] = corners
        kind = "hard" if name in HARD else "soft" if name in SOFT and corners == FULL else ""
        boxes = footing(corners, *FOOTING[name]) if name in FOOTING else []
        if kind or boxes:
            tiles.describe(f"{name} {corners}", Facts(kind, boxes=boxes))


def ripple(look: int, frame: int, colors: Ramp) -> Canvas:
    canvas = Canvas(TILE, TILE)
    for wave in range(2):
        x, y = 4 + int(chance(look, wave) * 7), 2 + wave * 8 + int(chance(wave, look, 1) * 4)
        size = (0, 1, 2, 3, 2, 1)[(frame + look + wave * 3) % WAVE_FRAMES]
        canvas.rect(x - size + 1, y, size * 2 - 1, 1, colors[size == 3])
        if size > 1:
            canvas.put(x - size, y + 1, colors[0])
            canvas.put(x + size, y + 1, colors[0])
    return canvas


def add_terrains(tiles: TileSet) -> None:
    sea = Canvas(TILE, TILE)
    sea.rect(0, 0, TILE, TILE, WATER[1])
    tiles.add("sea", sea)
    tiles.describe("sea", Facts(boxes=[("wall", 0, 0, TILE, TILE)]))
    foam = [faded(WATER[5], 95), faded(WATER[6], 190)]
    for look in range(6):
        tiles.add("ripple", *(ripple(look, frame, foam) for frame in range(WAVE_FRAMES)))
    add_terrain(tiles, "shelf", water(2))
    add_terrain(tiles, "shallows", water(3))
    add_terrain(tiles, "beach", beach, 0.7, WAVE_FRAMES)
    add_terrain(tiles, "grass", grass)
    add_terrain(tiles, "thicket", patch(2))
    add_terrain(tiles, "meadow", patch(4))
    add_terrain(tiles, "path", path)
    add_terrain(tiles, "paving", paving)
    add_terrain(tiles, "soil", soil, 0.4)
    add_terrain(tiles, "rock", rock)
    add_terrain(tiles, "plateau", plateau)
    add_terrain(tiles, "stream", stream, 0.6)
