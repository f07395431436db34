/** One query, with all that it has shown. */

import { Fragment, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { saveFile } from "../files.js";
import { counted } from "../messages.js";
import type { Entry, Item } from "../queries.js";
import { Button } from "./controls.js";
import { ExplanationView } from "./explanation.js";

/** The characters that are shown at first. "Show more" multiplies them, up to what a browser lays out with ease. */
const SHOWN_OF_VALUE = 500;
const SHOWN_OF_TEXT = 10_000;
const GROWTH = 20;
const MAX_SHOWN = 200_000;

/** An answer has a line for each binding and constraint. So many are cut one by one, and the others together. */
const SEPARATOR = ",\n";
const MAX_PARTS = 100;

const LOW_SURROGATE = /[\udc00-\udfff]/;

function LongText({ text, shown, file }: { text: string; shown: number; file: string }): JSX.Element {
  const [limit, setLimit] = useState(shown);
  const end = LOW_SURROGATE.test(text.charAt(limit)) ? limit + 1 : limit;
  if (text.length <= end) return <>{text}</>;
  return (
    <>
      {text.slice(0, end)}
      <span class="cut">
        … {counted(text.length - end, "more character")} left out{" "}
        <Button onClick={() => setLimit(Math.min(GROWTH * limit, MAX_SHOWN))} isOff={limit >= MAX_SHOWN}>
          Show more
        </Button>{" "}
        <Button onClick={() => saveFile(file, text)}>Save all</Button>
      </span>
    </>
  );
}

function Answer({ text, isLast }: { text: string; isLast: boolean }): JSX.Element {
  const all = text.split(SEPARATOR);
  const parts = all.length > MAX_PARTS ? [...all.slice(0, MAX_PARTS), all.slice(MAX_PARTS).join(SEPARATOR)] : all;
  return (
    <pre class="answer">
      {parts.map((part, index) => (
        <Fragment key={index}>
          {index > 0 && SEPARATOR}
          <LongText text={part} shown={SHOWN_OF_VALUE} file="answer.txt" />
        </Fragment>
      ))}
      {isLast ? "." : " ;"}
    </pre>
  );
}

function contentOf(item: Item): JSX.Element {
  if (item.kind === "answer") return <Answer {...item} />;
  if (item.kind === "explanation") return <ExplanationView explanation={item.explanation} />;
  return (
    <pre class={item.kind}>
      <LongText text={item.text} shown={SHOWN_OF_TEXT} file="output.txt" />
    </pre>
  );
}

function ItemView({ item }: { item: Item }): JSX.Element {
  return useMemo(() => <div class="item">{contentOf(item)}</div>, [item]);
}

export function EntryView({ entry }: { entry: Entry }): JSX.Element {
  return (
    <article>
      <h2 class="asked">
        ?- <LongText text={entry.query} shown={SHOWN_OF_VALUE} file="query.txt" />
      </h2>
      {entry.items.map((item, index) => (
        <ItemView key={index} item={item} />
      ))}
    </article>
  );
}
