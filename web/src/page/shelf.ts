/**
 * The programs that can be opened, and the user's changes to each. They are in local storage, under `ponens:1:` and
 * then `draft:ID` for a change, `link:N` for a link as it came, and `open` for the one that was shown last.
 */

import { EXAMPLES, type Example } from "./examples.js";
import type { Shared } from "./link.js";

const PREFIX = "ponens:1:";

export class Shelf {
  /** What the browser has refused to store. */
  readonly #unstored = new Map<string, unknown>();
  readonly #onRefusal: () => void;

  constructor(onRefusal: () => void) {
    this.#onRefusal = onRefusal;
  }

  get programs(): Example[] {
    const all = [...EXAMPLES];
    for (let number = 1; ; number++) {
      const shared = this.#read<Shared>(`link:${number}`);
      if (!shared) return all;
      all.push({ ...shared, id: `link:${number}`, title: `From link ${number}`, suggestions: [] });
    }
  }

  /** A link never replaces anything: it becomes a program of its own. Returns that program's id. */
  addLink(shared: Shared): string {
    const isSame = ({ program, query }: Shared): boolean => program === shared.program && query === shared.query;
    const links = this.programs.slice(EXAMPLES.length);
    const id = links.find((link) => isSame(this.draft(link)))?.id ?? `link:${links.length + 1}`;
    if (!this.#read(id)) this.#write(id, shared);
    return id;
  }

  /** The program with this id, or else the one that was open last. */
  open(id = this.#read<string>("open")): Example {
    const found = this.programs.find((program) => program.id === id) ?? EXAMPLES[0];
    this.#write("open", found.id);
    return found;
  }

  draft(original: Example): Shared {
    return this.#read(`draft:${original.id}`) ?? original;
  }

  /** Calls `listener` when another tab may have changed something. */
  watch(listener: () => void): void {
    addEventListener("storage", listener);
    addEventListener("pageshow", listener);
  }

  saveDraft(original: Example, draft: Shared): void {
    this.#write(`draft:${original.id}`, draft);
  }

  #read<T>(key: string): T | undefined {
    try {
      return this.#unstored.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  #write(key: string, value: unknown): void {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, value);
      this.#onRefusal();
    }
  }
}
