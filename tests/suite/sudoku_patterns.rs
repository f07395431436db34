//! The steps that players know by name.

use crate::sudoku::sudoku;
use crate::{assert_has, run_with};
use serde_json::Value;

const SKYSCRAPER: &str = "3.9528.71....37598758.912.3.9.753.8.5.39861.78762149354851793..632845719917362854";
const KILLER: &str = ".................................... 16=r1c1,r2c1,r3c1,r3c2 9=r1c2,r1c3 10=r1c4,r1c5,r2c4,r2c5 \
                      11=r1c6,r2c6 7=r2c2,r2c3 5=r3c3,r3c4 7=r3c5,r4c5 4=r3c6,r4c6 6=r4c1,r4c2 9=r4c3,r4c4 \
                      12=r5c1,r5c2,r6c1,r6c2 9=r5c3,r6c3 8=r5c4,r6c4 8=r5c5,r5c6 5=r6c5,r6c6";

fn json(arguments: &[&str], puzzle: &str) -> Value {
    serde_json::from_str(&sudoku(&[arguments, &["--format", "json", "-"]].concat(), puzzle).out).unwrap()
}

fn verdict(proof: &Value) -> String {
    run_with(&[], &["proof", "check", "-"], &proof.to_string()).out
}

/// The puzzle has a step with these names and words, and the checker accepts the proof that is made of its steps.
#[track_caller]
fn assert_shows(puzzle: &str, pattern: Option<&str>, technique: &str, words: &str) {
    let explanation = json(&["explain"], puzzle);
    let step = explanation["steps"].as_array().unwrap().iter().find(|it| it["text"].as_str().unwrap().contains(words));
    let step = step.unwrap_or_else(|| panic!("{explanation}"));
    assert_eq!((step["pattern"].as_str(), step["technique"].as_str()), (pattern, Some(technique)));
    assert!(verdict(&json(&["explain", "--resolution"], puzzle)).starts_with("valid: "));
}

#[test]
fn skyscraper() {
    let words =
        "In rows 1 and 4, 4 has two places each. The floors r1c7 and r4c7 share column 7, so the roof r1c2 or r4c3";
    assert_shows(SKYSCRAPER, Some("skyscraper"), "turbot fish", words);
}

#[test]
fn two_string_kite() {
    let puzzle = "51.38.7.2.2.95.631..3..185.972815463351.6..786847.3.15.4.53.1..13..4.5.7..51..3..";
    let words = "The near ends r1c6 and r3c4 share box 2, so the far end r1c3 or r8c4 holds 6, and r8c3 ≠ 6.";
    assert_shows(puzzle, Some("two-string kite"), "turbot fish", words);
}

#[test]
fn empty_rectangle() {
    let puzzle = ".8.1.2.7..9.7.42..2.78.....9...17..3.....5..9..26.....1..376892623948517879521..6";
    let words = "In box 1, 3 lies only in row 3 and column 1. In column 6 it is in r6c6 or r3c6.";
    assert_shows(puzzle, Some("empty rectangle"), "turbot fish", words);
}

#[test]
fn w_wing() {
    let puzzle = "21...8..7.4562.1.8.8.1...2.5.12..4.9..456.7.2.279..3.51.87.62....2..5..1....12...";
    assert_shows(puzzle, Some("w-wing"), "chain", "r4c8 and r6c1 are both 6 or 8. In row 5, 8 is in r5c8 or r5c1");
}

#[test]
fn xy_wing() {
    let puzzle = ".51.38.62.29156...368..71..673..5..1.12.69....9471362.937584216145692..3286371549";
    let words = "The pivot r4c8 is 8 or 9. If it is 9, the pincer r3c8 is 5; if it is 8, the pincer r6c9 is 5.";
    assert_shows(puzzle, None, "xy-wing", words);
}

#[test]
fn xyz_wing() {
    let puzzle = "4..735681731689524568412..78432....5..58..4.....354..8987546.1.314928756256173849";
    assert_shows(puzzle, Some("xyz-wing"), "chain", "The pivot r6c7 is 1, 2 or 9. If it is 1, the pincer r4c7 is 9;");
}

#[test]
fn fish() {
    let puzzle = "592346817847129635136587.2.62......1.71.62.5898.71.26..1.2....626..7154.759634182";
    assert_shows(puzzle, None, "x-wing", "In the base columns 5 and 8, 9 lies only in the cover rows 4 and 7, so");
}

#[test]
fn finned_fish() {
    let x_wing = "5.9....744.1.7.5..763485912635...74..17.54.2..4273.15.25...1.6737.5..291196.274.5";
    let words = "In the base columns 4 and 7, 6 lies only in the cover rows 1 and 5, or in the fin r2c4.";
    assert_shows(x_wing, Some("finned fish"), "turbot fish", words);
    let swordfish = ".546.1.3.98135..64.6394851.63..1548.52846917341.8.36.53...86..18..19.3.61.6.3....";
    assert_shows(swordfish, Some("finned fish"), "colouring", "or this is a swordfish; either way, r4c9 ≠ 2.");
}

#[test]
fn almost_locked_sets() {
    let puzzle = "...635.7.7....453...3.7.4.2..8.....3.3.....4...71.39.5.253.76.8.8....35737.568..4";
    assert_shows(puzzle, Some("almost locked sets"), "chain", "The sets (r1c2, r2c2, r2c3) and (r6c2) each have");
}

