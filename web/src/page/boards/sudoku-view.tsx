import type { ButtonHTMLAttributes, JSX } from "preact";
import { useState } from "preact/hooks";
import type { State } from "../state.js";
import { Button, CodeField, classes, Stepper } from "../views/controls.js";
import { hasEarlier } from "../work.js";
import { Squares } from "./squares.js";
import { Status } from "./status.js";
import * as sudoku from "./sudoku.js";
import { BLANK, cellsOf, digitsOf, knownAfter, placesOf, type Step, tally } from "./sudoku-grid.js";
import { type Scene, sceneOf } from "./sudoku-scene.js";

const ERASING_KEYS = ["Backspace", "Delete", " ", "0", BLANK];

function squaresOf(
  givens: string,
  { grid, moment, isVeiled, wrong }: Scene,
): ButtonHTMLAttributes<HTMLButtonElement>[] {
  const [cells, digits] = [cellsOf(grid), digitsOf(grid)];
  const known = knownAfter(isVeiled ? moment?.before : moment);
  const concluded = moment && !isVeiled ? moment.step.concludes : [];
  const places = moment && !(isVeiled && moment.step.parts) ? placesOf(moment.step) : [];
  const shown = cells.map(({ name }, index) => digits.find((it) => grid[index] === it || known.has(`${name}=${it}`)));
  const placed = tally(shown.map((digit) => digit ?? BLANK).join(""));
  return cells.map(({ name, units, endsAcross, endsDown }, index) => {
    const digit = shown[index];
    const isStruck = (it: string): boolean => concluded.includes(`${name}!=${it}`);
    const isOut = (it: string): boolean =>
      known.has(`${name}!=${it}`) || units.some((unit) => placed.has(`${unit}#${it}`));
    const candidates = moment && !digit ? digits.filter((it) => isStruck(it) || !isOut(it)) : [];
    const candidate = (it: string): JSX.Element => (
      <span data-digit={candidates.includes(it) ? it : ""} class={classes({ struck: isStruck(it) })} />
    );
    const content = digit ?? (candidates.length > 0 ? `may be ${candidates.join(" ")}` : "empty");
    const marks = {
      open: !digit,
      given: givens[index] === digit,
      supposed: known.get(`${name}=${digit}`)?.isInCase,
      used: [name, ...units].some((place) => places.includes(place)),
      changed: concluded.some((claim) => claim.startsWith(name)),
      wrong: wrong?.includes(name),
    };
    return {
      "aria-label": `${name} ${content}${marks.given ? ", given" : ""}${marks.wrong ? ", wrong" : ""}`,
      class: classes({ ...marks, "ends-across": endsAcross, "ends-down": endsDown }),
      children: digit ?? (moment && digits.map(candidate)),
    };
  });
}

function Case({ steps }: { steps: Step[] }): JSX.Element {
  return (
    <ol class="case">
      {steps.map(({ text, parts }, index) => (
        <li key={index}>
          {text}
          {parts && <Case steps={parts} />}
        </li>
      ))}
    </ol>
  );
}

export function SudokuBoard({ state }: { state: State }): JSX.Element {
  const { ofGivens, wish, textFault, replaced = [] } = state.sudoku;
  const position = sudoku.positionOf(state);
  const { givens, isSetting, text } = position;
  const [cursor, setCursor] = useState({ index: 0, isTyping: false });
  const cell = Math.min(cursor.index, givens.length - 1);
  const scene = sceneOf(state);
  const innerSteps = scene.isVeiled ? undefined : scene.moment?.step.parts;

  /** Givens are typed as text is: the cursor moves on, and Backspace takes back the one before it. */
  function type(key: string): boolean {
    const digit = ERASING_KEYS.includes(key) ? BLANK : digitsOf(givens).find((it) => it === key);
    if (!digit) return false;
    const goesBack = isSetting && key === "Backspace" && (cursor.isTyping || givens[cell] === BLANK);
    const target = goesBack ? Math.max(0, Math.min(cursor.index, givens.length) - 1) : cell;
    sudoku.enter(target, digit);
    if (goesBack) setCursor({ ...cursor, index: target });
    else if (isSetting && key !== "Backspace" && key !== "Delete") setCursor({ index: cell + 1, isTyping: true });
    return true;
  }

  const paste = (pasted: string): unknown => type(pasted.trim()) || sudoku.setText(pasted);
  const mode = (label: string, sets: boolean): JSX.Element => (
    <label>
      <input type="radio" name="mode" checked={isSetting === sets} onChange={() => sudoku.setSetting(sets)} /> {label}
    </label>
  );
  return (
    <>
      <div class="buttons">
        {mode("Solve", false)}
        {mode("Set the puzzle", true)}
        <span class="gap" />
        <Button onClick={sudoku.undo} isOff={replaced.length === 0}>
          Undo
        </Button>
        <Button class="primary" onClick={sudoku.askForHint}>
          Hint
        </Button>
      </div>
      <Squares
        class="sudoku"
        label="Sudoku grid"
        squares={squaresOf(givens, scene)}
        current={cell}
        onMove={(index) => setCursor({ index, isTyping: false })}
        onKey={type}
        onPaste={paste}
      />
      <div class="pad">
        {digitsOf(givens).map((digit) => (
          <Button key={digit} onClick={() => type(digit)}>
            {digit}
          </Button>
        ))}
        <Button aria-label="Erase" onClick={() => type("Backspace")}>
          ⌫
        </Button>
      </div>
      <Stepper
        count={(sudoku.solvedIn(ofGivens, givens)?.moments.length ?? 0) + 1}
        current={wish?.kind === "moment" ? wish.index + 1 : 0}
        onChange={(number) => sudoku.showMoment(number - 1)}
      />
      <Status status={state.boardStatus}>
        {scene.words}
        {innerSteps && <Case steps={innerSteps} />}
      </Status>
      <CodeField id="puzzle" label="Puzzle as text" value={text ?? givens} fault={textFault} onInput={sudoku.setText} />
      <div class="buttons">
        <Button onClick={sudoku.newPuzzle}>New puzzle</Button>
        <Button onClick={sudoku.emptyGrid}>Empty grid</Button>
        {hasEarlier(position, state.work.positions.sudoku) && (
          <Button onClick={sudoku.earlierPuzzle}>Earlier puzzle</Button>
        )}
      </div>
    </>
  );
}
