/** A Prolog in a worker, as the page sees it. */

import type { Options } from "../ponens.js";
import { update } from "./state.js";
import type { Emitted, Message, Methods, Problem } from "./worker.js";

export const ENGINE_MISSING = "The engine could not be downloaded. Check the connection, and try again.";

/** After a failure it is absent, so whoever needs the engine next tries again. */
let download: Promise<WebAssembly.Module> | undefined;

function missing(): Error {
  update({ isEngineMissing: true });
  return new Error(ENGINE_MISSING);
}

async function downloaded(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch("ponens.wasm")).arrayBuffer());
  } catch {
    download = undefined;
    throw missing();
  }
}

export class Stopped extends Error {}

export class Engine {
  onEmitted: (emitted: Emitted) => void = () => {};
  readonly #limits: Options;
  #worker: Worker | undefined;
  #stops = 0;
  #loaded: { program: string; support: string; problems: Problem[] } | undefined;
  #waiting: { resolve: (result: never) => void; reject: (error: Error) => void }[] = [];

  constructor(limits: Options = {}) {
    this.#limits = limits;
  }

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  /** Makes this the program, unless it is already. `support` is a module of the page's own. Returns the problems. */
  async load(program: string, support = ""): Promise<Problem[]> {
    if (this.#loaded?.program === program && this.#loaded.support === support) return this.#loaded.problems;
    this.#loaded = undefined;
    const stops = this.#stops;
    download ??= downloaded();
    const module = await download.finally(() => {
      if (stops !== this.#stops) throw new Stopped();
    });
    this.#worker ??= this.#start();
    const problems = await this.call("load", module, program, support, this.#limits);
    // A later load that is under way has replaced the machine.
    if (!this.isBusy) this.#loaded = { program, support, problems };
    update({ isEngineMissing: false });
    return problems;
  }

  call<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): Promise<Awaited<ReturnType<Methods[M]>>> {
    return new Promise((resolve, reject) => {
      if (!this.#worker) return reject(new Stopped());
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage([method, args]);
    });
  }

  /** Ends whatever runs. A worker that is computing hears nothing, so it is thrown away with its machine. */
  stop(reason: Error = new Stopped()): void {
    this.#stops++;
    this.#worker?.terminate();
    this.#worker = this.#loaded = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onerror = () => worker === this.#worker && this.stop(missing());
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.#worker) return;
      if ("emitted" in data) this.onEmitted(data.emitted);
      else if ("result" in data) this.#waiting.shift()?.resolve(data.result as never);
      else if (data.hasCrashed) this.stop(new Error(data.error));
      else this.#waiting.shift()?.reject(new Error(data.error));
    };
    return worker;
  }
}
