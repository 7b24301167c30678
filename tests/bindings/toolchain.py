"""Shared by the tests of the C# binding and the engine layers, which `./dev bindings` runs.

GARRISON is the path of the garrison program, GARRISON_LIBRARY that of libgarrison.so, and GARRISON_PACKAGES the folder
that bindings/pack.py filled. `dotnet` and `mono` are on the PATH.
"""
import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
YARD = HERE / "yard.json"
GARRISON = Path(os.environ["GARRISON"]).resolve()
LIBRARY = Path(os.environ["GARRISON_LIBRARY"]).resolve()
DOTNET = Path(shutil.which("dotnet")).resolve().parent
MONO_LIBRARIES = Path("/usr/lib/mono/4.5")


def package(pattern):
    return max(Path(os.environ["GARRISON_PACKAGES"]).resolve().glob(pattern), key=lambda file: file.stat().st_mtime)


class ToolCase(unittest.TestCase):
    """Works in a folder outside the checkout, which has the runtime export of yard.json."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.level = self.export("runtime") / "layout.garrison-runtime"

    def call(self, *command, **variables):
        done = subprocess.run(list(map(str, command)), cwd=self.folder, capture_output=True, timeout=300,
                              encoding="utf-8", errors="replace",
                              env={**os.environ, **{name: str(value) for name, value in variables.items()}})
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def export(self, target, layout=YARD):
        folder = self.folder / f"{layout.stem}-{target}"
        self.call(GARRISON, "export", layout, "--to", target, "-o", folder)
        return folder

    def hash_of(self, scenario, layout=YARD):
        lines = self.call(GARRISON, "sim", layout, "--scenario", scenario, "--json").splitlines()
        return json.loads(lines[-1])["hash"]

    @contextlib.contextmanager
    def listening(self, run):
        """Gives the address of a `garrison listen`, which must then see one game come and go."""
        with subprocess.Popen([GARRISON, "listen", "-o", run], stdout=subprocess.PIPE, encoding="utf-8") as listener:
            try:
                yield listener.stdout.readline().strip()
                self.assertEqual(listener.wait(30), 0)
            finally:
                listener.kill()

    def compile_csharp(self, runtime, name, sources, *flags):
        """Compiles C# 9 with Roslyn against the libraries of "dotnet" or "mono". Gives the command that runs it."""
        if runtime == "mono":
            references = [MONO_LIBRARIES / f"{library}.dll" for library in ("mscorlib", "System", "System.Core")]
        else:
            references = max(DOTNET.glob("packs/Microsoft.NETCore.App.Ref/*/ref/net*")).glob("*.dll")
            framework = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
            (self.folder / f"{name}.runtimeconfig.json").write_text(
                json.dumps({"runtimeOptions": {"framework": framework, "rollForward": "Major"}}))
        self.call("dotnet", max(DOTNET.glob("sdk/*/Roslyn/bincore/csc.dll")), "-nologo", "-noconfig", "-nostdlib",
                  "-langversion:9", "-unsafe", "-warnaserror", "-warn:9999", "-debug:embedded", f"-out:{name}.dll",
                  *flags, *(f"-r:{file}" for file in references), *sources)
        return [runtime, f"{name}.dll"]
