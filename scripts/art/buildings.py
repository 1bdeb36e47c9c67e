"""Houses, the windmill, the lighthouse and the sailing boat."""

import math

from canvas import Canvas, Color, Ramp, chance, disc, faded, grid, shade
from palette import (
    BLOSSOM,
    BLUE,
    GLASS,
    INK,
    LANTERN,
    OAK,
    PAVING,
    PLASTER,
    PLUM,
    RED,
    SHADOW,
    STONE,
    STRAW,
    TEAL,
    WATER,
    WHITE,
    WOOD,
)  # fmt: skip
from tiled import TileSet

WIDTH, HEIGHT, GROUND = 112, 112, 106
MIDDLE = WIDTH // 2
# Half the width, the roof, the trim, the gable's place, and whether it has two floors.
HOUSES: dict[str, tuple[int, Ramp, Ramp, int | None, bool]] = {
    "inn": (40, RED, TEAL, 0, True),
    "blue house": (30, BLUE, RED, -12, False),
    "teal house": (30, TEAL, WOOD, 12, False),
    "red house": (32, RED, BLUE, None, False),
    "plum house": (33, PLUM, TEAL, 0, False),
    "cottage": (31, STRAW, TEAL, None, False),
}


def masonry(x: int, y: int, light: float = 0) -> Color:
    along = x + y // 4 * 3
    joint = y % 4 == 3 or along % 7 == 0
    return shade(PAVING, light + (1 if joint else 2.3 + chance(along // 7, y // 4) * 1.6))


def shingle(x: int, y: int, colors: Ramp, light: float) -> Color:
    row, along = y // 5, x + y // 5 * 3
    if colors is STRAW:
        down = (y + int(chance(x, 2) * 2.5)) % 9
        return shade(colors, light + 0.9 - down / 6 - (down == 8) + chance(x, y // 4) * 0.6)
    edge = y % 5 == 4 or (along % 6 == 0 and y % 5 > 1)
    glint = y % 5 == 0 and along % 6 in (2, 3, 4)
    return shade(colors, max(1, light + chance(along // 6, row) * 0.6 - edge + glint * 0.6))


def window(canvas: Canvas, cx: int, top: int, shutters: Ramp | None = None) -> None:
    canvas.rect(cx - 5, top, 9, 10, WOOD[1])
    for x, y in grid(7, 8):
        glass = GLASS[2 if (x + y) in (2, 3, 7) else 1 if y else 0]
        canvas.put(cx - 4 + x, top + 1 + y, WOOD[4] if x == 3 or y == 4 else glass)
    if shutters:
        for x, y in grid(3, 10):
            for left in (cx - 8, cx + 4):
                canvas.put(left + x, top + y, shutters[2 if y % 3 == 2 else 3])
        canvas.rect(cx - 6, top + 11, 11, 3, WOOD[2])
        for x, y in grid(11, 2):
            bloom = (x + y * 2) % 3 == 0
            canvas.put(cx - 6 + x, top + 9 + y, BLOSSOM[3 + x % 2] if bloom else OAK[4 - y])


def door(canvas: Canvas, cx: int, colors: Ramp = WOOD) -> None:
    for x, y in grid(14, 20):
        reach = math.hypot(x - 6.5, min(0, y - 6))
        if reach < 7.2:
            plank = colors[2 if x % 3 == 1 or y < 4 else 3]
            canvas.put(cx - 7 + x, GROUND - 20 + y, WOOD[0] if reach > 5.9 else plank)
    canvas.rect(cx + 2, GROUND - 9, 2, 2, STRAW[4])
    canvas.rect(cx - 8, GROUND - 1, 16, 2, PAVING[4])
    canvas.rect(cx - 8, GROUND + 1, 16, 1, PAVING[1])


def wall(canvas: Canvas, half: int, height: int, stone: int) -> None:
    """Timber and plaster, on `stone` pixels of masonry."""
    for x, y in grid(half * 2, height, MIDDLE - half, GROUND - height):
        beam = min(x - MIDDLE + half, MIDDLE + half - 1 - x) < 3 or GROUND - y - stone in (1, 2)
        upper = stone > 10 and (x - MIDDLE + 1) % 12 < 2
        plaster = WOOD[2] if beam or upper else PLASTER[2 + (chance(x // 3, y // 2) < 0.1)]
        canvas.put(x, y, masonry(x, y) if GROUND - y <= stone else plaster)


def roof(canvas: Canvas, half: int, eaves: int, height: int, colors: Ramp) -> None:
    canvas.rect(MIDDLE - half, eaves, half * 2, 4, faded(WOOD[0], 90))
    for x, y in grid(WIDTH, height):
        inside = half + 4 - (height - y) * 0.2 - abs(x + 0.5 - MIDDLE)
        if inside > 0:
            color = shingle(x, y + 2, colors, 3.5 - y / height * 0.9)
            if y < 3 or inside < 2:
                color = colors[(5, 4, 2)[y] if y < 3 else 4 if x < MIDDLE else 2]
            canvas.put(x, eaves - height + y, colors[1] if y >= height - 2 else color)


def gable(canvas: Canvas, cx: int, half: int, eaves: int, colors: Ramp) -> None:
    """A peak that faces us, with its own two slopes running back."""
    for x in range(cx - half - 3, cx + half + 3):
        away = abs(x + 0.5 - cx)
        edge = eaves - round((half - away) * 0.9)
        depth = round(15 - away * 0.55)
        for y in range(edge, eaves + 4 if away < half else edge):
            beam = y in (eaves + 1, eaves + 2) or away < 1
            canvas.put(x, y, WOOD[2] if beam else PLASTER[1 if y < edge + 4 else 2])
        for y in range(depth):
            color = shingle(y, x, colors, 3.9 if x < cx else 2.1)
            canvas.put(x, edge - y - 2, colors[5 if x < cx else 3] if away < 1 else color)
        canvas.put(x, edge - depth - 2, colors[1])
        for y, level in enumerate((1, 5 if x < cx else 4, 3, 1)):
            canvas.put(x, edge - 2 + y, WOOD[level])
    canvas.ellipse(cx, eaves - 4, 4, 4, WOOD[1])
    canvas.ball(cx, eaves - 4, 2.9, 2.9, GLASS)


def chimney(canvas: Canvas, left: int, top: int) -> None:
    canvas.rect(left + 2, top + 8, 10, 10, faded(INK, 70))
    for x, y in grid(8, 15, left, top):
        canvas.put(x, y, masonry(x, y, -1 if x > left + 5 else 0))
    canvas.rect(left - 1, top, 10, 4, PAVING[4])
    canvas.rect(left + 1, top + 1, 6, 2, INK)
    canvas.rect(left, top + 4, 8, 1, PAVING[0])


def grounded(building: Canvas, half: int) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for x, y in grid(half * 2 + 9, 30):
        if x - 2 * half < min(y + 2, 33 - y) and x > y - 26:
            canvas.put(MIDDLE - half + x, GROUND - 26 + y, SHADOW)
    canvas.paste(building.outlined(WOOD[0]))
    return canvas


def house(half: int, colors: Ramp, trim: Ramp, peak: int | None, inn: bool) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    height, slope = (42, 35) if inn else (27, 33)
    eaves = GROUND - height
    wall(canvas, half, height, 21 if inn else 5)
    entrance = MIDDLE + (peak or 0)
    spaces = {0: (-half + 13, half - 12), 1: (-half + 15,), -1: (half - 14,)}
    for dx in spaces[(entrance > MIDDLE) - (entrance < MIDDLE)]:
        window(canvas, MIDDLE + dx, GROUND - (18 if inn else 21), trim)
    for dx in (-29, -17, 19, 31) if inn else ():
        window(canvas, MIDDLE + dx, eaves + 6)
    roof(canvas, half, eaves, slope, colors)
    if peak is not None:
        gable(canvas, entrance, 15, eaves, colors)
    chimney(canvas, MIDDLE + (-half + 8 if (peak or 0) > 0 else half - 17), eaves - slope - 5)
    door(canvas, entrance, trim)
    return grounded(canvas, half)


def tower(canvas: Canvas, height: int, foot: float, head: float, bands: tuple[Ramp, ...]) -> None:
    for x, y in grid(WIDTH, height + 4):
        across = (x + 0.5 - MIDDLE) / (head + (foot - head) * y / height)
        if abs(across) < 1 and (row := y - round(4 * math.sqrt(1 - across**2))) < height:
            light = -abs(across + 0.35) * 1.6
            colors = bands[row // 15 % len(bands)]
            color = shade(colors, len(colors) + 0.2 + light)
            stone = row > height - 12
            canvas.put(x, GROUND - 4 - height + y, masonry(x, row, light + 0.8) if stone else color)


def cone(canvas: Canvas, bottom: int, half: int, height: int, colors: Ramp) -> None:
    for x, y in grid(WIDTH, height + 4):
        across = (x + 0.5 - MIDDLE) / (1 + half * min(1.0, y / height) ** 0.75)
        if abs(across) < 1 and y < height + 3 * math.sqrt(1 - across**2):
            canvas.put(x, bottom - height + y, shingle(x, y, colors, 3.1 - across * 1.3))


def windmill(turn: float) -> Canvas:
    body, sails = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT)
    tower(body, 52, 21, 14, (PLASTER,))
    door(body, MIDDLE)
    window(body, MIDDLE, 68)
    cone(body, 52, 17, 22, RED)
    cos, sin = math.cos(turn * math.pi / 2), math.sin(turn * math.pi / 2)
    for x, y, u, v in disc(MIDDLE, 47, 42, 42):
        along, across = (u * cos + v * sin) * 42, (v * cos - u * sin) * 42
        for _ in range(4):
            along, across = across, -along
            if 0 < along < 39 and abs(across) < 1.2:
                sails.put(x, y, WOOD[2])
            elif 10 < along < 38 and 0 < across < 10.5:
                sails.put(x, y, WOOD[4] if along % 7 < 1.1 or across > 9.4 else WHITE)
    sails.ball(MIDDLE, 47, 3.5, 3.5, WOOD[2:])
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.ellipse(MIDDLE + 6, GROUND - 4, 26, 9, SHADOW)
    canvas.paste(body.outlined(WOOD[0]))
    canvas.paste(sails.outlined(WOOD[1]))
    return canvas


def lighthouse() -> Canvas:
    body, canvas = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT)
    tower(body, 68, 17, 10, (RED[1:4], PLASTER))
    door(body, MIDDLE, BLUE)
    window(body, MIDDLE, 54)
    body.ellipse(MIDDLE, 36, 15, 5, STONE[1])
    body.ellipse(MIDDLE, 34, 15, 4.5, STONE[4])
    for x, y in grid(16, 14, MIDDLE - 8, 21):
        body.put(x, y, STONE[1] if (x - MIDDLE + 8) % 5 == 0 else LANTERN[2 - abs(y - 28) // 3])
    cone(body, 18, 10, 13, BLUE)
    canvas.ellipse(MIDDLE + 6, GROUND - 4, 22, 8, SHADOW)
    canvas.paste(body.outlined(WOOD[0]))
    return canvas


def ship(bob: int) -> Canvas:
    body, canvas = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT)
    for x in range(58):
        t = (x - 26) / (26 if x < 26 else 32)
        beam, sheer = round(7 * (1 - abs(t) ** 3)), 92 - round(t * t * 4)
        for y in range(-beam, beam + 8 - round(t**4 * 5)):
            side = (WOOD[5], BLUE[3], BLUE[2], WOOD[3], WOOD[2], WOOD[3], WOOD[2], WOOD[1])
            deck = WOOD[5 if y == -beam else 2 if y < 3 - beam else 3 if y % 3 == 0 else 4]
            body.put(27 + x, sheer + y, side[y - beam] if y >= beam else deck)
    for y in range(40):
        for x in range(round(24 * (y / 40) ** 0.7)):
            stripe = y // 6 % 3 == 1
            body.put(54 - x, 46 + y, (RED[2:4] if stripe else PLASTER[2:])[x > 3])
        belly = round(y * 0.12 + math.sin(y / 40 * math.pi) * 2)
        body.rect(58 + belly, 47 + y, round(y * 0.45) * (y < 36), 1, PLASTER[3 if y % 9 else 2])
    body.rect(55, 38, 2, 56, WOOD[2])
    body.rect(30, 85, 26, 2, WOOD[2])
    body.paste(Canvas.sketch("ffff... fffffff ffff...", {"f": STRAW[4]}), 57, 38)
    canvas.ellipse(MIDDLE - 1, 101, 31 + bob, 8, faded(WATER[5], 170))
    canvas.ellipse(MIDDLE - 1, 101, 29, 7, WATER[1])
    canvas.paste(body.outlined(WOOD[0]), 0, bob - 1)
    return canvas


def buildings() -> TileSet:
    tiles = TileSet("buildings", 6, HEIGHT - GROUND)
    for name, (half, colors, trim, peak, inn) in HOUSES.items():
        tiles.add(name, house(half, colors, trim, peak, inn))
        tiles.stand(name, half * 2, 30, ("window", 0, -6))
    tiles.add("lighthouse", lighthouse())
    tiles.add("ship", ship(0), ship(1), milliseconds=800)
    tiles.add("windmill", *(windmill((i + 4) / 9) for i in range(9)), milliseconds=140)
    tiles.stand("windmill", 40, 20, ("window", 0, -6))
    tiles.stand("lighthouse", 32, 16, ("beacon", 0, -78))
    for name in (*HOUSES, "windmill", "lighthouse"):
        tiles.add_glow(name)
    tiles.add_glow("lighthouse", LANTERN, "beacon")
    return tiles
