/** The net of a Rubik's cube after some moves. */

import { button, element, row } from "../dom.js";
import type { Engine } from "../engine.js";
import { type Board, textOf } from "./board.js";

/** In the order of the stickers, each with its colour and its place in the net. */
const FACES = [
  { name: "U", colour: "#ffffff", top: 0, left: 3 },
  { name: "R", colour: "#ef5b50", top: 3, left: 6 },
  { name: "F", colour: "#3fbf63", top: 3, left: 3 },
  { name: "D", colour: "#ffdd33", top: 6, left: 3 },
  { name: "L", colour: "#ff9a2e", top: 3, left: 0 },
  { name: "B", colour: "#5c9bf5", top: 3, left: 9 },
];

function stickers(letters: string): HTMLElement[] {
  return FACES.flatMap(({ top, left }, face) =>
    [...letters.slice(9 * face, 9 * face + 9)].map((letter, index) => {
      const sticker = element("div", {}, letter);
      sticker.style.gridArea = `${top + Math.floor(index / 3) + 1} / ${left + (index % 3) + 1}`;
      sticker.style.background = FACES.find(({ name }) => name === letter)?.colour ?? "";
      return sticker;
    }),
  );
}

export const cubeBoard: Board = ({ status, say, run }) => {
  const net = element("div", { className: "net", role: "img", ariaLabel: "The net of the cube" });
  const field = element("input", { value: "R U R' U'", ariaLabel: "Moves", spellcheck: false, autocapitalize: "off" });

  async function show(engine: Engine): Promise<void> {
    const Moves = { string: field.value };
    const { Stickers, Order } = await engine.call("solve", "net(Moves, Stickers, Order)", { Moves });
    net.replaceChildren(...stickers(textOf(Stickers)));
    say(Order === 1 ? "The cube is solved." : `Done ${textOf(Order)} times, these moves restore the cube.`);
  }

  function change(moves: string): void {
    field.value = moves.trim();
    run(show);
  }

  async function solve(engine: Engine): Promise<void> {
    say("Thinking…");
    const { Solution } = await engine.call("solve", "solution(Moves, Solution)", { Moves: { string: field.value } });
    say(Solution === "" ? "The cube is solved." : `This solves it: ${textOf(Solution)}`);
  }

  field.oninput = () => run(show);
  run(show);
  const turns = FACES.map(({ name }) => button(name, () => change(`${field.value} ${name}`)));
  return [
    row(
      field,
      button("Solve", () => run(solve)),
      button("Clear", () => change("")),
    ),
    net,
    row(...turns),
    status,
  ];
};
