import { useMemo } from "preact/hooks";

import { type Box, centre, distance, least, type Shaper } from "../geometry";
import { Outlined } from "../parts/Shape";
import type { Piece, Stock } from "../protocol";

const LONGEST_LABEL = 3;
const MOST_LABELLED = 300;

/** A tile's name if that fits on a cell, and else its number. */
export function labelOf(name: string, tiles: Stock[]): string {
  const fits = name.length <= LONGEST_LABEL && !isDrawing(name);
  return fits ? name : String(tiles.findIndex((tile) => tile.name === name) + 1);
}

export const isDrawing = (name: string): boolean => /^[#.^v/| ]+$/.test(name);

/** What tells the pieces apart besides their colours. Those that `areCut` into parts need one each. */
export function labelsOf(pieces: Piece[], tiles: Stock[], areCut: boolean): string[] {
  const names = pieces.map((piece) => piece.name);
  if (pieces.length > MOST_LABELLED || (tiles.length === 1 && !areCut)) return [];
  if (areCut && new Set(names).size < names.length) return names.map((_, index) => `${index + 1}`);
  return names.map((name) => labelOf(name, tiles));
}

interface Props {
  pieces: Piece[];
  labels: string[];
  shape: Shaper;
  areCut: boolean;
}

export function Pieces({ pieces, labels, shape, areCut }: Props) {
  const draw = ({ name, colour, sites }: Piece, index: number) => {
    const centres = sites.map(shape).map(centre);
    const middle = least(centres, (point) => distance(point, centre(centres)));
    const labelled = labels[index] ? centres.filter((point) => areCut || point === middle) : [];
    return (
      <g data-piece={name}>
        <Outlined polygons={sites.map(shape)} colour={colour} />
        {labelled.map(([x, y]) => (
          <text x={x} y={y}>
            {labels[index]}
          </text>
        ))}
      </g>
    );
  };
  // The board is drawn again at every move of the pointer.
  return useMemo(() => <g>{pieces.map(draw)}</g>, [pieces, labels, shape, areCut]);
}

/** Arrows on the edges that are joined. They point the same way once the edges meet. */
export function Joins({ wrap, box: { width, height } }: { wrap: string; box: Box }) {
  const isTwisted = wrap === "moebius" || wrap === "klein";
  const upright = (x: number, isUp: boolean) =>
    `M${x} 0V${height}M${x - 0.13} ${height / 2}l.13 ${isUp ? -0.25 : 0.25}l.13 ${isUp ? 0.25 : -0.25}`;
  const level = (y: number) =>
    `M0 ${y}H${width}` +
    [-0.2, 0.05].map((x) => `M${width / 2 + x} ${y - 0.13}l.25 .13l-.25 .13`).join("");
  const rows = wrap === "torus" || wrap === "klein" ? level(-0.18) + level(height + 0.18) : "";
  return <path class="joins" d={upright(-0.18, false) + upright(width + 0.18, isTwisted) + rows} />;
}
