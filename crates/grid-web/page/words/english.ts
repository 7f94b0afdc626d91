import type { PathsStep, SearchStep, SweepStep } from "../protocol";

const many = (count: number | bigint, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${String(count) === "1" ? "" : "s"}`;

function ofBacktrack({ event, ghosts, tilings, choices }: SearchStep): string {
  switch (event) {
    case "wrongArea":
      return "The open cells are no multiple of 3, so tiles of three cells cannot cover them.";
    case "looked":
      return `This is the first open cell. Every tiling has exactly one tile on it, so trying the ${many(ghosts.length, "way")} here misses no tiling and counts none twice.`;
    case "placed":
      return `Lay tile ${choices.length}, and ask the same question about the cells that are left.`;
    case "tookBack":
      return "Every tiling with this tile has been counted, so take it back to make room for the next choice.";
    case "found":
      return `No cell is open: this is tiling ${tilings}. The order of the cells is fixed, so no other sequence of choices leads here.`;
    case "finished":
      return `Every choice has been tried, which gives ${many(tilings, "tiling")}.`;
    default:
      return "No tile fits on this cell, and later tiles would only leave it less room. So go back.";
  }
}

function ofWindow(step: SearchStep): string {
  switch (step.event) {
    case "looked":
      return `Each tile lies in exactly one window, so it is laid now or never. This window offers ${many(step.ghosts.length, "way")}.`;
    case "passed":
      return "The top left cell needs nothing, and no tile fits here, so the window slides on.";
    case "deadEnd":
      return "No later window holds this top left cell, and no tile here covers it. So go back.";
    case "leftOpen":
      return "The last window is done, but a cell at the edge is still open, so this is no tiling.";
    default:
      return ofBacktrack(step);
  }
}

function ofPaths({ event, sum, isBest, bestSum }: PathsStep): string {
  const verdict = isBest
    ? `Its sum, ${sum}, is the best so far.`
    : `Its sum, ${sum}, does not beat ${bestSum}.`;
  return {
    started: "Any cell may be the end of a tetromino, so a path starts from each in turn.",
    walked: `Step to a neighbour that is not on the path yet, which brings the sum to ${sum}.`,
    completed: `Four cells in a path make a tetromino. ${verdict}`,
    branched: `No path draws a T, since its middle cell has three neighbours. So step from the second cell again. ${verdict}`,
    finished: bestSum
      ? `Every tetromino has been tried, and the winner covers ${bestSum}.`
      : "No tetromino fits.",
  }[event];
}

function ofSweep({ event, tilings }: SweepStep, ways: bigint, total: bigint): string {
  return {
    placed: `A tile fits on the cell. That gives a new state, which takes over the ${many(ways, "way")} of the old one.`,
    passed: `The cell is covered already, so the state goes on as it is, with its ${many(ways, "way")}.`,
    merged: `Another state covers just the same cells, so both can be finished in the same ways. They merge: ${total - ways} + ${ways} = ${total}.`,
    deadEnd: `No tile fits on the cell, so this state is dropped, with its ${many(ways, "way")}.`,
    finished: `The sweep is past the last cell. It has counted ${many(BigInt(tilings), "tiling")} without visiting them one by one.`,
  }[event];
}

export const english = {
  language: "en",
  name: "English",
  views: { learn: "Learn", solve: "Solve", best: "Best placement" },
  undo: "Undo",
  redo: "Redo",
  dark: "Dark",
  stop: "Stop",
  working: "Working",
  refused: "That cannot be done:",
  crashed: "The solver could not be loaded, or has run out of memory:",
  laterLink: "This link was made by a later version of the page, so it has not been opened.",
  tooLongForLink: "This question is too long for the address. To share it, save its file.",
  footer:
    "Everything is worked out in your browser, and nothing is sent anywhere. The address holds your question.",
  commandLine: "The same in a terminal",
  files: "Files",
  saveSvg: "Save SVG",
  tileList: "List of tiles",
  turns: "Tiles may",
  turnsOptions: {
    "": "move as usual",
    free: "turn and flip",
    rotate: "only turn",
    fixed: "not turn",
  },
  site: ([row = 0, column = 0, layer = 0]: number[], hasLayer = false) =>
    `row ${row + 1}, column ${column + 1}${hasLayer ? `, layer ${layer + 1}` : ""}`,
  learn: {
    lesson: "Lesson",
    titles: {
      backtrack: "1. Backtracking",
      window: "2. A sliding window",
      paths: "3. The best tetromino",
      sweep: "4. The sweep",
    },
    ideas: {
      backtrack:
        "In how many ways can L-shaped tiles cover this board? Always cover the first open cell, in every way, and go back when you are stuck.",
      window:
        "The same count, by another route. Slide a 2×2 window over the board, and decide in each window which tile lies there, if any.",
      paths:
        "Which four joined cells have the largest sum? Walk every path of four cells. That draws every tetromino but one.",
      sweep:
        "Counting tilings one by one is hopeless on a large board. Keep all partial tilings at once, and merge those that cover the same cells.",
    },
    code: {
      backtrack: [
        "cover():",
        "  if no cell is open: return 1",
        "  cell = the first open cell",
        "  for each tile that fits on cell:",
        "    place(tile)",
        "    tilings += cover()",
        "    take_back(tile)",
        "  return tilings",
      ],
      window: [
        "slide(first):",
        "  for each window from first on:",
        "    for each tile that fits it:",
        "      place(tile)",
        "      tilings += slide(window + 1)",
        "      take_back(tile)",
        "    if its corner is open: return",
        "  if no cell is open: tilings += 1",
      ],
      paths: [
        "visit(cell):",
        "  add cell to the path",
        "  if it has 4 cells: keep the best",
        "  for each neighbour of cell:",
        "    visit(neighbour)",
        "  if the path has 3 cells:",
        "    visit(a neighbour of the 2nd)",
        "  take cell off the path",
      ],
      sweep: [
        "layer = {nothing covered: 1}",
        "for each open cell:",
        "  for state, ways in layer:",
        "    if state covers cell:",
        "      next[state] += ways",
        "    else for each tile that fits:",
        "      next[state + tile] += ways",
        "  layer = next",
        "return layer[all covered]",
      ],
    },
    ofBacktrack,
    ofWindow,
    ofPaths,
    ofSweep,
    method: "The method",
    stack: "The call stack",
    layers: "The states",
    before: "Before this cell",
    after: "After it",
    states: (count: number) => many(count, "state"),
    ways: (count: string) => many(BigInt(count), "way"),
    tilingsSoFar: "Tilings so far:",
    bestSoFar: "Best sum so far:",
    board: "The board",
    grid: "The grid",
    sample: "Example",
    samples: {
      "": "A small one",
      judge1: "The judge's sample 1",
      judge2: "The judge's sample 2",
      judge3: "The judge's sample 3",
      own: "Your own",
    },
    ownBoard: "Or type a board: . is open, # is blocked",
    ownGrid: "Or type rows of whole numbers",
    restart: "Restart",
    back: "Back",
    play: "Play",
    pause: "Pause",
    forward: "Step",
    skip: {
      backtrack: "Next tiling",
      window: "Next tiling",
      paths: "Next best",
      sweep: "Next merge",
    },
    speed: "Speed",
    perSecond: (steps: number) => `${steps.toLocaleString("en")}/s`,
    step: (number: number) => `Step ${number.toLocaleString("en")}`,
    cutShort: "The lesson ends here, though the method would go on.",
  },
  solve: {
    gallery: "Gallery",
    examples: {
      pentominoes: "Pentominoes",
      calendar: "Calendar",
      soma: "Soma cube",
      hexiamonds: "Hexiamonds",
      tetrahexes: "Tetrahexes",
      aztec: "Aztec diamond",
      torus: "Torus",
      chessboard: "Cut chessboard",
    },
    tool: "Tool",
    tools: { draw: "Block cells", optional: "Optional cells", lay: "Lay pieces" },
    toolHints: {
      draw: "Click or drag to block cells, and again to open them.",
      optional: "An optional cell may stay empty.",
      lay: "Pick a tile, and pick it again to turn it. Click a piece to lift it.",
    },
    keys: "The arrow keys move, and Space or Enter acts on the cell.",
    marks: { open: "open", optional: "optional", blocked: "blocked" },
    board: "Board",
    tiles: "Tiles",
    space: "Made of",
    spaces: { square: "squares", cube: "cubes", hex: "hexagons", triangle: "triangles" },
    size: "Size",
    wrap: "Joined edges",
    wraps: {
      "": "none",
      cylinder: "cylinder",
      torus: "torus",
      moebius: "Möbius band",
      klein: "Klein bottle",
    },
    distinct: "Turned and mirrored tilings count as one",
    gaps: "Any cell may stay empty",
    faultFree: "A tile crosses every grid line",
    drawTile: "Draw a tile",
    newTile: "New tile",
    useOnce: "Use it exactly once",
    addTile: "Add it",
    onlyTile: "Use it alone",
    clear: "Clear",
    dropTile: (name: string) => `Remove ${name}`,
    solid: "The solid. Drag it or use the arrow keys to turn it.",
    layer: (number: number) => `layer ${number}`,
    pullApart: "Pull apart",
    questions: {
      count: "Count",
      list: "Show tilings",
      random: "Random tiling",
      pack: "Pack",
      check: "Can it be finished?",
    },
    noQuestion: "Ask a question, or change the board and the tiles first.",
    states: (count: number) => many(count, "state"),
    counted: (isOne: boolean, isDistinct: boolean) =>
      `${isOne ? "tiling" : "tilings"}${isDistinct ? ", up to symmetry" : ""}`,
    listed: (number: number, all?: number) => `Tiling ${number}${all ? ` of ${all}` : ""}`,
    previous: "Previous",
    next: "Next",
    drawn: "Every tiling was as likely as this one.",
    packed: (value: number, bound: number) =>
      `These tiles cover ${many(value, "cell")}. ${value === bound ? "No packing covers more." : `In ten seconds it was only proved that none covers more than ${bound}.`}`,
    possible: "Yes, it can still be finished.",
    impossible: "It cannot be finished.",
    none: "There is no tiling.",
    colouring: "The colouring that shows it",
    stopped: "Stopped.",
    openBoard: "Open board",
    openTiles: "Open tiles",
    saveBoard: "Save board",
    saveTiles: "Save tiles",
    fileHint: "A board may be a drawing, a BurrTools file or an SVG that was saved here.",
    needsFiles: "Save the files that it names first.",
  },
  best: {
    idea: "Where does one tile cover the largest sum? Paste a table from a spreadsheet, or open a CSV file or an ESRI grid.",
    grid: "Grid",
    paste: "Rows of numbers. # or NA is a missing cell",
    tooLong: "The grid is too long to show here. Paste another to replace it",
    open: "Open grid",
    save: "Save grid",
    reading: "How to read it",
    header: "The first row names the columns",
    rowLabels: "The first column names the rows",
    digits: "Each character is a cell",
    plain: "Every field is a value",
    noData: "A value that means no data; '' is an empty cell",
    top: "Placements to rank",
    min: "Seek the smallest sum",
    disjoint: "No placement overlaps a better one",
    heatMap: "Heat map of the grid, with the ranked placements",
    closeUp: "The cells around the chosen placement",
    ranking: "Ranking",
    needsFile: "Save the grid first.",
  },
};
