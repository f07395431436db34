use crate::{assert_has, run, run_with};

pub const CLPFD: &str = ":- use_module(library(clpfd)).\n";

pub fn example(name: &str) -> String {
    std::fs::read_to_string(format!("examples/{name}.pl")).unwrap()
}

/// The text of an explanation whose proof has passed the checker.
pub fn explained(program: &str, goal: &str, options: &str) -> String {
    let run = run(
        &format!("{CLPFD}{program}"),
        &format!("explain(({goal}), [proof('p.json'){options}]), check_proof('p.json')"),
    );
    assert_eq!((run.status, &*run.err), (Some(0), ""), "{goal}");
    run.out
}

#[test]
fn the_examples_are_argued_briefly_and_proved() {
    for (name, goal, expected) in [
        ("send_more_money", "puzzle([S,E,N,D,M,O,R,Y])", "By “the ten-thousands column, carry4 = M”"),
        ("zebra", "street(Names)", "By “the Norwegian lives next to the blue house”"),
        ("kakuro", "kakuro(Rows)", "can take only (6, 8, 9) in some order"),
        ("timetable", "timetable(Lessons)", "• sport is right after art"),
    ] {
        let text = run(&example(name), "reasons").out;
        assert_has(&text, expected);
        assert!(text.lines().count() <= 60 && !text.contains("music is not last"), "{text}");
        explained(&example(name), goal, "");
    }
}

#[test]
fn every_kind_of_constraint_takes_part() {
    for (goal, solution) in [
        ("circuit([A,B,C,D]), A #= 3, C #\\= 2", "A = 3, B = 1, C = 4, D = 2"),
        ("[A,B,C,D] ins 0..3, A*B + C*D #= 15, A #> B, C #= D", "A = 3, B = 2, C = 3, D = 3"),
        ("[A,B,C,D] ins 0..3, serialized([A,B,C,D], [1,1,1,1]), chain([D,A,B,C], #>=)", "A = 2, B = 1, C = 0, D = 3"),
        (
            "global_cardinality([A,B,C,D], [1-1, 2-3]), element(I, [A,B,C,D], 1), I #> 3",
            "A = 2, B = 2, C = 2, D = 1, I = 4",
        ),
        (
            "[A,B,C] ins 0..1, cumulative([task(A,1,_,1,_), task(B,1,_,1,_), task(C,1,_,2,_)], [limit(2)]), C #> 0",
            "A = 0, B = 0, C = 1",
        ),
        ("tuples_in([[A,B], [B,C]], [[1,2], [2,3]])", "A = 1, B = 2, C = 3"),
        (
            "[A,B,C,D] ins 0..1, A #= 1 #\\/ B + C + D #> 3, lex_chain([[A,B], [C,D]]), sum([B,D], #=, 0)",
            "A = 1, B = 0, C = 1, D = 0",
        ),
        ("automaton([A,B], [source(s), sink(e)], [arc(s,1,m), arc(m,0,e)])", "A = 1, B = 0"),
        ("[A,B,C,D] ins 0..1, disjoint2([r(A,1,B,2), r(C,1,D,2)]), A #=< C, B + D #= 0", "A = 0, B = 0, C = 1, D = 0"),
        ("A in 1..9, B #= 2 * A, C #= B + 1, scalar_product([1, 1], [B, C], #=, 13)", "A = 3, B = 6, C = 7"),
        ("[A,B] ins 1..2, all_distinct([A,B]), A = 2", "A = 2, B = 1"),
    ] {
        assert_has(&explained("", goal, ""), &format!("The solution: {solution}"));
    }
}

#[test]
fn several_solutions_and_single_questions_are_explained() {
    let model = "[X,Y] ins 1..5, Z in 1..3, X + Y #= 9, Z #> 2";
    assert_has(
        &explained("", model, ""),
        "In all of them: Z = 3.\nOne solution: X = 4, Y = 5, Z = 3.\nAnother: X = 5, Y = 4, Z = 3.",
    );
    assert_has(&explained("", model, ", why(X \\= 3)"), "By “X+Y = 9”: X is 4 or 5.\nSo X ≠ 3");
    assert_has(&explained("", model, ", why(X = 4)"), "It does not follow that X = 4.\nThis is a solution: X = 5");
}

