use crate::{Run, assert_has, run, run_with};
use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, Move};

fn chess(arguments: &[&str], input: &str) -> Run {
    run_with(&[], &[&["chess"], arguments].concat(), input)
}

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

#[test]
fn random_games_have_the_same_moves_as_in_another_program() {
    let (mut random, mut program, mut expected) = (fastrand::Rng::with_seed(7), String::new(), String::new());
    let starts = [Board::default().to_string(), "r3k2r/1P1p1ppp/8/2P1p3/1p3P2/8/P1P3pP/R3K2R w KQkq - 0 1".into()];
    for start in starts.iter().cycle().take(24) {
        let (mut board, mut played): (Board, _) = (start.parse().unwrap(), Vec::new());
        while let Some(next) = random.choice(legal_moves(&board)).filter(|_| played.len() < 120) {
            let name = |each| format!("{}={}", display_uci_move(&board, each), display_san_move(&board, each));
            let mut names: Vec<String> = legal_moves(&board).into_iter().map(name).collect();
            names.sort();
            expected += &(names.join(" ") + "\n");
            played.push(display_san_move(&board, next).to_string());
            board.play(next);
        }
        program += &format!("game('{start}', {played:?}).\n");
    }
    program += ":- use_module(library(chess)).
        main :- forall(game(Fen, Moves), ( fen_position(Fen, Start), foldl(step, Moves, Start, _) )).
        step(San, Position, Next) :-
            setof(Name, named(Position, Name), Names), atomic_list_concat(Names, ' ', Line), writeln(Line),
            text_move(Position, San, Move), legal_move(Position, Move, Next),
            fen_position(Fen, Next), fen_position(Fen, Same), Same == Next.
        named(Position, Name) :- move_san(Position, Move, San), move_uci(Move, Uci), atomic_list_concat([Uci, =, San], Name).";
    let run = run(&program, "main");
    assert_eq!(run.out.lines().zip(expected.lines()).find(|(ours, theirs)| ours != theirs), None);
    assert_eq!((run.out.len(), &*run.err), (expected.len(), ""));
}

#[test]
fn positions_are_counted_judged_and_solved() {
    assert_eq!(chess(&["perft", "startpos", "3"], "").out, "8902\n");
    for (fen, status) in [
        ("k7/1Q6/1K6/8/8/8/8/8 b - -", "checkmate\n"),
        ("k7/2Q5/1K6/8/8/8/8/8 b - -", "stalemate\n"),
        ("kb6/8/8/8/8/8/8/2B4K w - -", "insufficient_material\n"),
        ("k7/8/8/8/8/8/8/1R5K w - - 100 90", "fifty_moves\n"),
        ("kb6/8/8/8/8/8/8/1B5K w - -", "ongoing\n"),
    ] {
        assert_eq!(chess(&["status", fen], "").out, status, "{fen}");
    }
    assert_eq!(chess(&["mate", "k7/8/2K5/8/8/8/8/7R w - -", "2"], "").out, "Kb6 Kc7\n");
    assert_eq!(chess(&["mate", "startpos", "1"], "").status, Some(1));
    let shuffle =
        "initial_position(P), S = [g1-f3, g8-f6, f3-g1, f6-g8], append(S, S, Ms), game_status(P, Ms, X), write(X)";
    assert_eq!(run(":- use_module(library(chess)).", shuffle).out, "repetition");
}

#[test]
fn a_bad_fen_names_its_field() {
    for (fen, reason) in [
        ("k7/8/8/8/8/8/8/K8 w - -", "field 1 (pieces): rank 1 has 9 squares"),
        ("kk6/8/8/8/8/8/8/K7 w - -", "black has 2 kings"),
        ("k7/8/8/8/8/8/8/KP6 w - -", "a pawn stands on b1"),
        ("k7/8/8/8/8/8/R7/K7 w - -", "black is in check"),
        ("k7/8/8/8/8/8/8/K7 x - -", "field 2"),
        ("k7/8/8/8/8/8/8/K7 w K -", "field 3 (castling): K needs the white king on e1"),
        ("k7/8/8/8/8/8/8/K7 w - e6", "field 4 (en passant): no black pawn has just passed e6"),
        ("k7/8/8/8/8/8/8/K7 w - - x 1", "field 5"),
        ("", "it has 6 fields"),
    ] {
        let run = chess(&["status", fen], "");
        assert_has(&run.err, reason);
        assert_eq!(run.status, Some(2));
    }
}

#[test]
fn pgn_is_read_as_people_save_it_and_a_bad_game_is_placed() {
    let games = "\u{feff}[Event \"a \\\"b\\\"\"]\r\n\r\n1.e4!? {1-0} e5 (1...c5 $1 (1...e6)) 2.Nf3 ; x\r\n2...♞c6 1-0\r\n\
                 [Event \"bad\"]\n\n1. e4 e5 2. Ke3 *\n\n1. d4 d5 2. Nf3 Nf6 3. Nd2 *\n\n1. a4";
    let run = chess(&["replay", "-"], games);
    assert_eq!(
        run.out,
        "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3\n\
         rnbqkbnr/pppppppp/8/8/P7/8/1PPPPPPP/RNBQKBNR b KQkq - 0 1\n"
    );
    assert_has(&run.err, "game 2, line 7: move 2. \"Ke3\": no white king can go to e3");
    assert_has(&run.err, "it is ambiguous: Nbd2 or Nfd2");
    assert_eq!(run.status, Some(2));
}

