import { toAddress } from "../address";
import { Card, OpenButton } from "../parts/controls";
import { checkSize, isPicture, openPicture, readText, save, savePicture } from "../parts/files";
import type { Puzzle, Scene, Tiling, Upload } from "../protocol";
import { useWords } from "../words";
import { editor } from "../workers/client";
import { BOARD_FILE, TILE_FILE } from "./command";

interface Props {
  puzzle: Puzzle;
  scene?: Scene;
  tiling?: Tiling;
  /** Takes the puzzle that some work gives, or shows why it gives none. */
  attempt: (work: (puzzle: Puzzle) => Promise<Puzzle | void>) => void;
}

export function Files({ puzzle, scene, tiling, attempt }: Props) {
  const words = useWords();
  const open = (kind: "board" | "tiles") => (file: File) =>
    attempt(async (puzzle) =>
      isPicture(file)
        ? openPicture(file)
        : editor.ask("open", { puzzle, upload: await upload(kind, file) }),
    );
  const saveSvg = async () => {
    const svg = tiling?.svg ?? (await editor.ask("picture", { puzzle }));
    savePicture("tiling.svg", svg, toAddress("solve", words.language, puzzle));
  };
  return (
    <Card title={words.files}>
      <div class="row">
        <OpenButton label={words.solve.openBoard} onOpen={open("board")} />
        <OpenButton label={words.solve.openTiles} onOpen={open("tiles")} />
      </div>
      <div class="row">
        <button disabled={!scene} onClick={() => scene && save(BOARD_FILE, scene.boardFile)}>
          {words.solve.saveBoard}
        </button>
        <button
          disabled={!scene}
          onClick={() => scene && save(TILE_FILE, puzzle.tilesFile || scene.tileFile)}
        >
          {words.solve.saveTiles}
        </button>
        <button disabled={!scene} onClick={() => attempt(saveSvg)}>
          {words.saveSvg}
        </button>
      </div>
      <p class="hint">{words.solve.fileHint}</p>
    </Card>
  );
}

async function upload(kind: "board" | "tiles", file: File): Promise<Upload> {
  if (!/\.xmpuzzle(\.gz)?$/i.test(file.name)) return { kind, text: await readText(file) };
  checkSize(file);
  return { kind: "burrTools", bytes: [...new Uint8Array(await file.arrayBuffer())] };
}
