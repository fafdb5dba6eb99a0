"""Under a French locale counterpart-cli speaks French to people, and the same as ever to scripts."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PROGRAM, LOCALES = (Path(argument).resolve() for argument in sys.argv[1:])
ENGLISH = {"LC_ALL": "C.UTF-8"}
FRENCH = {"LC_ALL": "fr_FR.UTF-8", "LOCPATH": str(LOCALES)}
FOLDERS = {"examples": SOURCE / "data/examples", "samples": SOURCE / "tests/io/samples"}

PAIR = "{examples}/meadow.graphml {examples}/reef.graphml --device cpu"
TABLES = "{samples}/town.csv {samples}/town-matrix.csv"
MANY = "{examples}/six-a.dot {examples}/star-a.dot {examples}/gaps-a.dot --device cpu"

# What JSON holds besides data: times, and sentences for people.
NO_DATA = re.compile(rb'"seconds": \{.*?\}|"notes": \[("(\\.|[^"\\])*",? ?)*\]|"device": ".*?"')


def call(line, locale, status=0):
    """Returns what was said on standard error, and all that was printed or written."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [PROGRAM, *(word.format(**FOLDERS) for word in line.split())],
            cwd=folder,
            env=os.environ | {"LANGUAGE": ""} | locale,
            capture_output=True,
            check=False,
        )
        assert done.returncode == status, done.stderr
        outputs = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    outputs["printed"] = done.stdout
    return done.stderr.decode(), {name: NO_DATA.sub(b"", data) for name, data in outputs.items()}


class French(unittest.TestCase):
    def test_help(self):
        self.assertIn("Où calculer", call("match --help", FRENCH)[1]["printed"].decode())

    def test_summary(self):
        self.assertRegex(call(f"match {PAIR}", FRENCH)[0], r"qualité structurelle 0,\d")
        self.assertRegex(call(f"match {PAIR}", ENGLISH)[0], r"structural quality 0\.\d")

    def test_error(self):
        self.assertIn("Impossible d’ouvrir", call("info absent.csv", FRENCH, status=1)[0])

    def test_data_is_the_same(self):
        for line in (
            f"match {PAIR} --noise 0.001 -o pairs.json --scores scores.csv --merged merged.graphml",
            f"match {PAIR} --names",
            f"match {TABLES} --undirected --device cpu --json",
            f"search {MANY}",
            f"search {MANY} --json",
            f"cluster {MANY} --matrix matrix.csv --tree tree.nwk",
            f"cluster {MANY} --json",
            "info {samples}/town.csv --list",
            "generate grid --vertex-values --remove-edges 0.25 -o .",
            "sweep path --vertices 8 --to 0.25 --steps 2 --trials 2 --device cpu",
        ):
            with self.subTest(line):
                english, french = call(line, ENGLISH)[1], call(line, FRENCH)[1]

                self.assertTrue(any(english.values()))
                self.assertEqual(french, english)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
