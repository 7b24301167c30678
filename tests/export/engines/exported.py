"""Shared by the tests that hand an export to another program. GARRISON is the path of the garrison program."""
import json
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
RESOURCES = HERE.parents[2] / "resources"
SIN, COS = math.sin(math.radians(30)), math.cos(math.radians(30))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def entity(layout, name):
    return next(e for e in layout["entities"] if e["name"] == name)


class ExportCase(unittest.TestCase):
    """Works on a copy of awkward.json, which has every kind, a turned box with three different sides, and odd names."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.layout = read(HERE / "awkward.json")
        shutil.copy(HERE / "floor.obj", self.folder)

    def lack(self, tool):
        """CI sets GARRISON_NO_SKIPS, so that a missing tool cannot pass for a good export."""
        (self.fail if os.environ.get("GARRISON_NO_SKIPS") else self.skipTest)(f"{tool} is not installed")

    def need(self, program):
        if not shutil.which(program):
            self.lack(program)

    def call(self, *command, cwd=None):
        done = subprocess.run(list(map(str, command)), cwd=cwd or self.folder, capture_output=True, timeout=120,
                              encoding="utf-8", errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done

    def export(self, target, folder="out"):
        (self.folder / "keep.json").write_text(json.dumps(self.layout), encoding="utf-8")
        self.call(os.environ["GARRISON"], "export", "keep.json", "--to", target, "-o", folder)
        return self.folder / folder

    def pull(self, target, folder="out"):
        """The changes that it lists, as {(place, field): value}. An entity that is added or removed has no field."""
        done = self.call(os.environ["GARRISON"], "pull", "keep.json", "--from", target, folder, "--json")
        self.layout = read(self.folder / "keep.json")
        return {(change["place"], change["field"]): change["after"] if change["field"] else change["change"]
                for change in json.loads(done.stdout)["changes"]}

    def edit(self):
        """What a designer does between two imports: renames and moves one entity, removes one and adds one."""
        entity(self.layout, "lookout").update(name="sentry", position=[4, 0, -8])
        entity(self.layout, "won")["watch"] = ["sentry"]
        self.layout["entities"].remove(entity(self.layout, "spot"))
        self.layout["entities"].append({"kind": "checkpoint", "name": "new_camp", "position": [1, 0, 1]})

    def assertNear(self, actual, wanted):
        self.assertLess(math.dist(actual, wanted), 1e-3, f"got {actual}, wanted {wanted}")
