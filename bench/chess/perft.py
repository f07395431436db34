"""Times perft in Ponens and in python-chess. Both count the moves of the last ply without making them."""

import os
import resource
import subprocess
import time

import chess

PONENS = os.environ.get("PONENS", "target/release/ponens")
POSITIONS = [
    ("opening", chess.STARTING_FEN, 5),
    ("middlegame", "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8", 4),
    ("ending", "8/5pk1/6p1/3R4/r6P/6P1/5PK1/8 w - - 0 40", 5),
]


def perft(board: chess.Board, depth: int) -> int:
    if depth == 1:
        return board.legal_moves.count()
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += perft(board, depth - 1)
        board.pop()
    return count


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    for name, fen, depth in POSITIONS:
        started = time.process_time()
        count = perft(chess.Board(fen), depth)
        theirs, started = time.process_time() - started, child_seconds()
        answer = subprocess.check_output([PONENS, "chess", "perft", fen, str(depth)])
        ours = child_seconds() - started
        if int(answer) != count:
            raise RuntimeError(f"{name}: {int(answer)} leaves, not {count}")
        print(f"{name}: {count / ours:,.0f} leaves a second, {theirs / ours:.2f} times python-chess")


if __name__ == "__main__":
    main()
