/** A Prolog in a worker, as the page sees it. */

import type { Diagnostic, Options } from "../ponens.js";
import type { Emitted, Message, Methods } from "./worker.js";

const wasm: Promise<WebAssembly.Module> = fetch("ponens.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`The engine could not be fetched (status ${response.status}).`);
  return WebAssembly.compile(await response.arrayBuffer());
});

export class Stopped extends Error {}

export class Engine {
  onEmitted: (emitted: Emitted) => void = () => {};
  readonly #limits: Options;
  #worker: Worker | undefined;
  #loaded: { program: string; diagnostics: Diagnostic[] } | undefined;
  #waiting: { resolve: (result: never) => void; reject: (error: Error) => void }[] = [];

  constructor(limits: Options = {}) {
    this.#limits = limits;
  }

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  /** Changes whenever the machine is replaced. */
  get session(): object | undefined {
    return this.#loaded;
  }

  /** Makes this the program, unless it is already. Returns its errors and warnings. */
  async load(program: string): Promise<Diagnostic[]> {
    if (this.#loaded?.program !== program) {
      this.#loaded = undefined;
      const worker = this.#start();
      const module = await wasm;
      if (worker !== this.#worker) throw new Stopped();
      this.#loaded = { program, diagnostics: await this.call("load", module, program, this.#limits) };
    }
    return this.#loaded.diagnostics;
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
    this.#worker?.terminate();
    this.#worker = this.#loaded = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start(): Worker {
    if (this.#worker) return this.#worker;
    const worker = new Worker("worker.js", { type: "module" });
    worker.onerror = () => this.stop(new Error("The engine could not be started."));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.#worker) return;
      if ("emitted" in data) this.onEmitted(data.emitted);
      else if ("result" in data) this.#waiting.shift()?.resolve(data.result as never);
      else if (data.hasCrashed) this.stop(new Error(data.error));
      else this.#waiting.shift()?.reject(new Error(data.error));
    };
    this.#worker = worker;
    return worker;
  }
}
