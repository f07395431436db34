use crate::{assert_has, run, run_with};
use ponens::{Term, Turn};

const GAMES: &str = "
    nim(C, N) :- C{send A, receive B}C1, take(N, A, N1), take(N1, B, N2), nim(C1, N2).
    nim(C, N) :- take(N, A, 0), C{send A}.
    take(N, A, Left) :- between(1, 3, A), Left is N - A, Left >= 0.
    echo(C) :- C{receive X, send X}C1, echo(C1).
    twice(C, N) :- member(_, [a, b]), C{receive go}C1, M is N + 1, twice(C1, M).
    quiz(C) :- C{send Q, receive A}, member(Q, [2+3]), A =:= Q.
    both(C) :- ( C{send a} ; C{receive b} ).
    negated(C) :- \\+ C{send a}.
    collected(C) :- findall(x, C{send a}, _).
    vague(C) :- C{send _}.
    cut(C) :- C{send a}C1, !, C1{}, outcome(loss).
    cut(C) :- C{send b}.
    ask(C) :- C{send ask}C1, C1{receive X}, integer(X).
    ask(C) :- C{send quit}, outcome(loss).
    endless(C) :- C{send a}C1, endless(C1).
    trade(C) :- member(M-E, [grab-5, wait-1]), C{send M}C1, urgency(0), estimate(E), reply(C1, M).
    reply(C, grab) :- C{receive retake}C1, urgency(1), estimate(-5), endless(C1).
    reply(C, _) :- C{receive pass}C1, urgency(0), endless(C1).
    die(C) :- C{chance D}, between(1, 6, D), outcome(D).
    loaded(C) :- C{chance D}, member(D-W, [0-3, 4-1, 4-1, 9-0]), weight(W), outcome(D).
    guess(C) :- C{send G, chance D}, member(G, [1, 2]), member(D, [1, 2]), ( G == D -> true ; outcome(loss) ).
    cheat(C) :- C{send G, chance D}, member(D, [1, 2]), G is D.
    gamble(C) :- C{send take}, outcome(3).
    gamble(C) :- C{send roll}C1, die(C1).
    haggle(C) :- C{send A}C1, member(A, [1, 2]), C1{receive B}, member(B, [1, 2]), S is A * B - B, outcome(S).
    again(C) :- C{chance D}C1, member(D-S, [1-0, 2-6, 3-again]), ( S == again -> again(C1) ; C1{}, outcome(S) ).
    certain(C) :- C{chance D}C1, member(D, [heads]), C1{receive call}, outcome(5).
    uneven(C) :- C{chance D}C1, member(D-W, [10-9, 0-1]), weight(W), C1{send ok}, outcome(D).
    later(C) :- C{chance A}C1, member(A, [0, 2]), ( A = 0 -> C1{} ; C1{chance B}, member(B, [x, y]), weight(5) ), outcome(A).
    linger(C) :- C{send wait}C1, linger(C1).
    linger(C) :- C{send go}C1, C1{chance D}C2, member(D, [1, 2]), ( D = 1 -> C2{}, outcome(10) ; doomed(C2) ).
    linger(C) :- C{send settle}, outcome(1).
    doomed(C) :- C{chance D}C1, between(1, 6, D), ( D = 1 -> C1{}, outcome(-10) ; doomed(C1) ).
    blank(C) :- C{chance _}, fail.
    shown(C, N) :- position_display(format('~d left', [N])), C{receive B}C1, take(N, B, N1), nim(C1, N1).";

fn answer(goal: &str) -> String {
    run(GAMES, &format!("catch(({goal}), error(X, _), true), print(X)")).out
}

