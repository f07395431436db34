/** Running queries, and what they have shown. */

import type { Explanation } from "../ponens.js";
import { currentBoard } from "./boards/bench.js";
import { Engine, Stopped } from "./engine.js";
import { messageOf, problemText } from "./messages.js";
import { state, update } from "./state.js";

const KEPT_QUERIES = 20;
/** The milliseconds for which output waits for more, so that a flood is not drawn piece by piece. */
const DRAWING_PAUSE = 30;

export type Item =
  | { kind: "answer"; text: string; isLast: boolean }
  | { kind: "output" | "warning" | "error" | "remark"; text: string }
  | { kind: "explanation"; explanation: Explanation };

export interface Entry {
  number: number;
  query: string;
  /** The text that it runs on. */
  program: string;
  items: Item[];
  /** Where the items start that belong to the latest answer. */
  freshFrom: number;
}

/** `paused` is at an answer that others may follow. `owed` counts those that have been asked for ahead. */
export type Run =
  { kind: "idle" | "paused" } | { kind: "running"; since: number; progress: string; owed: number; isLagging?: boolean };

const OUTDATED: Item = {
  kind: "remark",
  text: "The answers below come from the program as it was before your change.",
};

const engine = new Engine();

/** What has come since the page was last drawn. */
const unshown: Item[] = [];

engine.onEmitted = (emitted) => {
  if (state.run.kind !== "running") return;
  if (emitted.kind === "progress") update({ run: { ...state.run, progress: emitted.text } });
  else if (emitted.kind === "lag") update({ run: { ...state.run, isLagging: true } });
  else if (unshown.push(emitted) === 1) setTimeout(() => show(), DRAWING_PAUSE);
};

function changeEntry(change: (entry: Entry) => Partial<Entry>): void {
  const [latest, ...earlier] = state.entries;
  if (latest) update({ entries: [{ ...latest, ...change(latest) }, ...earlier] });
}

/** Output joins that before it. */
function show(...more: Item[]): void {
  const items = [...(state.entries[0]?.items ?? [])];
  const added = [...unshown.splice(0), ...more];
  for (const item of added) {
    const last = items.at(-1);
    const isJoined = (item.kind === "output" || item.kind === "warning") && last?.kind === item.kind;
    if (isJoined) items[items.length - 1] = { kind: item.kind, text: last.text + item.text };
    else items.push(item);
  }
  if (added.length > 0) changeEntry(() => ({ items }));
}

async function advance(prepare?: () => Promise<void>, owed = 0): Promise<void> {
  update({ run: { kind: "running", since: performance.now(), progress: "", owed } });
  changeEntry(({ items }) => ({ freshFrom: items.length }));
  try {
    await prepare?.();
    const answer = await engine.call("next");
    const hasAnswered = state.entries[0]?.items.some(({ kind }) => kind === "answer");
    show(
      answer ? { kind: "answer", ...answer } : { kind: "remark", text: hasAnswered ? "No more answers." : "false." },
    );
    if (!answer || answer.isLast) update({ run: { kind: "idle" } });
    else if (state.run.kind === "running" && state.run.owed > 0) advance(undefined, state.run.owed - 1);
    else update({ run: { kind: "paused" } });
  } catch (error) {
    if (error instanceof Stopped) return;
    show({ kind: "error", text: messageOf(error) });
    update({ run: { kind: "idle" } });
  }
}

export function runQuery(query = state.work.query.trim()): void {
  if (query === "") return;
  stopQuery();
  const [{ program }, board] = [state.work, currentBoard()];
  const entry = { number: (state.entries[0]?.number ?? 0) + 1, query, program, items: [], freshFrom: 0 };
  update({ entries: [entry, ...state.entries].slice(0, KEPT_QUERIES) });
  advance(async () => {
    const problems = await engine.load(program, board?.beforeQuery && board.support);
    const error = problems.find(({ isError }) => isError);
    const [summary] = error ? problemText(error).split("\n") : [];
    if (summary) show({ kind: "warning", text: `The program has errors, and the rest of it is loaded. ${summary}\n` });
    if (board?.beforeQuery) await engine.call("solve", ...board.beforeQuery());
    await engine.call("ask", query);
  });
}

export function nextAnswer(): void {
  if (state.run.kind === "running") update({ run: { ...state.run, owed: state.run.owed + 1 } });
  if (state.run.kind !== "paused") return;
  const { program, items = [] } = state.entries[0] ?? {};
  if (program !== state.work.program && !items.includes(OUTDATED)) show(OUTDATED);
  advance();
}

export function stopQuery(): void {
  if (state.run.kind === "idle") return;
  if (state.run.kind === "paused") engine.call("close").catch(() => {});
  else engine.stop();
  const isLagging = state.run.kind === "running" && state.run.isLagging;
  show({ kind: "remark", text: isLagging ? "Stopped. The last of the output may be missing." : "Stopped." });
  update({ run: { kind: "idle" } });
}

export function forgetQueries(): void {
  engine.stop();
  unshown.length = 0;
  update({ entries: [], run: { kind: "idle" } });
}
