"""File to 512x512 PNG as a whole process, default settings on both sides: ck-render against F3D."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

import scenes
from files import HERE, MESA, MissingModel, find_model, parse_race

REAL = ["Duck.glb", "DamagedHelmet.glb", "Sponza*.gltf", "stanford-bunny.obj", "Wuson.stl"]


def standard_files(folder: Path | None) -> Iterator[Path]:
    for pattern in REAL:
        try:
            yield find_model(pattern, folder)
        except MissingModel as why:
            print(f"{pattern:22}skipped: {why}", flush=True)
    yield from scenes.large_files()


def measure(command: list[str], env: dict[str, str]) -> tuple[float, float]:
    """Wall milliseconds and peak megabytes. GNU time keeps this process's memory out of the peak."""
    picture = Path(command[-1])
    picture.unlink(missing_ok=True)
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], env=os.environ | env, capture_output=True, text=True)
    wall = (time.perf_counter() - start) * 1000
    if done.returncode:
        sys.exit(f"{' '.join(command)}\n{done.stderr.strip()}")
    pixels = np.asarray(Image.open(picture).convert("RGB"), int) if picture.exists() else np.zeros(0)
    if pixels.shape != (512, 512, 3) or np.mean(np.abs(pixels - pixels[:, :1]).max(2) > 8) < 0.02:
        sys.exit(f"{picture} is missing, blank or not 512x512")
    return wall, int(done.stderr.split()[-1]) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(prog="race-thumbnails", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="the standard eight by default")
    parser.add_argument("--need-time", type=float, default=0, help="least geometric mean of the speed-ups")
    parser.add_argument("--need-memory", type=float, default=0, help="the same for peak memory")
    args = parse_race(parser, rounds=5)
    out = args.out
    print(f"{'':22}{'F3D ms':>8}{'MB':>6}{'ck ms':>8}{'MB':>6}{'faster':>8}{'smaller':>8}")
    ratios = []
    for model in args.files or standard_files(args.models):
        sides = [([sys.executable, str(HERE / "f3d_thumbnail.py"), str(model), f"{out}/{model.name}.f3d.png"], MESA)]
        if args.ck:
            sides.append(([args.ck, str(model), "--size=512x512", "-o", f"{out}/{model.name}.ck.png"], {}))
        runs = [[measure(*side) for side in sides] for _ in range(args.rounds + 1)]
        medians = np.median(runs[1:], axis=0)
        row = f"{model.name:22}" + "".join(f"{ms:8.0f}{mb:6.0f}" for ms, mb in medians)
        if args.ck:
            ratios.append(medians[0] / medians[1])
            row += "".join(f"{ratio:7.1f}x" for ratio in ratios[-1])
        print(row, flush=True)
    if not args.ck:
        return 0
    faster, smaller = (statistics.geometric_mean(column) for column in zip(*ratios, strict=True))
    print(f"geometric mean of {len(ratios)}: {faster:.1f}x faster, {smaller:.1f}x less memory; pictures in {out}")
    return int(faster < args.need_time or smaller < args.need_memory)


if __name__ == "__main__":
    sys.exit(main())
