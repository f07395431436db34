/** The grid or the schedule of an explanation, at one step after another. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Film, Step } from "../../ponens.js";
import { Stepper } from "./controls.js";

const LEAST_SCALE = 0.75;

/** As an image, it can do nothing but show. */
function addressOf({ width, height, shapes }: Film, frame: number): string {
  const shown = shapes.filter(({ first, last }) => first <= frame && frame <= last).map(({ svg }) => svg);
  const head = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13"`;
  return `data:image/svg+xml,${encodeURIComponent(`<svg ${head}>${shown.join("")}</svg>`)}`;
}

export function FilmView({ film, steps }: { film: Film; steps: Step[] }): JSX.Element {
  const [frame, setFrame] = useState(0);
  const step = steps[frame];
  return (
    <figure class="film">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide picture scrolls, so that its words stay readable. */}
      <div tabIndex={0}>
        <img
          src={addressOf(film, frame)}
          width={film.width}
          height={film.height}
          style={{ minWidth: `${LEAST_SCALE * film.width}px` }}
          alt="How things stand at this step"
        />
      </div>
      <Stepper count={steps.length + 1} current={frame} onChange={setFrame} />
      <figcaption>{step ? `${frame + 1}. ${step.text}` : "At the end."}</figcaption>
    </figure>
  );
}
