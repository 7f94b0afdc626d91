import { useMemo } from "preact/hooks";

import { boxAround, centre, distance, keyOf, least, type Shaper, square } from "../geometry";
import { useReply } from "../hooks";
import { Outlined } from "../parts/Shape";
import type { Edit, Piece, Puzzle, Scene, Site } from "../protocol";
import { useWords } from "../words";
import { editor } from "../workers/client";
import { Board } from "./Board";
import { captions } from "./gallery";
import type { Hand } from "./Palette";
import { Joins, labelsOf, Pieces } from "./Pieces";
import { Solid } from "./Solid";

export type Tool = "draw" | "optional" | "lay";

const BARE_COLOUR = "#d9d4c7";
/** More cubes turn too slowly. */
const MOST_CUBES = 2000;

interface Props {
  puzzle: Puzzle;
  scene: Scene;
  /** Those of an answer, or else the user's own. */
  pieces: Piece[];
  tool: Tool;
  hand: Hand;
  onEdit: (edit: Edit) => void;
}

/** The board with its pieces, and what a stroke on it means. */
export function Stage({ puzzle, scene, pieces, tool, hand, onEdit }: Props) {
  const { solve: words, language } = useWords();
  const placements = useReply(
    async () => (tool === "lay" ? editor.ask("placements", { puzzle, ...hand }) : []),
    [puzzle, tool, hand],
  );
  const isSolid = scene.lattice === "cube";
  const areCut = isSolid || puzzle.wrap !== "";
  const labels = useMemo(() => labelsOf(pieces, scene.tiles, areCut), [pieces, scene, areCut]);
  const held = scene.tiles[hand.tile];
  const has = (sites: Site[], site: Site) => sites.some((other) => keyOf(other) === keyOf(site));

  /** Of the ways to cover `site` with the tile in hand, the one that has it nearest its middle. */
  const placementOver = (site: Site) => {
    const over = held?.isUsedUp ? [] : (placements.reply ?? []).filter((sites) => has(sites, site));
    return least(over, (sites) => distance(centre(sites.flatMap(square)), centre(square(site))));
  };
  const stroke = (sites: Site[]) => {
    const [first, last] = [sites[0], sites.at(-1)];
    if (!first || !last) return;
    if (tool !== "lay") {
      const mark = tool === "draw" ? "blocked" : "optional";
      const isSo = scene.cells.some(([site, its]) => its === mark && keyOf(site) === keyOf(first));
      return onEdit({ kind: "paint", sites, mark: isSo ? "open" : mark });
    }
    if (scene.pieces.some((piece) => has(piece.sites, first)))
      return onEdit({ kind: "lift", sites });
    const placement = placementOver(last);
    if (placement) onEdit({ kind: "lay", tile: hand.tile, sites: placement });
  };

  const written = useMemo(
    () =>
      captions(
        puzzle,
        scene.cells.map(([site]) => site),
        language,
      ),
    [scene, language],
  );
  const open = useMemo(
    () => scene.cells.filter(([, mark]) => mark !== "blocked").map(([site]) => site),
    [scene],
  );
  return (
    <div class="stage" aria-busy={placements.isBusy}>
      <Board label={words.board} lattice={scene.lattice} cells={scene.cells} onStroke={stroke}>
        {(shape, pointed) => {
          const ghost = pointed && placementOver(pointed);
          return (
            <>
              {puzzle.wrap && (
                <Joins
                  wrap={puzzle.wrap}
                  box={boxAround(
                    scene.cells.map(([site]) => shape(site)),
                    0,
                  )}
                />
              )}
              {isSolid &&
                scene.cells.map(
                  ([site]) => site[0] + site[1] === 0 && <LayerNumber site={site} shape={shape} />,
                )}
              {written.map(([site, text]) => (
                <text class="caption" x={centre(shape(site))[0]} y={centre(shape(site))[1]}>
                  {text}
                </text>
              ))}
              <Pieces pieces={pieces} labels={labels} shape={shape} areCut={areCut} />
              {ghost && <Outlined kind="ghost" polygons={ghost.map(shape)} colour={held?.colour} />}
            </>
          );
        }}
      </Board>
      {isSolid && open.length <= MOST_CUBES && (
        <Solid
          pieces={pieces.length > 0 ? pieces : [{ name: "", colour: BARE_COLOUR, sites: open }]}
          labels={labels}
        />
      )}
    </div>
  );
}

/** It stands above the first `site` of its layer. */
function LayerNumber({ site, shape }: { site: Site; shape: Shaper }) {
  const [x, y] = centre(shape(site));
  return (
    <text class="axis layer" x={x - 0.5} y={y - 0.7}>
      {useWords().solve.layer(site[2] + 1)}
    </text>
  );
}
