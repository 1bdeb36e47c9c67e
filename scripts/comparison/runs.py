"""Building the programs, and running one row on both sides."""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from .goals import Row
from .pictures import differing_share
from .results import Line, milliseconds

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "benches/peers"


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

    @property
    def length(self) -> list[str]:
        return ["--frames", str(self.frames), "--warmup", str(self.warmup)]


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
        for folder in (PEERS / "web", ROOT / "web"):
            if not (folder / "node_modules").is_dir():
                output(["npm", "install", "--no-package-lock"], folder)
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


def run(command: list[str]) -> Line:
    try:
        line: Line = json.loads(output(command).strip().rpartition("\n")[2])
    except ValueError as error:
        raise Failure(f"`{shlex.join(command)}` printed no JSON line") from error
    return line


class Comparison:
    """Measures rows, and keeps the lines that `results` describes."""

    def __init__(self, programs: dict[str, list[str]], settings: Settings) -> None:
        self.programs, self.settings = programs, settings
        self.lines: list[Line] = []
        self.pictures: list[tuple[Line, list[Path]]] = []

    def keep(self, lines: list[Line]) -> None:
        self.lines += lines
        if self.settings.log:
            with self.settings.log.open("a", encoding="utf-8") as log:
                log.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)

    def measure(self, row: Row) -> None:
        """Keeps all of the row's runs, or none."""
        settings, scene = self.settings, [row.scene, str(row.n)]
        sides = {"ours": self.programs["ours"] + scene}
        if row.peer:
            sides[row.peer] = self.programs[row.peer] + scene + row.options.split()
        name = {"scene": row.scene, "n": row.n, "peer": row.peer, "options": row.options}
        stamp = {
            "row": name | {"cpu_only": settings.cpu_only},
            "started": datetime.now(timezone.utc).isoformat(),
            "warmup": settings.warmup,
        }

        # A first run fills the driver's shader cache, so that set-up is timed alike on both sides.
        # Neither the picture nor the pipelined time depends on that, so they come from this run.
        lines, pictures = [], []
        for side, command in sides.items():
            more = ["--pipelined"] if settings.pipelined else []
            if settings.pictures:
                options = row.options.split() if side == row.peer else []
                stem = "-".join(word.strip("-") for word in [*scene, side, *options])
                pictures.append(settings.pictures / f"{stem}.png")
                more += ["--png", str(pictures[-1])]
            if more or not settings.cpu_only:
                line = run(command + settings.length + more)
                lines += [line] if settings.pipelined else []

        if settings.cpu_only:
            sides["ours"].append("--no-draw")
        # The sides take turns, so that a drift in speed hits both alike.
        for command in list(sides.values()) * settings.repeat:
            lines.append(run(command + settings.length))
        self.keep([line | stamp for line in lines])
        if len(pictures) == 2:
            self.pictures.append((stamp, pictures))

    def compare_pictures(self) -> None:
        """It takes every core, so it comes after all timing."""
        with ProcessPoolExecutor() as pool:
            shares = pool.map(differing_share, [paths for _, paths in self.pictures])
            pairs = zip(self.pictures, shares, strict=True)
            self.keep([stamp | {"differing": share} for (stamp, _), share in pairs])

    def time_bevy(self, row: Row, options: str) -> float | None:
        """None if it fails, as it does where the options do not apply."""
        command = [*self.programs["bevy"], row.scene, str(row.n), *options.split()]
        try:
            return milliseconds(run(command + self.settings.length))
        except Failure:
            return None
