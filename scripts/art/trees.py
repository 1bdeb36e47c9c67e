"""Trees, three tiles wide and five high."""

import math
from collections.abc import Sequence

from canvas import Canvas, Ramp, chance, disc, grid, shade
from palette import AUTUMN, BLOSSOM, OAK, PINE, RED, SHADOW, WOOD
from tiled import TileSet

WIDTH, HEIGHT, GROUND = 48, 80, 73
LEAF = ((0, 0), (1, 0), (-1, 0), (0, -1), (1, -1), (0, 1), (-1, 1))

# Centre and radius of each clump, from the back to the front.
CROWNS = (
    ((13, 46, 9), (35, 46, 9), (24, 49, 10), (11, 36, 9), (37, 36, 9), (24, 38, 12),
     (15, 25, 10), (33, 26, 10), (23, 19, 11)),
    ((16, 47, 9), (33, 48, 8), (12, 38, 9), (36, 38, 9), (24, 41, 11), (16, 26, 10),
     (33, 27, 9), (25, 27, 9), (24, 15, 10)),
    ((15, 51, 8), (33, 51, 8), (24, 52, 9), (12, 43, 8), (36, 43, 8), (24, 42, 10),
     (30, 33, 9), (19, 32, 10)),
)  # fmt: skip


def foliage(canvas: Canvas, clumps: Sequence[tuple[int, int, int]], colors: Ramp) -> None:
    """Clumps of leaves, each lit as a ball, and darker towards the bottom of the whole."""
    top, bottom = min(y - r for _, y, r in clumps), max(y + r for _, y, r in clumps)
    for cx, cy, radius in clumps:
        base = 3.7 - 1.9 * (cy - top) / (bottom - top) - (cx - canvas.width / 2) / 34
        for x, y, _, _ in disc(cx + 1, cy + 2, radius, radius * 0.9):
            if canvas.solid(x, y):
                canvas.put(x, y, shade(colors, max(1, base - 1.2)))
        canvas.ellipse(cx, cy, radius - 1, radius * 0.9 - 1, shade(colors, base))
        leaves = [
            (base + 0.65 - u * 0.8 - v * 1.5 + chance(x, y, cy) * 0.7, x, y)
            for x, y, u, v in disc(cx, cy, radius - 0.5, radius * 0.9 - 0.5)
            if (x + y // 3 * 2) % 4 == 0 and y % 3 == (chance(x, y // 3, cx) < 0.4)
        ]
        for level, x, y in sorted(leaves):
            for dx, dy in LEAF:
                canvas.put(x + dx, y + dy, shade(colors, max(1, level)))


def trunk(half: float, top: int) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for x, y in grid(WIDTH, GROUND + 1 - top, 0, top):
        across = (x + 0.5 - WIDTH / 2) / (half + max(0, y - GROUND + 5) ** 2 / 8)
        between_roots = y >= GROUND - 1 and 0.25 < abs(across) < 0.55
        if abs(across) < 1 and not between_roots:
            bark = chance(x, (y + x * 3) // 4) < 0.25
            level = 3 - across * 1.3 - bark - (y < GROUND - 10) * 1.2
            canvas.put(x, y, shade(WOOD, max(1, level)))
    return canvas.outlined(WOOD[0])


def planted(stem: Canvas, crown: Canvas, spread: float) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.ellipse(26, GROUND - 1.5, spread, spread * 0.4, SHADOW)
    canvas.paste(stem)
    canvas.paste(crown)
    return canvas


def broadleaf(look: int, colors: Ramp, fruit: bool = False) -> Canvas:
    crown = Canvas(WIDTH, HEIGHT)
    foliage(crown, [(x, y + 3, radius) for x, y, radius in CROWNS[look]], colors)
    if fruit:
        for x, y in ((12, 46), (20, 37), (31, 36), (27, 47), (37, 48), (18, 54), (31, 56)):
            crown.ball(x + 0.5, y + 0.5, 1.8, 1.8, RED[2:])
    return planted(trunk(3.5, 48), crown.outlined(colors[0]), 19)


def pine(tiers: int) -> Canvas:
    crown = Canvas(WIDTH, HEIGHT)
    for tier in range(tiers):
        half, bottom = 4 + 3.1 * (tiers - tier), 64 - tier * 10
        height = 15 + (tiers - tier) * 2
        for x, y in grid(WIDTH, height + 6, 0, bottom - height):
            down = (y - bottom + height + 1) / height
            across = (x + 0.5 - WIDTH / 2) / (half * min(1.0, down) ** 1.15 + 0.6)
            bough = abs((across * (tiers - tier + 1.5) / 2 + 0.5) % 1 - 0.5) * 2
            hem = bottom + 2 - across * across * 4 - bough * 3.5
            if abs(across) < 1 and y < hem:
                level = 1.7 + down * 1.7 - across * 1.3 - bough * 0.9 + tier * 0.18
                crown.put(x, y, shade(PINE, max(1, level + chance(x, y // 2, tier) * 0.6)))
            elif y < hem + 2.5 and crown.solid(x, y) and abs(across) < 1:
                crown.put(x, y, PINE[1])
    return planted(trunk(2.5, 58), crown.outlined(PINE[0]), 16)


def palm() -> Canvas:
    stem, crown = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT)
    for y in range(GROUND - 1, 36, -3):
        stem.ball(21 + (GROUND - y) ** 2 / 300, y, 3, 2.6, WOOD[2:])
    for x, y in ((23, 41), (28, 41)):
        stem.ball(x, y, 2.5, 2.5, WOOD[1:4])
    for degrees in (150, 35, 255, 295, 185, 355, 218, 328):
        frond = Canvas(WIDTH, HEIGHT)
        dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        for step in range(40):
            t = step / 39
            px, py = 25 + dx * 20 * t, 36 + dy * 19 * t + t * t * (10 if dy < 0.2 else 3)
            size = 0.6 + math.sin(t * math.pi) * 2.4
            frond.line((px, py), (px, py + size + round(px) % 2 * 1.5), OAK[3 - (dx > 0)])
            frond.ellipse(px, py, size * 0.6, 1, OAK[4 + (dx < 0 and t < 0.6)])
        crown.paste(frond.outlined(OAK[1]))
    return planted(stem.outlined(WOOD[1]), crown, 13)


def trees() -> TileSet:
    tiles = TileSet("trees", 7, HEIGHT - GROUND)
    for name, colors in (("oak", OAK), ("cherry", BLOSSOM), ("maple", AUTUMN)):
        for look in range(len(CROWNS)):
            tiles.add(name, broadleaf(look, colors))
    tiles.add("apple", broadleaf(2, OAK, fruit=True))
    for tiers in (5, 4, 3):
        tiles.add("pine", pine(tiers))
    tiles.add("palm", palm())
    for name in tiles.looks:
        tiles.stand(name, 10, 6)
    return tiles
