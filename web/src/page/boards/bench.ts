/**
 * Keeps the board in step with the program and with the user's position.
 *
 * An action only changes the state, and calls `refreshBoard`. The board's `compute` then asks the program for whatever
 * the state lacks. So it can be stopped at any point, and started again.
 */

import type { ComponentType } from "preact";
import type { Term, Value } from "../../ponens.js";
import { Engine, Stopped } from "../engine.js";
import { messageOf, problemText } from "../messages.js";
import { type State, state, update } from "../state.js";
import type { Positions } from "../work.js";
import { BOARDS } from "./all.js";
import { textOf } from "./terms.js";

export type Values = Record<string, Value>;

/** Gives the first answer of a goal in the board's own module. */
export type Ask = (goal: string, values?: Values) => Promise<Record<string, Term>>;

export interface Board {
  title: string;
  /** The text of the module `playground`, which stands between the board and the program. */
  support: string;
  compute(ask: Ask): Promise<void>;
  /** Drops what the user has asked for, once that is stopped or has failed, so it is not done unasked later. */
  giveUp?(): void;
  /** What a link holds. */
  shared(): Positions;
  /** A goal that lets the user's queries see the board. */
  beforeQuery?(): [string, Values];
  View: ComponentType<{ state: State }>;
}

export type BoardStatus = { kind: "ready" | "busy" | "stopped" } | { kind: "broken"; reason: string };

/** A computation that is no longer wanted gets so many milliseconds to end, which spares a new worker. */
const GRACE = 200;

const engine = new Engine();
let latest: { ended: Promise<void> } | undefined;

export const currentBoard = (): Board | undefined => BOARDS.get(state.work.board);

export const sharedPositions = (): Positions => currentBoard()?.shared() ?? {};

async function compute(board: Board, mustBeWanted: () => void): Promise<void> {
  const problems = await engine.load(state.work.program, board.support);
  const error = problems.find(({ isError }) => isError);
  if (error) throw new Error(`The board waits until the program is mended.\n${problemText(error)}`);
  const earlyEnd = problems.find(({ line }) => line === 0)?.message ?? "";
  mustBeWanted();
  await board.compute(async (goal, values = {}) => {
    const bindings = await engine.call("solve", `playground:answer((${goal}), Fault)`, values);
    mustBeWanted();
    if (bindings?.Fault === "none") return bindings;
    throw new Error(`${bindings ? textOf(bindings.Fault) : "The program has no answer for the board."}\n${earlyEnd}`);
  });
}

function rest(boardStatus: BoardStatus): void {
  if (boardStatus.kind !== "ready") currentBoard()?.giveUp?.();
  update({ boardStatus });
}

export function refreshBoard(): void {
  const [board, earlier, { opening, resets, work }] = [currentBoard(), latest, state];
  const own = { ended: Promise.resolve() };
  // An answer counts only for the program that it was asked of. Each of these changes starts the board again.
  const isWanted = (): boolean =>
    latest === own && state.opening === opening && state.resets === resets && state.work.program === work.program;
  const mustBeWanted = (): void => {
    if (!isWanted()) throw new Stopped();
  };
  const run = async (): Promise<BoardStatus> => {
    await Promise.race([earlier?.ended, new Promise((resolve) => setTimeout(resolve, GRACE))]);
    mustBeWanted();
    if (engine.isBusy) engine.stop();
    if (board) await compute(board, mustBeWanted);
    return { kind: "ready" };
  };
  latest = own;
  update({ boardStatus: { kind: "busy" } });
  own.ended = run()
    .catch((error): BoardStatus => ({ kind: "broken", reason: messageOf(error) }))
    .then((boardStatus) => (isWanted() ? rest(boardStatus) : earlier?.ended));
}

export function stopBoard(): void {
  if (state.boardStatus.kind !== "busy") return;
  latest = undefined;
  engine.stop();
  rest({ kind: "stopped" });
}
