/** Runs Prolog off the page's thread. `engine.ts` is the other side. */

import type { Answer, Conversation, Diagnostic, Explanation, Options, Term, Turn, Value } from "../ponens.js";
import { Prolog, PrologError } from "../ponens.js";
import { messageOf } from "./dom.js";

/** What one call may show, so that a runaway cannot flood the page. */
const MAX_CHARACTERS = 100_000;
const MAX_EVENTS = 2_000;
const MAX_EXPLANATIONS = 50;

export type Emitted = { output: string; isError: boolean } | { explanation: Explanation };
export type Message = { emitted: Emitted } | { result: unknown } | { error: string; hasCrashed: boolean };
export type Methods = typeof methods;

let prolog: Prolog;
let answers: Generator<Answer, void> | undefined;
let conversation: Conversation | undefined;
let room = { characters: 0, events: 0 };

const post = (message: Message): void => postMessage(message);

function emit(emitted: Emitted, characters: number): void {
  if (room.characters < 0 || room.events < 0) return;
  post({ emitted: "output" in emitted ? { ...emitted, output: emitted.output.slice(0, room.characters) } : emitted });
  room = { characters: room.characters - characters, events: room.events - 1 };
  if (room.characters < 0 || room.events < 0) {
    post({ emitted: { output: "\nThe rest of the output is left out.\n", isError: true } });
  }
}

const methods = {
  /** Loads a program into a new machine, and returns its errors and warnings. */
  async load(wasm: WebAssembly.Module, program: string, limits: Options): Promise<Diagnostic[]> {
    prolog = await Prolog.create(wasm, {
      ...limits,
      onOutput: (output, stream) => emit({ output, isError: stream === "error" }, output.length),
      onExplanation: (explanation) => emit({ explanation }, MAX_CHARACTERS / MAX_EXPLANATIONS),
    });
    try {
      return prolog.consult(program, "program");
    } catch (error) {
      if (!(error instanceof PrologError) || error.kind === "crashed") throw error;
      const reason = error.kind === "load" ? error.stoppedBy : error.message;
      const message = `${reason}, so loading has ended early.`;
      return [...error.diagnostics, ...(reason ? [{ isError: false, source: "", line: 0, column: 0, message }] : [])];
    }
  },
  ask(query: string): void {
    answers = prolog.query(query);
  },
  next(): Pick<Answer, "text" | "isLast"> | undefined {
    const answer = answers?.next().value;
    return answer ? { text: answer.text.slice(0, MAX_CHARACTERS), isLast: answer.isLast } : undefined;
  },
  close: (): void => void answers?.return(),
  solve(query: string, values: Record<string, Value>): Answer["bindings"] {
    const answer = prolog.first(query, values);
    if (!answer) throw new Error(`${query} has no answer.`);
    return answer.bindings;
  },
  converse(goal: string, values: Record<string, Value>): void {
    conversation?.close();
    conversation = prolog.converse(goal, "Channel", { values });
  },
  turn: (): Turn | undefined => conversation?.turn(),
  receive: (message: Value): boolean => conversation?.receive(message) ?? false,
  allowed: (): Term[] => conversation?.allowed() ?? [],
};

self.onmessage = async ({ data: [method, args] }: MessageEvent<[keyof Methods, unknown[]]>): Promise<void> => {
  room = { characters: MAX_CHARACTERS, events: MAX_EVENTS };
  try {
    post({ result: await (methods[method] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    post({ error: messageOf(error), hasCrashed: error instanceof PrologError && error.kind === "crashed" });
  }
};
