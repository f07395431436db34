/** A game on a channel, in which the user is the program's peer. Its events are texts such as `receive(e2-e4)`. */

import type { Ask, Values } from "./bench.js";
import { nameOf, partsOf, textOf } from "./terms.js";

/** Where a game rests. `allowed` has the events that the user may choose. */
export type Standing = { display: string } & ({ kind: "waits"; allowed: string[] } | { kind: "ends"; outcome: string });

export interface Conversation {
  /** It has the variable `Channel`. */
  goal: string;
  values: Values;
  /** The time to think about each message. */
  seconds: number;
  events: string[];
  onEvents(events: string[]): Promise<void> | void;
}

export const MAX_CHOICES = 1000;
const MAX_EVENTS = 2000;
const ENDINGS: Record<string, string> = { win: "The program wins.", draw: "It is a draw.", loss: "You win." };

export const endingText = (outcome: string): string => ENDINGS[outcome] ?? `The program scores ${outcome}.`;

export const kindIn = (event: string): string => event.slice(0, event.indexOf("("));

export const messageIn = (event: string): string => event.slice(event.indexOf("(") + 1, -1);

export const canUndo = (events: string[]): boolean => events.some((event) => kindIn(event) === "receive");

/** The events before the user's last one. */
export function undone(events: string[]): string[] {
  const last = events.findLastIndex((event) => kindIn(event) === "receive");
  return last < 0 ? events : events.slice(0, last);
}

/** Lets the program and chance act, until it is the user's turn or the game ends. */
export async function converse(ask: Ask, { goal, values, seconds, events, onEvents }: Conversation): Promise<Standing> {
  for (let Events = events; Events.length < MAX_EVENTS; await onEvents(Events)) {
    const { Turn } = await ask(`turn(Channel, ${goal}, Events, limits(${seconds}, ${MAX_CHOICES}), Turn)`, {
      ...values,
      Events,
    });
    const [first, display] = partsOf(Turn);
    switch (nameOf(Turn)) {
      case "waits":
        return { kind: "waits", allowed: partsOf(first).map(textOf), display: textOf(display) };
      case "ends":
        return { kind: "ends", outcome: textOf(first), display: textOf(display) };
      case "misfit":
        throw new Error(`The rules no longer allow ${messageIn(textOf(first))} in this game. Undo, or start anew.`);
      default:
        Events = [...Events, textOf(first)];
    }
  }
  throw new Error(`This game has reached ${MAX_EVENTS} events, which is the most that the board plays.`);
}
