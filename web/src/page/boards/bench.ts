/** Shows the board of a program. A board only draws: it asks the program in the editor for everything else. */

import { byId, element, messageOf } from "../dom.js";
import { Engine, Stopped } from "../engine.js";
import type { Board } from "./board.js";
import { chessBoard } from "./chess.js";
import { cubeBoard } from "./cube.js";
import { sudokuBoard } from "./sudoku.js";

const BOARDS = new Map<string, Board>([
  ["sudoku", sudokuBoard],
  ["chess", chessBoard],
  ["cube", cubeBoard],
]);

export class Bench {
  readonly #engine = new Engine({ timeLimit: 30 });
  readonly #program: () => string;
  #tasks = 0;

  constructor(program: () => string) {
    this.#program = program;
  }

  open(name = ""): void {
    this.#engine.stop();
    const status = element("p", { role: "status" });
    const say = (text: string, className = ""): void => void Object.assign(status, { textContent: text, className });
    const run = async (task: (engine: Engine) => Promise<void>): Promise<void> => {
      if (this.#tasks++ > 0) this.#engine.stop();
      try {
        await this.#engine.load(this.#program());
        await task(this.#engine);
      } catch (error) {
        if (!(error instanceof Stopped)) say(messageOf(error), "error");
      } finally {
        this.#tasks--;
      }
    };
    byId("board").replaceChildren(...(BOARDS.get(name)?.({ status, say, run }) ?? []));
  }
}
