# SPDX-License-Identifier: GPL-3.0-or-later
import filecmp
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

import project
import tap

CLI = os.environ["TACTUS_CLI"]
EDITOR = Path(CLI).parents[1] / "ui" / "tactus"
LANGUAGES = [path.stem for path in project.files(".po", under="po")]
FORMATS = ["tactus", "midi", "midicsv", "scoredata", "noteeditor", "osu", "osz", "sm", "ssc",
           "chart", "sus", "qua", "qp", "usc", "guitar-midi", "fnf", "fnf-legacy"]
PLACEHOLDER = re.compile(r"(?<!%)%[-+0-9.$]*(l|ll|z)?[sdiufgxc]")


class Entry(NamedTuple):
    """One message of the template."""
    text: str
    has_comment: bool
    has_context: bool

    @staticmethod
    def parse(block):
        source = block[block.index("\nmsgid "):block.index("\nmsgstr")]
        return Entry("".join(re.findall(r'"(.*)"', source)), "#. Translators:" in block,
                     "\nmsgctxt " in block)


class Catalogues(unittest.TestCase):
    def test_potfiles_and_the_template_are_current(self):
        with tempfile.TemporaryDirectory() as folder:
            project.run("build-aux/update-translations", folder)
            for name in ["POTFILES", "tactus.pot"]:
                self.assertTrue(filecmp.cmp(Path(folder, name), project.ROOT / "po" / name, False),
                                f"po/{name} is out of date; run build-aux/update-translations")

    def test_linguas_lists_every_catalogue(self):
        self.assertEqual(project.read("po/LINGUAS").split(), LANGUAGES)

    def test_every_catalogue_is_valid(self):
        for language in LANGUAGES:
            project.run("msgfmt", "--check", "-o", os.devnull, f"po/{language}.po")

    def test_our_own_catalogues_are_complete(self):
        for language in ["de", "ja", "ko", "zh_CN"]:
            project.run("msgcmp", f"po/{language}.po", "po/tactus.pot")


class Template(unittest.TestCase):
    """What a translator needs to know is in the template, without reading the source."""

    def assert_none(self, has_fault):
        text = project.run("msgcat", "--no-wrap", "po/tactus.pot")
        entries = [Entry.parse(block) for block in text.strip().split("\n\n")[1:]]
        self.assertGreater(len(entries), 1000)
        self.assertEqual([entry.text for entry in entries if has_fault(entry)], [])

    def test_every_placeholder_has_a_comment(self):
        # xgettext sees a comment only if it ends on the line just above the string.
        self.assert_none(lambda entry: PLACEHOLDER.search(entry.text) and not entry.has_comment)

    def test_ambiguous_words_have_a_context(self):
        words = "Note Beat Bar Hold Key Lane Snap Play s ms".split()
        self.assert_none(lambda entry: entry.text.replace("_", "") in words
                         and not entry.has_context)

    def test_no_string_is_the_start_or_the_end_of_a_sentence(self):
        self.assert_none(lambda entry: re.search(r"^[,.:;]|[ ,]$", entry.text)
                         and not entry.has_context)

    def test_no_list_is_joined_by_a_fixed_comma(self):
        # These write a file's syntax, or text that is parsed again. The loader is in English.
        exempt = ("yaml-writer.c", "midicsv-row.c", "profile-draft.c", "src/loader/")
        joined = [f"{path}: {line.strip()}" for path in map(str, project.files(".c", under="src"))
                  if not any(part in path for part in exempt)
                  for line in project.read(path).splitlines()
                  if re.search(r'\? ", " : ""[,)]|g_strjoinv? \(", "', line)
                  and "set_quoted" not in line]
        self.assertEqual(joined, [], "use model/wording.h")


class ChoiceOfLanguage(unittest.TestCase):
    """No locale but C.UTF-8 need be installed. From glibc 2.39 on, that takes some care."""

    def ask_for_help(self, program, preference="", **variables):
        with tempfile.TemporaryDirectory() as folder:
            settings = Path(folder, "glib-2.0", "settings", "keyfile")
            settings.parent.mkdir(parents=True)
            settings.write_text(f"[org/tactus/Tactus]\nlanguage='{preference}'\n")
            ours = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": folder, "LANGUAGE": ""}
            return project.run(program, "--help", env=os.environ | ours | variables)

    def test_the_preference_works_in_any_locale(self):
        for locale in ["C", "C.UTF-8"]:
            self.assertIn("Die Version anzeigen", self.ask_for_help(EDITOR, "de", LC_ALL=locale))

    def test_the_preference_outweighs_the_environment(self):
        self.assertIn("显示版本", self.ask_for_help(EDITOR, "zh_CN", LANGUAGE="de"))

    def test_the_environment_counts_without_a_preference(self):
        self.assertIn("Die Version anzeigen", self.ask_for_help(EDITOR, LANGUAGE="de"))
        self.assertIn("Aufruf", self.ask_for_help(CLI, LANGUAGE="de", LC_ALL="C.UTF-8"))

    def test_the_plain_locale_gives_scripts_english(self):
        self.assertIn("Usage", self.ask_for_help(CLI, LANGUAGE="de", LC_ALL="C"))


class DecimalComma(unittest.TestCase):
    """Under German settings messages change, and no byte of a file or of JSON does."""

    def results(self, folder, environment):
        shutil.copytree(project.ROOT / "charts", folder)
        sample = "first-light.tactus.json"
        commands = [["convert", sample, f"out.{name}", "--to", name, "--chart", "Hard"]
                    for name in FORMATS]
        commands += [["convert", f"out.{name}", f"{name}.tactus.json"] for name in FORMATS]
        commands += [["new", "first-light.ogg", "new.json", "--bpm", "127.5", "--offset", "0.25"],
                     ["draft", sample, "d.json", "--name=D", "--density=1.5", "--from=Hard"],
                     ["info", sample, "--json"], ["play", sample, "--json"],
                     ["diff", sample, "d.json", "--json"], ["check", "new.json", "--json"]]
        results = {}
        for command in commands:
            done = subprocess.run([CLI, *command], cwd=folder, env=environment, check=True,
                                  capture_output=True)
            if "--json" in command:
                results[command[0]] = done.stdout
        return results | {path.name: path.read_bytes() for path in folder.glob("*.*")}

    def test_every_file_is_the_same(self):
        with tempfile.TemporaryDirectory() as folder:
            project.run("localedef", "-i", "de_DE", "-f", "UTF-8", Path(folder, "de_DE.UTF-8"))
            plain = os.environ | {"XDG_CACHE_HOME": folder, "XDG_STATE_HOME": folder}
            german = plain | {"LOCPATH": folder, "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}
            told = project.run(CLI, "info", "charts/first-light.tactus.json", env=german)
            self.assertRegex(told, r"\d,\d")
            self.assertIn("Noten", told)
            ours = self.results(Path(folder, "plain"), plain)
            theirs = self.results(Path(folder, "german"), german)
        self.assertEqual([name for name in ours if ours[name] != theirs.get(name)], [])


tap.main()
