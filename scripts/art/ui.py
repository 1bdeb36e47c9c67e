"""Panels, bars and icons for the heads-up display."""

from collections.abc import Sequence

from atlas import Animation, Frame
from canvas import Canvas, Color, faded
from palette import (
    AUTUMN,
    BLUE,
    INK,
    OAK,
    PLASTER,
    PLUM,
    RED,
    SKIN,
    STONE,
    STRAW,
    WATER,
    WHITE,
    WOOD,
)  # fmt: skip

INKS = {"r": RED[2], "R": RED[3], "q": RED[1], "w": WHITE, "y": STRAW[3], "Y": STRAW[4]}
INKS |= {"o": STRAW[1], "s": STONE[3], "S": STONE[5], "d": STONE[1], "t": WOOD[3], "g": OAK[4]}
INKS |= {"b": WATER[2], "B": WATER[4], "p": PLUM[2], "P": PLUM[4], "a": AUTUMN[3], "n": BLUE[0]}
INKS |= {"A": AUTUMN[4], "u": AUTUMN[2], "G": OAK[5], "e": OAK[3], "T": WOOD[2], "c": PLASTER[1]}
INKS |= {"f": SKIN[3]}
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
    "sunstone": "...wY... ..wwYA.. .wwYYAa. wwYYYAau YYYYAaau YYAAaauu .AAaauu. ..aauu.. ...au...",
    "no-sunstone": "...dd... ..dnnd.. .dnnnnd. dnnnnnnd dnnnnnnd dnnnnnnd .dnnnnd. ..dnnd.. "
    "...dd...",
    "spade": "........tt .......t.t .......tt. ......t... .....t.... ..S.t..... .SSs...... "
    "SSsss..... Ssss...... sss.......",
    "pumpkin": ".....ge... ....ge.... .AAaaAaau. AAauAAauau AAauAaauau AaauAaauau Aaauaaauuu "
    ".auuaauuu.",
    "cabbage": "..GGGg... .GGwGgge. gGGGGgege ggGGgegge gegggegee geggeggee .geeeeee. ..eeeee..",
    "wheat": "....Y..Y. .Y.Yy.Yy. .YyYyYyy. .YyYyYy.. ..yyyy... ...rr.... ..yyoy... .y.yo.o.. "
    "...y.....",
    "shell": "...wwww... .wwcwwcww. wcwcwwcwcw wcwcwwcwcw .wcwccwcw. ..wcwwcw.. ...cccc... "
    "..cccccc..",
    "mushroom": "..RRRRr.. .RwwRRrr. RRwwRRwrr RRRRRRrrq rwrrrrrqq ...wwc... ...wwc... ..wwwcc..",
    "boot": ".tttTT... .TTTTT... .ttTTT... .tTTTT... .tTTTT... .tTTTTtt. .tTTTTTTT .dddddddd",
    "ruby": "..RRRRR.. .RwwRRrr. RwRRRRrrq rrrrrrqqq .RRRrrqq. ..RRrqq.. ...Rrq... ....r....",
    "sun": ".....Y..... .Y.......Y. ....YYY.... ...YwwYA... ..YwwYYAA.. Y.YwYYYAA.Y ..YYYYAAa.. "
    "...AAAAa... ....aaa.... .Y.......Y. .....Y.....",
    "moon": "...SSS... .SSwS.... .SwS..... SwwS..... SwSS..... SSSSs...s .SSSSssss .sSSSSss. "
    "...sss...",
    "hero": ".uaau. uaAaau uffffu fnffnf .ffff.",
}
# These bob over a point below them.
SIGNS = {
    "quest": ".YYY. YwYYy YwYYy .YYy. .YYy. ..y.. ..... .YYy. .yyy.",
    "talk": ".wwwwwww. wwwwwwwww wwdwdwdww wwwwwwwww .cccwccc. ....c....",
    "more": "RRRRRRr .RRRRr. ..RRr.. ...r...",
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


def icon(rows: str) -> Canvas:
    picture = Canvas.sketch(rows, INKS)
    return picture.crop(-1, -1, picture.width + 2, picture.height + 2).outlined(INK)


def interface() -> dict[str, Frame | Animation]:
    edge, night = (INK, INK), faded(INK, 232)
    wood = [edge, (WOOD[5], WOOD[3]), (WOOD[3], WOOD[2]), (WOOD[1], WOOD[1])]
    frames: dict[str, Frame | Animation] = {
        "panel": Frame(box(16, [*wood, (PLASTER[1], PLASTER[2])], PLASTER[2], 2), border=6),
        "panel-dark": Frame(box(16, [*wood[:3], edge], night, 2), border=6),
        "slot": Frame(box(8, [(WOOD[2], PLASTER[3])], PLASTER[1], 1), border=2),
        "slot-chosen": Frame(box(8, [(RED[2], RED[2]), (STRAW[4],) * 2], PLASTER[3], 1), border=3),
        "bar": Frame(box(5, [edge], WOOD[1], 1), border=2),
        "bar-green": Frame(bar(OAK[5], OAK[4], OAK[3]), border=1),
        "bar-blue": Frame(bar(WATER[4], WATER[3], WATER[1]), border=1),
    }
    frames |= {name: Frame(icon(rows)) for name, rows in ICONS.items()}
    for name, rows in SIGNS.items():
        sign = icon(rows)
        steps = (sign.crop(0, -drop, sign.width + 1, sign.height + 2) for drop in (0, 1, 2, 1))
        frames[name] = Animation([Frame(step, (0.5, 1), milliseconds=170) for step in steps])
    crosses = (icon("R...R .R.R. ..R.. .R.R. R...R".replace("R", ink)) for ink in "Rw")
    frames["mark"] = Animation([Frame(cross, (0.5, 0.5), milliseconds=400) for cross in crosses])
    return frames
