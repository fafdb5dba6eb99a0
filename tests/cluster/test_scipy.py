"""Single linkage agrees with scipy's, with tied weights and disconnected input too."""

import json
import subprocess
import sys
import unittest

import numpy as np
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import squareform

PROGRAM = sys.argv.pop(1)
FAR = 1000.0  # stands for "no link", which scipy does not take
ANSWERS = 4  # two back ends, dense and sparse


def partition(labels):
    return {frozenset(np.flatnonzero(np.array(labels) == label)) for label in labels}


def make_distances(seed):
    random = np.random.default_rng(seed)
    n = random.integers(2, 40)
    size = n * (n - 1) // 2
    distances = random.random(size) if seed % 3 == 0 else random.integers(0, 1 + seed, size) / 8
    distances[random.random(size) < (0, 0.5, 0.9, 0.96)[seed % 4]] = np.inf
    return distances


class Scipy(unittest.TestCase):
    def check(self, distances, answer):
        tree = linkage(np.minimum(distances, FAR), "single")
        heights = tree[tree[:, 2] < FAR, 2]
        gaps = np.diff(heights)
        cut = heights[np.argmax(gaps)] if gaps.any() else FAR / 2

        self.assertEqual([merge[2] for merge in answer["merges"]], list(heights))
        self.assertAlmostEqual(answer["weight"], heights.sum())
        self.assertEqual(partition(answer["lifetime"]), partition(fcluster(tree, cut, "distance")))
        cuts = [partition(fcluster(tree, height, "distance")) for height in [-1, *heights]]
        for count, groups in enumerate(answer["counts"], 1):
            finest = next((cut for cut in cuts if len(cut) <= count), cuts[-1])
            self.assertEqual(partition(groups), finest)
        if len(heights) == len(tree):
            np.testing.assert_array_equal(
                cophenet(np.array(answer["merges"], float)), cophenet(tree)
            )

    def test_agreement(self):
        cases = [make_distances(seed) for seed in range(48)]
        matrices = [squareform(distances) for distances in cases]
        data = b"".join(np.append(len(matrix), matrix).tobytes() for matrix in matrices)
        lines = subprocess.check_output([PROGRAM], input=data).splitlines()

        self.assertEqual(len(lines), ANSWERS * len(cases))
        for seed, distances in enumerate(cases):
            with self.subTest(seed=seed):
                (answer,) = set(lines[ANSWERS * seed : ANSWERS * (seed + 1)])
                self.check(distances, json.loads(answer))


if __name__ == "__main__":
    unittest.main()
