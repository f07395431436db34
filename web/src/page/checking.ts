/** Loads the program as it is typed, and reads it as `ponens lint` does, to find its problems. */

import { Engine } from "./engine.js";
import { state, update } from "./state.js";

/** Directives run here too, so it has limits. */
const [SECONDS, MEGABYTES] = [2, 64];
const LIMITS = ` The editor's check has ${SECONDS} seconds and ${MEGABYTES} MB. A query has more of both.`;

const checker = new Engine({ timeLimit: SECONDS, memoryLimit: MEGABYTES << 20 });

export async function checkProgram(): Promise<void> {
  const { program } = state.work;
  if (checker.isBusy) checker.stop();
  const found = await checker.load(program).catch(() => undefined);
  if (!found || program !== state.work.program) return;
  const linted = await checker.call("lint", program).catch(() => []);
  if (program !== state.work.program) return;
  const problems = [...found.map((it) => (it.isLimit ? { ...it, message: it.message + LIMITS } : it)), ...linted];
  update({ checked: { program, problems } });
}
