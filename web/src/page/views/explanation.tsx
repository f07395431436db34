/** An explanation as numbered steps, as an outline or as a tree. Its steps fold. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Explanation, Step } from "../../ponens.js";
import { Button } from "./controls.js";
import { FilmView } from "./film.js";
import { holdInPlace } from "./holding.js";

/** So many levels start open. Numbered steps start closed, unless there are few with all their parts. */
const OPEN_LEVELS = 25;
const FEW_STEPS = 30;
const ZOOM_FACTOR = 1.25;
const FINEST_STEP = 0.98;
const [LEAST_ZOOM, MOST_ZOOM] = [0.05, 2];

type Form = "sequence" | "outline" | "tree";

const countOf = (steps: Step[]): number => steps.reduce((count, step) => count + countOf(step.steps), steps.length);

/** The clauses that do not match a goal are faint, and its own line tells of them. */
function startsFolded({ style, steps }: Step): boolean {
  const isAside = (step: Step): boolean => step.style === "faint" && step.steps.length === 0;
  return style === "folded" || (style === "failure" && steps.length > 1 && steps.every(isAside));
}

function StepView({ step, openLevels }: { step: Step; openLevels: number }): JSX.Element {
  const [isOpen, setIsOpen] = useState(openLevels > 0 && !startsFolded(step));
  const restore = useRef<(() => void) | undefined>(undefined);
  useLayoutEffect(() => restore.current?.(), [isOpen]);
  const toggle = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    restore.current = holdInPlace(currentTarget);
    setIsOpen(!isOpen);
  };
  const label = (
    <>
      {step.text} {step.note && <small>{step.note}</small>}
    </>
  );
  if (step.steps.length === 0) {
    return (
      <li>
        <div class={`step ${step.style}`}>{label}</div>
      </li>
    );
  }
  return (
    <li>
      <button type="button" class={`step ${step.style}`} aria-expanded={isOpen} onClick={toggle}>
        {label}
      </button>
      {isOpen && (
        <ul>
          {step.steps.map((part, index) => (
            <StepView key={index} step={part} openLevels={openLevels > 0 ? openLevels - 1 : OPEN_LEVELS} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function ExplanationView({ explanation }: { explanation: Explanation }): JSX.Element {
  const { title, steps, closing, isSequence, film } = explanation;
  const [form, setForm] = useState<Form>(isSequence ? "sequence" : "tree");
  const [zoom, setZoom] = useState(1);
  const [isFitting, setIsFitting] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  const room = (): number => {
    const width = frame.current?.querySelector("ol")?.getBoundingClientRect().width ?? 1;
    return (frame.current?.clientWidth ?? 0) / Math.ceil(width + 1);
  };
  const zoomBy = (factor: number): void => setZoom(Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom * factor)));

  useLayoutEffect(() => {
    if (form === "tree" && room() < 1) setForm("outline");
  }, []);

  // Borders do not shrink with the rest, so fitting may take several steps.
  useLayoutEffect(() => {
    if (!isFitting) return;
    if (room() < 1 && zoom > LEAST_ZOOM) zoomBy(Math.min(room(), FINEST_STEP));
    else setIsFitting(false);
  }, [isFitting, zoom]);

  function fit(): void {
    setZoom(1);
    setIsFitting(true);
  }

  useLayoutEffect(() => {
    const shown = frame.current;
    shown?.firstElementChild?.removeAttribute("style");
    shown?.scrollTo(form === "tree" ? (shown.scrollWidth - shown.clientWidth) / 2 : 0, 0);
  }, [form, zoom, isFitting]);

  const openLevels = isSequence && countOf(steps) > FEW_STEPS ? 0 : OPEN_LEVELS;
  return (
    <>
      <h3>{title}</h3>
      {film && <FilmView film={film} steps={steps} />}
      {!isSequence && steps.some((step) => step.steps.length > 0) && (
        <div class="buttons small">
          <Button aria-pressed={form === "outline"} onClick={() => setForm("outline")}>
            Outline
          </Button>
          <Button aria-pressed={form === "tree"} onClick={() => setForm("tree")}>
            Tree
          </Button>
          {form === "tree" && (
            <>
              <Button aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_FACTOR)}>
                −
              </Button>
              <Button aria-label="Zoom in" onClick={() => zoomBy(ZOOM_FACTOR)}>
                +
              </Button>
              <Button onClick={fit}>Fit</Button>
            </>
          )}
        </div>
      )}
      <div class={`steps ${form}`} ref={frame}>
        <div class="sheet">
          <ol style={{ zoom: form === "tree" ? String(zoom) : "1" }}>
            {steps.map((step, index) => (
              <StepView key={index} step={step} openLevels={openLevels} />
            ))}
          </ol>
        </div>
      </div>
      {closing.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
    </>
  );
}
