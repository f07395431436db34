/** Small parts that several views share. */

import type { ButtonHTMLAttributes, JSX } from "preact";

/** The names whose values hold. */
export function classes(names: Record<string, unknown>): string {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick"> & { onClick(): void; isOff?: boolean };

/** One that is off can keep the keyboard's focus, which a disabled one would lose. */
export function Button({ onClick, isOff, ...rest }: ButtonProps): JSX.Element {
  return <button {...rest} type="button" aria-disabled={isOff} onClick={() => isOff || onClick()} />;
}

/** As properties, browsers read these in different ways. */
function takeAsTyped(field: HTMLElement | null): void {
  for (const name of ["autocorrect", "autocapitalize", "autocomplete"]) field?.setAttribute(name, "off");
  field?.setAttribute("spellcheck", "false");
}

interface FieldProps {
  id: string;
  label: string;
  /** What stands for the label on the screen, if that is shorter. */
  prompt?: string;
  value: string;
  /** What is wrong with the value. */
  fault?: string;
  onInput(value: string): void;
  onKeyDown?(event: KeyboardEvent): void;
}

const MAX_ROWS = 6;

export function CodeField({ id, label, prompt, value, fault, onInput, onKeyDown }: FieldProps): JSX.Element {
  return (
    <div class="field">
      <label for={id}>{prompt ?? label}</label>
      <textarea
        id={id}
        ref={takeAsTyped}
        rows={Math.max(2, value.split("\n", MAX_ROWS).length)}
        value={value}
        aria-label={prompt && label}
        aria-invalid={fault !== undefined}
        aria-describedby={`${id}-fault`}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <p id={`${id}-fault`} class="error" aria-live="polite">
        {fault}
      </p>
    </div>
  );
}

interface StepperProps {
  count: number;
  /** From 0. */
  current: number;
  onChange(current: number): void;
}

export function Stepper({ count, current, onChange }: StepperProps): JSX.Element {
  return (
    <div class="stepper">
      <Button onClick={() => onChange(current - 1)} isOff={current <= 0}>
        Back
      </Button>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={count - 1}
        value={current}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <Button onClick={() => onChange(current + 1)} isOff={current >= count - 1}>
        Forward
      </Button>
    </div>
  );
}
