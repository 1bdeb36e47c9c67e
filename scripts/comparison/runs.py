"""Building the programs, and running one row on both sides."""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .goals import Row

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "benches/peers"

#: A JSON line of `benches/peers/SCENES.md`.
Line = dict[str, Any]


class Failure(Exception):
    """A program could not be built or run."""


@dataclass(frozen=True)
class Settings:
    frames: int
    warmup: int
    repeat: int
    cpu_only: bool
    pipelined: bool
    log: Path | None
    pictures: Path | None


@dataclass(frozen=True)
class Result:
    """Each list has our side, then the peer's if there is one."""

    row: Row
    plain: list[Line]
    pipelined: list[Line]
    pictures: list[Path]


def output(command: list[str], folder: Path | None = None) -> str:
    print(shlex.join(command), file=sys.stderr, flush=True)
    try:
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode:
        raise Failure(f"`{shlex.join(command)}` failed with status {done.returncode}")
    return done.stdout


def program(name: str, prebuilt: Path | None) -> list[str]:
    """The command that runs a side, which is built first if need be."""
    if prebuilt:
        if not prebuilt.is_file():
            raise Failure(f"--{name}: {prebuilt} is not a file")
        return [str(prebuilt.resolve())]
    if name == "pixi":
        if not (PEERS / "web/node_modules").is_dir():
            output(["npm", "install"], PEERS / "web")
        return ["node", str(PEERS / "web/run.mjs")]
    if name == "ours":
        folder, words = ROOT, "bench --all-features --bench scenes --no-run"
    else:
        folder, words = PEERS / name, "build --release"
    command = ["cargo", *words.split(), "--locked", "--message-format=json-render-diagnostics"]
    messages = [json.loads(line) for line in output(command, folder).splitlines()]
    return [
        message["executable"]
        for message in messages
        if message.get("executable") and message["target"]["name"] in ("scenes", f"peer-{name}")
    ]


def milliseconds(line: Line) -> float:
    """The one time that a line is judged by."""
    if line["throughput_ms"] is not None:
        return float(line["throughput_ms"])
    if line["frame_ms"] is None or "--no-draw" in line["options"]:
        return float(line["cpu_ms"])
    return float(line["frame_ms"]["median"])


def timed(commands: list[list[str]], settings: Settings) -> list[Line]:
    """Each side's median run. They take turns, so that a drift in speed hits both alike."""
    sides: list[list[Line]] = [[] for _ in commands]
    for _ in range(settings.repeat):
        for command, lines in zip(commands, sides, strict=True):
            text = output(command).strip().rpartition("\n")[2]
            try:
                lines.append(json.loads(text))
            except ValueError as error:
                raise Failure(f"`{shlex.join(command)}` printed no JSON line") from error
            if settings.log:
                with settings.log.open("a") as log:
                    print(text, file=log)
    return [sorted(lines, key=milliseconds)[(len(lines) - 1) // 2] for lines in sides]


def measure(row: Row, programs: dict[str, list[str]], settings: Settings) -> Result:
    scene = [row.scene, str(row.n)]
    sides = {"ours": programs["ours"] + scene}
    if row.peer:
        sides[row.peer] = programs[row.peer] + scene + row.options.split()
    length = ["--frames", str(settings.frames), "--warmup", str(settings.warmup)]

    # An untimed run of each side fills the driver's shader cache. It also takes the picture.
    pictures = []
    for name, command in sides.items():
        if settings.pictures:
            settings.pictures.mkdir(parents=True, exist_ok=True)
            options = row.options.split() if name == row.peer else []
            stem = "-".join(word.strip("-") for word in [*scene, name, *options])
            pictures.append(settings.pictures / f"{stem}.png")
            output([*command, *length, "--png", str(pictures[-1])])
        elif not settings.cpu_only:
            output([*command, "--frames", "3", "--warmup", "0"])

    if settings.cpu_only:
        sides["ours"].append("--no-draw")
    plain = [command + length for command in sides.values()]
    overlapped = [[*command, "--pipelined"] for command in plain if settings.pipelined]
    return Result(row, timed(plain, settings), timed(overlapped, settings), pictures)
