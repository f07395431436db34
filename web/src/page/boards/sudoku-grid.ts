/** The cells of a Sudoku, and the steps of its explanation. A grid is a digit or a full stop for each cell. */

import { fieldsOf, isTexts } from "../work.js";

export const BLANK = ".";

/** As in the JSON of `ponens sudoku explain`. */
export interface Step {
  technique: string;
  pattern?: string;
  text: string;
  where?: string;
  uses?: string[];
  concludes: string[];
  assume?: string;
  parts?: Step[];
}

/** A step as the board shows it. Those inside a case have numbers such as 12.3. */
export interface Moment {
  number: string;
  step: Step;
  /** The step only supposes what it concludes. */
  isSupposed?: boolean;
  /** It rests on a supposition. */
  isInCase: boolean;
  /** The latest moment whose conclusions still hold here. */
  before?: Moment;
}

export interface Cell {
  name: string;
  /** Its row, column and box, as steps name them. */
  units: string[];
  /** It lies at the right or the lower edge of a box. */
  endsAcross: boolean;
  endsDown: boolean;
}

export function isStep(json: unknown): json is Step {
  const { technique, text, concludes, uses = [], assume = "", parts = [] } = fieldsOf(json);
  const hasTexts = [[technique, text, assume], concludes, uses].every(isTexts);
  return hasTexts && Array.isArray(parts) && parts.every(isStep);
}

export const sizeOf = (grid: string): number => Math.sqrt(grid.length);

export const digitsOf = (grid: string): string[] => Array.from({ length: sizeOf(grid) }, (_, at) => String(at + 1));

export const emptied = (grid: string): string => BLANK.repeat(grid.length);

export const withDigit = (grid: string, cell: number, digit: string): string => [...grid].with(cell, digit).join("");

export const overlaid = (givens: string, entries: string): string =>
  [...givens].map((digit, cell) => (digit === BLANK ? entries[cell] : digit)).join("");

/** Boxes are as square as they can be, and not taller than wide. */
export function cellsOf(grid: string): Cell[] {
  const size = sizeOf(grid);
  let height = Math.floor(Math.sqrt(size));
  while (size % height !== 0) height--;
  const width = size / height;
  return [...grid].map((_, index) => {
    const [row, column] = [Math.floor(index / size), index % size];
    const box = row - (row % height) + Math.floor(column / width);
    return {
      name: `r${row + 1}c${column + 1}`,
      units: [`r${row + 1}`, `c${column + 1}`, `b${box + 1}`],
      endsAcross: (column + 1) % width === 0,
      endsDown: (row + 1) % height === 0,
    };
  });
}

/** How often each digit stands in each unit, under keys such as `r2#5`. */
export function tally(grid: string): Map<string, number> {
  const counts = new Map<string, number>();
  cellsOf(grid).forEach(({ units }, index) => {
    const keys = grid[index] === BLANK ? [] : units.map((unit) => `${unit}#${grid[index]}`);
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  });
  return counts;
}

/** A step with a case is its supposition, then its parts, and then its conclusion. */
export function momentsOf(steps: Step[], outer?: Moment): Moment[] {
  let before = outer;
  const isInCase = outer !== undefined;
  return steps.flatMap((step, index) => {
    const own: Moment = { number: `${outer ? `${outer.number}.` : ""}${index + 1}`, step, isInCase, before };
    before = own;
    if (!step.assume) return own;
    const claim = step.assume.replace("!=", " ≠ ").replace("=", " = ");
    const supposing = { technique: step.technique, text: `Suppose that ${claim}.`, concludes: [step.assume] };
    const start = { ...own, step: supposing, isSupposed: true, isInCase: true };
    return [start, ...momentsOf(step.parts ?? [], start), own];
  });
}

/** The claims, such as `r1c2=3` and `r1c2!=4`, that hold after a moment. Each is mapped to the moment that made it. */
export function knownAfter(latest?: Moment): Map<string, Moment> {
  const known = new Map<string, Moment>();
  for (let moment = latest; moment; moment = moment.before) {
    for (const claim of moment.step.concludes) known.set(claim, moment);
  }
  return known;
}

/** The names of the cells and units that a step is about, with those of the steps inside it. */
export function placesOf({ uses = [], parts = [] }: Step): string[] {
  const changed = parts.flatMap(({ concludes }) => concludes);
  return [...uses, ...changed].map((fact) => fact.replace(/[#!=].*/, ""));
}
