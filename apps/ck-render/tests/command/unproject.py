"""Draws a known plane and sphere, and takes their depths back to the world as a user would.

Prints the greatest error of each camera, as a share of the distance.
"""

import json
import subprocess

import numpy as np
from PIL import Image

CENTRE, RADIUS, STEPS = np.array([0.5, 1.6, -0.3]), 1.0, 200
UP = np.array([0.1, 1.0, 0.2]) / np.linalg.norm([0.1, 1.0, 0.2])
# A facet's corners are on the sphere, and its middle is inside by at most this.
SAGITTA = RADIUS * (1 - np.cos(np.pi / STEPS / np.sqrt(2)))

with open("scene.obj", "w") as out:
    print("o ball", file=out)
    down, around = np.mgrid[0 : STEPS + 1, 0 : 2 * STEPS + 1].reshape(2, -1) * np.pi / STEPS
    outwards = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], 1)
    np.savetxt(out, CENTRE + RADIUS * outwards, "v %.9f %.9f %.9f")
    np.savetxt(out, outwards, "vn %.9f %.9f %.9f")
    grid = np.arange(1, len(outwards) + 1).reshape(STEPS + 1, -1)
    quads = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], -1).reshape(-1, 4)
    np.savetxt(out, quads.repeat(2, 1), "f" + " %d//%d" * 4)
    print("o floor", file=out)
    for x, z in [(-30, -30), (-30, 30), (30, 30), (30, -30)]:
        print("v", x, -(UP[0] * x + UP[2] * z) / UP[1], z, file=out)
    print("f -4 -3 -2 -1", file=out)

for camera, principal in [
    ("--fov 50", [319.5, 239.5]),
    ("--intrinsics 500,500,319.5,239.5", [319.5, 239.5]),
    ("--intrinsics 610,570,201.25,330", [201.25, 330]),
    ("--intrinsics 300,300,-20,100 --target -3,1,0", [-20, 100]),
    ("--ortho", None),
]:
    command = f"ck-render scene.obj --size 640x480 --eye 2,3,6 --target 0,1,0 {camera}"
    for files in [
        "--depth depth.npy --normals normals.npy --mask mask.npy",
        "--depth depth.png --mask mask.png --meta meta.json",
    ]:
        subprocess.run(f"{command} {files}".split(), check=True)
    depth, normals, mask = (np.load(f"{name}.npy") for name in ["depth", "normals", "mask"])
    with open("meta.json") as file:
        meta = json.load(file)
    assert (depth.dtype, normals.dtype, mask.dtype) == (np.float32, np.float32, np.uint32)
    assert depth.shape == mask.shape == (480, 640) and normals.shape == (480, 640, 3)
    assert ((depth > 0) == (mask > 0)).all() and (normals.any(2) == (mask > 0)).all()
    assert (np.array(Image.open("mask.png")) == mask).all()
    steps = np.array(Image.open("depth.png"))
    assert np.abs(steps * meta["depth_scale"] - depth).max() <= meta["depth_scale"] * 0.5001

    v, u = np.indices(depth.shape)
    if principal:
        K = np.array(meta["K"])
        assert np.allclose(K[:2, 2], principal, rtol=0, atol=1e-9)
        seen = np.stack([u, v, np.ones_like(u)], -1) @ np.linalg.inv(K).T * depth[..., None]
    else:
        assert meta["K"] is None
        P = np.array(meta["projection"])
        seen = np.stack([(u - P[0, 3]) / P[0, 0], (v - P[1, 3]) / P[1, 1], depth], -1)
    pose = np.array(meta["world_to_camera"])
    points, normals = (seen - pose[:3, 3]) @ pose[:3, :3], normals @ pose[:3, :3]

    ball, floor = (mask == next(p["id"] for p in meta["parts"] if p["name"] == it) for it in ["ball", "floor"])
    assert ball.sum() > 5000 and floor.sum() > 5000
    radii = np.linalg.norm(points[ball] - CENTRE, axis=1)
    off_ball = np.maximum(radii - RADIUS, RADIUS - SAGITTA - radii).clip(0) / depth[ball]
    off_floor = np.abs(points[floor] @ UP) / depth[floor]
    assert off_ball.max() < 1e-5 and off_floor.max() < 1e-6
    assert np.abs(normals[floor] - UP).max() < 1e-5
    assert np.abs(normals[ball] - (points[ball] - CENTRE) / radii[:, None]).max() < np.pi / STEPS
    print(f"{camera}: plane {off_floor.max():.1e}, sphere {off_ball.max():.1e}")
