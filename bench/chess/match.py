"""Plays `ponens chess uci` against a weakened Stockfish, and prints the score.

Usage: match.py [GAMES [SECONDS [ELO]]]. Needs python-chess and Debian's stockfish.
"""

import os
import resource
import shutil
import sys
import time

import chess
import chess.engine

PONENS = os.environ.get("PONENS", "target/release/ponens")
STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"


def play_game(
    ours: chess.engine.SimpleEngine,
    theirs: chess.engine.SimpleEngine,
    colour: chess.Color,
    seconds: float,
) -> tuple[float, float, str]:
    """Returns our points, our slowest move, and how the game ended. An illegal move raises an error."""
    board, slowest, game = chess.Board(), 0.0, object()
    while (outcome := board.outcome()) is None:
        if board.is_repetition(3) or board.is_fifty_moves():
            return 0.5, slowest, "claimed draw"
        engine, started = ours if board.turn == colour else theirs, time.monotonic()
        move = engine.play(board, chess.engine.Limit(time=seconds), game=game).move
        if engine is ours:
            slowest = max(slowest, time.monotonic() - started)
        if move is None or move not in board.legal_moves:
            raise RuntimeError(f"{move} is illegal in {board.fen()}")
        board.push(move)
    points = 0.5 if outcome.winner is None else float(outcome.winner == colour)
    return points, slowest, f"{outcome.termination.name.lower()} at move {board.fullmove_number}"


def main(games: str = "40", seconds: str = "0.3", elo: str = "1900") -> None:
    total, slowest = 0.0, 0.0
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as theirs:
        theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": int(elo)})
        with chess.engine.SimpleEngine.popen_uci([PONENS, "chess", "uci"]) as ours:
            for number in range(int(games)):
                points, took, ending = play_game(ours, theirs, number % 2 == 0, float(seconds))
                total, slowest = total + points, max(slowest, took)
                print(f"game {number + 1}: {points}, {ending}", flush=True)
            ours.quit()
        megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"{total} of {games}; slowest move {slowest:.3f} s; {megabytes} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
