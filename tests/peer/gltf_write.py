"""Builds a GLB file from arrays."""

import io
import json
import struct
from collections import defaultdict
from typing import Any

import numpy as np
from PIL import Image


class Glb:
    def __init__(self) -> None:
        self.blob = bytearray()
        self.doc: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)

    def add(self, table: str, **entry: object) -> int:
        self.doc[table].append(entry)
        return len(self.doc[table]) - 1

    def view(self, data: bytes) -> int:
        index = self.add("bufferViews", buffer=0, byteOffset=len(self.blob), byteLength=len(data))
        self.blob += data + bytes(-len(data) % 4)
        return index

    def floats(self, values: np.ndarray) -> int:
        values = values.astype("<f4")
        return self.add(
            "accessors",
            bufferView=self.view(values.tobytes()),
            componentType=5126,
            count=len(values),
            type=f"VEC{values.shape[1]}",
            min=values.min(0).tolist(),
            max=values.max(0).tolist(),
        )

    def material(
        self, color: tuple[float, ...] = (1, 1, 1, 1), image: Image.Image | None = None, **more: object
    ) -> int:
        pbr = {"baseColorFactor": list(color), "metallicFactor": 0}
        if image:
            png = io.BytesIO()
            image.save(png, "PNG")
            source = self.add("images", bufferView=self.view(png.getvalue()), mimeType="image/png")
            pbr["baseColorTexture"] = {"index": self.add("textures", source=source)}
        return self.add("materials", pbrMetallicRoughness=pbr, **more)

    def mesh(self, mode: int, material: int, indices: np.ndarray | None, **attributes: np.ndarray) -> int:
        primitive = {
            "mode": mode,
            "material": material,
            "attributes": {name: self.floats(values) for name, values in attributes.items()},
        }
        if indices is not None:
            primitive["indices"] = self.add(
                "accessors",
                bufferView=self.view(indices.astype("<u4").tobytes()),
                componentType=5125,
                count=indices.size,
                type="SCALAR",
            )
        return self.add("meshes", primitives=[primitive])

    def to_bytes(self) -> bytes:
        children = {child for node in self.doc["nodes"] for child in node.get("children", [])}
        roots = [index for index in range(len(self.doc["nodes"])) if index not in children]
        doc = {
            **self.doc,
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "buffers": [{"byteLength": len(self.blob)}],
        }
        text = json.dumps(doc).encode()
        text += b" " * (-len(text) % 4)
        return (
            struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.blob), len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(self.blob), b"BIN")
            + self.blob
        )
