/** Loads the program as it is typed, to find its problems. */

import { Engine } from "./engine.js";
import { state, update } from "./state.js";

/** Directives run here too, so it has limits. */
const checker = new Engine({ timeLimit: 2, memoryLimit: 64 << 20 });

export async function checkProgram(): Promise<void> {
  const { program } = state.work;
  if (checker.isBusy) checker.stop();
  const problems = await checker.load(program).catch(() => undefined);
  if (problems && program === state.work.program) update({ checked: { program, problems } });
}
