/** The boards, by the names under which they are stored. */

import type { Board } from "./bench.js";
import { computeChess, sharedChess } from "./chess.js";
import chess from "./chess.pl";
import { ChessBoard } from "./chess-view.js";
import conversation from "./conversation.pl";
import { computeCube, giveUpSolution, sharedCube } from "./cube.js";
import cube from "./cube.pl";
import { CubeBoard } from "./cube-view.js";
import { computeGame, sharedGame } from "./game.js";
import { GameBoard } from "./game-view.js";
import common from "./playground.pl";
import { computeSudoku, giveUpPuzzle, sharedSudoku, sudokuForQueries } from "./sudoku.js";
import sudoku from "./sudoku.pl";
import { SudokuBoard } from "./sudoku-view.js";

export const BOARDS: ReadonlyMap<string, Board> = new Map(
  Object.entries({
    sudoku: {
      title: "Sudoku",
      support: common + sudoku,
      compute: computeSudoku,
      giveUp: giveUpPuzzle,
      shared: sharedSudoku,
      beforeQuery: sudokuForQueries,
      View: SudokuBoard,
    },
    chess: {
      title: "Chess",
      support: common + conversation + chess,
      compute: computeChess,
      shared: sharedChess,
      View: ChessBoard,
    },
    game: {
      title: "Any game",
      support: common + conversation,
      compute: computeGame,
      shared: sharedGame,
      View: GameBoard,
    },
    cube: {
      title: "Cube",
      support: common + cube,
      compute: computeCube,
      giveUp: giveUpSolution,
      shared: sharedCube,
      View: CubeBoard,
    },
  }),
);
