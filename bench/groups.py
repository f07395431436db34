#!/usr/bin/env python3
"""Checks library(perm_group) against GAP on seeded groups, and sets their CPU times side by side.

Usage: bench/groups.py [SEED [TASK...]]. Needs Debian's gap-core, gap-primgrp, gap-smallgrp and gap-transgrp.
Each time is for a new group, so it includes the stabiliser chain, and the order of each subgroup that is found.
"""

import json
import os
import random
import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

PONENS = os.environ.get("PONENS", "target/release/ponens")
Perm = list[int]  # The images of the points from 0.
Group = list[Perm]


class Task(NamedTuple):
    """Code that takes the group G to a list of Numbers and of subgroups Hs. GAP then checks each H of Ponens."""

    prolog: str
    gap: str
    check: str = "true"


ORDERS = "maplist(group_order, Hs, Numbers)"
TASKS = {
    "order": Task("Hs = [], group_order(G, N), Numbers = [N]", "[Size(G)]"),
    "centre": Task(f"group_centre(G, H), Hs = [H], {ORDERS}", "[Size(Centre(G))]", "H = Centre(G)"),
    "derived": Task(
        f"derived_subgroup(G, H), Hs = [H], {ORDERS}", "[Size(DerivedSubgroup(G))]", "H = DerivedSubgroup(G)"
    ),
    "sylow": Task(
        f"maplist(sylow_subgroup(G), [2, 3, 5], Hs), {ORDERS}",
        "List([2, 3, 5], p -> Size(SylowSubgroup(Recognised(G), p)))",
        "IsSubgroup(G, H)",
    ),
    "classes": Task(
        "Hs = [], conjugacy_classes(G, Cs), findall([N, S], (member(P-S, Cs), perm_order(P, N)), Numbers)",
        "SortedList(List(ConjugacyClasses(Recognised(G)), c -> [Order(Representative(c)), Size(c)]))",
    ),
    "normal": Task(
        f"findall(H, normal_subgroup(H, G), Hs), {ORDERS}",
        "SortedList(List(NormalSubgroups(Recognised(G)), Size))",
        "IsSubgroup(G, H) and IsNormal(G, H)",
    ),
}


def shuffled(count: int) -> Perm:
    return random.sample(range(count), count)


def wreath_element(sizes: list[int]) -> Perm:
    """A random symmetry of a tree with so many branches at each level."""
    if not sizes:
        return [0]
    parts = [wreath_element(sizes[1:]) for _ in range(sizes[0])]
    return [block * len(part) + point for block, part in zip(shuffled(sizes[0]), parts) for point in part]


def subgroup_of_product(trees: list[list[int]]) -> Group:
    group = []
    for _ in range(random.randint(2, 3)):
        perm: Perm = []
        for tree in trees:
            perm += [len(perm) + point for point in wreath_element(tree)]
        group.append(perm)
    return group


