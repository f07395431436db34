/** The query box, and the answers below it. */

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { edit } from "../editing.js";
import { type Entry, nextAnswer, type Run, runQuery, stopQuery } from "../queries.js";
import type { State } from "../state.js";
import { Button, CodeField } from "./controls.js";
import { EntryView } from "./entry.js";

const SECOND = 1000;

function Progress({ run }: { run: Run }): JSX.Element {
  const [now, setNow] = useState(0);
  useEffect(() => {
    if (run.kind !== "running") return;
    const timer = setInterval(() => setNow(performance.now()), SECOND / 4);
    return () => clearInterval(timer);
  }, [run.kind]);
  if (run.kind !== "running") return <small class="keys">Enter runs, ; gives the next answer, Esc stops</small>;
  const seconds = Math.floor((now - run.since) / SECOND);
  return (
    <small id="progress">{`Running… ${seconds > 0 ? `${seconds} s` : ""}${run.progress && `, ${run.progress}`}`}</small>
  );
}

/** An entry that has not changed is not drawn again. */
function Kept({ entry }: { entry: Entry }): JSX.Element {
  return useMemo(() => <EntryView entry={entry} />, [entry]);
}

/** Brings the latest answer into view, or the start of its explanation. */
function reveal(article: Element | null | undefined, { items, freshFrom }: Entry): void {
  const explained = items.findIndex(({ kind }, index) => index >= freshFrom && kind === "explanation");
  const shown = article?.querySelectorAll(":scope > .item");
  const start = shown?.[explained < 0 ? items.length - 1 : explained];
  shown?.[items.length - 1]?.scrollIntoView({ block: "nearest" });
  start?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

export function Console({ state }: { state: State }): JSX.Element {
  const { entries, run, work } = state;
  const [latest] = entries;
  const results = useRef<HTMLDivElement>(null);
  const cameFrom = useRef<HTMLElement | null>(null);

  // A new query gives the answers the focus, so that a ; is never text there and always text elsewhere.
  useLayoutEffect(() => {
    if (!latest) return;
    cameFrom.current = document.activeElement?.closest<HTMLElement>(".cm-content") ?? document.getElementById("query");
    results.current?.focus({ preventScroll: true });
    results.current?.scrollTo(0, 0);
    results.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [latest?.number]);

  useLayoutEffect(() => {
    if (latest && run.kind !== "running") reveal(results.current?.firstElementChild, latest);
  }, [latest, run.kind]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target } = event;
    const isOnAnswers = target === results.current;
    if (target instanceof HTMLTextAreaElement) return;
    if (key === ";") nextAnswer();
    if (isOnAnswers && (key === "Enter" || key === "Escape")) cameFrom.current?.focus();
    const isTyping = (/^[^ ;]$/u.test(key) || key === "Backspace") && !event.ctrlKey && !event.metaKey;
    if (isOnAnswers && isTyping && run.kind !== "running") document.getElementById("query")?.focus();
    if (key === ";" || (isOnAnswers && key === "Enter")) event.preventDefault();
  }

  function onQueryKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    runQuery();
  }

  function suggest(query: string): void {
    edit({ query });
    runQuery();
  }

  return (
    <section id="console" aria-label="Queries" tabIndex={-1} onKeyDown={onKeyDown}>
      <CodeField
        id="query"
        label="Query"
        prompt="?-"
        value={work.query}
        onInput={(query) => edit({ query })}
        onKeyDown={onQueryKey}
      />
      <div class="buttons">
        <Button class="primary" onClick={runQuery}>
          Run
        </Button>
        <Button onClick={nextAnswer} isOff={run.kind !== "paused"}>
          Next
        </Button>
        <Button onClick={stopQuery} isOff={run.kind === "idle"}>
          Stop
        </Button>
        <Progress run={run} />
      </div>
      <div id="suggestions" class="buttons">
        {state.original.suggestions.map((query) => (
          <Button key={query} onClick={() => suggest(query)}>
            {query}
          </Button>
        ))}
      </div>
      <div id="outdated" role="status">
        {run.kind !== "idle" && latest?.program !== work.program && (
          <p class="warning">
            The program has changed, and this query still runs on the earlier one.{" "}
            <Button onClick={() => runQuery(latest?.query)}>Run it anew</Button>
          </p>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the keys for more answers. */}
      <div id="results" role="log" aria-label="Answers" aria-busy={run.kind === "running"} tabIndex={0} ref={results}>
        {entries.map((entry) => (
          <Kept key={entry.number} entry={entry} />
        ))}
      </div>
    </section>
  );
}
