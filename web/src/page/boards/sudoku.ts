/** A Sudoku that the user sets or solves, with hints and the steps of its explanation. */

import { editPositions } from "../editing.js";
import { sentence } from "../messages.js";
import { type State, state, update } from "../state.js";
import {
  awaitsOrigin,
  newId,
  type Positions,
  type SudokuPosition,
  setAside,
  UNKNOWN_ORIGIN,
  withOrigin,
  withPosition,
} from "../work.js";
import { type Ask, refreshBoard, type Values } from "./bench.js";
import { BLANK, cellsOf, emptied, isStep, type Moment, momentsOf, overlaid, withDigit } from "./sudoku-grid.js";
import { refusalOf, textOf } from "./terms.js";

export interface Solved {
  solution: string;
  grade: string;
  moments: Moment[];
}

/** What a program has said of a grid. */
type Analysis = { program: string; grid: string } & ({ solved: Solved } | { refusal: string });

export interface SudokuView {
  origin?: string;
  ofGivens?: Analysis;
  /** With the user's digits, for hints. */
  ofFilled?: Analysis;
  /** Why the position's text is no puzzle. */
  textFault?: string;
  /** The positions that an action has replaced, for Undo. */
  replaced?: SudokuPosition[];
  /** What the user has last asked for. */
  wish?: { kind: "puzzle" } | { kind: "hints"; count: number } | { kind: "moment"; index: number };
  remark?: string;
}

const EMPTY_GRID = BLANK.repeat(81);
const KEPT_FOR_UNDO = 200;

export function positionOf({ work, sudoku }: State): SudokuPosition {
  const all = work.positions.sudoku ?? [];
  const origin = sudoku.origin ?? all[0]?.origin ?? UNKNOWN_ORIGIN;
  const givens = origin === UNKNOWN_ORIGIN ? EMPTY_GRID : origin;
  const untouched = { id: "", origin, givens, entries: emptied(givens), isSetting: givens === emptied(givens) };
  return all.find((position) => position.origin === origin) ?? untouched;
}

export const filledOf = ({ givens, entries }: SudokuPosition): string => overlaid(givens, entries);

/** An analysis counts only for the grid that it was made of. */
export function solvedIn(analysis: Analysis | undefined, grid: string): Solved | undefined {
  return analysis?.grid === grid && "solved" in analysis ? analysis.solved : undefined;
}

export function refusalIn(analysis: Analysis | undefined, grid: string): string | undefined {
  return analysis?.grid === grid && "refusal" in analysis ? analysis.refusal : undefined;
}

export const sharedSudoku = (): Positions => ({ sudoku: [positionOf(state)] });

export function sudokuForQueries(): [string, Values] {
  const all = state.work.positions.sudoku ?? [];
  return ["playground:as_on_board(All)", { All: all.map((it) => [it.origin, it.givens, filledOf(it)]) }];
}

function show(change: SudokuView): void {
  update({ sudoku: { ...state.sudoku, ...change } });
}

function wishFor(wish?: SudokuView["wish"]): void {
  show({ wish, remark: undefined });
  refreshBoard();
}

function store(change: Partial<SudokuPosition>): void {
  editPositions({ sudoku: withPosition({ ...positionOf(state), ...change }, state.work.positions.sudoku) });
}

function replace(change: Partial<SudokuPosition>): void {
  show({ replaced: [...(state.sudoku.replaced ?? []), positionOf(state)].slice(-KEPT_FOR_UNDO), textFault: undefined });
  store({ text: undefined, ...change });
}

function goTo(position: Partial<SudokuPosition>): void {
  replace(position);
  wishFor();
}

const anew = (givens: string): Partial<SudokuPosition> => ({ givens, entries: emptied(givens), isSetting: false });

/** The puzzle that was there before the text is kept. */
export function setText(text: string): void {
  const earlier = positionOf(state);
  goTo({ id: earlier.text === undefined ? newId() : earlier.id, text });
}

export const emptyGrid = (): void => goTo({ ...anew(emptied(positionOf(state).givens)), id: newId(), isSetting: true });

export function earlierPuzzle(): void {
  editPositions({ sudoku: setAside(positionOf(state), state.work.positions.sudoku) });
  show({ textFault: undefined });
  wishFor();
}