#[test]
fn the_rules_of_conversation_hold() {
    for (goal, expected) in [
        ("play(C, nim(C, 5), messages([foo]), [], X)", "result(peer_fault(foo),[send(1)])"),
        ("play(C, echo(C), messages([halt(3)]), [], X)", "result(peer_left,[receive(halt(3)),send(halt(3))])"),
        ("play(C, quiz(C), messages([5]), [], X)", "result(win,[send(2+3),receive(5)])"),
        ("play(C, both(C), messages([]), [], _)", "permission_error(choose,contested_event,receive(b))"),
        ("allowed(C, negated(C), [], _)", "permission_error(negate,live_channel,[send(a)])"),
        ("allowed(C, collected(C), [], _)", "permission_error(negate,live_channel,[send(a)])"),
        ("play(C, vague(C), messages([]), [], _)", "instantiation_error"),
        ("best_send(C, cut(C), [], [], X)", "b"),
        ("allowed(C, nim(C, 1), [send(1)], X)", "close"),
        ("game_value(C, nim(C, 5), [send(7)], [], _)", "domain_error(allowed_event,send(7))"),
    ] {
        assert_eq!(answer(goal), expected, "{goal}");
    }
}

#[test]
fn the_search_knows_its_limits() {
    for (goal, expected) in [
        ("game_value(C, ask(C), [], [], _)", "instantiation_error"),
        ("game_value(C, ask(C), [], [depth(5)], X)", "estimate(0)"),
        ("best_send(C, ask(C), [], [], X)", "ask"),
        ("game_value(C, nim(C, 30), [], [depth(2)], X)", "estimate(0)"),
        ("game_value(C, nim(C, 400), [], [], X)", "loss"),
        ("game_value(C, endless(C), [], [time(0.05)], X)", "estimate(0)"),
        ("game_value(C, endless(C), [], [], _)", "resource_error(search_depth)"),
        ("game_value(C, nim(C, 6), [], [line(X)], _)", "[send(2),receive(1),send(3),close]"),
        ("best_send(C, trade(C), [], [depth(1)], X)", "wait"),
        ("play(C, nim(C, 5), messages([]), [memory(m)], _)", "domain_error(supported_option,memory(m))"),
        ("game_value(C, nim(C, 5), [], [deep], _)", "domain_error(search_option,deep)"),
    ] {
        assert_eq!(answer(goal), expected, "{goal}");
    }
    assert_has(&run(GAMES, "print_strategy(C, nim(C, 5), [], [])").out, "send 1\n├─ on 1, send 3, and win\n");
}

#[test]
fn chance_is_averaged_and_never_seen_early() {
    for (goal, expected) in [
        ("findall(E, allowed(C, loaded(C), [], E), X)", "[chance(0),chance(4)]"),
        ("game_value(C, die(C), [], [], expected(V)), X is float(V)", "3.5"),
        ("game_value(C, die(C), [chance(2)], [], X)", "expected(2)"),
        ("game_value(C, loaded(C), [], [], X)", "expected(1)"),
        ("game_value(C, uneven(C), [], [], X)", "expected(9)"),
        ("game_value(C, later(C), [], [], X)", "expected(1)"),
        ("game_value(C, linger(C), [], [], expected(V)), X is round(V * 10**6)", "1000000"),
        ("best_send(C, linger(C), [], [], X)", "settle"),
        ("game_value(C, guess(C), [], [], X)", "expected(0)"),
        ("game_value(C, cheat(C), [], [], _)", "permission_error"),
        ("game_value(C, haggle(C), [], [], X)", "expected(1)"),
        ("game_value(C, again(C), [], [], expected(V)), X is round(V * 10**9)", "3000000000"),
        ("game_value(C, blank(C), [], [], _)", "existence_error(chance_value"),
        ("best_send(C, gamble(C), [], [], X)", "roll"),
        ("best_send(C, gamble(C), [], [depth(5)], X)", "roll"),
        ("best_send(C, gamble(C), [], [nodes(500)], X)", "roll"),
        ("best_send(C, gamble(C), [], [among([take])], X)", "take"),
        ("strategy(C, gamble(C), [], [], [send(roll)-T]), length(T, X)", "6"),
        ("play(C, certain(C), messages([call]), [], X)", "result(5,[chance(heads),receive(call)])"),
        ("play(C, die(C), messages([]), [], result(S, [chance(S)])), X = drawn", "drawn"),
    ] {
        let found = answer(goal);
        assert!(found == expected || expected.contains("_error") && found.starts_with(expected), "{goal}: {found}");
    }
}

