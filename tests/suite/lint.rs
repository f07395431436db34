//! `ponens lint`.

use crate::{Run, assert_has, run, run_with};
use serde_json::Value;

fn lint(files: &[(&str, &str)], arguments: &[&str]) -> Run {
    let files: Vec<(&str, &[u8])> = files.iter().map(|&(name, text)| (name, text.as_bytes())).collect();
    run_with(&files, &[&["lint"], arguments].concat(), "")
}

/// `file:line:column kind` for each.
fn places_in(json: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(json).unwrap();
    let place = |it: &Value| format!("{}:{}:{} {}", it["file"], it["line"], it["column"], it["kind"]).replace('"', "");
    report["findings"].as_array().unwrap().iter().map(place).collect()
}

fn places(files: &[(&str, &str)], arguments: &[&str]) -> Vec<String> {
    let run = lint(files, &[arguments, &["--format", "json"]].concat());
    assert_eq!(run.err, "");
    let places = places_in(&run.out);
    assert_eq!(run.status, Some(i32::from(!places.is_empty())));
    places
}

#[track_caller]
fn assert_finds(program: &str, expected: &[&str]) {
    let found = places(&[("p.pl", program)], &["p.pl"]);
    assert_eq!(Vec::from_iter(found.iter().map(|place| &place["p.pl:".len()..])), expected, "{program}");
}

const FAULTY: &str = r#"parent(tom, ann).
anc(X, Y) :- anc(X, Z), parent(Z, Y).
anc(X, Y) :- parnt(X, Y).
parent('é𝒳', Who).
show(Person) :- format("~w is ~w~n", [Persn]), parent(Person), lenght([], _).
sum(X, Y) :- X #= Y + 1.
bad(X :- X.
write(x).
:- use_module(nowhere, [x/1]).
"#;

#[test]
fn each_finding_has_its_place_and_a_cure() {
    let expected = "\
        p.pl:2:14: warning: anc/2 is left-recursive: it calls itself before anything else. Reorder its goals, or declare :- table anc/2.
        p.pl:3:14: warning: parnt/2 is not defined. Did you mean parent/2?
        p.pl:4:1: warning: The clauses of parent/2 are not together: the first is on line 1, and anc/2 stands between. Check the names and the numbers of arguments, or declare :- discontiguous parent/2.
        p.pl:4:14: warning: The variable Who occurs only once. Check its spelling, or write _Who if that is meant.
        p.pl:5:17: warning: The format takes 2 arguments, and gets 1. Give a list with one argument for each directive.
        p.pl:5:39: warning: The variable Persn occurs only once. Did you mean Person? If not, write _Persn.
        p.pl:5:48: warning: parent/1 is not defined. Did you mean parent/2? Check the number of arguments.
        p.pl:5:64: warning: lenght/2 is not defined. Did you mean length/2?
        p.pl:6:16: error: #= is an operator of library(clpfd), which is not loaded here. Put :- use_module(library(clpfd)). before this.
        p.pl:7:11: error: Syntax error: close parenthesis expected. Close the open bracket with ).
        p.pl:8:1: error: No permission to modify static procedure write/1. It is built in. Choose another name.
        p.pl:9:15: error: File nowhere does not exist. Check its name. A path counts from the folder of this file.";
    let run = lint(&[("p.pl", FAULTY)], &["p.pl"]);
    assert_eq!(Vec::from_iter(run.out.lines()), Vec::from_iter(expected.lines().map(str::trim)));
    assert_eq!(run.status, Some(1));
}

#[test]
fn the_json_keeps_the_keys_of_its_first_version() {
    let saved: Value = serde_json::from_str(include_str!("../saved/lint-1.json")).unwrap();
    let now: Value = serde_json::from_str(&lint(&[("p.pl", "a(X).")], &["p.pl", "--format=json"]).out).unwrap();
    assert_eq!(now["version"], saved["version"]);
    for (key, value) in saved["findings"][0].as_object().unwrap() {
        let found = &now["findings"][0][key];
        assert!(if key == "message" || key == "cure" { found.is_string() } else { found == value }, "{key}");
    }
}

