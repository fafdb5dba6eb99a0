"""networkx and numpy read what we write, and we read what they write."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import networkx as nx
import numpy as np

PROGRAM = sys.argv.pop(1)


def run(*arguments):
    return json.loads(subprocess.check_output([PROGRAM, *map(str, arguments)]))


def write_json(convert):
    return lambda graph, path: Path(path).write_text(json.dumps(convert(graph)))


def make_graph(n_vertices, n_edges, seed):
    graph = nx.gnm_random_graph(n_vertices, n_edges, seed=seed)
    nx.add_path(graph, range(n_vertices))
    for number, edge in enumerate(graph.edges):
        graph.edges[edge]["weight"] = number + 0.5
    return nx.relabel_nodes(graph, {0: "=1+1", 1: "<b>", 2: "007", 3: "Köln"})


class Peers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def match(self, *options):
        self.a, self.b = make_graph(9, 8, seed=1), make_graph(12, 9, seed=2)
        paths = [self.folder / "a.graphml", self.folder / "b.graphml"]
        nx.write_graphml(self.a, paths[0])
        nx.write_graphml(self.b, paths[1])
        return run("match", *paths, "--json", "--quiet", *options)

    def test_networkx_reads_merged_graph(self):
        result = self.match("--merged", self.folder / "merged.graphml")
        merged = nx.read_graphml(self.folder / "merged.graphml")

        for side, original in (("A", self.a), ("B", self.b)):
            ids = nx.get_node_attributes(merged, side.lower())
            found = {
                frozenset((ids[u], ids[v])): data[f"{side}.weight"]
                for u, v, data in merged.edges(data=True)
                if data["membership"] in ("shared", side)
            }
            expected = {frozenset(map(str, ends)): w for *ends, w in original.edges(data="weight")}
            self.assertEqual(found, expected)
        shared = [mark for *_, mark in merged.edges(data="membership") if mark == "shared"]
        self.assertEqual(len(shared), result["edges_conserved"])

    def test_numpy_reads_scores(self):
        for method in ("gasm", "refined"):
            result = self.match("--method", method, "--scores", self.folder / "scores.npy")
            scores = np.load(self.folder / "scores.npy")
            rows, columns = list(map(str, self.a)), list(map(str, self.b))

            self.assertEqual(scores.shape, (9, 12))
            self.assertAlmostEqual(scores.max(), 1, places=6)
            for pair in result["pairs"]:
                cell = scores[rows.index(pair["a"]), columns.index(pair["b"])]
                self.assertAlmostEqual(cell, pair["score"], places=6)

    def test_we_read_numpy_arrays(self):
        for dtype in ("float64", "float32", "int32", "bool"):
            np.save(self.folder / "given.npy", np.eye(9, 12, k=2, dtype=dtype))
            options = ["--no-structure", "--no-attrs", "--vertex-matrix", self.folder / "given.npy"]
            partners = [pair["b"] for pair in self.match(*options)["pairs"]]
            self.assertEqual(partners, list(map(str, self.b))[2:11])

    def test_we_read_networkx_files(self):
        graph = nx.relabel_nodes(make_graph(40, 60, seed=3), str)
        expected = {frozenset(ends): w for *ends, w in graph.edges(data="weight")}
        writers = {
            "graphml": nx.write_graphml,
            "gexf": nx.write_gexf,
            "gml": nx.write_gml,
            "net": nx.write_pajek,
            "edgelist": nx.write_edgelist,
            "txt.gz": nx.write_weighted_edgelist,
            "json": write_json(nx.node_link_data),
            "adjacency.json": write_json(nx.adjacency_data),
            "cyjs": write_json(nx.cytoscape_data),
        }

        for extension, write in writers.items():
            with self.subTest(extension):
                path = self.folder / f"graph.{extension}"
                write(graph, str(path))
                found = {
                    frozenset((edge["source"], edge["target"])): edge["attributes"]["weight"]
                    for edge in run("info", "--list", path)["edge_list"]
                }
                self.assertEqual(found, expected)

    def test_we_read_graph6_and_sparse6(self):
        path = self.folder / "graph"
        for size in (1, 2, 4, 8, 16, 17, 63, 64):
            for write in (nx.write_graph6, nx.write_sparse6):
                graph = nx.gnp_random_graph(size, 0.2, seed=size)
                write(graph, path=str(path))
                edges = run("info", "--list", path)["edge_list"]
                found = sorted((int(edge["source"]), int(edge["target"])) for edge in edges)
                self.assertEqual(found, sorted(graph.edges))


if __name__ == "__main__":
    unittest.main()
