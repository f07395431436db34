/** Words that several parts of the page need. */

import type { Diagnostic } from "../ponens.js";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The line of the first token that it names, or else its own. */
export function problemText({ line, places, message }: Diagnostic): string {
  return line === 0 ? message : `Line ${places?.[0]?.line ?? line}: ${message}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A reason of the libraries', as a sentence. Names such as `r1c1` keep their small letter. */
export function sentence(reason: string): string {
  return `${reason.replace(/^[a-z](?=[a-z]*\b)/, (first) => first.toUpperCase())}.`;
}
