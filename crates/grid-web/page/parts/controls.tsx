import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { useWords } from "../words";
import { Crashed } from "../workers/client";

/** A text area reports its text once the typing has paused for so many milliseconds. */
const PAUSE = 350;

interface Input<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** What has been typed into a field, until its `value` changes. */
function useDraft(value: string): [string, (draft: string) => void] {
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  return [draft, setDraft];
}

export function Field({ label, value, onChange, hint }: Input<string> & { hint?: string }) {
  const [draft, setDraft] = useDraft(value);
  return (
    <label class="field">
      {label}
      <input
        type="text"
        value={draft}
        placeholder={hint}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function TextArea({ label, value, onChange }: Input<string>) {
  const [draft, setDraft] = useDraft(value);
  const timer = useRef<number | undefined>(undefined);
  const type = (text: string) => {
    setDraft(text);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => onChange(text), PAUSE);
  };
  return (
    <label class="field">
      {label}
      <textarea
        rows={7}
        wrap="off"
        spellcheck={false}
        value={draft}
        onInput={(event) => type(event.currentTarget.value)}
      />
    </label>
  );
}

export function Toggle({ label, value, onChange }: Input<boolean>) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

export function Select({
  label,
  value,
  onChange,
  options,
}: Input<string> & { options: Record<string, string> }) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(options).map(([name, text]) => (
          <option value={name}>{text}</option>
        ))}
      </select>
    </label>
  );
}

export function Slider({
  label,
  value,
  onChange,
  most,
  reading,
}: Input<number> & { most: number; reading?: string }) {
  return (
    <label class="slider">
      {label}
      <input
        type="range"
        min={0}
        max={most}
        value={value}
        aria-valuetext={reading}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      {reading && <span aria-hidden="true">{reading}</span>}
    </label>
  );
}

/** Buttons of which one is pressed. */
export function Choices<Name extends string>({
  label,
  value,
  onChange,
  options,
}: Input<Name> & { options: Record<Name, string> }) {
  return (
    <div class="choices" role="group" aria-label={label}>
      {(Object.keys(options) as Name[]).map((name) => (
        <button aria-pressed={name === value} onClick={() => onChange(name)}>
          {options[name]}
        </button>
      ))}
    </div>
  );
}

export function OpenButton({ label, onOpen }: { label: string; onOpen: (file: File) => void }) {
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) onOpen(file);
    // The same file may be opened again.
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

export function Problem({ error }: { error?: Error }) {
  const words = useWords();
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      <strong>{error instanceof Crashed ? words.crashed : words.refused}</strong>{" "}
      <span lang="en">{error.message}</span>
    </p>
  );
}

export function Notes({ notes = [] }: { notes?: string[] }) {
  return (
    <>
      {notes.map((note) => (
        <p class="hint" lang="en">
          {note}
        </p>
      ))}
    </>
  );
}

export function CommandLine({ line, hint }: { line: string; hint?: string }) {
  const words = useWords();
  return (
    <Card title={words.commandLine}>
      <code class="command">{line}</code>
      {hint && <p class="hint">{hint}</p>}
    </Card>
  );
}
