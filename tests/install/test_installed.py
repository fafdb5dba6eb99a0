"""Installs a build folder somewhere else, and uses that copy as its users would."""

import csv
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1))
SOURCE = Path(__file__).resolve().parents[2]
APP_ID = "app.counterpart.Counterpart"
DOCUMENT_TYPE = "application/x-counterpart"


def run(*command, **environment):
    """Returns what the command prints. It must succeed, and have nothing to complain of."""
    done = subprocess.run(
        [str(word) for word in command],
        env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""} | environment,
        cwd=WORK,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode or done.stderr:
        raise AssertionError(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def installed(pattern):
    (path,) = (path for path in STAGE.rglob(pattern) if not path.is_dir())
    return path


def setUpModule():
    global WORK, STAGE, CLI, APP, CAFFEINE, THEOBROMINE
    WORK = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    STAGE = WORK / "stage"

    # `ninja uninstall` goes by this log, so an earlier installation keeps it.
    log = BUILD / "meson-logs/install-log.txt"
    earlier = log.read_bytes() if log.exists() else b""
    subprocess.check_call(["meson", "install", "--quiet", "-C", BUILD, "--destdir", STAGE])
    log.write_bytes(earlier)

    CLI, APP = installed("bin/counterpart-cli"), installed("bin/counterpart")
    CAFFEINE, THEOBROMINE = installed("caffeine.graphml"), installed("theobromine.graphml")


def list_options():
    """The long options in each command's help."""
    commands = re.findall(r"^  ([a-z]+) ", run(CLI, "--help"), re.MULTILINE)
    return {
        command: set(
            re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(CLI, command, "--help"), re.MULTILINE)
        )
        for command in commands
    }


class Programs(unittest.TestCase):
    def test_kernels_and_figures(self):
        options = "--json", "--quiet", "--device", "opencl", "--figure", "match.svg"
        result = json.loads(run(CLI, "match", CAFFEINE, THEOBROMINE, *options))

        self.assertEqual((result["edges_conserved"], result["notes"]), (14, []))
        self.assertIn("<svg", (WORK / "match.svg").read_text())

    def test_window_opens(self):
        script = """
            env -u GSETTINGS_SCHEMA_DIR "$@" & trap 'kill $!' EXIT
            timeout 60 xdotool search --sync --onlyvisible --class counterpart
        """
        command = [SOURCE / "tests/app/headless", "sh", "-c", script, "sh", APP, CAFFEINE]

        self.assertRegex(subprocess.check_output(command, text=True), r"^\d+")

    def test_lessons_have_their_graphs(self):
        for original in (SOURCE / "data/lessons").iterdir():
            lesson = installed(original.name)
            graphs = re.findall(r"^[AB]=(.+)", lesson.read_text(), re.MULTILINE)

            self.assertTrue(graphs and all((lesson.parent / name).exists() for name in graphs))

    def test_catalogue_is_found(self):
        words = {APP: "[A [B] | DOCUMENT]", CLI: "Say how a file is read"}
        folder = installed("gschemas.compiled").parents[1] / "locale/eo/LC_MESSAGES"
        locale = {"LOCPATH": str(BUILD / "tests/io"), "LC_ALL": "de_DE.ISO-8859-1"}

        folder.mkdir(parents=True)
        (WORK / "eo.po").write_text(
            "".join(f'msgid "{text}"\nmsgstr "Tradukita"\n' for text in words.values())
        )
        run("msgfmt", "eo.po", "-o", folder / "counterpart.mo")
        for program in words:
            self.assertIn("Tradukita", run(program, "--help", LANGUAGE="eo", **locale))


class Library(unittest.TestCase):
    def test_exports_what_the_header_declares(self):
        declared = set(re.findall(r"\b(counterpart_\w+)\(", installed("counterpart.h").read_text()))
        symbols = run("nm", "-D", "--defined-only", installed("libcounterpart.so.0"))

        self.assertEqual(set(re.findall(r" [^A] (\w+)", symbols)), declared)

    def test_example_in_the_manual(self):
        page = (SOURCE / "docs/library.md").read_text()
        (WORK / "pairs.c").write_text(re.search(r"```c\n(.*?)```", page, re.DOTALL)[1])
        pc_folder = installed("counterpart.pc").parent
        strict = f"-Wall -Werror -Wl,-rpath,{shlex.quote(str(pc_folder.parent))} $LDFLAGS"
        search = f"{pc_folder}:{os.environ.get('PKG_CONFIG_PATH', '')}"

        command = re.search(r"^cc .*", page, re.MULTILINE)[0]
        run("sh", "-c", f"{command} {strict}", PKG_CONFIG_PATH=search)
        rows = csv.DictReader(run(CLI, "match", "--quiet", CAFFEINE, THEOBROMINE).splitlines())
        self.assertEqual(
            run("./pairs", CAFFEINE, THEOBROMINE).splitlines(),
            [f"{row['a']} {row['b']} {float(row['confidence']):.2f}" for row in rows if row["b"]],
        )


