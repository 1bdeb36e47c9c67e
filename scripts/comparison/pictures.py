"""Comparing two PNG files."""

import struct
import zlib
from pathlib import Path

#: Two engines may round a blended colour differently by this many levels.
TOLERANCE = 3


def unfilter(kind: int, line: bytes, above: bytes, step: int) -> bytes:
    # Padding on the left gives the first pixel a neighbour of zero.
    row, up = bytearray(step) + line, bytes(step) + above
    for at in range(step, len(row)) if kind else ():
        left, top, corner = row[at - step], up[at], up[at - step]
        if kind == 1:
            guess = left
        elif kind == 2:
            guess = top
        elif kind == 3:
            guess = (left + top) // 2
        else:
            a, b, c = abs(top - corner), abs(left - corner), abs(left + top - 2 * corner)
            guess = left if a <= b and a <= c else top if b <= c else corner
        row[at] = (row[at] + guess) & 255
    return bytes(row[step:])


def decode(path: Path) -> tuple[int, list[bytes]]:
    """The bytes in a pixel, and the rows, of an 8-bit RGB or RGBA file."""
    data, at, packed = path.read_bytes(), 8, []
    width, height, depth, colour, _, _, interlaced = struct.unpack_from(">IIBBBBB", data, 16)
    if depth != 8 or colour not in (2, 6) or interlaced:
        raise ValueError(f"{path}: not a plain 8-bit RGB or RGBA PNG")
    while at < len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        if name == b"IDAT":
            packed.append(data[at + 8 : at + 8 + length])
        at += length + 12
    step, raw = 3 if colour == 2 else 4, zlib.decompress(b"".join(packed))
    stride, rows = width * step + 1, [bytes(width * step)]
    for start in range(0, height * stride, stride):
        rows.append(unfilter(raw[start], raw[start + 1 : start + stride], rows[-1], step))
    return step, rows[1:]


def differing_share(paths: list[Path]) -> float:
    """The share of pixels in which red, green or blue differs by more than the tolerance."""
    (our_step, ours), (their_step, theirs) = map(decode, paths)
    differing = 0
    for our, their in zip(ours, theirs, strict=True):
        if our != their:
            gaps = [
                [abs(a - b) for a, b in zip(our[at::our_step], their[at::their_step], strict=True)]
                for at in range(3)
            ]
            differing += sum(gap > TOLERANCE for gap in map(max, *gaps))
    return differing / (len(ours) * len(ours[0]) // our_step)
