//! Sudoku puzzles, regions and cages as people's files have them.

use crate::sudoku::{HARD, SOLUTION, sudoku};
use crate::{assert_has, run_with};
use serde_json::json;

const EASY: &str = "3.9528.71....37598758.912.3.9.753.8.5.39861.78762149354851793..632845719917362854";
const EASY_SOLUTION: &str = "369528471241637598758491263194753682523986147876214935485179326632845719917362854";

fn rows_of(puzzle: &str) -> Vec<&str> {
    (0..9).map(|row| &puzzle[9 * row..][..9]).collect()
}

/// A line for each row, with the cells joined by a separator.
fn table(puzzle: &str, blank: &str, separator: &str) -> Vec<String> {
    let cells = |row: &str| row.chars().map(|c| c.to_string().replace('.', blank)).collect::<Vec<_>>();
    rows_of(puzzle).into_iter().map(|row| cells(row).join(separator)).collect()
}

#[track_caller]
fn assert_solves(text: &str, solutions: &[&str]) {
    let run = sudoku(&["solve", "-"], text);
    assert_eq!((run.out.lines().collect::<Vec<_>>(), &*run.err), (solutions.to_vec(), ""), "{text}");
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
fn json_is_read_by_its_structure() {
    let numbers = |row: &str| row.chars().map(|c| c.to_digit(10).unwrap_or(0)).collect::<Vec<_>>();
    let nested = |puzzle| rows_of(puzzle).into_iter().map(numbers).collect::<Vec<_>>();
    let nulls: Vec<Option<u32>> = HARD.chars().map(|c| c.to_digit(10)).collect();
    let strings: Vec<Vec<char>> = rows_of(HARD).iter().map(|row| row.chars().collect()).collect();
    let one = [
        json!(rows_of(HARD)),
        json!(nested(HARD)),
        json!(nulls),
        json!(strings),
        json!({ "answer": EASY_SOLUTION, "title": "No. 1 [\"hard", "mine": HARD }),
        json!({ "data": { "grids": [{ "solution": nested(SOLUTION), "value": nested(HARD) }], "ids": [1, 2, 3, 4] } }),
        json!({ "grid": rows_of(HARD).join("\n") }),
    ];
    let two = [
        json!([HARD, EASY]),
        json!([nested(HARD), nested(EASY)]),
        json!([rows_of(HARD), rows_of(EASY)]),
        json!({ "puzzles": [{ "a solution": SOLUTION, "puzzle": HARD }, { "Puzzle": EASY }] }),
    ];
    for (values, solutions) in [(&one[..], &[SOLUTION][..]), (&two, &[SOLUTION, EASY_SOLUTION])] {
        for value in values {
            assert_solves(&format!("{value}"), solutions);
            assert_solves(&format!("{value:#}\n"), solutions);
        }
    }
    assert_solves(&format!(r#"{{"z": "{HARD}", "a": "{EASY}"}}"#), &[SOLUTION, EASY_SOLUTION]);
    assert_solves(
        &format!("{}\n{}\n", json!({ "puzzle": HARD }), json!({ "puzzle": EASY })),
        &[SOLUTION, EASY_SOLUTION],
    );
    assert_solves(&format!("['{HARD}', '{EASY}']"), &[SOLUTION, EASY_SOLUTION]);
}

#[test]
fn faults_in_json_are_placed() {
    let run = sudoku(&["solve", "-"], &format!("{:#}", json!({ "puzzles": [&HARD[1..], { "id": 1 }, HARD] })));
    assert_eq!(run.out, format!("\n\n{SOLUTION}\n"));
    assert_has(&run.err, "line 1, at .puzzles[0]: this line has 80 cells");
    assert_has(&run.err, "at .puzzles[1]: this holds no puzzle");
    assert_has(&sudoku(&["solve", "-"], "\n{\n\"puzzle\": 1 2\n}").err, "line 3: the JSON is malformed in column 13");
    assert_eq!(sudoku(&["solve", "-"], &"[".repeat(100_000)).status, Some(2));
}

#[test]
fn titles_comments_and_solutions_are_left_out() {
    let grid = rows_of(HARD).join("\n");
    for title in
        ["PUZZLE 1", "EASY", "INTERMEDIATE", "Судоку 2", "数独", "12.", "2024-03-05", "A B C D E F G H I", "```"]
    {
        assert_solves(&format!("{title}\n{EASY}\n{title}\n{grid}\n"), &[EASY_SOLUTION, SOLUTION]);
    }
    for mark in ["#", "# old: ", "  %", "// "] {
        assert_solves(&format!("{mark}{EASY}\n{HARD}\n"), &[SOLUTION]);
        assert_solves(&grid.replacen('\n', &format!(" # first\n{mark}123456789\n"), 1), &[SOLUTION]);
    }
    assert_solves(&format!("#1 {HARD}"), &[SOLUTION]);
    assert_has(&sudoku(&["hint", "-"], &format!("solution,puzzle\n{EASY_SOLUTION},{EASY}\n")).out, "skyscraper");
}

#[test]
fn spaces_may_be_blanks() {
    let spaced = table(HARD, " ", "");
    let boxed = |row: &String| format!("| {}| {}| {} |\n", &row[..6], &row[6..12], &row[12..]);
    for text in [
        HARD.replace('.', " "),
        HARD.replace('.', " ").trim_end().to_owned(),
        table(HARD, " ", " ").join(" "),
        spaced.join("\n"),
        spaced.iter().map(|row| format!("{}\r\n", row.trim_end())).collect(),
        table(HARD, " ", " ").join("\n"),
        table(HARD, " ", "|").join("\n-----------------\n"),
        table(HARD, " ", " ").iter().map(boxed).collect(),
    ] {
        assert_solves(&format!("{text}\n\n{text}\n"), &[SOLUTION, SOLUTION]);
    }
    assert_solves(&table(SOLUTION, "", " ").join("\n"), &[SOLUTION]);
    assert_solves(&"1234\n3412\n2143\n4321\n\n".repeat(3), &["1234341221434321"; 3]);
}

#[test]
fn spreadsheets_and_programs_add_to_a_table() {
    let (rows, gap) = (table(HARD, "", ","), ",,,,,,,,\n");
    let each =
        |line: &dyn Fn(usize, &String) -> String| rows.iter().enumerate().map(|(at, row)| line(at, row)).collect();
    let texts: [String; 6] = [
        format!("Mine,,,,,,,,\n{gap}{}\n{gap}", rows.join("\n")),
        each(&|_, row| format!("\"{}\"\n", row.replace(',', "\",\""))),
        each(&|_, row| format!(",{row},\n")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", each(&|at, row| format!("{at},{row}\n"))),
        table(HARD, "0", ".000e+00 ").join(".000e+00\n") + "\n",
        table(HARD, "·", "\u{a0}").join("\n").replace('8', "８") + "\n",
    ];
    for text in texts {
        assert_solves(&text.repeat(2), &[SOLUTION, SOLUTION]);
    }
    let blank_first_row = format!("{:.<9}{}", "", &SOLUTION[9..]);
    assert_solves(&(table(&blank_first_row, "", ",").join("\n") + "\n").repeat(2), &[SOLUTION, SOLUTION]);
    assert_has(
        &sudoku(&["solve", "-"], &table(HARD, "0", ",").join("\n").replacen('8', "eight", 1)).err,
        "r1c1 holds \"eight\"",
    );
    assert_solves("u1 2 34 4\n3 4 1 2\n2 1 4 3\n4 3 2 u1\n", &["1234341221434321"]);
}

#[test]
fn large_grids_may_have_rows_of_letters() {
    let puzzle = sudoku(&["generate", "--box", "3x4", "--clues", "110", "--seed", "1"], "").out;
    let solution = sudoku(&["solve", "-"], &puzzle).out;
    for text in [&puzzle, &puzzle.to_lowercase(), &solution] {
        let rows: Vec<&str> = (0..12).map(|row| &text[12 * row..][..12]).collect();
        assert_solves(&format!("BIG ONE\n{}", rows.join("\n")), &[solution.trim()]);
    }
}

#[test]
fn every_reader_takes_utf16() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let answer = |text: &str, arguments: &[&str]| run_with(&[("file", &utf16(text))], arguments, "").out;
    let many = format!("🙂 Puzzle\r\n{HARD}\r\n").repeat(1000);
    assert_eq!(answer(&many, &["sudoku", "solve", "file"]), format!("{SOLUTION}\n").repeat(1000));
    let proof = std::fs::read_to_string("tests/saved/proof-1.json").unwrap();
    assert_has(&answer(&proof, &["proof", "check", "file"]), "valid: ");
}

#[test]
fn regions_and_cages_come_from_files() {
    let count = |option, name, text: &str| {
        run_with(&[("file", text.as_bytes())], &["sudoku", "count", "................", option, name], "")
    };
    let expected = count("--regions", "aaababbbcccdcddd", "").out;
    for text in ["My shape\r\naaab\r\nabbb\r\ncccd\r\ncddd\r\n", "# mine\n1;1;1;2\n1;2;2;2\n3;3;3;4\n3;4;4;4\n"] {
        assert_eq!(count("--regions", "file", text).out, expected);
    }
    assert_eq!(count("--cages", "file", "Cages\n3 = R1C1, R1C2 # top\n# 9=r4c4\n").out, "48\n");
    for (option, name) in
        [("--regions", "jigsaw_shape.txt"), ("--cages", "cages.txt"), ("--regions", "file"), ("--cages", "file")]
    {
        let run = count(option, name, "");
        assert_has(&run.err, &format!("{option} {name}: "));
        assert_eq!(run.status, Some(2));
    }
    assert_has(&sudoku(&["solve", "puzzles_2024_03_05.txt"], "").err, "puzzles_2024_03_05.txt: ");
}

#[test]
fn no_mixture_of_forms_upsets_the_reader() {
    let pieces = "[~]~{~}~\"~,~,,,,,,,,~;~\n~\n~\n~ ~    ~|~#~1~23~4 ~u~é~…~=~3=r1c1~1234\n~1,2,3,4\n~1 3\n 2\n3\n   4\n~\
                  \"puzzle\":~null~123456789~.0~ABCDEFGHIJ~│~\n1..4\n.2..\n..3.\n~1.....2..3.....4";
    let (pieces, mut random) = (pieces.split('~').collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    let mut text = || (0..random.usize(..60)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
    let mut puzzles = 0;
    for size in [None, Some(4), Some(9)].into_iter().cycle().take(3000) {
        for grid in
            ponens_sudoku::Reader::new(size).read_all(&text()).unwrap().into_iter().filter_map(|it| it.grid.ok())
        {
            assert!(
                grid.cells.len() == grid.size.pow(2) && grid.cells.iter().all(|cell| (1..=grid.blank()).contains(cell))
            );
            puzzles += 1;
        }
    }
    assert!(puzzles > 100);
}