class Desktop(unittest.TestCase):
    def test_desktop_file(self):
        path = installed(APP_ID + ".desktop")

        self.assertEqual(run("desktop-file-validate", path), "")
        self.assertIn(f"MimeType={DOCUMENT_TYPE};", path.read_text())

    def test_metainfo(self):
        path = installed(APP_ID + ".metainfo.xml")
        version = run(CLI, "--version").split()[-1]

        run("/usr/bin/appstreamcli", "validate", "--no-net", path)
        self.assertEqual(re.search(r'<release version="(.*?)"', path.read_text())[1], version)
        self.assertTrue(
            (SOURCE / "debian/changelog").read_text().startswith(f"counterpart ({version})")
        )

    def test_icons(self):
        run("xmllint", "--noout", installed(APP_ID + ".svg"), installed(APP_ID + "-symbolic.svg"))

    def test_schema(self):
        run("glib-compile-schemas", "--strict", "--dry-run", installed("*.gschema.xml").parent)

    def test_documents_are_recognised(self):
        mime = installed(APP_ID + ".xml").parents[1]
        data = {"XDG_DATA_DIRS": str(mime.parent)}

        run("update-mime-database", mime, **data)
        run(CLI, "match", "--quiet", CAFFEINE, THEOBROMINE, "--save", "by-content")
        (WORK / "by-name.counterpart").write_text("damaged")
        for name in ("by-content", "by-name.counterpart"):
            self.assertIn(DOCUMENT_TYPE, run("gio", "info", "-a", "standard::*", name, **data))

    def test_translations(self):
        templates = run("xgettext", "-o", "-", *(SOURCE / "data").glob("*.in"))

        for text in ("Graph Matcher", "Counterpart document", "Pin or reject pairs"):
            self.assertIn(f'msgid "{text}', templates)
        for catalogue in (SOURCE / "po").glob("*.po"):
            language = catalogue.stem
            run("msgfmt", "--check", "-o", os.devnull, catalogue)
            installed(f"{language}/LC_MESSAGES/counterpart.mo")
            self.assertIn(f"Comment[{language}]=", installed(APP_ID + ".desktop").read_text())
            for suffix in (".metainfo.xml", ".xml"):
                self.assertIn(f'xml:lang="{language}"', installed(APP_ID + suffix).read_text())


class Help(unittest.TestCase):
    def test_man_pages(self):
        def render(name):
            return run("man", "--warnings", "-l", installed(name), MANWIDTH="80")

        _, *sections = re.split(
            r"^   counterpart-cli ", render("counterpart-cli.1"), flags=re.MULTILINE
        )
        self.assertIn("--help", render("counterpart.1"))
        self.assertEqual(len(sections), len(list_options()))
        for section, (command, options) in zip(sections, list_options().items(), strict=True):
            self.assertTrue(section.startswith(command))
            self.assertLessEqual(options, set(re.findall(r"--[\w-]+", section)))

    def check_completion(self, shell, script):
        def complete(line):
            offers = run(SOURCE / "tests/install" / f"complete.{shell}", installed(script), line)
            return {offer.split()[0] for offer in offers.splitlines()}

        (WORK / "graph.csv").touch()
        self.assertEqual(complete("counterpart-cli "), set(list_options()))
        for command, options in list_options().items():
            self.assertEqual(complete(f"counterpart-cli {command} --"), options)
        self.assertEqual(complete("counterpart-cli match --device "), {"auto", "cpu", "opencl"})
        self.assertEqual(complete("counterpart-cli match --seed "), set())
        self.assertEqual(complete("counterpart-cli match --pins gra"), {"graph.csv"})
        self.assertEqual(complete("counterpart-cli generate gr"), {"graph.csv", "grid"})

    def test_bash(self):
        self.check_completion("bash", "completions/counterpart-cli")

    def test_fish(self):
        self.check_completion("fish", "counterpart-cli.fish")

    def test_zsh(self):
        self.check_completion("zsh", "_counterpart-cli")


if __name__ == "__main__":
    unittest.main()
