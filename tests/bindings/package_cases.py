# SPDX-License-Identifier: GPL-3.0-or-later
"""The packages that build-aux/make-packages builds, their linters, and the manual's programs."""
import base64
import json
import os
import re
import shutil
import tarfile
import unittest
import zlib

from drivers import (FOLDER, HERE, NODE_PROJECT, PACKAGES, SOURCE, build_packages, call, command,
                     compile_csharp, list_drivers, load)
from level_cases import event, hold, save, song, tap

JS, CSHARP = SOURCE / "bindings/js", SOURCE / "bindings/csharp"
INSTALLED = NODE_PROJECT / "node_modules/tactus-runtime"
VERSION = re.findall(r'TACTUS_RUNTIME_VERSION "(.*)"',
                     (SOURCE / "src/runtime/tactus.h").read_text())[0]
# Where Debian keeps eslint's own modules. Only Debian's build of Node looks there by itself.
DEBIAN_MODULES = os.environ | {"NODE_PATH": "/usr/share/nodejs:/usr/lib/nodejs"}


def list_declared(header):
    return sorted(re.findall(r"^TACTUS_\w*API\b[^(;]*\b(tactus_\w+) \(",
                             (SOURCE / "src" / header).read_text(), re.MULTILINE))


def find_program(language):
    """The manual's first program in that language."""
    manual = (SOURCE / "docs/embedding.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)[0]


def make_busy_chart(n_notes):
    """A note every 10 ms, so 100 are on the screen. A tenth are holds, and there are events."""
    return save(song(*[hold(i / 100, i / 100 + 0.03, i % 4) if i % 10 == 0 else tap(i / 100, i % 4)
                       for i in range(n_notes)],
                     events=[event(i, "flash") for i in range(n_notes // 100)]))


class PackageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        build_packages()


class Manual(PackageCase):
    def test_the_first_programs_play_the_sample(self):
        for language, name in [("c", "first.c"), ("csharp", "First.cs"), ("js", "first.js")]:
            self.assertLessEqual(find_program(language).count("\n"), 20, language)
            (NODE_PROJECT / name).write_text(find_program(language))
        call("cc", "-Wall", "-Werror", NODE_PROJECT / "first.c", "-I", PACKAGES / "source",
             PACKAGES / "dotnet/libtactus-native.so", "-o", FOLDER / "first")
        outputs = {call(*program, cwd=SOURCE / "charts") for program in [
            [FOLDER / "first"], compile_csharp("First", NODE_PROJECT / "First.cs"),
            ["node", NODE_PROJECT / "first.js"]]}
        self.assertEqual(len(outputs), 1)
        lines = outputs.pop().splitlines()
        self.assertGreater(len(lines), 100)
        self.assertEqual(lines, ["perfect"] * (len(lines) - 1) + [f"combo {len(lines) - 1}"])

    def test_every_package_has_the_library_s_version(self):
        for driver in list_drivers().values():
            self.assertEqual(call(*driver, input="version\nend\n"), f"version\t{VERSION}\nend\n")
        for path in [JS / "package.json", CSHARP / "package.json", CSHARP / "Tactus.Runtime.csproj",
                     SOURCE / "src/runtime/meson.build"]:
            self.assertRegex(path.read_text(), rf"[Vv]ersion\W+{re.escape(VERSION)}\W", path)


class Windows(PackageCase):
    def read_dll(self, path):
        """Gives the names that it exports, and the DLLs that it needs."""
        text = call("x86_64-w64-mingw32-objdump", "-p", PACKAGES / path)
        # Newer versions of objdump print an ordinal and a hint before the name.
        export = r"^\t\[ *\d+\] (?:\+base\[ *\d+\] +[0-9a-f]{4} )?(\w+)$"
        return (sorted(re.findall(export, text, re.MULTILINE)),
                set(re.findall(r"DLL Name: (\S+)", text)) - {"KERNEL32.dll", "msvcrt.dll"})

    def test_the_dlls_export_their_headers(self):
        runtime, loader = list_declared("runtime/tactus.h"), list_declared("loader/tactus-loader.h")
        self.assertGreater(len(loader), 15)
        self.assertEqual(self.read_dll("windows/tactus.dll"), (runtime, set()))
        self.assertEqual(self.read_dll("windows/tactus-loader.dll"), (loader, {"tactus.dll"}))
        self.assertEqual(self.read_dll("dotnet/tactus-native.dll"),
                         (sorted(runtime + loader), set()))

    def test_the_example_links(self):
        folder = PACKAGES / "windows"
        call("x86_64-w64-mingw32-gcc", SOURCE / "examples/game-loop.c", "-I", folder / "include",
             folder / "tactus-loader.lib", "-lpthread", "-o", folder / "game.exe")
        self.assertIn("tactus-loader.dll", self.read_dll("windows/game.exe")[1])


class JavaScript(PackageCase):
    def test_it_is_under_100_kb(self):
        """Both as it is installed, and as the code is once the WebAssembly has been unpacked."""
        self.assertLess(sum(path.stat().st_size for path in INSTALLED.iterdir()), 100_000)
        packed = re.findall(r'deflated = "(.*)"', (INSTALLED / "wasm.js").read_text())[0]
        self.assertLess(len(zlib.decompress(base64.b64decode(packed))) + sum(
            path.stat().st_size for path in JS.glob("*.js")), 100_000)

    def test_eslint(self):
        call("eslint", "--config", JS / ".eslintrc.json", "--env", "node", "--ext", ".js,.mjs",
             "--format", "unix", JS, HERE, cwd=SOURCE, env=DEBIAN_MODULES)

    def test_the_types_fit_the_code(self):
        call("tsc", "--project", JS)

    def test_a_typescript_game_finds_the_installed_types(self):
        (NODE_PROJECT / "game.ts").write_text(
            'import { loadLevel } from "tactus-runtime";\n'
            'const level = await loadLevel("{}", "Hard", { mirror: true });\n'
            "export const combo: number = level.update(0).score.combo;\n"
            '// @ts-expect-error\nawait loadLevel("{}", null, { rules: "quavr" });\n')
        call("tsc", "--strict", "--noEmit", "--skipDefaultLibCheck", "--lib", "es2020", "--target",
             "es2022", "--module", "node16", "game.ts", cwd=NODE_PROJECT)


class CSharp(PackageCase):
    @unittest.skipUnless(shutil.which("gendarme"), "Debian 13 has no Gendarme")
    def test_gendarme(self):
        call("gendarme", "--config", HERE / "gendarme.xml", "--severity", "medium+", "--confidence",
             "normal+", PACKAGES / "dotnet/Tactus.Runtime.dll")

    def test_a_frame_makes_no_garbage(self):
        script = load(make_busy_chart(2000)) + command("benchmark", 1000, 16667)
        # The first run is for the JIT compiler and for the static fields.
        output = call(*build_packages()["C#"], input=script + script + "end\n")
        self.assertRegex(output, r"\Abenchmark.*\nbenchmark\t\d+\t[1-9]\d+\t0\nend\n\Z")

    def test_the_unity_sample_compiles(self):
        for symbols in [], ["-define:UNITY_EDITOR"]:
            compile_csharp("Sample", "-target:library", *symbols, HERE / "UnityApi.cs",
                           CSHARP / "Samples~/LaneGame/LaneGame.cs")

    def test_unity_will_see_every_file(self):
        """In a package that it may not write to, Unity ignores a file that has no .meta file."""
        with tarfile.open(PACKAGES / f"org.tactus.runtime-{VERSION}.tgz") as archive:
            archive.extractall(FOLDER / "unity")
        package = FOLDER / "unity/package"
        self.assertTrue((package / "Plugins/x86_64/tactus-native.dll").exists())
        for sample in json.loads((package / "package.json").read_text())["samples"]:
            self.assertTrue(any((package / sample["path"]).glob("*.cs")))
        shutil.rmtree(package / "Samples~")
        metas = set(package.rglob("*.meta"))
        self.assertEqual({f"{path}.meta" for path in set(package.rglob("*")) - metas},
                         {str(path) for path in metas})
        self.assertEqual(len({re.findall(r"guid: (\w{32})\n", path.read_text())[0]
                              for path in metas}), len(metas))
