import { useMemo } from "preact/hooks";

import { type Box, range, siteOf, square, viewBox } from "../geometry";
import { Outlined } from "../parts/Shape";
import type { Ranking } from "../protocol";

/** A frame of more columns or rows has no room for numbers. */
export const WIDEST_WITH_NUMBERS = 24;
const LARGEST_CELL = 72;
const COLD = [255, 248, 230];
const HOT = [238, 126, 52];
const MISSING = [120, 126, 135];

/** A pixel for each cell. */
function image({ columns, values }: Ranking): string {
  const numbers = values.filter((value) => value !== null);
  const lowest = numbers.reduce((one, other) => Math.min(one, other));
  const highest = numbers.reduce((one, other) => Math.max(one, other));
  const pixels = new ImageData(columns, values.length / columns);
  values.forEach((value, index) => {
    const heat = ((value ?? 0) - lowest) / (highest - lowest || 1);
    const colour =
      value === null
        ? MISSING
        : COLD.map((cold, channel) => cold + heat * ((HOT[channel] ?? 0) - cold));
    pixels.data.set([...colour, 255], 4 * index);
  });
  const canvas = Object.assign(document.createElement("canvas"), {
    width: pixels.width,
    height: pixels.height,
  });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}

export function useImage(ranking: Ranking): string {
  return useMemo(() => image(ranking), [ranking]);
}

interface Props {
  label: string;
  ranking: Ranking;
  image: string;
  frame: Box;
  /** The index of the placement that stands out. */
  chosen: number;
}

/** The cells within a frame, under the placements of a ranking. */
export function HeatMap({
  label,
  ranking: { columns, values, placements },
  image,
  frame,
  chosen,
}: Props) {
  const hasNumbers = Math.max(frame.width, frame.height) <= WIDEST_WITH_NUMBERS;
  const numbers = range(hasNumbers ? frame.width * frame.height : 0).map((index) => {
    const [row, column] = [
      frame.top + Math.floor(index / frame.width),
      frame.left + (index % frame.width),
    ];
    const value = values[row * columns + column] ?? null;
    const text =
      value === null ? "" : String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
    return (
      <text
        x={column + 0.5}
        y={row + 0.5}
        style={{ fontSize: `${Math.min(0.36, 1.4 / text.length)}px` }}
      >
        {text}
      </text>
    );
  });
  const outlines = placements.map(({ cells }, index) => (
    <Outlined
      kind={index === chosen ? "ranked chosen" : "ranked"}
      polygons={cells.map(siteOf).map(square)}
    />
  ));
  return (
    <svg
      class="board heat"
      viewBox={viewBox(frame)}
      style={{ maxWidth: `${frame.width * LARGEST_CELL}px` }}
      role="img"
      aria-label={label}
    >
      <image href={image} width={columns} height={values.length / columns} />
      {outlines.toSpliced(chosen, 1)}
      {outlines[chosen]}
      {numbers}
    </svg>
  );
}
