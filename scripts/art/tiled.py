"""Tile sets and maps, and their TSX and TMX files."""

import base64
import struct
import xml.etree.ElementTree as xml
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from canvas import Canvas, Point, Ramp, grid
from normals import normal_map
from palette import FLAME, GLASS

TILE = 16
FLIP = 0x80000000

Cell = tuple[int, int]
# A class, then left, top, width and height in pixels. One with no size is a point.
Box = tuple[str, int, int, int, int]


@dataclass
class Facts:
    """What a game may ask about a tile."""

    kind: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    boxes: list[Box] = field(default_factory=list)


def child(parent: xml.Element, tag: str, **attributes: object) -> xml.Element:
    return xml.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def add_properties(parent: xml.Element, properties: Mapping[str, str], **more: str) -> None:
    if properties:
        listed = child(parent, "properties")
        for name, value in properties.items():
            child(listed, "property", name=name, **more, value=value)


def write(root: xml.Element, path: Path) -> None:
    xml.indent(root, " ")
    path.write_bytes(xml.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n")


class TileSet:
    """Tiles of one size, found by name. A name may have several looks."""

    def __init__(self, name: str, columns: int, foot: int = 0) -> None:
        """`foot` is how far above a tile's bottom edge the thing on it touches the ground."""
        self.name, self.columns, self.foot = name, columns, foot
        self.tiles: list[Canvas] = []
        self.looks: dict[str, list[int]] = {}
        self.animations: dict[int, tuple[list[int], int]] = {}
        self.terrains: dict[str, dict[int, int]] = {}
        self.facts: dict[int, Facts] = {}

    def add(self, name: str, *frames: Canvas, milliseconds: int = 180) -> int:
        """Adds a look, which is animated if it has several frames."""
        first = len(self.tiles)
        ids = []
        for frame in frames:
            own = [tile.pixels for tile in self.tiles[first:]]
            if frame.pixels not in own:
                self.tiles.append(frame)
                own.append(frame.pixels)
            ids.append(first + own.index(frame.pixels))
        if len(set(ids)) > 1:
            self.animations[first] = (ids, milliseconds)
        self.looks.setdefault(name, []).append(first)
        return first

    def describe(self, name: str, facts: Facts) -> None:
        self.facts |= dict.fromkeys(self.looks[name], facts)

    def stand(self, name: str, width: int, depth: int, *lights: tuple[str, int, int]) -> None:
        """Gives a thing the ground that it covers, and lights at steps from its foot."""
        x, y = self.tiles[0].width // 2, self.tiles[0].height - self.foot
        boxes = [("wall", x - width // 2, y - depth, width, depth)]
        boxes += [(kind, x + dx, y + dy, 0, 0) for kind, dx, dy in lights]
        self.describe(name, Facts(boxes=boxes))

    def add_glow(self, name: str, glass: Ramp = GLASS, glow: str = "") -> None:
        """Adds a look of just a thing's glass, as it is when lit from within."""
        first = self.looks[name][0]
        ids, milliseconds = self.animations.get(first, ([first], 0))
        frames = (self.tiles[tile].only(dict(zip(glass, FLAME, strict=True))) for tile in ids)
        self.add(glow or f"{name} glow", *frames, milliseconds=milliseconds)

    def save(self, folder: Path) -> None:
        sheet = Canvas.sheet(self.tiles, self.columns)
        sheet.save(folder / f"{self.name}.png")
        normals = [normal_map(tile, upright=self.foot > 0) for tile in self.tiles]
        Canvas.sheet(normals, self.columns).save(folder / f"{self.name}-normals.png")
        width, height = self.tiles[0].width, self.tiles[0].height
        count = self.columns * sheet.height // height
        root = xml.Element("tileset", version="1.8", name=self.name)
        root.attrib.update(tilewidth=str(width), tileheight=str(height))
        root.attrib.update(tilecount=str(count), columns=str(self.columns))
        if self.foot:
            root.set("objectalignment", "bottom")
            child(root, "tileoffset", x=0, y=self.foot)
        add_properties(root, {"normals": f"{self.name}-normals.png"}, type="file")
        child(root, "image", source=f"{self.name}.png", width=sheet.width, height=sheet.height)
        for tile in sorted(self.animations.keys() | self.facts.keys()):
            self.write_tile(child(root, "tile", id=tile), tile)
        if self.terrains:
            self.write_terrains(child(root, "wangsets"))
        write(root, folder / f"{self.name}.tsx")

    def write_tile(self, element: xml.Element, tile: int) -> None:
        facts = self.facts.get(tile, Facts())
        if facts.kind:
            element.set("type", facts.kind)
        add_properties(element, facts.properties)
        if facts.boxes:
            group = child(element, "objectgroup")
            for kind, x, y, width, height in facts.boxes:
                if width:
                    child(group, "object", type=kind, x=x, y=y, width=width, height=height)
                else:
                    child(child(group, "object", type=kind, x=x, y=y), "point")
        if tile in self.animations:
            ids, duration = self.animations[tile]
            animation = child(element, "animation")
            for step in ids:
                child(animation, "frame", tileid=step, duration=duration)

    def write_terrains(self, parent: xml.Element) -> None:
        """Lets Tiled's terrain brush paint with the corner tiles."""
        for name, tiles in self.terrains.items():
            terrain = child(parent, "wangset", name=name, type="corner", tile=-1)
            child(terrain, "wangcolor", name=name, color="#ff0000", tile=-1, probability=1)
            for tile, corners in tiles.items():
                clockwise = ",".join(f"0,{corners >> bit & 1}" for bit in (1, 3, 2, 0))
                child(terrain, "wangtile", tileid=tile, wangid=clockwise)


class Map:
    """An orthogonal map. Layers go in from the lowest to the highest."""

    def __init__(self, width: int, height: int, sets: Sequence[TileSet]) -> None:
        self.width, self.height = width, height
        self.root = xml.Element("map", version="1.8", orientation="orthogonal")
        self.root.attrib.update(renderorder="right-down", width=str(width), height=str(height))
        self.root.attrib.update(tilewidth=str(TILE), tileheight=str(TILE), infinite="0")
        self.layers = self.objects = 0
        self.looks: dict[str, list[int]] = {}
        first = 1
        for tiles in sets:
            child(self.root, "tileset", firstgid=first, source=f"{tiles.name}.tsx")
            self.looks |= {name: [first + i for i in ids] for name, ids in tiles.looks.items()}
            first += len(tiles.tiles) + -len(tiles.tiles) % tiles.columns

    def gid(self, name: str, choice: float) -> int:
        looks = self.looks[name]
        return looks[int(choice * len(looks))]

    def layer(self, tag: str, name: str, **attributes: object) -> xml.Element:
        self.layers += 1
        return child(self.root, tag, id=self.layers, name=name, **attributes)

    def tile_layer(self, name: str, gids: Mapping[Cell, int]) -> None:
        layer = self.layer("layer", name, width=self.width, height=self.height)
        cells = [gids.get(cell, 0) for cell in grid(self.width, self.height)]
        packed = zlib.compress(struct.pack(f"<{len(cells)}I", *cells), 9)
        data = child(layer, "data", encoding="base64", compression="zlib")
        data.text = base64.b64encode(packed).decode()

    def add_object(self, layer: xml.Element, at: Point, **attributes: object) -> xml.Element:
        """`at` counts tiles."""
        self.objects += 1
        x, y = round(at[0] * TILE), round(at[1] * TILE)
        return child(layer, "object", id=self.objects, **attributes, x=x, y=y)

    def add_route(
        self, layer: xml.Element, name: str, looks: str, says: str, points: Sequence[Point]
    ) -> None:
        """One point makes a place to stand."""
        left, top = points[0]
        route = self.add_object(layer, points[0], name=name, type=looks)
        add_properties(route, {"says": says} if says else {})
        steps = [f"{round((x - left) * TILE)},{round((y - top) * TILE)}" for x, y in points]
        if len(steps) > 1:
            child(route, "polygon", points=" ".join(steps))
        else:
            child(route, "point")

    def save(self, path: Path) -> None:
        self.root.set("nextlayerid", str(self.layers + 1))
        self.root.set("nextobjectid", str(self.objects + 1))
        write(self.root, path)
