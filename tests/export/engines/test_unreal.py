"""Unreal itself is not here. The headers are compiled, and the script is run, against stand-ins for it."""
import json
import re
import runpy
import sys
from unittest import mock

from exported import COS, HERE, SIN, ExportCase, entity, read

SCALARS = {"bool": bool, "int32": int, "float": (int, float), "FString": str, "FName": str}


def declared_types(header):
    """Each enum's values, and each struct's members with those that it inherits."""
    enums = re.findall(r"enum class (\w+) : uint8\n{(.*?)}", header, re.S)
    types = {name: re.findall(r"\w+", body) for name, body in enums}
    types.update(FVector=dict.fromkeys("XYZ", "float"), FRotator=dict.fromkeys(("Pitch", "Yaw", "Roll"), "float"))
    for name, base, body in re.findall(r"^struct (\w+)(?: : public (\w+))?\n{(.*?)^};", header, re.S | re.M):
        members = re.findall(r"UPROPERTY.*\n +(\S+) (\w+)", body)
        types[name] = {**types.get(base, {}), **{member: of_type for of_type, member in members}}
    return types


class UnrealTest(ExportCase):
    def check_value(self, value, of_type, types):
        if of_type in SCALARS:
            self.assertIsInstance(value, SCALARS[of_type])
        elif of_type.startswith("TArray<"):
            self.assertIsInstance(value, list)
            for item in value:
                self.check_value(item, of_type[7:-1], types)
        elif isinstance(types[of_type], list):
            self.assertIn(value, types[of_type])
        else:
            self.assertEqual(set(value), set(types[of_type]), of_type)
            for member, member_type in types[of_type].items():
                self.check_value(value[member], member_type, types)

    def stand_in(self, out):
        """A fresh editor, with the classes that the export's headers declare."""
        unreal = type(sys)("unreal")
        exec((HERE / "unreal/unreal.py").read_text(), vars(unreal))
        for name in re.findall(r"class A(\w+) : public AGarrison", (out / "GarrisonActors.h").read_text()):
            setattr(unreal, name, type(name, (unreal.GarrisonEntity,), {}))
        for name in re.findall(r"struct F(\w+)", (out / "GarrisonRows.h").read_text()):
            setattr(unreal, name, type(name, (unreal.Object,), {}))
        for header in out.glob("*.h"):
            name, value = re.search(r'struct F(\w+Stamp).*TEXT\("(\w+)"\)', header.read_text(), re.S).groups()
            setattr(unreal, name, type(name, (unreal.Object,), {"value": value}))
        unreal.GarrisonPlacer.enemy_class = None
        unreal.classes["/Game/Ogre.Ogre_C"] = "the ogre"
        return unreal

    def run_importer(self, out, unreal, warnings=0, script="garrison_import.py"):
        with mock.patch.dict(sys.modules, unreal=unreal), mock.patch.object(sys, "argv", [script]):
            runpy.run_path(str(out / script), run_name="__main__")
        self.assertEqual(len(unreal.warnings), warnings, unreal.warnings)
        return {actor.label: actor for actor in unreal.level}

    def test_the_headers_compile(self):
        self.need("c++")
        out = self.export("unreal")
        included = re.findall(r'#include "(.*)"', "".join(path.read_text() for path in out.glob("*.h")))
        for path in (self.folder / "engine" / name for name in included):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        self.call("c++", "-std=c++17", "-fsyntax-only", "-Wall", "-Wshadow", "-Werror", "-Iengine", "-xc++",
                  "-include", HERE / "unreal/Engine.h.in", "-include", out / "GarrisonActors.h", "/dev/null")

    def test_the_script_knows_every_kind(self):
        out = self.export("unreal")
        kinds = re.search(r"^KINDS = \((.*?)\)", (out / "garrison_import.py").read_text(), re.S | re.M).group(1)
        declared = re.findall(r"class AGarrison(\w+) : public AGarrison", (out / "GarrisonActors.h").read_text())
        self.assertEqual(set(re.findall(r"\w+", kinds)), set(declared) - {"ShapedEntity"})

    def test_every_row_has_exactly_the_members_of_its_struct(self):
        out = self.export("unreal")
        types = declared_types((out / "GarrisonRows.h").read_text())
        for path in out.glob("*.json"):
            struct = next(t for t in (f"FGarrison{path.stem[:end]}Row" for end in (-1, -2, None)) if t in types)
            rows = read(path)
            self.assertTrue(rows, path.name)
            keys = [row.pop("Name").lower() for row in rows]
            self.assertEqual(len(set(keys) - {"none"}), len(rows), keys)
            self.check_value(rows, f"TArray<{struct}>", types)

    def test_a_turned_box_and_a_local_point_land_where_they_were(self):
        out = self.export("unreal")
        hall, ogre = read(out / "Volumes.json")[0], read(out / "EnemyTypes.json")[0]
        self.assertEqual((hall["Rotation"]["Yaw"], hall["Size"]), (60, {"X": 500, "Y": 200, "Z": 300}))
        x, y, z = ogre["TargetPoints"][0].values()
        # Turned by Unreal's yaw of 60, it is where a yaw of 30 turns it for us, with Y and Z swapped.
        self.assertNear((x * SIN - y * COS, x * COS + y * SIN, z), (25 * COS + 50 * SIN, 50 * COS - 25 * SIN, 200))
        self.assertEqual((ogre["Speed"], ogre["AiRange"], ogre["Memory"]), (400, 5000, 5))

    def test_fights_are_in_unreals_units_and_name_its_rows(self):
        out = self.export("unreal")
        lookout, ogre = read(out / "Placers.json")[0], read(out / "EnemyTypes.json")[0]
        rules, abilities = ({row["Name"]: row for row in read(out / name)}[lookout["OnAlert"][0]["With"]]
                            for name in ("AiRules.json", "AbilitySets.json"))
        self.assertEqual(lookout["OnAbility"][0]["Targets"][0]["With"], read(out / "Players.json")[0]["Name"])
        move, (lob, howl) = rules["Moves"][0], abilities["Abilities"]
        self.assertEqual((move["Near"], move["Spots"], move["When"][0]["Name"]), (200, "Cover", "fear"))
        self.assertEqual((lob["ProjectileSpeed"], lob["Next"], howl["Advance"]), (1500, "howl", -100))
        self.assertEqual((ogre["Acceleration"], ogre["WalkSpeed"], ogre["TurnSpeed"]), (800, 150, 540))
        self.assertEqual([stop["Yaw"] for stop in read(out / "Routes.json")[0]["Stops"]], [89, -1])

    def test_a_second_import_moves_adds_and_removes_only_its_own(self):
        out = self.export("unreal")
        unreal = self.stand_in(out)
        unreal.level.append(torch := unreal.Actor())
        first = self.run_importer(out, unreal)
        lookout = first["lookout"]
        self.assertEqual(len(first), len(self.layout["entities"]) + 1)
        self.assertEqual((lookout.location, lookout.rotation), ((300, -700, 0), (0, 0, 60)))
        self.assertEqual(lookout.data["Note"], entity(self.layout, "lookout")["note"])
        self.assertEqual((lookout.links[lookout.data["Volume"]].data["Id"], lookout.enemy_class), ("hall", "the ogre"))

        self.edit()
        unreal.classes["/Game/Gate.Gate_C"] = gate_class = type("Gate", (unreal.Actor,), {})
        (out / "garrison_classes.json").write_text(json.dumps({"Door": "/Game/Gate.Gate_C"}))
        second = self.run_importer(self.export("unreal"), unreal)
        self.assertEqual(set(first) ^ set(second), {"lookout", "sentry", "spot", "new_camp", "Lookout_2", "Lookout"})
        self.assertEqual(len(unreal.level), len(second))
        self.assertIs(second["sentry"], lookout)
        self.assertEqual(lookout.location, (400, -800, 0))
        self.assertIn(torch, unreal.level)
        self.assertIsInstance(second["won"].links["gate"], gate_class)
        self.assertEqual(unreal.assets["/Game/Garrison/keep/Markers"].rows, {})
        self.assertIn("sentry", unreal.assets["/Game/Garrison/keep/Placers"].rows)

    def imported(self):
        out = self.export("unreal")
        unreal = self.stand_in(out)
        return out, unreal, self.run_importer(out, unreal)

    def test_a_duplicate_is_never_taken_for_its_original(self):
        _, unreal, first = self.imported()
        copies = [unreal.duplicate(first[name], f"a copy of {name}") for name in ("lookout", "spot", "gate")]
        first["lookout"].label = "relabelled"
        unreal.level.remove(first["gate"])
        self.edit()
        second = self.run_importer(self.export("unreal"), unreal)
        self.assertIs(second["sentry"], first["lookout"])
        self.assertNotIn(first["spot"], unreal.level)
        self.assertNotIn(second["gate"], copies)
        for name, made in zip(("lookout", "spot", "gate"), copies):
            self.assertIs(second[f"a copy of {name}"], made)
            self.assertEqual(made.tags, [])

    def test_a_duplicated_level_keeps_its_actors(self):
        out, unreal, first = self.imported()
        for actor in unreal.level:
            actor.actor_guid = unreal.Guid()
        self.assertEqual(self.run_importer(out, unreal), first)

    def test_actors_that_the_first_release_placed_are_kept(self):
        out, unreal, first = self.imported()
        for actor in unreal.level:
            actor.tags = actor.tags[:1]
        first["a"] = unreal.duplicate(first["lookout"], "a")
        self.assertEqual(self.run_importer(out, unreal), first)

    def test_actors_in_unloaded_cells_are_loaded_and_not_placed_again(self):
        out = self.export("unreal")
        unreal = self.stand_in(out)
        unreal.classes["/Game/Spot.Spot_C"] = type("Spot", (unreal.Actor,), {"native_class": unreal.Actor})
        (out / "garrison_classes.json").write_text(json.dumps({"Marker": "/Game/Spot.Spot_C"}))
        first = self.run_importer(out, unreal)
        unreal.saved.extend([*unreal.level, rock := type("StaticMeshActor", (unreal.Actor,), {})()])
        unreal.level.clear()
        self.edit()
        second = self.run_importer(self.export("unreal"), unreal)
        self.assertIs(second["sentry"], first["lookout"])
        self.assertEqual([label for label, actor in second.items() if actor not in unreal.saved], ["new_camp"])
        self.assertNotIn("spot", second)
        self.assertNotIn(rock, unreal.level)

    def test_an_actor_that_cannot_be_loaded_stops_the_import(self):
        out, unreal, first = self.imported()
        unreal.saved.extend(unreal.level)
        unreal.level.remove(first["gate"])
        first["gate"].is_in_unloaded_data_layer = True
        with self.assertRaisesRegex(RuntimeError, "placed twice: gate"):
            self.run_importer(out, unreal)
        self.assertEqual(len(unreal.level), len(first) - 1)

    def test_headers_from_another_release_get_a_warning(self):
        out, unreal, _ = self.imported()
        unreal.GarrisonRowsStamp.value = "older"
        del unreal.GarrisonActorsStamp
        self.run_importer(out, unreal, warnings=2)
        self.assertIn("GarrisonRows.h", unreal.warnings[0])
        self.assertIn("GarrisonActors.h", unreal.warnings[1])

    def write_back(self, out, unreal, warnings=0):
        return self.run_importer(out, unreal, warnings, "garrison_write_back.py")

    def test_a_write_back_with_no_edits_changes_no_file(self):
        out, unreal, _ = self.imported()
        before = [path.read_bytes() for path in sorted(out.glob("*.json"))]
        self.write_back(out, unreal)
        self.assertEqual([path.read_bytes() for path in sorted(out.glob("*.json"))], before)

    def test_edits_in_the_level_come_back_and_a_copy_is_not_placed_twice(self):
        out, unreal, first = self.imported()
        twin = unreal.duplicate(first["lookout"], "lookout2")
        twin.location = unreal.Vector(300, -400, 0)
        first["lock"].location, first["lock"].rotation = unreal.Vector(-700, 0, 100), unreal.Rotator(0, 0, 80)
        first["lock"].data["Radius"] = 125.0
        first["hall/1"].scale = unreal.Vector(2, 1, 1)
        first["gate"].label = "the gate"
        unreal.level.remove(first["spot"])
        unreal.assets["/Game/Garrison/keep/EnemyTypes"].rows["big__ogre_"]["Speed"] = 333.3
        for _ in range(2):
            self.write_back(out, unreal)
        self.assertEqual(self.pull("unreal"), {
            ('placer "lookout2"', None): "added", ('marker "spot"', None): "removed",
            ('switch "lock"', "position"): [-7, 1, 0], ('switch "lock"', "yaw"): 10, ('switch "lock"', "radius"): 1.25,
            ('volume "hall/1"', "size"): [2, 3, 10], ('door "the gate"', "name"): "the gate",
            ('enemy_types "big "ogre""', "speed"): 3.333})
        original, copy = entity(self.layout, "lookout"), entity(self.layout, "lookout2")
        self.assertEqual({**copy, "name": "lookout", "id": "lookout"}, {**original, "position": [3, 0, -4]})
        self.assertIs(self.run_importer(self.export("unreal"), unreal)["lookout2"], twin)
        self.assertEqual(len(unreal.level), len(self.layout["entities"]))

    def test_a_write_back_keeps_what_was_exported_since_the_import(self):
        out, unreal, first = self.imported()
        first["lookout"].data["Ready"] = True
        self.edit()
        self.write_back(self.export("unreal"), unreal)
        self.assertEqual(self.pull("unreal"), {('placer "sentry"', "ready"): True})

    def test_a_level_without_the_last_import_is_not_written_back(self):
        out, unreal, _ = self.imported()
        stale = {actor: actor.tags for actor in unreal.level}
        self.edit()
        self.run_importer(self.export("unreal"), unreal)
        for actor, tags in stale.items():
            actor.tags = tags
        self.assertRaisesRegex(RuntimeError, "last import", self.write_back, out, unreal)
        unreal.level.clear()
        self.assertRaisesRegex(RuntimeError, "last import", self.write_back, out, unreal)

    def test_an_actor_that_cannot_be_loaded_is_not_taken_for_deleted(self):
        out, unreal, first = self.imported()
        unreal.saved.extend(unreal.level)
        unreal.level.remove(first["gate"])
        first["gate"].is_in_unloaded_data_layer = True
        self.assertRaisesRegex(RuntimeError, "deleted: gate", self.write_back, out, unreal)
