"""Godot 3 itself loads the scene. The Godot 4 scene is only compared with it."""
import json
import os
import re
import shutil
from unittest import mock

from exported import COS, HERE, SIN, ExportCase, entity


def in_hall(x, y, z):
    return [1 + x * COS + z * SIN, y, 2 + z * COS - x * SIN]


class GodotTest(ExportCase):
    def test_godot_3_places_links_and_collides_as_the_layout_does(self):
        self.need("godot3-server")
        out = self.export("godot3")
        (out / "project.godot").write_text("config_version=4\n")
        shutil.copy(HERE / "probe.gd", out)
        points = [(in_hall(0.9, 2.9, 2.4), ["hall/1"]), (in_hall(-0.9, 0.1, -2.4), ["hall/1"]),
                  (in_hall(1.2, 1, 0), []), (in_hall(0, 3.2, 0), []), (in_hall(0, 1, 2.7), []),
                  ([9, 2.9, 9], ["hall_1"]), ([20, 1, -21.8], ["wall"]), ([21, 1, -20], []), ([-20, 1, 20], [])]
        with mock.patch.dict(os.environ, PROBE_POINTS=json.dumps([p for p, _ in points]), HOME=str(self.folder)):
            # After an error in a script, the server would run for ever.
            done = self.call("timeout", "30", "godot3-server", "-s", "probe.gd", cwd=out)
        self.assertNotIn("tscn", done.stderr)
        report = json.JSONDecoder(strict=False).raw_decode(done.stdout.split("PROBE ")[1])[0]

        self.assertEqual(len(report["nodes"]), len(self.layout["entities"]))
        for node, authored in zip(report["nodes"], self.layout["entities"]):
            self.assertNear(node["at"], authored["position"])
        nodes = {e["name"]: node for node, e in zip(report["nodes"], self.layout["entities"])}
        lookout = nodes["lookout"]
        self.assertNear(lookout["forward"], (SIN, 0, COS))
        self.assertEqual(bytes(lookout["note"]).decode(), entity(self.layout, "lookout")["note"])
        self.assertEqual(lookout["custom"]["loot"], ["key", 2])
        self.assertEqual(bytes(lookout["enemy_scene"]), b"res://ogre.tscn")
        self.assertEqual(lookout["links"]["hall/1"], "hall")
        self.assertNear(nodes["round"]["points"][1], (8, 0, -12))
        self.assertNear(report["target_point"], (3 + 0.25 * COS + 0.5 * SIN, 2, -7 + 0.5 * COS - 0.25 * SIN))
        self.assertEqual(report["hits"], [names for _, names in points])
        self.assertEqual(report["placers"], 4)
        self.assertEqual((report["move"]["near"], report["move"]["when"][0]["name"]), (2, "fear"))
        self.assertEqual([stop["yaw"] for stop in report["stops"]], [1, None])
        self.assertIn(report["on_ability"][0]["targets"][0]["with"], lookout["links"])

    def test_godot_4_differs_only_in_spelling_and_box_sizes(self):
        three, four = ((self.export(t, t) / "layout.tscn").read_text(encoding="utf-8") for t in ("godot3", "godot4"))
        self.assertEqual(re.findall(r"Transform3D(\(.*\))", four), re.findall(r"Transform(\(.*\))", three))
        self.assertEqual(re.findall(r"^metadata/(\w+) = (.*)$", four, re.M),
                         re.findall(r'^"(\w+)": (.*),$', three, re.M))
        self.assertIn('type="BoxShape3D" id="1"]\nsize = Vector3(2, 3, 5)', four)
        self.assertEqual(set(re.findall(r' type="(\w+)"', four)), {
            "Node3D", "Marker3D", "Area3D", "StaticBody3D", "Path3D", "NavigationLink3D", "CollisionShape3D",
            "MeshInstance3D", "BoxShape3D", "SphereShape3D", "BoxMesh", "Curve3D"})
