#!/usr/bin/env python3
"""Packs the C# binding and the engine layers, each with the C# sources or the C header, and the native libraries."""
import argparse
import ctypes
import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
# For each .NET runtime identifier: Unreal's platform, and Unity's build target, editor system and processor.
UNREAL = {"linux-x64": "Linux", "linux-arm64": "LinuxArm64", "win-x64": "Win64", "osx-arm64": "Mac"}
UNITY = {"linux-x64": ("Linux64", "Linux", "x86_64"), "win-x64": ("Win64", "Windows", "x86_64"),
         "osx-arm64": ("OSXUniversal", "OSX", "ARM64")}
UNITY_PLUGIN = """PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {2}
        DefaultValueInitialized: true
        OS: {1}
  - first:
      Standalone: {0}
    second:
      enabled: 1
      settings:
        CPU: {2}
"""

Libraries = dict[str, Path]


def copy(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, folder)


def copy_csharp(folder: Path) -> None:
    for part in ("Library", "Director"):
        shutil.copytree(HERE / "csharp" / part, folder / part)


def copy_runtimes(libraries: Libraries, folder: Path) -> None:
    for platform, library in libraries.items():
        copy(library, folder / platform / "native")


def set_version(manifest: Path, version: str) -> None:
    manifest.write_text(manifest.read_text().replace("@VERSION@", version))


def nuget(work: Path, libraries: Libraries, version: str, out: Path) -> None:
    copy_runtimes(libraries, work / "runtimes")
    subprocess.run(["dotnet", "pack", HERE / "csharp", "--nologo", "--disable-build-servers", "-v:q", "-o", out,
                    "--artifacts-path", work / "artifacts", f"-p:RestoreSources={work}", f"-p:Version={version}",
                    f"-p:Runtimes={work / 'runtimes'}"], check=True)


def unity(work: Path, libraries: Libraries, version: str, out: Path) -> None:
    package = shutil.copytree(HERE / "unity", work / "package")
    set_version(package / "package.json", version)
    copy_csharp(package / "Runtime")
    for platform in UNITY.keys() & libraries.keys():
        copy(libraries[platform], package / "Plugins" / platform)
    # Unity cannot write into a tarball, and ignores a file with no .meta. Scenes refer to scripts by these ids.
    for path in list(package.rglob("*")):
        name = f"com.garrison.ai/{path.relative_to(package).as_posix()}"
        meta = f"fileFormatVersion: 2\nguid: {hashlib.sha256(name.encode()).hexdigest()[:32]}\n"
        if path.is_dir():
            meta += "folderAsset: yes\n"
        elif path.parent.name in UNITY:
            meta += UNITY_PLUGIN.format(*UNITY[path.parent.name])
        Path(f"{path}.meta").write_text(meta)
    Path(shutil.make_archive(str(out / "unity"), "gztar", work, "package")).replace(
        out / f"com.garrison.ai-{version}.tgz")


def godot(work: Path, libraries: Libraries, version: str, out: Path) -> None:
    addon = shutil.copytree(HERE / "godot", work / "addons/garrison")
    copy_csharp(addon)
    copy_runtimes(libraries, addon / "runtimes")
    shutil.make_archive(str(out / f"garrison-godot-{version}"), "zip", work)


def unreal(work: Path, libraries: Libraries, version: str, out: Path) -> None:
    plugin = shutil.copytree(HERE / "unreal", work / "GarrisonAi", ignore=shutil.ignore_patterns(".*"))
    set_version(plugin / "GarrisonAi.uplugin", version)
    copy(HERE.parent / "core/runtime/include/garrison/garrison.h", plugin / "ThirdParty/include/garrison")
    for platform in UNREAL.keys() & libraries.keys():
        folder = plugin / "ThirdParty" / UNREAL[platform]
        copy(libraries[platform], folder)
        if platform.startswith("win"):
            # MinGW's import library is in the format that Microsoft's linker reads.
            beside = libraries[platform].parent
            imports = [*beside.glob("garrison.lib"), *beside.glob("../lib/*.dll.a")]
            shutil.copy(imports[0], folder / "garrison.lib")
    shutil.make_archive(str(out / f"garrison-unreal-{version}"), "zip", work)


def main() -> None:
    packers = {pack.__name__: pack for pack in (nuget, unity, godot, unreal)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", choices=packers)
    parser.add_argument("-o", "--out", type=Path, required=True)
    parser.add_argument("--library", action="append", required=True, metavar="RID=FILE",
                        help="as in linux-x64=build/lib/libgarrison.so. The first must load here: it gives the version")
    options = parser.parse_args()
    libraries = {platform: Path(file).resolve() for platform, file in (text.split("=", 1) for text in options.library)}
    version_of = ctypes.CDLL(str(next(iter(libraries.values())))).garrison_version
    version_of.restype = ctypes.c_char_p
    options.out.mkdir(parents=True, exist_ok=True)
    for name in options.packages:
        with tempfile.TemporaryDirectory() as work:
            packers[name](Path(work), libraries, version_of().decode(), options.out.resolve())


if __name__ == "__main__":
    main()
