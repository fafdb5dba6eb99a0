#!/usr/bin/env python3
"""Prints Counterpart's speed beside its peers', as Markdown tables.

Needs GASM-or, networkx, scipy and lapjv from PyPI, and pyopencl for the section `gpu`. Our times
are those of the whole process, the quickest of three, and on the GPU they leave out its start-up.
A peer's time is that of one call."""

import argparse
import itertools
import json
import math
import random
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import assign
import networkx as nx
from peers import gasm_options, run_cli, run_cli_on_files, run_gasm_or, shuffled, weighted

REPEATS = 3
# GASM-or keeps several matrices of edges by edges; past this many cells it is not run.
PEER_CELLS = 1.5e8
# A fresh interpreter starts the program, since a child's peak starts from its parent's.
PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""

Row = assign.Row


@dataclass
class Bench:
    build: Path
    pairs: Path
    molecules: Path
    largest: int
    rng: random.Random

    def random_graph(self, n: int, degree: int = 10, directed: bool = False) -> nx.Graph:
        return nx.gnm_random_graph(n, n * degree // 2, self.rng, directed)

    def copies(self, graph: nx.Graph, keep: float = 1) -> tuple[nx.Graph, nx.Graph]:
        return shuffled(graph, self.rng), shuffled(graph, self.rng, keep=keep)

    def real_pair(self, name: str) -> list[Path]:
        """Its two files, or none without the data."""
        return sorted((self.pairs / name).glob("[ab].graphml*"))

    def engine(self, *arguments: str) -> dict[str, Any]:
        program = self.build / "tests/bench/bench-engine"
        return dict(json.loads(subprocess.check_output([str(program), *arguments])))


def versus(work: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    return work, f"{ours:.3f} s", f"{peer} {theirs:.3f} s", f"{theirs / ours:.1f}×", target


def time_faq(a: nx.Graph, b: nx.Graph) -> float:
    from scipy.optimize import quadratic_assignment

    matrices = nx.to_numpy_array(a), nx.to_numpy_array(b)
    began = time.perf_counter()
    quadratic_assignment(*matrices, method="faq", options={"maximize": True})
    return time.perf_counter() - began


def peak_memory(bench: Bench, n: int, degree: int, directed: bool, method: str) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{name}.graphml" for name in "ab"]
        graphs = bench.copies(bench.random_graph(n, degree, directed), keep=0.95)
        for graph, path in zip(graphs, paths, strict=True):
            nx.write_graphml(graph, path)
        program = bench.build / "src/cli/counterpart-cli"
        command = [str(program), "match", *paths, "--method", method, "--device", "cpu"]
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK_OF_CHILD, *command]))
    work = f"Peak memory, {method}, {n:,} vertices, degree {degree}{', directed' * directed}"
    limit = f"{24 * n * n / 1e6 + 100:.0f} MB"
    return work, f"{peak / 1e6:.0f} MB", "", f"{peak / n / n:.1f} bytes a cell", limit


def cpu_rows(bench: Bench) -> Iterator[Row]:
    options = gasm_options(None, "cpu")
    for directed in (False, True):
        a, b = bench.copies(bench.random_graph(2000, directed=directed))
        ours = run_cli(bench.build, a, b, options, REPEATS).seconds
        work = f"GASM, 2,000 vertices{', directed' * directed}"
        yield versus(work, ours, "GASM-or", run_gasm_or(a, b).seconds, "50×")

    if files := bench.real_pair("yeast-25"):
        run = partial(run_cli_on_files, bench.build, files[0], files[1], ["--device", "cpu"])
        ours = min(run().seconds for _ in range(REPEATS))
        a, b = map(nx.read_graphml, files)
        work = "Default method, yeast-25"
        yield versus(work, ours, "GASM-or", run_gasm_or(a, b).seconds, "10×")
        yield versus(work, ours, "scipy's FAQ", time_faq(a, b), "10×")

    yield from assign.cpu_rows(bench.build)

    yield peak_memory(bench, 4000, 100, True, "gasm")
    yield peak_memory(bench, 4000, 10, False, "refined")

    sizes = bench.largest // 10, bench.largest
    small, large = (
        run_cli(bench.build, *bench.copies(bench.random_graph(n)), options, repeats).seconds
        for n, repeats in zip(sizes, (REPEATS, 1), strict=True)
    )
    work = f"GASM, {sizes[0]:,} then {sizes[1]:,} vertices"
    yield work, f"{small:.3f} s, {large:.2f} s", "", f"{large / small:.0f} times", "150 times"


def gpu_rows(bench: Bench) -> Iterator[Row]:
    step = bench.engine("step", "--opencl", "-n", "16384")
    copies = f"{step['step'] / step['copy']:.1f} copies"
    work = f"One step, 16,384 vertices, {step['device']}"
    yield work, f"{step['step'] * 1e3:.2f} ms", f"copy {step['copy'] * 1e3:.2f} ms", copies, "4"

    ours = bench.engine("match", "--opencl", "-n", "2000")["seconds"]
    run_gasm_or(*bench.copies(bench.random_graph(50)), platform="GPU")
    theirs = run_gasm_or(*bench.copies(bench.random_graph(2000)), platform="GPU").seconds
    yield versus("GASM, 2,000 vertices", ours, "GASM-or's OpenCL", theirs, "200×")

    yield from assign.gpu_rows(bench.build)

    venues = [f"--vertex-attr=venue{k:02}:categorical:0.25" for k in range(1, 18)]
    for name, attributes in (("structure only", []), ("17 attributes", venues)):
        if files := bench.real_pair("acm-dblp"):
            flags = ["--device", "opencl", *attributes]
            report = run_cli_on_files(bench.build, files[0], files[1], flags).report
            phases = ("gasm", "assignment", "refinement", "confidence")
            seconds = sum(report["seconds"][phase] for phase in phases)
            yield f"Default method, acm-dblp, {name}", f"{seconds:.2f} s", "", "", "1.5 s"

    if bench.molecules.is_dir():
        _, seconds = time_cluster(bench, bench.molecules, "refined", "opencl")
        yield "Default method, all pairs of MUTAG molecules", f"{seconds:.2f} s", "", "", "1 s"

    huge = ("match", "--opencl", "-n", "50000", "--repeats", "1")
    for work, flags, target in (
        ("GASM, 50,000 vertices", [], ""),
        ("Default method, 50,000, 5% removed", ["--refined", "--loss", "0.05"], "60 s, 0.95"),
    ):
        run = bench.engine(*huge, *flags)
        yield work, f"{run['seconds']:.1f} s", "", f"{run['accuracy']:.3f} right", target


