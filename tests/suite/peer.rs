//! Random programs of control, coroutines and the database must do what they do in SWI-Prolog.
//!
//! This needs `swipl` on the path: `cargo test --test suite peer -- --ignored`. `SEEDS` sets how many programs run.

use crate::run_under;
use fastrand::Rng;
use std::path::Path;
use std::process::{Command, Stdio};

const STATIC_PREDICATES: usize = 7;
const DYNAMIC_PREDICATES: usize = 2;
const QUERIES: usize = 40;

/// Each query starts on the same database, and prints its notes, its first answers, and what it leaves behind.
const DRIVER: &str = "
    :- style_check(-singleton).
    :- dynamic d0/2, d1/2.
    main :- forall(query(Goal), ( refill, show(Goal), answers(Goal), forall(fact(Fact), show(Fact)) )).
    rule.
    refill :- retractall(d0(_, _)), retractall(d1(_, _)), forall(initial(Clause), assertz(Clause)).
    fact(Head) :- member(Head, [d0(_, _), d1(_, _)]), clause(Head, Body), Body == true.
    answers(Goal) :- forall(limit(6, catch(Goal, Ball, true)), ( summary(Ball, Summary), show(Goal-Summary) )).
    summary(Ball, Summary) :- ( nonvar(Ball), Ball = error(Formal, _) -> functor(Formal, Summary, _) ; Summary = Ball ).
    show(Term) :- copy_term_nat(Term, Copy), numbervars(Copy, 0, _), print(Copy), nl.
    roomy :- aggregate_all(count, ( clause(d0(_, _), _) ; clause(d1(_, _), _) ), Count), Count < 12.
";

/// Writes programs whose terms come in two sorts, so that none is cyclic: `A` and `B` may hold `f(…)` of a constant or
/// of `M` or `N`, which hold only constants.
struct Writer {
    random: Rng,
    /// A predicate calls only those before it, so every query ends.
    callable: usize,
}

impl Writer {
    fn pick(&mut self, words: &str) -> String {
        self.random.choice(words.split(' ').collect::<Vec<_>>()).unwrap().to_owned()
    }

    fn inner(&mut self) -> String {
        self.pick("M M N N 1 2 a")
    }

    fn outer(&mut self) -> String {
        if self.random.usize(..4) == 0 { format!("f({})", self.inner()) } else { self.pick("A A B B 1 a") }
    }

    fn pair(&mut self) -> (String, String) {
        if self.random.bool() { (self.pick("A B"), self.outer()) } else { (self.pick("M N"), self.inner()) }
    }

    fn arguments(&mut self) -> String {
        format!("({}, {})", self.outer(), self.inner())
    }

    fn dynamic_goal(&mut self) -> String {
        format!("d{}{}", self.random.usize(..DYNAMIC_PREDICATES), self.arguments())
    }

    /// A goal that neither calls the program nor changes it.
    fn basic_goal(&mut self) -> String {
        let (variable, term) = self.pair();
        match self.random.usize(..12) {
            0..4 => format!("{variable} = {term}"),
            4 => format!("{variable} {} {term}", self.pick("== \\== \\=")),
            5 => format!("{}({variable})", self.pick("var nonvar atom integer")),
            6 | 7 => format!("member({}, [{}, {}])", self.pick("M N"), self.inner(), self.inner()),
            8 => format!("dif({variable}, {term})"),
            9 => format!("show(note({}, {variable}))", self.random.u8(..)),
            10 => format!("( var(M) -> between(1, 2, M) ; atom_length(a, {}) )", self.pick("_ 1")),
            _ => self.pick("true true ! fail"),
        }
    }

    fn database_goal(&mut self) -> String {
        let goal = self.dynamic_goal();
        match self.random.usize(..7) {
            0 | 1 => goal,
            2 | 3 => format!("roomy, {}({goal})", self.pick("assertz assertz asserta")),
            4 => format!("retract({goal})"),
            5 => format!("clause({goal}, true)"),
            _ => format!("{}({goal})", self.pick("retract retractall")),
        }
    }

