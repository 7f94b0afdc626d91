import { useEffect, useState } from "preact/hooks";

import { Stopped } from "./workers/client";

const MOST_UNDONE = 200;

/** A value, and the ways to change it and to take a change back. */
export interface History<Value> {
  value: Value;
  change: (fields: Partial<Value>) => void;
  /** A change that is not worth undoing. */
  amend: (fields: Partial<Value>) => void;
  undo?: () => void;
  redo?: () => void;
}

export function useHistory<Value extends object>(first: Value): History<Value> {
  const [{ values, index }, set] = useState({ values: [first], index: 0 });
  const move = (index: number) => (index in values ? () => set({ values, index }) : undefined);
  return {
    value: values[index] ?? first,
    change: (fields) =>
      set(({ values, index }) => {
        const kept = values.slice(0, index + 1).slice(-MOST_UNDONE);
        return { values: [...kept, { ...first, ...values[index], ...fields }], index: kept.length };
      }),
    amend: (fields) =>
      set(({ values, index }) => ({
        values: values.with(index, { ...first, ...values[index], ...fields }),
        index,
      })),
    undo: move(index - 1),
    redo: move(index + 1),
  };
}

/** The reply to the latest request that had one, and the error of the latest if it had none. */
export interface Replied<Reply> {
  reply?: Reply;
  error?: Error;
  isBusy: boolean;
}

/** Asks again whenever one of the `inputs` changes. */
export function useReply<Reply>(ask: () => Promise<Reply>, inputs: unknown[]): Replied<Reply> {
  const [state, set] = useState<{ reply?: Reply; error?: Error; inputs?: unknown[] }>({});
  useEffect(() => {
    let isLatest = true;
    ask().then(
      (reply) => isLatest && set({ reply, inputs }),
      (error: Error) =>
        isLatest &&
        set(({ reply }) => ({
          reply,
          inputs,
          error: error instanceof Stopped ? undefined : error,
        })),
    );
    return () => (isLatest = false);
  }, inputs);
  return { ...state, isBusy: inputs.some((input, index) => input !== state.inputs?.[index]) };
}
