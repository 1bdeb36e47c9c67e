"""Tile sets and maps, and their TSX and TMX files."""

import base64
import struct
import xml.etree.ElementTree as xml
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from canvas import Canvas, Point, grid

TILE = 16
FLIP = 0x80000000

Cell = tuple[int, int]


def child(parent: xml.Element, tag: str, **attributes: object) -> xml.Element:
    return xml.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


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

    def save(self, folder: Path) -> None:
        sheet = Canvas.sheet(self.tiles, self.columns)
        sheet.save(folder / f"{self.name}.png")
        width, height = self.tiles[0].width, self.tiles[0].height
        count = self.columns * sheet.height // height
        root = xml.Element("tileset", version="1.8", name=self.name)
        root.attrib.update(tilewidth=str(width), tileheight=str(height))
        root.attrib.update(tilecount=str(count), columns=str(self.columns))
        if self.foot:
            root.set("objectalignment", "bottom")
            child(root, "tileoffset", x=0, y=self.foot)
        child(root, "image", source=f"{self.name}.png", width=sheet.width, height=sheet.height)
        for first, (ids, duration) in self.animations.items():
            animation = child(child(root, "tile", id=first), "animation")
            for tile in ids:
                child(animation, "frame", tileid=tile, duration=duration)
        if self.terrains:
            self.write_terrains(child(root, "wangsets"))
        write(root, folder / f"{self.name}.tsx")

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

    def add_route(self, layer: xml.Element, name: str, points: Sequence[Point]) -> None:
        left, top = points[0]
        steps = (f"{round((x - left) * TILE)},{round((y - top) * TILE)}" for x, y in points)
        child(self.add_object(layer, points[0], name=name), "polygon", points=" ".join(steps))

    def save(self, path: Path) -> None:
        self.root.set("nextlayerid", str(self.layers + 1))
        self.root.set("nextobjectid", str(self.objects + 1))
        write(self.root, path)
