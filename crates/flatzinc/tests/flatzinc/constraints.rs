//! Each constraint has just the solutions that trying every assignment finds.

use crate::{all, run};
use std::collections::BTreeSet;

/// `p`, `q`, `r` and `s` are Booleans, and the other letters are integers.
fn domain(name: char) -> (&'static str, std::ops::RangeInclusive<i64>) {
    match name {
        'p'..='s' => ("bool", 0..=1),
        'a'..='d' => ("0..3", 0..=3),
        _ => ("-3..4", -3..=4),
    }
}

/// `meaning` gets the values of the variables, which have a letter each.
#[track_caller]
fn check<const N: usize>(letters: &str, constraint: &str, meaning: impl Fn([i64; N]) -> bool) {
    let (mut text, mut assignments) = ("var bool: control;\n".to_owned(), vec![vec![]]);
    for (position, name) in letters.chars().enumerate() {
        let (declared, values) = domain(name);
        text += &format!("var {declared}: {name}; var {declared}: shown{position} :: output_var = {name};\n");
        assignments =
            values.flat_map(|last| assignments.iter().map(move |rest| [&rest[..], &[last]].concat())).collect();
    }
    assignments.retain(|values| meaning(values[..].try_into().unwrap()));
    let output = run(&format!("{text}constraint {constraint};\nsolve satisfy;"), &all());
    let value = |line: &str| match line.trim_end_matches(';').split_once(" = ").unwrap().1 {
        "true" => 1,
        "false" => 0,
        number => number.parse().unwrap(),
    };
    let mut parts: Vec<&str> = output.split("----------\n").collect();
    let verdict = parts.pop().unwrap();
    let found: BTreeSet<Vec<i64>> = parts.iter().map(|solution| solution.lines().map(value).collect()).collect();
    assert_eq!(found.len(), parts.len(), "{constraint} repeats a solution");
    assert_eq!(found, assignments.into_iter().collect(), "{constraint}");
    assert_eq!(verdict, if found.is_empty() { "=====UNSATISFIABLE=====\n" } else { "==========\n" }, "{constraint}");
}

/// Checks a constraint that ends in a truth value, with that as a variable and as each constant.
#[track_caller]
fn check_with_result<const N: usize>(letters: &str, start: &str, meaning: impl Fn([i64; N]) -> bool) {
    check(letters, &format!("{start}, true)"), &meaning);
    check(letters, &format!("{start}, false)"), |values| !meaning(values));
    for truth in [false, true] {
        let constraints = format!("{start}, control); constraint bool_eq(control, {truth})");
        check(letters, &constraints, |values| meaning(values) == truth);
    }
}

#[track_caller]
fn check_plain_and_reified<const N: usize>(letters: &str, constraint: &str, meaning: impl Fn([i64; N]) -> bool) {
    check(letters, constraint, &meaning);
    check_with_result(letters, &constraint.strip_suffix(')').unwrap().replacen('(', "_reif(", 1), meaning);
}

#[test]
fn comparisons() {
    check_plain_and_reified("xy", "int_eq(x, y)", |[x, y]| x == y);
    check_plain_and_reified("xy", "int_ne(x, y)", |[x, y]| x != y);
    check_plain_and_reified("xy", "int_le(x, y)", |[x, y]| x <= y);
    check_plain_and_reified("xy", "int_lt(x, y)", |[x, y]| x < y);
    check_plain_and_reified("x", "int_lt(2, x)", |[x]| 2 < x);
    check_plain_and_reified("x", "int_ne(x, x)", |[_]| false);
    check_plain_and_reified("x", "int_le(1, 1)", |[_]| true);
    check_plain_and_reified("x", "set_in(x, {-3, 0, 1, 9})", |[x]| [-3, 0, 1].contains(&x));
    check_plain_and_reified("x", "set_in(x, 1..0)", |[_]| false);
    check_plain_and_reified("x", "set_in(x, 2..infinity)", |[x]| x >= 2);
    check_plain_and_reified("x", "set_in(x, -infinity..-1)", |[x]| x < 0);
    check_plain_and_reified("x", "set_in(2, 1..3)", |[_]| true);
}

