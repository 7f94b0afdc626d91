import { useState } from "preact/hooks";

import { area, centre, viewBox } from "../geometry";
import { Slider } from "../parts/controls";
import { cubeFaces, FIRST_CAMERA } from "../parts/cubes";
import type { Piece } from "../protocol";
import { useWords } from "../words";
import { ARROWS } from "./Board";

const RADIANS_PER_PIXEL = 0.01;
const PIXELS_PER_KEY = 15;
const STEPS_OF_SPREAD = 20;
const MOST_SPREAD = 2;

/** Pieces of cubes, which can be turned and pulled apart. Each has its label on every face. */
export function Solid({ pieces, labels }: { pieces: Piece[]; labels: string[] }) {
  const words = useWords().solve;
  const [{ turn, tilt }, setAngles] = useState(FIRST_CAMERA);
  const [steps, setSteps] = useState(0);
  const spread = (MOST_SPREAD * steps) / STEPS_OF_SPREAD;
  const drag = (right: number, down: number) =>
    setAngles((camera) => ({
      ...camera,
      turn: camera.turn - right * RADIANS_PER_PIXEL,
      tilt: camera.tilt + down * RADIANS_PER_PIXEL,
    }));
  const press = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    drag(arrow[0] * PIXELS_PER_KEY, arrow[1] * PIXELS_PER_KEY);
  };

  // The frame does not depend on the angles, so that the solid keeps its size as it turns.
  const corners = cubeFaces(pieces, { ...FIRST_CAMERA, spread }).flatMap((face) => face.corners);
  const radius = 1.12 * corners.reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), 1);
  const frame = { left: -radius, top: -radius, width: 2 * radius, height: 2 * radius };
  return (
    <div class="solid">
      <svg
        viewBox={viewBox(frame)}
        role="application"
        aria-label={words.solid}
        tabindex={0}
        onKeyDown={press}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) => event.buttons === 1 && drag(event.movementX, event.movementY)}
      >
        {cubeFaces(pieces, { turn, tilt, spread }).map(({ corners, colour, piece }) => (
          <g>
            <path class="face" d={area([corners])} fill={colour} />
            <text class="small" x={centre(corners)[0]} y={centre(corners)[1]}>
              {labels[piece]}
            </text>
          </g>
        ))}
      </svg>
      <Slider label={words.pullApart} value={steps} most={STEPS_OF_SPREAD} onChange={setSteps} />
    </div>
  );
}
