"""Writes a model as binary glTF."""
import json
import struct
from typing import Any

from shapes import Model, Part

FLOAT, UNSIGNED_SHORT = 5126, 5123
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963


def linear(colour: int) -> list[float]:
    channels = [(colour >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 4) for c in channels]


class Buffer:
    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []

    def append(self, data: bytes, target: int, **accessor: Any) -> int:
        self.accessors.append({"bufferView": len(self.views), **accessor})
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), "target": target})
        self.data += data + bytes(-len(data) % 4)
        return len(self.accessors) - 1

    def primitive(self, part: Part, material: int) -> dict[str, Any]:
        """Has no normals, which in glTF means flat shading."""
        vertices: dict[bytes, int] = {}
        corners = [struct.pack("<3f", *(round(c, 3) + 0.0 for c in p)) for t in part.triangles for p in t]
        indices = [vertices.setdefault(corner, len(vertices)) for corner in corners]
        axes = list(zip(*(struct.unpack("<3f", vertex) for vertex in vertices)))
        positions = self.append(b"".join(vertices), VERTEX_BUFFER, componentType=FLOAT, type="VEC3",
                                count=len(vertices), min=[min(a) for a in axes], max=[max(a) for a in axes])
        faces = self.append(struct.pack(f"<{len(indices)}H", *indices), INDEX_BUFFER,
                            componentType=UNSIGNED_SHORT, type="SCALAR", count=len(indices))
        return {"attributes": {"POSITION": positions}, "indices": faces, "material": material}


def encode(model: Model) -> bytes:
    buffer = Buffer()
    materials = [name for name in model.colours if any(name in parts for parts in model.nodes.values())]
    meshes = [{"name": name, "primitives": [buffer.primitive(p, materials.index(m)) for m, p in parts.items()]}
              for name, parts in model.nodes.items()]
    nodes: list[dict[str, Any]] = [{"name": name, "mesh": i} for i, name in enumerate(model.nodes)]
    nodes += [{"name": name, "translation": at} for name, at in model.sockets.items()]
    text = json.dumps({
        "asset": {"version": "2.0", "generator": "Garrison"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [{"name": name, "pbrMetallicRoughness": {
            "baseColorFactor": [*linear(model.colours[name]), 1], "metallicFactor": 0}} for name in materials],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
