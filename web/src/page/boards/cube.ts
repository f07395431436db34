/** A Rubik's cube after some moves. */

import { editPositions } from "../editing.js";
import { sentence } from "../messages.js";
import { type State, state, update } from "../state.js";
import type { Positions } from "../work.js";
import { type Ask, refreshBoard } from "./bench.js";
import { partsOf, refusalOf, textOf } from "./terms.js";

export interface CubeView {
  /** Of the latest moves that could be read. */
  stickers?: string;
  order?: string;
  refusal?: string;
  wantsSolution?: boolean;
  solution?: string;
}

export const FACE_COUNT = 6;
const FIRST_MOVES = "R U R' U'";
const ENDS_IN_COMMENT = /(\/\/|#).*$/;

export const movesOf = ({ work }: State): string => work.positions.cube ?? FIRST_MOVES;

export const sharedCube = (): Positions => ({ cube: movesOf(state) });

export function setMoves(cube: string): void {
  editPositions({ cube });
  update({ cube: { stickers: state.cube.stickers } });
  refreshBoard();
}

export function turn(move: string): void {
  const moves = movesOf(state).trimEnd();
  setMoves(moves === "" ? move : `${moves}${ENDS_IN_COMMENT.test(moves) ? "\n" : " "}${move}`);
}

export function solveCube(): void {
  update({ cube: { ...state.cube, wantsSolution: true } });
  refreshBoard();
}

export const giveUpSolution = (): void => update({ cube: { ...state.cube, wantsSolution: false } });

export async function computeCube(ask: Ask): Promise<void> {
  const values = { Moves: { string: movesOf(state) } };
  const { Result } = await ask("net(Moves, Result)", values);
  const refusal = refusalOf(Result);
  if (refusal) return update({ cube: { stickers: state.cube.stickers, refusal: sentence(refusal) } });
  const [stickers = "", order] = partsOf(Result).map(textOf);
  if (!Number.isInteger(Math.sqrt(stickers.length / FACE_COUNT))) {
    throw new Error("The stickers of net/3 must be a text with a letter for each, on six square faces.");
  }
  update({ cube: { stickers, order, wantsSolution: state.cube.wantsSolution } });
  if (!state.cube.wantsSolution) return;
  const { Text } = await ask("solution(Moves, Text)", values);
  update({ cube: { ...state.cube, solution: textOf(Text) } });
}
