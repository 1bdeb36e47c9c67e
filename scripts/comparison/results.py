"""From the log's JSON lines to one result for each row.

A line is one of `benches/peers/SCENES.md` with three more fields: `row`, which names what was
compared, `started`, which is the same for all runs of one measurement of it, and `warmup`. A line
with `differing` in place of the times gives the share of pixels in which the two pictures differ.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import goals

Line = dict[str, Any]
OURS = "tilestage"


@dataclass(frozen=True)
class Result:
    """Each list has the median run of our side, then the peer's if there is one."""

    row: goals.Row
    cpu_only: bool
    runs: int
    plain: list[Line]
    pipelined: list[Line]
    differing: float | None


def milliseconds(line: Line) -> float:
    """The one time that a line is judged by."""
    if line["throughput_ms"] is not None:
        return float(line["throughput_ms"])
    if line["frame_ms"] is None or "--no-draw" in line["options"]:
        return float(line["cpu_ms"])
    return float(line["frame_ms"]["median"])


def medians(lines: list[Line]) -> list[Line]:
    sides = [[it for it in lines if (it["peer"] == OURS) == is_ours] for is_ours in (True, False)]
    return [sorted(side, key=milliseconds)[(len(side) - 1) // 2] for side in sides if side]


def gather(lines: list[Line]) -> list[Result]:
    """A row that was measured again has its last measurement, and the goals of today."""
    measurements: dict[tuple[Any, ...], list[Line]] = {}
    for line in lines:
        key = tuple(line["row"].values())
        if key not in measurements or measurements[key][0]["started"] != line["started"]:
            measurements[key] = []
        measurements[key].append(line)

    results = []
    for own in measurements.values():
        timed = [line for line in own if "differing" not in line]
        plain = [line for line in timed if line["throughput_ms"] is None]
        results.append(
            Result(
                row=goals.find(**own[0]["row"]),
                cpu_only=own[0]["row"]["cpu_only"],
                runs=sum(line["peer"] == OURS for line in plain),
                plain=medians(plain),
                pipelined=medians([line for line in timed if line not in plain]),
                differing=next((line["differing"] for line in own if "differing" in line), None),
            )
        )
    return results


def read(paths: list[Path]) -> list[Result]:
    lines = []
    for path in paths:
        for number, text in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
            if not text.strip():
                continue
            try:
                lines.append(json.loads(text))
                lines[-1]["row"]["scene"]
            except (ValueError, KeyError, TypeError) as error:
                raise ValueError(f"{path}:{number}: not a line of `compare --json`") from error
    if not lines:
        raise ValueError("the log is empty")
    return gather(lines)


def variant(result: Result, results: list[Result]) -> str:
    """The peer's options, where only they tell two rows apart."""
    names = [(it.row.scene, it.row.n, it.cpu_only) for it in results]
    is_alone = names.count((result.row.scene, result.row.n, result.cpu_only)) == 1
    return "" if is_alone else result.row.options


def engines(results: list[Result]) -> str:
    """Such as `tilestage 0.1.0 and bevy 0.19.1 on NVIDIA H100 (Vulkan)`."""
    lines = [line for result in results for line in result.plain]
    *others, last = dict.fromkeys(f"{line['peer']} {line['version']}" for line in lines)
    names = f"{', '.join(others)} and {last}" if others else last
    adapters = dict.fromkeys(it.plain[0]["adapter"] for it in results if not it.cpu_only)
    return f"{names} on {' and '.join(adapters)}" if adapters else names


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"
