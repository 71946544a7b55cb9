"""Times ck and llvmpipe in turn on the same scenes, and checks that they draw the same picture."""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import scenes
from files import HERE, HOME, MESA, MissingModel, find_model, parse_race


def median_ms(command: list[str], env: dict[str, str]) -> float:
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)}\n{done.stderr.strip()}")
    return float(json.loads(done.stdout)["median_ms"])


def peer_best_ms(command: list[str], picture: Path, try_wide: bool) -> float:
    """The faster of llvmpipe's default 256-bit code and its opt-in 512-bit code, which can crash."""
    times = [median_ms([*command, "-o", str(picture)], MESA)]
    if try_wide:
        wide = {"LP_NATIVE_VECTOR_WIDTH": "512", "MESA_SHADER_CACHE_DIR": f"{HOME}/shaders-512"}
        with contextlib.suppress(RuntimeError):
            times.append(median_ms(command, MESA | wide))
    return min(times)


def psnr(first: Path, second: Path, shrink: int) -> float:
    """Compares at reduced size, so that a tie broken the other way on an edge costs little."""
    a, b = (np.asarray(Image.open(path).convert("RGB").reduce(shrink), float) for path in (first, second))
    return float(10 * np.log10(255**2 / max(np.mean((a - b) ** 2), 1e-4)))


def run(name: str, workload: dict[str, Any], args: argparse.Namespace) -> float:
    """Prints one row. Returns the speed-up, or 0 where ck failed or drew another picture."""
    source, floor, shrink, decoys = (workload.pop(key) for key in ("model", "min_psnr", "shrink", "decoys"))
    model = scenes.generate(source, args.seed) if source in scenes.BUILDERS else find_model(source, args.models)
    flags = [str(model), *(f"--{key}={value}" for key, value in workload.items())]
    theirs, ours = args.out / f"{name}.llvmpipe.png", args.out / f"{name}.ck.png"
    ours.unlink(missing_ok=True)
    peer = [sys.executable, str(HERE / "llvmpipe.py"), *flags]
    ck = [args.ck, "bench", *flags, "--tone-map=none", "--background=#000000", "--json", "-o", str(ours)]
    ck += [f"--simd={args.simd}"] if args.simd else []
    peer_ms, ck_ms = [], []
    for _ in range(args.rounds):
        peer_ms.append(peer_best_ms(peer, theirs, try_wide=not args.simd))
        try:
            ck_ms += [median_ms(ck, {})] if args.ck else []
        except RuntimeError as error:
            print(f"{name:14}{peer_ms[0]:10.2f}  ck failed: {error}", flush=True)
            return 0
    row = f"{name:14}{statistics.median(peer_ms):10.2f}"
    if not args.ck:
        print(row, flush=True)
        return 0
    ratio, likeness = statistics.median(p / c for p, c in zip(peer_ms, ck_ms, strict=True)), psnr(theirs, ours, shrink)
    verdict = "" if likeness >= floor else f"  pictures differ (needs {floor} dB)"
    for decoy in decoys:
        median_ms([*peer, decoy, "-o", str(args.out / "decoy.png")], MESA)
        if psnr(args.out / "decoy.png", ours, shrink) > likeness:
            verdict += f"  looks more like the peer's {decoy}"
    print(f"{row}{statistics.median(ck_ms):10.2f}{ratio:9.2f}x{likeness:8.1f}{verdict}", flush=True)
    return 0 if verdict else ratio


def main() -> int:
    parser = argparse.ArgumentParser(prog="race", description=__doc__)
    parser.add_argument("only", nargs="*", help="workload names; all by default")
    parser.add_argument("--simd", help="hold ck to this level, and the peer to 256 bits")
    parser.add_argument("--workloads", type=Path, default=HERE / "workloads.toml")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--need-each", type=float, default=0, help="fail unless every speed-up exceeds this")
    parser.add_argument("--need-mean", type=float, default=0, help="fail unless their geometric mean reaches this")
    args = parse_race(parser, rounds=3)
    table = tomllib.loads(args.workloads.read_text())
    defaults = table.pop("defaults")
    if unknown := set(args.only) - set(table):
        parser.error(f"no workload named {', '.join(sorted(unknown))}; there are {', '.join(table)}")
    print(f"{'ms per frame':14}{'llvmpipe':>10}{'ck':>10}{'speed-up':>10}{'PSNR':>8}")
    ratios = {}
    for name in args.only or table:
        try:
            ratios[name] = run(name, defaults | table[name], args)
        except MissingModel as why:
            if args.only:
                sys.exit(f"{name}: {why}")
            print(f"{name:14}skipped: {why}", flush=True)
    if not ratios:
        sys.exit("no workload ran")
    if not args.ck:
        return 0
    worst = min(ratios, key=ratios.__getitem__)
    mean = statistics.geometric_mean(ratios.values()) if ratios[worst] else 0
    print(f"geometric mean of {len(ratios)}: {mean:.2f}x, worst {worst} {ratios[worst]:.2f}x; pictures in {args.out}")
    return int(ratios[worst] <= args.need_each or mean < args.need_mean)


if __name__ == "__main__":
    sys.exit(main())
