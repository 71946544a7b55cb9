"""Where the peers are installed, and where the models are."""

import argparse
import os
import shutil
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = Path(os.environ["CK_PEER_HOME"])
MESA = {
    "LD_LIBRARY_PATH": f"{HOME}/mesa/lib",
    "__EGL_VENDOR_LIBRARY_DIRS": f"{HOME}/mesa/share/glvnd/egl_vendor.d",
    "GALLIUM_DRIVER": "llvmpipe",
}


class MissingModel(Exception):
    """Says why a real model is not at hand."""


def find_model(pattern: str, folder: Path | None) -> Path:
    """The one file at any depth of the folder whose path ends as the pattern does."""
    if folder is None:
        raise MissingModel(f"needs --models FOLDER with {pattern} in it")
    found = sorted(folder.rglob(pattern))
    if not found:
        raise MissingModel(f"no {pattern} in {folder}")
    if len(found) > 1:
        sys.exit(f"more than one file is {pattern}; name a folder with only one of {', '.join(map(str, found))}")
    return found[0]


def parse_race(parser: argparse.ArgumentParser, rounds: int) -> argparse.Namespace:
    """Adds the flags that both races have, and parses the command line."""
    parser.add_argument("--ck", help="path of the ck-render binary; without it, only the peer is timed")
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="where the real models are, at any depth")
    parser.add_argument("--rounds", type=int, default=rounds)
    parser.add_argument("--out", type=Path, default=HOME / "pictures", metavar="FOLDER", help="where pictures go")
    args = parser.parse_args()
    if args.ck and not shutil.which(args.ck):
        parser.error(f"--ck: {args.ck} is not a program; `cargo build --release -p ck-render` makes it")
    if args.models and not args.models.is_dir():
        parser.error(f"--models: {args.models} is not a folder")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    args.out.mkdir(parents=True, exist_ok=True)
    return args
