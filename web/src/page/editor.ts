/** The editor, which loads the program as it is typed and marks its problems. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { linter, lintGutter, type Diagnostic as Mark } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Diagnostic } from "../ponens.js";
import { button, byId, element } from "./dom.js";
import { Engine } from "./engine.js";
import { prologHighlighting } from "./highlight.js";

const MAX_PROBLEMS = 50;

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-2px" },
  ".cm-scroller": { font: "0.9rem/1.5 var(--code)" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters, .cm-tooltip": { background: "var(--panel)", color: "var(--faint)", borderColor: "var(--line)" },
  ".cm-diagnostic": { font: "0.85rem var(--code)", color: "var(--ink)" },
});

function markOf(text: Text, { line: number, column, isError, message }: Diagnostic): Mark {
  const line = text.line(Math.min(Math.max(number, 1), text.lines));
  const from = line.from + [...line.text].slice(0, Math.max(column - 1, 0)).join("").length;
  const length = column === 0 ? line.length : (/^(\w+|.)/u.exec(line.text.slice(from - line.from))?.[0].length ?? 0);
  return { from, to: from + length, severity: isError ? "error" : "warning", message };
}

export class Editor {
  readonly #view = new EditorView({ parent: byId("editor") });
  /** Directives run here too, so it has limits. */
  readonly #checker = new Engine({ timeLimit: 2, memoryLimit: 64 << 20 });
  readonly #extensions: Extension;

  constructor(onChange: () => void, onRun: () => void) {
    const run = (): boolean => {
      onRun();
      return true;
    };
    this.#extensions = [
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      lineNumbers(),
      history(),
      bracketMatching(),
      prologHighlighting,
      theme,
      lintGutter(),
      linter((view) => this.#check(view.state.doc), { delay: 400 }),
      EditorView.contentAttributes.of({ "aria-label": "Program text" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ];
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Shows another program, with a history of its own. */
  open(text: string): void {
    byId("problems").replaceChildren();
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** A change that can be undone. */
  replace(text: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  async #check(text: Text): Promise<Mark[]> {
    if (this.#checker.isBusy) this.#checker.stop();
    const found = (await this.#checker.load(text.toString()).catch(() => [])).slice(0, MAX_PROBLEMS);
    const marks = found.map((problem) => markOf(text, problem));
    const items = marks.map(({ from, severity, message }, index) => {
      const item = button(found[index]?.line ? `Line ${text.lineAt(from).number}: ${message}` : message, () => {
        this.#view.dispatch({ selection: { anchor: Math.min(from, this.text.length) }, scrollIntoView: true });
        this.#view.focus();
      });
      item.className = severity;
      return element("li", {}, item);
    });
    if (text === this.#view.state.doc) byId("problems").replaceChildren(...items);
    return marks.filter((_, index) => found[index]?.line);
  }
}
