import { useEffect, useState } from "preact/hooks";

import type { Progress, Puzzle, Tiling } from "../protocol";
import { solver, Stopped } from "../workers/client";

export type Answer =
  | { kind: "count"; count: string }
  | { kind: "list"; tilings: Tiling[]; index: number; isWhole: boolean }
  | { kind: "random"; tiling: Tiling; seed: number }
  | { kind: "packing"; tiling: Tiling; value: number; bound: number }
  | { kind: "possible" }
  | { kind: "none"; message: string; svg: string | null }
  | { kind: "stopped" }
  | { kind: "error"; error: Error };

export type Question = "count" | "list" | "random" | "pack" | "check";

/** The latest question about a puzzle, and what has come of it. */
export interface Inquiry {
  question?: Question;
  answer?: Answer;
  isBusy: boolean;
  progress?: Progress;
}

export interface Answering extends Inquiry {
  ask: (question: Question) => void;
  /** Goes to another tiling of the list. */
  page: (index: number) => void;
}

export function tilingOf(answer?: Answer): Tiling | undefined {
  if (answer?.kind === "list") return answer.tilings[answer.index];
  return answer && "tiling" in answer ? answer.tiling : undefined;
}

/** Any change of the `puzzle` stops the work on it, and drops its answer. */
export function useAnswer(puzzle: Puzzle): Answering {
  const [state, set] = useState<Inquiry & { puzzle?: Puzzle }>({ isBusy: false });
  useEffect(() => () => solver.stop(), [puzzle]);
  const inquiry = state.puzzle === puzzle ? state : { isBusy: false };

  const run = (question: Question, work: () => Promise<Answer>, meanwhile?: Answer) => {
    set({ puzzle, question, answer: meanwhile, isBusy: true });
    solver.onProgress = (progress) => set((state) => ({ ...state, progress }));
    void work()
      .catch((error: Error): Answer =>
        error instanceof Stopped ? { kind: "stopped" } : { kind: "error", error },
      )
      .then((answer) => set({ puzzle, question, answer, isBusy: false }));
  };
  const page = (index: number) => {
    const list = inquiry.answer;
    if (list?.kind !== "list") return;
    if (index < list.tilings.length) return set({ ...state, answer: { ...list, index } });
    const next = async (): Promise<Answer> => {
      const tiling = await solver.ask("next", {});
      return tiling
        ? { ...list, tilings: [...list.tilings, tiling], index }
        : { ...list, isWhole: true };
    };
    run("list", next, list);
  };
  const ask = (question: Question) =>
    run(
      question,
      () => answer(question, puzzle),
      question === "random" && inquiry.answer?.kind === "random" ? inquiry.answer : undefined,
    );
  return { ...inquiry, ask, page };
}

async function answer(question: Question, puzzle: Puzzle): Promise<Answer> {
  const explain = async (): Promise<Answer> => ({
    kind: "none",
    ...(await solver.ask("explain", { puzzle })),
  });
  switch (question) {
    case "count": {
      const count = await solver.ask("count", { puzzle });
      return count === "0" ? explain() : { kind: "count", count };
    }
    case "list": {
      const tiling = await solver.ask("first", { puzzle });
      return tiling ? { kind: "list", tilings: [tiling], index: 0, isWhole: false } : explain();
    }
    case "random": {
      const seed = Math.floor(Math.random() * 2 ** 32);
      const tiling = await solver.ask("first", { puzzle, seed });
      return tiling ? { kind: "random", tiling, seed } : explain();
    }
    case "check":
      return (await solver.ask("first", { puzzle })) ? { kind: "possible" } : explain();
    case "pack":
      return { kind: "packing", ...(await solver.ask("pack", { puzzle: forPacking(puzzle) })) };
  }
}

/** A packing leaves cells empty in any case, and is only one. */
export const forPacking = (puzzle: Puzzle): Puzzle => ({
  ...puzzle,
  gaps: false,
  distinct: false,
  faultFree: false,
});