#[test]
fn recording_keeps_guards_and_ignores_labeling() {
    let program =
        "ones(0, []).\nones(N, [X|Xs]) :- N #> 0, M #= N - 1, X in 0..1, fd_sup(X, Top), X #= Top, ones(M, Xs).";
    assert_has(&explained(program, "ones(2, L), label(L)", ""), "The solution: L[1] = 1, L[2] = 1.");
    let given_later = "pair([A, B]) :- [A, B] ins 1..2, all_different([A, B]), A = 1.";
    assert_has(&explained(given_later, "pair(L)", ""), "The solution: L[2] = 2.");
    assert_has(&explained("", "member(N, [1, 2]), X in 1..2, X #= N", ""), "this explains its first");
    assert_has(&run(CLPFD, "explain((X in 1..3, 2 #> 3))").out, "2 > 3 is false.");
}

#[test]
fn differences_are_part_of_the_model() {
    assert_has(&explained("", "[A,B] ins 1..2, A #= 1, dif(A, B)", ""), "The solution: A = 1, B = 2.");
    let text = explained("", "because(apart, dif(f(A,B), f(1,C))), [A,B,C] ins 1..2, A #= 1, B #= C", "");
    assert!(text.starts_with("There is no solution.\n") && text.contains("• apart"), "{text}");
}

#[test]
fn constraints_from_before_the_call_are_part_of_the_model() {
    let text = run(CLPFD, "[X,Y] ins 1..3, X #< Y, dif(X, 1), explain(X #> 0)").out;
    assert!(text.starts_with("There is exactly one solution.\n") && text.contains("X = 2, Y = 3."), "{text}");
}

#[test]
fn a_verdict_says_what_it_leaves_out() {
    let program = "one(X) :- label([X]), is_one(X).\nis_one(X) :- X == 1.\nslow(_).\nslow(_) :- repeat, fail.";
    for (goal, scope, reason) in [
        ("( X #= 3 ; X #= 1 )", "no solution in the goal's first branch.", "has more answers"),
        ("slow(X), X #= 1", "one solution in the goal's first branch.", "may have more answers"),
        ("freeze(X, X > 1)", "solutions, as far as", "freeze/2 still wait"),
        ("when(nonvar(X), X > 1)", "solutions, as far as", "when/2 still wait"),
        ("put_attr(X, mine, 1)", "solutions, as far as", "the module mine"),
        ("( X #> 5 -> true ; X #= 1 )", "no solution, as far as", "A cut, condition or negation"),
        ("\\+ X #= 7", "no answer, as far as", "A cut, condition or negation"),
        ("( X #> 5 *-> true ; X #= 1 )", "no solution, as far as", "soft cut"),
        ("findall(Y, ( Y in 1..2, Y #> 1 ), [X])", "solutions, as far as", "copies a constrained variable"),
        ("one(X)", "no answer, as far as", "uses ==/2"),
        ("findall(X, label([X]), _)", "solutions, as far as", "backtracks into labeling"),
        ("once(label([X])), X #> 1", "one solution, as far as", "keeps the first values"),
        ("X #> 1, fd_inf(X, Low), X #= Low", "no solution, as far as", "was told the declared one"),
    ] {
        let text = explained(program, &format!("X in 1..2, {goal}"), "");
        assert_has(text.lines().next().unwrap(), scope);
        assert_has(&text, reason);
    }
    let harmless = "p(X) :- X in 1..2, X #> 1, !, once(label([X])).";
    assert_has(&explained(harmless, "p(X)", ""), "There is exactly one solution.\n");
}

#[test]
fn copies_and_tabled_answers_are_variables_of_their_own() {
    let program = "twin(X, Y) :- copy_term(X, Y).\n:- table high/1.\nhigh(X) :- X in 1..3, X #> 1.";
    for (goal, verdict) in [
        ("X in 1..2, twin(X, Y), X #< Y", "There is exactly one solution.\n"),
        ("X in 1..2, twin(X, Y), X = 1, Y = 2", "There is exactly one solution.\n"),
        ("X in 1..2, twin(X, _), X = 1", "There are several solutions."),
        ("high(X), high(Y), X #< Y", "The solution: X = 2, Y = 3."),
    ] {
        assert_has(&explained(program, goal, ""), verdict);
    }
    let afterwards = run(&format!("{CLPFD}{program}"), "explain(high(_), [], _), high(X), fd_dom(X, D), print(D)");
    assert_eq!(afterwards.out, "2..3");
}

