#!/usr/bin/env python3
"""Repeats the GASM paper's experiments with `sweep --method gasm`, beside GASM-or on the same pairs.

Needs GASM-or, networkx and matplotlib from PyPI. GASM-or's results are kept in a file, so that a
second run repeats only ours. The exit status is 1 if a mean of ours falls short of GASM-or's better
stopping rule by more than three standard errors."""

import argparse
import csv
import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
from matplotlib.figure import Figure
from peers import run_gasm_or

MEASURES = ("accuracy", "structural_quality")
RULES = ("adaptive", "diameter")

# Means and their standard errors, by measure.
Point = dict[str, tuple[float, float]]


@dataclass
class Experiment:
    title: str
    recipe: str
    vary: str
    span: tuple[float, float, int]
    trials: int
    on: str = ""  # "vertex" or "edge": where the attribute is
    rho: float | None = None


def experiments() -> Iterator[Experiment]:
    yield Experiment("Binary tree", "binary-tree", "depth", (2, 7, 6), 40)
    yield Experiment("Deep binary tree", "binary-tree", "depth", (8, 10, 3), 4)
    yield Experiment("Star of 3 branches", "branched-star", "length", (1, 10, 10), 100)
    yield Experiment("Circular ladder", "circular-ladder", "rungs", (3, 25, 12), 60)
    yield Experiment("ER(20)", "erdos-renyi --vertices 20", "probability", (0, 1, 21), 60)
    sparse = "erdos-renyi --vertices 200"
    removal = "remove-edges", (0, 0.5, 6), 12
    yield Experiment("ER(200)", sparse, "remove-edges", (0, 0.1, 6), 12)
    for on in ("edge", "vertex"):
        for rho in (0, 0.1, 1):
            title = f"ER(200), {on} values, ρ = {rho}"
            yield Experiment(title, f"{sparse} --{on}-values", *removal, on, rho)


def sweep(cli: Path, experiment: Experiment) -> dict[str, Point]:
    first, last, steps = experiment.span
    line = (
        f"sweep {experiment.recipe} --vary {experiment.vary} --from {first} --to {last} "
        f"--steps {steps} --trials {experiment.trials} --method gasm --device cpu"
    )
    if experiment.on:
        line += f" --{experiment.on}-attr value:measurable:{experiment.rho}"
    table = subprocess.check_output([cli, *line.split()], text=True)
    return {
        row[experiment.vary]: {m: (float(row[m]), float(row[f"{m}_error"])) for m in MEASURES}
        for row in csv.DictReader(table.splitlines())
    }


def run_peer(cli: Path, experiment: Experiment, value: str, seed: int) -> dict[str, list[float]]:
    """Both measures under each rule, on the pair that the sweep made with this seed."""
    line = f"generate {experiment.recipe} --{experiment.vary} {value} --seed {seed} --quiet"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_call([cli, *line.split(), "--output", folder])
        a, b = (nx.read_graphml(Path(folder, f"{side}.graphml")) for side in "ab")
        truth = list(csv.DictReader(Path(folder, "truth.csv").read_text().splitlines()))
    n_edges = len(a.edges) + len(b.edges)
    measured = {}
    for rule in RULES:
        outcome = run_gasm_or(a, b, experiment.rho, experiment.on, convergence=rule, seed=seed)
        right = sum(outcome.report["partners"].get(row["a"]) == row["b"] for row in truth)
        # Structural quality, for undirected graphs of one size without loops.
        measured[rule] = [right / len(truth), 2 * outcome.conserved / n_edges if n_edges else 0]
    return measured


def summarize(trials: list[list[float]]) -> Point:
    return {
        measure: (statistics.mean(column), statistics.stdev(column) / math.sqrt(len(column)))
        for measure, column in zip(MEASURES, zip(*trials, strict=True), strict=True)
    }


def measure_peer(cli: Path, experiment: Experiment, value: str, kept: Path) -> dict[str, Point]:
    known = json.loads(kept.read_text()) if kept.exists() else {}
    key = f"{experiment.title} at {value}, {experiment.trials} trials"
    if key not in known:
        trials = [run_peer(cli, experiment, value, 1 + t) for t in range(experiment.trials)]
        known[key] = {rule: summarize([trial[rule] for trial in trials]) for rule in RULES}
        kept.write_text(json.dumps(known))
    by_rule: dict[str, Point] = known[key]
    return by_rule


def compare(ours: tuple[float, float], theirs: tuple[float, float]) -> int:
    """1 if ahead by more than three standard errors, −1 if as far behind, else 0."""
    margin = 3 * math.hypot(ours[1], theirs[1]) + 1e-9
    return (ours[0] > theirs[0] + margin) - (ours[0] < theirs[0] - margin)


def draw(results: list[tuple[Experiment, dict[str, dict[str, Point]]]], path: Path) -> None:
    figure = Figure(figsize=(12, 8.4), layout="constrained")
    panels = figure.subplots(3, 4, sharey=True).flat
    for panel, (experiment, points) in zip(panels, results, strict=True):
        values = [float(value) for value in points]
        for measure, colour in zip(MEASURES, ("#1c71d8", "#c64600"), strict=True):
            for who, style in ("ours", "-"), ("adaptive", "o"), ("diameter", "x"):
                means, errors = zip(*(p[who][measure] for p in points.values()), strict=True)
                name = "Counterpart" if who == "ours" else f"GASM-or, {who}"
                label = f"{measure.replace('_', ' ').capitalize()}: {name}"
                look = {"color": colour, "markerfacecolor": "none", "elinewidth": 0.7}
                panel.errorbar(values, means, errors, fmt=style, label=label, **look)
        panel.set(title=experiment.title, xlabel=experiment.vary, ylim=(-0.03, 1.03))
        panel.locator_params(axis="x", integer=experiment.span[1] > 1, nbins=5)
    figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(path, dpi=100)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--figure", type=Path)
    arguments = parser.parse_args()
    cli = arguments.build / "src/cli/counterpart-cli"
    kept = arguments.build / "gasm-or-experiments.json"
    results = []
    behind = 0

    print("| Experiment | Measure | Ours | GASM-or | Ahead | Level | Behind at |")
    print("|---|---|---|---|---|---|---|")
    for experiment in experiments():
        points = {
            value: {"ours": ours, **measure_peer(cli, experiment, value, kept)}
            for value, ours in sweep(cli, experiment).items()
        }
        results.append((experiment, points))
        for measure in MEASURES:
            pairs = [
                (point["ours"][measure], max(point[rule][measure] for rule in RULES))
                for point in points.values()
            ]
            signs = [compare(*pair) for pair in pairs]
            means = (f"{statistics.mean(pair[side][0] for pair in pairs):.3f}" for side in (0, 1))
            losses = " ".join(value for value, sign in zip(points, signs, strict=True) if sign < 0)
            cells = experiment.title, measure, *means, signs.count(1), signs.count(0), losses
            print("|", " | ".join(map(str, cells)), "|", flush=True)
            behind += signs.count(-1)
    if arguments.figure:
        draw(results, arguments.figure)
    return int(behind > 0)


if __name__ == "__main__":
    sys.exit(main())
