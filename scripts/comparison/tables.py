"""The results as Markdown, in the form that `docs/benchmarks.md` takes."""

from . import goals, pictures
from .results import Line, Result, engines, milliseconds, number, variant

Cells = list[str]
#: The pictures that differ in a greater share of their pixels are named.
ALIKE = 0.001


def table(heading: str, rows: list[Cells]) -> str:
    """Leaves out the columns that are empty."""
    columns = zip(heading.split("|"), *rows, strict=True)
    lines = list(zip(*(column for column in columns if any(column[1:])), strict=True))
    if not lines:
        return ""
    texts = ["| " + " | ".join(line) + " |" for line in lines]
    return "\n".join([texts[0], "|---" * len(lines[0]) + "|", *texts[1:]])


def section(title: str, *parts: str) -> str:
    """Nothing, unless the last part has something."""
    return "\n\n".join([f"## {title}", *filter(None, parts)]) if parts[-1] else ""


def method(results: list[Result]) -> str:
    def each(values: list[int]) -> str:
        return " or ".join(map(str, sorted(set(values))))

    if not results:
        return ""
    frames, warmup = (each([it.plain[0][key] for it in results]) for key in ("frames", "warmup"))
    runs = each([it.runs for it in results])
    source = "one run" if runs == "1" else f"the median of {runs} runs"
    time = f"A time is the median of {frames} frames after {warmup}, from {source}."
    return f"{engines(results)}.\n{time}"


def likeness(results: list[Result]) -> str:
    shares = [(it.row, it.differing) for it in results if it.differing is not None]
    unlike = dict.fromkeys(
        f"{share:.1%} in `{row.scene}`" for row, share in shares if share > ALIKE
    )
    text = (
        f"At most {ALIKE:.1%} of pixels differ from the peer's by over {pictures.TOLERANCE} levels"
    )
    return "" if not shares else f"{text}, but for {', '.join(unlike)}." if unlike else f"{text}."


def ratio(values: list[float | None]) -> float | None:
    """The peer's figure over ours."""
    ours, theirs = [*values, None, None][:2]
    return theirs / ours if ours and theirs else None


def times(lines: list[Line]) -> list[float | None]:
    return [milliseconds(line) for line in lines]


def both(values: list[float | None]) -> Cells:
    return [number(value) for value in [*values, None][:2]]


class Report:
    def __init__(self, results: list[Result]) -> None:
        self.results = results
        #: Each goal that a cell has been found to miss, by its row and name.
        self.missed: dict[tuple[str, ...], Cells] = {}

    def name(self, result: Result) -> Cells:
        row, options = result.row, variant(result, self.results)
        return [f"`{row.scene}`" + (f", peer `{options}`" if options else ""), f"{row.n:,}"]

    def judged(
        self,
        result: Result,
        what: str,
        value: float | None,
        least: float | None = None,
        most: float | None = None,
    ) -> str:
        """The value, in bold if it misses its goal."""
        if value is not None and least is not None and value < least:
            goal = f"at least {number(least)}"
        elif value is not None and most is not None and value > most:
            goal = f"at most {number(most)}"
        else:
            return number(value)
        self.missed[(*self.name(result), what)] = [number(value), goal]
        return f"**{number(value)}**"

    def tail(self, result: Result) -> Cells:
        ours = result.plain[0]
        bound = result.row.p99_ms or 2 * milliseconds(ours) + 0.5
        p99 = self.judged(result, "p99", ours["frame_ms"]["p99"], most=bound)
        return [number(ours["cpu_ms"]), p99]

    def versus(self, result: Result, what: str) -> Cells:
        goal, pair = result.row.ratio, times(result.plain)
        judged = self.judged(result, what, ratio(pair), least=goal)
        return [*self.name(result), *both(pair), judged, number(goal)]

    def beside_peer(self, result: Result) -> Cells:
        goal = goals.PIPELINED_RATIO if result.row.ratio else None
        cells = self.versus(result, "Ratio")
        pipelined = self.judged(result, "Pipelined ratio", ratio(times(result.pipelined)), goal)
        return [*cells, pipelined, *self.tail(result)]

    def beside_base(self, result: Result, drawn: list[Result]) -> Cells:
        row, ours = result.row, milliseconds(result.plain[0])
        base = next((it for it in drawn if (it.row.scene, it.row.n) == row.base), None)
        cells = ["", "", ""]
        if base:
            share = ours / milliseconds(base.plain[0])
            judged = self.judged(result, "Times its nearest", share, most=row.times_base)
            cells = [" ".join(self.name(base)), judged, number(row.times_base)]
        return [*self.name(result), number(ours), *cells, *self.tail(result)]

    def costs(self, result: Result) -> Cells:
        row, ours, cells = result.row, result.plain[0], self.name(result)
        for key, what, goal in (
            ("setup_ms", "Set-up ratio", row.setup_ratio),
            ("peak_rss_mb", "Memory ratio", row.memory_ratio),
        ):
            pair = [line[key] for line in result.plain]
            is_missed = self.judged(result, what, ratio(pair), goal).startswith("**")
            cells += [f"**{number(pair[0])}**" if is_missed else number(pair[0]), both(pair)[1]]
        cells.append(number(ours["gpu_bytes"] / 2**20))
        for key in ("upload_bytes", "draws", "recordings", "edit_allocations"):
            cells.append(self.judged(result, f"`{key}`", ours[key], most=row.most.get(key)))
        return cells

    def text(self) -> str:
        drawn = [it for it in self.results if not it.cpu_only]
        undrawn = [it for it in self.results if it.cpu_only]
        versus = "Scene|N|Ours|Peer|Ratio|Goal"
        frames = table(
            f"{versus}|Pipelined ratio|Our CPU|Our p99",
            [self.beside_peer(it) for it in drawn if it.row.peer],
        )
        own = table(
            "Scene|N|Frame|Nearest|Times that|At most|CPU|p99",
            [self.beside_base(it, drawn) for it in drawn if it.row.base or not it.row.peer],
        )
        costs = table(
            "Scene|N|Set-up|Peer|MiB|Peer|GPU MiB|Upload bytes|Draws|Recordings|Allocations",
            [self.costs(it) for it in drawn],
        )
        cpu = table(versus, [self.versus(it, "CPU ratio") for it in undrawn])
        missed = table("Scene|N|Figure|Ours|Goal", [[*k, *v] for k, v in self.missed.items()])
        parts = [
            KEY,
            method(drawn),
            section("Whole frames", likeness(drawn), frames),
            section("Beside our own scenes", own),
            section("Set-up, memory and work", COSTS, costs),
            section("CPU time", method(undrawn), cpu),
            section("Goals missed", missed),
        ]
        return "\n\n".join(filter(None, parts))


KEY = "Times are in milliseconds. A ratio is the peer's figure over ours. **Bold** misses a goal."
COSTS = """\
Set-up ends with the first frame. MiB is the process's peak. Recordings are in all the timed frames;
uploads, draws and the edits' allocations are in one."""
