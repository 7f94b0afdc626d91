import type { ComponentChildren } from "preact";

import { area, siteOf, square } from "../geometry";
import { Outlined } from "../parts/Shape";
import type { Place } from "../protocol";

const LARGEST_CELL = 84;
const AXIS = 0.5;

interface Props {
  cells: string[][];
  /** Without one it is a small picture, which has no axes. */
  label?: string;
  children?: ComponentChildren;
}

/** The board or the grid of a lesson. Its numbers stand above what lies on it. */
export function Sheet({ cells, label, children }: Props) {
  const [rows, columns] = [cells.length, cells[0]?.length ?? 0];
  const all = cells.flatMap((texts, row) => texts.map((text, column) => ({ text, row, column })));
  const margin = label ? AXIS : 0.1;
  const size = label && { maxWidth: `${(columns + AXIS) * LARGEST_CELL}px` };
  return (
    <svg
      class={label ? "board" : "miniature"}
      viewBox={`${-margin} ${-margin} ${columns + margin + 0.1} ${rows + margin + 0.1}`}
      style={size}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {all.map(({ text, row, column }) => (
        <path
          class={text === "#" ? "cell black" : "cell open"}
          d={area([square([row, column, 0])])}
        />
      ))}
      {children}
      {all.map(
        ({ text, row, column }) =>
          !".#".includes(text) && (
            <text
              x={column + 0.5}
              y={row + 0.5}
              style={{ fontSize: `${Math.min(0.4, 1.4 / text.length)}px` }}
            >
              {text}
            </text>
          ),
      )}
      {label &&
        cells.map((_, row) => (
          <text class="axis" x={-AXIS / 2} y={row + 0.5}>
            {row + 1}
          </text>
        ))}
      {label &&
        cells[0]?.map((_, column) => (
          <text class="axis" x={column + 0.5} y={-AXIS / 2}>
            {column + 1}
          </text>
        ))}
    </svg>
  );
}

export function Patch({ cells, colour, kind }: { cells: Place[]; colour?: string; kind?: string }) {
  return <Outlined polygons={cells.map(siteOf).map(square)} colour={colour} kind={kind} />;
}

/** A frame round the cell or the window that a method looks at. */
export function Focus({
  at: [row, column],
  side = 1,
  isDead,
}: {
  at: Place;
  side?: number;
  isDead: boolean;
}) {
  return (
    <g class={isDead ? "focus dead" : "focus"}>
      <rect x={column + 0.04} y={row + 0.04} width={side - 0.08} height={side - 0.08} rx={0.1} />
      {isDead && <path d={`M${column + 0.3} ${row + 0.3}l.4 .4m0 -.4l-.4 .4`} />}
    </g>
  );
}

/** The colours of the four orientations of the L. */
export const COLOURS = ["#f4b860", "#7fb7de", "#93cf9b", "#bca3de"];
