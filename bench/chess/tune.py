"""Fits the weights of the chess estimate to the scores of positions, and writes library/chess/weights.pl.

Usage, from the project's root: positions.py 400000 > FILE; tune.py FILE. Needs numpy.

The estimate is linear in its weights. So with a weight of 2^(16 n) for the nth feature, one evaluation by the library
itself gives the counts of all features, as the digits of a large number.
"""

import os
import re
import subprocess
import sys
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

PONENS = os.environ.get("PONENS", "target/release/ponens")
LIBRARY = Path("library/chess")
KINDS = ["pawn", "knight", "bishop", "rook", "queen", "king"]
ROWS = [(kind, rank) for kind in KINDS for rank in range(1, 9) if kind != "pawn" or 1 < rank < 8]
FILES = 4
DIGIT_BITS = 16
# A lead of so much is taken to score 73%.
SCALE = 250.0
# How hard a square's weight is drawn to those of its neighbours, and any other weight to 0.
SMOOTHING, SHRINKING = 1e-4, 2e-5
ROUNDS = 8
HELD_OUT = 10

Array = NDArray[np.float64]

HEADER = """\
% The weights of the estimate, for the opening and for the ending. bench/chess/tune.py writes this file.
%
% A row of placement/4 has a rank, counted from the piece's own side, and the files from the edge to the middle. Each
% other feature adds its pair of weights Count times. It has a predicate of its own, which the compiler puts in line.
"""


def feature_names() -> list[str]:
    source = "".join(path.read_text() for path in LIBRARY.glob("*.pl") if path.name != "weights.pl")
    return sorted(set(re.findall(r"\b(for_[a-z_]+)\(", source)))


def weights_text(names: list[str], early: list[int], late: list[int]) -> str:
    def files(weights: list[int], row: int) -> str:
        return ", ".join(f"{weight:4}" for weight in weights[FILES * row : FILES * (row + 1)])

    rows = [
        f"placement({kind + ',':7} {rank}, files({files(early, row)}), files({files(late, row)}))."
        for row, (kind, rank) in enumerate(ROWS)
    ]
    others = [
        f"{name}(Count, Sum0, Sum) :- Sum is Sum0 + Count * (({early[n]}) << 24 + ({late[n]}))."
        for n, name in enumerate(names, FILES * len(ROWS))
    ]
    return "\n".join([HEADER, *rows, "", *others, ""])


def counts(fens: list[str], names: list[str]) -> Array:
    """A row for each position: its features as they count in the opening, and then as they count in the ending."""
    size = FILES * len(ROWS) + len(names)
    digits = [1 << (DIGIT_BITS * n) for n in range(size)]
    with tempfile.NamedTemporaryFile("w", suffix=".pl") as weights:
        weights.write(weights_text(names, [0] * size, digits))
        weights.flush()
        command = [PONENS, "bench/chess/features.pl", weights.name, "-g", "main", "-t", "halt"]
        output = subprocess.run(command, input="\n".join(fens), stdout=subprocess.PIPE, text=True, check=True).stdout
    middle = 1 << (DIGIT_BITS - 1)
    offset = middle * sum(digits)
    lines = [line.split() for line in output.splitlines()]
    packed = b"".join((int(lead, 16) + offset).to_bytes(size * DIGIT_BITS // 8, "little") for _, lead in lines)
    features = np.frombuffer(packed, "<u2").reshape(-1, size).astype(np.float64) - middle
    phase = np.array([[float(share)] for share, _ in lines])
    return np.hstack([features * phase, features * (1 - phase)])


def penalty(size: int) -> Array:
    matrix = SHRINKING * np.eye(size)
    squares = [(kind, rank, file) for kind, rank in ROWS for file in range(FILES)]
    # The kings' weights could all shift together, so the squares keep a trace of shrinking.
    matrix[: len(squares)] *= 1e-4
    for (one, (kind, rank, file)), (other, (its, row, column)) in combinations(enumerate(squares), 2):
        if kind == its and abs(rank - row) + abs(file - column) == 1:
            matrix[np.ix_([one, other], [one, other])] += SMOOTHING * np.array([[1, -1], [-1, 1]])
    return np.kron(np.eye(2), matrix).astype(np.float64)


def expected(leads: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-leads / SCALE)), dtype=np.float64)


def fitted(features: Array, scores: Array) -> Array:
    """The least squares of the expected results, by the method of Gauss and Newton."""
    weights, stiffness = np.zeros(features.shape[1]), penalty(features.shape[1] // 2)
    for _ in range(ROUNDS):
        guess = expected(features @ weights)
        slopes = features * (guess * (1 - guess) / SCALE)[:, None]
        gradient = slopes.T @ (expected(scores) - guess) - stiffness @ weights
        weights += np.linalg.solve(slopes.T @ slopes + stiffness, gradient)
    return weights


def main(file: str) -> None:
    records = [line.split(";") for line in Path(file).read_text().splitlines()]
    # Endings in which a side has no pawn follow rules of their own.
    records = [record for record in records if {"p", "P"} <= set(record[0].split()[0])]
    names = feature_names()
    features, scores = counts([fen for fen, _ in records], names), np.array([float(score) for _, score in records])
    split = len(records) - len(records) // HELD_OUT
    weights = fitted(features[:split], scores[:split])
    error = np.sqrt(np.mean((expected(features[split:] @ weights) - expected(scores[split:])) ** 2))
    print(f"{split} positions; the error in the expected result of {len(records) - split} others is {error:.4f}")
    early, late = ([round(weight) for weight in half] for half in np.split(weights, 2))
    (LIBRARY / "weights.pl").write_text(weights_text(names, early, late))


if __name__ == "__main__":
    main(*sys.argv[1:])
