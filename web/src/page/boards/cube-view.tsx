import type { JSX } from "preact";
import type { State } from "../state.js";
import { Button, CodeField } from "../views/controls.js";
import { type CubeView, FACE_COUNT, movesOf, setMoves, solveCube, turn } from "./cube.js";
import { Status } from "./status.js";

/** In the order of the stickers, each with its colour and its place in the net. */
const FACES = [
  { name: "U", colour: "#ffffff", row: 1, column: 2 },
  { name: "R", colour: "#ef5b50", row: 2, column: 3 },
  { name: "F", colour: "#3fbf63", row: 2, column: 2 },
  { name: "D", colour: "#ffdd33", row: 3, column: 2 },
  { name: "L", colour: "#ff9a2e", row: 2, column: 1 },
  { name: "B", colour: "#5c9bf5", row: 2, column: 4 },
];

function Net({ stickers, isOutdated }: { stickers: string; isOutdated: boolean }): JSX.Element {
  const perFace = stickers.length / FACE_COUNT;
  const letters = (face: number): string[] => [...stickers.slice(face * perFace, (face + 1) * perFace)];
  const label = FACES.map(({ name }, face) => `${name} shows ${letters(face).join(" ")}`).join("; ");
  return (
    <div class={isOutdated ? "net outdated" : "net"} role="img" aria-label={`The net of the cube: ${label}`}>
      {FACES.map(({ name, row, column }, face) => (
        <div key={name} class="face" style={{ gridArea: `${row} / ${column}`, "--size": Math.sqrt(perFace) }}>
          {letters(face).map((letter, index) => (
            <div
              key={index}
              data-letter={letter}
              style={{ background: FACES.find((it) => it.name === letter)?.colour }}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

function verdict({ order, solution }: CubeView): string {
  if (order === "1" || solution === "") return "The cube is solved.";
  if (solution) return `This solves it: ${solution}`;
  return order ? `Done ${order} times, these moves restore the cube.` : "";
}

export function CubeBoard({ state }: { state: State }): JSX.Element {
  const { stickers = "", refusal } = state.cube;
  return (
    <>
      <CodeField id="moves" label="Moves" value={movesOf(state)} fault={refusal} onInput={setMoves} />
      <div class="buttons">
        <Button onClick={solveCube}>Solve</Button>
        <Button onClick={() => setMoves("")}>Clear</Button>
      </div>
      <Net stickers={stickers} isOutdated={refusal !== undefined} />
      <div class="pad turns">
        {["", "'"].flatMap((sign) =>
          FACES.map(({ name }) => (
            <Button key={name + sign} onClick={() => turn(name + sign)}>
              {name + sign}
            </Button>
          )),
        )}
      </div>
      <Status status={state.boardStatus}>{verdict(state.cube)}</Status>
    </>
  );
}
