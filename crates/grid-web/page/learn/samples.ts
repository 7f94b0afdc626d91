import boards from "../../../../testdata/boardcover/samples/1.in?raw";
import firstGrid from "../../../../testdata/tetromino/samples/1.in?raw";
import secondGrid from "../../../../testdata/tetromino/samples/2.in?raw";
import thirdGrid from "../../../../testdata/tetromino/samples/3.in?raw";
import type { Lesson } from "../protocol";

/** The text of a file, and which of its boards is meant. */
export interface Sample {
  input: string;
  board: number;
}

const BOARDS: Record<string, Sample> = {
  "": { input: "......\n".repeat(4), board: 0 },
  judge1: { input: boards, board: 0 },
  judge2: { input: boards, board: 1 },
  judge3: { input: boards, board: 2 },
};

const GRIDS: Record<string, Sample> = {
  "": { input: "2 8 3 1\n7 9 6 2\n1 4 2 5\n", board: 0 },
  judge1: { input: firstGrid, board: 0 },
  judge2: { input: secondGrid, board: 0 },
  judge3: { input: thirdGrid, board: 0 },
};

export function samplesOf(lesson: Lesson): Map<string, Sample> {
  return new Map(Object.entries(lesson === "paths" ? GRIDS : BOARDS));
}