def linear_group() -> Group:
    """Two random affine or linear maps of a small vector space."""
    prime, dimension = random.choice([(2, 4), (2, 5), (2, 6), (3, 3), (3, 4), (5, 2), (5, 3), (7, 2), (11, 2)])
    vectors = [[number // prime**place % prime for place in range(dimension)] for number in range(prime**dimension)]
    is_affine = random.random() < 0.5
    group: Group = []
    while len(group) < 2:
        rows = [(random.choice(vectors), random.randrange(prime) * is_affine) for _ in range(dimension)]
        images = [[(sum(a * b for a, b in zip(row, v)) + shift) % prime for row, shift in rows] for v in vectors]
        perm = [vectors.index(image) for image in images]
        if len(set(perm)) == len(perm):
            group.append(perm)
    return group


def cube_group(size: int) -> Group:
    goal = f"cube_group({size}, ['U', 'R', 'F', 'D', 'L', 'B'], group(Ps)), length(I, {6 * size * size})"
    printed = run([PONENS, "-g", f"{goal}, forall((member(P, Ps), perm_images(P, I)), writeln(I))", "-t", "halt"])
    return [[point - 1 for point in json.loads(line)] for line in printed]


def renamed(group: Group) -> Group:
    names = shuffled(len(group[0]))
    return [[names[perm[names.index(point)]] for point in range(len(perm))] for perm in group]


def branches(levels: int, most: int) -> list[int]:
    return [random.randint(2, most) for _ in range(levels)]


FAMILIES: dict[str, tuple[int, Callable[[], Group]]] = {
    "2 to 8 points": (100, lambda: subgroup_of_product([branches(1, 8)])),
    "9 to 20 points": (20, lambda: subgroup_of_product([[random.randint(9, 20)]])),
    "50 points": (5, lambda: subgroup_of_product([[50]])),
    "products": (30, lambda: subgroup_of_product([branches(random.randint(1, 2), 3) for _ in range(3)])),
    "wreaths": (30, lambda: subgroup_of_product([branches(2, 4)])),
    "towers": (20, lambda: subgroup_of_product([random.sample([2, 2, random.randint(2, 3), 2], 4)])),
    "linear": (20, linear_group),
    "2x2x2": (3, lambda: renamed(cube_group(2))),
    "3x3x3": (3, lambda: renamed(cube_group(3))),
}


def run(command: list[str], text: str = "") -> list[str]:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def images(group: Group) -> list[list[int]]:
    return [[point + 1 for point in perm] for perm in group]


def in_ponens(task: Task, group: Group) -> tuple[float, str, str] | None:
    """The milliseconds, the numbers and the subgroups; or None past a limit."""
    goal = f"""
        forall((perm_group([[2, 1]], G), {task.prolog}), true), perm_group({images(group)}, G),
        statistics(cputime, T0), catch(({task.prolog}), error(resource_error(_), _), halt), statistics(cputime, T1),
        findall(Is, (member(group(Ps), Hs), maplist(perm_images, Ps, Is)), Lists),
        T is 1000 * (T1 - T0), maplist(writeln, [T, Numbers, Lists])"""
    lines = run([PONENS, "-g", goal, "-t", "halt"])
    return (float(lines[0]), lines[1], lines[2]) if lines else None


def in_gap(task: Task, cases: list[tuple[Group, str, str]]) -> float:
    """The milliseconds for all, after a round to warm up. It ends the program if an answer differs."""
    script = f"""
        # GAP has far faster methods for these groups, once it is asked whether it has one.
        Recognised := function(G) IsNaturalSymmetricGroup(G); IsNaturalAlternatingGroup(G); return G; end;;
        Make := lists -> Group(List(lists, PermList), ());; Work := G -> {task.gap};;
        Work(Make([[2, 3, 4, 1], [3, 2, 1]]));; Work(Make([[2, 3, 4, 5, 1], [2, 1]]));; spent := 0;;"""
    for group, numbers, subgroups in cases:
        script += f"""
            G := Make({images(group)});; start := Runtime();; numbers := Work(G);; spent := spent + Runtime() - start;;
            Print(numbers = {numbers} and ForAll(List({subgroups}, Make), H -> {task.check}), "\\n");"""
    *verdicts, spent = run(["gap", "-q", "-o", "4g", "--quitonbreak"], script + 'Print(spent, "\\n");')
    for (group, _, _), verdict in zip(cases, verdicts, strict=True):
        if verdict != "true":
            sys.exit(f"GAP disagrees on {task.gap} for {images(group)}")
    return float(spent)


def main() -> None:
    random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    families = {name: [make() for _ in range(count)] for name, (count, make) in FAMILIES.items()}
    print(f"{'task':8} {'groups':15} {'agree':>5} {'refused':>7} {'Ponens ms':>10} {'GAP ms':>8} {'ratio':>6}")
    for name in sys.argv[2:] or TASKS:
        task = TASKS[name]
        for family, groups in families.items():
            answers = [(group, answer) for group in groups if (answer := in_ponens(task, group))]
            ours = sum(answer[0] for _, answer in answers)
            theirs = in_gap(task, [(group, answer[1], answer[2]) for group, answer in answers])
            counts = f"{len(answers):5} {len(groups) - len(answers):7}"
            print(f"{name:8} {family:15} {counts} {ours:10.1f} {theirs:8.0f} {ours / max(theirs, 1):6.2f}", flush=True)


if __name__ == "__main__":
    main()
