/** A Sudoku whose explanation is stepped through. */

import { button, element, row } from "../dom.js";
import type { Engine } from "../engine.js";
import { type Board, partsOf, textOf } from "./board.js";

/** As in the JSON of `ponens sudoku explain`. */
interface Step {
  technique: string;
  pattern?: string;
  text: string;
  uses?: string[];
  concludes: string[];
}

interface Cell {
  name: string;
  /** Its row, column and box, as steps name them. */
  units: string[];
}

const DIGITS = [..."123456789"];
const CELLS: Cell[] = Array.from({ length: 81 }, (_, index) => {
  const [row, column] = [Math.floor(index / 9), index % 9];
  const box = row - (row % 3) + Math.floor(column / 3);
  return { name: `r${row + 1}c${column + 1}`, units: [`r${row + 1}`, `c${column + 1}`, `b${box + 1}`] };
});

/** The grid after `steps`, with the last of them marked. */
function cells(puzzle: string, steps: Step[]): HTMLElement[] {
  const known = new Set(steps.flatMap((step) => step.concludes));
  const { concludes = [], uses = [] } = steps.at(-1) ?? {};
  const digits = CELLS.map(({ name }, index) => DIGITS.find((d) => puzzle[index] === d || known.has(`${name}=${d}`)));
  const placed = new Set(CELLS.flatMap(({ units }, index) => units.map((unit) => `${unit}#${digits[index]}`)));
  return CELLS.map(({ name, units }, index) => {
    const candidate = (digit: string): HTMLElement => {
      if (concludes.includes(`${name}!=${digit}`)) return element("s", {}, digit);
      const isOut = known.has(`${name}!=${digit}`) || units.some((unit) => placed.has(`${unit}#${digit}`));
      return element("span", {}, isOut ? "" : digit);
    };
    const digit = digits[index];
    const cell = element("div", {}, ...(digit ? [digit] : DIGITS.map(candidate)));
    cell.classList.toggle("open", !digit);
    cell.classList.toggle("given", puzzle[index] === digit);
    cell.classList.toggle(
      "used",
      uses.some((fact) => [name, ...units].includes(fact.replace(/#.*/, ""))),
    );
    cell.classList.toggle(
      "changed",
      concludes.some((fact) => fact.startsWith(name)),
    );
    return cell;
  });
}

export const sudokuBoard: Board = ({ status, say, run }) => {
  const grid = element("div", { className: "sudoku", role: "img", ariaLabel: "The grid at this step" });
  const slider = element("input", { type: "range", min: "0", max: "0", ariaLabel: "Step" });
  const field = element("input", { ariaLabel: "Puzzle", spellcheck: false });
  let explained = { puzzle: "", grade: "", steps: [] as Step[] };

  function show(number: number): void {
    slider.valueAsNumber = number;
    const { puzzle, grade, steps } = explained;
    const done = steps.slice(0, slider.valueAsNumber);
    const step = done.at(-1);
    grid.replaceChildren(...cells(puzzle, done));
    if (step) say(`${done.length}. ${step.pattern ?? step.technique}: ${step.text}`);
    else say(`${steps.length} steps; the hardest is ${grade}.`);
  }

  async function explain(engine: Engine): Promise<void> {
    say("Thinking…");
    const { Result } = await engine.call("solve", "steps(Text, Result)", { Text: field.value });
    const [reason] = partsOf(Result);
    if (reason) throw new Error(`This is no proper puzzle: ${textOf(reason)}.`);
    const found = JSON.parse(textOf(Result));
    if (found.puzzle.length !== CELLS.length) throw new Error("This board shows only grids of 9×9.");
    explained = found;
    slider.max = String(explained.steps.length);
    show(0);
  }

  const fetchPuzzle = (query: string): void =>
    run(async (engine) => {
      field.value = textOf((await engine.call("solve", query, {})).Text);
      await explain(engine);
    });

  slider.oninput = () => show(slider.valueAsNumber);
  field.onchange = () => run(explain);
  fetchPuzzle("puzzle(Text)");
  const stepBy = (label: string, steps: number): HTMLElement => button(label, () => show(slider.valueAsNumber + steps));
  return [
    row(
      field,
      button("New puzzle", () => fetchPuzzle("new_puzzle(Text)")),
    ),
    grid,
    row(stepBy("Back", -1), slider, stepBy("Forward", 1)),
    status,
  ];
};
