"""Generates the synthetic workloads as model files. The seed changes their shapes and colours."""

import io
import os
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image

from files import HERE, HOME
from gltf_write import Glb

POINTS, LINES, TRIANGLES = 0, 1, 4


def grid_faces(rows: int, columns: int) -> np.ndarray:
    corner = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).ravel()
    below = corner + columns + 1
    return np.stack([corner, below, corner + 1, corner + 1, below, below + 1], 1).reshape(-1, 3)


def smooth_normals(position: np.ndarray, faces: np.ndarray) -> np.ndarray:
    a, b, c = position[faces].transpose(1, 0, 2)
    normal = position * 1e-12
    np.add.at(normal, faces, np.cross(b - a, c - a)[:, None])
    return normal / np.linalg.norm(normal, axis=1, keepdims=True)


def bumps(rng: Generator, points: np.ndarray, height: float) -> np.ndarray:
    """Smooth noise over space, as a column."""
    waves = (np.sin(points @ rng.normal(size=3) * f + rng.uniform(0, 6)) / f for f in np.geomspace(2, 40, 24))
    return height * sum(waves, np.zeros(len(points)))[:, None]


def blob(rng: Generator, rows: int, height: float) -> tuple[np.ndarray, np.ndarray]:
    """A bumpy unit sphere of 4 x rows x rows triangles."""
    down, around = np.meshgrid(np.linspace(0, np.pi, rows + 1), np.linspace(0, 2 * np.pi, 2 * rows + 1), indexing="ij")
    on_sphere = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], -1).reshape(
        -1, 3
    )
    return on_sphere * (1 + bumps(rng, on_sphere, height)), grid_faces(rows, 2 * rows)


def noise_image(rng: Generator, size: int, alpha: bool) -> Image.Image:
    image = Image.fromarray(rng.integers(30, 256, (32, 32, 4), "u1")).resize((size, size), Image.Resampling.BICUBIC)
    return image if alpha else image.convert("RGB")


def scan(glb: Glb, rng: Generator) -> None:
    """Two million triangles, most smaller than a pixel."""
    position, faces = blob(rng, 708, 0.12)
    mesh = glb.mesh(
        TRIANGLES, glb.material((0.7, 0.6, 0.5, 1)), faces, POSITION=position, NORMAL=smooth_normals(position, faces)
    )
    glb.add("nodes", mesh=mesh)


def crowd(glb: Glb, rng: Generator) -> None:
    """2,500 jointed figures of eight parts: 20,000 nodes, 2 million triangles."""
    position, faces = blob(rng, 5, 0.0)
    normal = smooth_normals(position, faces)
    parts = [
        glb.mesh(
            TRIANGLES,
            glb.material((*rng.uniform(0.1, 0.8, 3), 1)),
            faces,
            POSITION=position * (0.2, 0.3, 0.2),
            NORMAL=normal,
        )
        for _ in range(8)
    ]
    for x, z in np.ndindex(50, 50):
        children: dict[str, list[int]] = {}
        for depth, part in enumerate(parts):
            turn = np.append(rng.normal(size=3) * 0.2, 1)
            offset = [x * 2.0 - 49, 0, z * 2.0 - 49] if depth == 7 else [0, 0.45, 0]
            children = {
                "children": [
                    glb.add(
                        "nodes",
                        mesh=part,
                        translation=offset,
                        rotation=(turn / np.linalg.norm(turn)).tolist(),
                        **children,
                    )
                ]
            }


def quads(glb: Glb, material: int, centres: np.ndarray, half: float, repeat: float) -> None:
    corner = np.array([(-1, 1, 0), (1, 1, 0), (-1, -1, 0), (1, -1, 0)])
    position = (centres[:, None] + corner * half).reshape(-1, 3)
    uv = np.tile((corner[:, :2] * (1, -1) + 1) / 2 * repeat, (len(centres), 1))
    faces = grid_faces(1, 1) + 4 * np.arange(len(centres))[:, None, None]
    glb.add("nodes", mesh=glb.mesh(TRIANGLES, material, faces, POSITION=position, TEXCOORD_0=uv))


