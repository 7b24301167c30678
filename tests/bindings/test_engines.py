"""The packages for Unity, Godot and Unreal. No engine is run: the C# is only compiled, against our own stand-ins."""
import json
import shutil

from toolchain import HERE, ToolCase, package


class EnginesTest(ToolCase):
    def unpack(self, pattern):
        shutil.unpack_archive(package(pattern), self.folder / "unpacked")
        return self.folder / "unpacked"

    def test_the_unity_package_compiles_and_each_file_has_its_meta(self):
        root = self.unpack("com.garrison.ai-*.tgz") / "package"
        self.compile_csharp("mono", "unity", [*root.rglob("*.cs"), HERE / "engines/Unity.cs"], "-target:library")
        self.assertRegex(json.loads((root / "package.json").read_text())["version"], r"^\d+\.\d+\.\d+$")
        self.assertTrue((root / "Plugins/linux-x64/libgarrison.so").exists())
        for path in root.rglob("*"):
            self.assertTrue(path.suffix == ".meta" or path.with_name(path.name + ".meta").exists(), path)

    def test_the_godot_addon_compiles(self):
        root = self.unpack("garrison-godot-*.zip") / "addons/garrison"
        self.compile_csharp("dotnet", "godot", [*root.rglob("*.cs"), HERE / "engines/Godot.cs"], "-target:library")
        self.assertTrue((root / "runtimes/linux-x64/native/libgarrison.so").exists())

    def test_the_unreal_plugins_stage_builds_from_the_package_with_unreals_macros(self):
        root = self.unpack("garrison-unreal-*.zip") / "GarrisonAi"
        self.assertEqual(json.loads((root / "GarrisonAi.uplugin").read_text())["Modules"][0]["Name"], "GarrisonAi")
        (self.folder / "main.cpp").write_text(
            '#include "GarrisonStage.h"\nint main() { return garrison_stage::Stage(nullptr).update(1); }')
        self.call("g++", "-std=c++17", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-fno-exceptions", "-fno-rtti",
                  *(f"-D{name}(...)=@" for name in ("check", "ensure", "verify", "TEXT")), "-DPI=@", "main.cpp",
                  f"-I{root}/Source/GarrisonAi/Public", f"-I{root}/ThirdParty/include",
                  root / "ThirdParty/Linux/libgarrison.so")
