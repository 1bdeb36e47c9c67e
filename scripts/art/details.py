"""Tiles laid over the ground: flowers, crops, holes, fences, the bridge and the like."""

import math
from collections.abc import Sequence

from canvas import Canvas, Color, Ramp, chance, faded, grid, shade
from palette import (
    AUTUMN,
    BLOSSOM,
    CLIFF,
    DIRT,
    FLAME,
    GRASS,
    OAK,
    PAVING,
    RED,
    SHADOW,
    STONE,
    STRAW,
    WATER,
    WHITE,
    WOOD,
)  # fmt: skip
from tiled import TILE, Box, Facts, TileSet

BURIED = ("coin", "boot", "key", "ruby", "potion")


def flowers(look: int, petal: Color, sway: int) -> Canvas:
    canvas = Canvas(TILE, TILE)
    inks = {"p": petal, "c": AUTUMN[3], "g": GRASS[1]}
    for i, (x, y) in enumerate(((1, 1), (9, 4), (4, 9))[: 2 + look % 2]):
        x, y = x + int(chance(look, i) * 3), y + int(chance(i, look, 2) * 3)
        canvas.paste(Canvas.sketch("g.g .g.", inks), x, y + 3)
        bloom = ".pp. pccp .pp." if i == 0 else ".p. pcp .p."
        canvas.paste(Canvas.sketch(bloom, inks), x + sway, y)
    return canvas


