use crate::{assert_has, run, run_with};

#[test]
fn files_load_as_people_save_them() {
    let source = "word('é').\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let declared = b":- encoding(iso_latin_1).\nword('\xe9').".to_vec();
    for bytes in [source.into(), format!("\u{feff}{source}").into_bytes(), utf16, declared] {
        let run = run_with(&[("p.pl", &bytes)], &["p.pl", "-g", "word(W), write(W), halt"], "");
        assert_eq!((&*run.out, &*run.err), ("é", ""));
    }
}

#[test]
fn latin_1_is_read_and_reported() {
    let run = run_with(&[("p.pl", b"a.\nword('\xe9').")], &["p.pl", "-g", "word(W), write(W), halt"], "");
    assert_has(&run.err, "p.pl:2: this is not UTF-8, so it is read as Latin-1");
    assert_eq!(run.out, "é");
}

#[test]
fn modules_keep_their_own_predicates_and_operators() {
    let module =
        b":- module(m, [twice/1, op(700, xfx, ===), pick/1]).\n:- op(200, xf, !!).\n:- meta_predicate twice(0).
                   twice(G) :- G, G.\npick(X) :- own(X).\nown(m).";
    let main = b":- use_module(m, [twice/1, pick/1 as choose, op(_, _, _)]).\nown(user).\nshow :- own(X), write(X).";
    let goal = "twice(show), choose(X), writeq(X === 1), \\+ current_op(_, _, !!), \\+ current_predicate(pick/1), halt";
    let module = String::from_utf8_lossy(module).replace("!!", "bang");
    let run =
        run_with(&[("m.pl", module.as_bytes()), ("p.pl", main)], &["p.pl", "-g", &goal.replace("!!", "bang")], "");
    assert_eq!((&*run.out, &*run.err), ("useruserm===1", ""));
}

#[test]
fn terms_and_goals_are_expanded() {
    let program = "term_expansion(pair(X), [left(X), right(X)]).\ngoal_expansion(old(X), left(X)).\npair(1).\np(L) :- findall(X, old(X), L).";
    assert_eq!(run(program, "p(L), right(R), print(L-R)").out, "[1]-1");
}

#[test]
fn conditions_choose_clauses() {
    let program =
        ":- if(fail).\na(1) oops.\n:- if(true).\na(2).\n:- endif.\n:- elif(true).\na(3).\n:- else.\na(4).\n:- endif.";
    let run = run(program, "forall(a(X), write(X))");
    assert_eq!((&*run.out, &*run.err), ("3", ""));
}

#[test]
fn loading_again_replaces_included_and_tabled_clauses() {
    let files = [("p.pl", &b":- table a/1.\n:- include(part).\na(2)."[..]), ("part.pl", b"a(1).")];
    let run = run_with(
        &files,
        &["p.pl", "-g", "a(_), [p], predicate_property(a(_), number_of_clauses(N)), write(N), halt"],
        "",
    );
    assert_eq!((&*run.out, &*run.err), ("2", ""));
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    assert_has(&run(":- include(p).", "true").err, "nested source files");
}

#[test]
fn a_comment_ends_at_any_line_ending() {
    assert_eq!(run("% one\ra(1).\r% two\r\na(2).", "forall(a(X), write(X))").out, "12");
}

#[test]
fn initialization_goals_run_in_the_order_of_their_kinds() {
    let program = ":- initialization(write(d), main).\n:- initialization(write(c), program).\n\
                   :- initialization(write(x), restore_state).\n:- initialization(write(a)).";
    assert_eq!(run(program, "write(b)").out, "abcd");
}

#[test]
fn auxiliary_clauses_do_not_scatter_a_predicate() {
    let program = "goal_expansion(half(X, Y), Y is X // 2).\np(1).\np(L) :- maplist(half, [4], L).\np(3).";
    let run = run(program, "forall(p(X), write(X))");
    assert_eq!((&*run.out, &*run.err), ("1[2]3", ""));
}