#[test]
fn innies() {
    let puzzle = ".................................... 14=r1c1,r2c1,r2c2,r3c1 9=r1c2,r1c3,r2c3 14=r1c4,r2c4,r3c4 \
                  7=r1c5,r1c6 6=r2c5,r2c6 6=r3c2,r3c3 7=r3c5,r3c6 10=r4c1,r4c2,r5c1 13=r4c3,r5c2,r5c3 \
                  8=r4c4,r4c5,r4c6 9=r5c4,r5c5 11=r5c6,r6c5,r6c6 12=r6c1,r6c2,r6c3,r6c4";
    let words = "the sum 7 of the innies r4c4, r5c4 and r6c4 (21 in column 4, less 14 in cage 3)";
    assert_shows(puzzle, Some("innies"), "cage sum", words);
    assert_eq!(json(&["hint"], puzzle)["steps"][0]["uses"], serde_json::json!(["k3", "r4c4", "r5c4", "r6c4"]));
}

#[test]
fn outies() {
    let words = "the sum 3 of the outies r1c4 and r2c4 (45 in cages 3, 4, 7, 8, 14 and 15, less 42 in columns 5 and 6)";
    assert_shows(KILLER, Some("outies"), "cage sum", words);
}

#[test]
fn the_checker_adds_up_innies_and_outies_itself() {
    let proof = json(&["explain", "--resolution"], KILLER);
    let rule = proof["derived"][0]["rule"].as_u64().unwrap();
    for (place, wrong) in [
        (format!("/rules/{rule}/sum/total"), 100),
        (format!("/rules/{rule}/sum/terms/0/0"), 2),
        ("/derived/0/added/0".into(), rule),
        ("/derived/0/rule".into(), 10_000),
    ] {
        let mut forged = proof.clone();
        *forged.pointer_mut(&place).unwrap() = wrong.into();
        assert_has(&verdict(&forged), "does not follow from the rules that it is derived from");
    }
}

#[test]
fn a_chain_has_its_links_in_order() {
    let puzzle = "8..593167...461582165872493637259841281346759...187236918735624..6928315...614978";
    assert_shows(puzzle, None, "chain", "the chain (2)r1c2=r9c2 - (5)r9c2=r9c1 - (5=4)r6c1 - (4)r6c3=r1c3.");
    let hint = json(&["hint"], puzzle);
    let links: Vec<_> = hint["steps"][0]["links"].as_array().unwrap().iter().map(|it| &it["concludes"][0]).collect();
    assert_eq!(links, ["r9c2=2", "r9c1=5", "r6c1=4", "false"]);
}

#[test]
fn arrows_run_as_the_argument_does() {
    let page = sudoku(&["hint", "--format", "html", SKYSCRAPER], "").out;
    let arrow = |path: &str| {
        let (class, rest) = path.split_once("\" d=\"M").filter(|(class, _)| ["strong", "weak"].contains(class))?;
        let cells: Vec<u32> =
            rest.split([' ', 'L', '"']).take(4).map(|at| at.parse::<u32>().unwrap() / 60 + 1).collect();
        Some(format!("r{}c{} {class} r{}c{}", cells[1], cells[0], cells[3], cells[2]))
    };
    let arrows: Vec<String> = page.split("<path class=\"").filter_map(arrow).collect();
    assert_eq!(
        arrows.join(", "),
        "r5c2 weak r1c2, r2c3 weak r1c2, r1c2 strong r1c7, r1c7 weak r4c7, r4c7 strong r4c3, r4c3 weak r5c2, r4c3 weak r2c3"
    );
}

/// A pattern that removed a wrong candidate, or rested on a wrong fact, would have no proof.
#[test]
fn the_steps_of_random_puzzles_are_proved_in_every_shape() {
    let mut patterns = 0;
    for shape in [&[][..], &["--diagonal"], &["--box", "2x4"]] {
        let puzzles = sudoku(&[&["generate", "--seed", "7", "--count", "25"], shape].concat(), "").out;
        let explain =
            |options: &[&str]| sudoku(&[&["explain", "--format", "json", "-"], options, shape].concat(), &puzzles);
        patterns += explain(&[]).out.matches("\"pattern\"").count();
        let proofs = explain(&["--resolution"]);
        assert_eq!((proofs.out.lines().count(), &*proofs.err), (25, ""));
        for proof in proofs.out.lines() {
            assert_eq!(ponens_proof::Proof::from_json(proof).unwrap().check(), Ok(()));
        }
    }
    assert!(patterns >= 20, "{patterns}");
}

/// What the release wrote is still read, and each of its keys is still written.
#[test]
fn saved_json_keeps_its_meaning() {
    let text = std::fs::read_to_string("tests/saved/sudoku-1.json").unwrap();
    let (saved, now): (Value, _) = (serde_json::from_str(&text).unwrap(), json(&["explain"], &text));
    for key in ["version", "puzzle", "solution", "grade"] {
        assert_eq!(saved[key], now[key]);
    }
    let keys = |explanation: &Value| {
        let wing = explanation["steps"].as_array().unwrap().iter().find(|step| step["technique"] == "xy-wing").unwrap();
        [wing, &wing["links"][0]].map(|step| step.as_object().unwrap().keys().cloned().collect::<Vec<_>>())
    };
    for (released, written) in keys(&saved).iter().zip(keys(&now)) {
        assert!(released.iter().all(|key| written.contains(key)), "{written:?}");
    }
}
