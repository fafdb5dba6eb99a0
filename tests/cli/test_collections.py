"""search and cluster, as a script uses them."""

import csv
import json
import os
import pty
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import networkx as nx
import numpy as np
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform

PROGRAM = Path(sys.argv.pop(1)).resolve()

GRAPHS = {
    "=1+1.gml": nx.path_graph(6),
    "clique.gml": nx.complete_graph(6),
    "it's, a ring.gml": nx.cycle_graph(6),
    "path.gml": nx.path_graph(7),
    "wheel.gml": nx.complement(nx.union(nx.path_graph(2), nx.empty_graph(range(2, 6)))),
}
NAMES = [f"g/{name}" for name in GRAPHS]


def read_csv(text):
    return list(csv.DictReader(text.splitlines()))


class Collections(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "g").mkdir()
        for name, graph in GRAPHS.items():
            nx.write_gml(graph, self.folder / "g" / name)
        nx.write_gml(nx.path_graph(6), self.folder / "query.gml")
        (self.folder / "g/bad.gml").write_text("graph [")
        (self.folder / "g/about.txt").write_text("Five graphs\n")

    def call(self, line, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        done = subprocess.run([PROGRAM, *line.split()], cwd=self.folder, check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json(self, line, **options):
        return json.loads(self.call(line + " --json", **options).stdout)

    def test_search(self):
        found = self.json("search query.gml g")
        done = self.call("search query.gml g --top 2")

        self.assertEqual(
            [hit["file"] for hit in found["results"]], [NAMES[i] for i in (0, 2, 3, 4, 1)]
        )
        self.assertEqual(found["results"][0]["similarity"], 1)
        self.assertEqual(found["results"][0]["edges_conserved"], 5)
        self.assertEqual([entry["file"] for entry in found["skipped"]], ["g/bad.gml"])
        self.assertEqual(found["passed_over"], ["g/about.txt"])
        self.assertEqual([row["file"] for row in read_csv(done.stdout)], [NAMES[0], NAMES[2]])
        for part in ("Skipped g/bad.gml", "g/about.txt", "Device: ", "5 compared, 2 listed"):
            self.assertIn(part, done.stderr)
        self.assertEqual(len(self.json("search query.gml g --min-similarity 1")["results"]), 1)
        self.assertEqual(self.call("search query.gml g --quiet").stderr.count("\n"), 1)

    def test_names_stay_text(self):
        (self.folder / NAMES[0]).rename(self.folder / "=1+1.gml")
        for command in ("search query.gml", "cluster"):
            rows = read_csv(self.call(command + " =1+1.gml").stdout)
            self.assertEqual(rows[0]["file"], "'=1+1.gml")

    def test_lists_of_files(self):
        for end in ("\n", " \r\n", "\0"):
            found = self.json("cluster --files-from -", input=end.join(NAMES) + end)
            self.assertEqual(found["graphs"], len(NAMES))

    def test_shards_concatenate(self):
        whole = read_csv(self.call("search query.gml g").stdout)
        for count in (2, 8):
            parts = [self.call(f"search query.gml g --shard {i + 1}/{count}") for i in range(count)]
            self.assertCountEqual(read_csv("".join(part.stdout for part in parts)), whole)

    def test_cluster(self):
        expected = [[NAMES[0], NAMES[2], NAMES[3]], [NAMES[1], NAMES[4]]]
        found = self.json("cluster g --matrix m.npy --tree t.csv")
        tree = linkage(squareform(1 - np.load(self.folder / "m.npy")), "single")
        ours = np.loadtxt(self.folder / "t.csv", delimiter=",", skiprows=1, usecols=range(4))

        self.assertEqual(found["clusters"], expected)
        self.assertAlmostEqual(found["lifetime"], np.diff(tree[:, 2]).max())
        self.assertAlmostEqual(found["tree_weight"], tree[:, 2].sum())
        np.testing.assert_allclose(cophenet(ours), cophenet(tree))
        self.assertEqual(len(self.json("cluster g --groups 3")["clusters"]), 3)
        self.assertEqual(len(self.json("cluster g --min-similarity 0.716")["clusters"]), 4)
        self.assertIn("fewer graphs", self.call("cluster g --groups 9").stderr)

        # What one run leaves in the folder is no graph for the next.
        for _ in range(2):
            rows = read_csv(self.call("cluster g --matrix g/m.csv --tree g/t.csv").stdout)
            self.assertEqual([row["cluster"] for row in rows], list("12112"))

    def test_newick(self):
        nx.write_gml(nx.path_graph(2, nx.DiGraph), self.folder / "it's.gml")
        self.call("cluster query.gml g/path.gml it's.gml --tree t.nwk")
        self.assertEqual(
            (self.folder / "t.nwk").read_text(),
            "('it''s.gml':1.000000000,"
            "('query.gml':0.487377893,'g/path.gml':0.487377893):0.512622107);\n",
        )

    def test_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.call("search query.gml g", stderr=terminal)
        self.assertRegex(os.read(screen, 4096).decode(), r"\[[#-]+\] +\d+%")
        os.close(screen)
        os.close(terminal)

    def test_refusals(self):
        for line, status, part in (
            ("search query.gml", 2, "takes a query"),
            ("cluster", 2, "takes files"),
            ("search query.gml g --shard 0/2", 2, "from 1 to N"),
            ("search query.gml g --shard 3/2", 2, "from 1 to N"),
            ("cluster g --groups 2 --min-similarity 1", 2, "contradict"),
            ("cluster g --on edges", 2, "does not apply"),
            ("cluster g --matrix g/path.gml", 2, "would replace"),
            ("cluster g --tree g/bad.gml", 2, "would replace"),
            ("search g/bad.gml g", 1, "bad.gml"),
            ("search query.gml g --vertex-attr absent", 1, "query.gml has no vertex attribute"),
            ("search query.gml g/bad.gml", 1, "no graph to compare"),
            ("cluster absent", 1, "no graph to compare"),
            ("cluster --files-from absent", 1, "absent"),
        ):
            with self.subTest(line):
                done = self.call(line, status)
                self.assertIn(part, done.stderr)
                self.assertEqual(done.stdout, "")


if __name__ == "__main__":
    unittest.main()
