"""The results as Markdown."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from . import goals, pictures
from .runs import Line, Result, Settings, milliseconds

Cells = list[str]
MISSED = "**missed**"


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def verdict(is_met: bool) -> str:
    return "met" if is_met else MISSED


def against(values: list[float | None], goal: float | None) -> Cells:
    """Our figure, the peer's, their ratio, and the goal with its verdict."""
    ours, theirs = [*values, None][:2]
    if not ours or theirs is None:
        return [number(ours), number(theirs), "", ""]
    aim = f"{goal:g}x {verdict(theirs / ours >= goal)}" if goal else ""
    return [number(ours), number(theirs), f"{theirs / ours:.2f}x", aim]


def times(lines: list[Line], goal: float | None) -> Cells:
    return against([milliseconds(line) for line in lines], goal)


def named(result: Result) -> Cells:
    return [f"`{result.row.scene}` {result.row.n:,}"]


def versus(result: Result) -> Cells:
    row = result.row
    options = f" `{row.options}`" if row.options else ""
    return [*named(result), row.peer + options if row.peer else ""]


def table(title: str, heading: str, rows: list[Cells]) -> str:
    """Leaves out the columns that are empty."""
    columns = zip(heading.split("|"), *rows, strict=True)
    lines = list(zip(*(column for column in columns if any(column[1:])), strict=True))
    if not lines:
        return ""
    texts = ["| " + " | ".join(line) + " |" for line in lines]
    return "\n".join([f"### {title}", "", texts[0], "|---" * len(lines[0]) + "|", *texts[1:]])


def frame(result: Result) -> Cells:
    ours, row = result.plain[0], result.row
    p99 = ours["frame_ms"]["p99"]
    bound = row.p99_ms or 2 * milliseconds(ours) + 0.5
    tail = [number(ours["cpu_ms"]), number(p99), f"{number(bound)} {verdict(p99 <= bound)}"]
    return versus(result) + times(result.plain, row.ratio) + tail


def overlapped(result: Result) -> Cells:
    goal = goals.PIPELINED_RATIO if result.row.ratio else None
    return versus(result) + times(result.pipelined, goal)


def start(result: Result) -> Cells:
    row, lines = result.row, result.plain
    setup = against([line["setup_ms"] for line in lines], row.setup_ratio)
    return named(result) + setup + against([it["peak_rss_mb"] for it in lines], row.memory_ratio)


def work(result: Result) -> Cells:
    ours, most = result.plain[0], result.row.most
    cells = named(result)
    for key in ("upload_bytes", "draws", "recordings", "edit_allocations"):
        aim = f" (at most {most[key]:,}: {verdict(ours[key] <= most[key])})" if key in most else ""
        cells.append(number(ours[key]) + aim)
    return [*cells, number(ours["gpu_bytes"] / 2**20)]


def growth(results: list[Result]) -> Iterator[Cells]:
    frames = {(it.row.scene, it.row.n): milliseconds(it.plain[0]) for it in results}
    for result in results:
        row = result.row
        if row.base and row.base in frames:
            ours, base = frames[row.scene, row.n], frames[row.base]
            goal = row.times_base
            aim = f"{goal:g}x {verdict(ours / base <= goal)}" if goal else ""
            name = f"`{row.base[0]}` {row.base[1]:,}"
            yield [*named(result), name, number(ours), number(base), f"{ours / base:.2f}x", aim]


def differences(results: list[Result]) -> list[Cells]:
    pairs = [result for result in results if len(result.pictures) == 2]
    with ProcessPoolExecutor() as pool:
        shares = pool.map(pictures.differing_share, [result.pictures for result in pairs])
        return [[*versus(it), f"{share:.3%}"] for it, share in zip(pairs, shares, strict=True)]


def report(results: list[Result], settings: Settings) -> str:
    lines = [line for result in results for line in result.plain]
    sides = dict.fromkeys(f"- {it['peer']} {it['version']} on {it['adapter']}" for it in lines)
    length = f"{settings.frames} frames after {settings.warmup}; runs a side: {settings.repeat}."
    parts = [f"{length} Times are in milliseconds.", "\n".join(sides)]
    ratio = "Scene|Peer|Ours|Theirs|Ratio|Goal"
    if settings.cpu_only:
        rows = [versus(it) + times(it.plain, it.row.ratio) for it in results]
        parts.append(table("CPU time", ratio, rows))
    else:
        parts += [
            table("Whole frame", f"{ratio}|Our CPU|Our p99|Bound", [frame(it) for it in results]),
            table("Pipelined", ratio, [overlapped(it) for it in results if it.pipelined]),
            table(
                "Set-up and peak memory",
                "Scene|Set-up|Theirs|Ratio|Goal|MiB|Theirs|Ratio|Goal",
                [start(it) for it in results],
            ),
            table("Beside our own", "Scene|Base|Ours|Base|Times|At most", list(growth(results))),
        ]
    parts += [
        table(
            "Our work",
            "Scene|Bytes uploaded a frame|Draws|Recordings|Allocations a frame|GPU MiB",
            [work(it) for it in results],
        ),
        table(
            "Pictures",
            f"Scene|Peer|Pixels off by more than {pictures.TOLERANCE} levels",
            differences(results),
        ),
    ]
    text = "\n\n".join(part for part in parts if part)
    return f"{text}\n\nGoals missed: {text.count(MISSED)}."
