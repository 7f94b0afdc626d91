// Projects pieces of cubes onto the screen.

import { keyOf, type Point } from "../geometry";
import type { Piece, Site } from "../protocol";

export interface Camera {
  /** In radians: about the upright axis, and then down towards the top. */
  turn: number;
  tilt: number;
  /** Each piece moves from the middle by this share of its distance. */
  spread: number;
}

export const FIRST_CAMERA: Camera = { turn: 0.55, tilt: 0.6, spread: 0 };

export interface Face {
  corners: Point[];
  colour: string;
  /** The index of its piece. */
  piece: number;
}

const AXES: Site[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** The corners of a face, along its two axes. */
const CORNERS: Point[] = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

const plus = (one: Site, other: Site, times = 1): Site => [
  one[0] + times * other[0],
  one[1] + times * other[1],
  one[2] + times * other[2],
];
const mean = (sites: Site[]): Site =>
  sites.reduce((sum, site) => plus(sum, site, 1 / sites.length), [0, 0, 0]);

/** To the right, down, and towards the eye. The first layer is at the bottom. */
function seen([row, column, layer]: Site, { turn, tilt }: Camera): Site {
  const near = row * Math.cos(turn) + column * Math.sin(turn);
  return [
    column * Math.cos(turn) - row * Math.sin(turn),
    near * Math.sin(tilt) - layer * Math.cos(tilt),
    near * Math.cos(tilt) + layer * Math.sin(tilt),
  ];
}

/** The faces that look towards the camera, the farthest first. The middle of all is at (0, 0). */
export function cubeFaces(pieces: Piece[], camera = FIRST_CAMERA): Face[] {
  const middle = mean(pieces.flatMap((piece) => piece.sites));
  const faces: (Face & { depth: number })[] = [];
  pieces.forEach(({ sites, colour }, piece) => {
    const own = new Set(sites.map(keyOf));
    const shift = plus(plus([0, 0, 0], middle, -1), plus(mean(sites), middle, -1), camera.spread);
    for (const axis of AXES) {
      const side = seen(axis, camera)[2] > 0 ? 1 : -1;
      const [right, down] = seen(plus([0, 0, 0], axis, side), camera);
      const light = Math.round(80 - 20 * down - 9 * right);
      const [first, second] = AXES.filter((other) => other !== axis) as [Site, Site];
      for (const site of sites.filter((site) => !own.has(keyOf(plus(site, axis, side))))) {
        const cube = plus(site, shift);
        const corners = CORNERS.map(([one, other]): Point => {
          const [x, y] = seen(
            plus(plus(plus(cube, axis, side / 2), first, one), second, other),
            camera,
          );
          return [x, y];
        });
        const shaded = `color-mix(in srgb, ${colour} ${Math.min(100, light)}%, #23272e)`;
        faces.push({ corners, colour: shaded, piece, depth: seen(cube, camera)[2] });
      }
    }
  });
  return faces.sort((one, other) => one.depth - other.depth);
}
