"""Imports layout.gltf into Blender and exports it again. With EDITS set, it makes a designer's edits in between."""
import math
import os

import bpy
import numpy

# Blender 3.4's glTF importer uses this name, which Debian's NumPy has dropped.
numpy.bool = bool


def edit(objects):
    """Blender is Z up: our +Z is its -Y."""
    guard = objects["guard"]
    twin = guard.copy()
    bpy.context.scene.collection.objects.link(twin)
    twin.location.y -= 3
    guard.location.x += 2
    guard.rotation_mode = "XYZ"
    guard.rotation_euler.z += math.radians(10)
    guard["spawn_range"] = 12.5
    objects.remove(objects["=spare"])
    objects["gate"].scale.x = 1.5
    objects["gate"].name = "portcullis"


path = os.path.abspath("layout.gltf")
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=path)
if os.environ.get("EDITS"):
    edit(bpy.data.objects)
bpy.ops.export_scene.gltf(filepath=path, export_format="GLTF_EMBEDDED", export_extras=True)
