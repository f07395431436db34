use crate::{Run, assert_has, run, run_with};

pub const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const SOLUTION: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

pub fn sudoku(arguments: &[&str], input: &str) -> Run {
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

#[test]
fn a_hint_comes_in_grades() {
    let position = "3.9528.71....37598758.912.3.9.753.8.5.39861.78762149354851793..632845719917362854";
    let hint = |reveal, format| sudoku(&["hint", position, "--reveal", reveal, "--format", format], "").out;
    assert_eq!(hint("where", "text"), "Look at rows 1 and 4.\n");
    assert_eq!(hint("technique", "text"), "Look at rows 1 and 4. The technique is skyscraper.\n");
    assert_has(&hint("step", "text"), "r2c3 ≠ 4");
    for format in ["json", "html", "dot", "svg"] {
        let (place, technique) = (hint("where", format), hint("technique", format));
        assert!(place.contains("rows 1 and 4") && !place.contains("skyscraper"), "{place}");
        assert!(technique.contains("skyscraper") && !technique.contains("r2c3"), "{technique}");
    }
    let goal = format!("sudoku_read('{position}', G), sudoku_hint(G, _-Text, [reveal(where)]), write(Text)");
    assert_eq!(run("", &goal).out, "Look at rows 1 and 4.");
}

#[test]
fn a_grade_may_be_a_level_or_a_pattern() {
    let make = |grade| sudoku(&["generate", "--seed", "2", "--grade", grade], "");
    for level in ["easy", "medium", "hard", "extreme"] {
        assert_has(
            &sudoku(&["grade", "--format", "json", "-"], &make(level).out).out,
            &format!(r#""level":"{level}""#),
        );
    }
    assert_has(&sudoku(&["explain", "-"], &make("two-string-kite").out).out, "two-string kite: ");
    assert_has(&make("innies").err, "only a killer");
}

#[test]
fn a_killer_is_made_with_its_cages_and_read_back() {
    let make =
        |options: &[&str]| sudoku(&[&["generate", "--killer", "--seed", "3", "--box", "2x3"], options].concat(), "");
    let lines = make(&["--count", "12"]).out;
    for line in lines.lines() {
        let (grid, cages) = line.split_once(' ').unwrap();
        let mut cells: Vec<&str> = cages.split(['=', ',', ' ']).filter(|word| word.starts_with('r')).collect();
        cells.sort_unstable();
        assert!(clues(grid) == 0 && cells.len() == 36 && cells.windows(2).all(|pair| pair[0] != pair[1]), "{line}");
    }
    let solutions = sudoku(&["solve", "-"], &lines);
    assert_eq!((solutions.out.lines().count(), solutions.status), (12, Some(0)));
    for format in ["grid", "json", "numbers"] {
        let made = make(&["--count", "12", "--format", format]).out;
        assert_eq!(sudoku(&["solve", "--box", "2x3", "-"], &made).out, solutions.out, "{format}");
    }
    assert_has(&make(&["--format", "svg"]).out, "stroke-dasharray");
    assert_eq!(clues(make(&["--clues", "5"]).out.split(' ').next().unwrap()), 5);
    assert_has(&make(&["--symmetry", "mirror"]).err, "ask for some");
    let goal = "sudoku_generate(G, [box(2, 3), killer(Cages)]), sudoku_count(G, N, [cages(Cages)]), print(N),
                sudoku_read('................ 3=r1c1,r1c2', _, [killer(Read)]), print(Read)";
    assert_eq!(run("", goal).out, "1[3-[1-1,1-2]]");
}
