/** The program's text, with its problems marked and listed. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic } from "../../ponens.js";
import { edit } from "../editing.js";
import { counted, problemText } from "../messages.js";
import { runQuery } from "../queries.js";
import { type State, state } from "../state.js";
import { Button } from "./controls.js";
import { prologHighlighting } from "./highlight.js";

const MAX_PROBLEMS = 50;

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-2px" },
  ".cm-scroller": { font: "var(--code-size)/1.5 var(--code)" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters, .cm-tooltip": { background: "var(--panel)", color: "var(--faint)", borderColor: "var(--line)" },
  ".cm-diagnostic": { font: "0.85rem var(--code)", color: "var(--ink)" },
});

function run(): boolean {
  runQuery();
  return true;
}

const extensions = [
  keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
  lineNumbers(),
  history(),
  bracketMatching(),
  prologHighlighting,
  theme,
  lintGutter(),
  EditorView.contentAttributes.of({ "aria-label": "Program text", tabindex: "0" }),
  EditorView.updateListener.of(({ docChanged, state: { doc } }) => {
    if (docChanged && doc.toString() !== state.work.program) edit({ program: doc.toString() });
  }),
];

/** The one stretch in which two texts differ. A caret outside it keeps its place. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** Each marks a token, or a whole line where there is no column. */
function marksOf(text: Text, problem: Diagnostic): Mark[] {
  if (problem.line === 0) return [];
  return (problem.places ?? [problem]).map(({ line: number, column }) => {
    const line = text.line(Math.min(number, text.lines));
    const before = [...line.text].slice(0, Math.max(column - 1, 0)).join("").length;
    const token = column === 0 ? line.text : /^([\p{L}\p{N}_]+|.?)/u.exec(line.text.slice(before))?.[0];
    const from = line.from + before;
    return {
      from,
      to: from + (token?.length ?? 0),
      severity: problem.isError ? "error" : "warning",
      message: problem.message,
    };
  });
}

export function Editor({ program, checked }: { program: string; checked: State["checked"] }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const problems = checked?.problems.slice(0, MAX_PROBLEMS) ?? [];
  const unlisted = (checked?.problems.length ?? 0) - problems.length;

  useLayoutEffect(() => {
    editor.current = new EditorView({ doc: program, extensions, parent: parent.current ?? undefined });
    return () => editor.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const shown = editor.current?.state.doc.toString() ?? program;
    if (shown !== program) editor.current?.dispatch({ changes: difference(shown, program) });
  }, [program]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || checked?.program !== program) return;
    const marks = problems.flatMap((problem) => marksOf(view.state.doc, problem));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [checked]);

  function goTo(problem: Diagnostic): void {
    const view = editor.current;
    const [mark] = view ? marksOf(view.state.doc, problem) : [];
    if (mark) view?.dispatch({ selection: { anchor: mark.from }, scrollIntoView: true });
    view?.focus();
  }

  return (
    <section id="source" aria-label="Program">
      <div id="editor" ref={parent} />
      <ul id="problems" aria-label="Problems in the program">
        {problems.map((problem, index) => (
          <li key={index}>
            <Button class={problem.isError ? "error" : "warning"} onClick={() => goTo(problem)}>
              {problemText(problem)}
            </Button>
          </li>
        ))}
        {unlisted > 0 && <li class="remark">{counted(unlisted, "more problem")} will show when these are mended.</li>}
      </ul>
    </section>
  );
}
