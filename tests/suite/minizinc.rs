//! `ponens minizinc`, by itself and under MiniZinc.

use crate::{assert_has, program, run_with};
use std::path::Path;
use std::process::{Command, Output};

/// Pigeons in holes, with as few in one hole as can be. A solution is quick to find, and its proof is out of reach.
fn crowded_pigeons() -> String {
    const HOLES: usize = 40;
    let mut text = "var 0..1: crowded :: output_var;\n".to_owned();
    for pigeon in 0..=HOLES {
        text += &format!("var 1..{HOLES}: p{pigeon};\n");
        for other in 0..pigeon {
            let shared = format!("shared_{pigeon}_{other}");
            text += &format!("var bool: {shared}; constraint int_eq_reif(p{pigeon}, p{other}, {shared});\n");
            text += &format!("constraint int_le({shared}, crowded);\n");
        }
    }
    text + "solve :: int_search([crowded], input_order, indomain_max, complete) minimize crowded;\n"
}

#[test]
fn a_time_limit_gives_the_best_so_far() {
    let run = run_with(&[], &["minizinc", "solve", "-t", "3000", "-"], &crowded_pigeons());
    assert_eq!((&*run.out, &*run.err, run.status), ("crowded = 1;\n----------\n", "", Some(0)));
}

#[test]
fn a_count_of_zero_is_no_limit_and_a_seed_may_be_negative() {
    let model = "var 1..2: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete) satisfy;";
    let run = run_with(&[], &["minizinc", "solve", "-n", "0", "-r", "-5", "-"], model);
    assert_eq!(run.out, "x = 1;\n----------\nx = 2;\n----------\n==========\n");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_search_cleanly() {
    use nix::sys::signal::{Signal, kill};
    use std::io::{Read, Write};
    use std::process::Stdio;

    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let mut command = Command::new(program::path());
        command.args(["minizinc", "solve", "-i", "-s", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(crowded_pigeons().as_bytes()).unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; "crowded = 1;".len()]).unwrap();
        kill(nix::unistd::Pid::from_raw(child.id() as i32), signal).unwrap();
        let Output { status, stdout, .. } = child.wait_with_output().unwrap();
        assert!(status.success());
        assert_has(&String::from_utf8(stdout).unwrap(), "----------\n%%%mzn-stat: ");
    }
}

#[test]
fn a_fault_names_its_file_and_place() {
    let run = run_with(&[("m.fzn", b"% caf\xe9\nvar 1..3 x;")], &["minizinc", "solve", "m.fzn"], "");
    assert_eq!((&*run.err, run.status), ("m.fzn:2:10: expected `:`, but found `x`\n", Some(2)));
}

/// A home folder in which Ponens is installed.
fn installed() -> tempfile::TempDir {
    let home = tempfile::Builder::new().prefix("a home ").tempdir().unwrap();
    let output = Command::new(program::path()).args(["minizinc", "install"]).env("HOME", home.path()).output().unwrap();
    assert!(output.status.success());
    home
}

fn minizinc(home: &Path, model: &str, flags: &[&str]) -> Output {
    std::fs::write(home.join("model.mzn"), format!("include \"globals.mzn\";\n{model}")).unwrap();
    let mut command = Command::new("minizinc");
    command.args(["--solver", "ponens", "model.mzn"]).args(flags).env("HOME", home).current_dir(home).output().unwrap()
}

const VARIABLES: &str = "array [0..3] of var 0..3: x; var 0..2: n;";
const ASSIGNMENTS: usize = 4 * 4 * 4 * 4 * 3;