def varied_rows(bench: Bench) -> Iterator[Row]:
    def grid(n: int) -> nx.Graph:
        return nx.grid_2d_graph(math.isqrt(n), math.isqrt(n))

    def dense(n: int) -> nx.Graph:
        return nx.gnp_random_graph(n // 20 + 19, 0.7, bench.rng)

    families: list[tuple[str, Callable[[int], nx.Graph], str | None, float]] = [
        ("Random", bench.random_graph, None, 1),
        ("Random, directed", partial(bench.random_graph, directed=True), None, 1),
        ("Random, weighted", lambda n: weighted(bench.random_graph(n), bench.rng), "auto", 1),
        ("Random, against half of it", bench.random_graph, None, 0.5),
        ("Scale-free", lambda n: nx.barabasi_albert_graph(n, 3, bench.rng), None, 1),
        ("Grid", grid, None, 1),
        ("Dense", dense, None, 1),
    ]
    for n in (n for n in (20, 200, 2000, 20000) if n <= bench.largest):
        for name, make, rho, keep in families:
            a, b = bench.copies(make(n), keep)
            work = f"{name}, {len(a):,} vertices"
            ours = run_cli(bench.build, a, b, gasm_options(rho, "cpu"), REPEATS if n < 1e4 else 1)
            if len(a.edges) * len(b.edges) > PEER_CELLS:
                yield work, f"{ours.seconds:.3f} s", "too large for GASM-or", "", ""
            else:
                yield versus(work, ours.seconds, "GASM-or", run_gasm_or(a, b, rho).seconds, "")


def time_gasm_or_loop(files: list[Path]) -> float:
    """Over all pairs, with the labels that we use by default."""
    import gasm

    graphs = [nx.read_graphml(file) for file in files]
    labels = [
        gasm.Attribute("element", on="vertex", kind="categorical", rho=0),
        gasm.Attribute("bond", on="edge", kind="categorical", rho="auto"),
    ]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        began = time.perf_counter()
        for a, b in itertools.combinations(graphs, 2):
            gasm.match(a, b, attributes=labels, platform="CPU")
        return time.perf_counter() - began


def time_cluster(bench: Bench, folder: Path, method: str, device: str) -> tuple[float, float]:
    """The whole process, and the matching after the device's start-up."""
    command = [str(bench.build / "src/cli/counterpart-cli"), "cluster", str(folder), "--json"]
    began = time.perf_counter()
    output = subprocess.check_output(
        [*command, "--method", method, "--device", device], stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - began, json.loads(output)["seconds"]["match"]


def write_molecules(bench: Bench, folder: Path) -> None:
    """Of the size of drugs: chains of 20 to 45 atoms, with branches and rings."""
    rng = bench.rng
    for k in range(100):
        graph = nx.Graph()
        for atom in range(rng.randint(20, 45)):
            graph.add_node(atom, element=rng.choice("CCCCCCCNOS"))
            if atom > 0:
                graph.add_edge(atom, max(atom - rng.choice((1, 1, 1, 2, 3)), 0))
            if atom >= 5 and rng.random() < 0.12:
                graph.add_edge(atom, atom - 5)
        for _, _, data in graph.edges(data=True):
            data["bond"] = rng.choice(("single", "single", "double", "aromatic"))
        nx.write_graphml(shuffled(graph, rng), folder / f"{k:03}.graphml")


def collection_rows(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as generated:
        write_molecules(bench, Path(generated))
        for name, folder in (("MUTAG", bench.molecules), ("generated", Path(generated))):
            if not (files := sorted(folder.glob("*.graphml"))):
                continue
            theirs = time_gasm_or_loop(files)
            for method, target in (("gasm", "50×"), ("refined", "5×")):
                ours = min(time_cluster(bench, folder, method, "cpu")[0] for _ in range(REPEATS))
                work = f"All {math.comb(len(files), 2):,} pairs of {name} molecules, {method}"
                yield versus(work, ours, "GASM-or", theirs, target)


def assignment_rows(bench: Bench) -> Iterator[Row]:
    return assign.varied_rows(bench.build)


def main() -> None:
    tables = {
        "cpu": cpu_rows,
        "varied": varied_rows,
        "assignment": assignment_rows,
        "collections": collection_rows,
        "gpu": gpu_rows,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--sections", nargs="+", choices=tables, default=["cpu", "varied"])
    parser.add_argument("--pairs", type=Path, default=Path("../shared/data/pairs"))
    parser.add_argument("--molecules", type=Path, default=Path("../shared/data/molecules"))
    parser.add_argument("--largest", type=int, default=20000, help="vertices, on the CPU")
    arguments = parser.parse_args()
    bench = Bench(
        arguments.build, arguments.pairs, arguments.molecules, arguments.largest, random.Random(1)
    )

    for section in arguments.sections:
        print(f"\n| Work ({section}) | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|")
        for row in tables[section](bench):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
