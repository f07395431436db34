use ponens_groups::Chain;
use ponens_groups::cube::{Cube, Metric, Sequence, Size, distances, moves_text, solve};

fn cube(text: &str, size: Size) -> Cube {
    Sequence::read(text, size).unwrap().effect(size)
}

fn scramble(random: &mut fastrand::Rng, turns: &str, length: usize) -> String {
    let turns: Vec<char> = turns.chars().collect();
    (0..length).map(|_| format!("{}{} ", random.choice(&turns).unwrap(), random.u8(1..4))).collect()
}

fn letters(cube: &Cube, size: Size) -> String {
    cube.stickers(size).iter().map(|face| face.letter()).collect()
}

#[test]
fn notations_agree() {
    for (short, long) in [
        ("RUR’U’", "R U R' U'"),
        ("[R, U]", "R U R' U'"),
        ("[F: [R, U]]2'", "F U R U' R' U R U' R' F'"),
        ("(R U)3 // thrice", "R U R U R U"),
        ("r", "R M'"),
        ("Uw2", "U2 E2"),
        ("z", "F S B'"),
        ("(R U)105000000000001", "R U"),
    ] {
        assert_eq!(cube(short, Size::Three), cube(long, Size::Three), "{short}");
    }
    assert_eq!(moves_text(&Sequence::read("[R2: u]' R4 x3", Size::Three).unwrap().moves().unwrap()), "R2 Uw' R2 x'");
}

#[test]
fn remarks_are_no_moves() {
    for text in [
        "R /* then F */ U'",
        "R/* two\nlines // */U' # F",
        "R // F /*\r\nU'",
        "\u{feff}12. R U'",
        "1) R\n2) U'",
        "R U' (2)",
        "R U' (2f)",
        "R U' (2f*, 2q)",
        "R [1 move] U' (2 HTM) {1.25 s}",
        "R (1/2) U' (STM: 2)",
    ] {
        assert_eq!(moves_text(&Sequence::read(text, Size::Three).unwrap().moves().unwrap()), "R U'", "{text}");
    }
    assert_eq!(cube("R (f2) (F2 L) (LL)'", Size::Three), cube("R Fw2 F2 L'", Size::Three));
}

#[test]
fn an_x_is_a_repeat_or_a_rotation_or_refused() {
    for text in ["(R U)x3", "(R U) x3", "(R U) X 3", "(R U)×3", "(R U) * 3", "(U' R')'x3", "[R U]x3"] {
        assert_eq!(cube(text, Size::Three), cube("R U R U R U", Size::Three), "{text}");
    }
    for (text, meant) in [
        ("(R U) x", "R U x"),
        ("(R U)x' F", "R U x' F"),
        ("(R U) (x2)", "R U x x"),
        ("(R U) x2'", "R U x x"),
        ("(R U)\nx2", "R U x x"),
        ("(R U)2 x2", "R U R U x x"),
        ("(R U) x 2", "R U R U"),
        ("(y) x2", "y x x"),
        ("R3 U1 x3", "R' U x'"),
        ("x3", "x'"),
    ] {
        assert_eq!(cube(text, Size::Three), cube(meant, Size::Three), "{text}");
    }
    for text in ["(R U)x2", "F (R U) x2 F'", "[R, U]x2", "(R U)3x", "R U x6", "(R U) (x3)", "R U (F2L)", "R [ZBLL] U"] {
        assert!(Sequence::read(text, Size::Three).unwrap_err().contains("is ambiguous"), "{text}");
    }
}

#[test]
fn a_bad_move_is_placed() {
    let fault = |text: &str| Sequence::read(text, Size::Two).unwrap_err();
    assert!(fault("R U Q").starts_with("move 3 (character 5): 'Q' is not a move"));
    assert!(fault("R (U").contains("the ( at character 3 needs its )"));
    assert!(fault("/* F */ R (3) Q").starts_with("move 2 (character 15): 'Q' is not a move"));
    assert!(fault("R /* U").contains("the /* at character 3 needs its */"));
    assert!(fault("(R U) (3 times)").contains("'3' is not a move"));
    assert!(fault("R M").contains("no slice"));
    assert!(fault(&"(".repeat(100_000)).contains("nest"));
}

#[test]
fn orders_are_known() {
    assert_eq!(letters(&cube("R", Size::Three), Size::Three), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
    assert_eq!([cube("R U F", Size::Two).order(Size::Two), cube("R' U' F", Size::Two).order(Size::Two)], [10, 18]);
    assert_eq!(cube("R y", Size::Three).order(Size::Three), 1260);
    let turns = ["U", "R", "F", "D", "L", "B"].map(|turn| cube(turn, Size::Three).permutation(Size::Three));
    assert_eq!(Chain::new(&turns, &[], &mut || false).unwrap().order(), 43_252_003_274_489_856_000u128.into());
}

#[test]
fn the_pocket_cube_has_its_known_diameters() {
    for (metric, diameter, farthest) in [(Metric::HalfTurn, 11, 2644), (Metric::QuarterTurn, 14, 276)] {
        let counts = distances(metric);
        assert_eq!((counts.iter().sum::<usize>(), counts.len() - 1, counts[diameter]), (3_674_160, diameter, farthest));
    }
}

#[test]
fn solutions_solve_from_moves_and_from_stickers() {
    let mut random = fastrand::Rng::with_seed(5);
    for (size, turns, most) in [(Size::Two, "URFDLBxy", 11), (Size::Three, "URFDLBMxr", 21)] {
        for _ in 0..12 {
            let start = cube(&scramble(&mut random, turns, 40), size);
            for seen in [start, Cube::from_stickers(&letters(&start, size), size).unwrap()] {
                let moves = solve(&seen, size, Metric::HalfTurn).unwrap();
                let end = start.then(&cube(&moves_text(&moves), size)).stickers(size);
                assert!(
                    moves.len() <= most && end.chunks(end.len() / 6).all(|face| face.iter().all(|&c| c == face[0]))
                );
            }
        }
    }
}

#[test]
fn short_scrambles_get_short_solutions() {
    let mut random = fastrand::Rng::with_seed(6);
    for length in (0..8).cycle().take(48) {
        let text = scramble(&mut random, "URFDLB", length);
        assert!(solve(&cube(&text, Size::Three), Size::Three, Metric::HalfTurn).unwrap().len() <= length, "{text}");
    }
}

#[test]
fn an_impossible_cube_is_refused_with_its_reason() {
    let changed = |change: fn(&mut Cube)| {
        let mut cube = Cube::default();
        change(&mut cube);
        Cube::from_stickers(&letters(&cube, Size::Three), Size::Three).unwrap_err()
    };
    assert!(changed(|cube| cube.turns[0] = 1).ends_with("a corner is twisted clockwise"));
    assert!(changed(|cube| cube.turns[9] = 1).ends_with("an edge is flipped"));
    assert!(changed(|cube| cube.pieces.swap(8, 9)).ends_with("two pieces are swapped"));
    assert!(changed(|cube| cube.pieces[8] = 9).contains("10 of 'F', 8 of 'R'"));
}
