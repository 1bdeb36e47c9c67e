"""The colours. Each ramp runs from a cool shadow to a warm highlight."""

from canvas import Color, Ramp


def ramp(codes: str) -> Ramp:
    return [(r, g, b, 255) for r, g, b in map(bytes.fromhex, codes.split())]


GRASS = ramp("2f6349 43844d 5ca352 74b758 8fc95f b7de78")
OAK = ramp("173a3f 205446 2e714a 48934c 72b54f aad864")
PINE = ramp("14303e 1a474b 226155 317f5c 53a168 8ac67c")
BLOSSOM = ramp("5a2f55 934873 c6668d e890a8 f7bac3 ffe5df")
AUTUMN = ramp("4f2637 8a3a31 bf5c30 e0863a f2b04a fcdc78")
WATER = ramp("22589c 2a6fb4 328bc6 41abd2 69cbda aae9e6 f2fdf8")
SAND = ramp("a9805a cba672 e2c68c f0dba4 faedc4")
DIRT = ramp("5f3f38 835a42 b08256 cda26c dcb67e ebcd98")
STONE = ramp("35364f 545873 777b93 9b9fb0 bdc0c6 e0dfd8")
PAVING = ramp("80757a 9f948e b9ae9f cbc1ad ddd4bd")
CLIFF = ramp("3d2c40 5f434b 835c52 a67a5f c59b74 dfbd8e")
WOOD = ramp("35222f 573535 7d4e3b a46d46 c8945b e4b97a")
PLASTER = ramp("9c8687 cfb9a4 efe0c2 fdf5de")
RED = ramp("4d2337 822f3c b2423f d46045 ec8a58 f8b678")
BLUE = ramp("242850 313f78 405d9f 547fc0 77a6d8 a8cfea")
TEAL = ramp("1b3342 21535c 2a7678 3c9a8e 66bca2 a2dcba")
STRAW = ramp("5e3b33 96612f c48f3a e2b44c f2d36c fceda0")
PLUM = ramp("33224a 55336e 7c4a94 a26bb6 c797d2 e8c8e8")
# Glass has colours of its own, so that it can be picked out and lit at night.
GLASS = ramp("32407a 5581c2 a9d1ec")
LANTERN = ramp("2c3350 46527a 8fa3c4")
FLAME = ramp("f09a3e ffcf66 fff4c2")
SKIN = ramp("7a4636 b06f4c e2a078 fbcfa2")

INK: Color = (42, 30, 48, 255)
WHITE: Color = (255, 251, 240, 255)
SHADOW: Color = (22, 40, 72, 72)
