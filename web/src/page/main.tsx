/** Puts the page together: actions change the state, and the views and the workers follow it. */

import { render } from "preact";
import { refreshBoard, stopBoard } from "./boards/bench.js";
import { checkProgram } from "./checking.js";
import { followOtherTabs, openLink, openProgram } from "./programs.js";
import { stopQuery } from "./queries.js";
import { state, subscribe, watch } from "./state.js";
import { App } from "./views/app.js";

/** The milliseconds without typing after which the program is loaded. */
const TYPING_PAUSE = 400;

let pause: ReturnType<typeof setTimeout> | undefined;

/** If the control that has the focus goes, the focus stays in its part of the page. */
function draw(): void {
  const part = document.activeElement?.closest<HTMLElement>("header, section");
  render(<App state={state} />, document.body);
  if (document.activeElement !== document.body) return;
  (part?.querySelector<HTMLElement>(".squares [tabindex='0']") ?? part)?.focus({ preventScroll: true });
}

function followProgram(): void {
  clearTimeout(pause);
  checkProgram();
  refreshBoard();
}

function followTyping(): void {
  clearTimeout(pause);
  pause = setTimeout(followProgram, TYPING_PAUSE);
}

subscribe(draw);
watch(() => [state.work.program], followTyping);
watch(() => [state.opening, state.resets, state.work.board, state.isEngineMissing], followProgram);

addEventListener("hashchange", openLink);
addEventListener("storage", followOtherTabs);
addEventListener("pageshow", followOtherTabs);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented) return;
  stopQuery();
  stopBoard();
});

openProgram();
await openLink();
