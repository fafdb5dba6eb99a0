"""Times the loading of a million edges, as an edge list and as GraphML, against networkx.

    python3 tests/bench/bench-read.py build/src/cli/counterpart-cli

Ours is timed as a whole process, networkx for its call alone. Each figure is the best of the
repeats, in CPU seconds, beside the peak memory of the process.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

MEAN_DEGREE = 10

PEER = """
import json, sys, time, networkx
start = time.process_time()
graph = getattr(networkx, sys.argv[1])(sys.argv[2])
print(json.dumps({"seconds": time.process_time() - start, "edges": graph.number_of_edges()}))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    edges: int


def random_edges(n_edges: int) -> Iterator[tuple[int, int, str]]:
    generator = random.Random(1)
    n_vertices = 2 * n_edges // MEAN_DEGREE
    for _ in range(n_edges):
        source, target = generator.randrange(n_vertices), generator.randrange(n_vertices)
        yield source, target, f"{generator.uniform(0, 10):.4f}"


def edge_list(n_edges: int, weighted: bool) -> Iterator[str]:
    for source, target, weight in random_edges(n_edges):
        yield f"{source} {target} {weight}\n" if weighted else f"{source} {target}\n"


def graphml(n_edges: int, weighted: bool) -> Iterator[str]:
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield '  <key id="d0" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield '  <graph edgedefault="undirected">\n'
    for vertex in range(2 * n_edges // MEAN_DEGREE):
        yield f'    <node id="{vertex}"/>\n'
    for source, target, weight in random_edges(n_edges):
        rest = f'>\n      <data key="d0">{weight}</data>\n    </edge>' if weighted else "/>"
        yield f'    <edge source="{source}" target="{target}"{rest}\n'
    yield "  </graph>\n</graphml>\n"


def run(command: list[str]) -> Run:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    seconds = report.get("seconds", usage.ru_utime + usage.ru_stime)
    return Run(seconds, usage.ru_maxrss / 1024, report["edges"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of counterpart-cli")
    parser.add_argument("--edges", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    cases = [
        ("edge list", edge_list, False, "read_edgelist"),
        ("weighted edge list", edge_list, True, "read_weighted_edgelist"),
        ("GraphML", graphml, False, "read_graphml"),
        ("weighted GraphML", graphml, True, "read_graphml"),
    ]

    print("| File | Counterpart | networkx | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph")
        for title, lines, weighted, function in cases:
            with path.open("w") as file:
                file.writelines(lines(arguments.edges, weighted))
            ours, peer = (
                min(run([*command, str(path)]) for _ in range(arguments.repeats))
                for command in (
                    [arguments.program, "info", "--json"],
                    [sys.executable, "-c", PEER, function],
                )
            )
            # networkx keeps the few parallel edges of a GraphML file.
            assert 0.999 * peer.edges <= ours.edges <= peer.edges
            print(
                f"| {title} | {ours.seconds:.2f} s, {ours.megabytes:.0f} MB "
                f"| {peer.seconds:.2f} s, {peer.megabytes:.0f} MB "
                f"| {peer.seconds / ours.seconds:.1f}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()
