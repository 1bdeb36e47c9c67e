"""Villagers: one body, dressed in different colours and hats. `side` faces right."""

from atlas import Frame
from canvas import Canvas, Ramp
from palette import AUTUMN, BLUE, INK, PLUM, RED, SHADOW, SKIN, STONE, STRAW, TEAL, WHITE, WOOD

HEADS = {
    "down": "..hhhhhh.. .hHHHhhhh. hhHhhhhhhd hhhhshhhhd hhsssshssd dsskssksSd .sskssksS. "
    "..ssssSS..",
    "up": "..hhhhhh.. .hHHHhhhh. hhHhhhhhhd hhhhhhhhhd hhhhhhhhdd dhhhhhhddd .ddhddddd. ..SSSSSS..",
    "side": "..hhhhhh.. .hHHHhhhh. hhHhhhhhhh hhhhhhshhh hhhhsssss. dhhSsssks. .ddSsssks. "
    "...SSsss..",
}
# Standing, then with each foot forward.
FRONT = (
    "..cCCCce.. .ccCCccee. .sccccceS. ..bbybbb.. ..ll..ll.. ..bb..bb..",
    "..cCCCce.. .scCCccee. ..cccccee. ..bbybbbS. ..ll..bb.. ..ll...... ..bb......",
    "..cCCCce.. .ccCCcceS. .cccccce.. .sbbybbb.. ..bb..ll.. ......ll.. ......bb..",
)
SIDE = (
    "...ecCc... ...eCcc... ...escc... ...bbbb... ....ll.... ....bbb...",
    "...ecCc... ...ecCCs.. ...eccc... ...bbbb... ..lll.ll.. ..b...ll.. ......bbb.",
    "...ecCc... ..CCccc... ..seccc... ...bbbb... ..lll.ll.. ..b...ll.. ......bbb.",
)
HATS = {
    "farmer": ".............. .............. .....AAAa..... ....AAaaaz.... ....rrrrrr.... "
    "AAAAAaaaaaaazz .zzzzzzzzzzzz.",
    "mage": "........az.... ......Aaz..... .....Aaaz..... ....Aaaaaz.... ....yyyyyy.... "
    ".AAAAaaaaaazz. ..zzzzzzzzzz..",
    "sailor": ".............. .............. .............. ...wwwwwwww... ..wwwwwwwwww.. "
    "...aaaaaazz...",
    "maid": ".............. .............. .....hHHh..... .....hhhd..... ....AA..Aa....",
}
# Hair, clothes, hat and the skin's place in its ramp.
CAST: dict[str, tuple[Ramp, Ramp, Ramp, int]] = {
    "hero": (AUTUMN, BLUE, RED, 3),
    "farmer": (WOOD, TEAL, STRAW[1:], 3),
    "maid": (STRAW[1:], RED, RED, 3),
    "sailor": ([INK, *STONE], [*STONE[2:], WHITE], BLUE, 1),
    "mage": (STONE[1:], PLUM, PLUM, 2),
}


def villager(name: str, facing: str, pose: int) -> Canvas:
    hair, clothes, hat, skin = CAST[name]
    inks = {"d": hair[1], "h": hair[2], "H": hair[3], "s": SKIN[skin], "S": SKIN[skin - 1]}
    inks |= {"e": clothes[2], "c": clothes[3], "C": clothes[4], "l": BLUE[1], "b": WOOD[1]}
    inks |= {"z": hat[2], "a": hat[3], "A": hat[4], "k": INK, "y": STRAW[4], "r": RED[2]}
    figure, canvas = Canvas(16, 24), Canvas(16, 24)
    top = 7 - (pose > 0)
    figure.paste(Canvas.sketch((SIDE if facing == "side" else FRONT)[pose], inks), 3, top + 8)
    figure.paste(Canvas.sketch(HEADS[facing], inks), 3, top)
    figure.paste(Canvas.sketch(HATS.get(name, "."), inks | {"w": WHITE}), 1, top - 4)
    canvas.ellipse(8, 21.5, 6, 2.4, SHADOW)
    canvas.paste(figure.outlined(INK))
    return canvas


def people() -> dict[str, Frame]:
    """Frames named `WHO/FACING/STEP`, with the pivot between the feet."""
    return {
        f"{name}/{facing}/{step}": Frame(villager(name, facing, pose), (0.5, 0.875))
        for name in CAST
        for facing in HEADS
        for step, pose in enumerate((0, 1, 0, 2))
    }