#[test]
fn a_limit_is_in_every_format_and_in_the_saved_proof() {
    let goal = "( X in 1..2, X #> 1 ; true )";
    for format in ["text", "json", "dot", "svg", "html"] {
        assert_has(&explained("", goal, &format!(", format({format})")), "more answers");
        let export = format!("export_proof('p.json', {format}, out), read_file_to_string(out, Text, []), write(Text)");
        assert_has(&run(CLPFD, &format!("explain({goal}, [proof('p.json')], _), {export}")).out, "more answers");
    }
    assert_has(
        &run(CLPFD, &format!("explain({goal}, [], [step(limit, Text, _, _, _)|_]), write(Text)")).out,
        "more answers",
    );
}

#[test]
fn bounds_that_leave_no_value_are_a_conflict() {
    assert_has(&explained("", "X #> 3, X #\\= 7, X #< 2", ""), "• X > 3\n• X < 2\n  1. By “X > 3”: X ≥ 4.\n");
    assert_has(&explained("", "X #> 0, X #< 3, [Y,Z] ins 1..2, all_different([X,Y,Z])", ""), "need 3 different values");
}

#[test]
fn helper_variables_are_no_further_solutions() {
    let goal = "X in 0..1, automaton([X], [source(a), sink(b), sink(c)], [arc(a,1,b), arc(a,1,c)])";
    assert_has(&explained("", goal, ""), "The solution: X = 1.\n");
}

#[test]
fn small_constraints_are_argued_whole() {
    for (domains, goal) in [
        ("[A,B,C] ins 1..4", "abs(A - B) #\\= 1, abs(A - B) * C #= 6 #\\/ A + B + C #> 12, A #< B, C #< 3"),
        ("[A,B,C] ins 0..2", "T #<==> A // B #= C, T #= 1, C #= 2"),
        ("[A,B,C] ins 0..2", "T #<==> tuples_in([[A,B,C]], [[0,1,2], [2,1,0]]), T #= 1, C #= 2"),
        ("[A,B,C] ins 0..3", "T #<==> A * B #> C + 7, T #= 1, C #> 0"),
        ("[A,C] ins 0..60, D in 3599..3600, B in 1..2", "A * C + B #= D + 2, B #= 1"),
    ] {
        let text = explained("", &format!("{domains}, because(it, ({goal}))"), "");
        assert!(text.starts_with("There is exactly one solution.") && !text.contains(['(', '[']), "{text}");
    }
}

#[test]
fn no_helper_variable_is_shown() {
    let program = "flags(Xs) :- maplist([X, F]>>(F #<==> X #> 1), Xs, Fs), sum(Fs, #=, 4).";
    for goal in [
        "A*B + C*D #= 15, A #> B, C #= D",
        "A #= 1 #\\/ B + C + D #> 9",
        "global_cardinality([A,B,C,D], [1-1, 2-3]), A #< B",
        "disjoint2([r(A,3,B,4), r(C,3,D,4)]), A #< C",
        "circuit([P,Q,R,S]), P #= 3, R #\\= 2",
        "automaton([A,B,C,D], [source(s), sink(t)], [arc(s,0,s), arc(s,1,t), arc(t,2,t)]), B #> 1",
        "lex_chain([[A,B], [C,D]]), C #= 0, D #= 0",
        "flags([A,B,C,D])",
    ] {
        let text = explained(program, &format!("[A,B,C,D] ins 0..3, {goal}"), "");
        assert!(
            text.contains("  1. ") && !["_1", "helper", "unknown", "] = "].iter().any(|word| text.contains(word)),
            "{text}"
        );
    }
}

#[test]
fn a_constraint_means_in_an_explanation_what_it_means_to_the_solver() {
    for (goal, verdict) in [
        ("[A,B,C,D] ins 0..3, serialized([A,B,C,D], [1,1,1,-1])", "There is no solution."),
        ("[A,B,C,D] ins -1..0, A #< 0, cumulative([task(B,1,_,A,_), task(C,1,_,D,_)])", "There is no solution."),
        ("X in 1..3, X #= 1 // 0", "There is no solution."),
        ("X in 1..3, because(one, X #> 2), because(two, (X #> 2, X #< 3))", "spared:\n• two"),
    ] {
        assert_has(&explained("", goal, ""), verdict);
    }
    assert_has(&explained("twice(X) :- S #= X + X, #(S) #= 4.", "X in 1..3, twice(X)", ""), "The solution: X = 2.");
}

