"""Small things that stand on the ground, and so are sorted with the people."""

import math

from buildings import masonry
from canvas import Canvas, Color, Ramp, chance, disc, faded, grid, shade
from palette import (
    AUTUMN,
    BLOSSOM,
    BLUE,
    GLASS,
    INK,
    OAK,
    PAVING,
    PLASTER,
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
from trees import foliage

SIZE, GROUND = 48, 44
MIDDLE = SIZE // 2
TIMBER = {str(level): color for level, color in enumerate(WOOD)}
FOOTPRINTS = {
    "barrel": (10, 6), "crate": (12, 6), "sign": (6, 4), "bench": (18, 6), "stump": (8, 4),
    "scarecrow": (4, 4), "bush": (18, 6), "boulder": (14, 6), "red stall": (32, 14),
    "blue stall": (32, 14), "haystack": (20, 8), "fountain": (36, 20),
}  # fmt: skip


def standing(thing: Canvas, spread: float, edge: Color = WOOD[0]) -> Canvas:
    """Stands a picture on the ground, with an outline and a shadow."""
    body, canvas = Canvas(SIZE, SIZE), Canvas(SIZE, SIZE)
    body.paste(
        thing, MIDDLE - thing.width // 2, 0 if thing.height == SIZE else GROUND - thing.height
    )
    canvas.ellipse(MIDDLE + 1.5, GROUND - 0.5, spread, min(4, spread * 0.45), SHADOW)
    canvas.paste(body.outlined(edge))
    return canvas


def bush(berry: Color | None) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    foliage(canvas, ((19, 39, 5), (29, 39, 5), (24, 36, 7)), OAK)
    if berry:
        for x, y in ((18, 37), (22, 33), (27, 35), (24, 39), (30, 39)):
            canvas.rect(x, y, 2, 2, berry)
    return standing(canvas, 11, OAK[0])


def boulder(size: int, afloat: bool = False) -> Canvas:
    body = Canvas(SIZE, SIZE)
    for cx, radius in ((MIDDLE - 1, size), (MIDDLE + size - 1, size * 0.55)):
        for x, y, u, v in disc(cx, GROUND - radius * 0.55, radius, radius * 0.95):
            facet = 4 if v < -0.25 + u * -0.3 else 3 if u < 0.25 - v * 0.3 else 2
            if y < GROUND and abs(u) + abs(v) < 1.3:
                body.put(x, y, STONE[facet - (v > 0.35) + (v < -0.55 and u < 0)])
    if not afloat:
        return standing(body, size + 3, STONE[0])
    canvas = Canvas(SIZE, SIZE)
    canvas.ellipse(MIDDLE + 1, GROUND - 1, size + 7, 4.5, faded(WATER[5], 90))
    canvas.ellipse(MIDDLE + 1, GROUND - 1, size + 4.5, 3, WATER[6])
    canvas.paste(body.outlined(STONE[1]))
    return canvas


def stall(cloth: Ramp) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x in (8, 38):
        canvas.rect(x, 20, 2, 24, WOOD[2])
    for x, y in grid(32, 13, 8, 31):
        canvas.put(x, y, WOOD[1 if y < 36 else 5 if y == 36 else 2 if y % 3 == 1 else 3])
    for i in range(18):
        goods = (RED, OAK, AUTUMN)[i % 9 // 3]
        canvas.ball(11 + i % 9 * 3 + i % 9 // 3, 31.5 + i // 9 * 3, 2, 2, goods[2:])
    for x, y in grid(36, 15, 6, 10):
        stripe = cloth[2:5] if (x - 6) // 4 % 2 == 0 else PLASTER[1:]
        if (y < 24 or (x - 6) % 4 in (1, 2)) and abs(x - 23.5) < 15 + (y - 10) / 3:
            canvas.put(x, y, stripe[0 if y > 20 else 2 if y > 17 else 1])
    return standing(canvas, 20)


def fountain(frame: int) -> Canvas:
    body = Canvas(SIZE, SIZE)
    for x, y, u, _ in disc(MIDDLE, 35, 19, 10):
        body.put(x, y, masonry(x, y, -0.6 - u))
    body.ellipse(MIDDLE, 30, 19, 10, STONE[5])
    body.ellipse(MIDDLE, 30, 15.5, 7.5, STONE[2])
    for x, y, u, v in disc(MIDDLE, 31, 15, 6.3):
        body.put(x, y, WATER[4 if (math.hypot(u, v) * 2 - frame / 4) % 1 < 0.3 else 3])
    body.rect(22, 19, 4, 13, STONE[3])
    body.rect(22, 19, 2, 13, STONE[4])
    body.ellipse(MIDDLE, 20, 7, 3.5, STONE[2])
    body.ellipse(MIDDLE, 18, 7.5, 3, STONE[5])
    body.ellipse(MIDDLE, 18, 5, 1.6, WATER[3])
    canvas = standing(body, 21, STONE[1])
    for step in range(24):
        t = step / 23
        for side in (-1, 1):
            x, y = round(23.5 + side * (0.4 + t * 10)), round(17 - 34 * t + 48 * t * t)
            canvas.put(x, y, WATER[6 if (step // 2 - frame) % 4 < 2 else 4])
    return canvas


def rowing_boat(bob: int) -> Canvas:
    body, canvas = Canvas(SIZE, SIZE), Canvas(SIZE, SIZE)
    for x in range(28):
        beam = round(5 * (1 - abs((x - 12) / 16) ** 2.5))
        for y in range(-beam, beam + 4):
            inner = 5 if abs(y) == beam or x == 0 else 4 if x % 9 in (6, 7, 8) else 1 + (y > -2)
            body.put(10 + x, 35 + y, TEAL[3 - (y > beam + 2)] if y > beam else WOOD[inner])
    canvas.ellipse(23, 41, 17 + bob, 5, faded(WATER[5], 150))
    canvas.paste(body.outlined(WOOD[0]), 0, bob)
    return canvas


def haystack() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x, y, u, v in disc(MIDDLE, 39, 10, 13):
        if y < GROUND:
            canvas.put(x, y, shade(STRAW, 2.8 - u - v * 1.2 + chance(x, y // 3) * 0.9))
    return standing(canvas, 12, STRAW[0])


def sheep(graze: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x in (20, 27):
        canvas.rect(x, 41, 2, 3, STONE[1])
    for x, y in ((28, 38), (21, 38), (25, 38), (27, 35), (22, 35)):
        canvas.ball(x, y, 4, 3.6, [*PLASTER[1:], WHITE])
    inks = {"w": WHITE, "f": STONE[1], "e": WHITE}
    canvas.paste(Canvas.sketch(".www. fwwwf .fff. fefff ffff.", inks), 14, 33 + graze)
    return standing(canvas, 9, STONE[0])


def smoke(frame: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for puff in range(4):
        age = (puff + frame / 6) / 4
        x, size = MIDDLE + age * 8 + math.sin(age * 7) * 2, 1.6 + age * 4
        canvas.ellipse(
            x, GROUND - 2 - age * 28, size, size * 0.85, faded(WHITE, int(210 * (1 - age)))
        )
    return canvas


def props() -> TileSet:
    tiles = TileSet("props", 8, SIZE - GROUND)
    inks = TIMBER | {"i": STONE[1], "s": STONE[3], "y": STRAW[4], "w": WHITE, "r": RED[3]}
    inks |= {"k": INK, "b": BLUE[3], "p": PAVING[2]} | dict(zip("gGL", GLASS, strict=True))
    sketches = {
        "barrel": "..44444.. .4222224. .4233324. 344444432 ssssssiii 454343322 454343322 "
        "454343322 ssssssiii .4434322. ..33322..",
        "crate": "55555555555 54444444445 54444444445 55555555555 33333333333 34222222432 "
        "32432243232 32224432232 32432243232 34222222432 33333333332",
        "sign": "55555555555 44444444443 42242224243 44444444443 42224224443 33333333333 "
        "....21..... ....32..... ....32..... ....32.....",
        "bench": "555555555555555555 333333333333333333 .2..............2. 555555555555555555 "
        "444444444444444444 333333333333333333 .22............22. .21............21.",
        "lamp": "..ii.. .iiii. iiiiii .GLGg. .GLGg. .gGGg. .iiii. "
        + "..si.. " * 15
        + ".ssii. .siii.",
        "stump": ".555555. 55444455 35555552 33333222 34332322 33323222 3.3322.2",
        "scarecrow": ".....yyy..... ....yyyyy.... ..yyrrrrryy.. ....wwwww.... ....wkwkw.... "
        "....wwwww.... y.bbbrrrbbb.y yybbbbbbbbbyy y...bbybb...y ....bbbbb.... ....y.3.y.... "
        + "......3...... "
        * 5,
    }
    for name, rows in sketches.items():
        thing = Canvas.sketch(rows, inks)
        tiles.add(name, standing(thing, thing.width / 2 + 2))
    hens = (
        ".r...... .ww....w ykw...ww .wwwwwww .wwwppw. ..wwww.. ...y.y..",
        "........ .......w ......ww .rwwwwww .kwwppw. ywwwww.. ...y.y..",
    )
    up, down = (standing(Canvas.sketch(rows, inks), 5, WOOD[1]) for rows in hens)
    tiles.add("hen", up, up, up, down, up, down, milliseconds=240)
    tiles.add("hen", down, up, up, up, up, milliseconds=310)
    for berry in (None, None, BLOSSOM[4], RED[3], WHITE):
        tiles.add("bush", bush(berry))
    for size in (5, 8):
        tiles.add("boulder", boulder(size))
        tiles.add("reef", boulder(size, afloat=True))
    tiles.add("red stall", stall(RED))
    tiles.add("blue stall", stall(BLUE))
    tiles.add("haystack", haystack())
    tiles.add("fountain", *map(fountain, range(4)), milliseconds=130)
    tiles.add("boat", rowing_boat(0), rowing_boat(1), milliseconds=650)
    tiles.add("sheep", sheep(0), sheep(4), milliseconds=1300)
    tiles.add("sheep", sheep(4), sheep(5), sheep(4), sheep(0), milliseconds=700)
    tiles.add("smoke", *map(smoke, range(6)), milliseconds=150)
    for name, (width, depth) in FOOTPRINTS.items():
        tiles.stand(name, width, depth)
    tiles.stand("lamp", 4, 4, ("lamp", 0, -20))
    tiles.add_glow("lamp")
    return tiles
