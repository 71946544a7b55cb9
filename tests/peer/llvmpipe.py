"""Draws a glTF file with Mesa llvmpipe. Takes the flags of `ck-render bench` and prints the same JSON."""

import argparse
import json
import statistics
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

import moderngl
import numpy as np
from PIL import Image

import shaders
from files import HOME
from gltf_read import Gltf

GL_SRGB8_ALPHA8, GL_FRAMEBUFFER_SRGB, CLAMP_TO_EDGE, TRILINEAR = 0x8C43, 0x8DB9, 33071, 9987


@dataclass
class Draw:
    """One primitive with all its instances, as a single draw call."""

    array: moderngl.VertexArray
    mode: int
    instances: int
    textures: list[moderngl.Texture]
    defines: set[str]
    centre: np.ndarray


def vector(text: str) -> np.ndarray:
    return np.array([float(part) for part in text.split(",")])


def unit(v: np.ndarray) -> np.ndarray:
    return v / np.maximum(np.linalg.norm(v, axis=-1, keepdims=True), 1e-30)


def uniform(program: moderngl.Program, name: str) -> moderngl.Uniform:
    return cast("moderngl.Uniform", program[name])


def column_major(matrices: np.ndarray) -> bytes:
    return np.ascontiguousarray(np.swapaxes(matrices, -1, -2), "f4").tobytes()


def view_projection(eye: np.ndarray, args: argparse.Namespace, aspect: float) -> np.ndarray:
    """Flips y, so that rows and sample positions run top to bottom as in an image."""
    back = unit(eye - args.target)
    right = unit(np.cross((0, 1, 0), back))
    view = np.eye(4)
    view[:3, :3] = right, np.cross(back, right), back
    view[:3, 3] = -view[:3, :3] @ eye
    focal, near, far = 1 / np.tan(np.radians(args.fov) / 2), args.near, args.far
    projection = np.diag([focal / aspect, -focal, (far + near) / (near - far), 0])
    projection[2, 3], projection[3, 2] = 2 * far * near / (near - far), -1
    return projection @ view


