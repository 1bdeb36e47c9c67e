"""The map: where the land, the village and the woods are. All positions count tiles."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise

from canvas import Point, chance, grid, noise
from folk import FOLK
from palette import WATER
from tiled import FLIP, TILE, Cell, Map, TileSet, child

WIDTH, HEIGHT = 84, 58
CLOUD_SIZE = 512

RIVER = ((31, 23), (31, 26), (31, 31), (32.5, 34), (36, 37), (41, 41))
ROADS: Sequence[Sequence[Point]] = (
    ((12.5, 29.5), (17, 28.5), (23, 28.5), (27.5, 28.5)),
    ((34, 28.5), (56, 28.5), (60, 29.5), (65, 30.5), (68.5, 34), (69.5, 37)),
    ((47.5, 30), (47.5, 33.5)),
    ((58.5, 28), (58.5, 22)),
    ((18.5, 29), (18.5, 37), (20, 42), (22, 43.5), (25, 43.5)),
)
HIGH_ROAD = ((58.5, 19), (58.5, 15.5), (52, 14.5), (46, 14.5))
# Crop, left, top, width, height.
FIELDS = (("wheat", 21, 31, 6, 2), ("cabbage", 21, 34, 3, 2), ("pumpkin", 24, 34, 3, 2),
          ("wheat", 11, 32, 5, 4))  # fmt: skip
PASTURE = (11, 22, 7, 5)
STAMPS = (("bridge", 28, 26), ("pier", 47, 34), ("waterfall", 29, 19), ("stairs", 57, 19))

# Name, place, and how far from the middle the chimney is, if it smokes.
BUILDINGS: Sequence[tuple[str, float, float, Point | None]] = (
    ("inn", 45, 25.75, (27, -82)), ("blue house", 38.6, 26.4, None),
    ("teal house", 51.6, 26.4, (-18, -65)), ("cottage", 55.5, 33, None),
    ("windmill", 23.5, 27, None), ("red house", 63.5, 28, (19, -65)),
    ("plum house", 46, 13.5, (20, -65)), ("cottage", 25, 42, (18, -65)),
    ("lighthouse", 70, 37.5, None),
)  # fmt: skip
THINGS: dict[str, Sequence[Point]] = {
    "ship": ((52, 39.4),),
    "boat": ((45.4, 38), (31, 49.5)),
    "fountain": ((45, 30.3),),
    "red stall": ((40.2, 31.6),),
    "blue stall": ((50, 31.4),),
    "lamp": ((35.2, 27.6), (41.6, 27.2), (48.5, 27.2), (46.4, 33.6), (27.3, 27.6), (60.4, 27.8),
             (16.6, 27.6), (20.4, 39), (68.2, 32.2), (56.8, 17.2), (49.6, 13.6), (56.6, 23.4)),
    "barrel": ((48.2, 25.9), (48.8, 26.2), (38.6, 31.8), (49.5, 34.2), (58, 33.1)),
    "crate": ((41.8, 26), (51.7, 31.6), (50.3, 34.4), (25.6, 27.2)),
    "bench": ((55, 27.2),),
    "sign": ((34.9, 30.4), (19.9, 27.6), (60.5, 23.5)),
    "haystack": ((20.6, 26.6), (16.6, 31.4)),
    "scarecrow": ((24, 33.7), (13.5, 34)),
    "sheep": ((13, 24.4), (15.6, 25.6), (16, 23.9), (13.4, 26)),
    "hen": ((26.3, 29.9), (25, 30.2), (53, 33.6), (22.5, 44.2)),
    "cherry": ((35.3, 24.6), (27, 24.4), (36.6, 33.2), (55.6, 25.4), (35, 16.4), (27, 16.6)),
    "maple": ((29.4, 36), (60.5, 33.5)),
    "pine": ((40.6, 22.4), (49.2, 22.6), (20, 24), (53, 22.8)),
    "oak": ((38, 22.9),),
    "apple": ((12, 39), (15, 39.5), (13, 42), (16, 42.6)),
    "palm": ((41, 35.6), (58.6, 36.2), (32.8, 40.4), (59, 50.4), (61.6, 51.2), (29, 46)),
    "reef": ((38.6, 38.6), (57.5, 40), (56, 49), (73, 44), (3, 42), (40, 50), (78, 15), (6, 11)),
    "bush": ((35.9, 26.6), (54.3, 26.6), (52.6, 33), (28, 31), (34.4, 31.8), (21.2, 24.4)),
}
BURIED: dict[str, Sequence[Cell]] = {
    "sunstone": ((43, 34), (19, 45), (7, 29), (38, 16), (66, 40)),
    "coin": ((37, 34), (54, 35), (21, 38), (50, 16), (61, 25), (9, 38), (74, 33)),
    "boot": ((34, 38),),
    "key": ((62, 16),),
    "ruby": ((46, 4),),
    "potion": ((43, 15),),
}


def oval(x: float, y: float, cx: float, cy: float, rx: float, ry: float) -> float:
    """Roughly how far a point is inside an ellipse."""
    return (1 - math.hypot((x - cx) / rx, (y - cy) / ry)) * min(rx, ry)


def away(x: float, y: float, line: Sequence[Point]) -> float:
    def from_segment(a: Point, b: Point) -> float:
        dx, dy = b[0] - a[0], b[1] - a[1]
        t = max(0, min(1, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy)))
        return math.hypot(x - a[0] - t * dx, y - a[1] - t * dy)

    return min(from_segment(a, b) for a, b in pairwise(line))


@cache
def inland(x: float, y: float) -> float:
    parts = ((40, 22, 35, 18.5), (20, 36, 15, 13), (67, 32, 9, 10), (60, 50.5, 5, 2.6))
    land = max(oval(x, y, *part) for part in parts)
    return min(land, -oval(x, y, 48, 42, 13.5, 6.2)) + noise(x / 4.5, y / 4.5, 3) * 0.9


def in_river(x: float, y: float) -> bool:
    return away(x, y, RIVER) < 1.5 or oval(x, y, 31, 23.2, 3.2, 2.2) > 0


@cache
def is_grass(x: float, y: float) -> bool:
    return inland(x, y) > 1.9 + noise(x / 6, y / 6, 5) * 0.8 and not in_river(x, y)


def is_high(x: float, y: float) -> bool:
    level = abs(x - 31) < 4 or abs(x - 58) < 3
    edge = 19.5 if level else 18.9 + noise(x / 3.5, 0, 8) * 1.8
    return y < edge and 17 < x + (y - 16) * -0.3 < 64 and inland(x, y) > 3.2


def is_rock(x: float, y: float) -> bool:
    return any(is_high(x, y - drop) for drop in range(3))


def is_stream(x: float, y: float) -> bool:
    return (abs(x - 31) <= 1 and 13 < y < 20) or oval(x, y, 31.5, 12, 4.6, 2.7) > 0


@cache
def is_road(x: float, y: float) -> bool:
    low = any(away(x, y, road) < 0.9 for road in ROADS) and not is_rock(x, y)
    square = oval(x, y, 45, 29, 7.4, 3.9) > 0
    high = away(x, y, HIGH_ROAD) < 0.9 and is_high(x, y)
    return high or ((low or square) and is_grass(x, y))


def is_field(x: float, y: float) -> bool:
    return any(0 <= x - left <= w and 0 <= y - top <= h for _, left, top, w, h in FIELDS)


def is_lawn(x: float, y: float, margin: int = 1) -> bool:
    """Level grass all around, with nothing built on it."""
    around = [(x + i * margin, y + j * margin) for i, j in grid(3, 3, -1, -1)]
    level = all(is_high(*p) for p in around) or not any(is_rock(*p) for p in around)
    return level and all(is_grass(*p) and not is_stream(*p) for p in around)


def woodland(x: float, y: float) -> float:
    """Above zero where trees grow thickly."""
    village = max(oval(x, y, 42, 30, 23, 11), oval(x, y, 18, 33, 11, 13), oval(x, y, 47, 14, 6, 4))
    return min(-village * 0.5, 0.75 + noise(x / 6, y / 6, 11))


class Island(Map):
    def __init__(self, sets: Sequence[TileSet]) -> None:
        super().__init__(WIDTH, HEIGHT, sets)
        self.root.set("backgroundcolor", "#" + bytes(WATER[1][:3]).hex())
        self.sizes = {name: tiles.tiles[0] for tiles in sets for name in tiles.looks}

    def tile(self, name: str, cell: Cell) -> int:
        return self.gid(name, chance(*cell, len(name)))

    def terrain(self, name: str, covers: Callable[[float, float], bool]) -> dict[Cell, int]:
        covered = {corner for corner in grid(WIDTH + 1, HEIGHT + 1) if covers(*corner)}
        gids = {}
        for x, y in grid(WIDTH, HEIGHT):
            if corners := sum(((x + i % 2, y + i // 2) in covered) << i for i in range(4)):
                gids[x, y] = self.tile(f"{name} {corners}", (x, y))
        return gids

    def lay_ground(self) -> None:
        cells = list(grid(WIDTH, HEIGHT))

        def offshore(reach: float, seed: int) -> Callable[[float, float], bool]:
            return lambda x, y: inland(x, y) > -reach - noise(x / 3, y / 3, seed) * reach * 0.3

        def tint(x: float, y: float) -> float:
            return max(noise(x / 3.5, y / 2.8, 14), woodland(x, y) * 2) if is_lawn(x, y) else 0

        wet = (c for c in cells if chance(*c, 1) < 0.4 and (inland(*c) < 0 or in_river(*c)))
        meadow = self.terrain("meadow", lambda x, y: tint(x, y) < -0.3)
        fields = self.terrain("soil", is_field) | self.terrain("stream", is_stream)
        layers = {
            "Sea": {cell: self.tile("sea", cell) for cell in cells},
            "Shelf": self.terrain("shelf", offshore(3.8, 1)),
            "Shallows": self.terrain("shallows", offshore(1.7, 2)),
            "Ripples": {cell: self.tile("ripple", cell) for cell in wet},
            "Beach": self.terrain("beach", lambda x, y: inland(x, y) > 0 and not in_river(x, y)),
            "Grass": self.terrain("grass", is_grass),
            "Cliffs": self.terrain("rock", is_rock),
            "Plateau": self.terrain("plateau", is_high),
            "Meadows": meadow | self.terrain("thicket", lambda x, y: tint(x, y) > 0.4),
            "Roads": fields | self.terrain("path", is_road),
            "Square": self.terrain("paving", lambda x, y: oval(x, y, 45, 29, 6.3, 3.2) > 0),
        }
        # What a whole tile of a terrain hides would be lit for nothing, so it is left out.
        whole = {gid for name, ids in self.looks.items() if name.endswith(" 15") for gid in ids}
        cover = {
            cell: height
            for height, gids in enumerate(layers.values())
            for cell, gid in gids.items()
            if gid in whole
        }
        for height, (name, gids) in enumerate(layers.items()):
            self.tile_layer(name, {c: gid for c, gid in gids.items() if cover.get(c, 0) <= height})

    def detail(self, x: int, y: int) -> str | None:
        corners = [(x + i, y + j) for i, j in grid(2, 2)]
        roll = chance(x, y, 21)
        if all(in_river(*p) for p in corners) and y < 33:
            return "lily" if roll < 0.2 else None
        if all(is_stream(*p) for p in corners):
            return "lily" if roll < 0.25 and y < 15 else "ripple"
        if all(inland(*p) > 0 and not is_grass(*p) and not in_river(*p) for p in corners):
            return "shell" if roll < 0.16 else None
        if any(is_road(*p) or is_field(*p) or not is_lawn(*p, margin=0) for p in corners):
            return None
        if len({is_rock(*p) for p in corners}) > 1:
            return None
        if roll < noise(x / 3, y / 3, 22) * 0.9 + 0.3:
            return f"flowers {int((noise(x / 5, y / 5, 23) + 1) * 4.5) % 5}"
        if roll > 0.96:
            return "mushroom" if woodland(x, y) > 0 else "pebble"
        return "tuft" if roll > 0.8 else None

    def lay_details(self) -> None:
        names = {cell: name for cell in grid(WIDTH, HEIGHT) if (name := self.detail(*cell))}
        for crop, left, top, width, height in FIELDS:
            names |= dict.fromkeys(grid(width, height, left, top), crop)
        names |= {cell: find for find, cells in BURIED.items() for cell in cells}
        posts = border(*PASTURE) | (border(20, 30, 8, 7) - {(23, 30), (24, 30)})
        for x, y in posts:
            sides = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            names[x, y] = f"fence {sum((side in posts) << i for i, side in enumerate(sides))}"
        for name, left, top in STAMPS:
            pieces = {(left + i, top + j): f"{name} {i} {j}" for i, j in grid(6, 6)}
            names |= {cell: piece for cell, piece in pieces.items() if piece in self.looks}
        self.tile_layer("Details", {cell: self.tile(name, cell) for cell, name in names.items()})

    def plant(self, layer_name: str, things: Iterable[tuple[str, Point]], **more: int) -> None:
        layer = self.layer("objectgroup", layer_name, **more)
        for name, at in sorted(things, key=lambda thing: thing[1][::-1]):
            cell, size = (round(at[0] * TILE), round(at[1] * TILE)), self.sizes[name]
            flip = FLIP if name in ("sheep", "hen") and chance(*cell) < 0.5 else 0
            gid = self.tile(name, cell) | flip
            self.add_object(layer, at, type=name, gid=gid, width=size.width, height=size.height)


def border(left: int, top: int, width: int, height: int) -> set[Cell]:
    return set(grid(width, height, left, top)) - set(grid(width - 2, height - 2, left + 1, top + 1))


def wild_things(placed: Sequence[tuple[str, Point]]) -> list[tuple[str, Point]]:
    """Woods, and a few bushes and stones, wherever they are in nobody's way."""
    things = list(placed)
    for i in range(9000):
        x, y = chance(i, 1) * WIDTH, chance(i, 2) * HEIGHT
        wooded = woodland(x, y) > 0
        if (not wooded and i > 900) or any(math.dist((x, y), at) < 1.7 for _, at in things):
            continue
        if any(abs(x - bx) < 3.8 and -3.5 < y - by < 4 for _, bx, by, _ in BUILDINGS):
            continue
        if any(math.dist((x, y - 1.5), cell) < 2.6 for cell in BURIED["sunstone"]):
            continue
        near = [(round(x) + dx, round(y) + dy) for dx, dy in grid(3, 3, -1, -1)]
        if not is_lawn(x, y) or any(is_road(*p) or is_field(*p) for p in near):
            continue
        if any(p in set(grid(*PASTURE[2:], *PASTURE[:2])) for p in near):
            continue
        if wooded and chance(i, 3) < 0.88:
            kind = noise(x / 7, y / 7, 31) + chance(i, 4) * 0.7 - is_high(x, y) * 0.3
            name = "pine" if kind < 0 else "oak" if kind < 0.8 else "maple"
        else:
            name = ("bush", "bush", "bush", "boulder", "stump")[int(chance(i, 5) * 4.4)]
        things.append((name, (x, y)))
    return things


def island(sets: Sequence[TileSet]) -> Map:
    world = Island(sets)
    world.lay_ground()
    world.lay_details()
    placed = [(name, (x, y)) for name, x, y, _ in BUILDINGS]
    placed += [(name, at) for name, places in THINGS.items() for at in places]
    world.plant("Things", wild_things(placed))
    glowing = [(f"{name} glow", at) for name, at in placed if f"{name} glow" in world.looks]
    world.plant("Glow", glowing, opacity=0)
    world.plant("Beacon", [("beacon", dict(placed)["lighthouse"])], visible=0)
    chimneys = [(x + flue[0] / TILE, y + flue[1] / TILE) for _, x, y, flue in BUILDINGS if flue]
    world.plant("Smoke", [("smoke", at) for at in chimneys])
    sky = {"parallaxx": 1.25, "parallaxy": 1.25, "repeatx": 1, "repeaty": 1}
    clouds = world.layer("imagelayer", "Cloud shadows", **sky)
    child(clouds, "image", source="clouds.png", width=CLOUD_SIZE, height=CLOUD_SIZE)
    routes = world.layer("objectgroup", "People", visible=0)
    for person in FOLK:
        world.add_route(routes, *person)
    return world
