"""Pulls files that Godot 3, Blender and LibreOffice Calc saved.

Godot runs every time. The other two run if GARRISON_PROGRAMS is set, as by `./dev programs`. Otherwise the files in
../programs/saved stand for them, which they wrote in such a run with GARRISON_REGENERATE set.
"""
import os
import shutil
import sys
from unittest import mock

from exported import HERE, RESOURCES, ExportCase, entity, read

PROGRAMS = HERE.parent / "programs"
GUARD = 'placer "guard"'
EDITS = {(GUARD, "position"): [3.375, 0, -7.125], (GUARD, "yaw"): 43.3, (GUARD, "spawn_range"): 12.5,
         ('placer "=spare"', None): "removed", ('switch "lever"', "targets"): ["portcullis"],
         ('door "portcullis"', "name"): "portcullis", ('door "portcullis"', "size"): [6, 2.7, 0.4]}
HEALTH = {('enemy_types "ogre"', "health"): 62.5}
# The target, the command, and the files that are worth keeping.
RUNS = {
    "godot": ("godot3", ["timeout", "30", "godot3-server", "-s", "in_godot.gd"], []),
    "blender": ("gltf", ["blender", "-b", "--python-exit-code", "1", "-P", PROGRAMS / "in_blender.py"],
                ["layout.gltf"]),
    **{f"calc-{language}": ("csv", [sys.executable, PROGRAMS / "in_calc.py", language],
                            ["player.csv", "placer.csv", "door.csv", "route.csv", "enemy_type.csv"])
       for language in ("en-US", "de-DE")},
}


class SavedTest(ExportCase):
    def run_program(self, program, edits):
        out = self.export(RUNS[program][0], program)
        if program == "godot":
            self.need("godot3-server")
            (out / "project.godot").write_text("config_version=4\n")
            shutil.copy(PROGRAMS / "in_godot.gd", out)
        with mock.patch.dict(os.environ, EDITS=edits, HOME=str(self.folder)):
            self.call(*RUNS[program][1], cwd=out)
        return out

    def check_edits(self, program, copy, more):
        target, _, kept = RUNS[program]
        self.layout = read(PROGRAMS / "yard.json")
        guard, saved = entity(self.layout, "guard"), PROGRAMS / "saved" / program
        if program == "godot" or os.environ.get("GARRISON_PROGRAMS"):
            out = self.run_program(program, "1")
            for name in kept if os.environ.get("GARRISON_REGENERATE") else []:
                saved.mkdir(parents=True, exist_ok=True)
                shutil.copy(out / name, saved)
        else:
            shutil.copytree(saved, self.export(target, program), dirs_exist_ok=True)
        self.assertEqual(self.pull(target, program), {**EDITS, **more, (f'placer "{copy}"', None): "added"})
        twin = entity(self.layout, copy)
        self.assertNotEqual(twin["id"], guard["id"])
        self.assertEqual({**twin, "id": guard["id"]}, {**guard, "name": copy, "position": [1.375, 0, -4.125]})
        self.assertEqual(self.pull(target, program), {})
        self.assertEqual(list(self.export(target, program).glob("*.edited")), [])

    def check_a_plain_save(self, program):
        if program != "godot" and not os.environ.get("GARRISON_PROGRAMS"):
            self.skipTest("./dev programs runs it")
        target, castle = RUNS[program][0], read(RESOURCES / "sample/castle.json")
        shutil.copytree(RESOURCES / "sample", self.folder, dirs_exist_ok=True)
        for self.layout in (self.layout, read(PROGRAMS / "yard.json"), castle):
            out = self.run_program(program, "")
            self.assertTrue(any(copy.read_bytes() != (out / copy.name).read_bytes()
                                for copy in (out / ".garrison" / target).iterdir() if copy.name != "base.json"))
            before = (self.folder / "keep.json").read_bytes()
            self.assertEqual(self.pull(target, program), {})
            self.assertEqual((self.folder / "keep.json").read_bytes(), before)

    def test_edits_in_godot(self):
        route = 'route "round/1"'
        self.check_edits("godot", "guard2", {**HEALTH, (route, "position"): [3, 1, -7],
                                             (route, "points"): [[3.1, 1, -9], [8, 1, -12.3333333333], [0, 1, 0]]})

    def test_edits_in_blender(self):
        self.check_edits("blender", "guard.001", {})

    def test_edits_in_calc(self):
        self.check_edits("calc-en-US", "guard_2", HEALTH)

    def test_edits_in_a_german_calc(self):
        self.check_edits("calc-de-DE", "guard_2", HEALTH)

    def test_a_plain_save_in_godot(self):
        self.check_a_plain_save("godot")

    def test_a_plain_save_in_blender(self):
        self.check_a_plain_save("blender")

    def test_a_plain_save_in_calc(self):
        self.check_a_plain_save("calc-en-US")

    def test_a_plain_save_in_a_german_calc(self):
        self.check_a_plain_save("calc-de-DE")
