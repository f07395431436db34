"""Times `conflicting_clues/2` beside `mus` of CPMpy, and prints a table. It needs `pip install cpmpy`."""

import argparse
import multiprocessing
import os
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import cpmpy as cp  # type: ignore[import-not-found, import-untyped, unused-ignore]
from cpmpy.tools.explain import mus  # type: ignore[import-not-found, import-untyped, unused-ignore]
from instances import GENERATORS, Model

PONENS = os.environ.get("PONENS", "target/release/ponens")


def translated(constraint: Sequence[Any], x: list[Any]) -> Any:
    match constraint:
        case ["is", at, value]:
            return x[at] == value
        case ["not_both", first, a, second, b]:
            return (x[first] != a) | (x[second] != b)
        case ["different", members]:
            return cp.AllDifferent([x[at] for at in members])
        case ["at_most", factors, members, limit]:
            return cp.sum([factor * x[at] for factor, at in zip(factors, members, strict=True)]) <= limit
        case ["count", members, value, least, most]:
            count = cp.sum([x[at] == value for at in members])
            return (count >= least) & (count <= most)
        case ["load", weights, members, value, limit]:
            return cp.sum([weight * (x[at] == value) for weight, at in zip(weights, members, strict=True)]) <= limit
        case ["cumulative", members, times, uses, limit]:
            starts = [x[at] for at in members]
            return cp.Cumulative(
                starts, times, [start + it for start, it in zip(starts, times, strict=True)], uses, limit
            )
    raise ValueError(f"unknown constraint {constraint}")


def clues_of(model: Model) -> list[Any]:
    x = [cp.intvar(low, high) for low, high in model.domains]
    return [cp.all([translated(constraint, x) for constraint in clue]) for clue in model.clues]


def their_run(model: Model) -> tuple[int, float]:
    clues = clues_of(model)
    started = time.perf_counter()
    return len(mus(clues)), time.perf_counter() - started


def theirs(model: Model, seconds: float) -> tuple[int | None, float]:
    """The size of its conflict, and the time of `mus` alone."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(their_run, [model]).get(seconds)
        except multiprocessing.TimeoutError:
            return None, seconds


def ours(model: Model, seconds: float) -> tuple[list[int] | None, float]:
    """The clues of its conflict, and the time of the whole process."""
    command = [PONENS, str(Path(__file__).with_name("conflict.pl")), "-g", "main", "-t", "halt"]
    started = time.perf_counter()
    try:
        found = subprocess.check_output(command, input=f"{[model.domains, model.clues]}.", text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return None, seconds
    return [int(line) for line in found.split()], time.perf_counter() - started


def verify(model: Model, conflict: list[int], seconds: float) -> None:
    """CP-SAT must find no solution of the conflict, nor that a clue can be spared."""
    clues = clues_of(model)
    for spared in [None, *conflict]:
        rest = cp.Model([clues[number] for number in conflict if number != spared])
        has_solution = rest.solve(time_limit=seconds)
        if has_solution if spared is None else rest.status().exitstatus.name == "UNSATISFIABLE":
            raise RuntimeError(f"{conflict} is no minimal conflict: see clue {spared}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help="all, if none is named")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=30, help="a run that does not end counts as this")
    parser.add_argument("--verify", action="store_true", help="have CP-SAT check each conflict")
    arguments = parser.parse_args()
    print("| Model | Clues | Ponens's conflict | CPMpy's | × CPMpy |\n| --- | --- | --- | --- | --- |")
    ratios = []
    for generate in GENERATORS:
        if generate.__name__ in arguments.models or not arguments.models:
            model = generate(Random(arguments.seed))
            (conflict, our_time), (size, their_time) = ours(model, arguments.seconds), theirs(model, arguments.seconds)
            if arguments.verify and conflict is not None:
                verify(model, conflict, arguments.seconds)
            ratios.append(their_time / our_time)
            sizes = f"{len(conflict) if conflict else 'no end'} | {size or 'no end'}"
            print(f"| {generate.__name__} | {len(model.clues)} | {sizes} | {ratios[-1]:.1f} |", flush=True)
    print(f"| geometric mean | | | | {statistics.geometric_mean(ratios):.1f} |")


if __name__ == "__main__":
    main()