#[test]
fn a_file_gives_the_same_places_however_it_is_saved() {
    let expected = places(&[("p.pl", FAULTY)], &["p.pl"]);
    let utf16: Vec<u8> = format!("\u{feff}{FAULTY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [FAULTY.replace('\n', "\r\n"), FAULTY.replace('\n', "\r"), format!("\u{feff}{FAULTY}")];
    for bytes in texts.iter().map(String::as_bytes).chain([&utf16[..]]) {
        assert_eq!(places_in(&run_with(&[("p.pl", bytes)], &["lint", "--format=json", "p.pl"], "").out), expected);
    }
    assert_eq!(run_with(&[("p.pl", b"#!/usr/bin/env ponens\ncaf\xe9(1).\n")], &["lint", "p"], "").status, Some(0));
    assert_has(&run_with(&[], &["lint", "-"], "a(X).").out, "-:1:3: warning");
}

#[test]
fn nothing_of_a_file_is_run() {
    let folder = tempfile::tempdir().unwrap();
    let mark = format!("open('{}', write, _)", folder.path().join("mark").display());
    let program = ":- MARK. ?- MARK. :- initialization(MARK). :- if(MARK). :- endif. :- dynamic(a/1), MARK.
        term_expansion(b, _) :- MARK. goal_expansion(c, _) :- MARK. b. d :- c.
        user:file_search_path(own, _) :- MARK. :- use_module(own(x)). user:message_hook(_, _, _) :- MARK.
        user:portray(_) :- MARK. prolog:message(_) --> { MARK }. error:has_type(_, _) :- MARK.
        :- use_module(library(record)). :- record r(x:own=MARK). :- if(current_prolog_flag(dialect, swi)). :- endif.
        q(_, _, _, _) :- MARK. e({|q||text|}). write(1). f(X). :- halt(7).";
    assert_eq!(places(&[("p.pl", &program.replace("MARK", &mark))], &["p.pl"]).len(), 2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn goals_are_found_wherever_they_are_called() {
    assert_finds("a :- forall(b, \\+ c).", &["1:13 undefined", "1:19 undefined"]);
    assert_finds("a(L) :- maplist([X]>>b(X), L), setof(Y, Z^c(Y, Z), L).", &["1:22 undefined", "1:43 undefined"]);
    assert_finds("a --> \"x\", [y], {b}, call(c, 1), !.", &["1:18 undefined", "1:27 undefined"]);
    assert_finds("a(X), b(X) => c.\n:- initialization(d).", &["1:7 undefined", "1:15 undefined", "2:19 undefined"]);
    assert_finds("a :- twice(b).\n:- meta_predicate twice(1).\ntwice(_).", &["1:12 undefined"]);
    assert_finds("a(F) :- consult(F), b.", &["1:21 undefined"]);
    assert_finds(":- use_module(library(lists), [b/0]). a :- b.", &["1:44 undefined"]);
    assert_finds(":- table p(lattice(j/3)).\na :- true, 3.", &["1:20 undefined", "2:12 refused"]);
    assert_finds(":- module(m, [a/0]).", &["1:15 undefined"]);
    assert_finds("a(C) :- C{send X}Rest, true.", &["1:16 singleton", "1:18 singleton"]);
}

#[test]
fn what_a_program_defines_in_other_ways_is_not_missed() {
    for program in [
        ":- dynamic a/1, [b//0]. c :- a(_), phrase(b, _).",
        "a :- assertz(seen(1)), retractall(gone(_)), seen(_), gone(_).",
        "a :- ( current_predicate(hook/0) -> hook ; true ).",
        "a :- partition(red, [], _, _). partition(_, _, _, _).",
        "a :- format(text, '~w'). format(_, _).",
        ":- use_module(library(record)). :- record p(x). a(P) :- p_x(P, _), default_p(P).",
        ":- op(700, xfx, likes). a likes b. c :- a likes _.",
        ":- use_module(library(clpfd)). a(X) :- X in 1..3, X #> 1.",
        ":- use_module(library(lists), [append/3 as joined]). a :- joined(_, _, _).",
        "term_expansion(rule(H), H). rule(a). b :- a. rule(c).",
        "goal_expansion(twice(G), (G, G)). a :- twice(true).",
        ":- if(current_prolog_flag(dialect, sicstus)). a :- b, 1 2. :- else. a. :- endif. c :- a.",
        ":- if(user:c). a(X) :- b. :- endif. c :- a(_).",
        ":- style_check(-singleton), style_check(-discontiguous). a(X). b. a(Y).",
        ":- discontiguous a/0. a. b. a.",
        ":- begin_tests(t). test(a) :- h. h. test(b). :- end_tests(t).",
        ":- says(a(X), \"{X} is so\"). a(_Unused).",
        "a :- elsewhere:b.",
        "prolog:message(a) --> []. b. prolog:message(c) --> [].",
        ":- use_module(library(quintus)). :- no_style_check(single_var). a(X).",
        ":- begin_tests(t). h. :- end_tests(t). :- begin_tests(u). g. h. :- end_tests(u).",
        ":- set_prolog_flag(double_quotes, codes). a :- format(\"~w ~w\", \"ab\").",
        "load :- forall(member(F, [x]), consult(F)). :- load. a :- from_x.",
    ] {
        assert_finds(program, &[]);
    }
}

#[test]
fn one_mistake_is_one_finding() {
    assert_finds("a(1 2).\nb :- a(_), a(_, _).", &["1:5 syntax"]);
    assert_finds("a(1)\nb(2).\nc :- a(_), b(_).", &["2:1 syntax"]);
    assert_finds("a(X) :- X #> 1.\nb :- a(1).", &["1:11 missing_operator"]);
    assert_finds("a :- true,\n\nb :- a.\nc :- b.", &["3:3 syntax"]);
    assert_finds("a. b. a.\n:- discontiguous a/0.", &["1:7 discontiguous"]);
    assert_finds(":- dynamic a/1 b/1.\nc :- a(_), b(_).", &["1:16 syntax"]);
    assert_finds(":- use_module(library(chr)).\na <=> b.\nc :- d.", &["1:15 missing_file"]);
    assert_finds(
        ":- use_module(library(chr)).\nc :- c(1), wrte(1).",
        &["1:15 missing_file", "2:6 undefined", "2:12 undefined"],
    );
}

#[test]
fn left_recursion_is_told_from_recursion_that_ends() {
    for (program, place) in [
        ("a(X, Y) :- a(Y, X).", "1:12"),
        ("a --> a, [x].", "1:7"),
        ("a(X) :- b(X).\nb(X) :- ( X = 1 ; a(X) ).", "2:19"),
        ("e(A+B) --> e(A), [+], t(B).\ne(A) --> t(A).\nt(x) --> [x].", "1:12"),
        ("e(A+B) --> e(A), [+], e(B).\ne(n(N)) --> [N].", "1:12"),
        ("a(X, Y) :- X = Y, !.\na(X, Y) :- a(X, Z), Z < Y.", "2:12"),
        ("f(N, F) :- f(M, G), M is N - 1, F is N * G.", "1:12"),
    ] {
        assert_finds(program, &[&format!("{place} left_recursion")]);
        assert_has(&run(program, "check").err, "is left-recursive");
    }
    for program in [
        ":- table a/2.\na(X, Y) :- a(Y, X).",
        ":- table b/1.\na(X) :- b(X).\nb(X) :- a(X).",
        "l([_|T], N) :- l(T, M), N is M + 1.",
        "n(0).\nn(N) :- n(M), N is M + 1.",
        "m(X, Y, X) :- X >= Y, !.\nm(X, Y, Z) :- m(Y, X, Z).",
        "a(x, Y) :- a(y, Y).",
        "t(n(L, X, R)) --> t(L), [X], t(R).\nt(nil) --> [].",
        "try :- maybe, !.\ntry :- try.",
    ] {
        assert_finds(program, &[]);
    }
}

#[test]
fn names_are_followed_through_files_and_modules() {
    let files = [
        ("main.pl", ":- use_module(lib/m).\n:- op(200, xfy, ~).\n:- [part].\ntop :- a(1 => 2), hidden, m:hidden, p."),
        ("lib/m.pl", ":- module(m, [a/1, op(700, xfx, =>)]).\n:- reexport(n).\na(_) :- b.\nhidden :- c."),
        ("lib/n.pl", ":- module(n, [b/0]).\n:- use_module(m).\nb :- a(x => y).\nc."),
        ("part.pl", "p :- top, b, _ = x ~ y."),
    ];
    let expected = ["./lib/m.pl:4:11 undefined", "./main.pl:4:19 undefined"];
    assert_eq!(places(&files, &["."]), expected);
    assert_eq!(places(&files, &["part.pl", "main.pl"]), ["main.pl:4:19 undefined"]);
    assert_has(&lint(&files, &["main.pl"]).out, "The module m has it");
}

#[test]
fn modules_that_load_each_other_may_reexport_late() {
    let files = [
        ("a.pl", ":- module(a, []).\n:- use_module(b).\n:- reexport(c)."),
        ("b.pl", ":- module(b, []).\n:- use_module(a).\nb :- c."),
        ("c.pl", ":- module(c, [c/0]).\nc."),
    ];
    assert!(places(&files, &["a.pl", "b.pl"]).is_empty());
}

#[test]
fn the_examples_have_no_findings() {
    for entry in ["examples", "web/examples"].iter().flat_map(|folder| std::fs::read_dir(folder).into_iter().flatten())
    {
        let path = entry.unwrap().path().canonicalize().unwrap();
        if path.extension() == Some("pl".as_ref()) {
            assert_eq!(lint(&[], &[path.to_str().unwrap()]).out, "");
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_is_bad_input() {
    for (name, reason) in [("none.pl", "none.pl: No such file"), ("b.pl", "b.pl: it is not text"), ("d", "no .pl file")]
    {
        let run = lint(&[("b.pl", "\0\0"), ("d/notes.txt", "")], &[name]);
        assert_has(&run.err, reason);
        assert_eq!(run.status, Some(2));
    }
    assert!(!lint(&[("p.pl", "a :- '\x1b[2J'.")], &["p.pl"]).out.contains('\x1b'));
}

/// Each seeded damage leaves a text that is judged, and the loader agrees on whether its syntax is right.
#[test]
fn damaged_programs_are_judged_as_the_loader_does() {
    let whole: Vec<char> = include_str!("../../examples/clinic.pl").chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let (mut text, at) = (whole.clone(), random.usize(150..whole.len() - 20));
        text.splice(at..at + random.usize(..20), random.choice(*b"().,'\"%|:X ").map(char::from));
        let text = String::from_iter(text);
        let found = places(&[("p.pl", &text)], &["p.pl"]);
        let errors = found.iter().filter(|place| place.ends_with(" syntax")).count();
        assert_eq!(errors, run(&text, "true").err.matches("Syntax error").count(), "{text}");
    }
}

#[test]
fn a_program_keeps_the_name_of_a_later_subcommand() {
    for name in ["lint", "lsp", "minizinc"] {
        let file = format!("{name}.pl");
        let files = [(&*file, &b":- current_prolog_flag(argv, A), print(A), halt."[..]), ("p.pl", b"a(X).")];
        for (arguments, printed) in [
            (&[name][..], "[]"),
            (&[name, "-g", "true"], "[]"),
            (&[name, "word"], "[word]"),
            (&["--no-tty", name], "[]"),
            (&["-q", name], "[]"),
        ] {
            assert_eq!(run_with(&files, arguments, "").out, printed, "{arguments:?}");
        }
        assert_has(&run_with(&files, &["lint", "p.pl"], "").out, "p.pl:1:3");
        assert_has(&run_with(&files, &["lint", "p.pl", "-q"], "").err, "unexpected argument");
        assert_has(&run_with(&files, &["minizinc", "solve", "none.fzn"], "").err, "none.fzn");
    }
}

#[test]
fn the_language_server_outlasts_a_message_that_it_cannot_read() {
    let messages = [
        r#"{"id":1,"method":"initialize","params":{}}"#,
        r#"{"method":"initialized"}"#,
        r#"{"method":"textDocument/didOpen","params":"\ud83d"}"#,
        r#"{"id":2,"method":"shutdown"}"#,
        r#"{"method":"exit"}"#,
    ];
    let input = String::from_iter(messages.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())));
    let run = run_with(&[], &["lsp"], &input);
    assert_has(&run.out, "could not be read");
    assert_eq!(run.status, Some(0));
}
