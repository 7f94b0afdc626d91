import { flags } from "../parts/shell";
import type { Puzzle } from "../protocol";
import { forPacking, type Inquiry } from "./useAnswer";

export const BOARD_FILE = "board.txt";
export const TILE_FILE = "tiles.txt";

/** Whether `board` is a size or a name, and not a drawing. */
export const isSize = (board: string): boolean =>
  /^(\d+(x\d+){1,2}|[a-z]+:\d+)$/i.test(board.trim());

/** What asks the same in a terminal. */
export function commandLine(puzzle: Puzzle, { question = "count", answer }: Inquiry): string {
  const { board, tilesFile, ...rest } = question === "pack" ? forPacking(puzzle) : puzzle;
  const command = { count: "count", check: "count", list: "show", random: "show", pack: "pack" }[
    question
  ];
  const listed = answer?.kind === "list" ? answer.index + 1 : 0;
  const settings = {
    tilesFile: tilesFile && TILE_FILE,
    ...rest,
    limit: question === "check" ? "1" : listed > 1 ? String(listed) : "",
    random: question === "random",
    seed: answer?.kind === "random" ? String(answer.seed) : "",
    timeLimit: question === "pack" ? "10s" : "",
  };
  return [
    "boardcover",
    command,
    isSize(board) ? board.trim() : BOARD_FILE,
    ...flags(settings),
  ].join(" ");
}
