"""What the comparisons with other programs share: graphs, and ways to run each program."""

import json
import random
import subprocess
import tempfile
import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx


@dataclass
class Outcome:
    seconds: float
    conserved: int
    report: dict[str, Any]


def shuffled(graph: nx.Graph, rng: random.Random, loss: float = 0, keep: float = 1) -> nx.Graph:
    """A copy in another order of vertices and edges. It has a share `keep` of the vertices, and
    has lost a share `loss` of the edges among them."""
    order = rng.sample(list(graph), round(keep * len(graph)))
    name = {vertex: str(place) for place, vertex in enumerate(order)}
    edges = [(u, v, data) for u, v, data in graph.edges(data=True) if u in name and v in name]
    copy = type(graph)()
    copy.add_nodes_from((name[vertex], graph.nodes[vertex]) for vertex in order)
    for u, v, data in rng.sample(edges, round((1 - loss) * len(edges))):
        copy.add_edge(name[u], name[v], **data)
    return copy


def weighted(graph: nx.Graph, rng: random.Random) -> nx.Graph:
    """Gives each edge a standard normal attribute, `value`."""
    for _, _, data in graph.edges(data=True):
        data["value"] = rng.gauss(0, 1)
    return graph


def run_cli_on_files(build: Path, a: Path, b: Path, options: Sequence[str]) -> Outcome:
    """Times the whole process."""
    command = [str(build / "src/cli/counterpart-cli"), "match", str(a), str(b), "--json", *options]
    began = time.perf_counter()
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if process.returncode != 0:
        raise RuntimeError(process.stderr)
    report = json.loads(process.stdout)
    return Outcome(seconds, report["edges_conserved"], report)


def run_cli(
    build: Path, a: nx.Graph, b: nx.Graph, options: Sequence[str], repeats: int = 1
) -> Outcome:
    """The quickest of some runs on GraphML files."""
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "a.graphml"), Path(folder, "b.graphml")
        nx.write_graphml(a, paths[0])
        nx.write_graphml(b, paths[1])
        runs = [run_cli_on_files(build, *paths, options) for _ in range(repeats)]
    return min(runs, key=lambda outcome: outcome.seconds)


def run_gasm_or(
    a: nx.Graph, b: nx.Graph, rho: float | str | None = None, on: str = "edge", **options: Any
) -> Outcome:
    """Times the call alone. With a rho, `value` on each edge or vertex is a measurable attribute."""
    import gasm

    if rho is not None:
        options["attributes"] = [gasm.Attribute("value", on=on, kind="measurable", rho=rho)]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        began = time.perf_counter()
        matching = gasm.match(a, b, **{"platform": "CPU", **options})
        seconds = time.perf_counter() - began
    partner = dict(matching.matchups)
    conserved = sum(b.has_edge(partner.get(u), partner.get(v)) for u, v in a.edges)
    return Outcome(seconds, conserved, {"partners": partner})


def gasm_options(rho: float | str | None, device: str) -> list[str]:
    """Ours for the same work as run_gasm_or()."""
    attribute = [] if rho is None else ["--edge-attr", f"value:measurable:{rho}"]
    return ["--method", "gasm", "--device", device, *attribute]
