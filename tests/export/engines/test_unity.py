"""Unity itself is not here. Mono compiles the scripts and runs the importer against a stand-in for it."""
from exported import HERE, ExportCase


class UnityTest(ExportCase):
    def test_a_second_import_moves_adds_and_removes_only_its_own(self):
        self.need("mcs")
        first = self.export("unity", "first")
        self.edit()
        second = self.export("unity", "second")
        self.call("mcs", "-warnaserror", "-define:UNITY_EDITOR", "-out:import.exe", *first.rglob("*.cs"),
                  *HERE.glob("unity/*.cs"))
        self.call("mono", "import.exe", first / "layout.json", second / "layout.json")

    def test_every_script_compiles_in_a_players_build(self):
        self.need("mcs")
        self.call("mcs", "-warnaserror", "-target:library", "-out:player.dll", *self.export("unity").rglob("*.cs"),
                  HERE / "unity/StandIn.cs")