#[test]
fn sums() {
    check_plain_and_reified("xy", "int_lin_eq([2, -3, 4], [x, y, 2], 7)", |[x, y]| 2 * x - 3 * y + 8 == 7);
    check_plain_and_reified("xy", "int_lin_ne([1, 1, 1], [x, y, x], 1)", |[x, y]| 2 * x + y != 1);
    check_plain_and_reified("xyz", "int_lin_le([2, -3, 0], [x, y, z], -1)", |[x, y, _]| 2 * x - 3 * y <= -1);
    check_plain_and_reified("x", "int_lin_le([], [], -1)", |[_]| false);
    check("xyz", "int_plus(x, y, z)", |[x, y, z]| x + y == z);
    check("pqx", "bool_lin_eq([2, -1, 1], [p, q, true], x)", |[p, q, x]| 2 * p - q + 1 == x);
    check("pqr", "bool_lin_le([2, 3, 4], [p, q, r], 5)", |[p, q, r]| 2 * p + 3 * q + 4 * r <= 5);
}

#[test]
fn functions() {
    check("xy", "int_abs(x, y)", |[x, y]| x.abs() == y);
    check("xyz", "int_times(x, y, z)", |[x, y, z]| x * y == z);
    check("xyz", "int_div(x, y, z)", |[x, y, z]| x.checked_div(y) == Some(z));
    check("xyz", "int_mod(x, y, z)", |[x, y, z]| x.checked_rem(y) == Some(z));
    check("xyz", "int_min(x, y, z)", |[x, y, z]| x.min(y) == z);
    check("xyz", "int_max(x, y, z)", |[x, y, z]| x.max(y) == z);
    check("xyz", "int_pow(x, y, z)", |[x, y, z]| {
        let power = x.pow(y.unsigned_abs() as u32);
        Some(z) == if y < 0 { 1_i64.checked_div(power) } else { Some(power) }
    });
    check("xy", "int_pow_fixed(x, 2, y)", |[x, y]| x * x == y);
    check("xyaz", "array_int_minimum(z, [x, y, 2, a, x])", |[x, y, a, z]| x.min(y).min(a).min(2) == z);
    check("xyaz", "array_int_maximum(z, [x, y, a])", |[x, y, a, z]| x.max(y).max(a) == z);
    check("xy", "array_int_maximum(y, [x])", |[x, y]| x == y);
}

#[test]
fn logic() {
    check("px", "bool2int(p, x)", |[p, x]| p == x);
    check("pq", "bool_not(p, q)", |[p, q]| p != q);
    check("pq", "bool_xor(p, q)", |[p, q]| p != q);
    check_plain_and_reified("pq", "bool_eq(p, q)", |[p, q]| p == q);
    check_plain_and_reified("pq", "bool_le(p, q)", |[p, q]| p <= q);
    check_plain_and_reified("pq", "bool_lt(p, q)", |[p, q]| p < q);
    check_plain_and_reified("pqr", "bool_clause([p, false], [q, r, true])", |[p, q, r]| p == 1 || q + r < 2);
    check_plain_and_reified("p", "bool_clause([], [])", |[_]| false);
    check_with_result("pq", "bool_and(p, q", |[p, q]| p + q == 2);
    check_with_result("pq", "bool_or(p, q", |[p, q]| p + q > 0);
    check_with_result("pq", "bool_xor(p, q", |[p, q]| p != q);
    check_with_result("pqr", "array_bool_and([p, q, true, r]", |[p, q, r]| p + q + r == 3);
    check_with_result("pqr", "array_bool_or([p, q, r]", |[p, q, r]| p + q + r > 0);
    check_with_result("p", "array_bool_and([]", |[_]| true);
    check("pqrs", "array_bool_xor([p, q, true, r, s])", |[p, q, r, s]| (p + q + r + s) % 2 == 0);
    check("p", "array_bool_xor([])", |[_]| false);
}

