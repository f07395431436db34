/** Ponens for JavaScript, in a page, a worker or Node. Every call but `Prolog.create` runs to its end before it returns. */

import { decode, encode, type Term, type Value, withoutGaps } from "./terms.js";

export type { Term, Value };

export interface Options {
  /** Gets what programs write. Without it, that is dropped. */
  onOutput?: (text: string, stream: "output" | "error") => void;
  /** Takes as data what `explain/1`, `why/1` and their like would write. */
  onExplanation?: (explanation: Explanation) => void;
  /** Gets a line for people, a few times a second, on a constraint search that has run for over a second. */
  onProgress?: (line: string) => void;
  /** Seconds for each answer, load or turn. */
  timeLimit?: number;
  /** Calls for each answer, load or turn. */
  inferenceLimit?: number;
  /** Bytes for each of the stacks, the clauses and the atoms; by default 512 MB, and at most 1 GB. */
  memoryLimit?: number;
}

export interface Answer {
  /** The query's variables, but for those that were given values. */
  bindings: Record<string, Term>;
  /** The goals that still wait on them. */
  constraints: Term[];
  /** As the toplevel shows it. */
  text: string;
  /** It is known that no answer follows. */
  isLast: boolean;
}

export interface Diagnostic {
  /** Otherwise it is a warning. */
  isError: boolean;
  source: string;
  /** From 1, or 0 if it has no place. */
  line: number;
  /** In code points from 1, or 0 if it is about a whole clause. */
  column: number;
  message: string;
  /** Where the tokens start that a warning on a whole clause names, such as its singleton variables. */
  places?: { line: number; column: number }[];
}

export interface Explanation {
  title: string;
  steps: Step[];
  closing: string[];
  /** Each step follows on the one before. Otherwise they are the roots of trees. */
  isSequence: boolean;
  /** The grid or the schedule, if the model has one. */
  film?: Film;
}

/** A picture for each step of a sequence, and one more for the end. These frames count from 0. */
export interface Film {
  width: number;
  height: number;
  /** Elements of SVG, each with the frames that have it, for a white ground and a sans-serif font of size 13. */
  shapes: { svg: string; first: number; last: number }[];
}

export interface Step {
  text: string;
  note: string;
  style: "plain" | "folded" | "success" | "failure" | "faint";
  steps: Step[];
}

export type Turn =
  | { kind: "sends"; message: Term }
  | { kind: "waits" }
  | { kind: "ends"; outcome: "win" | "draw" | "loss" }
  | { kind: "chance"; value: Term }
  | { kind: "scores"; score: Term };

/** A channel program that is under way. The caller is its peer. */
export interface Conversation {
  /** Lets the program send its best message, if it has one to send, or draws the chance event that is due. */
  turn(): Turn;
  /** Hands the program a message. If its rules do not allow that, the result is false and nothing has changed. */
  receive(message: Value): boolean;
  /** The messages that the program could receive now, as far as its rules generate them. */
  allowed(): Term[];
  close(): void;
}

export interface ConversationOptions {
  values?: Record<string, Value>;
  /** The time to think about each message; by default 1. */
  seconds?: number;
  /** In place of a time: how many messages to look ahead. */
  depth?: number;
}

/** After any kind but `crashed`, the machine can be used again. */
export type ErrorKind = "exception" | "load" | "time" | "inferences" | "memory" | "halted" | "usage" | "crashed";

export class PrologError extends Error {
  override readonly name = "PrologError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    /** For an exception: the term that was thrown. */
    readonly ball?: Term,
    /** For a load: all its errors and warnings. The other clauses are loaded. */
    readonly diagnostics: Diagnostic[] = [],
    /** For a load: the message of the limit or `halt` that then ended it early, if any. */
    readonly stoppedBy?: string,
  ) {
    super(message);
  }
}

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  handle(): void;
}

type RawDiagnostic = Omit<Diagnostic, "isError"> & { is_error: boolean };
type RawAnswer = Omit<Answer, "bindings"> & { names: string[]; values: Term[] };
type Reply<T> =
  | { value: T }
  | { error: { kind: ErrorKind; message: string; ball?: Term; diagnostics?: RawDiagnostic[]; stoppedBy?: string } };

/** In the order of `Emitted` in the engine. */
const EMITTED = ["reply", "output", "error", "explanation", "progress"] as const;

const finite = (limit?: number): number | undefined => (limit === Number.POSITIVE_INFINITY ? undefined : limit);

const diagnostic = ({ is_error, ...rest }: RawDiagnostic): Diagnostic => ({ isError: is_error, ...rest });

