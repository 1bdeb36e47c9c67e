"""The rows that are compared, each peer's best options for them, and what we aim for."""

from dataclasses import dataclass, field, replace

KIB = 1024
#: The least ratio with `--pipelined`, on every row that has a goal.
PIPELINED_RATIO = 2.0


@dataclass(frozen=True)
class Row:
    scene: str
    n: int
    peer: str | None = None
    options: str = ""
    #: The least that the peer's time over ours may be.
    ratio: float | None = None
    #: The same for set-up time and for peak memory.
    setup_ratio: float | None = None
    memory_ratio: float | None = None
    #: The most that fields of our JSON line may be.
    most: dict[str, int] = field(default_factory=dict)
    #: The scene and N of our nearest row, and the most that our time over that row's may be.
    base: tuple[str, int] | None = None
    times_base: float | None = None
    #: In place of the usual bound, which is twice the median plus 0.5 ms.
    p99_ms: float | None = None


MESH = "--serial --sprite-mesh"
ALL_MESH = f"{MESH} --no-cull"
#: What `--tune` tries.
BEVY_TUNINGS = ["", "--serial", "--serial --no-cull", "--sprite-mesh", MESH, f"{MESH} --no-cull"]
PAN = {"upload_bytes": 256, "recordings": 0}
TILES = {"upload_bytes": 32 * KIB, "recordings": 0}
STATIC = ("static", 100_000)

GPU_ROWS = [
    Row("static", 10, "bevy", "--serial --no-cull", 2, most=PAN),
    Row("static", 1_000, "bevy", "--serial --no-cull", 4, most=PAN),
    Row("static", 10_000, "bevy", MESH, 6, most=PAN),
    Row("static", 100_000, "bevy", MESH, 10, most=PAN),
    Row("textures", 100_000, "bevy", MESH, 16, most={"draws": 4}),
    Row("sparse", 100_000, "bevy", MESH, 8, most={"upload_bytes": 128_000, "recordings": 0}),
    Row("dynamic", 100_000, "bevy", MESH, 8, most={"upload_bytes": 4_000_000, "recordings": 0}),
    Row("churn", 100_000, "bevy", MESH, 5.5, most={"upload_bytes": 64 * KIB}),
    Row("ysort", 100_000, "bevy", MESH, 8),
    Row("batch", 100_000, base=("dynamic", 100_000)),
    Row("animated", 100_000, "bevy", "", 2, most=PAN, base=STATIC, times_base=1.2),
    Row("material", 100_000, most=PAN, base=STATIC, times_base=1.2),
    Row("material-alpha", 100_000, most=PAN, base=STATIC),
    Row("material-pair", 10_000, most=PAN, base=("static", 10_000)),
    Row("material-walk", 10_000, base=("material-pair", 10_000)),
    Row("blend-add", 100_000, most=PAN, base=STATIC),
    Row("blend-multiply", 10_000, most=PAN, base=("static", 10_000)),
    Row("rotated", 100_000, "bevy", ALL_MESH, 2, most=PAN, base=STATIC),
    Row("spinning", 100_000, "bevy", ALL_MESH, 2, base=("dynamic", 100_000)),
    Row("deep", 50_000, "bevy", ALL_MESH, 2),
    Row("translucent", 1_000, "bevy", "--serial --no-cull", 2, most=PAN),
    Row("images", 4_000, "bevy", "--serial --no-cull", 2, most=PAN),
    Row("zoom", 100_000, "bevy", "--serial", 2, most=PAN),
    Row("world", 100_000),
    Row(
        "world",
        1_000_000,
        "bevy",
        "--serial",
        15,
        5,
        3,
        most=PAN,
        base=("world", 100_000),
        times_base=1.5,
    ),
    Row("ui", 1_800, "bevy", "", 6),
    Row(
        "ui",
        10_000,
        "bevy",
        "--serial",
        7,
        most={"upload_bytes": 16 * KIB, "draws": 4, "recordings": 0},
    ),
    Row("tiles", 256, "bevy", "--serial", 4, most=TILES),
    Row("tiles", 4_096, "bevy", "--serial", 7, 4, 4, most=TILES),
    Row("tiles-far", 4_096, "bevy", "--serial --no-cull", 2.5, most=PAN),
    Row("labels", 10_000, "glyphon", "", 5, most={"upload_bytes": 64 * KIB, "draws": 4}),
    Row("labels", 10_000, "glyphon", "--chunk 8", 5),
    Row("iso", 2_000, p99_ms=8),
    Row("iso-walk", 256, base=("tiles", 256)),
    Row("iso-walk", 1_000, base=("iso-walk", 256)),
    Row("meshes", 10_000, most=PAN | {"draws": 1}, base=("static", 10_000)),
    Row("lit", 384, most={"upload_bytes": 32 * KIB, "recordings": 0}, base=("tiles", 256)),
    Row("effects", 1_000, most={"recordings": 0}, base=("static", 1_000)),
    Row("containers", 10_000),
    Row("windows", 2_000, most={"upload_bytes": 4 * KIB, "draws": 16, "recordings": 0}),
    Row("scroll", 1_000),
    Row("scroll", 100_000, most={"upload_bytes": KIB}, base=("scroll", 1_000), times_base=1.5),
]

# With no options, the PixiJS harness picks its fastest tuning.
CPU_ROWS = [
    Row("static", 100_000, "pixi", ratio=1),
    Row("sparse", 100_000, "pixi", ratio=4),
    Row("dynamic", 100_000, "pixi", ratio=2),
    Row("churn", 100_000, "pixi", ratio=20),
    Row("ysort", 100_000, "pixi", ratio=20),
    Row("ui", 10_000, "pixi", ratio=10),
    Row("tiles", 4_096, "pixi", ratio=2),
]


def find(scene: str, n: int, peer: str | None, options: str, cpu_only: bool) -> Row:
    """A row as it was run, with the goals that it has here."""
    known = [it for it in (CPU_ROWS if cpu_only else GPU_ROWS) if (it.scene, it.n) == (scene, n)]
    row = min(known, key=lambda it: it.options != options, default=Row(scene, n))
    return replace(row, peer=peer, options=options)


def select(table: list[Row], words: list[str], alone: bool) -> list[Row]:
    """The rows that `SCENE` or `SCENE:N` name. Another N has the nearest's peer, and no goal."""
    rows = [] if words else list(table)
    for word in words:
        scene, _, size = word.partition(":")
        known = [row for row in table if row.scene == scene]
        if not known:
            scenes = " ".join(dict.fromkeys(row.scene for row in table))
            raise ValueError(f"no row for `{scene}`; there are: {scenes}")
        if not size:
            rows += known
            continue
        if not size.isdecimal() or int(size) < 1:
            raise ValueError(f"`{word}`: N must be a whole number of at least 1")
        n = int(size)
        nearest = min(known, key=lambda row: (not row.peer, abs(row.n - n)))
        rows += [row for row in known if row.n == n] or [
            Row(scene, n, nearest.peer, nearest.options)
        ]
    if alone:
        unique = {(row.scene, row.n): row for row in reversed(rows)}
        return [replace(row, peer=None) for row in rows if unique[row.scene, row.n] is row]
    return rows
