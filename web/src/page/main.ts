/** Puts the page together. */

import { Bench } from "./boards/bench.js";
import { button, byId, element, messageOf } from "./dom.js";
import { Editor } from "./editor.js";
import type { Example } from "./examples.js";
import { fromFragment, type Shared, toFragment } from "./link.js";
import { Queries } from "./queries.js";
import { Shelf } from "./shelf.js";

const notify = (...parts: (Node | string)[]): void => byId("notice").replaceChildren(...parts);

const shelf = new Shelf(() => notify("This browser will not store your text. Share gives a link that keeps it."));
const queries: Queries = new Queries(() => editor.text);
const editor: Editor = new Editor(save, () => queries.run());
const bench = new Bench(() => editor.text);
const chooser = byId<HTMLSelectElement>("programs");
let current: Example;
let isFollowing = false;

function draft(): Shared {
  return { program: editor.text, query: queries.input.value, board: current.board };
}

function save(): void {
  if (!isFollowing) shelf.saveDraft(current, draft());
}

/** Takes over what another tab has written, which the next save here would otherwise undo. */
function follow(): void {
  const { program } = shelf.draft(current);
  isFollowing = true;
  if (program !== editor.text) editor.replace(program);
  isFollowing = false;
}

function reset(): void {
  if (editor.text !== current.program && confirm("Drop your changes to this program?")) editor.replace(current.program);
}

function suggestion(query: string): HTMLElement {
  return button(query, () => {
    queries.input.value = query;
    save();
    queries.run();
  });
}

function open(id?: string): void {
  current = shelf.open(id);
  const { program, query } = shelf.draft(current);
  chooser.replaceChildren(...shelf.programs.map(({ id, title }) => new Option(title, id, false, id === current.id)));
  queries.clear();
  queries.input.value = query;
  editor.open(program);
  byId("suggestions").replaceChildren(...current.suggestions.map(suggestion));
  bench.open(current.board);
}

/** The link leaves the address, or a reload would go back to its text. */
async function openLink(): Promise<void> {
  try {
    const shared = await fromFragment(location.hash);
    if (!shared) return;
    open(shelf.addLink(shared));
    history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    notify(messageOf(error));
  }
}

async function share(): Promise<void> {
  const value = new URL(await toFragment(draft()), location.href).href;
  const field = element("input", { value, readOnly: true, ariaLabel: "Link to this program" });
  const copying = navigator.clipboard?.writeText(value).then(() => "Copied:");
  notify((await copying?.catch(() => undefined)) ?? "Copy this link:", field);
  field.select();
}

queries.input.addEventListener("input", save);
chooser.onchange = () => {
  notify();
  open(chooser.value);
};
byId("reset").onclick = reset;
byId("share").onclick = () => share().catch((error) => notify(messageOf(error)));
addEventListener("hashchange", openLink);
open();
shelf.watch(follow);
await openLink();