#[test]
fn a_terminal_game_can_be_undone_saved_and_resumed() {
    let run = chess(&["play", "--depth", "1"], "e5\ne4\nhint\nundo\nd2d4\nsave g.pgn\nresign\n");
    assert_has(&run.err, "no white pawn on file e can go to e5");
    ["Ponens plays 1... ", "Try ", "Saved in", "[Result \"0-1\"]\n\n1. d4 "]
        .iter()
        .for_each(|part| assert_has(&run.out, part));
    let saved = [("g.pgn", &b"1. f3 e5 2. g4 *"[..])];
    let resumed = run_with(&saved, &["chess", "play", "--pgn", "g.pgn", "--depth", "2"], "");
    assert_has(&resumed.out, "Ponens plays 2... Qh4#");
    assert_has(&resumed.out, "Checkmate: 0-1.");
}

#[test]
fn the_engine_speaks_uci() {
    let commands = "uci\nisready\nposition fen k7/8/2K5/8/8/8/8/7R w - - 0 1 moves c6b6 a8b8\ngo wtime 9000 btime 9000\n\
                   position startpos moves e2e5\ngo depth 1\nposition startpos\ngo infinite\nstop\nquit\n";
    let out = chess(&["uci"], commands).out;
    ["uciok\nreadyok\n", "score mate 1", "bestmove h1h8\n", "info string bad move e2e5", "bestmove 0000\n"]
        .iter()
        .for_each(|part| assert_has(&out, part));
    assert_eq!(out.matches("bestmove").count(), 3);
}

#[test]
fn the_engine_keeps_to_the_moves_and_nodes_that_it_is_given() {
    let mate_in_one = "hello position fen 1k6/8/1K6/8/8/8/8/7R w - - 0 1\n";
    assert_has(&chess(&["uci"], &format!("{mate_in_one}please go depth 2\n")).out, "bestmove h1h8");
    assert_has(&chess(&["uci"], &format!("{mate_in_one}go searchmoves h1h2 depth 2\n")).out, "bestmove h1h2");

    let out = chess(&["uci"], "position startpos\ngo nodes 300\n").out;
    let count = |line: &str| line.split(" nodes ").nth(1)?.split(' ').next()?.parse::<u32>().ok();
    let counts: Vec<u32> = out.lines().filter_map(count).collect();
    assert!(counts.len() > 1 && counts.is_sorted() && counts.iter().all(|&nodes| nodes <= 300), "{out}");
    assert_has(&out, "bestmove");
}

#[test]
fn the_engine_learns_from_move_to_move_and_forgets_between_games() {
    let search = "position startpos moves e2e4 e7e5\ngo nodes 1500\n";
    let out = chess(&["uci"], &format!("{search}{search}ucinewgame\n{search}")).out;
    let count =
        |line: &str| line.strip_prefix("info depth 3")?.split(" nodes ").nth(1)?.split(' ').next()?.parse().ok();
    let counts: Vec<u32> = out.lines().filter_map(count).collect();
    assert!(counts[1] < counts[0] && counts[2] == counts[0], "{out}");
}

#[test]
fn a_memory_does_not_outlast_the_fiftieth_move() {
    let goal = "fen_position('6k1/8/8/8/8/8/R7/1R4K1 w - - 94 80', P), \
        forall(( member(Limit, [depth(5), nodes(3000)]), member(Moves, [[], [g1-g2, g8-h8, g2-g1, h8-g8]]) ), \
               ( game_value(C, chess(C, white, P, Moves), [], [Limit, memory(m)], V), print(V), nl ))";
    assert_eq!(crate::run(":- use_module(library(chess)).", goal).out, "win\ndraw\nwin\ndraw\n");
}

