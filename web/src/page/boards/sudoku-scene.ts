/** What the Sudoku board shows in a state: a grid, a moment of an explanation on it, and words. */

import { counted, sentence } from "../messages.js";
import type { State } from "../state.js";
import { filledOf, positionOf, refusalIn, type Solved, solvedIn } from "./sudoku.js";
import { BLANK, cellsOf, type Moment, type Step, tally } from "./sudoku-grid.js";

export interface Scene {
  grid: string;
  words: string;
  moment?: Moment;
  /** The moment's conclusions are kept back. */
  isVeiled?: boolean;
  /** The names of the cells that are marked as wrong. */
  wrong?: string[];
}

/** Where to look, the technique, and the step. */
const HINT_GRADES = 3;

const nameOf = ({ pattern, technique }: Step): string => pattern ?? technique;

const outermost = (moments: Moment[]): Moment[] => moments.filter(({ isInCase }) => !isInCase);

function clashing(grid: string): string[] {
  const counts = tally(grid);
  const clashes = (unit: string, index: number): boolean => (counts.get(`${unit}#${grid[index]}`) ?? 0) > 1;
  return cellsOf(grid).flatMap(({ name, units }, index) => (units.some((unit) => clashes(unit, index)) ? name : []));
}

/** After the three grades of one step come those of the next. */
function hint(grid: string, { moments }: Solved, count: number): Scene {
  const steps = outermost(moments);
  const given = Math.min(count, HINT_GRADES * steps.length) - 1;
  const moment = steps[Math.floor(given / HINT_GRADES)];
  if (!moment) return { grid, words: "The puzzle is solved." };
  const [place, name] = [`Look at ${moment.step.where ?? "the shaded cells"}.`, nameOf(moment.step)];
  const veiled = [place, `${place} The technique is ${name}.`][given % HINT_GRADES];
  return { grid, moment, isVeiled: veiled !== undefined, words: veiled ?? `${name}: ${moment.step.text}` };
}

function mistakes(grid: string, { solution }: Solved): Scene | undefined {
  const isWrong = (index: number): boolean => grid[index] !== BLANK && grid[index] !== solution[index];
  const wrong = cellsOf(grid).flatMap(({ name }, index) => (isWrong(index) ? name : []));
  if (wrong.length === 0) return undefined;
  return {
    grid,
    wrong,
    words: `First take back what is wrong: your ${counted(wrong.length, "digit")} in ${wrong.join(", ")}.`,
  };
}

function overview(grid: string, solved: Solved | undefined, refusal: string | undefined): Scene {
  const wrong = clashing(grid);
  if (refusal && !/\d/.test(grid))
    return { grid, words: "Choose a cell, and type the givens. A full stop skips a cell." };
  if (refusal) return { grid, wrong, words: `This is no proper puzzle. ${sentence(refusal)}` };
  if (!solved) return { grid, wrong, words: "" };
  if (wrong.length > 0) return { grid, wrong, words: `These cells clash: ${wrong.join(", ")}.` };
  if (grid === solved.solution) return { grid, words: "The puzzle is solved." };
  return { grid, words: `${counted(outermost(solved.moments).length, "step")}; the hardest is ${solved.grade}.` };
}

export function sceneOf(state: State): Scene {
  const { ofGivens, ofFilled, wish, textFault } = state.sudoku;
  const remark = state.sudoku.remark ?? (textFault && !wish ? `The text is no puzzle. ${textFault}` : undefined);
  const position = positionOf(state);
  const [{ givens }, filled] = [position, filledOf(position)];
  const [solved, fromHere] = [solvedIn(ofGivens, givens), solvedIn(ofFilled, filled)];
  const moment = wish?.kind === "moment" ? solved?.moments[wish.index] : undefined;
  if (moment) return { grid: givens, moment, words: `${moment.number}. ${nameOf(moment.step)}: ${moment.step.text}` };
  const help =
    wish?.kind === "hints" && solved && (mistakes(filled, solved) ?? (fromHere && hint(filled, fromHere, wish.count)));
  const scene = help || overview(filled, solved, refusalIn(ofGivens, givens));
  return remark ? { ...scene, words: remark } : scene;
}