def fill(glb: Glb, rng: Generator) -> None:
    """One textured quad over the whole frame: nothing to cull, so sampling speed alone."""
    quads(glb, glb.material(image=noise_image(rng, 1024, False)), np.zeros((1, 3)), 6, 5)


def sprites(glb: Glb, rng: Generator) -> None:
    """2,000 translucent textured quads, far to near, about five layers deep."""
    centres = rng.uniform((-2.4, -1.4, -0.5), (2.4, 1.4, 0.5), (2000, 3))
    material = glb.material(image=noise_image(rng, 128, True), alphaMode="BLEND")
    quads(glb, material, centres[np.argsort(centres[:, 2])], 0.09, 1)


def lines(glb: Glb, rng: Generator) -> None:
    """200,000 depth-tested segments in 2,000 smooth curves, many leaving the frame."""
    heading = np.cumsum(rng.normal(size=(2000, 101, 3)) * 0.25, 1) + rng.normal(size=(2000, 1, 3))
    steps = heading / np.linalg.norm(heading, axis=2, keepdims=True) * 0.03
    position = (np.cumsum(steps, 1) + rng.uniform(-1.5, 1.5, (2000, 1, 3))).reshape(-1, 3)
    start = (np.arange(2000)[:, None] * 101 + np.arange(100)).ravel()
    color = np.repeat(rng.uniform(0.1, 1, (2000, 3)), 101, 0)
    glb.add(
        "nodes", mesh=glb.mesh(LINES, glb.material(), np.stack([start, start + 1], 1), POSITION=position, COLOR_0=color)
    )


def points(glb: Glb, rng: Generator) -> None:
    """Two million coloured points."""
    position, _ = blob(rng, 1000, 0.12)
    glb.add(
        "nodes",
        mesh=glb.mesh(POINTS, glb.material(), None, POSITION=position, COLOR_0=np.clip(position / 3 + 0.5, 0, 1)),
    )


BUILDERS = {build.__name__: build for build in (scan, crowd, fill, sprites, lines, points)}


def cached(name: str, make: Callable[[], bytes]) -> Path:
    """A file that is made once for each version of the generators, and is whole or absent."""
    version = zlib.crc32(b"".join((HERE / source).read_bytes() for source in ("scenes.py", "gltf_write.py")))
    path = HOME / f"scenes-{version:08x}" / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        draft = path.with_name(f"{name}.{os.getpid()}")
        draft.write_bytes(make())
        draft.replace(path)
    return path


def generate(name: str, seed: int) -> Path:
    def make() -> bytes:
        glb = Glb()
        BUILDERS[name](glb, np.random.default_rng(seed))
        return glb.to_bytes()

    return cached(f"{name}-{seed}.glb", make)


def obj(position: np.ndarray, faces: np.ndarray) -> bytes:
    out = io.BytesIO()
    np.savetxt(out, position, "v %.6f %.6f %.6f")
    np.savetxt(out, faces + 1, "f %d %d %d")
    return out.getvalue()


def stl(position: np.ndarray, faces: np.ndarray) -> bytes:
    facets = np.zeros(len(faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = position[faces]
    return bytes(80) + len(faces).to_bytes(4, "little") + facets.tobytes()


def ply(position: np.ndarray, faces: np.ndarray) -> bytes:
    lists = np.zeros(len(faces), [("count", "u1"), ("indices", "<i4", 3)])
    lists["count"], lists["indices"] = 3, faces
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(position)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    return header.encode() + position.astype("<f4").tobytes() + lists.tobytes()


def large_files() -> list[Path]:
    """One mesh of a million triangles as OBJ, binary STL and binary PLY."""
    mesh = blob(np.random.default_rng(1), 500, 0.12)
    return [cached(f"million.{write.__name__}", partial(write, *mesh)) for write in (obj, stl, ply)]
