/** Runs Prolog off the page's thread. `engine.ts` is the other side. */

import type { Answer, Diagnostic, Explanation, Options, Value } from "../ponens.js";
import { Prolog, PrologError } from "../ponens.js";
import { partsOf, textOf } from "./boards/terms.js";
import { counted, messageOf } from "./messages.js";

/** What one call may hand over, so that a runaway cannot flood the page. */
const MAX_CHARACTERS = 5_000_000;
const MAX_EXPLANATIONS = 100;
/** After so many pieces of output, the others are gathered for so many milliseconds, and the page hears of the lag. */
const PROMPT_PIECES = 20_000;
const GATHERING = 100;

/** The page shortens long answers itself, and can then show the rest. */
const WRITE_WHOLE_ANSWERS = `current_prolog_flag(answer_write_options, Usual), delete(Usual, max_depth(_), Options),
  set_prolog_flag(answer_write_options, Options)`;

const LINT = `check_sources:(give_source_text('/program', Text), read_sources(['/program'], together)),
  check_sources:source_findings('/program', _All),
  findall([_Line, _Column, _Message, _Cure],
          ( member(finding(_Kind, _, range(place(_Line, _Column), _), _Message, _Cure), _All),
            memberchk(_Kind, [undefined, left_recursion, format]) ),
          Found)`;

export type Problem = Diagnostic & { isLimit?: boolean };
export type Emitted =
  | { kind: "lag" }
  | { kind: "progress"; text: string }
  | { kind: "output" | "warning" | "remark"; text: string }
  | { kind: "explanation"; explanation: Explanation };
export type Message = { emitted: Emitted } | { result: unknown } | { error: string; hasCrashed: boolean };
export type Methods = typeof methods;

let prolog: Prolog;
let answers: Generator<Answer, void> | undefined;
let used = { characters: 0, pieces: 0, explanations: 0 };
let gathered: { kind: "output" | "warning"; text: string; since: number } | undefined;

const post = (message: Message): void => postMessage(message);

function flush(): void {
  if (gathered) post({ emitted: { kind: gathered.kind, text: gathered.text } });
  gathered = undefined;
}

function emit(emitted: Emitted): void {
  flush();
  post({ emitted });
}

function onOutput(text: string, stream: "output" | "error"): void {
  const room = MAX_CHARACTERS - used.characters;
  if (room < 0) return;
  const isPrompt = ++used.pieces <= PROMPT_PIECES;
  const kind = stream === "error" && isPrompt ? "warning" : "output";
  if (used.pieces === PROMPT_PIECES + 1) emit({ kind: "lag" });
  used.characters += text.length;
  gathered ??= { kind, text: "", since: performance.now() };
  gathered.text += text.slice(0, room);
  if (text.length > room) {
    emit({ kind: "remark", text: `The output past ${counted(MAX_CHARACTERS, "character")} is left out.` });
  } else if (isPrompt || performance.now() > gathered.since + GATHERING) flush();
}

function onExplanation(explanation: Explanation): void {
  if (used.explanations < MAX_EXPLANATIONS) emit({ kind: "explanation", explanation });
  if (used.explanations++ === MAX_EXPLANATIONS) {
    emit({ kind: "remark", text: `The explanations past the first ${MAX_EXPLANATIONS} are left out.` });
  }
}

const methods = {
  /** Loads a program into a new machine, and returns its errors and warnings. */
  async load(wasm: WebAssembly.Module, program: string, support: string, limits: Options): Promise<Problem[]> {
    const onProgress = (text: string): void => emit({ kind: "progress", text });
    answers = undefined;
    prolog = await Prolog.create(wasm, { ...limits, onOutput, onExplanation, onProgress });
    prolog.first(WRITE_WHOLE_ANSWERS);
    prolog.consult(support, "board");
    try {
      return prolog.consult(program.replace(/^#!/, "%!"), "program");
    } catch (error) {
      if (!(error instanceof PrologError) || error.kind === "crashed") throw error;
      const reason = error.kind === "load" ? error.stoppedBy : error.message;
      const message = `${reason}, so loading has ended early.`;
      const end = { isError: false, source: "", line: 0, column: 0, message, isLimit: !reason?.includes("halted") };
      return [...error.diagnostics, ...(reason ? [end] : [])];
    }
  },
  /** What `ponens lint` finds in a program, beyond what its loading has shown. */
  lint(program: string): Problem[] {
    return partsOf(prolog.first(LINT, { Text: { string: program } })?.bindings.Found).map((finding) => {
      const [line, column, ...words] = partsOf(finding);
      const [message, cure] = words.map(textOf);
      const place = { line: Number(line), column: Number(column) };
      return { isError: false, source: "program", ...place, message: `${message}.\nHint: ${cure}` };
    });
  },
  ask(query: string): void {
    answers = prolog.query(query);
  },
  next(): Pick<Answer, "text" | "isLast"> | undefined {
    const answer = answers?.next().value;
    return answer ? { text: answer.text, isLast: answer.isLast } : undefined;
  },
  close: (): void => void answers?.return(),
  solve: (query: string, values: Record<string, Value>): Answer["bindings"] | undefined =>
    prolog.first(query, values)?.bindings,
};

async function reply([method, args]: [keyof Methods, unknown[]]): Promise<void> {
  used = { characters: 0, pieces: 0, explanations: 0 };
  try {
    const result = await (methods[method] as (...args: unknown[]) => unknown)(...args);
    flush();
    post({ result });
  } catch (error) {
    flush();
    post({ error: messageOf(error), hasCrashed: error instanceof PrologError && error.kind === "crashed" });
  }
}

/** Replies go out in the order of the calls. */
let replies = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<[keyof Methods, unknown[]]>): void => {
  replies = replies.then(() => reply(data));
};
