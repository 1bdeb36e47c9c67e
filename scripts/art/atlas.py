"""Sprite sheets in TexturePacker's JSON hash format."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from canvas import Canvas, Point

SHEET_WIDTH = 192


@dataclass
class Frame:
    picture: Canvas
    pivot: Point = (0, 0)
    border: int = 0


def save_atlas(frames: Mapping[str, Frame], path: Path) -> None:
    """Packs the frames in rows, with no padding, and writes the JSON and a PNG beside it."""
    sheet = Canvas(SHEET_WIDTH, 1024)
    x = y = bottom = 0
    lines = []
    for name, frame in frames.items():
        w, h, border = frame.picture.width, frame.picture.height, frame.border
        if x + w > SHEET_WIDTH:
            x, y = 0, bottom
        sheet.paste(frame.picture, x, y)
        entry: dict[str, object] = {
            "frame": {"x": x, "y": y, "w": w, "h": h},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": w, "h": h},
            "sourceSize": {"w": w, "h": h},
            "pivot": {"x": frame.pivot[0], "y": frame.pivot[1]},
        }
        if border:
            inner = {"w": w - 2 * border, "h": h - 2 * border}
            entry["scale9Borders"] = {"x": border, "y": border, **inner}
        lines.append(f"{json.dumps(name)}:{json.dumps(entry, separators=(',', ':'))}")
        x, bottom = x + w, max(bottom, y + h)
    image = path.with_suffix(".png")
    sheet.crop(0, 0, SHEET_WIDTH, bottom).save(image)
    meta = {"image": image.name, "size": {"w": SHEET_WIDTH, "h": bottom}, "scale": "1"}
    body = ",\n".join(lines)
    path.write_text(f'{{"frames":{{\n{body}\n}},\n"meta":{json.dumps(meta)}}}\n', newline="\n")
