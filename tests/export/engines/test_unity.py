"""Unity itself is not here. Mono compiles the scripts and runs the importer against a stand-in for it."""
from exported import HERE, ExportCase, entity


class UnityTest(ExportCase):
    def run_after_an_edit(self, program):
        self.need("mcs")
        first = self.export("unity", "first")
        self.edit()
        second = self.export("unity", "second")
        self.call("mcs", "-warnaserror", "-define:UNITY_EDITOR", "-out:test.exe", *first.rglob("*.cs"),
                  HERE / "unity/StandIn.cs", HERE / "unity" / program)
        self.call("mono", "test.exe", first / "layout.json", second / "layout.json")

    def test_a_second_import_moves_adds_and_removes_only_its_own(self):
        self.run_after_an_edit("ImportTwice.cs")

    def test_edits_in_the_scene_come_back_and_undo_nothing_exported_since(self):
        self.run_after_an_edit("WriteBack.cs")
        self.assertEqual(self.pull("unity", "second"), {
            ('switch "key (1)"', None): "added", ('nav_link "hop"', None): "removed",
            ('placer "sentry"', "spawn_range"): 12.3, ('placer "sentry"', "volume"): "hall_1",
            ('switch "lock"', "position"): [-7, 1, 0], ('switch "lock"', "yaw"): 10,
            ('volume "hall/1"', "size"): [2, 3, 10], ('destructible "wall"', "size"): [4, 2.7, 1],
            ('door "the gate"', "name"): "the gate", ('enemy_types "big "ogre""', "speed"): 3.333})
        self.assertEqual(entity(self.layout, "key (1)")["position"], [-1.1, 0, 3])

    def test_every_script_compiles_in_a_players_build(self):
        self.need("mcs")
        self.call("mcs", "-warnaserror", "-target:library", "-out:player.dll", *self.export("unity").rglob("*.cs"),
                  HERE / "unity/StandIn.cs")
