"""Reads the static part of a glTF or GLB file: dense accessors, no skins, no morphs."""

import base64
import io
import json
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from PIL import Image

COMPONENT = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTH = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


class Gltf:
    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        data = path.read_bytes()
        blob = b""
        if data[:4] == b"glTF":
            (length,) = struct.unpack_from("<I", data, 12)
            data, blob = data[20 : 20 + length], data[28 + length :]
        self.doc = json.loads(data)
        self.buffers = [self._uri(b["uri"]) if "uri" in b else blob for b in self.doc["buffers"]]

    def _uri(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.split(",", 1)[1])
        return (self.folder / unquote(uri)).read_bytes()

    def _view(self, index: int) -> memoryview:
        view = self.doc["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return memoryview(self.buffers[view["buffer"]])[start : start + view["byteLength"]]

    def accessor(self, index: int) -> np.ndarray:
        a = self.doc["accessors"][index]
        kind, width = np.dtype(COMPONENT[a["componentType"]]), WIDTH[a["type"]]
        stride = self.doc["bufferViews"][a["bufferView"]].get("byteStride", kind.itemsize * width)
        values = np.ndarray(
            (a["count"], width),
            kind,
            self._view(a["bufferView"]),
            a.get("byteOffset", 0),
            (stride, kind.itemsize),
        )
        return values / np.iinfo(kind).max if a.get("normalized") else values

    def image(self, index: int) -> Image.Image:
        entry = self.doc["images"][index]
        data = self._uri(entry["uri"]) if "uri" in entry else self._view(entry["bufferView"])
        return Image.open(io.BytesIO(data)).convert("RGBA")

    def instances(self) -> dict[int, list[np.ndarray]]:
        """Maps each mesh to the world matrices of the nodes that show it."""
        found = defaultdict(list)

        def walk(index: int, parent: np.ndarray) -> None:
            node = self.doc["nodes"][index]
            world = parent @ local_matrix(node)
            if "mesh" in node:
                found[node["mesh"]].append(world)
            for child in node.get("children", []):
                walk(child, world)

        for root in self.doc["scenes"][self.doc.get("scene", 0)]["nodes"]:
            walk(root, np.eye(4))
        return found


def local_matrix(node: dict[str, Any]) -> np.ndarray:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix
