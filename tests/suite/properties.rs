//! Seeded property tests of the whole system.

use crate::run;
use dashu_base::{Abs, Signed};
use dashu_int::IBig;

#[test]
fn arithmetic_agrees_with_big_integers_at_the_edges_of_words() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut operand = || {
        let edge = (IBig::ONE << random.choice([0, 31, 32, 59, 60, 61, 62, 63, 64]).unwrap()) + random.i8(-2..=2);
        if random.bool() { -edge } else { edge }
    };
    let floored = |a: &IBig, b: &IBig| a / b - IBig::from(!(a % b).is_zero() && a.is_negative() != b.is_negative());
    let (mut facts, mut expected) = (String::new(), String::new());
    for (a, b) in (0..2000).map(|_| (operand(), operand())).filter(|(_, b)| !b.is_zero()) {
        let places = usize::try_from((&b).abs() % 70).unwrap();
        let results = [
            &a + &b,
            &a - &b,
            &a * &b,
            &a / &b,
            &a % &b,
            floored(&a, &b),
            &a - floored(&a, &b) * &b,
            &a & &b,
            &a | &b,
            &a ^ &b,
            &a << places,
            &a >> places,
            -&a,
            (&a).abs(),
            (&a).min(&b).clone(),
            IBig::from(a < b),
        ];
        facts += &format!("pair({a}, {b}, {places}).\n");
        expected += &format!("[{}]\n", results.map(|result| result.to_string()).join(",")).repeat(2);
    }
    let expressions =
        "A+B A-B A*B A//B (A)rem(B) (A)div(B) (A)mod(B) A/\\B A\\/B (A)xor(B) A<<N A>>N -A abs(A) min(A,B)".split(' ');
    let goals: Vec<String> =
        expressions.clone().enumerate().map(|(index, expression)| format!("R{index} is {expression}")).collect();
    let names: Vec<String> = (0..goals.len()).map(|index| format!("R{index}")).collect();
    let program = format!(
        "{facts}compiled(A, B, N, [{}, Less]) :- {}, ( A < B -> Less = 1 ; Less = 0 ).
         called(A, B, N, Results) :- maplist(is, Results, [{}, max(0, sign(B - A))]).",
        names.join(", "),
        goals.join(", "),
        expressions.collect::<Vec<_>>().join(", ")
    );
    let run =
        run(&program, "forall((pair(A, B, N), member(P, [compiled, called])), (call(P, A, B, N, R), writeln(R)))");
    assert_eq!(run.out.lines().zip(expected.lines()).find(|(got, wanted)| got != wanted), None);
    assert_eq!((run.out.len(), &*run.err), (expected.len(), ""));
}

#[test]
fn what_is_written_reads_back_as_the_same_term() {
    let program = r#"
        :- op(200, xf, post), op(700, xfx, 'an op'), op(9, fy, pre).
        name(N) :- random_member(N, [a, 'B', [], {}, '', ' ', 'é', '\n', -, +, *, ^, =, \+, :-, ',', '|', ;, !, '.', dynamic,
                                     mod, post, pre, 'an op', '/*', '$VAR', 'don''t', :, ->]).
        leaf(Vs, T) :- name(N), random_member(V, Vs), F is (random_float - 0.5) * 10.0 ** (random(60) - 30),
                       random_member(T, [N, N, N, V, 0, 1, -1, F, -0.0, 1r3, -100000000000000000000, "s\"\\", ""]).
        term(0, Vs, T) :- !, leaf(Vs, T).
        term(D, Vs, T) :- E is random(D), random_between(1, 3, A), length(As, A), maplist(term(E, Vs), As), name(N),
                          ( maybe(0.1) -> T = As ; T =.. [N|As] ).
        round_trip(T, Options) :- format(string(S), "~W", [T, Options]), catch(term_string(U, S), _, fail), U =@= T.
        main :- set_random(seed(1)),
                forall(( between(1, 4000, _), term(4, [_, _], T),
                         member(O, [[], [ignore_ops(true)], [spacing(next_argument)], [spacing(operators)]]),
                         \+ round_trip(T, [quoted(true)|O]) ),
                       ( write_canonical(T-O), nl )),
                write(done).
    "#;
    assert_eq!(run(program, "main").out, "done");
}

#[test]
fn no_text_upsets_the_reader() {
    let program = r#"
        piece(P) :- random_member(P, ["a", "X", "_", "0", "0'", "1.", "e", "0x", "'", "\"", "`", "\\", "(", ")", "[", "]", "{", "}",
                                      "|", ",", ".", " ", "\n", "%", "/*", "*/", "-", ":-", "é", "≤", "\u0000", "send ", "r", ";"]).
        main :- set_random(seed(1)), ( getenv('ROUNDS', A) -> atom_number(A, Rounds) ; Rounds = 20000 ),
                forall(( between(1, Rounds, _), random_between(1, 10, N), length(Ps, N), maplist(piece, Ps), atomics_to_string(Ps, S) ),
                       ( catch(term_string(_, S), error(syntax_error(_), _), true),
                         open_string(S, In), catch(read(In, _), error(syntax_error(_), _), true), close(In) )),
                write(done).
    "#;
    assert_eq!(run(program, "main").out, "done");
}