#[test]
fn wide_domains_and_long_numbers_are_no_obstacle() {
    for (goal, expected) in [
        ("Age in 1..1000000", "One solution: Age = 1."),
        ("Age #> 0, Y in 1..2", "By “Age > 0”: Age ≥ 1."),
        ("[A,B] ins 2..10000, A*B #= 391, A #< B", "The solution: A = 17, B = 23."),
        ("[A,B] ins 0..10000, max(A, B) #< 1", "The solution: A = 0, B = 0."),
        (
            "length(L, 301), L ins 0..299, length(D, 301), maplist(=(1), D), serialized(L, D)",
            "They need 301, and only 300",
        ),
        ("X in 1..1, Y #= X + 10^20", "Y = 100000000000000000001."),
    ] {
        assert_has(&explained("", goal, ""), expected);
    }
}

#[test]
fn a_goal_without_constraints_is_sent_to_why() {
    assert_has(&explained("", "X = 1", ""), "No constraint is posted on an integer variable.\nwhy/1");
    assert_has(&explained("", "1 = 2", ""), "The goal has no answer.\nwhy_not/1");
}

#[test]
fn wordings_stay_text_in_every_format() {
    for format in ["text", "json", "dot", "svg", "html"] {
        let text = explained("", "X in 1..2, because('<b>\"&\\e[31m', X #> 1)", &format!(", format({format})"));
        assert!(!text.contains('\x1b') && text.contains("31m"), "{text}");
        assert!(!["svg", "html"].contains(&format) || text.contains("&lt;b&gt;&quot;&amp;"), "{text}");
        assert!(format != "dot" || text.contains("<b>\\\"&amp;"), "{text}");
    }
}

#[test]
fn saved_proofs_are_checked_by_the_command() {
    for (version, original, forged) in [(1, "true]", "false]"), (2, "\"chain\":[3,4,", "\"chain\":[")] {
        let saved = std::fs::read_to_string(format!("tests/saved/proof-{version}.json")).unwrap();
        let check = |text: &str| run_with(&[("p.json", text.as_bytes())], &["proof", "check", "p.json"], "");
        assert_has(&check(&saved).out, "valid: ");
        assert_eq!(check(&saved.replacen(original, forged, 1)).status, Some(1));
        assert_has(&check(&saved.replace(&format!("\"version\":{version}"), "\"version\":99")).err, "version 99");
        assert_eq!(check(&saved[..saved.len() / 2]).status, Some(2));
    }
}

#[test]
fn a_saved_proof_with_every_kind_of_constraint_is_checked_and_exported() {
    let saved = std::fs::read("tests/saved/proof-2-kinds.json").unwrap();
    for (arguments, expected) in
        [(["proof", "check", "p.json"], "valid: "), (["proof", "export", "p.json"], "% three tiles")]
    {
        assert_has(&run_with(&[("p.json", &saved)], &arguments, "").out, expected);
    }
}

#[test]
fn saturation_solves_refutes_and_knows_its_limits() {
    let pigeons = "findall(p(N)-[1,2,3,4,5,6], between(1, 7, N), Ds), findall([p(A)\\=V, p(B)\\=V], (between(1,7,A), between(1,7,B), A < B, between(1,6,V)), Ss)";
    for (goal, expected) in [
        ("saturate([a-[1,2], b-[1,2]], [different([a,b]), [a\\=1]], R)".to_owned(), "solved([a=2,b=1])"),
        ("saturate([a-[1,2]], [[a\\=1], [a\\=2]], R)".to_owned(), "contradiction"),
        ("saturate([a-[1,2], b-[1]], [], R)".to_owned(), "saturated([b=1])"),
        (format!("{pigeons}, saturate(Ds, Ss, R, [statements(500)])"), "limit(statements,[])"),
    ] {
        assert_eq!(run("", &format!("{goal}, print(R)")).out, expected);
    }
}
