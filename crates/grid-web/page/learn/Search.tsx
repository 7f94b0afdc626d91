// The two searches for tilings: from the first open cell, and by a window.

import { centre, siteOf, square } from "../geometry";
import { Shape } from "../parts/Shape";
import type { Choice, SearchStep } from "../protocol";
import { useWords } from "../words";
import { COLOURS, Focus, Patch, Sheet } from "./Sheet";

export function SearchBoard({
  cells,
  step,
  side,
}: {
  cells: string[][];
  step: SearchStep;
  side: number;
}) {
  const words = useWords().learn;
  return (
    <Sheet cells={cells} label={words.board}>
      {step.choices.map(({ cells, shape }, depth) => {
        const [x, y] = centre(cells.map(siteOf).flatMap(square));
        return (
          <g data-piece={depth + 1}>
            <Patch cells={cells} colour={COLOURS[shape]} />
            <text x={Math.floor(x) + 0.5} y={Math.floor(y) + 0.5}>
              {depth + 1}
            </text>
          </g>
        );
      })}
      {step.event === "tookBack" &&
        step.ghosts.map(({ cells, shape }) => (
          <Patch kind="ghost" cells={cells} colour={COLOURS[shape]} />
        ))}
      {step.at && <Focus at={step.at} side={side} isDead={step.event === "deadEnd"} />}
    </Sheet>
  );
}

export function SearchStack({ step }: { step: SearchStep }) {
  const words = useWords();
  const shape = ({ cells, shape }: Choice) => (
    <Shape lattice="square" sites={cells.map(siteOf)} colour={COLOURS[shape] ?? ""} />
  );
  const isLooking = step.at && step.event !== "placed";
  return (
    <>
      <p>
        {words.learn.tilingsSoFar} <strong>{step.tilings.toLocaleString("en")}</strong>
      </p>
      <ol class="stack">
        {step.choices.map((choice) => (
          <li>
            <span>{words.site(choice.at)}</span> {shape(choice)}
          </li>
        ))}
        {step.at && isLooking && (
          <li class="top">
            <span>{words.site(step.at)}</span> {step.event === "looked" && step.ghosts.map(shape)}
          </li>
        )}
      </ol>
    </>
  );
}
