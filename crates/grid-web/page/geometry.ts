// Where the cells of each lattice lie in a picture. A square has a side of 1.

import type { Lattice, Place, Site } from "./protocol";

export type Point = [x: number, y: number];
/** The corners of a cell. */
export type Shaper = (site: Site) => Point[];

const ROOT_3 = Math.sqrt(3);
const TRIANGLE_SIDE = 1.4;
const GAP_BETWEEN_LAYERS = 0.6;

export const keyOf = (site: readonly number[]): string => site.join();
export const siteOf = ([row, column]: Place): Site => [row, column, 0];
export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const square: Shaper = ([y, x]) => [
  [x, y],
  [x + 1, y],
  [x + 1, y + 1],
  [x, y + 1],
];

const hexagon: Shaper = ([row, column]) =>
  range(6).map((corner) => [
    column / 2 + Math.sin((corner * Math.PI) / 3) / ROOT_3,
    (row * ROOT_3) / 2 + Math.cos((corner * Math.PI) / 3) / ROOT_3,
  ]);

const triangle: Shaper = ([row, column]) => {
  const [tip, base] = (row + column) % 2 === 0 ? [row, row + 1] : [row + 1, row];
  const corners: Point[] = [
    [column, tip],
    [column + 1, base],
    [column - 1, base],
  ];
  return corners.map(([x, y]) => [(x * TRIANGLE_SIDE) / 2, (y * TRIANGLE_SIDE * ROOT_3) / 2]);
};

/** For a drawing of `sites`. The layers of a solid stand side by side, in rows. */
export function shaper(lattice: Lattice, sites: Site[]): Shaper {
  if (lattice !== "cube") return { square, hex: hexagon, triangle }[lattice];
  const extent = (axis: 0 | 1 | 2) =>
    sites.reduce((most, site) => Math.max(most, site[axis] + 1), 1);
  const [height, width] = [extent(0) + GAP_BETWEEN_LAYERS, extent(1) + GAP_BETWEEN_LAYERS];
  const across = Math.ceil(Math.sqrt((2 * extent(2) * height) / width));
  return ([row, column, layer]) =>
    square([row + Math.floor(layer / across) * height, column + (layer % across) * width, 0]);
}

export function centre(points: Point[]): Point {
  const mean = (axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** The item that has the lowest `cost`. */
export function least<Item>(items: Item[], cost: (item: Item) => number): Item | undefined {
  let best: { item: Item; cost: number } | undefined;
  for (const item of items) {
    const its = cost(item);
    if (its < (best?.cost ?? Infinity)) best = { item, cost: its };
  }
  return best?.item;
}

export const distance = (one: Point, other: Point): number =>
  Math.hypot(one[0] - other[0], one[1] - other[1]);

// Adding 0 turns -0 into 0.
const text = (point: Point): string => point.map((it) => Math.round(it * 1000) / 1000 + 0).join();

/** An SVG path that fills the `polygons`. */
export function area(polygons: Point[][]): string {
  return polygons.map((corners) => `M${corners.map(text).join("L")}Z`).join("");
}

/** An SVG path of the sides that only one of the `polygons` has. */
export function outline(polygons: Point[][]): string {
  const sides = new Set<string>();
  for (const corners of polygons.map((corners) => corners.map(text))) {
    corners.forEach((corner, index) => {
      const side = `M${[corner, corners.at(index - 1)].sort().join("L")}`;
      if (!sides.delete(side)) sides.add(side);
    });
  }
  return [...sides].join("");
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function boxAround(polygons: Point[][], margin: number): Box {
  const points = polygons.flat();
  const lowest = (of: (point: Point) => number) => of(least(points, of) ?? [0, 0]) - margin;
  const [left, top] = [lowest(([x]) => x), lowest(([, y]) => y)];
  return { left, top, width: -lowest(([x]) => -x) - left, height: -lowest(([, y]) => -y) - top };
}

export const viewBox = ({ left, top, width, height }: Box): string =>
  `${left} ${top} ${width} ${height}`;
