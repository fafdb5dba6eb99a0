#!/usr/bin/env python3
"""Compares the share of edges that GASM conserves with GASM-or's, under both of its stopping rules.

Each graph is matched with a shuffled copy. Needs GASM-or and networkx from PyPI. The exit status is
1 if we fall short of GASM-or's better rule by more than three standard errors."""

import argparse
import math
import random
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import networkx as nx
from peers import gasm_options, run_cli, run_gasm_or, shuffled, weighted


@dataclass
class Case:
    name: str
    make: Callable[[], nx.Graph]
    loss: float = 0
    rho: float | None = None


def branched_star(length: int) -> nx.Graph:
    return nx.Graph((max(u - 3, 0), u) for u in range(1, 3 * length + 1))


def cases(rng: random.Random) -> Iterator[Case]:
    def er(n: int, p: float, directed: bool = False) -> nx.Graph:
        return nx.fast_gnp_random_graph(n, p, rng, directed)

    for depth in (2, 4, 6, 8):
        yield Case(f"binary tree, depth {depth}", partial(nx.balanced_tree, 2, depth))
    yield Case("directed binary tree, depth 5", partial(nx.balanced_tree, 2, 5, nx.DiGraph))
    for length in (1, 3, 6, 10):
        yield Case(f"star of 3 paths of {length}", partial(branched_star, length))
    for rungs in (3, 5, 10, 25):
        yield Case(f"circular ladder of {rungs}", partial(nx.circular_ladder_graph, rungs))
    for n in (20, 85):
        yield Case(f"path of {n}", partial(nx.path_graph, n))
    yield Case("complement of a path of 40", lambda: nx.complement(nx.path_graph(40)))
    yield Case("grid of 8 by 8", partial(nx.grid_2d_graph, 8, 8))
    yield Case("random tree of 200", lambda: nx.random_labeled_tree(200, seed=rng))
    yield Case("scale-free, 300", partial(nx.barabasi_albert_graph, 300, 2, rng))
    yield Case(
        "path of 12 beside a hub of 200",
        lambda: nx.disjoint_union(nx.star_graph(200), nx.path_graph(12)),
    )
    for p in (0.05, 0.1, 0.2, 0.5, 0.8, 0.9, 0.95):
        yield Case(f"ER(20, {p})", partial(er, 20, p))
    for p in (0.03, 0.1, 0.95):
        yield Case(f"directed ER(20, {p})", partial(er, 20, p, True))
    yield Case("ER(50, 0.5)", partial(er, 50, 0.5))
    sparse = partial(er, 200, math.log(200) / 200)
    yield Case("ER(200), 5% removed", sparse, 0.05)
    for rho in (0, 0.1, 1):
        yield Case(f"ER(200), 25% removed, ρ = {rho}", lambda: weighted(sparse(), rng), 0.25, rho)


def shares(case: Case, rng: random.Random, build: Path, device: str) -> list[float]:
    """Ours, then GASM-or's adaptive and diameter rules, on one pair."""
    graph = case.make()
    a, b = shuffled(graph, rng), shuffled(graph, rng, case.loss)
    seed = rng.randrange(1 << 30)
    outcomes = [run_cli(build, a, b, [*gasm_options(case.rho, device), "--seed", str(seed)])]
    for rule in ("adaptive", "diameter"):
        outcomes.append(run_gasm_or(a, b, case.rho, convergence=rule, seed=seed))
    return [outcome.conserved / len(b.edges) if b.edges else 1 for outcome in outcomes]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--shuffles", type=int, default=40)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--only", default="", help="the cases whose name holds this text")
    arguments = parser.parse_args()
    rng = random.Random(1)
    behind = 0

    print("| Graph | Ours | GASM-or, adaptive | GASM-or, diameter | Standard error |")
    print("|---|---|---|---|---|")
    for case in cases(rng):
        if arguments.only not in case.name:
            continue
        trials = [
            shares(case, rng, arguments.build, arguments.device) for _ in range(arguments.shuffles)
        ]
        means = [statistics.mean(column) for column in zip(*trials, strict=True)]
        rival = 1 if means[1] > means[2] else 2
        error = statistics.stdev(row[0] - row[rival] for row in trials) / math.sqrt(len(trials))
        behind += means[0] < means[rival] - 3 * error
        print(f"| {case.name} |", *(f"{x:.3f} |" for x in (*means, error)), flush=True)
    return int(behind > 0)


if __name__ == "__main__":
    sys.exit(main())