export function giveUpPuzzle(): void {
  if (state.sudoku.wish?.kind === "puzzle") show({ wish: undefined });
}

export const newPuzzle = (): void => wishFor({ kind: "puzzle" });

export function setSetting(isSetting: boolean): void {
  store({ isSetting });
  wishFor();
}

export function undo(): void {
  const { replaced = [] } = state.sudoku;
  const earlier = replaced.at(-1);
  store({ text: undefined, ...earlier, id: earlier?.id || positionOf(state).id });
  show({ replaced: replaced.slice(0, -1), textFault: undefined });
  wishFor();
}

export function enter(cell: number, digit: string): void {
  const { givens, entries, isSetting } = positionOf(state);
  if (isSetting) goTo({ givens: withDigit(givens, cell, digit), entries: withDigit(entries, cell, BLANK) });
  else if (givens[cell] === BLANK) goTo({ entries: withDigit(entries, cell, digit) });
  else
    show({
      wish: undefined,
      remark: `${cellsOf(givens)[cell]?.name} is a given. To change it, choose “Set the puzzle”.`,
    });
}

/** Each further request gives more away. */
export function askForHint(): void {
  const { wish } = state.sudoku;
  if (positionOf(state).isSetting) store({ isSetting: false });
  wishFor({ kind: "hints", count: wish?.kind === "hints" ? wish.count + 1 : 1 });
}

/** From 0, or -1 for none. */
export function showMoment(index: number): void {
  show({ wish: index < 0 ? undefined : { kind: "moment", index }, remark: undefined });
}

async function analysed(ask: Ask, grid: string, ...known: (Analysis | undefined)[]): Promise<Analysis> {
  const { program } = state.work;
  const same = known.find((analysis) => analysis?.grid === grid && analysis.program === program);
  if (same) return same;
  const { Result } = await ask("steps(Grid, Result)", { Grid: { string: grid } });
  const refusal = refusalOf(Result);
  if (refusal) return { program, grid, refusal };
  try {
    const { solution, grade, steps } = JSON.parse(textOf(Result));
    const isWhole = typeof solution === "string" && typeof grade === "string" && steps.every(isStep);
    if (isWhole) return { program, grid, solved: { solution, grade, moments: momentsOf(steps) } };
  } catch {
    // What is not JSON is as wrong as JSON of another shape.
  }
  throw new Error("The board needs steps/2 to give the JSON of sudoku_explain/2.");
}

async function followProgram(ask: Ask): Promise<void> {
  const { Grid } = await ask("origin(Grid)");
  const refusal = refusalOf(Grid);
  if (refusal) throw new Error(`The text of puzzle/1 cannot be shown. ${sentence(refusal)}`);
  const [origin, all] = [textOf(Grid), state.work.positions.sudoku];
  if (awaitsOrigin(all)) editPositions({ sudoku: withOrigin(origin, all) });
  if (origin !== state.sudoku.origin) update({ sudoku: { origin } });
}

async function followText(ask: Ask): Promise<void> {
  const { text, givens } = positionOf(state);
  if (!text?.trim()) return;
  const { Grid } = await ask("text_grid(Text, Grid)", { Text: { string: text } });
  const refusal = refusalOf(Grid);
  show({ textFault: refusal && sentence(refusal) });
  if (!refusal && textOf(Grid) !== givens) store(anew(textOf(Grid)));
}

async function makePuzzle(ask: Ask): Promise<void> {
  const { Grid } = await ask("new_grid(Grid)");
  const refusal = refusalOf(Grid);
  if (!refusal) replace({ ...anew(textOf(Grid)), id: newId() });
  show({ wish: undefined, remark: refusal && sentence(refusal) });
}

export async function computeSudoku(ask: Ask): Promise<void> {
  await followProgram(ask);
  await followText(ask);
  if (state.sudoku.wish?.kind === "puzzle") await makePuzzle(ask);
  const position = positionOf(state);
  const ofGivens = await analysed(ask, position.givens, state.sudoku.ofGivens);
  show({ ofGivens });
  if (state.sudoku.wish?.kind !== "hints" || "refusal" in ofGivens) return;
  show({ ofFilled: await analysed(ask, filledOf(position), ofGivens, state.sudoku.ofFilled) });
}