/// Each position of some random games against the rules' own account of attacks, and against its mirror image.
#[test]
fn the_estimate_sees_the_attacks_that_there_are_and_favours_no_colour() {
    let program = ":- use_module(library(chess)).
        reached(P, _, P).
        reached(P, N, Q) :-
            N > 0, findall(R, legal_move(P, _, R), All), random_member(Next, All), M is N - 1, reached(Next, M, Q).
        lead(Side, Pieces, Lead) :- position_pieces(P, Side, Pieces), chess:balance(P, B), chess:lead(P, B, Lead).
        mirrored(piece(C, Kind, Name), piece(D, Kind, Other)) :-
            chess:opponent(C, D), chess:square(Name, S), T is S // 10 * 10 + 9 - S mod 10, chess:square(Other, T).
        is_fair(P) :-
            position_pieces(P, Side, Pieces), chess:opponent(Side, Them), maplist(mirrored, Pieces, Mirrored),
            lead(Side, Pieces, Lead), lead(Them, Mirrored, Opposite), Lead =:= -Opposite.
        sweeps(P) :-
            arg(1, P, Board), chess:geometry(G), chess:set_of(S, stands(Board, S, _, _), Occupied),
            forall(( chess:stands(Board, From, _, _), member(Kind-Place, [bishop-5, rook-6]) ),
                   ( arg(From, G, Spot), arg(Place, Spot, Rays), chess:sweep(Rays, Occupied, Set),
                     chess:set_of(To, user:slides(Board, Kind, From, To), Set) )).
        slides(Board, Kind, From, To) :- chess:direction(Kind, Step), on(Board, From, Step, To).
        on(Board, From, Step, To) :-
            Next is From + Step, chess:square(_, Next), ( To = Next ; arg(Next, Board, empty), on(Board, Next, Step, To) ).";
    let goal = "set_random(seed(1)), initial_position(S), \
        findall(Fen, ( between(1, 2, _), reached(S, 120, P), \\+ ( is_fair(P), sweeps(P) ), fen_position(Fen, P) ), Bad), \
        print(Bad)";
    let run = crate::run(program, goal);
    assert_eq!((&*run.out, &*run.err), ("[]", ""));
}

#[test]
fn a_capture_is_urgent_unless_it_loses_the_exchange() {
    let urgency = |fen: &str| {
        let goal =
            format!("fen_position('{fen} w - -', P), chess:move_urgency(P, move('R', 52, 55, plain), U, _), print(U)");
        crate::run(":- use_module(library(chess)).", &goal).out.parse::<i32>().unwrap()
    };
    assert!(urgency("k3r3/8/8/4p3/8/8/4R3/7K") < 0);
    assert!(urgency("k3r3/8/8/4p3/8/8/4R3/4R2K") > 0);
    assert!(urgency("k3r3/4r3/8/4p3/8/8/4R3/4R2K") < 0);
    assert!(urgency("8/8/3k4/4p3/8/8/4R3/4R2K") > 0);
}

#[test]
fn a_pondering_engine_keeps_its_move_until_it_is_told() {
    let search = "position startpos\ngo depth 2 searchmoves a2a3\n";
    assert_has(&chess(&["uci"], search).out, "bestmove a2a3\n");
    assert_has(&chess(&["uci"], &format!("setoption name Ponder value true\n{search}")).out, "bestmove a2a3 ponder ");
    for release in ["ponderhit", "stop"] {
        let out = chess(&["uci"], &format!("position startpos\ngo ponder depth 1\nisready\n{release}\nquit\n")).out;
        let (before, after) = out.split_once("readyok").unwrap();
        assert_eq!((before.matches("bestmove").count(), after.matches("bestmove").count()), (0, 1), "{out}");
    }
}

#[test]
fn a_line_of_epd_serves_as_a_fen() {
    for (operations, counters) in [
        (" bm Rh8#; id \"mate; in one\";", "0 1"),
        (" hmvc 7; fmvn 40;", "7 40"),
        (" 3 9 ;D1 16 ;D2 30", "3 9"),
        (" bm Rh8", "0 1"),
        (" c0 \"a; hmvc 100; b\";", "0 1"),
        ("; id \"x\";", "0 1"),
    ] {
        let start = "1k6/8/1K6/8/8/8/8/7R w - -";
        let goal = format!("fen_position('{start}{operations}', P), fen_position(Fen, P), write(Fen)");
        assert_eq!(run(":- use_module(library(chess)).", &goal).out, format!("{start} {counters}"), "{operations}");
    }
}

#[test]
fn games_are_read_in_the_spellings_that_files_have() {
    let replay = |game: &str| {
        let run = run_with(&[("g.pgn", game.as_bytes())], &["chess", "replay", "g.pgn"], "");
        assert_eq!(run.err, "", "{game}");
        run.out
    };
    let clean = replay("1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Bb4 6. Nf3 O-O 7. Qxb8 1-0");
    for game in [
        "1.e4 d5 2.ed c6 3.dc Nf6 4.cb e6 5.ba(Q) Bb4 6.Nf3 0-0 7.Q:b8 1 - 0",
        "1. e4= d5?!+= 2. e:d5 c6 3. dc6 Nf6 4. cxb7± e6 5. bxa8/Q+- Bb4 6. Nf3!?N OO 7. Qb8:1-0",
        "[ Event  \"a\" ]\n[Site \"b\"]\n[Site \"c\"]\n[Event \"a\"]\n\n1. e4 d5 2. exd c6 3. dxc Nf6 4. cxb e6 5. bxa8Q Bb4 6. Nf3 O-O 7. Qxb8*",
    ] {
        assert_eq!(replay(game), clean, "{game}");
    }
}

#[test]
fn every_move_is_found_again_backwards() {
    let goal = "fen_position('r3k3/1P6/8/2Pp4/8/8/8/4K2R w Kq d6 0 1', P),
                forall(legal_move(P, M, N), ( previous_move(N, M, B), position_pieces(B, _, Ps), position_pieces(P, _, Ps) )),
                write(yes)";
    assert_eq!(run(":- use_module(library(chess)).", goal).out, "yes");
}
