/** Changes to the work on the open program, which are stored as they are made. */

import { keep } from "./shelf.js";
import { state, update } from "./state.js";
import type { Positions, Work } from "./work.js";

export function edit(change: Partial<Work>): void {
  update({ work: { ...state.work, ...change } });
  keep(state.original.id, change);
}

export function editPositions(change: Positions): void {
  edit({ positions: { ...state.work.positions, ...change } });
}
