"""Villagers: one body, dressed in different colours and hats. `side` faces right."""

from atlas import Animation, Frame
from canvas import Canvas, Ramp
from palette import (
    AUTUMN,
    BLOSSOM,
    BLUE,
    INK,
    OAK,
    PLUM,
    RED,
    SHADOW,
    SKIN,
    STONE,
    STRAW,
    TEAL,
    WHITE,
    WOOD,
)  # fmt: skip

SIZE = 32
FEET = (0.5, 25 / SIZE)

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
    "keeper": ".............. .............. ....AAAAaa.... ...AAAAaaaz... ..AAAAAaaazz.. "
    ".AAaaaaaaazzz. .az........zz.",
    "baker": "....wwwwww.... ...wwwwwwww... ...wwwwwwww... ....wwwwww.... ....AAAAAA....",
    "fisher": ".............. .............. .............. ....AAAAaa.... ...AAAaaaaz... "
    "..aaaaaaaazzz. ..a.........z.",
    "child": ".............. .............. .............. .............. .............. "
    ".A..........a. Hh..........hd hd..........dd",
}
BEARDS = {"down": ".w......w. .wwwSSwww. ..wwwwww.. ...wwww...", "up": ".",
          "side": "....w..... ....wwwwS. ....wwwww. .....www.."}  # fmt: skip
# The ends of the spade's handle as it is raised, thrust in and thrown up.
SPADE = {
    "down": (((20, 11), (19, 20)), ((17, 18), (16, 27)), ((13, 21), (23, 22))),
    "up": (((21, 20), (22, 10)), ((20, 22), (20, 14)), ((17, 19), (24, 11))),
    "side": (((16, 13), (22, 19)), ((16, 18), (24, 23)), ((15, 22), (25, 17))),
}
# Hair, clothes, hat and the skin's place in its ramp.
CAST: dict[str, tuple[Ramp, Ramp, Ramp, int]] = {
    "hero": (AUTUMN, BLUE, RED, 3),
    "farmer": (WOOD, TEAL, STRAW[1:], 3),
    "maid": (STRAW[1:], RED, RED, 3),
    "sailor": ([INK, *STONE], [*STONE[2:], WHITE], BLUE, 1),
    "mage": (STONE[1:], PLUM, PLUM, 2),
    "keeper": ([*STONE[2:], WHITE], STRAW, STRAW, 2),
    "baker": (WOOD, [*BLOSSOM[1:], WHITE], STONE, 2),
    "fisher": ([INK, *WOOD], OAK, TEAL, 1),
    "child": ([INK, *PLUM], AUTUMN, BLOSSOM, 2),
    "smith": (RED, STONE, STONE, 3),
}


def villager(name: str, facing: str, pose: int = 0, nod: int = 0, blink: bool = False) -> Canvas:
    hair, clothes, hat, skin = CAST[name]
    inks = {"d": hair[1], "h": hair[2], "H": hair[3], "s": SKIN[skin], "S": SKIN[skin - 1]}
    inks |= {"e": clothes[2], "c": clothes[3], "C": clothes[4], "l": BLUE[1], "b": WOOD[1]}
    inks |= {"z": hat[2], "a": hat[3], "A": hat[4], "y": STRAW[4], "r": RED[2], "w": WHITE}
    inks["k"] = SKIN[skin - 1] if blink else INK
    figure, canvas = Canvas(SIZE, SIZE), Canvas(SIZE, SIZE)
    top = 11 - (pose > 0)
    figure.paste(Canvas.sketch((SIDE if facing == "side" else FRONT)[pose], inks), 11, top + 8)
    top += nod + (name == "child")
    figure.paste(Canvas.sketch(HEADS[facing], inks), 11, top)
    if name == "keeper":
        figure.paste(Canvas.sketch(BEARDS[facing], inks), 11, top + 6)
    figure.paste(Canvas.sketch(HATS.get(name, "."), inks), 9, top - 4)
    canvas.ellipse(16, 25.5, 6, 2.4, SHADOW)
    canvas.paste(figure.outlined(INK))
    return canvas


def digger(facing: str, step: int) -> Canvas:
    grip, blade = SPADE[facing][step]
    spade, canvas = Canvas(SIZE, SIZE), Canvas(SIZE, SIZE)
    spade.line(grip, blade, WOOD[4])
    steel = {"w": WHITE, "s": STONE[4], "d": STONE[3]}
    rows = "wws. ssss ddd." if facing == "side" else "wsd wsd wsd .s."
    spade.paste(Canvas.sketch(rows, steel), int(blade[0]) - 1, int(blade[1]) - 1)
    layers = [villager("hero", facing, nod=(-1, 2, 0)[step]), spade.outlined(INK)]
    for layer in reversed(layers) if facing == "up" else layers:
        canvas.paste(layer)
    return canvas


def gull() -> Animation:
    """It is seen from above, and flies to the right."""
    wings = (
        "...k...... ...sw..... ....sw.... ....sww... ....sww... ....www...",
        ".......... ..kk...... ...ssw.... ....sww... ....sww... ....www...",
        ".......... .......... .......... ..kksw.... ...ssww... ....www...",
    )
    inks = {"w": WHITE, "s": STONE[4], "k": STONE[1], "y": AUTUMN[4]}
    frames = []
    for wing, milliseconds in ((0, 900), (1, 90), (2, 130), (1, 90), (0, 120), (2, 130), (1, 90)):
        half = wings[wing].split()
        bird = Canvas.sketch(" ".join([*half, "swwwwwwwwy", *reversed(half)]), inks)
        picture = bird.crop(-1, -1, 12, 15).outlined(STONE[2])
        frames.append(Frame(picture, (0.5, 0.5), milliseconds=milliseconds))
    return Animation(frames)


def people() -> dict[str, Frame | Animation]:
    """Animations named `WHO/ACTION/FACING`, with the pivot between the feet."""

    def animation(*steps: tuple[Canvas, int], once: bool = False) -> Animation:
        return Animation([Frame(step, FEET, milliseconds=time) for step, time in steps], once)

    sheet: dict[str, Frame | Animation] = {"gull": gull()}
    for facing in HEADS:
        for name in CAST:
            stride = 110 if name == "hero" else 170
            walk = ((villager(name, facing, pose), stride) for pose in (1, 0, 2, 0))
            sheet[f"{name}/walk/{facing}"] = animation(*walk)
            sheet[f"{name}/stand/{facing}"] = animation(
                (villager(name, facing), 1100),
                (villager(name, facing, nod=1), 600),
                (villager(name, facing, nod=1, blink=True), 120),
            )
        strokes = ((digger(facing, step), time) for step, time in enumerate((130, 150, 140)))
        sheet[f"hero/dig/{facing}"] = animation(*strokes, once=True)
    return sheet
