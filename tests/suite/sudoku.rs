use crate::{Run, assert_has, run, run_with};

const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn sudoku(arguments: &[&str], input: &str) -> Run {
    run_with(&[], &[&["sudoku"], arguments].concat(), input)
}

fn clues(puzzle: &str) -> usize {
    puzzle.trim().chars().filter(|&c| c != '.').count()
}

#[test]
fn sparse_grids_are_refused_or_counted() {
    for start in ["11", "1.........1", "1........1"] {
        let grid = format!("{start:.<81}");
        assert_has(&sudoku(&["solve", &grid], "").err, "both hold 1");
        assert_eq!(sudoku(&["count", &grid], "").out, "0\n");
    }
    assert_eq!(sudoku(&["count", "--limit=50000", &".".repeat(81)], "").out, "50000\n");
}

#[test]
fn puzzles_are_read_as_people_write_them() {
    let rows = |blank: &str, separator: &str, (start, end): (&str, &str)| -> String {
        let row = |row: &[u8]| {
            row.iter().map(|&byte| char::from(byte).to_string().replace('.', blank)).collect::<Vec<_>>().join(separator)
        };
        HARD.as_bytes().chunks(9).map(|cells| format!("{start}{}{end}", row(cells))).collect()
    };
    for text in [
        format!("\u{feff}# mine\r\n{HARD} rated 11\r\n"),
        format!("Puzzle of the day\n\n{}", rows("0", " ", ("| ", " |\n"))),
        rows("", ";", ("", "\r")),
        rows("", "\t", ("", "\n")),
        rows("", ",", ("", ",\n")),
        rows("", ",", ("", "\n")) + ",,,,,,,,\n,,,,,,,,\n",
        format!("grid([{}]).", rows("_", ",", ("[", "],"))),
        rows("123456789", " ", ("", "\n")),
        rows(".", "", ("", "\n---------\n")),
    ] {
        assert_eq!(sudoku(&["solve", "-"], &text).out.trim(), SOLUTION, "{text}");
    }
}

#[test]
fn a_batch_goes_on_past_faults_and_names_them() {
    let (clash, open, wrong) = (HARD.replacen('.', "8", 1), HARD.replacen('8', ".", 1), HARD.replacen('.', "2", 1));
    let run = sudoku(&["solve", "-"], &[&HARD[1..], &clash, &open, &wrong, HARD].join("\n"));
    for message in [
        "line 1: this line has 80 cells",
        "line 2: r1c1 and r1c2 both hold 8 in row 1",
        "line 3: it has several solutions",
        "without the entry in r1c2",
    ] {
        assert_has(&run.err, message);
    }
    assert_eq!((run.out, run.status), (format!("\n\n\n\n{SOLUTION}\n"), Some(2)));
    assert_eq!(sudoku(&["solve", &open], "").status, Some(1));
    assert_has(&sudoku(&["solve", "-"], "1,,,\n,about 2,,\n").err, "after 1 of its 4 rows, as line 2 is text");
}

#[test]
fn small_grids_have_their_known_counts() {
    assert_eq!(sudoku(&["count", &".".repeat(16)], "").out, "288\n");
    assert_eq!(sudoku(&["count", "--diagonal", &".".repeat(16)], "").out, "48\n");
    assert_eq!(sudoku(&["count", "--cages", "3=r1c1,r1c2", &".".repeat(16)], "").out, "48\n");
    assert_eq!(sudoku(&["count", "--limit", "1000", &".".repeat(81)], "").out, "1000\n");
}

#[test]
fn generated_puzzles_are_proper_and_explained_with_a_proof() {
    let shapes: [&[&str]; 6] = [
        &[],
        &["--box", "2x3"],
        &["--box", "2x5"],
        &["--diagonal"],
        &["--regions", "aaababbbcccdcddd"],
        &["--box", "2x3", "--cages", "7=r1c1,r1c2,r2c1 9=r5c5,r6c5"],
    ];
    for shape in shapes {
        let puzzle = sudoku(&[&["generate", "--seed", "1"], shape].concat(), "").out;
        assert_eq!(sudoku(&[&["count", "-"], shape].concat(), &puzzle).out, "1\n", "{shape:?}");
        let proof = sudoku(&[&["explain", "--resolution", "--format", "json", "-"], shape].concat(), &puzzle).out;
        assert_has(&run_with(&[], &["proof", "check", "-"], &proof).out, "valid: ");
    }
}

#[test]
fn a_recipe_is_followed_or_refused() {
    let make = |options: &[&str]| sudoku(&[&["generate", "--seed", "5"], options].concat(), "");
    assert!((22..=23).contains(&clues(&make(&["--clues", "22..23"]).out)));
    let blanks: Vec<bool> = make(&["--symmetry", "rotate180"]).out.trim().chars().map(|c| c == '.').collect();
    assert!(blanks.len() == 81 && blanks.iter().eq(blanks.iter().rev()));
    assert_eq!(sudoku(&["grade", "-"], &make(&["--grade", "pointing"]).out).out, "pointing\n");
    assert_eq!(make(&["--count", "20"]).out, make(&["--count", "20"]).out);
    assert_has(&make(&["--clues", "10..16"]).err, "at least 17 clues");
    assert_has(&make(&["--clues", "17", "--time-limit", "0.2"]).err, "the best puzzle so far has");
    assert_eq!(make(&["--count", "5", "--format", "html"]).out.matches("viewBox=\"0 0 210 297\"").count(), 4);
}

#[test]
fn the_hardest_kind_is_explained_without_a_guess() {
    let proof = sudoku(&["explain", "--resolution", "--format", "json", HARD], "").out;
    assert_has(&run_with(&[], &["proof", "check", "-"], &proof).out, "r9c9 = 2");
    let page = sudoku(&["explain", "--format", "html", HARD], "").out;
    assert!(page.contains("case split") && page.len() < 300_000);
}

#[test]
fn a_hint_is_one_step() {
    let hint = sudoku(&["hint", &SOLUTION.replacen('8', ".", 1)], "").out;
    assert_eq!(hint, "The next step:\n  1. naked single: r1c1 = 8, the only digit left for it.\n");
}

#[test]
fn the_library_does_the_same() {
    let goal = format!(
        "sudoku_read('{HARD}', G), sudoku_count(G, N), sudoku_solve(G), G = [Row|_], print(N-Row),
         length(E, 4), maplist(same_length(E), E), aggregate_all(count, sudoku_solve(E), All), print(All),
         sudoku_generate(P, [box(2, 3), clues(30, 30)]), sudoku_grade(P, Grade, []), sudoku_hint(P, Grade-_, []), print(Grade)"
    );
    assert_eq!(run("", &goal).out, "1-[8,1,2,7,5,3,6,4,9]288'naked single'");
}
