import calendarTiles from "../../../../docs/examples/calendar.tiles?raw";
import calendar from "../../../../docs/examples/calendar.txt?raw";
import { BLANK_PUZZLE, type Puzzle, type Site } from "../protocol";

const puzzle = (fields: Partial<Puzzle>): Puzzle => ({ ...BLANK_PUZZLE, ...fields });

export const GALLERY = {
  pentominoes: puzzle({ board: "6x10", tiles: "pentominoes:1", distinct: true }),
  calendar: puzzle({ board: calendar, tilesFile: calendarTiles }),
  soma: puzzle({ board: "3x3x3", tiles: "soma", distinct: true }),
  hexiamonds: puzzle({ board: "6x6", lattice: "triangle", tiles: "hexiamonds:1", distinct: true }),
  tetrahexes: puzzle({ board: "4x7", lattice: "hex", tiles: "tetrahexes:1", distinct: true }),
  aztec: puzzle({ board: "aztec:16", tiles: "dominoes" }),
  torus: puzzle({ board: "6x6", wrap: "torus", tiles: "L3" }),
  chessboard: puzzle({ board: `#.......\n${"........\n".repeat(6)}.......#\n`, tiles: "dominoes" }),
};

/** What a change of space starts from. */
export const SPACES = {
  square: puzzle({ board: "6x6", tiles: "L3" }),
  cube: puzzle({ board: "2x3x3", tiles: "L3" }),
  hex: puzzle({ board: "triangle:6", lattice: "hex", tiles: "trihexes" }),
  triangle: puzzle({ board: "hexagon:3", lattice: "triangle", tiles: "any2" }),
};

/** With the calendar's tiles on a board of its size, the month or the day that a cell stands for. */
export function captions(puzzle: Puzzle, sites: Site[], language: string): [Site, string][] {
  if (puzzle.tilesFile !== calendarTiles || sites.at(-1)?.join() !== "6,6,0") return [];
  return sites.flatMap((site): [Site, string][] => {
    const [row, column] = site;
    const day = 7 * (row - 2) + column + 1;
    if (row >= 2) return day <= 31 ? [[site, String(day)]] : [];
    const month = new Date(2000, 6 * row + column).toLocaleString(language, { month: "short" });
    return column < 6 ? [[site, month]] : [];
  });
}
