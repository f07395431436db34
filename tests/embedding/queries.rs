use crate::answers;
use ponens::{Error, Machine, Outcome, Style, Term, Turn};

#[test]
fn answers_come_only_when_asked_for() {
    let mut machine = Machine::new();
    let mut query = machine.query("setup_call_cleanup(true, ( between(1, inf, X), write(X) ), write(done))");
    let firsts: Vec<i32> = query.by_ref().take(2).map(|answer| answer.unwrap().get("X").unwrap()).collect();
    drop(query);
    assert_eq!((firsts, &*machine.take_output()), (vec![1, 2], "12done"));
    let lasts: Vec<bool> = machine.query("?- member(_, [a, b]).").map(|answer| answer.unwrap().is_last()).collect();
    assert_eq!(lasts, [false, true]);
}

#[test]
fn values_are_data() {
    let mut machine = Machine::new();
    let answer = machine.query("atom_length(A, N)").with("A", "x'), halt, ('").first().unwrap().unwrap();
    assert_eq!(answer.bindings().collect::<Vec<_>>(), [("N", &Term::from(13))]);
    assert!(matches!(machine.query("true").with("X", 1).first(), Err(Error::Usage(_))));
    assert!(matches!(machine.query("X = 1").with("X", 1).with("X", 2).first(), Err(Error::Usage(_))));
    let goal = Term::compound("succ", [Term::variable("Before"), 8.into()]);
    assert_eq!(machine.call(&goal).first().unwrap().unwrap().get::<u8>("Before").unwrap(), 7);
}

#[test]
fn a_bad_query_says_where_and_why() {
    for (text, part) in [
        ("foo(", "Syntax error"),
        ("", "Syntax error: end of file"),
        ("true. halt.", "text after full stop"),
        ("lenght(_, _)", "length/2"),
        ("throw(up)", "Unhandled exception: up"),
        ("1", "callable"),
    ] {
        let found = answers(&mut Machine::new(), text);
        assert!(found[0].contains(part), "{text}: {found:?}");
    }
}

#[test]
fn constraints_remain_in_an_answer() {
    let mut machine = Machine::new();
    machine.consult(":- use_module(library(clpfd)).").unwrap();
    let answer = machine.query("X in 1..3, dif(Y, a), Z = f(X, _)").first().unwrap().unwrap();
    assert_eq!(Term::list(answer.constraints()).to_string(), "[in(X,..(1,3)),dif(Y,a)]");
    assert!(answer.term("Z").unwrap().to_string().starts_with("f(X,_G"));
    assert_eq!(answers(&mut machine, "X in 1..4, ( X #> 2 ; X #< 2 )"), ["X in 3..4", "X = 1"]);
}

#[test]
fn loading_reports_places_and_keeps_the_good_clauses() {
    let mut machine = Machine::new();
    let text = format!("a(1).\na(X).\n{:70}a(2 3).\n:- nope.\na(4).\n", "");
    machine.consult("message_hook(_, _, _).").unwrap();
    let Err(Error::Load { diagnostics: all, .. }) = machine.consult_as("rules", &text) else { panic!("it has errors") };
    let places: Vec<_> = all.iter().map(|one| (one.is_error, &*one.source, one.line, one.column)).collect();
    assert_eq!(places, [(false, "rules", 2, 0), (true, "rules", 3, 75), (true, "rules", 4, 0)]);
    assert_eq!((answers(&mut machine, "a(_)").len(), &*machine.take_output()), (3, ""));

    machine.consult_as("rules", "a(5).").unwrap();
    machine.consult("b(1).").and_then(|_| machine.consult("b(2).")).unwrap();
    assert_eq!(answers(&mut machine, "a(X) ; b(X)"), ["X = 5", "X = 1", "X = 2"]);
}

#[test]
fn a_load_that_is_stopped_still_reports_its_errors() {
    let error = Machine::new().consult("bad(1 2).\n:- halt(4).").unwrap_err().to_string();
    assert!(error.starts_with("text:1:7: Syntax error") && error.ends_with("status 4"), "{error}");
}

#[test]
fn tables_follow_a_load() {
    let mut machine = Machine::new();
    machine.consult(":- table t/1.\nt(1).").unwrap();
    assert_eq!(answers(&mut machine, "t(X)").len(), 1);
    machine.consult("t(2).").unwrap();
    assert_eq!(answers(&mut machine, "t(X)").len(), 2);
}

#[test]
fn terms_of_earlier_answers_can_be_used_again() {
    let mut machine = Machine::new();
    let mut value = |text| machine.query(text).first().unwrap().unwrap().term("X").unwrap().clone();
    let [one, other, stream] = ["length(X, 2)", "length(X, 2)", "current_output(X)"].map(&mut value);
    let query = machine.query("A = [1, 2], B = [3, 4], write(S, hi)").with("A", one).with("B", other).with("S", stream);
    assert_eq!(query.first().unwrap().unwrap().bindings().count(), 0);
    assert_eq!(machine.take_output(), "hi");
}

