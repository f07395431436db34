/** The query box, and the answers below it. */

import { byId, element, messageOf } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { picture } from "./pictures.js";
import type { Emitted } from "./worker.js";

const KEPT_QUERIES = 20;

/** `paused` is at an answer that others may follow. */
type State = "idle" | "running" | "paused";

export class Queries {
  readonly input = byId<HTMLTextAreaElement>("query");
  readonly #engine = new Engine();
  readonly #program: () => string;
  #state: State = "idle";
  /** Where the latest query's results go. */
  #entry: HTMLElement = element("article");

  constructor(program: () => string) {
    this.#program = program;
    this.#engine.onEmitted = (emitted) => this.#show(emitted);
    byId("ask").onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
    byId("stop").onclick = () => this.stop();
    this.input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) this.run();
      else if (event.key === ";" && this.#state === "paused") byId("next").click();
      else return;
      event.preventDefault();
    };
    // Once the query is edited, a ; is text again.
    this.input.addEventListener("input", () => this.#state === "paused" && this.stop());
    addEventListener("keydown", (event) => event.key === "Escape" && this.stop());
  }

  run(): void {
    const query = this.input.value.trim();
    if (query === "") return;
    this.stop();
    this.#entry = element("article", {}, element("h2", { className: "asked" }, `?- ${query}`));
    byId("results").prepend(this.#entry);
    byId("results").children[KEPT_QUERIES]?.remove();
    this.#entry.scrollIntoView({ block: "nearest" });
    this.#advance(async () => {
      const errors = (await this.#engine.load(this.#program())).filter((problem) => problem.isError);
      const lines = [...new Set(errors.map((error) => error.line))].slice(0, 10).join(", ");
      if (lines) this.#write("warning", `The program has errors (line ${lines}); the rest of it is loaded.`);
      await this.#engine.call("ask", query);
    });
  }

  stop(): void {
    if (this.#state === "idle") return;
    if (this.#state === "paused") this.#engine.call("close").catch(() => {});
    else this.#engine.stop();
    this.#write("remark", "Stopped.");
    this.#enter("idle");
  }

  clear(): void {
    this.stop();
    this.#engine.stop();
    byId("results").replaceChildren();
  }

  async #advance(prepare: () => Promise<void>): Promise<void> {
    this.#enter("running");
    try {
      await prepare();
      const answer = await this.#engine.call("next");
      if (answer) this.#write("answer", answer.text + (answer.isLast ? "." : " ;"));
      else this.#write("remark", this.#entry.querySelector(".answer") ? "No more answers." : "false.");
      this.#enter(answer && !answer.isLast ? "paused" : "idle");
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#write("error", messageOf(error));
      this.#enter("idle");
    }
  }

  #enter(state: State): void {
    this.#state = state;
    const [next, stop] = [byId<HTMLButtonElement>("next"), byId<HTMLButtonElement>("stop")];
    // A button that is disabled would lose the keyboard's focus.
    if (state === "idle" && (document.activeElement === next || document.activeElement === stop)) byId("run").focus();
    next.disabled = state === "idle" || (state === "running" && document.activeElement !== next);
    next.onclick = state === "paused" ? () => this.#advance(async () => {}) : null;
    stop.disabled = state === "idle";
    byId("results").ariaBusy = String(state === "running");
    byId("run").textContent = state === "running" ? "Running…" : "Run";
  }

  #write(className: string, text: string): void {
    this.#entry.append(element("pre", { className }, text));
  }

  #show(emitted: Emitted): void {
    if ("explanation" in emitted) {
      const figure = picture(emitted.explanation);
      this.#entry.append(figure);
      const tree = figure.querySelector(".tree");
      tree?.scrollTo((tree.scrollWidth - tree.clientWidth) / 2, 0);
      return;
    }
    const className = emitted.isError ? "output warning" : "output";
    const last = this.#entry.lastElementChild;
    if (last?.className === className) last.append(emitted.output);
    else this.#write(className, emitted.output);
  }
}
