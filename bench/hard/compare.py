"""Times the hard models beside CP-SAT, each on one core, and prints a table. It needs `pip install ortools`."""

import argparse
import os
import resource
import statistics
import subprocess
from pathlib import Path
from random import Random

import cpsat
from instances import SIZES, Data

PONENS = os.environ.get("PONENS", "target/release/ponens")

# Shorter times count as this, so that trivial instances do not decide the mean.
LEAST_SECONDS = 0.05


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(name: str, data: Data, seconds: float) -> tuple[int | None, float]:
    """As `cpsat.solve`, but the time is that of the whole process."""
    model = Path(__file__).with_name(f"{name}.pl")
    command = [PONENS, str(model), "-g", "read(Data), solve(Data, Answer), print(Answer)", "-t", "halt"]
    started = child_seconds()
    try:
        answer = subprocess.check_output(command, input=f"{data}.", text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return None, seconds
    return int(answer), child_seconds() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help="all, if none is named")
    parser.add_argument("--seeds", type=int, default=2, help="how many instances of each size")
    parser.add_argument("--seconds", type=float, default=20, help="a run that does not end counts as this")
    arguments = parser.parse_args()
    print("| Model | Instances | Ponens solves | CP-SAT solves | × CP-SAT |\n| --- | --- | --- | --- | --- |")
    all_rows = []
    for generate, sizes in SIZES.items():
        name = generate.__name__
        if name in arguments.models or not arguments.models:
            instances = [generate(Random(seed), size) for size in sizes for seed in range(arguments.seeds)]
            rows = [race(name, data, arguments.seconds) for data in instances]
            print_summary(name, rows)
            all_rows += rows
    print_summary("all", all_rows)


def race(name: str, data: Data, seconds: float) -> tuple[bool, bool, float]:
    """Whether Ponens and CP-SAT end, and how many times as fast Ponens is."""
    (ours, our_time), (theirs, their_time) = solve(name, data, seconds), cpsat.solve(name, data, seconds)
    if ours is not None and theirs is not None and ours != theirs:
        raise RuntimeError(f"{name}: {ours}, where CP-SAT has {theirs}, for {data}")
    their_time = seconds if theirs is None else their_time
    return ours is not None, theirs is not None, max(their_time, LEAST_SECONDS) / max(our_time, LEAST_SECONDS)


def print_summary(name: str, rows: list[tuple[bool, bool, float]]) -> None:
    ours, theirs, ratios = zip(*rows)
    print(
        f"| {name} | {len(rows)} | {sum(ours)} | {sum(theirs)} | {statistics.geometric_mean(ratios):.1f} |", flush=True
    )


if __name__ == "__main__":
    main()
