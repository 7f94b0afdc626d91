// The address holds the question: `#v=1&view=solve&board=6x10&tiles=pentominoes:1&distinct=1`.
//
// A field that is left out is blank, and not that of the first example. So a link keeps its meaning
// when the examples change.

import { BLANK_GRID, BLANK_PUZZLE } from "./protocol";

const VERSION = "1";

export const BLANK_LESSON = { lesson: "backtrack", sample: "", input: "", step: "0" };
export type LessonQuestion = typeof BLANK_LESSON;

const BLANKS = { learn: BLANK_LESSON, solve: BLANK_PUZZLE, best: BLANK_GRID };
export type Questions = typeof BLANKS;
export type View = keyof Questions;
export const VIEWS = Object.keys(BLANKS) as View[];

export interface Link {
  view: View;
  language: string | null;
  /** At most that of the view. */
  questions: Partial<Questions>;
}

export function toAddress(view: View, language: string, question: Questions[View]): string {
  const fields = new URLSearchParams({ v: VERSION, view });
  const blank: Record<string, string | boolean> = BLANKS[view];
  for (const [name, value] of Object.entries(question)) {
    if (value !== blank[name]) fields.set(name, value === true ? "1" : String(value));
  }
  fields.set("lang", language);
  return `#${fields.toString().replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
}

/** `undefined` for a link that a later version has made. */
export function fromAddress(address: string): Link | undefined {
  const fields = new URLSearchParams(address.replace(/^#/, ""));
  if ((fields.get("v") ?? VERSION) !== VERSION) return undefined;
  const view = VIEWS.find((view) => view === fields.get("view")) ?? "learn";
  const question: Record<string, string | boolean> = { ...BLANKS[view] };
  const given = Object.keys(question).filter((name) => fields.has(name));
  for (const name of given) {
    const value = fields.get(name) ?? "";
    question[name] = typeof question[name] === "boolean" ? value === "1" : value;
  }
  const questions = given.length > 0 ? { [view]: question } : {};
  return { view, language: fields.get("lang"), questions };
}