def scatter(look: int, rows: str, inks: dict[str, Color], count: int = 2) -> Canvas:
    canvas, thing = Canvas(TILE, TILE), Canvas.sketch(rows, inks)
    for i in range(count):
        x = int(chance(look, i, 5) * (TILE - thing.width))
        canvas.paste(thing, x, i * 8 + int(chance(look, i, 6) * (TILE // count - thing.height)))
    return canvas


def wheat(sway: int) -> Canvas:
    canvas = Canvas(TILE, TILE)
    for column, row in grid(5, 2):
        x, y = column * 3 + row, row * 7 + column * 3 % 2
        canvas.rect(x, y + 3, 3, 5, STRAW[2])
        canvas.rect(x + 1, y + 4, 1, 4, STRAW[1])
        canvas.rect(x + sway, y + 1, 2, 4, STRAW[3])
        canvas.rect(x + sway, y, 1, 3, STRAW[4 + column % 2])
    return canvas


def vegetable(colors: Ramp) -> Canvas:
    canvas = Canvas(TILE, TILE)
    for x, y in ((4, 4), (12, 4), (4, 12), (12, 12)) if colors is OAK else ((5, 5), (11, 12)):
        canvas.ellipse(x, y + 1, 4, 3, colors[0])
        canvas.ball(x, y, 3.6, 3, colors[2:])
        canvas.rect(x, y - 1, 1, 3, colors[2])
        canvas.rect(x - 1, y - 3, 2, 1, OAK[3])
    return canvas


def hole() -> Canvas:
    canvas = Canvas(TILE, TILE)
    canvas.ellipse(8, 9.5, 7.5, 5.8, faded(DIRT[0], 110))
    canvas.ball(8, 8.5, 7, 5.4, DIRT[1:5])
    canvas.ellipse(8, 8.5, 5, 3.6, DIRT[0])
    canvas.ellipse(8, 9.5, 4, 2.4, WOOD[0])
    for x, y in ((1, 3), (14, 4), (13, 14), (3, 14), (10, 1)):
        canvas.put(x, y, DIRT[1])
    return canvas


def mound(glint: int | None = None) -> Canvas:
    """Loose earth. With a `glint`, something shows through it, and a star of that size shines."""
    heap, canvas = Canvas(TILE, TILE), Canvas(TILE, TILE)
    for x, y, size in ((8, 9, 3.8), (5, 11, 2.8), (11, 11, 2.8)):
        heap.ball(x, y, size * 1.15, size * 0.85, DIRT[1:5])
    canvas.ellipse(9, 13, 7, 2.4, SHADOW)
    canvas.paste(heap.outlined(DIRT[0]))
    if glint is not None:
        canvas.paste(Canvas.sketch(".2. 210 110", dict(zip("012", FLAME, strict=True))), 7, 5)
        for reach in range(glint, 0, -1):
            canvas.line((8 - reach, 5), (8 + reach, 5), FLAME[2 - (reach == glint)])
            canvas.line((8, 5 - reach), (8, 5 + reach), FLAME[2 - (reach == glint)])
    return canvas


def fence(left: bool, right: bool, up: bool, down: bool) -> Canvas:
    canvas = Canvas(TILE, TILE)
    start, end = (0 if left else 6), (TILE if right else 10)
    canvas.rect(start, 13, end - start + 1, 2, SHADOW)
    for y in (5, 9):
        for row, level in enumerate((5, 3, 1)):
            canvas.rect(start, y + row, end - start, 1, WOOD[level])
    inks = {str(level): color for level, color in enumerate(WOOD)}
    rail = Canvas.sketch("1431 " * 4, inks)
    if up:
        canvas.paste(rail, 6, 0)
    canvas.paste(Canvas.sketch(".11. 1551 1441 " + "1431 " * 7 + "1321 .11.", inks), 6, 2)
    if down:
        canvas.paste(rail, 6, 12)
    return canvas


def post(canvas: Canvas, x: int, y: int, height: int) -> None:
    canvas.rect(x, y, 5, height, WOOD[0])
    canvas.rect(x + 1, y + 1, 3, height - 2, WOOD[2])
    canvas.rect(x + 1, y + 1, 1, height - 2, WOOD[3])
    canvas.rect(x + 1, y + 1, 3, 2, WOOD[5])


def bridge() -> Canvas:
    canvas = Canvas(6 * TILE, 4 * TILE)

    def arch(x: int) -> int:
        return round(5 * math.sin((x - 6) / 84 * math.pi))

    for x in range(6, 90):
        top = 20 - arch(x)
        canvas.rect(x, top + 28, 1, 2 + 2 * arch(x), SHADOW)
        for y in range(26):
            tone = 3.7 + chance(x // 5, 3) * 0.9 + (x % 5 == 0) * 0.7 - (y < 3)
            nail = y in (4, 22) and x % 5 == 2
            canvas.put(x, top + y, WOOD[2] if x % 5 == 4 or nail else shade(WOOD, tone))
        for y, level in enumerate((2, 1, 1, 0)):
            canvas.put(x, top + 26 + y, WOOD[level])
        for rail in (-7, 19):
            for y, level in enumerate((1, 4, 3, 1)):
                canvas.put(x, top + rail + y, RED[level])
    for x in range(5, 90, 16):
        for rail in (10, 36):
            post(canvas, x + 1, rail - arch(x + 2), 13)
    return canvas


def pier() -> Canvas:
    canvas = Canvas(2 * TILE, 5 * TILE)
    canvas.rect(6, 8, 26, 69, SHADOW)
    for x, y in grid(24, 68, 4, 2):
        tone = 3.5 + chance(y // 5, 8) + (y % 5 == 0) * 0.7
        nail = x in (7, 24) and y % 5 == 2
        edge = x in (4, 27)
        canvas.put(x, y, WOOD[1] if edge else WOOD[2] if y % 5 == 4 or nail else shade(WOOD, tone))
    canvas.rect(4, 70, 24, 2, WOOD[1])
    for y in (22, 42, 62):
        for x in (1, 26):
            canvas.ellipse(x + 2.5, y + 13, 3.5, 1.5, WATER[5])
            post(canvas, x, y, 13)
    return canvas


def waterfall(frame: int) -> Canvas:
    canvas = Canvas(4 * TILE, 4 * TILE)
    for x, y in grid(44, 46, 10, 0):
        lip = 8 + round(2 * math.sin((x - 10) / 43 * math.pi))
        fall = (y - frame * 4 + int(chance(x // 2, 1) * 16)) % 16
        if y < lip:
            level = 4 if abs(x - 31.5) > 20 or (y > lip - 5 and fall < 5) else 3
        elif y < lip + 2:
            level = 6 if fall < 9 else 5
        else:
            level = (5 if fall < 4 else 4 if fall < 9 else 3) + (y > 32) - (x in (10, 53))
        canvas.put(x, y, WATER[level])
    for x, y in ((7, 10), (57, 11), (7, 40), (57, 41)):
        canvas.ellipse(x, y + 1, 5.5, 4.6, STONE[0])
        canvas.ball(x, y, 4.8, 3.8, STONE[1:5])
    for color, reach in ((faded(WATER[5], 150), 3), (WATER[5], 1), (WATER[6], 0)):
        for i in range(11):
            size = 3.4 + math.sin((frame / 4 + chance(i, 4)) * math.tau) * 1.3 + reach
            canvas.ellipse(12 + i * 4, 44 + reach + chance(i, 9) * 3, size, size * 0.8, color)
    for i in range(12):
        canvas.rect(14 + int(chance(i, 2) * 34), 52 + (i * 3 + frame * 2) % 8, 2, 1, WATER[6])
    return canvas


def stairs() -> Canvas:
    canvas = Canvas(3 * TILE, 3 * TILE)
    canvas.rect(6, 6, 36, 38, CLIFF[0])
    for x, y in grid(30, 38, 9, 5):
        canvas.put(x, y, shade(PAVING, (4, 3, 3, 1, 0)[y % 5] - (x < 11)))
    for x in (6, 39):
        canvas.rect(x, 5, 3, 38, PAVING[0])
        canvas.rect(x, 5, 2, 34, PAVING[3])
    return canvas


def add_stamp(tiles: TileSet, name: str, boxes: Sequence[Box], *frames: Canvas) -> None:
    """Cuts a large picture and its boxes into tiles named `NAME COLUMN ROW`."""
    for x, y in grid(frames[0].width // TILE, frames[0].height // TILE):
        pieces = (frame.crop(x * TILE, y * TILE, TILE, TILE) for frame in frames)
        tiles.add(f"{name} {x} {y}", *pieces, milliseconds=110)
        facts = Facts("hard")
        for kind, left, top, width, height in boxes:
            left, top = left - x * TILE, top - y * TILE
            right, bottom = min(TILE, left + width), min(TILE, top + height)
            left, top = max(0, left), max(0, top)
            if left < right and top < bottom:
                facts.boxes.append((kind, left, top, right - left, bottom - top))
        tiles.describe(f"{name} {x} {y}", facts)


def add_details(tiles: TileSet) -> None:
    greens = {"d": GRASS[1], "m": GRASS[2], "l": GRASS[5], "p": BLOSSOM[4], "w": WOOD[2]}
    greys = {"d": STONE[2], "m": STONE[3], "l": STONE[5], "s": SHADOW, "r": RED[3], "w": WHITE}
    for look in range(3):
        for i, petal in enumerate((WHITE, BLOSSOM[4], STRAW[5], WHITE, BLOSSOM[3])):
            sways = (flowers(look + i, petal, sway) for sway in (0, 0, 1))
            tiles.add(f"flowers {i}", *sways, milliseconds=420 + look * 70)
        tiles.add("tuft", scatter(look, "..l..l l.m.m. m.d.d. .ddd..", greens))
        tiles.add("pebble", scatter(look, ".ll.. lmmd. mddds .sss.", greys, 1))
        tiles.add("mushroom", scatter(look, ".rwr. rrrrw .sw.. ..wss", greys))
        tiles.add(
            "shell",
            scatter(look, "..r.. rrrrr .rrr. .r.r." if look else ".ww. wwww .mm.", greys, 1),
        )
        tiles.add(
            "lily", scatter(look, f"..mm{'pp' if look else 'm.'}. .mlmpmm mmmm... .ddmmd.", greens)
        )
    tiles.add("wheat", wheat(0), wheat(1), milliseconds=700)
    tiles.add("cabbage", vegetable(OAK))
    tiles.add("pumpkin", vegetable(AUTUMN))
    tiles.add("hole", hole())
    tiles.describe("hole", Facts("hole"))
    tiles.add("sunstone", *map(mound, (0, 0, 0, 2, 4, 5, 3, 1)), milliseconds=110)
    for find in BURIED:
        tiles.add(find, mound())
    for find in (*BURIED, "sunstone", "wheat", "cabbage", "pumpkin", "shell", "mushroom"):
        tiles.describe(find, Facts("soft", {"holds": find}))
    for sides in range(16):
        joins = [bool(sides >> bit & 1) for bit in range(4)]
        arms = ((0, 10, 8, 4), (8, 10, 8, 4), (6, 0, 4, 14), (6, 10, 4, 6))
        tiles.add(f"fence {sides}", fence(*joins))
        rails = [("wall", *arm) for arm, joined in zip(arms, joins, strict=True) if joined]
        tiles.describe(f"fence {sides}", Facts("hard", boxes=rails))
    deck = [("wall", 6, 14, 84, 32), ("floor", 6, 20, 84, 20)]
    add_stamp(tiles, "bridge", deck, bridge())
    add_stamp(tiles, "pier", [("floor", 4, 2, 24, 68)], pier())
    add_stamp(tiles, "stairs", [("floor", 8, 0, 32, 48)], stairs())
    add_stamp(tiles, "waterfall", [], *map(waterfall, range(4)))