/// A game of six moves on five states a level, all drawn from its seed; and its value by plain recursion.
const RANDOM_GAMES: &str = "
    drawn(Key, Count, N) :- term_hash(Key, Hash), N is Hash // 7 mod Count.
    mover(s(Seed, Level, At), Mover) :-
        Kinds is 2 + Seed mod 2, drawn(mover(Seed, Level, At), Kinds, N), nth0(N, [send, receive, chance], Mover).
    after(s(Seed, Level, At), M, s(Seed, Below, To)) :-
        between(1, 3, M), Below is Level - 1, drawn(to(Seed, Level, At, M), 5, To).
    score(S, Score) :- drawn(score(S), 19, N), Score is N - 9.
    game(C, S) :- S = s(_, 0, _), C{}, score(S, Score), outcome(Score).
    game(C, S) :-
        arg(2, S, Level), Level > 0, mover(S, Mover), step(Mover, C, M, C1), after(S, M, Next), game(C1, Next).
    step(send, C, M, C1) :- C{send M}C1.
    step(receive, C, M, C1) :- C{receive M}C1.
    step(chance, C, M, C1) :- C{chance M}C1.
    value(S, V) :- S = s(_, 0, _), !, score(S, V).
    value(S, V) :- findall(W, ( after(S, _, Next), value(Next, W) ), Ws), mover(S, Mover), joined(Mover, Ws, V).
    joined(send, Ws, V) :- max_list(Ws, V).
    joined(receive, Ws, V) :- min_list(Ws, V).
    joined(chance, Ws, V) :- sum_list(Ws, Sum), V is Sum rdiv 3.
    on_line(S, [], S).
    on_line(S, [Event|Events], Last) :-
        arg(2, S, Level), Level > 1, mover(S, Mover), drawn(line(S), 3, N), M is N + 1,
        Event =.. [Mover, M], after(S, M, Next), on_line(Next, Events, Last).
    wrong(Seed-Options-Events) :-
        between(1, 60, Seed), Start = s(Seed, 6, 0),
        member(Options, [[], [memory(Seed)], [depth(9), memory(Seed)], [nodes(100000), memory(Seed)]]),
        on_line(Start, Events, S), value(S, Expected),
        \\+ ( game_value(C, game(C, Start), Events, Options, expected(V)), abs(V - Expected) < 1.0e-9 ).";

#[test]
fn random_games_have_their_values_with_and_without_a_memory() {
    let run = run(RANDOM_GAMES, "findall(Case, wrong(Case), Cases), print(Cases)");
    assert_eq!((&*run.out, &*run.err), ("[]", ""));
}

#[test]
fn a_memory_does_not_carry_over_what_other_branches_were_like() {
    let games = "
        fork(C, Other) :- C{send go}C1, ( C1{receive ok}C2, race(C2) ; C1{receive no}C2, call(Other, C2) ).
        race(C) :- C{send slow}C1, C1{send on}.
        race(C) :- C{send fast}.
        toss(C) :- C{chance D}, member(D-Outcome, [1-win, 2-loss]), outcome(Outcome).
        wait(C) :- C{receive X}, integer(X).";
    let goal = "forall(( member(Other, [toss, wait]), member(Limit, [nodes(999), depth(9)]) ), \
        ( Options = [Limit, memory(Other)], best_send(C, fork(C, Other), [], Options, _), Later = [send(go), receive(ok)], \
          game_value(C, fork(C, Other), Later, Options, V), best_send(C, fork(C, Other), Later, Options, M), print(V-M) ))";
    assert_eq!(run(games, goal).out, "win-fast".repeat(4));
}

