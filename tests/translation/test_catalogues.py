"""Every translation is whole. The arguments are xgettext's; po/list-sources says how to update."""

import configparser
import gettext
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

SOURCE = Path(__file__).resolve().parents[2]
XGETTEXT_ARGUMENTS = sys.argv[1:]
LANGUAGES = re.findall(r"^\w\S*", (SOURCE / "po/LINGUAS").read_text("utf-8"), re.MULTILINE)


def run(*command):
    return subprocess.check_output(command, cwd=SOURCE, encoding="utf-8")


def find_labels(element):
    """The labels with a mnemonic that are shown together: a submenu counts only by its own."""
    for child in element:
        if child.tag == "submenu":
            yield from find_labels(child.findall("attribute"))
        elif child.get("translatable") and "_" in child.text:
            yield child.text
        elif child.tag != "menu":
            yield from find_labels(child)


class Catalogues(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def compile(self, language):
        run("msgfmt", "--check", "-o", self.work / "all.mo", f"po/{language}.po")
        with open(self.work / "all.mo", "rb") as file:
            return gettext.GNUTranslations(file)

    def test_every_catalogue_is_built(self):
        self.assertIn("fr", LANGUAGES)
        self.assertCountEqual(LANGUAGES, [path.stem for path in SOURCE.glob("po/*.po")])

    def test_sources_are_listed(self):
        run("po/list-sources", self.work / "POTFILES")
        self.assertEqual((SOURCE / "po/POTFILES").read_text(), (self.work / "POTFILES").read_text())

    def test_catalogues_are_current(self):
        template, merged = self.work / "template.pot", self.work / "merged.po"

        run("xgettext", *XGETTEXT_ARGUMENTS, "-f", "po/POTFILES", "-o", template)
        for language in LANGUAGES:
            run(
                "msgmerge", "-q", "--no-fuzzy-matching", "-o", merged, f"po/{language}.po", template
            )
            for fault in ("--untranslated", "--only-fuzzy", "--only-obsolete"):
                with self.subTest(language=language, fault=fault):
                    self.assertEqual(run("msgattrib", fault, merged), "")

    def test_options_are_kept(self):
        def options(text):
            return sorted(re.findall(r"--[a-z%][a-z-]*", text))

        for language in LANGUAGES:
            for key, text in self.compile(language)._catalog.items():
                original = key[0] if isinstance(key, tuple) else key
                self.assertEqual(options(text), options(original), text)

    def test_mnemonics_are_unique(self):
        pages = [ElementTree.parse(path).getroot() for path in SOURCE.glob("ui/*.ui")]
        pages += [ElementTree.parse(path).getroot() for path in SOURCE.glob("src/**/*.ui")]
        menus = [menu for page in pages for tag in ("menu", "submenu") for menu in page.iter(tag)]
        groups = pages + [[part for part in menu if part.tag != "attribute"] for menu in menus]

        self.assertTrue(menus)
        for language in LANGUAGES:
            catalogue = self.compile(language)
            for group in groups:
                labels = {catalogue.gettext(label) for label in find_labels(group)}
                letters = {label.partition("_")[2][:1].lower() for label in labels} - {""}
                self.assertEqual(len(letters), len(labels), labels)

    def test_lessons_are_translated(self):
        def placeholders(text):
            return sorted(re.findall(r"\{.*?\}", text))

        lessons = list(SOURCE.glob("data/lessons/*.lesson"))

        self.assertTrue(lessons)
        for path in lessons:
            lesson = configparser.ConfigParser(interpolation=None)
            lesson.read(path, "utf-8")
            for group in lesson.values():
                for key in {"title", "summary", "caption"} & set(group):
                    for language in LANGUAGES:
                        text = group.get(f"{key}[{language}]")
                        self.assertTrue(text, f"{path.name}: [{group.name}] {key}[{language}]")
                        self.assertEqual(placeholders(text), placeholders(group[key]), text)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
