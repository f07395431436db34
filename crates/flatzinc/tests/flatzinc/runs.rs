//! The output, the flags, the search annotations and the bounds of a `var int`.

use crate::{all, run, try_run};
use ponens_flatzinc::Options;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// The values, with the lines between and after the solutions as `-` and `=`.
fn in_brief(output: &str) -> String {
    let brief = |line: &str| match line {
        "----------" | "==========" => line[..1].to_owned(),
        _ => line.rsplit(' ').next().unwrap().trim_end_matches(';').to_owned(),
    };
    output.lines().map(brief).collect::<Vec<_>>().join(" ")
}

fn climbing(goal: &str) -> String {
    format!("var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete) {goal};")
}

#[test]
fn every_form_of_declaration_is_read_and_shown() {
    let text = "% A comment
        predicate mine(array [int] of var int: a, set of int: s);
        bool: yes = true; int: n = -0x1F; set of int: odd = {3, 1}; array [1..2] of set of int: sets = [1..2, {}];
        var 0..0o7: x :: var_is_introduced :: note(\"a \\\" b\", [1.5e-3, 1.0..2.0, inner(2)]);
        var 2..9: 'the same' :: output_var = x;
        var bool: p :: output_var = yes;
        array [1..4] of var int: grid :: output_array([0..1, -1..0]) = [x, n, 0, x];
        array [1..0] of var bool: none :: output_array([1..0]) = [];
        constraint set_in(x, odd) :: \"named\" :: defines_var(x);
        solve satisfy; % The end";
    let expected = "'the same' = 3;\ngrid = array2d(0..1, -1..0, [3, -31, 0, 3]);\nnone = array1d(1..0, []);\n\
        p = true;\n----------\n==========\n";
    assert_eq!(run(text, &all()), expected);
    assert_eq!(run(&format!("\u{feff}{}", text.replace('\n', "\r\n")), &all()), expected);
}

#[test]
fn a_value_outside_its_declared_domain_leaves_no_solution() {
    for declaration in ["var 1..0: x", "var 1..3: x = 4", "var 0..1: x; array [1..1] of var 2..3: a = [x]"] {
        assert_eq!(run(&format!("{declaration}; solve satisfy;"), &all()), "=====UNSATISFIABLE=====\n");
    }
}

#[test]
fn the_flags_choose_which_solutions_are_printed() {
    let at_most = |count| Options { solution_limit: std::num::NonZeroU64::new(count), ..Options::default() };
    let intermediate = Options { intermediate: true, ..Options::default() };
    for (goal, options, expected) in [
        ("satisfy", Options::default(), "1 -"),
        ("satisfy", intermediate.clone(), "1 -"),
        ("satisfy", all(), "1 - 2 - 3 - ="),
        ("satisfy", at_most(2), "1 - 2 -"),
        ("satisfy", at_most(4), "1 - 2 - 3 - ="),
        ("maximize x", Options::default(), "3 - ="),
        ("maximize x", Options { free_search: true, ..Options::default() }, "3 - ="),
        ("maximize x", intermediate, "1 - 2 - 3 - ="),
        ("maximize x", all(), "1 - 2 - 3 - ="),
        ("maximize x", at_most(2), "1 - 2 -"),
        ("minimize x", all(), "1 - ="),
        ("minimize 7", all(), "1 - ="),
    ] {
        assert_eq!(in_brief(&run(&climbing(goal), &options)), expected, "{goal} {options:?}");
    }
}

#[test]
fn solutions_that_look_alike_are_printed_once() {
    assert_eq!(in_brief(&run(&format!("var 1..5: hidden; {}", climbing("satisfy")), &all())), "1 - 2 - 3 - =");
    assert_eq!(in_brief(&run("var 1..5: hidden; solve satisfy;", &all())), "- =");
}

#[test]
fn statistics_come_last_and_in_the_terms_of_the_model() {
    let output = run(&climbing("maximize x"), &Options { statistics: true, ..Options::default() });
    let statistics = output.strip_prefix("x = 3;\n----------\n==========\n").unwrap();
    let lines = statistics.strip_suffix("%%%mzn-stat-end\n").unwrap().lines();
    let figures: Vec<&str> = lines.map(|line| line.strip_prefix("%%%mzn-stat: ").unwrap()).collect();
    for figure in ["objective=3", "objectiveBound=3", "nSolutions=3"] {
        assert!(figures.contains(&figure), "{output}");
    }
}

#[test]
fn search_annotations_order_the_solutions() {
    let search = |annotation: &str| {
        let text = format!("var 1..3: x :: output_var; var 4..5: y :: output_var; solve :: {annotation} satisfy;");
        let (output, warnings) = try_run(&text, &Options { solution_limit: 2.try_into().ok(), ..all() }).unwrap();
        (in_brief(&output), warnings.join("; "))
    };
    for (annotation, order) in [
        ("int_search([x, 7, y], input_order, indomain_max, complete)", "3 5 - 3 4 -"),
        ("int_search([x, y], first_fail, indomain_split, complete)", "1 4 - 2 4 -"),
        (
            "seq_search([int_search([y], smallest, indomain_max, complete),
                seq_search([int_search([x], largest, indomain, complete)])])",
            "1 5 - 2 5 -",
        ),
    ] {
        assert_eq!(search(annotation), (order.into(), String::new()));
    }
    let (order, warnings) = search("restart_luby(5) :: int_search([x, y], input_order, outdomain_min, complete)");
    assert_eq!(order, "3 5 - 3 4 -");
    assert_eq!(
        warnings,
        "the search annotation `restart_luby` is ignored; the search uses `indomain_max` in place of `outdomain_min`"
    );
}

