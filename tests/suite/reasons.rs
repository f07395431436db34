//! The arguments that explanations use, their words, and their pictures.

use crate::explanations::{CLPFD, example, explained};
use crate::{assert_has, run};

const MODELS: &str = r#"
    vans(Vans) :- Loads = [7,6,5,5,4,4,3], same_length(Loads, Vans), Vans ins 1..3, maplist(van(Loads, Vans), [1,2,3]).
    van(Loads, Vans, Van) :- maplist(is_in(Van), Vans, Flags), because(van, scalar_product(Loads, Flags, #=<, 11)).
    is_in(Van, Chosen, Flag) :- Flag #<==> Chosen #= Van.
    party(Pairs) :-
        findall(I-J-_, (between(1, 7, I), between(1, 7, J), I < J), Pairs), term_variables(Pairs, Vs), Vs ins 0..1,
        numlist(1, 7, Guests), maplist(guest(Pairs), Guests).
    guest(Pairs, Guest) :- convlist(of(Guest), Pairs, Own), sum(Own, #=, 3).
    of(Guest, I-J-V, V) :- memberchk(Guest, [I, J]).
    month(Rows) :-
        length(Rows, 15), length(Days, 28), maplist(same_length(Days), Rows), transpose(Rows, Days), append(Rows, All), All ins 0..3,
        maplist([Day]>>because(day, global_cardinality(Day, [0-7, 1-3, 2-3, 3-2])), Days),
        maplist([Row]>>because(nurse, ( maplist([S, F]>>( F #<==> S #> 0 ), Row, Flags), sum(Flags, #=<, 14) )), Rows).
    apart([]).
    apart([X|Xs]) :- maplist(#\=(X), Xs), apart(Xs).
    rest(Days) :-
        length(Days, 7), Days ins 0..1, sum(Days, #>=, 6),
        automaton(Days, [source(0), sink(0), sink(1), sink(2)], [arc(0,0,0), arc(1,0,0), arc(2,0,0), arc(0,1,1), arc(1,1,2)]).
    site(End) :-
        [A, B, C, End] ins 0..10000, cumulative([task(A,3,_,2,dig), task(B,4,_,2,pour), task(C,6,_,2,wire)], [limit(4)]),
        A + 3 #=< End, B + 4 #=< End, C + 6 #=< End, labeling([min(End)], [End, A, B, C]).
    marks(Marks) :-
        length(Marks, 7), Marks ins 0..60, chain(Marks, #<), Marks = [0|_], last(Marks, Length),
        findall(I-J, (between(1, 7, I), between(1, 7, J), I < J), Pairs), maplist(distance(Marks), Pairs, Distances),
        all_different(Distances), labeling([min(Length)], Marks).
    distance(Marks, I-J, Distance) :- nth1(I, Marks, A), nth1(J, Marks, B), Distance #= B - A.
"#;

#[test]
fn each_kind_of_argument_is_found() {
    for (goal, options, expected) in [
        ("vans(_)", "", "In all, 34 are needed, and only 33 are available"),
        ("month(_)", "", "216 are needed, and only 210 are available"),
        ("A in 0..99, cumulative([task(A,2,_,4,frame)], [limit(3)])", "", "A takes 4 of only 3"),
        ("rest(_)", "", "In all, "),
        ("length(L, 12), L ins 1..11, apart(L)", "", "need 12 different values, and have only 11"),
        ("party(_)", "", "The left side is even, and 21 is not"),
        ("[X,Y,Z] ins 0..10000, X #< Y, Y + 2 #=< Z, Z #< X", "", "gives 4 ≤ 0"),
        ("[X,Y,Z] ins 0..10000, 2*X + 4*Y #= 6*Z + 1", "", "different remainders when divided by 2"),
        ("[X,Y,Z] ins 0..10000, X #= 2*Y + 4*Z", ", why(X mod 2 #= 0)", "So X mod 2 = 0."),
        ("[P,Q,R,S] ins 0..10000, Odd in 0..1, P + Q #= 2*R + Odd, P - Q #= 2*S", "", "In all of them: Odd = 0."),
        ("[X,Y,Z] ins 0..9, 2*X #= Y + 10*Z", "", "Y is even"),
        ("[X,Y,Z] ins 0..10000, X + 3 #=< Y, Y + 4 #=< Z", ", why(Z #>= 6)", "one after the other: Y ≥ 3 and Z ≥ 7."),
        ("[X,Y,Z] ins 0..500, X #< Y, Y #< Z", ", why(all_different([X,Y,Z]))", "So X, Y and Z all differ."),
        ("[A,B,C,D] ins 0..1, disjoint2([r(A,2,B,2), r(C,2,D,2), r(0,1,0,2)])", "", "more area"),
        ("site(End)", ", why(optimum)", "The least End is 7."),
        ("[X,Y] ins 1..5, labeling([max(2*X - Y)], [X,Y])", ", why(optimum)", "The greatest 2*X-Y is 9."),
    ] {
        let text = explained(MODELS, goal, options);
        assert_has(&text, expected);
        assert!(text.lines().filter(|line| !line.starts_with('•')).count() <= 20, "{text}");
    }
}

#[test]
fn without_a_short_argument_there_is_a_bound_and_a_checked_proof() {
    let text = explained(MODELS, "marks(Marks)", ", why(optimum)");
    for expected in ["The least Marks[7] is 25.", "No short argument was found", "statements: Marks[7] ≥ 25."] {
        assert_has(&text, expected);
    }
    assert!(text.matches("Marks[7] ≥ ").count() > 1, "{text}");
}

#[test]
fn at_the_time_limit_it_tells_what_it_knows() {
    assert_has(&explained(MODELS, "marks(_)", ", why(optimum), time_limit(0)"), "The time ran out");
    let steps = run(
        &format!("{CLPFD}{MODELS}"),
        "explain(party(_), [time_limit(0)], [step(limit, Text, _, _, _)|_]), write(Text)",
    );
    assert_has(&steps.out, "The time ran out");
}

#[test]
fn every_clue_that_is_listed_is_cited() {
    let goal = r#"shape(Rows), explain(rota(4, [], Rows), [], Steps), conflicting_clues(rota(4, [], _), Clues),
                  findall(Use, (member(step(_, _, Uses, _, _), Steps), member(Use, Uses)), Cited), msort(Cited, All), msort(Clues, All)"#;
    assert_eq!(run(&example("clinic"), goal).status, Some(0));
    let steps = "explain(([A,B] ins 1..2, because(differ, all_different([A,B])), because(one, A #= 1)), [], [step(clue, _, _, ['A' \\= 2], _), step(single, _, _, ['A' = 1], _), step(_, _, Uses, _, _)])";
    assert_eq!(run(CLPFD, &format!("{steps}, print(Uses)")).out, r#"["differ"]"#);
}

#[test]
fn values_and_variables_have_names() {
    let text =
        run(&example("clinic"), "shift(Rows, eve, 'Wed', S), ask(5, [leave(ada, 'Wed')], Rows, [why(S \\= off)])").out;
    assert_has(&text, "Why eve is not off on Wed:");
    let program = r#"pair(A, B) :- [A, B] ins 1..2, A #< B.
                     keyed([x-A, y-B]) :- pair(A, B).
                     hidden :- because("they rise", pair(_, _))."#;
    for (goal, expected) in [
        ("pair(_, _)", "pair[1] = 1, pair[2] = 2"),
        ("keyed(_)", "x = 1, y = 2"),
        ("hidden", "unknown 1 of “they rise” = 1"),
    ] {
        assert_has(&explained(program, goal, ""), expected);
    }
}

#[test]
fn a_question_that_is_none_is_refused() {
    for (question, reason) in [
        ("member(X, [1])", "takes a constraint"),
        ("X = blue", "no values/2 option has this name"),
        ("optimum", "needs a labeling/2"),
    ] {
        assert_has(&run(CLPFD, &format!("explain(X in 1..2, [why({question})])")).err, reason);
    }
}

#[test]
fn grids_and_tasks_are_drawn_and_their_texts_stay_text() {
    let grid = "[A,B] ins 0..1, A #< B";
    let tasks = "[A,B] ins 0..3, because('<i>', serialized([A,B], [3,3]))";
    for (goal, options, mark) in [
        (grid, "names(['<i>' = [A,B]]), grid([[A,B], ['<i>', 1]]), values([A,B], [0-'<i>'])", ">&lt;i&gt;</text>"),
        (tasks, "names(['<i>' = A]), why(A #\\= 1)", ">&lt;i&gt;</text>"),
        (&format!("{tasks}, A #< 3, B #< 3"), "names([])", "6 needed, 5 available"),
    ] {
        for format in ["svg", "html"] {
            let text = explained("", goal, &format!(", {options}, format({format})"));
            assert!(text.contains(mark) && !text.contains("<i>") && !text.contains("<script"), "{text}");
        }
    }
}
