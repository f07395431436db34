//! `why/1`, `why_not/1`, `search_tree/1` and `says/2`.

use crate::{assert_has, run, run_under, run_with};

const FAMILY: &str = "parent(ann, bob).\nparent(bob, cy).\nparent(bob, di).
ancestor(X, Y) :- parent(X, Y).\nancestor(X, Z) :- parent(X, Y), ancestor(Y, Z).
kind(X, leaf) :- \\+ parent(X, _), !, X \\== cy.\nkind(_, inner).\nloop :- loop, true.";

#[test]
fn why_shows_clauses_and_shares_repeats() {
    let text = run(FAMILY, "why((ancestor(ann, di), ancestor(bob, di)))").out;
    assert_has(&text, "ancestor(ann, di)  % p.pl:5\n├─ parent(ann, bob)  % p.pl:1\n└─ ancestor(bob, di)  % p.pl:4\n");
    assert_has(&text, "\nancestor(bob, di)  % as above\n");
    assert_has(&run(FAMILY, "why(kind(cy, _))").out, "has no proof");
}

#[test]
fn why_not_shows_where_each_clause_stopped() {
    assert_has(
        &run(FAMILY, "why_not(kind(cy, _))").out,
        "└─ cy \\== cy  % fails\n└─ the clauses after it  % not tried, because of the cut",
    );
    assert_has(&run(FAMILY, "why_not(kind(bob, leaf))").out, "fails, as parent(bob, cy) holds");
    assert_has(&run(FAMILY, "why_not(parent(ann, _))").out, "does hold");
}

#[test]
fn the_search_tree_has_unifiers_and_pruned_branches() {
    let text = run(FAMILY, "search_tree((parent(bob, X), !))").out;
    assert_has(&text, "├─ !  % p.pl:2, X = cy\n│  └─ X = cy  % cut\n└─ pruned by the cut  % p.pl:3");
    assert_has(&run(FAMILY, "search_tree(loop, [nodes(5)])").out, "The search stopped here");
}

/// Each goal prints all of its lines, in any order, and none of the engine's own names.
#[track_caller]
fn check(program: &str, cases: &[(&str, &[&str])]) {
    for (goal, lines) in cases {
        let text = run(program, &format!("catch(ignore(({goal})), Ball, (print(caught(Ball)), nl))")).out;
        lines.iter().for_each(|line| assert_has(&text, line));
        assert!(!text.contains('$'), "{text}");
    }
}

const RANDOM_PROGRAMS: &str = include_str!("../why/random_programs.pl");

#[test]
fn the_observers_agree_with_the_engine_on_random_programs() {
    let files = [("p.pl", RANDOM_PROGRAMS.as_bytes())];
    for (environment, goal) in [(&[][..], "main(1, 40)"), (&[("PONENS_STRESS_COLLECTOR", "1")], "main(41, 41)")] {
        let run = run_under(environment, &files, &["p.pl", "-g", goal, "-t", "halt"], "");
        let steps = run.out.strip_suffix(" steps checked\n").and_then(|count| count.parse::<usize>().ok());
        assert!(steps > Some(10), "{}{}", run.out, run.err);
    }
}

const GRAMMAR: &str = r#":- use_module(library(dcg/basics)).
sentence --> subject(Number), verb(Number).
subject(one) --> [the, cat].
subject(many) --> [the, dogs].
verb(one) --> [sleeps].
verb(many) --> [sleep] | [bark].
sum(Value) --> integer(Left), "+", !, sum(Right), { Value is Left + Right }.
sum(Value) --> integer(Value).
:- table terms//1.
terms(Left + Right) --> terms(Left), [+], term(Right).
terms(Term) --> term(Term).
term(Number) --> [Number], { number(Number) }.
peek(Word), [Word] --> [Word].
"#;

