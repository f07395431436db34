/** The one state of the page. It is replaced, never changed, so a part that is the same object is the same. */

import type { Diagnostic } from "../ponens.js";
import type { BoardStatus } from "./boards/bench.js";
import type { ChessView } from "./boards/chess.js";
import type { CubeView } from "./boards/cube.js";
import type { GameView } from "./boards/game.js";
import type { SudokuView } from "./boards/sudoku.js";
import type { Entry, Run } from "./queries.js";
import type { Program, Work } from "./work.js";

export interface State {
  /** All that can be opened. */
  programs: Program[];
  /** The one that is open, as it came. */
  original: Program;
  /** These count how often a program has been opened, and reset. */
  opening: number;
  resets: number;
  work: Work;
  notice?: string;
  /** It is shown while `work` is what it holds. */
  link?: { address: string; isCopied: boolean; work: Work };
  isEngineMissing: boolean;
  isStorageRefused: boolean;
  checked?: { program: string; problems: Diagnostic[] };
  /** The latest query comes first. */
  entries: Entry[];
  run: Run;
  boardStatus: BoardStatus;
  /** What a board shows beyond the user's position. */
  sudoku: SudokuView;
  chess: ChessView;
  cube: CubeView;
  game: GameView;
}

const NO_WORK: Work = { program: "", query: "", board: "", positions: {} };

export const BLANK_BOARDS = { boardStatus: { kind: "ready" }, sudoku: {}, chess: {}, cube: {}, game: {} } as const;

export let state: State = {
  programs: [],
  original: { ...NO_WORK, id: "", title: "", suggestions: [] },
  opening: 0,
  resets: 0,
  work: NO_WORK,
  isEngineMissing: false,
  isStorageRefused: false,
  entries: [],
  run: { kind: "idle" },
  ...BLANK_BOARDS,
};

const listeners: (() => void)[] = [];
let isAnnounced = true;

/** The listeners hear of all the changes of one task together. */
export function update(change: Partial<State>): void {
  state = { ...state, ...change };
  if (!isAnnounced) return;
  isAnnounced = false;
  queueMicrotask(() => {
    isAnnounced = true;
    for (const listener of listeners) listener();
  });
}

export function subscribe(listener: () => void): void {
  listeners.push(listener);
}

/** Calls `listener` whenever one of these parts of the state has changed. */
export function watch(parts: () => unknown[], listener: () => void): void {
  let known = parts();
  subscribe(() => {
    const earlier = known;
    known = parts();
    if (known.some((part, index) => part !== earlier[index])) listener();
  });
}