#[test]
fn chance_is_drawn_by_its_weights() {
    let draws = "between(1, 1000, _), play(C, loaded(C), messages([]), [], result(4, _))";
    let fours: u32 = answer(&format!("set_random(seed(1)), aggregate_all(count, ({draws}), X)")).parse().unwrap();
    assert!((200..300).contains(&fours), "{fours}");
}

#[test]
fn rules_alone_find_the_better_half_of_a_game_too_large_to_solve() {
    // Nobody wins before the end, and only the first move has a bearing on it.
    let game = "long(C) :- C{send M}C1, member(M-Edge, [a-0, b-40, c-0]), drift(C1, 30, Edge, []).
        drift(C, 0, Sum, _) :- C{}, ( Sum > 20 -> outcome(win) ; outcome(loss) ).
        drift(C, N, Sum, Seen) :-
            N > 0, C{receive A}C1, between(1, 3, A), C1{send B}C2, between(1, 3, B),
            Left is N - 1, Next is Sum + B - A, drift(C2, Left, Next, [A, B|Seen]).";
    assert_eq!(run(game, "best_send(C, long(C), [], [nodes(5000)], X), print(X)").out, "b");
}

#[test]
fn a_person_sees_the_position_and_the_allowed_moves() {
    let run = run_with(&[("p.pl", GAMES.as_bytes())], &["play", "p.pl", "shown(C, 4)"], "1\n");
    assert_eq!(run.out, "4 left\nYou may send 1, 2, 3.\n3\nwin\n");
}

#[test]
fn a_late_move_costs_what_an_early_one_does() {
    let cost = "[N, I]>>( length(Ms, N), maplist(=(go), Ms), statistics(inferences, A),
                          play(C, twice(C, 0), messages(Ms), [], _), statistics(inferences, B), I is B - A )";
    assert_eq!(
        answer(&format!("maplist({cost}, [100, 200, 300], [P, Q, R]), X is 20 * abs(R - Q - (Q - P)) // (Q - P)")),
        "0"
    );
}

#[test]
fn a_peer_on_streams_may_misbehave() {
    let outcome = |input: &str| {
        let goal = "play(C, echo(C), streams(user_input, user_output), [], result(X, _)), print(X)";
        run_with(&[("p.pl", GAMES.as_bytes())], &["p.pl", "-g", goal, "-t", "halt"], input).out
    };
    assert_eq!(outcome("'a b'.\r\n\nf(1)"), "'a b'.\nf(1).\npeer_left");
    assert_eq!(outcome("a. b.\n"), "peer_fault(unreadable(\"a. b.\"))");
    assert_eq!(outcome(&"x".repeat(1 << 20)), "peer_fault(too_long(65536))");
}

#[test]
fn a_person_is_told_what_was_allowed_and_asked_again() {
    let run = run_with(&[("p.pl", GAMES.as_bytes())], &["play", "p.pl", "nim(C, 5)"], "7\n)(\n2\n");
    assert_eq!((&*run.out, run.status), ("1\n2\nwin\n", Some(0)));
    assert_has(&run.err, "7 is not allowed here. You may send 1, 2, 3.");
    assert_has(&run.err, "\")(\" is not one Prolog term.");
}

#[test]
fn a_host_is_told_of_chance_and_of_scores() -> ponens::Result<()> {
    let mut machine = ponens::Machine::new();
    machine.consult(GAMES)?;
    let mut game = machine.query("certain(Channel)").converse("Channel")?;
    assert_eq!(game.turn(&mut machine)?, Turn::Chance(Term::atom("heads")));
    assert!(game.receive(&mut machine, Term::atom("call"))?);
    assert_eq!(game.turn(&mut machine)?, Turn::Scores(5.into()));
    Ok(())
}
