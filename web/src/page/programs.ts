/** Opening, sharing and managing programs. */

import { sharedPositions } from "./boards/bench.js";
import { edit } from "./editing.js";
import { readFile, saveFile } from "./files.js";
import { fromFragment, toFragment } from "./link.js";
import { messageOf } from "./messages.js";
import { forgetQueries } from "./queries.js";
import * as shelf from "./shelf.js";
import { BLANK_BOARDS, state, update } from "./state.js";
import type { Work } from "./work.js";

/** What a decoder puts for bytes that it cannot read. */
const UNREADABLE = "\ufffd";

export function openProgram(id?: string): void {
  forgetQueries();
  const original = shelf.open(id);
  const shown = { programs: shelf.allPrograms(), original, work: shelf.workOn(original) };
  update({ ...shown, ...BLANK_BOARDS, opening: state.opening + 1, notice: undefined, checked: undefined });
}

/** Runs an action, and says so if it fails. */
async function reporting(action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    update({ notice: messageOf(error) });
  }
}

function openAdded(work: Work, title?: string): void {
  openProgram(shelf.add(work, title));
  if (shelf.isSameWork(state.work, work)) return;
  update({ notice: "You have opened this before, and here it is with your changes. Reset drops them." });
}

/** The link leaves the address, or a reload would open it again. */
export const openLink = (): Promise<void> =>
  reporting(async () => {
    const fragment = location.hash;
    const work = await fromFragment(fragment).finally(() => {
      if (/^#v\d/.test(fragment)) history.replaceState(null, "", location.pathname + location.search);
    });
    if (work) openAdded(work);
  });

export const openFile = (file: File): Promise<void> =>
  reporting(async () => {
    const program = await readFile(file);
    openAdded({ program, query: "", board: "", positions: {} }, file.name);
    const line = program.split("\n").findIndex((text) => text.includes(UNREADABLE)) + 1;
    const notice = `Line ${line} of ${file.name} is not UTF-8, and shows ${UNREADABLE}. Save the file as UTF-8, and open it again.`;
    if (line > 0) update({ notice });
  });

export function saveProgram(): void {
  const name = shelf.isAdded(state.original) ? state.original.title : state.original.id;
  saveFile(name.endsWith(".pl") ? name : `${name}.pl`, state.work.program);
}

export const share = (): Promise<void> =>
  reporting(async () => {
    const { work } = state;
    const address = new URL(await toFragment({ ...work, positions: sharedPositions() }), location.href).href;
    const copying = navigator.clipboard?.writeText(address).then(() => true);
    update({ link: { address, isCopied: (await copying?.catch(() => false)) ?? false, work }, notice: undefined });
  });

export function reset(): void {
  const { program, board, positions } = state.original;
  const original = { ...state.work, program, board, positions };
  const question = `Drop your changes to this program${state.work.board ? " and its board" : ""}?`;
  if (!shelf.isSameWork(state.work, original) && !confirm(question)) return;
  forgetQueries();
  edit({ program, board, positions });
  update({ ...BLANK_BOARDS, resets: state.resets + 1, notice: undefined });
}

export function renameProgram(): void {
  const title = prompt("The program's name:", state.original.title)?.trim();
  if (!title) return;
  shelf.rename(state.original.id, title);
  update({ programs: shelf.allPrograms(), original: { ...state.original, title } });
}

export function deleteProgram(): void {
  if (!confirm(`Delete “${state.original.title}”, with your changes to it?`)) return;
  shelf.remove(state.original.id);
  openProgram();
}

/** All tabs show the same text of a program, or one would undo what was typed in another. */
export function followOtherTabs(): void {
  const programs = shelf.allPrograms();
  const original = programs.find(({ id }) => id === state.original.id);
  if (!original) {
    const notice = `“${state.original.title}” has been deleted in another tab.`;
    openProgram();
    update({ notice });
    return;
  }
  const { program, board } = shelf.workOn(original);
  const isSame = program === state.work.program && board === state.work.board;
  update({ programs, original, work: isSame ? state.work : { ...state.work, program, board } });
}
