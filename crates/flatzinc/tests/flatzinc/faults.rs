//! Texts that are refused, with the place and the cause.

use crate::{all, try_run};

#[track_caller]
fn assert_refused(text: &str, start_of_message: &str) {
    let message = try_run(text, &all()).expect_err(text).to_string();
    assert!(message.starts_with(start_of_message), "{message}");
}

#[test]
fn a_malformed_text_has_its_line_and_column() {
    for (text, message) in [
        ("", "1:1: expected a declaration, a constraint or `solve`, but found the end of the file"),
        ("var 1..3: x\r\nsolve satisfy;", "2:1: expected `;`, but found `solve`"),
        ("\u{feff}var 1..3 x;", "1:10: expected `:`, but found `x`"),
        ("% é\nvar bool: p :: a(\"é\") é;", "2:23: 'é' has no meaning in FlatZinc"),
        ("var bool: p :: a(\"\\", "1:18: this quotation mark is not closed"),
        ("var 1..9223372036854775808: x;", "1:8: `9223372036854775808` is not an integer of 64 bits"),
        ("var 3: x;", "1:5: expected a type, but found an integer"),
        ("var bool: p;\nvar bool: p;", "2:11: `p`: this name is declared twice"),
        ("int: n;", "1:7: expected `=`"),
        ("int: n = true;", "1:6: `n`: expected an integer, but found a Boolean"),
        ("var 1..2: x; int: n = x;", "1:19: `n`: expected a fixed value"),
        ("array [0..1] of int: a = [1, 2];", "1:8: expected an index set that starts with `1..`"),
        ("array [1..3] of int: a = [1, 2];", "1:22: `a`: expected 3 items, but found 2"),
        ("array [1..1] of var int: a :: output_array([1..2]) = [1];", "1:26: `a`: the index sets of"),
        ("constraint int_le(1, y);", "1:22: `y` is not declared"),
        ("constraint int_le(1 2);", "1:21: expected `,` or `)`, but found `2`"),
        ("constraint int_le(1);", "1:12: `int_le`: Ponens has no constraint of this name with 1 argument"),
        ("constraint int_le(1, [2]);", "1:12: `int_le`: expected an integer, but found an array"),
        ("constraint int_le_reif(1, 2, 1);", "1:12: `int_le_reif`: expected a Boolean, but found an integer"),
        ("constraint int_lin_le([1], [], 0);", "1:12: `int_lin_le`: there are 1 coefficients for 0 variables"),
        ("constraint array_int_maximum(1, []);", "1:12: `array_int_maximum`: the array is empty"),
        ("constraint ponens_disjunctive([1], []);", "1:12: `ponens_disjunctive`: the arrays differ in length"),
        ("constraint ponens_table([1, 2], [1]);", "1:12: `ponens_table`: 1 cells do not make rows of 2"),
        ("constraint ponens_regular([], {}, [], 1, {});", "1:12: `ponens_regular`: the labels are not a range"),
        ("predicate p(int: x", "1:19: expected `)`"),
        ("solve :: seq_search(1) satisfy;", "1:1: `seq_search`: expected an array"),
        ("solve maximise 1;", "1:7: expected `satisfy`, `minimize` or `maximize`"),
        ("solve satisfy; solve satisfy;", "1:16: expected the end of the file"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn what_ponens_lacks_is_named() {
    for (text, column) in [
        ("var float: x;", 5),
        ("var 0.5..1e3: x;", 5),
        ("var {0.5}: x;", 5),
        ("array [1..1] of float: a = [1.0];", 17),
        ("constraint float_le(1.0, 2.0);", 21),
    ] {
        assert_refused(
            text,
            &format!("1:{column}: Ponens solves models on integers and Booleans, and this one has floats"),
        );
    }
    assert_refused("var set of 1..3: s;", "1:5: Ponens has no set variables");
    assert_refused("var 0..1000000000000: x;", "1:23: `x`: Ponens needs every value to be within -");
    assert_refused("solve minimize -9223372036854775808;", "1:16: Ponens needs every value to be within -");
    assert_refused(
        "var int: x; var int: y; constraint int_lin_le([4611686018427387904, 3], [x, y], 1); solve satisfy;",
        "the numbers are too large",
    );
}

#[test]
fn deep_nesting_is_refused() {
    for start in ["solve :: ", "constraint int_le("] {
        for opening in ["[", "a(", "a(["] {
            let text = format!("{start}a({}", opening.repeat(100_000)).replace("int_le(a(", "int_le(");
            let message = try_run(&text, &all()).unwrap_err().to_string();
            assert!(message.ends_with("nested more than 100 deep") || message.ends_with("not declared"), "{message}");
        }
    }
}

#[test]
fn no_damage_to_a_text_causes_a_panic() {
    let text = "predicate p(int: a); array [1..2] of int: c = [1, -2]; var 0..3: x :: output_var; var int: y; var bool: b;
        array [1..2] of var {0, 2}: a :: output_array([0..1]) = [x, y]; constraint int_lin_le_reif(c, a, 0x1, b) :: \"é\";
        constraint ponens_regular(a, 0..2, [1, 1, 1], 1, {1}); constraint ponens_inverse([1], 0, [x], 1);
        solve :: int_search(a, smallest, indomain, complete) :: r(1.5) maximize y;";
    assert!(try_run(text, &all()).is_ok());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        assert!(try_run(before, &all()).is_err());
        for other in ["", "-", "0", "9223372036854775807", "-9223372036854775808", "[]", "{}", "b", "\\", "'"] {
            _ = try_run(&format!("{before}{other}{after}"), &all());
        }
    }
}
