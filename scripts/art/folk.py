"""Who lives on the island: a name, looks, what they say, and their round, in tiles."""

from collections.abc import Sequence

from canvas import Point

# A bar parts the pages of what someone says, and stars mark what is stressed.
FOLK: Sequence[tuple[str, str, str, Sequence[Point]]] = (
    ("Wren", "hero", "", ((45.6, 27.9),)),
    ("Old Tam", "keeper", "", ((47.6, 29.1),)),
    (
        "Hob",
        "farmer",
        "Help yourself to a *pumpkin*. The gate is by the mill.|Just mind the scarecrow.",
        ((26, 28.9), (18.6, 28.9), (18.6, 37.6), (18.6, 28.9)),
    ),
    (
        "Elsie",
        "maid",
        "Something is glittering on the *beach*, just west of the pier.",
        ((42.8, 27.9), (42.8, 31.6), (47, 31.6), (42.8, 31.6)),
    ),
    (
        "Bosun Kit",
        "sailor",
        "We won't sail past those reefs with no *light* to steer by.",
        ((48, 37.8), (48, 32.6), (52.4, 32.4), (52.4, 29), (57, 29), (52.4, 29), (52.4, 32.4),
         (48, 32.6)),
    ),
    (
        "Orin",
        "mage",
        "A star fell by my *pond* in the storm.|Take the stairs, and keep west.",
        ((54, 28), (58.5, 28), (58.5, 15), (46, 14.6), (58.5, 15), (58.5, 28)),
    ),
    (
        "Pip",
        "child",
        "I buried a *boot* once. It didn't grow.",
        ((40.4, 28.4), (35.6, 28.6), (35.6, 31), (37.4, 32.4), (41.6, 33), (42, 29.4)),
    ),
    (
        "Marrow",
        "smith",
        "I made that spade. It will turn any *soft ground*, but don't try it on the road.",
        ((60, 29.6), (65, 30.6), (68, 34), (68, 38.2), (68, 34), (65, 30.6)),
    ),
    ("Dot", "baker", "The buns are gone. Come back at *dawn*!", ((38.4, 27.1),)),
    ("Sol", "fisher", "They bite best after dark.|*Wait* a while, and see.", ((47.6, 38.1),)),
    (
        "Nan",
        "maid",
        "The sheep keep staring at the *west beach*.",
        ((13, 29.2), (23, 28.4), (27.5, 27.9), (34.5, 27.9), (41, 27.9), (27.5, 27.9), (23, 28.4)),
    ),
    (
        "Bram",
        "farmer",
        "It's a fine year for apples. Look in the grass *south of the orchard*.",
        ((18.4, 31), (18.4, 38), (20, 42.4), (22, 43.6), (25, 43.6), (20, 42.4), (18.4, 38)),
    ),
    (
        "Ivy",
        "baker",
        "They say that a *ruby* lies on the far north shore.",
        ((50.4, 27.8), (57.8, 28.4), (63.5, 29), (57.8, 28.4)),
    ),
    (
        "Fen",
        "sailor",
        "Three days ashore, and the ground still won't keep still.",
        ((49.4, 28.6), (53.4, 28.2), (51.6, 29.6)),
    ),
)  # fmt: skip
