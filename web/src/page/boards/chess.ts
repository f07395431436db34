/** A chess board whose clicks are messages on a channel. It knows no rule of the game. */

import type { Term } from "../../ponens.js";
import { button, element, row } from "../dom.js";
import type { Engine } from "../engine.js";
import { type Board, partsOf, textOf } from "./board.js";

const SYMBOLS: Record<string, string> = { king: "♚", queen: "♛", rook: "♜", bishop: "♝", knight: "♞", pawn: "♟" };
/** Keeps a symbol from being drawn as an emoji. */
const AS_TEXT = "\ufe0e";
const ENDINGS = { win: "The program wins.", draw: "It is a draw.", loss: "You win." };
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

/** The squares of `e2-e4` or `e7-e8=queen`, and then any promotion. */
function wordsOf(move: Term | undefined): string[] {
  return typeof move === "string" ? [move] : partsOf(move).flatMap(wordsOf);
}

export const chessBoard: Board = ({ status, say, run }) => {
  const squares = SQUARES.map((_, index) => button("", () => choose(index)));
  const grid = element("div", { className: "chess", role: "group", ariaLabel: "Chess board" }, ...squares);
  const [promotions, record] = [row(), element("small")];
  let person: "white" | "black" = "white";
  let moves: Term[] = [];
  let allowed: Term[] = [];
  let pieces: string[][] = [];
  let chosen: string | undefined;
  /** The session whose conversation has seen all the moves. */
  let conversing: object | undefined;

  const nameAt = (index: number): string | undefined => SQUARES.at(person === "white" ? index : -1 - index);
  const movesTo = (to?: string): Term[] =>
    allowed.filter((move) => wordsOf(move)[0] === chosen && wordsOf(move)[1] === to);

  function draw(): void {
    promotions.replaceChildren();
    squares.forEach((square, index) => {
      const name = nameAt(index) ?? "";
      const [colour = "", kind = ""] = pieces.find((piece) => piece[2] === name) ?? [];
      square.textContent = kind && SYMBOLS[kind] + AS_TEXT;
      square.ariaLabel = `${name} ${colour} ${kind}`.trim();
      square.className = colour === "white" ? "white" : "";
      square.classList.toggle("dark", (index + (index >> 3)) % 2 === 1);
      square.classList.toggle("marked", chosen ? name === chosen : wordsOf(moves.at(-1)).includes(name));
      square.classList.toggle("target", movesTo(name).length > 0);
    });
  }

  async function refresh(engine: Engine): Promise<void> {
    const { Pieces, Text } = await engine.call("solve", "board(Moves, Pieces, Text)", { Moves: moves });
    pieces = partsOf(Pieces).map(wordsOf);
    record.textContent = textOf(Text);
    draw();
  }

  /** Hands over the person's move, if any, and lets the program play until it waits or ends. */
  function play(move?: Term): void {
    [allowed, chosen] = [[], undefined];
    run(async (engine) => {
      if (move === undefined || conversing !== engine.session) {
        const values = { Colour: person === "white" ? "black" : "white", Moves: moves };
        await engine.call("converse", "game(Channel, Colour, Moves)", values);
        conversing = engine.session;
      }
      if (move !== undefined && (await engine.call("receive", move))) moves.push(move);
      say("Thinking…");
      await refresh(engine);
      let turn = await engine.call("turn");
      for (; turn?.kind === "sends"; turn = await engine.call("turn")) moves.push(turn.message);
      await refresh(engine);
      allowed = await engine.call("allowed");
      say(turn?.kind === "ends" ? ENDINGS[turn.outcome] : "Your move.");
    });
  }

  function focusOn(index: number): void {
    for (const square of squares) square.tabIndex = square === squares[index] ? 0 : -1;
  }

  function choose(index: number): void {
    const [name, options] = [nameAt(index), movesTo(nameAt(index))];
    focusOn(index);
    if (options.length === 1) play(options[0]);
    else if (options.length > 1) {
      const choices = options.map((move) => button(wordsOf(move)[2] ?? "", () => play(move)));
      promotions.replaceChildren("Promote to", ...choices);
      choices[0]?.focus();
    } else {
      chosen = name !== chosen && allowed.some((move) => wordsOf(move)[0] === name) ? name : undefined;
      draw();
    }
  }

  function start(colour: typeof person, played: Term[]): void {
    [person, moves] = [colour, played];
    play();
  }

  /** Goes back to before the person's last move. */
  function undo(): void {
    const last = moves.findLastIndex((_, index) => index % 2 === (person === "white" ? 0 : 1));
    if (last >= 0) start(person, moves.slice(0, last));
  }

  grid.onkeydown = (event) => {
    const step = ARROWS[event.key];
    const index = squares.indexOf(event.target as HTMLButtonElement) + (step ?? 0);
    if (!step || !squares[index]) return;
    event.preventDefault();
    focusOn(index);
    squares[index].focus();
  };
  focusOn(SQUARES.indexOf("e2"));
  play();
  const newGame = (colour: typeof person): HTMLElement => button(`Play ${colour}`, () => start(colour, []));
  return [row(newGame("white"), newGame("black"), button("Undo", undo)), grid, promotions, status, record];
};