/** A Prolog with its own program. It has no access to files or to anything else outside it. */
export class Prolog {
  readonly #options: Options;
  #exports: Exports | undefined;
  #reply = "";
  #isBusy = false;
  /** What callbacks have thrown. It must not unwind through the engine, so it waits. */
  #thrown: unknown[] = [];
  /** Counts the calls that end an open query. */
  #generation = 0;

  private constructor(options: Options) {
    this.#options = options;
  }

  /** `wasm` is the file `ponens.wasm`, as bytes or compiled. */
  static async create(wasm: BufferSource | WebAssembly.Module, options: Options = {}): Promise<Prolog> {
    const prolog = new Prolog(options);
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    const host = { now: () => performance.timeOrigin + performance.now(), emit: prolog.#emitted.bind(prolog) };
    prolog.#exports = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
    prolog.#call({
      do: "create",
      timeLimit: finite(options.timeLimit),
      inferenceLimit: finite(options.inferenceLimit),
      memoryLimit: Math.min(options.memoryLimit ?? 2 ** 29, 2 ** 30),
      takesExplanations: Boolean(options.onExplanation),
    });
    return prolog;
  }

  /** Adds to the program, and returns the warnings. With a name, it replaces what was loaded under that name. */
  consult(text: string, name?: string): Diagnostic[] {
    return this.#call<RawDiagnostic[]>({ do: "consult", text, name }).map(diagnostic);
  }

  /**
   * The answers, each found when it is asked for. `values` are given to variables as data, and never read as Prolog.
   * Any other call on this machine ends the query.
   */
  *query(text: string, values: Record<string, Value> = {}): Generator<Answer, void> {
    this.#call({ do: "query", text, values: withoutGaps(values) });
    const generation = this.#generation;
    try {
      for (let raw = this.#send<RawAnswer | null>({ do: "next" }); raw; raw = this.#send({ do: "next" })) {
        const { names, values: found, ...rest } = raw;
        yield { bindings: Object.fromEntries(names.map((name, index) => [name, found[index] as Term])), ...rest };
        if (rest.isLast) return;
        if (generation !== this.#generation) throw new PrologError("usage", "A later call has ended this query");
      }
    } finally {
      if (generation === this.#generation && this.#exports) this.#call({ do: "close" });
    }
  }

  /** The first answer, if there is one. */
  first(text: string, values: Record<string, Value> = {}): Answer | undefined {
    const [answer] = this.query(text, values);
    return answer;
  }

  /** Starts a channel program. `channel` names the variable of `goal` that is its channel. */
  converse(goal: string, channel: string, { values = {}, seconds, depth }: ConversationOptions = {}): Conversation {
    const id = this.#generation;
    this.#call({ do: "converse", id, goal: { text: goal, values: withoutGaps(values) }, channel, seconds, depth });
    return {
      turn: () => this.#call({ do: "turn", id }),
      receive: (message) => this.#call({ do: "receive", id, message }),
      allowed: () => this.#call({ do: "allowed", id }),
      close: () => void this.#call({ do: "leave", id }),
    };
  }

  #call<T>(request: object): T {
    if (!this.#isBusy) this.#generation++;
    return this.#send(request);
  }

  #send<T>(request: object): T {
    const exports = this.#exports;
    if (!exports) throw new PrologError("crashed", "This machine has crashed; make a new one");
    if (this.#isBusy) throw new PrologError("usage", "A callback cannot call the machine that is running");
    const bytes = new TextEncoder().encode(encode(request));
    this.#isBusy = true;
    try {
      const start = exports.reserve(bytes.length) >>> 0;
      new Uint8Array(exports.memory.buffer, start).set(bytes);
      exports.handle();
    } catch (cause) {
      this.#exports = undefined;
      throw new PrologError("crashed", `The machine has crashed, perhaps for lack of memory (${cause})`);
    } finally {
      this.#isBusy = false;
    }
    if (this.#thrown.length > 0) throw this.#thrown.pop();
    const reply = decode(this.#reply) as Reply<T>;
    if ("value" in reply) return reply.value;
    const { kind, message, ball, diagnostics, stoppedBy } = reply.error;
    throw new PrologError(kind, message, ball, diagnostics?.map(diagnostic), stoppedBy);
  }

  #emitted(number: number, start: number, length: number): void {
    const kind = EMITTED[number] ?? "reply";
    const text = new TextDecoder().decode(
      this.#exports && new Uint8Array(this.#exports.memory.buffer, start >>> 0, length),
    );
    try {
      if (kind === "reply") this.#reply = text;
      else if (kind === "progress") this.#options.onProgress?.(text);
      else if (kind !== "explanation") this.#options.onOutput?.(text, kind);
      else {
        const { is_sequence, ...rest } = JSON.parse(text);
        this.#options.onExplanation?.({ ...rest, isSequence: is_sequence });
      }
    } catch (error) {
      this.#thrown = [error];
    }
  }
}
