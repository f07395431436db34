use crate::{assert_has, run};

#[test]
fn the_examples_find_their_solutions() {
    for (name, expected) in [
        ("sudoku", "8 1 2 7 5 3 6 4 9\n9 4 3 6 8 2 1 7 5\n"),
        ("send_more_money", "9567 + 1085 = 10652"),
        ("queens", "Q.......\n....Q...\n"),
        ("zebra", "The Japanese owns the zebra."),
        ("kakuro", "[9,7,4]\n[8,9,2]\n[6,5,1]\n"),
        ("nonogram", ".##.##.\n#######\n#######\n.#####.\n..###..\n...#...\n"),
        ("clinic", "Wed: ada early, ben early, cleo off"),
        ("futoshiki", "There is exactly one solution."),
        ("binary_puzzle", "There is exactly one solution."),
        ("knights_tour", " 64"),
        ("job_shop", "All is done at 11."),
        ("noughts_and_crosses", "With best play it is a draw."),
        ("access", "cai may open handbook"),
        ("nim", "the winning move is take(2,3)."),
        ("connect_four", "leads to a win."),
        ("pig", "whoever starts wins 70.94% of the time."),
        ("othello", "Black can open with ["),
        (
            "bank",
            "result(peer_fault(deposit(-5)),[receive(deposit(50)),send(balance(50)),receive(withdraw(80)),send(refused)",
        ),
        ("chess_questions", "A knight forks e8 and a8 from [c7]."),
        ("puzzle_group", "The puzzle has 11,520 states."),
    ] {
        let run = run(&std::fs::read_to_string(format!("examples/{name}.pl")).unwrap(), "main");
        assert_has(&run.out, expected);
        assert_eq!(run.err, "", "{name}");
    }
}
