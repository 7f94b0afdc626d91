// The requests and replies of the two WebAssembly modules. `src/` has the same types in Rust.

/** A row and a column, from 0. */
export type Place = [number, number];
/** A row, a column and a layer. A triangle points up if the first two have an even sum. */
export type Site = [number, number, number];

export const LESSONS = ["backtrack", "window", "paths", "sweep"] as const;
export type Lesson = (typeof LESSONS)[number];

export interface StepsRequest {
  lesson: Lesson;
  input: string;
  board: number;
  start: { at: number } | { goalAfter: number };
}

export interface Page {
  cells: string[][];
  first: number;
  steps: Step[];
  isLast: boolean;
}

export type Step = SearchStep | SweepStep | PathsStep;

export interface Choice {
  at: Place;
  shape: number;
  cells: Place[];
}

export interface SearchStep {
  kind: "search";
  event:
    | "wrongArea"
    | "looked"
    | "deadEnd"
    | "passed"
    | "placed"
    | "tookBack"
    | "found"
    | "leftOpen"
    | "finished";
  at: Place | null;
  ghosts: Choice[];
  choices: Choice[];
  tilings: number;
}

export interface States {
  total: number;
  shown: { cells: Place[]; ways: string; isCurrent: boolean }[];
}

export interface SweepStep {
  kind: "sweep";
  event: "placed" | "passed" | "merged" | "deadEnd" | "finished";
  at: Place;
  tile: Place[];
  layer: States;
  next: States;
  tilings: string;
}

export interface PathsStep {
  kind: "paths";
  event: "started" | "walked" | "completed" | "branched" | "finished";
  path: Place[];
  sum: string;
  best: Place[];
  bestSum: string | null;
  isBest: boolean;
}

/** Each field is the argument of `boardcover` with that name, or the text of its file. */
export const BLANK_PUZZLE = {
  board: "",
  lattice: "",
  wrap: "",
  gaps: false,
  placed: false,
  tiles: "",
  tilesFile: "",
  without: "",
  turns: "",
  distinct: false,
  faultFree: false,
};
export type Puzzle = typeof BLANK_PUZZLE;

/** The same for `tetromino best`. */
export const BLANK_GRID = {
  grid: "",
  header: false,
  rowLabels: false,
  digits: false,
  plain: false,
  noData: "",
  tiles: "",
  turns: "",
  top: "1",
  min: false,
  disjoint: false,
};
export type GridQuestion = typeof BLANK_GRID;

export type Lattice = "square" | "cube" | "hex" | "triangle";
export type Mark = "open" | "optional" | "blocked";

export interface Piece {
  name: string;
  colour: string;
  sites: Site[];
}

export interface Stock {
  name: string;
  colour: string;
  supply: string | null;
  isUsedUp: boolean;
  orientations: Site[][];
}

export interface Scene {
  lattice: Lattice;
  cells: [Site, Mark][];
  pieces: Piece[];
  tiles: Stock[];
  boardFile: string;
  tileFile: string;
  notes: string[];
}

export interface Tiling {
  pieces: Piece[];
  svg: string;
}

export interface Ranking {
  columns: number;
  values: (number | null)[];
  placements: { sum: string; name: string; cells: Place[] }[];
  svg: string;
  notes: string[];
}

export type Edit =
  | { kind: "paint"; sites: Site[]; mark: Mark }
  | { kind: "lay"; tile: number; sites: Site[] }
  | { kind: "lift"; sites: Site[] }
  | { kind: "addTile"; sites: Site[]; isSingle: boolean; replacesAll: boolean }
  | { kind: "dropTile"; tile: number };

export type Upload =
  { kind: "board" | "tiles"; text: string } | { kind: "burrTools"; bytes: number[] };

/** What each request has besides its name, and its reply. */
export interface Asks {
  scene: [{ puzzle: Puzzle }, Scene];
  placements: [{ puzzle: Puzzle; tile: number; orientation: number }, Site[][]];
  edit: [{ puzzle: Puzzle; edit: Edit }, Puzzle];
  open: [{ puzzle: Puzzle; upload: Upload }, Puzzle];
  picture: [{ puzzle: Puzzle }, string];
  count: [{ puzzle: Puzzle }, string];
  first: [{ puzzle: Puzzle; seed?: number }, Tiling | null];
  next: [object, Tiling | null];
  explain: [{ puzzle: Puzzle }, { message: string; svg: string | null }];
  pack: [{ puzzle: Puzzle }, { value: number; bound: number; tiling: Tiling }];
  best: [{ question: GridQuestion }, Ranking];
}

export interface Progress {
  done: number;
  total: number;
  states: number;
}

/** What a worker sends. Its replies come in the order of the requests. */
export type Message =
  { reply: string } | { refusal: string } | { crash: string } | { progress: Progress };