/// Each global, with the constraint that it becomes.
const GLOBALS: &[(&str, &str)] = &[
    ("all_different(x) :: domain", "):: domain"),
    ("circuit(x)", "ponens_circuit"),
    ("count(x, 2, n)", "ponens_count"),
    ("count(x, n, 2)", "ponens_count"),
    ("cumulative(array1d(x), [2, n, 1, 2], [1, 2, n, 1], 3)", "ponens_cumulative"),
    ("diffn([x[0], x[1]], [x[2], x[3]], [n, 2], [3, n])", "ponens_diffn"),
    ("disjunctive(array1d(x), [2, n, 1, 0])", "ponens_disjunctive"),
    ("disjunctive_strict(array1d(x), [2, n, 1, 0])", "ponens_disjunctive"),
    ("global_cardinality(x, [3, 1], [n, 1])", "ponens_count"),
    ("global_cardinality(x, [0, 1, 2, 3], [n, 1, 0, n + 1])", "ponens_count"),
    ("global_cardinality(x, [3, 1], [0, 2], [1, 9])", "ponens_count"),
    ("global_cardinality_closed(x, [3, 1, 0], [n, 1, 2])", "ponens_count"),
    ("global_cardinality_closed(x, [3, 1], [0, 2], [1, 3])", "ponens_count"),
    ("inverse(array1d(2..3, [x[0], x[1]]), array1d(0..1, [x[2], x[3]]))", "ponens_inverse"),
    ("regular(x, 2, 2, [| 1, 2 | 1, 0 |], 1, {2})", "ponens_regular"),
    ("regular(x, 2, 0..1, array2d(1..2, 0..1, [1, 2, 1, 0]), 1, {2})", "ponens_regular"),
    ("table([x[0], x[1], n], [| 1, 2, 0 | 3, 3, 1 |])", "ponens_table"),
    ("table([x[0] > 1, n = 0], [| true, false | false, true |])", "ponens_table"),
    ("max(x) = min(x) + n", "array_int_maximum"),
    ("x[n] = 2", "array_var_int_element"),
];

/// MiniZinc has no reified form of these.
fn can_be_reified(global: &str) -> bool {
    !["circuit", "table([x[0] > 1"].iter().any(|start| global.starts_with(start))
}

#[test]
#[ignore = "needs MiniZinc"]
fn the_library_agrees_with_the_decompositions_of_minizinc() {
    let home = installed();
    let output = |model: &str, flags: &[&str]| {
        let Output { status, stdout, stderr } = minizinc(home.path(), model, flags);
        assert!(status.success(), "{model}\n{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    };
    let solutions = |model: &str, flags: &[&str]| {
        let text = output(model, flags);
        let mut solutions: Vec<String> = text.split("----------\n").map(String::from).collect();
        assert_eq!(solutions.pop().unwrap(), "==========\n", "{model}");
        solutions.sort();
        solutions
    };
    for (global, native) in GLOBALS {
        let model = format!("{VARIABLES} constraint {global};");
        assert_has(&output(&model, &["-c", "--output-fzn-to-stdout", "--no-output-ozn"]), native);
        let expected = solutions(&model, &["-a", "-G", "std"]);
        assert!(!expected.is_empty(), "{global}");
        assert_eq!(solutions(&model, &["-a"]), expected, "{global}");
        if can_be_reified(global) {
            let all = solutions(&format!("{VARIABLES} var bool: b; constraint b <-> ({global});"), &["-a"]);
            let where_true: Vec<&str> = all.iter().filter_map(|text| text.strip_suffix("b = true;\n")).collect();
            assert_eq!(where_true, expected, "{global}");
            assert_eq!(all.len(), ASSIGNMENTS, "{global}");
        }
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn minizinc_solves_sets_and_passes_on_the_refusal_of_floats() {
    let home = installed();
    let model = "var set of 1..6: s; constraint card(s) = 3 /\\ not (5 in s); solve maximize sum(i in s)(i);";
    let output = minizinc(home.path(), model, &["-f", "-r", "7", "--time-limit", "60000"]);
    assert_eq!(String::from_utf8_lossy(&output.stdout), "s = {3,4,6};\n----------\n==========\n");
    let output = minizinc(home.path(), "var 0.0..1.0: x; solve maximize x;", &[]);
    assert!(!output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stderr), "this one has floats");
}
