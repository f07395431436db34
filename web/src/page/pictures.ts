/** Explanations as pictures that fold. */

import type { Explanation, Step } from "../ponens.js";
import { element } from "./dom.js";

/** A tree starts with so many levels open. */
const OPEN_LEVELS = 4;

/** A step's parts are made when it is first opened. */
function stepItem({ text, note, style, steps }: Step, openLevels: number): HTMLElement {
  const label = [text, note && element("small", {}, note)];
  const className = `step ${style}`;
  if (steps.length === 0) return element("li", {}, element("div", { className }, ...label));
  const open = openLevels > 0 && style !== "folded";
  const fold = element("details", { open }, element("summary", { className }, ...label));
  const fill = (): void => {
    fold.ontoggle = null;
    fold.append(element("ul", {}, ...steps.map((part) => stepItem(part, openLevels - 1))));
  };
  if (open) fill();
  else fold.ontoggle = fill;
  return element("li", {}, fold);
}

export function picture({ title, steps, closing, isSequence }: Explanation): HTMLElement {
  const list = element("ol", {}, ...steps.map((step) => stepItem(step, isSequence ? 0 : OPEN_LEVELS)));
  return element(
    "figure",
    {},
    element("figcaption", {}, title),
    element("div", { className: isSequence ? "sequence" : "tree" }, list),
    ...closing.map((line) => element("p", {}, line)),
  );
}
