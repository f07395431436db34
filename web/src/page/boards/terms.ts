/** Taking answers apart. */

import type { Term } from "../../ponens.js";

/** The text of an atom, a string or a number. */
export function textOf(term: Term | undefined): string {
  return typeof term === "object" && "string" in term ? term.string : String(term);
}

/** The items of a list, or the arguments of a compound. */
export function partsOf(term: Term | undefined): Term[] {
  if (Array.isArray(term)) return term;
  return typeof term === "object" && "args" in term ? term.args : [];
}

export function nameOf(term: Term | undefined): string {
  return typeof term === "object" && "functor" in term ? term.functor : textOf(term);
}

/** The reason of `refused(Reason)`. */
export function refusalOf(term: Term | undefined): string | undefined {
  return nameOf(term) === "refused" ? textOf(partsOf(term)[0]) : undefined;
}
