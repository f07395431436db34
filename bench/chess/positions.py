"""Prints quiet positions with Stockfish's score for White, one a line as `FEN;score`, for tune.py.

Usage: positions.py COUNT [SEED]. Needs python-chess and Debian's stockfish.
"""

import random
import shutil
import sys
from collections.abc import Iterator

import chess
import chess.engine

STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"
DEPTH = 6
RANDOM_OPENING_PLIES = 6
# A search meets lopsided positions too, which good games lack.
SHARE_OF_RANDOM_MOVES = 0.06
DECIDED = 1000
MOST_PLIES = 200


def scored_game(engine: chess.engine.SimpleEngine, dice: random.Random) -> Iterator[tuple[str, int]]:
    board = chess.Board()
    while not board.is_game_over() and board.ply() < MOST_PLIES and board.halfmove_clock < 30:
        if board.ply() < RANDOM_OPENING_PLIES or dice.random() < SHARE_OF_RANDOM_MOVES:
            board.push(dice.choice(list(board.legal_moves)))
            continue
        played = engine.play(board.copy(stack=False), chess.engine.Limit(depth=DEPTH), info=chess.engine.INFO_SCORE)
        score = played.info["score"].white().score()
        if played.move is None or score is None or abs(score) > DECIDED:
            return
        if not (board.is_check() or board.is_capture(played.move) or played.move.promotion):
            yield board.fen(), score
        board.push(played.move)


def main(count: str, seed: str = "1") -> None:
    dice, printed = random.Random(int(seed)), 0
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        while printed < int(count):
            for fen, score in scored_game(engine, dice):
                print(f"{fen};{score}")
                printed += 1


if __name__ == "__main__":
    main(*sys.argv[1:])
