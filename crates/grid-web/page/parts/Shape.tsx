import { area, boxAround, outline, type Point, shaper, viewBox } from "../geometry";
import type { Lattice, Site } from "../protocol";
import { cubeFaces } from "./cubes";

/** Some cells as one piece, inside an SVG. */
export function Outlined({
  polygons,
  colour,
  kind = "piece",
}: {
  polygons: Point[][];
  colour?: string;
  kind?: string;
}) {
  return (
    <g class={kind}>
      <path class="inside" d={area(polygons)} fill={colour} />
      <path class="edge" d={outline(polygons)} />
    </g>
  );
}

/** A small picture of a tile. */
export function Shape({
  lattice,
  sites,
  colour,
}: {
  lattice: Lattice;
  sites: Site[];
  colour: string;
}) {
  const faces = lattice === "cube" ? cubeFaces([{ name: "", colour, sites }]) : undefined;
  const polygons = faces?.map((face) => face.corners) ?? sites.map(shaper(lattice, sites));
  return (
    <svg class="shape" viewBox={viewBox(boxAround(polygons, 0.2))} aria-hidden="true">
      {faces?.map((face) => <path class="face" d={area([face.corners])} fill={face.colour} />) ?? (
        <Outlined polygons={polygons} colour={colour} />
      )}
    </svg>
  );
}