#[test]
fn grammar_rules_are_shown_as_written_with_their_words() {
    check(
        GRAMMAR,
        &[
            (
                "why(phrase(sentence, [the, dogs, bark]))",
                &[
                    "sentence --> subject(many), verb(many)  % [the, dogs, bark], p.pl:2",
                    "subject(many) --> [the, dogs]  % p.pl:4",
                ],
            ),
            ("why(sentence([the, cat, sleeps, on], _))", &["% [the, cat, sleeps], p.pl:2"]),
            (
                "why(phrase(sum(_), `1+22`))",
                &[r#"sum(23) --> integer(1), "+", !, sum(22), {23 is 1+22}  % "1+22", p.pl:7"#],
            ),
            ("why(phrase(terms(_), [1, +, 2]))", &["terms(1+2) --> terms(1), [+], term(2)  % [1, +, 2], p.pl:10"]),
            ("why(phrase(peek(W), [a], Rest)), print(W-Rest)", &["peek(a), [a] --> [a]", "a-[a]"]),
        ],
    );
}

#[test]
fn a_parse_that_fails_says_how_far_it_came() {
    check(
        GRAMMAR,
        &[
            (
                "why_not(phrase(sentence, [the, dogs, sleeps]))",
                &["reads 2 of 3 words, [the, dogs], and at [sleeps] it expects sleep or bark"],
            ),
            (
                "why_not(phrase(sentence, [the, cow]))",
                &["reads 1 of 2 words, [the], and at [cow] it expects cat or dogs"],
            ),
            ("why_not(sentence([the, cat, sleeps, on], []))", &["at [on] it expects the end", "[on] is left over"]),
            (
                "why_not(phrase(sum(_), `1+2+`))",
                &[r#"4 of 4 characters, "1+2+", and at the end it expects integer(_)"#],
            ),
            ("why_not(phrase(terms(_), [1, +, x]))", &["reads 3 of 3 words", "this fails: number(x)"]),
        ],
    );
}

const TABLES: &str = ":- table reach/2, cost(_, _, min), wins/1, even/1, odd/1.
reach(X, Z) :- reach(X, Y), step(Y, Z).
reach(X, Y) :- step(X, Y).
step(X, Y) :- road(X, Y, _).
road(a, b, 1).
road(b, a, 1).
road(b, c, 2).
road(a, c, 5).
cost(X, Y, Cost) :- road(X, Y, Cost).
cost(X, Z, Cost) :- cost(X, Y, First), road(Y, Z, Second), Cost is First + Second.
wins(X) :- step(X, Y), Y \\== c, tnot(wins(Y)).
even(X) :- around(X).
even(0).
around(X) :- odd(X).
odd(X) :- even(X).
";

#[test]
fn a_tabled_answer_has_a_finite_proof_and_its_absence_a_finite_reason() {
    check(
        TABLES,
        &[
            ("why(reach(a, a))", &["reach(a, a)  % p.pl:2\n├─ reach(a, b)  % p.pl:3\n"]),
            ("why(odd(0))", &["odd(0)  % p.pl:15\n└─ even(0)  % p.pl:13\n"]),
            ("why(cost(a, c, _))", &["cost(a, c, 3)  % p.pl:10\n├─ cost(a, b, 1)"]),
            ("why(wins(a))", &["wins(a)  % neither true nor false"]),
            ("why_not(reach(c, a))", &["road(c, Y, _)  % fails: no clause matches", "reach(c, Y)  % fails, as above"]),
            ("why_not(odd(1))", &["odd(1)  % fails, as above"]),
            ("why_not(cost(a, c, 5))", &["the result is 3"]),
            ("why(reach(a, c)), \\+ current_table(_:tabled_call(_), _), print(clean)", &["clean"]),
        ],
    );
}

const LOOPS: &str = ":- use_module(library(clpfd)).
:- dynamic seen/1.
mark(al, 70).
mark(al, 30).
passes(Student) :- forall(mark(Student, Mark), Mark >= 40).
total(Student, Sum) :- aggregate_all(sum(Mark), mark(Student, Mark), Sum).
good(Student) :- total(Student, Sum), Sum > 120.
positives(List) :- maplist([X]>>(X > 0), List).
visit(Place) :- \\+ seen(Place), assertz(seen(Place)), writeln(visited).
small(X) :- because(\"it is small\", X #< 3), because(\"it is large\", X #> 5).
field(Dict) :- Dict.size > 5.
";

#[test]
fn the_goals_inside_others_are_looked_into() {
    check(
        LOOPS,
        &[
            ("why_not(passes(al))", &["% fails in this case\n      ├─ mark(al, 30)  % p.pl:4\n      └─ 30 >= 40"]),
            ("why(total(al, _))", &["% 2 answers\n   ├─ mark(al, 70)  % p.pl:3\n   └─ mark(al, 30)"]),
            ("why(total(bo, _))", &["% no answer\n   └─ mark(bo, Mark)  % no proof"]),
            ("why_not(good(al))", &["total(al, 100)", "mark(al, 70)", "100 > 120  % fails"]),
            ("why_not(positives([1, -2]))", &["% fails at element 2\n      └─ -2 > 0"]),
            ("why_not(foldl(plus, [1, 2], 0, 4))", &["the result is 3"]),
            ("why_not(small(_))", &["“it is large”  % fails, where X in inf..2"]),
            ("why_not(field(_{size: 1}))", &["field(Dict) :- Dict.size > 5.", "1 > 5"]),
            (
                "why(visit(a)), why_not(visit(a))",
                &["visited\nWhy visit(a)", "\\+ seen(a)  % no proof", "as seen(a) holds"],
            ),
        ],
    );
    assert_eq!(run(LOOPS, "why(visit(a), [watch(1)])").out.matches("visited\n").count(), 1);
}

const FAULTS: &str = "link(a, b).
link(b, a).
path(From, To) :- link(From, To).
path(From, To) :- link(From, Next), path(Next, To).
grow(N) :- M is N + 1, grow(M).
size([], 0).
size([_|Rest], Size) :- Size is Smaller + 1, size(Rest, Smaller).
natural(0).
natural(s(N)) :- natural(N).
ordered([_]).
ordered([A, B|Rest]) :- A =< B, ordered([B|Rest]).
countdown(0) :- throw(done).
countdown(N) :- M is N - 1, countdown(M).
retry :- flag(tries, N, N + 1), N >= 5, !.
retry :- retry.
double(X, Y) :- Y = 2 * X.
guarded :- catch(path(a, z), _, true).
";

#[test]
fn a_loop_is_named_with_its_cure() {
    check(
        FAULTS,
        &[
            (
                "why_not(path(a, z))",
                &[
                    "never ends",
                    "└─ path(a, z)  % the same call again, at p.pl:4",
                    ":- table path/2.  the query ends, and fails",
                ],
            ),
            ("why(guarded)", &["never ends"]),
            (
                "why(grow(0), [inferences(200000)])",
                &["stopped after 200,000 inferences", "grow(2)  % p.pl:5", "calls deep"],
            ),
            ("why_not((natural(N), N == a), [inferences(20000)])", &["may never end", "order of goals"]),
            // These repeat a call, and end all the same.
            ("why(natural(N)), N == s(s(0)), print(found)", &["found"]),
            ("why(retry)", &["Why retry:"]),
        ],
    );
}

#[test]
fn an_error_is_shown_at_its_goal_and_then_goes_on() {
    check(
        FAULTS,
        &[
            (
                "why(size([a], _))",
                &[
                    "└─ Size is Smaller+1  % raises the error, at p.pl:7",
                    "Smaller is unbound there. The next goal to mention it, size([], Smaller), comes later.",
                    "caught(error(instantiation_error",
                ],
            ),
            (
                "why_not(countdown(5000))",
                &["… 4,991 more calls", "throw(done)  % raises the error, at p.pl:12", "caught(done)"],
            ),
            ("why(sise([], _))", &["Did you mean size/2?"]),
            ("search_tree(size([a], _))", &["its first goal raised an error", "caught(error("]),
        ],
    );
}

#[test]
fn a_failure_is_followed_to_its_cause() {
    check(
        FAULTS,
        &[
            ("numlist(1, 50, L), append(L, [7], M), why_not(ordered(M))", &["… 47 more calls of ordered/1", "50 =< 7"]),
            ("numlist(1, 3000, L), append(L, [7], M), why_not(ordered(M))", &["watch(all)"]),
            ("numlist(1, 3000, L), append(L, [7], M), why_not(ordered(M), [watch(all)])", &["3000 =< 7"]),
            ("why_not(double(2, 4))", &["4 = 2*2  % fails: = does not evaluate"]),
            ("why_not(link('A', b))", &["link(a, b).  % p.pl:1, has a for 'A' in argument 1"]),
            ("why_not((size([], N), N > 0))", &["size([], 0)  % p.pl:6\n0 > 0  % fails"]),
        ],
    );
}

const CONDITIONS: &str = ":- dynamic hired/1.
fit(P) :- adult(P), licence(P, Kind), Kind \\== none, assertz(hired(P)), sober(P), !, rested(P).
adult(bo).
licence(al, none).
sober(bo).
rested(bo).
";

#[test]
fn every_condition_that_stands_apart_is_judged() {
    let text = run(CONDITIONS, "why_not(fit(al)), \\+ hired(_), print(untouched)").out;
    ["adult(al)  % fails", "none \\== none  % fails", "sober(al)  % fails", "untouched"]
        .iter()
        .for_each(|line| assert_has(&text, line));
    assert!(!text.contains("rested(al)"), "{text}");
    assert!(!run(CONDITIONS, "why_not(fit(cy))").out.contains("Kind \\== none  %"));
}

#[test]
fn a_large_run_is_explained_like_a_small_one_and_fits_a_screen() {
    let program = ":- dynamic age/2, next/2.
        fill :- forall(between(1, 5000, N), ( M is N + 1, assertz(age(N, N)), assertz(next(N, M)) )).
        old(P) :- age(P, A), A > 10, \\+ young(P).\nyoung(P) :- age(P, A), A < 4990.
        chain(N, N).\nchain(N, Last) :- next(N, M), chain(M, Last).";
    for goal in
        ["why(old(_), [watch(W)])", "why_not((old(P), P > 6000), [watch(W)])", "why(findall(P, old(P), _), [watch(W)])"]
    {
        let [coasting, watching] = ["100", "all"].map(|watch| run(program, &format!("fill, W = {watch}, {goal}")).out);
        let own: Vec<&str> =
            coasting.lines().filter(|line| !line.starts_with("Some proofs were found again")).collect();
        assert_eq!(own, watching.lines().collect::<Vec<_>>());
    }
    check(program, &[("fill, why_not(age(17, 71))", &["age(17, 17).", "age(71, 71)."])]);
    let folded = run(program, "fill, why(chain(1, 5000))").out;
    assert!(folded.lines().count() < 64 && folded.contains("is folded"), "{folded}");
    assert_has(&run(program, "fill, why(chain(1, 5000), [format(json)])").out, "\"style\":\"folded\"");
    assert_has(&run(program, "fill, why(chain(1, 60), [depth(100)])").out, "chain(60, 60)");
}

#[test]
fn rules_speak_in_sentences_in_every_format() {
    let access = std::fs::read_to_string("examples/access.pl").unwrap();
    let run_reasons = run(&access, "reasons");
    assert_eq!(run_reasons.err, "");
    for line in [
        "Why ana may open budget:",
        "─ it is not so that ana is suspended",
        "─ 1 is less than 2",
        "─ it is not so that bo has passed privacy",
        "─ it must not be so that bo is suspended",
    ] {
        assert_has(&run_reasons.out, line);
    }
    let program = ":- says(likes(A, B), \"{A} <likes> {{{B}}}\").\nlikes('Al & Bo', \"tea\").";
    for (format, expected) in [
        ("text", "Al & Bo <likes> {tea}"),
        ("json", "\"Al & Bo <likes> {tea}\""),
        ("html", "Al &amp; Bo &lt;likes&gt; {tea}"),
        ("svg", "Al &amp; Bo &lt;likes&gt; {tea}"),
        ("dot", "Al &amp; Bo <likes> {tea}"),
    ] {
        assert_has(&run(program, &format!("why(likes(_, _), [format({format})])")).out, expected);
    }
}

#[test]
fn a_wrong_sentence_is_an_error_at_its_line() {
    let errors = run("a.\n:- says(p(Person, Sum), \"{Persn} has {Sum}\").\n:- says(q(X), \"{X\").", "true").err;
    assert_has(&errors, "p.pl:2: says/2: variable 'Persn' does not exist");
    assert_has(&errors, "which has Person and Sum");
    assert_has(&errors, "p.pl:3: says/2:");
}

#[test]
fn sentences_go_with_their_file_and_leave_the_name_to_programs() {
    let files: [(&str, &[u8]); 2] = [("a.pl", b":- says(p, \"it rains\").\n"), ("b.pl", b"p.\nsays(knave, lie).")];
    let goal = "why(p), unload_file('a.pl'), why(p), says(Who, _), print(Who)";
    let text = run_with(&files, &["a.pl", "b.pl", "-g", goal, "-t", "halt"], "").out;
    assert_eq!(text, "Why it rains:\nit rains  % b.pl:1\nWhy p:\np  % b.pl:1\nknave");
}

const HABITS: &str = r#":- dynamic counter/1, hit/1.
colour(red) :- !.
colour(blue).
chosen(X) :- colour(X), X == blue.
mark(ann, maths, 70).
mark(ann, art, 50).
marks(Student, Marks) :- bagof(Mark, mark(Student, _, Mark), Marks).
counter(0).
step :- retract(counter(N)), M is N + 1, assertz(counter(M)).
age(bo, unknown).
admitted(P) :- age(P, Age), integer(Age), Age >= 18, mark(P, maths, _).
risky :- throw(oops).
careful :- catch(risky, oops, fail).
loud :- 1 > 2, format("~@", [assertz(hit(1))]).
pair --> [100], [200].
many --> [] ; [a], many.
:- table liar/0, broken/1.
liar :- tnot(liar).
broken(X) :- X is foo + 1, X > 0.
level(1).
other:level(2).
both(X) :- level(X), other:level(X).
equal(A, B) :- level(A), level(B), A > B.
early(X) :- \+ X = a, level(1).
early(_).
late(X) :- early(X), X == a.
down(0) :- !.
down(N) :- M is N - 1, down(M).
"#;

#[test]
fn what_is_shown_is_what_happened() {
    check(
        HABITS,
        &[
            ("why_not(chosen(_))", &["colour(red)  % p.pl:2, whose cut drops the alternatives"]),
            ("why(marks(ann, _))", &["% one of several groups"]),
            ("why((step, step))", &["assertz(counter(1))", "assertz(counter(2))"]),
            ("why_not(admitted(bo))", &["integer(unknown)  % fails", "mark(bo, maths, _)  % fails"]),
            ("why_not(careful)", &["oops is thrown and caught  % p.pl:12"]),
            ("why_not(loud), \\+ hit(_), print(untouched)", &["untouched"]),
            ("why_not(phrase(pair, [100, 300]))", &["reads 1 of 2 words, [100], and at [300] it expects 200"]),
            ("findall(a, between(1, 300, _), L, [b]), why_not(phrase(many, L))", &["more calls of many//0"]),
            (
                "why_not(liar), why(liar)",
                &["liar is neither true nor false; why/1", "Why liar is neither true nor false:"],
            ),
            ("why(broken(_))", &["In broken/1 at p.pl:19"]),
            ("why_not(both(_))", &["other:level(1)  % fails"]),
            ("why_not(equal(_, _))", &["├─ level(1)  % p.pl:20\n   ├─ level(1)  % p.pl:20\n"]),
            ("why((down(3000), early(X), X = b))", &["Some proofs were found again"]),
            ("why_not((early(X), X = b, X == a))", &["early(b)  % p.pl:25"]),
        ],
    );
}

/// `library/why/effects.pl` takes whole libraries to be free of side effects.
#[test]
fn the_libraries_that_may_be_run_again_change_nothing() {
    let effects = std::fs::read_to_string("library/why/effects.pl").unwrap();
    let listed = effects.split_once("memberchk(Home, [").unwrap().1.split_once(']').unwrap().0;
    for module in listed.split(',').map(|name| name.trim().trim_matches('\'')) {
        let file = match module {
            "prolog_occurs" => "occurs".to_owned(),
            "dcg_basics" | "dcg_high_order" => module.replacen('_', "/", 1),
            _ => module.replace('$', "system/"),
        };
        let source = std::fs::read_to_string(format!("library/{file}.pl")).unwrap();
        for effect in [" assertz(", " asserta(", " retract(", " nb_setval(", " random(", " flag(", " open("] {
            let is_used = |line: &&str| !line.starts_with('%') && line.contains(effect);
            assert_eq!(source.lines().find(is_used), None, "{module}");
        }
    }
}