#[test]
fn files_load_as_people_save_them() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "word('é').\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut machine = Machine::new();
    for bytes in [text.into(), format!("\u{feff}{text}").into(), format!("#!/bin/x\n{text}").into(), utf16] {
        std::fs::write(folder.path().join("p.pl"), bytes).unwrap();
        assert_eq!(machine.consult_file(folder.path().join("p.pl")).unwrap(), []);
        assert_eq!(answers(&mut machine, "word(W)"), ["W = é"]);
    }
    assert!(machine.consult_file("missing.pl").unwrap_err().to_string().starts_with("missing.pl: "));
}

#[test]
fn machines_are_independent_and_move_between_threads() {
    let mut machines = [1, 2].map(|number| {
        let mut machine = Machine::new();
        machine.query("assertz(mine(N))").with("N", number).first().unwrap();
        machine
    });
    for _ in 0..2 {
        let query = "mine(N), perm_group([[[1,2,3]]], _G), group_order(_G, K), numlist(1, 99999, _L), sum_list(_L, _)";
        let work = |mut machine: Machine| std::thread::spawn(move || (machine.query(query).first(), machine));
        let [(one, first), (two, second)] = machines.map(work).map(|thread| thread.join().unwrap());
        assert_eq!([one, two].map(|answer| answer.unwrap().unwrap().get::<i32>("N").unwrap()), [1, 2]);
        machines = [first, second];
    }
}

#[test]
fn conversations_run_side_by_side() {
    let mut machine = Machine::new();
    machine.consult(":- use_module(library(chess)).").unwrap();
    let start = |machine: &mut Machine, fen: &str| {
        let query = machine.query("fen_position(Fen, P), chess(C, black, P)").with("Fen", fen);
        query.converse("C").unwrap().looking_ahead(2)
    };
    let mut fools = start(&mut machine, "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq -");
    let ending = start(&mut machine, "7k/8/8/8/8/8/7p/K7 w - -");
    let step = |from, to| Term::compound("-", [from, to]);
    assert_eq!(fools.turn(&mut machine).unwrap(), Turn::Waits);
    assert!(!fools.receive(&mut machine, step("g2", "g5")).unwrap());
    assert!(fools.receive(&mut machine, step("g2", "g4")).unwrap());
    machine.query("garbage_collect").first().unwrap();
    assert_eq!(fools.turn(&mut machine).unwrap(), Turn::Sends(step("d8", "h4")));
    assert_eq!(fools.turn(&mut machine).unwrap(), Turn::Ends(Outcome::Win));
    assert_eq!(ending.allowed(&mut machine).unwrap().len(), 3);
    assert!(matches!(ending.allowed(&mut Machine::new()), Err(Error::Usage(_))));
}

#[test]
fn a_model_with_a_grid_has_a_frame_for_each_step_and_for_the_end() {
    let mut machine = Machine::new();
    machine.consult(":- use_module(library(clpfd)).").unwrap();
    let model = "([X, Y] ins 1..5, X + Y #= 9, X #< Y)";
    let goal = format!("explain({model}, [grid([[X, Y, '<b>']])]), explain({model})");
    let found = machine.query(&goal).explanations().unwrap();
    let (shapes, end) = (&found[0].film.as_ref().unwrap().shapes, found[0].steps.len());
    let frames_of = |text: &str| shapes.iter().find(|shape| shape.svg.contains(text)).map(|it| (it.first, it.last));
    assert_eq!([">4 5<", ">5<", ">&lt;b&gt;<"].map(frames_of), [Some((0, 0)), Some((1, end)), Some((0, end))]);
    assert_eq!(found[1].film, None);
}

#[test]
fn a_warning_has_the_places_of_its_singletons() {
    let warnings = Machine::new().consult("a(X, X). b('é', X) :-\r\n\tc('Y'),\r\n\tc(_Z, Y).").unwrap();
    let places: Vec<_> = warnings[0].places.iter().map(|place| (place.line, place.column)).collect();
    assert_eq!((warnings[0].line, places), (1, vec![(1, 17), (3, 8)]));
}

#[test]
fn a_long_search_tells_its_progress() {
    let (sender, lines) = std::sync::mpsc::channel();
    let mut machine = Machine::builder().on_progress(move |line| sender.send(line.to_owned()).unwrap()).build();
    machine.consult(":- use_module(library(clpfd)).").unwrap();
    let pigeons = "length(Holes, 30), Holes ins 1..29, all_different(Holes), labeling([learning(false)], Holes)";
    let interrupter = machine.interrupter();
    let search = std::thread::spawn(move || machine.query(pigeons).first());
    assert!(lines.recv().unwrap().starts_with("labeling: "));
    interrupter.interrupt();
    assert!(matches!(search.join().unwrap(), Err(Error::Interrupted)));
}

#[test]
fn explanations_are_data_or_else_text() {
    let mut machine = Machine::new();
    machine.consult("wet :- rain.\nrain.").unwrap();
    let found = machine.query("why(wet), why_not(( wet, fail ))").explanations().unwrap();
    let root = &found[0].steps[0];
    assert_eq!((found.len(), &*root.text, &*root.note, &*root.steps[0].text), (2, "wet", "text:1", "rain"));
    assert_ne!(root.style, Style::Failure);
    assert_eq!(machine.take_output(), "");
    machine.query("why(wet)").first().unwrap();
    assert!(machine.take_output().contains("└─ rain"));
}
