"""Panels, bars, icons and letters for the heads-up display."""

from collections.abc import Sequence

from atlas import Frame
from canvas import Canvas, Color, faded
from letters import LETTERS
from palette import AUTUMN, BLUE, INK, OAK, PLASTER, PLUM, RED, STONE, STRAW, WATER, WHITE, WOOD

INKS = {"r": RED[2], "R": RED[3], "q": RED[1], "w": WHITE, "y": STRAW[3], "Y": STRAW[4]}
INKS |= {"o": STRAW[1], "s": STONE[3], "S": STONE[5], "d": STONE[1], "t": WOOD[3], "g": OAK[4]}
INKS |= {"b": WATER[2], "B": WATER[4], "p": PLUM[2], "P": PLUM[4], "a": AUTUMN[3], "n": BLUE[0]}
ICONS = {
    "heart": ".RR...RR. RwRR.RRRr RRRRRRRRr RRRRRRRrr .RRRRRrr. ..RRrrr.. ...rrr... ....r....",
    "no-heart": ".dd...dd. dnnd.dnnd dnnndnnnd dnnnnnnnd .dnnnnnd. ..dnnnd.. ...dnd... ....d....",
    "coin": "..YYY.. .YwYYy. YwYoYyy YYYoYyy YYYoYyy .YYYyy. ..yyy..",
    "sword": "........SS .......SwS ......SwS. .....SwS.. .y..SwS... .yYSwS.... ..yYS..... "
    "..tyYy.... .t..yy.... Y.........",
    "axe": "....SS.t.. ...SSsst.. ..SSsstd.. ..Ssstdd.. ...st..... ...t...... ..t....... "
    ".t........ t.........",
    "potion": "...tt... ..SSSS.. ...SS... ..SPPS.. .SPwPPS. SPwPPPpS SPPPPppS SPPPpppS .SSSSSS.",
    "apple": "....tgg. ....tg.. .RRtRRr. RwRRRRrr RwRRRRrr RRRRRrrq RRRRrrrq .Rrrrrq. ..rq.q..",
    "fish": "...bbb..... .bbbbbbb..b bwnBBBBbbbb BBBBBBBBbb. .SSSSSBB.bb ...SSS....b",
    "key": ".YYY...... Y..yY..... Y...YYYYYY Y..yy..y.y .yyy...y.y",
}


def box(size: int, rings: Sequence[tuple[Color, Color]], fill: Color, cut: int) -> Canvas:
    """Rings from the outside in, each with a lit and a shaded colour; `cut` rounds the corners."""
    canvas = Canvas(size, size)
    for x, y in canvas.points():
        dx, dy = min(x, size - 1 - x), min(y, size - 1 - y)
        ring = min(dx, dy, dx + dy - cut)
        if ring >= 0:
            canvas.put(x, y, rings[ring][x + y >= size] if ring < len(rings) else fill)
    return canvas


def bar(light: Color, body: Color, dark: Color) -> Canvas:
    return Canvas.sketch("lll bbb ddd", {"l": light, "b": body, "d": dark})


def interface() -> dict[str, Frame]:
    edge, night = (INK, INK), faded(INK, 232)
    wood = [edge, (WOOD[5], WOOD[3]), (WOOD[3], WOOD[2]), (WOOD[1], WOOD[1])]
    frames = {
        "panel": Frame(box(16, [*wood, (PLASTER[1], PLASTER[2])], PLASTER[2], 2), border=6),
        "panel-dark": Frame(box(16, [*wood[:3], edge], night, 2), border=6),
        "slot": Frame(box(8, [(WOOD[2], PLASTER[3])], PLASTER[1], 1), border=2),
        "slot-chosen": Frame(box(8, [(RED[2], RED[2]), (STRAW[4],) * 2], PLASTER[3], 1), border=3),
        "bar": Frame(box(5, [edge], WOOD[1], 1), border=2),
        "bar-green": Frame(bar(OAK[5], OAK[4], OAK[3]), border=1),
        "bar-blue": Frame(bar(WATER[4], WATER[3], WATER[1]), border=1),
    }
    for name, rows in ICONS.items():
        icon = Canvas.sketch(rows, INKS)
        frames[name] = Frame(icon.crop(-1, -1, icon.width + 2, icon.height + 2).outlined(INK))
    # White, so that a tint gives them any colour.
    for letter, rows in LETTERS.items():
        frames[f"letter/{letter}"] = Frame(Canvas.sketch(rows, {"#": (255, 255, 255, 255)}))
    return frames