    fn compound_goal(&mut self, depth: usize) -> String {
        let [first, second, third] = [(); 3].map(|()| self.body(depth));
        let name = format!("G{}", self.random.u32(..));
        match self.random.usize(..16) {
            0 => format!("( {first} -> {second} ; {third} )"),
            1 => format!("( {first} *-> {second} ; {third} )"),
            2 => format!("( {first} ; {second} )"),
            3 => format!("\\+ ( {first} )"),
            4 => format!("{}(( {first} ))", self.pick("once ignore call")),
            5 => format!("call(( {first} ; {second} ))"),
            6 => format!("{name} = ( {first} {} {second} ; {third} ), {name}", self.pick("-> *->")),
            7 => format!("findall(A-M, ( {first} ), {name}), show({name})"),
            8 => format!("forall(( {first} ), ( {second} ))"),
            9 => format!(
                "catch(( {first}, throw(ball({})) ; {second} ), ball({}), ( {third} ))",
                self.pick("1 2"),
                self.pick("1 _")
            ),
            10 => format!("once(call_cleanup(( {first} ), show(cleaned)))"),
            11..14 => format!("freeze({}, ( {first} ))", self.pick("A B M N")),
            _ => format!("when({}, ( {first} ))", self.pick("nonvar(A) ground(B) ground(M-N) (nonvar(M);nonvar(B))")),
        }
    }

    fn goal(&mut self, depth: usize) -> String {
        match self.random.usize(..12) {
            0..3 if depth > 0 => self.compound_goal(depth - 1),
            3 | 4 if self.callable > 0 => format!("p{}{}", self.random.usize(..self.callable), self.arguments()),
            5 | 6 => self.database_goal(),
            _ => self.basic_goal(),
        }
    }

    fn body(&mut self, depth: usize) -> String {
        (0..self.random.usize(1..4)).map(|_| self.goal(depth)).collect::<Vec<_>>().join(", ")
    }

    fn program(mut self) -> String {
        let mut text = DRIVER.to_owned();
        for _ in 0..6 {
            let (head, body) = (
                self.dynamic_goal(),
                if self.random.bool() { "true".into() } else { format!("rule, {}", self.basic_goal()) },
            );
            text += &format!("initial(({head} :- {body})).\n");
        }
        for index in 0..STATIC_PREDICATES {
            self.callable = index;
            for _ in 0..self.random.usize(1..4) {
                text += &format!("p{index}{} :- {}.\n", self.arguments(), self.body(2));
            }
        }
        self.callable = STATIC_PREDICATES;
        for index in 0..QUERIES {
            let (guard, rest) = (self.compound_goal(0), self.body(2));
            text += &format!("q({index}, A, B, M, N) :- {guard}, {rest}.\n");
        }
        text + &format!("query(q(Index, _, _, _, _)) :- between(0, {}, Index).\n", QUERIES - 1)
    }
}

fn output_of_swipl(file: &Path) -> String {
    // With that flag on, it moves a clause's first unifications into the head, and so wakes goals later.
    let goal = "set_prolog_flag(optimise_unify, false), consult(peer), main";
    let mut command = Command::new("swipl");
    command.args(["-f", "none", "-g", goal, "-t", "halt"]).current_dir(file.parent().unwrap()).stdin(Stdio::null());
    String::from_utf8_lossy(&command.output().expect("swipl is on the path").stdout).into_owned()
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn random_programs_do_what_they_do_in_swi_prolog() {
    let seeds = std::env::var("SEEDS").map_or(100, |count| count.parse().unwrap());
    // The program that fails stays here.
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peer.pl");
    for seed in 0..seeds {
        std::fs::write(&file, Writer { random: Rng::with_seed(seed), callable: 0 }.program()).unwrap();
        let expected = output_of_swipl(&file);
        assert!(expected.lines().count() > QUERIES, "seed {seed}, in {file:?}");
        for native in ["off", "all"] {
            let arguments = [file.to_str().unwrap(), "-g", "main", "-t", "halt"];
            let found = run_under(&[("PONENS_NATIVE", native)], &[], &arguments, "").out;
            let common = expected.lines().zip(found.lines()).take_while(|(a, b)| a == b);
            let query = common.map(|(line, _)| line).filter(|line| line.starts_with("q(")).last();
            let difference = expected.lines().zip(found.lines()).find(|(a, b)| a != b);
            assert!(found == expected, "seed {seed}, in {file:?}, native {native}, after {query:?}: {difference:?}");
        }
    }
}
