//! Questions about clues, and puzzles from models.

use crate::explanations::{CLPFD, example};
use crate::{assert_has, run};

fn answers(program: &str, goal: &str) -> String {
    let run = run(&format!("{CLPFD}{program}"), &format!("findall(R, ({goal}), All), print(All)"));
    assert_eq!(run.err, "", "{goal}");
    run.out
}

#[test]
fn the_clues_are_the_worded_ones_unless_there_are_none() {
    for (goal, expected) in [
        ("X in 1..3, X #> 1, because(low, X #< 2), because(odd, X #\\= 2)", r#"[["low"]]"#),
        ("X in 1..3, X #> 1, X #\\= 3, X #< 2", r#"[["X > 1","X < 2"]]"#),
        ("X in 1..3, X #> 3, because(any, X #> 0)", "[[]]"),
        ("X in 1..3, because(any, X #> 0)", "[]"),
        ("because(adult, Age #>= 18), because(old, Age #< 200), because(child, Age #< 12)", r#"[["adult","child"]]"#),
        ("X in 1..3, because(one, X #> 1), because(twice, all_different([1, 1]))", r#"[["twice"]]"#),
        ("[X,Y] ins 1..3, because(top, X = 3), because(above, Y #> X)", r#"[["top","above"]]"#),
        ("fail", "[[]]"),
    ] {
        assert_eq!(answers("", &format!("conflicting_clues(({goal}), R)")), expected, "{goal}");
    }
}

#[test]
fn nothing_in_the_goal_is_bound() {
    let goal = "because(one, (X in 1..2, X #> 2))";
    let asked = format!(
        "conflicting_clues({goal}, _), clues_to_drop({goal}, _), redundant_clues({goal}, _), \\+ attvar(X), var(X), R = free"
    );
    assert_eq!(answers("", &asked), "[free]");
}

#[test]
fn the_smallest_repair_comes_first() {
    let goal = "X in 1..9, because(a, X #< 3), because(b, X #< 4), because(c, X #> 5)";
    assert_eq!(answers("", &format!("clues_to_drop(({goal}), R)")), r#"[["c"],["a","b"]]"#);
    assert_eq!(answers("", "clues_to_drop(because(a, X in 1..2), R)"), "[[]]");
    assert_eq!(answers("", "clues_to_drop((X in 1..2, X #> 2, because(a, X #> 1)), R)"), "[]");
}

#[test]
fn a_clue_with_variables_of_its_own_can_be_redundant() {
    let program = example("clinic");
    let wanted = r#"[["ada works at most 6 days","ben works at most 6 days","cleo works at most 6 days","dev works at most 6 days","eve works at most 6 days"]]"#;
    assert_eq!(answers(&program, "redundant_clues(rota(6, [], _), R)"), wanted);
}

#[test]
fn what_the_model_leaves_out_is_a_warning() {
    let run = run(CLPFD, "conflicting_clues((X in 1..2, ( because(a, X #> 2) ; true )), R), print(R)");
    assert_eq!(run.out, r#"["a"]"#);
    assert_has(&run.err, "has more answers");
}

#[test]
fn a_puzzle_is_as_its_options_say() {
    let puzzle = |options: &str| {
        format!(
            "make_puzzle(futoshiki(Rows), Rows, {options}, P), append(P, Cells), include(integer, Cells, Givens), length(Givens, N)"
        )
    };
    let unique = "aggregate_all(count, (futoshiki(P), label(Cells)), Count), R = N-Count";
    let program = example("futoshiki");
    assert_eq!(answers(&program, &format!("{}, {unique}", puzzle("[clues(12, 12)]"))), "[12-1]");
    assert_eq!(answers(&program, &format!("{}, R = P", puzzle("[clues(0, 0), time_limit(0.2)]"))), "[]");
    let seeded =
        |seed: u32| answers(&program, &format!("{}, R = Givens", puzzle(&format!("[clues(20, 20), seed({seed})]"))));
    assert!(seeded(1) == seeded(1) && seeded(1) != seeded(2));
    for (goal, error) in [
        (puzzle("[clues(30, 40)]"), "number_of_givens"),
        (puzzle("[symmetric]"), "make_puzzle_option"),
        ("make_puzzle(X #> 0, [X], [], _)".into(), "X has no finite domain"),
    ] {
        assert_has(&run(&program, &goal).err, error);
    }
}