#[test]
fn a_defined_variable_gets_bounds_beyond_the_default_ones() {
    let text = "var 0..100000: x; var int: square; var int: chosen; var int: greatest; var int: total :: output_var;
        constraint int_lin_eq([-2, 6], [total, greatest], 4);
        constraint array_int_maximum(greatest, [1, chosen, 2]);
        constraint array_var_int_element(2, [x, square], chosen);
        constraint int_times(x, x, square);
        solve :: int_search([x], input_order, indomain_max, complete) maximize total;";
    assert_eq!(in_brief(&run(text, &Options::default())), "29999999998 - =");
    let odd = "var int: x; constraint int_lin_eq([2], [x], 1); solve satisfy;";
    assert_eq!(run(odd, &all()), "=====UNSATISFIABLE=====\n");
}

#[test]
fn a_verdict_that_rests_on_default_bounds_has_a_warning() {
    let text = climbing("minimize x").replace("1..3", "int");
    let (output, warnings) = try_run(&text, &Options::default()).unwrap();
    assert_eq!(in_brief(&output), "-2147483647 - =");
    assert_eq!(warnings, ["`x` has no bounds, so only its values in -2147483647..2147483647 were searched"]);
}

#[test]
fn a_limit_before_any_solution_leaves_the_answer_unknown() {
    let late = Options { deadline: Some(Instant::now()), ..all() };
    assert_eq!(run(&climbing("satisfy"), &late), "=====UNKNOWN=====\n");
    let (output, warnings) = try_run(&climbing("satisfy"), &Options { memory_limit: Some(1), ..all() }).unwrap();
    assert_eq!((&*output, &*warnings[0]), ("=====UNKNOWN=====\n", "the search ended at the memory limit"));
}

#[test]
fn an_interruption_makes_no_claim_of_optimality() {
    struct Interrupting<'a>(Vec<u8>, &'a AtomicBool);
    impl Write for Interrupting<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.write(bytes)
        }
        fn flush(&mut self) -> std::io::Result<()> {
            self.1.store(true, Ordering::Relaxed);
            Ok(())
        }
    }
    let flag = AtomicBool::new(false);
    let (options, mut output) = (Options { interrupt: Some(&flag), ..all() }, Interrupting(Vec::new(), &flag));
    ponens_flatzinc::solve(&climbing("maximize x"), &options, &mut output, &mut |_| {}).unwrap();
    assert_eq!(output.0, b"x = 1;\n----------\n");
}