#[test]
fn elements() {
    let at = |items: &[i64], index: i64| items.get((index - 1) as usize).copied();
    check("xy", "array_int_element(x, [4, -1, 4], y)", |[x, y]| at(&[4, -1, 4], x) == Some(y));
    check("xp", "array_bool_element(x, [true, false], p)", |[x, p]| at(&[1, 0], x) == Some(p));
    check("xayz", "array_var_int_element(x, [a, 2, y, x], z)", |[x, a, y, z]| at(&[a, 2, y, x], x) == Some(z));
    check("xpqr", "array_var_bool_element(x, [p, true, q], r)", |[x, p, q, r]| at(&[p, 1, q], x) == Some(r));
    check("xy", "array_int_element(x, [], y)", |[_, _]| false);
}

#[test]
fn distinct_values_and_counts() {
    for annotation in ["", ":: domain"] {
        check("abx", &format!("ponens_all_different([a, b, 2, x]) {annotation}"), |[a, b, x]| {
            BTreeSet::from([a, b, 2, x]).len() == 4
        });
    }
    let count = |items: &[i64], value: i64| items.iter().filter(|&&item| item == value).count() as i64;
    check("abx", "ponens_count([a, b, 2, a], 2, x)", |[a, b, x]| count(&[a, b, 2, a], 2) == x);
    check("abyx", "ponens_count([a, b, 2], y, x)", |[a, b, y, x]| count(&[a, b, 2], y) == x);
}

#[test]
fn permutations_with_any_first_index() {
    for first in [-2, 0, 1] {
        check("xyz", &format!("ponens_circuit([x, y, z], {first})"), |values| {
            [[1, 2, 0], [2, 0, 1]].contains(&values.map(|value| value - first))
        });
        check("abxy", &format!("ponens_inverse([a, b], {first}, [x, y], 2)"), |[a, b, x, y]| {
            [[2, 3, 0, 1], [3, 2, 1, 0]].contains(&[a, b, x - first, y - first])
        });
    }
    check("x", "ponens_circuit([x], 1)", |[_]| false);
    check("x", "ponens_circuit([], 1)", |[_]| true);
    check("abx", "ponens_inverse([a, b], 1, [x], 1)", |[_, _, _]| false);
    check("ab", "ponens_inverse([a, b, 2], 0, [a, b, 2], 0)", |[a, b]| a + b == 1);
}

#[test]
fn tables_and_automata() {
    check("xy", "ponens_table([x, y], [1, 2, -3, 4, 9, 0])", |row| [[1, 2], [-3, 4]].contains(&row));
    check("x", "ponens_table([x], [])", |[_]| false);
    // On the labels 0 and 1: no two 1s in a row, and a 1 at the end.
    check("xabc", "ponens_regular([x, a, b, c], 0..1, [1, 2, 1, 0], 1, {2})", |word: [i64; 4]| {
        word.iter().all(|label| (0..=1).contains(label)) && !word.windows(2).any(|pair| pair == [1, 1]) && word[3] == 1
    });
    check("x", "ponens_regular([], 1..1, [2, 2], 1, {2})", |[_]| false);
    check("x", "ponens_regular([], 1..1, [2, 2], 1, 1..2)", |[_]| true);
}

#[test]
fn schedules_and_packings() {
    let are_apart = |start: i64, length: i64, other: i64, other_length: i64| {
        start + length <= other || other + other_length <= start
    };
    check("abx", "ponens_disjunctive([a, b], [x, 2])", |[a, b, x]| x >= 0 && are_apart(a, x, b, 2));
    check("abcd", "ponens_diffn([a, 1], [b, 0], [c, 1], [1, d])", |[a, b, c, d]| {
        are_apart(a, c, 1, 1) || are_apart(b, 1, 0, d)
    });
    check("abcdx", "ponens_cumulative([a, b], [c, 2], [2, d], x)", |[a, b, c, d, x]| {
        (0..6).all(|time| 2 * i64::from((a..a + c).contains(&time)) + d * i64::from((b..b + 2).contains(&time)) <= x)
    });
}
