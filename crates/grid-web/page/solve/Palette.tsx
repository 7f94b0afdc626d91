import { useState } from "preact/hooks";

import { keyOf, range } from "../geometry";
import { Toggle } from "../parts/controls";
import { Outlined, Shape } from "../parts/Shape";
import type { Edit, Lattice, Mark, Scene, Site } from "../protocol";
import { useWords } from "../words";
import { Board } from "./Board";
import { isDrawing, labelOf } from "./Pieces";

/** The tile that a click lays, and which way round. */
export interface Hand {
  tile: number;
  orientation: number;
}

interface Props {
  scene: Scene;
  hand?: Hand;
  onPick: (hand: Hand) => void;
  onEdit: (edit: Edit) => void;
}

/** The tiles of the puzzle. Picking the one that is in hand turns it. */
export function Palette({ scene, hand, onPick, onEdit }: Props) {
  const words = useWords().solve;
  const tiles = scene.tiles.map(({ name, colour, supply, isUsedUp, orientations }, tile) => {
    const label = labelOf(name, scene.tiles);
    const isHeld = hand?.tile === tile;
    const orientation = isHeld ? hand.orientation : 0;
    const pick = () =>
      onPick({ tile, orientation: isHeld ? (orientation + 1) % orientations.length : 0 });
    return (
      <button class="tile" aria-pressed={isHeld} disabled={isUsedUp} onClick={pick} title={name}>
        <Shape lattice={scene.lattice} sites={orientations[orientation] ?? []} colour={colour} />
        <span>
          {label === name || isDrawing(name) ? label : `${label} ${name}`}
          {supply && ` ×${supply}`}
        </span>
      </button>
    );
  });
  return (
    <>
      <div class="palette" role="group" aria-label={words.tiles}>
        {tiles}
      </div>
      {hand && scene.tiles.length > 1 && (
        <button onClick={() => onEdit({ kind: "dropTile", tile: hand.tile })}>
          {words.dropTile(scene.tiles[hand.tile]?.name ?? "")}
        </button>
      )}
      <details>
        <summary>{words.drawTile}</summary>
        <TileEditor key={scene.lattice} lattice={scene.lattice} onEdit={onEdit} />
      </details>
    </>
  );
}

/** The rows, columns and layers that a tile is drawn in. */
const FRAMES: Record<Lattice, Site> = {
  square: [6, 7, 1],
  cube: [4, 4, 3],
  hex: [6, 13, 1],
  triangle: [4, 11, 1],
};
const NEW_COLOUR = "#f4b860";

function TileEditor({ lattice, onEdit }: { lattice: Lattice; onEdit: (edit: Edit) => void }) {
  const words = useWords().solve;
  const [sites, setSites] = useState<Site[]>([]);
  const [isSingle, setIsSingle] = useState(true);
  const [cells] = useState(() => frame(lattice));
  const stroke = (stroked: Site[]) => {
    const keys = stroked.map(keyOf);
    const others = sites.filter((site) => !keys.includes(keyOf(site)));
    setSites(sites.some((site) => keyOf(site) === keys[0]) ? others : [...others, ...stroked]);
  };
  const add = (replacesAll: boolean) => onEdit({ kind: "addTile", sites, isSingle, replacesAll });
  return (
    <>
      <Board label={words.newTile} lattice={lattice} cells={cells} onStroke={stroke}>
        {(shape) => <Outlined polygons={sites.map(shape)} colour={NEW_COLOUR} />}
      </Board>
      <Toggle label={words.useOnce} value={isSingle} onChange={setIsSingle} />
      <div class="row">
        <button disabled={sites.length === 0} onClick={() => add(false)}>
          {words.addTile}
        </button>
        <button disabled={sites.length === 0} onClick={() => add(true)}>
          {words.onlyTile}
        </button>
        <button disabled={sites.length === 0} onClick={() => setSites([])}>
          {words.clear}
        </button>
      </div>
    </>
  );
}

function frame(lattice: Lattice): [Site, Mark][] {
  const [rows, columns, layers] = FRAMES[lattice];
  const sites = range(rows * columns * layers).map((index): Site => [
    Math.floor(index / columns) % rows,
    index % columns,
    Math.floor(index / columns / rows),
  ]);
  return sites
    .filter(([row, column]) => lattice !== "hex" || (row + column) % 2 === 0)
    .map((site) => [site, "open"]);
}
