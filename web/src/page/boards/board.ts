import type { Term } from "../../ponens.js";
import type { Engine } from "../engine.js";

export interface Services {
  /** Where `say` and errors show. */
  status: HTMLElement;
  say(text: string): void;
  /** Runs a task with the editor's program loaded, in place of any that still runs. */
  run(task: (engine: Engine) => Promise<void>): void;
}

/** Makes the elements of a board. */
export type Board = (services: Services) => HTMLElement[];

/** The text of an atom, a string or a number. */
export function textOf(term: Term | undefined): string {
  return typeof term === "object" && "string" in term ? term.string : String(term);
}

/** The items of a list, or the arguments of a compound. */
export function partsOf(term: Term | undefined): Term[] {
  if (Array.isArray(term)) return term;
  return typeof term === "object" && "args" in term ? term.args : [];
}