def tangents(position: np.ndarray, normal: np.ndarray, uv: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Per-vertex tangents averaged from the faces: close to MikkTSpace on smooth meshes."""
    edge = position[faces[:, 1:]] - position[faces[:, :1]]
    step = (uv[faces[:, 1:]] - uv[faces[:, :1]]) * (1, -1)
    side = np.sign(step[:, 0, 0] * step[:, 1, 1] - step[:, 1, 0] * step[:, 0, 1])[:, None]
    along = unit(edge[:, 0] * step[:, 1, 1:] - edge[:, 1] * step[:, 0, 1:]) * side
    sums = np.zeros((len(position), 4))
    np.add.at(sums, faces, np.hstack([along, side])[:, None])
    along = unit(sums[:, :3] - normal * np.sum(normal * sums[:, :3], 1, keepdims=True))
    return np.hstack([along, np.where(sums[:, 3:] < 0, -1, 1)])


def upload(gl: moderngl.Context, model: Gltf, args: argparse.Namespace) -> list[Draw]:
    doc = model.doc

    @cache
    def texture(index: int, srgb: bool) -> moderngl.Texture:
        entry = doc["textures"][index]
        sampler = doc["samplers"][entry["sampler"]] if "sampler" in entry else {}
        image = model.image(entry["source"])
        made = gl.texture(image.size, 4, image.tobytes(), internal_format=GL_SRGB8_ALPHA8 if srgb else None)
        made.build_mipmaps()
        made.filter = sampler.get("minFilter", TRILINEAR), sampler.get("magFilter", moderngl.LINEAR)
        made.repeat_x, made.repeat_y = (sampler.get(k) != CLAMP_TO_EDGE for k in ("wrapS", "wrapT"))
        return made

    def draw(primitive: dict[str, Any], worlds: np.ndarray) -> Draw:
        material = doc["materials"][primitive["material"]] if "material" in primitive else {}
        pbr = material.get("pbrMetallicRoughness", {})
        data = {name: model.accessor(i) for name, i in primitive["attributes"].items()}
        indices = model.accessor(primitive["indices"]).astype("u4") if "indices" in primitive else None
        inputs = {"position": data["POSITION"]}
        maps = {"base_map": pbr.get("baseColorTexture")}
        defines = {material.get("alphaMode", "OPAQUE")}
        if material.get("doubleSided"):
            defines.add("DOUBLE_SIDED")
        if args.shading != "unlit" and "NORMAL" in data:
            defines.add("LIT")
            inputs["normal"] = data["NORMAL"]
        if args.shading == "pbr" and "NORMAL" in data:
            defines.add("PBR")
            maps |= {
                "normal_map": material.get("normalTexture"),
                "metal_rough_map": pbr.get("metallicRoughnessTexture"),
                "occlusion_map": material.get("occlusionTexture"),
                "emissive_map": material.get("emissiveTexture"),
            }
        maps = {name: info["index"] for name, info in maps.items() if info and name != args.without}
        defines |= {name.upper() for name in maps}
        if maps:
            defines.add("UV")
            inputs["uv"] = data["TEXCOORD_0"]
        if "normal_map" in maps:
            faces = np.arange(len(data["POSITION"])) if indices is None else indices
            inputs["tangent"] = (
                data["TANGENT"]
                if "TANGENT" in data
                else tangents(data["POSITION"], data["NORMAL"], data["TEXCOORD_0"], faces.reshape(-1, 3))
            )
        if "COLOR_0" in data:
            defines.add("COLOR")
            inputs["color"] = data["COLOR_0"]
        per_instance = {"model": worlds}
        if "LIT" in defines:
            per_instance["normal_matrix"] = np.swapaxes(np.linalg.inv(worlds[:, :3, :3]), 1, 2)
        if len(worlds) > 1:
            defines.add("INSTANCED")

        head = "#version 330\n" + "".join(f"#define {name}\n" for name in sorted(defines))
        program = gl.program(head + shaders.VERTEX, head + shaders.FRAGMENT)
        uniforms = {
            "base_factor": pbr.get("baseColorFactor", (1, 1, 1, 1)),
            "metallic_factor": pbr.get("metallicFactor", 1),
            "roughness_factor": pbr.get("roughnessFactor", 1),
            "emissive_factor": material.get("emissiveFactor", (0, 0, 0)),
            "cutoff": material.get("alphaCutoff", 0.5),
            "sun": tuple(unit(args.sun)),
            "ambient": args.ambient,
        } | {name: slot for slot, name in enumerate(maps)}
        for name, value in uniforms.items():
            if name in program:
                uniform(program, name).value = value
        content = [
            (gl.buffer(np.ascontiguousarray(values, "f4")), f"{values.shape[1]}f", name)
            for name, values in inputs.items()
        ]
        for name, matrices in per_instance.items():
            if "INSTANCED" in defines:
                content.append((gl.buffer(column_major(matrices)), f"{matrices[0].size}f/i", name))
            else:
                uniform(program, name).write(column_major(matrices))
        array = gl.vertex_array(program, content, None if indices is None else gl.buffer(indices))
        textures = [texture(i, name in ("base_map", "emissive_map")) for name, i in maps.items()]
        middle = (data["POSITION"].min(0) + data["POSITION"].max(0)) / 2
        centre = (worlds[0] @ (*middle, 1))[:3]
        return Draw(array, primitive.get("mode", 4), len(worlds), textures, defines, centre)

    return [
        draw(primitive, np.array(worlds))
        for mesh, worlds in model.instances().items()
        for primitive in doc["meshes"][mesh]["primitives"]
    ]


def draw_scene(gl: moderngl.Context, draws: list[Draw], eye: np.ndarray, matrix: bytes) -> None:
    """Opaque near to far, so that early depth tests help; then masked; then blended far to near."""

    def order(d: Draw) -> tuple[int, float]:
        distance = float(np.sum((d.centre - eye) ** 2))
        return (2, -distance) if "BLEND" in d.defines else (int("MASK" in d.defines), distance)

    for d in sorted(draws, key=order):
        blend = "BLEND" in d.defines
        cull = 0 if "DOUBLE_SIDED" in d.defines else moderngl.CULL_FACE
        gl.enable_only(moderngl.DEPTH_TEST | cull | (moderngl.BLEND if blend else 0))
        gl.fbo.depth_mask = not blend
        uniform(d.array.program, "view_projection").write(matrix)
        if "PBR" in d.defines:
            uniform(d.array.program, "eye").value = tuple(eye)
        for slot, texture in enumerate(d.textures):
            texture.use(slot)
        d.array.render(d.mode, instances=d.instances)
    gl.fbo.depth_mask = True


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("-o", "--output", type=Path)
    parser.add_argument("--without", help="a map to leave out, for a decoy picture")
    parser.add_argument("--size", type=lambda text: tuple(map(int, text.split("x"))), required=True)
    parser.add_argument("--shading", choices=("unlit", "lambert", "pbr"), required=True)
    for name, kind in dict(
        eye=vector,
        target=vector,
        sun=vector,
        fov=float,
        near=float,
        far=float,
        ambient=float,
        orbit=float,
        samples=int,
        frames=int,
    ).items():
        parser.add_argument(f"--{name}", type=kind, required=True)
    return parser.parse_args()


def main() -> None:
    args = parse()
    lib = HOME / "mesa/lib"
    egl: dict[str, Any] = {"backend": "egl", "libgl": f"{lib}/libGL.so.1", "libegl": f"{lib}/libEGL.so.1"}
    gl = moderngl.create_context(330, standalone=True, **egl)
    gl.enable_direct(GL_FRAMEBUFFER_SRGB)
    gl.front_face = "cw"
    over = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
    gl.blend_func = over  # type: ignore[assignment]  # the stubs lack the form with factors for alpha
    draws = upload(gl, Gltf(args.model), args)

    def framebuffer(samples: int) -> moderngl.Framebuffer:
        color = gl.texture(args.size, 4, samples=samples, internal_format=GL_SRGB8_ALPHA8)
        return gl.framebuffer([color], gl.depth_renderbuffer(args.size, samples=samples))

    resolved = framebuffer(0)
    target = framebuffer(args.samples) if args.samples > 1 else resolved

    def frame(index: int) -> float:
        angle = np.radians(args.orbit * index)
        c, s = np.cos(angle), np.sin(angle)
        eye = args.target + np.array([[c, 0, s], [0, 1, 0], [-s, 0, c]]) @ (args.eye - args.target)
        matrix = column_major(view_projection(eye, args, args.size[0] / args.size[1]))
        start = time.perf_counter()
        target.use()
        target.clear(0, 0, 0, 1)
        draw_scene(gl, draws, eye, matrix)
        if target is not resolved:
            gl.copy_framebuffer(resolved, target)
        gl.finish()
        return (time.perf_counter() - start) * 1000

    frame(0)  # compiles the shaders
    times = [frame(index) for index in range(args.frames)]
    if args.output:
        image = Image.frombytes("RGB", args.size, resolved.read(components=3))
        image.save(args.output, compress_level=1)
    print(json.dumps({"median_ms": statistics.median(times), "renderer": gl.info["GL_RENDERER"]}))


if __name__ == "__main__":
    main()
