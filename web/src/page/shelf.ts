/**
 * The programs that can be opened, and the user's work on each. Keys start with `ponens:1:`.
 *
 * | Key        | Storage | Holds |
 * | ---------- | ------- | ----- |
 * | `link:N`   | local   | A link or a file as it came, and perhaps its `title` |
 * | `draft:ID` | local   | The parts of a program's work that have been changed, in whichever tab |
 * | `draft:ID` | session | This tab's own query and positions |
 * | `open`     | both    | The id of the program that was opened last |
 */

import { EXAMPLES } from "./examples.js";
import { update } from "./state.js";
import { fieldsOf, merged, type Program, readWholeWork, readWork, type Work } from "./work.js";

const PREFIX = "ponens:1:";
const ADDED = /^link:(\d+)$/;

/** JSON in one of the browser's storages. What that refuses is kept until the page closes. */
class Store {
  readonly #storage: () => Storage;
  readonly #unstored = new Map<string, unknown>();

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  get keys(): string[] {
    const stored = this.#attempt((storage) => Object.keys(storage)) ?? [];
    const own = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...own, ...this.#unstored.keys()])];
  }

  read(key: string): unknown {
    return this.#unstored.get(key) ?? this.#attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));
  }

  write(key: string, value: unknown): void {
    try {
      this.#storage().setItem(PREFIX + key, JSON.stringify(value));
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, value);
    }
    update({ isStorageRefused: local.#unstored.size > 0 });
  }

  /** Changes only these keys of an object. */
  amend(key: string, change: object): void {
    this.write(key, { ...fieldsOf(this.read(key)), ...change });
  }

  remove(key: string): void {
    this.#unstored.delete(key);
    this.#attempt((storage) => storage.removeItem(PREFIX + key));
  }

  #attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.#storage());
    } catch {
      return undefined;
    }
  }
}

const local: Store = new Store(() => localStorage);
const tab = new Store(() => sessionStorage);

const addedNumbers = (): number[] =>
  local.keys.flatMap((key) => ADDED.exec(key)?.slice(1).map(Number) ?? []).sort((one, other) => one - other);

function addedPrograms(): Program[] {
  return addedNumbers().flatMap((number) => {
    const id = `link:${number}`;
    const stored = local.read(id);
    const [work, { title }] = [readWholeWork(stored), fieldsOf(stored)];
    return work
      ? { ...work, id, title: typeof title === "string" ? title : `From link ${number}`, suggestions: [] }
      : [];
  });
}

export const allPrograms = (): Program[] => [...EXAMPLES, ...addedPrograms()];

export const isAdded = ({ id }: Program): boolean => ADDED.test(id);

const contentOf = ({ program, query, board, positions }: Work): string =>
  JSON.stringify([program, query, board, positions]);

export const isSameWork = (one: Work, other: Work): boolean => contentOf(one) === contentOf(other);

/** A link or a file never replaces anything: it becomes a program of its own, once. Returns that program's id. */
export function add(work: Work, fileName?: string): string {
  const all = addedPrograms();
  const known = all.find((added) => isSameWork(added, work) && added.title.startsWith(fileName ?? ""));
  if (known) return known.id;
  let title = fileName;
  for (let count = 2; all.some((added) => added.title === title); count++) title = `${fileName} (${count})`;
  const id = `link:${Math.max(0, ...addedNumbers()) + 1}`;
  tab.remove(`draft:${id}`);
  local.write(id, { ...work, title });
  return id;
}

export const rename = (id: string, title: string): void => local.amend(id, { title });

export function remove(id: string): void {
  for (const store of [local, tab]) store.remove(`draft:${id}`);
  local.remove(id);
}

/** The program with this id, or else the one that was open last. Other tabs no longer change its query and positions. */
export function open(id: unknown = tab.read("open") ?? local.read("open")): Program {
  const found = allPrograms().find((program) => program.id === id) ?? EXAMPLES[0];
  const { query, positions } = workOn(found);
  tab.write(`draft:${found.id}`, { query, positions });
  for (const store of [local, tab]) store.write("open", found.id);
  return found;
}

export function workOn({ id, program, query, board, positions }: Program): Work {
  const key = `draft:${id}`;
  return { program, query, board, positions, ...readWork(local.read(key)), ...readWork(tab.read(key)) };
}

export function keep(id: string, change: Partial<Work>): void {
  const { program, board, ...own } = change;
  const stored = readWork(local.read(`draft:${id}`)).positions;
  local.amend(`draft:${id}`, change.positions ? { ...change, positions: merged(change.positions, stored) } : change);
  tab.amend(`draft:${id}`, own);
}
