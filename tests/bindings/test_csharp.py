"""The C# binding and its director under .NET and Mono, and the NuGet package."""
import json
import shutil

from toolchain import HERE, LIBRARY, ROOT, YARD, ToolCase, package


class CSharpTest(ToolCase):
    def run_suite(self, runtime):
        patched = json.loads(YARD.read_text(encoding="utf-8"))
        patched["level"]["mesh"] = str(HERE / patched["level"]["mesh"])
        next(entity for entity in patched["entities"] if entity["name"] == "statue")["enemy"] = "raider"
        (self.folder / "patched.json").write_text(json.dumps(patched))
        self.export("runtime", self.folder / "patched.json")
        shutil.copy(LIBRARY, self.folder)
        shutil.copy(ROOT / "core/runtime/include/garrison/garrison.h", self.folder)
        sources = [*ROOT.glob("bindings/csharp/[DL]*/*.cs"), *HERE.glob("csharp/*.cs")]
        program = self.compile_csharp(runtime, "tests", sources, "-nullable")
        with self.listening(self.folder / "linked.garrison-run") as address:
            print(self.call(*program, FIGHT_HASH=self.hash_of("fight"), LISTENER=address), end="")
        for run in ("recorded", "kept", "linked"):
            self.assertEqual(self.hash_of(f"{run}.garrison-run"), self.hash_of("fight"), run)

    def test_under_dotnet(self):
        self.run_suite("dotnet")

    def test_under_mono(self):
        self.run_suite("mono")

    def test_the_installed_package_plays_the_castle_to_the_editors_hash(self):
        castle = ROOT / "resources/sample/castle.json"
        nuget = package("Garrison.Ai.*.nupkg")
        shutil.copytree(HERE / "installed", self.folder / "game")
        self.call("dotnet", "build", "game", "--disable-build-servers", "-o", "built", "--source", nuget.parent,
                  f"-p:GarrisonVersion={nuget.stem.removeprefix('Garrison.Ai.')}", NUGET_PACKAGES=self.folder / "cache")
        played = self.call("dotnet", "built/Fight.dll", self.export("runtime", castle) / self.level.name, "waves")
        self.assertIn(" died", played)
        self.assertEqual(played.splitlines()[-1], self.hash_of("waves", castle))
