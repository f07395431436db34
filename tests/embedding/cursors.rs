//! What a binding for another language needs: open queries that nest, functions of any arity, and places.

use crate::answers;
use ponens::{Cursor, Error, Machine, Results, Term};

fn next(cursor: &mut Cursor, machine: &mut Machine) -> Option<i64> {
    cursor.next(machine).unwrap().map(|answer| answer.get("X").unwrap())
}

#[test]
fn cursors_nest_and_outlive_errors_and_loads() {
    let mut machine = Machine::new();
    machine.define_nondeterministic("counts", |[_]| Ok((1..).map(|n: i64| Ok([n.into()])))).unwrap();
    let mut outer = machine.query("counts(X)").into_cursor().unwrap();
    assert_eq!(next(&mut outer, &mut machine), Some(1));
    let mut inner = machine.query("counts(X)").into_cursor().unwrap();
    assert_eq!([(); 2].map(|()| next(&mut inner, &mut machine)), [Some(1), Some(2)]);
    assert!(machine.query("counts(_), throw(up)").first().is_err());
    machine.consult(":- numlist(1, 500_000, _), garbage_collect.").unwrap();
    assert_eq!(next(&mut inner, &mut machine), Some(3));
    assert_eq!(next(&mut outer, &mut machine), Some(2));
    assert_eq!(outer.answer_text(&mut machine).unwrap(), "X = 2");
    assert!(matches!(inner.next(&mut machine), Err(Error::Usage(_))));
    assert!(matches!(outer.next(&mut Machine::new()), Err(Error::Usage(_))));
}

#[test]
fn a_cursor_that_is_closed_or_dropped_runs_its_cleanup() {
    let mut machine = Machine::new();
    for is_dropped in [false, true] {
        let mut cursor = machine.query("call_cleanup(member(X, [1, 2]), write(done))").into_cursor().unwrap();
        assert_eq!(next(&mut cursor, &mut machine), Some(1));
        if is_dropped {
            drop(cursor);
            machine.query("true").first().unwrap();
        } else {
            cursor.close(&mut machine).unwrap();
        }
        assert_eq!(machine.take_output(), "done");
    }
}

#[test]
fn a_function_has_inputs_and_outputs() {
    let mut machine = Machine::new();
    let parts = |inputs: &[Term]| {
        Ok(match inputs[0].to_value::<i64>()? {
            0 => Results::None,
            1 => Results::One(vec![1.into()]),
            n => Results::Many(Box::new((1..n).map(move |part| Ok(vec![part.into(), (n - part).into()])))),
        })
    };
    machine.define_function("parts", 1, 2, parts).unwrap();
    assert_eq!(answers(&mut machine, "parts(3, A, B) ; parts(0, A, B)"), ["A = 1,\nB = 2", "A = 2,\nB = 1"]);
    machine.define("same", |[it]| Ok(Some([it]))).unwrap();
    assert!(answers(&mut machine, "'$host_call'(1, 0, 0, x)")[0].contains("expected 1 arguments"));
    assert!(answers(&mut machine, "parts(1, _, _)")[0].contains("has 2 outputs, and gave 1"));
}

#[test]
fn a_query_is_read_anew_when_the_syntax_changes() {
    let mut machine = Machine::new();
    let value = |machine: &mut Machine| machine.query("X = (\"a\" - b - c), X = Y - _").first().unwrap().unwrap();
    assert_eq!(value(&mut machine).term("Y").unwrap().to_string(), "\"a\"-b");
    machine.query("op(500, xfy, -)").first().unwrap();
    assert_eq!(value(&mut machine).term("Y").unwrap().to_string(), "\"a\"");
    machine.query("set_prolog_flag(double_quotes, codes)").first().unwrap();
    assert_eq!(value(&mut machine).term("Y").unwrap().to_string(), "[97]");
    assert_eq!(machine.parse("f(X, a - b - X)").unwrap().to_string(), "f(X,a-(b-X))");
}

#[test]
fn an_undefined_answer_says_so_without_any_constraint() {
    let answer = Machine::new().query("X = 1, undefined").first().unwrap().unwrap();
    assert_eq!(answer.constraints(), [Term::atom("undefined")]);
}

#[test]
fn an_exception_has_its_place() {
    let mut machine = Machine::new();
    machine.consult_bytes("rules", b"\nhalf(X) :- X is 1 / 0, true.".into()).unwrap();
    for (goal, expected) in [("half(_)", ("rules", 2, 0)), ("true,\n f(1 2)", ("", 2, 6))] {
        let Err(Error::Exception { location: Some(at), .. }) = machine.query(goal).first() else { panic!("{goal}") };
        assert_eq!((&*at.source, at.line, at.column), expected);
    }
}

#[test]
fn the_host_is_asked_whether_to_interrupt() {
    let mut looks = 0..;
    let mut machine = Machine::builder().interrupt_when(move || looks.next() == Some(5)).build();
    assert!(matches!(machine.query("repeat, fail").first(), Err(Error::Interrupted)));
}

#[test]
fn an_explanation_is_shown_as_the_toplevel_does() {
    let mut machine = Machine::new();
    machine.consult(":- use_module(library(clpfd)).").unwrap();
    let goal = "explain((X in 1..2, because('<one>', X #= 1), because(two, X #= 2)), [grid([[X]])])";
    machine.query(goal).first().unwrap();
    let (printed, explanation) = (machine.take_output(), machine.query(goal).explanations().unwrap().remove(0));
    assert_eq!(explanation.to_string(), printed);
    for picture in [explanation.to_html(), explanation.to_svg()] {
        assert!(picture.contains("&lt;one&gt;") && !picture.contains("<one>"));
    }
    assert!(explanation.to_html().contains("<img"));
}
