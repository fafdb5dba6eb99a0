#!/usr/bin/env python3
"""Prints the assignment's speed beside scipy's and lapjv's, as a Markdown table.

All three get the same matrix. Our time is the quickest of three calls; a peer's is one call, or
the quickest of three if that takes under a second. A total below a peer's is an error."""

import argparse
import math
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

Matrix = NDArray[np.float64]
Row = tuple[str, str, str, str, str]

TARGETS = [
    ("gasm-undirected", 2000, 2000, "100× scipy"),
    ("gasm-directed", 2000, 2000, "100× scipy"),
    ("gasm-attribute", 2000, 2000, "100× scipy"),
    ("uniform", 4000, 4000, "1× lapjv"),
]
VARIED = [
    ("gasm-undirected", 20, 20, ""),
    ("gasm-directed", 200, 200, ""),
    ("gasm-undirected", 500, 4000, ""),
    ("gasm-directed", 4000, 500, ""),
    ("gasm-scale-free", 2000, 2000, ""),
    ("gasm-directed-scale-free", 2000, 2000, ""),
    ("gasm-grid-copy", 2000, 2000, ""),
    ("gasm-tree-copy", 2000, 2000, ""),
    ("tied-blocks", 2000, 2000, ""),
    ("distance", 2000, 2000, ""),
    ("belief", 2000, 2000, ""),
]
GPU_KINDS = ["gasm-undirected", "gasm-directed", "gasm-attribute", "uniform"]


def run_ours(build: Path, kind: str, *options: str) -> tuple[str, float, float]:
    """The device's name, the seconds and the total score."""
    command = [str(build / "tests/bench/bench-assign"), kind, *options]
    device, result = subprocess.check_output(command, text=True).splitlines()
    _, _, seconds, total, _ = result.split()
    return device.removeprefix("# "), float(seconds), float(total)


def with_scipy(costs: Matrix) -> float:
    return float(costs[linear_sum_assignment(costs)].sum())


def with_lapjv(costs: Matrix) -> float:
    from lapjv import lapjv  # only here, since the GPU's rows do without it

    columns = lapjv(costs, force_doubles=True)[0]
    return float(costs[np.arange(len(costs)), columns].sum())


def time_peer(solve: Callable[[Matrix], float], costs: Matrix, our_total: float) -> float:
    best = math.inf
    for _ in range(3):
        began = time.perf_counter()
        total = -solve(costs)
        best = min(best, time.perf_counter() - began)
        if total > our_total + 1e-12 * abs(total):
            raise RuntimeError(f"a peer's total of {total} beats our {our_total}")
        if best > 1:
            break
    return best


def compare(build: Path, cases: list[tuple[str, int, int, str]]) -> Iterator[Row]:
    for kind, rows, columns, target in cases:
        with tempfile.NamedTemporaryFile() as file:
            _, ours, total = run_ours(
                build, kind, "-n", str(rows), "-m", str(columns), "--save", file.name
            )
            costs = -np.fromfile(file.name).reshape(rows, columns)
        # lapjv takes only square matrices, and stalls on GASM's.
        peers = {"scipy": with_scipy} | ({"lapjv": with_lapjv} if kind == "uniform" else {})
        for name, solve in peers.items():
            theirs = time_peer(solve, costs, total)
            yield (
                f"Assignment, {kind}, {rows:,} × {columns:,}",
                f"{ours:.3g} s",
                f"{name} {theirs:.3g} s",
                f"{theirs / ours:.1f}×",
                target if name in target else "",
            )


def cpu_rows(build: Path) -> Iterator[Row]:
    return compare(build, TARGETS)


def varied_rows(build: Path) -> Iterator[Row]:
    return compare(build, VARIED)


def gpu_rows(build: Path) -> Iterator[Row]:
    for kind in GPU_KINDS:
        device, ours, _ = run_ours(build, kind, "--opencl", "-n", "10000")
        yield f"Assignment, {kind}, 10,000 × 10,000, {device}", f"{ours:.3g} s", "", "", "0.22 s"


def main() -> None:
    tables = {"cpu": cpu_rows, "varied": varied_rows, "gpu": gpu_rows}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("sections", nargs="+", choices=tables)
    arguments = parser.parse_args()

    print("| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|")
    for section in arguments.sections:
        for row in tables[section](arguments.build):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
