use crate::{Run, assert_has, run_with};

fn cube(arguments: &[&str], input: &str) -> Run {
    run_with(&[], &[&["cube"], arguments].concat(), input)
}

#[test]
fn the_commands_answer_plainly() {
    assert_eq!(cube(&["order", "R", "U"], "").out, "105\n");
    assert_has(&cube(&["order", "--explain", "R U"], "").out, "lcm(3, 7, 15) = 105");
    assert_eq!(cube(&["group", "--size", "2", "R,U"], "").out, "29160\n");
    assert_eq!(cube(&["solve", "--size", "2", "R L'"], "").out, "\n");
    assert_eq!(cube(&["solve", "--size", "2", "--stickers", "WGWG RRRR GYGY YBYB OOOO WBWB"], "").out, "R'\n");
    assert_eq!(cube(&["show", "--format", "svg", "R"], "").out.matches("<rect").count(), 54);
}

#[test]
fn a_batch_goes_on_past_a_bad_line() {
    let run = cube(&["order", "-"], "R\r\nR Q\rR2\n \n");
    assert_eq!((&*run.out, run.status), ("4\n\n2\n", Some(2)));
    assert_has(&run.err, "line 2, move 2 (character 3): 'Q' is not a move");
}

#[test]
fn remarks_end_where_their_writer_meant() {
    assert_eq!(cube(&["order", "R // first", "U"], "").out, "105\n");
    assert_eq!(cube(&["order", "R", "//", "first", "U"], "").out, "4\n");
    let run = cube(&["order", "-"], "\u{feff}# Scrambles\n1. R (1f)\n/* F\nR U\n*/ R2\n(12)\nR /* U\nF\n");
    assert_eq!((&*run.out, run.status), ("4\n2\n4\n", Some(2)));
    assert_has(&run.err, "line 7, the /* at character 3 needs its */");
}
