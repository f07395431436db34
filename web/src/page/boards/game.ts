/** Any game whose rules are the channel program `game/1`. */

import { editPositions } from "../editing.js";
import { type State, state, update } from "../state.js";
import type { Positions } from "../work.js";
import { type Ask, refreshBoard } from "./bench.js";
import { converse, type Standing } from "./conversation.js";

export interface GameView {
  /** The latest one; it holds only while the board is ready. */
  standing?: Standing;
}

const SECONDS = 0.5;

export const eventsOf = ({ work }: State): string[] => work.positions.game ?? [];

export const sharedGame = (): Positions => ({ game: eventsOf(state) });

export function setEvents(game: string[]): void {
  editPositions({ game });
  refreshBoard();
}

export async function computeGame(ask: Ask): Promise<void> {
  const onEvents = (game: string[]): void => editPositions({ game });
  const conversation = { goal: "game(Channel)", values: {}, seconds: SECONDS, events: eventsOf(state), onEvents };
  update({ game: { standing: await converse(ask, conversation) } });
}
