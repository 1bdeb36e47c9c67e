"""Sprite sheets in TexturePacker's JSON hash format, with Aseprite's durations and tags."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from canvas import Canvas, Point

SHEET_WIDTH = 256


@dataclass
class Frame:
    picture: Canvas
    pivot: Point = (0, 0)
    border: int = 0
    milliseconds: int = 0


@dataclass
class Animation:
    """Its frames are named `NAME/STEP`."""

    frames: Sequence[Frame]
    once: bool = False


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def save_atlas(contents: Mapping[str, Frame | Animation], path: Path) -> None:
    """Packs the trimmed frames in rows, and writes the JSON and a PNG beside it."""
    frames: dict[str, Frame] = {}
    tags = []
    for name, content in contents.items():
        if isinstance(content, Frame):
            frames[name] = content
            continue
        tag = {"name": name, "from": len(frames), "to": len(frames) + len(content.frames) - 1}
        tags.append(compact(tag | {"repeat": "1"} if content.once else tag))
        frames |= {f"{name}/{step}": frame for step, frame in enumerate(content.frames)}

    sheet = Canvas(SHEET_WIDTH, 1024)
    x = y = bottom = 0
    lines = []
    for name, frame in frames.items():
        left, top, w, h = frame.picture.bounds()
        if x + w > SHEET_WIDTH:
            x, y = 0, bottom
        sheet.paste(frame.picture.crop(left, top, w, h), x, y)
        entry: dict[str, object] = {
            "frame": {"x": x, "y": y, "w": w, "h": h},
            "spriteSourceSize": {"x": left, "y": top, "w": w, "h": h},
            "sourceSize": {"w": frame.picture.width, "h": frame.picture.height},
            "pivot": {"x": frame.pivot[0], "y": frame.pivot[1]},
        }
        if border := frame.border:
            inner = {"w": w - 2 * border, "h": h - 2 * border}
            entry["scale9Borders"] = {"x": border, "y": border, **inner}
        if frame.milliseconds:
            entry["duration"] = frame.milliseconds
        lines.append(f"{compact(name)}:{compact(entry)}")
        x, bottom = x + w, max(bottom, y + h)
    image = path.with_suffix(".png")
    sheet.crop(0, 0, SHEET_WIDTH, bottom).save(image)
    body, listed = ",\n".join(lines), ",\n".join(tags)
    meta = f'{{"image":{compact(image.name)},"frameTags":[\n{listed}\n]}}'
    path.write_text(f'{{"frames":{{\n{body}\n}},\n"meta":{meta}}}\n', newline="\n")
