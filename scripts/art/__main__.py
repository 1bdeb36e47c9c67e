"""Draws the examples' art into examples/assets. Run it as `python3 scripts/art` (3.10 or later)."""

from pathlib import Path

from atlas import save_atlas
from buildings import buildings
from canvas import Canvas, faded, noise
from details import add_details
from island import CLOUD_SIZE, island
from letters import save_font
from palette import SHADOW
from people import people, villager
from props import props
from terrain import add_terrains
from tiled import TileSet
from trees import trees
from ui import interface


def cloud_shadows() -> Canvas:
    canvas = Canvas(CLOUD_SIZE, CLOUD_SIZE)
    for x, y in canvas.points():
        u, v = x / CLOUD_SIZE, y * 2 / CLOUD_SIZE
        cover = sum(noise(u * n, v * n, n + 1, n) * 3 / n for n in (3, 8, 20))
        if cover > 0.48:
            canvas.put(x, y, faded(SHADOW, 34 if cover > 0.54 else 17))
    return canvas


def main() -> None:
    folder = Path(__file__).resolve().parents[2] / "examples" / "assets"
    folder.mkdir(parents=True, exist_ok=True)
    ground = TileSet("ground", 24)
    add_terrains(ground)
    add_details(ground)
    sets = [ground, trees(), buildings(), props()]
    for tiles in sets:
        tiles.save(folder)
    cloud_shadows().save(folder / "clouds.png")
    villager("hero", "down").crop(8, 4, 16, 24).save(folder / "hero.png")
    save_atlas(people(), folder / "people.json")
    save_atlas(interface(), folder / "ui.json")
    save_font(folder / "font.fnt")
    island(sets).save(folder / "island.tmx")


main()
