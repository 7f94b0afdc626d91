// The search for the best tetromino.

import type { PathsStep, Place } from "../protocol";
import { useWords } from "../words";
import { COLOURS, Patch, Sheet } from "./Sheet";

export function PathsBoard({
  cells,
  step: { event, path, best },
}: {
  cells: string[][];
  step: PathsStep;
}) {
  const words = useWords().learn;
  // An arrow stops short of the numbers at both its ends.
  const arrow = ([row, column]: Place, index: number) => {
    const isArm = event === "branched" && index === 3;
    const from = path[isArm ? 1 : index - 1];
    if (!from) return null;
    const angle = (Math.atan2(row - from[0], column - from[1]) * 180) / Math.PI;
    const place = `translate(${(column + from[1] + 1) / 2} ${(row + from[0] + 1) / 2}) rotate(${angle})`;
    return (
      <path
        class={isArm ? "arrow arm" : "arrow"}
        d="M-.17 0H.17M.05 -.11L.17 0L.05 .11"
        transform={place}
      />
    );
  };
  return (
    <Sheet cells={cells} label={words.grid}>
      {event === "finished" ? (
        <Patch cells={best} colour={COLOURS[2]} />
      ) : (
        <Patch cells={path} colour={COLOURS[event === "branched" ? 3 : 0]} />
      )}
      {event !== "finished" && <Patch kind="ranked" cells={best} />}
      {path.map(arrow)}
    </Sheet>
  );
}

export function PathsStack({ cells, step }: { cells: string[][]; step: PathsStep }) {
  const words = useWords();
  return (
    <>
      <p>
        {words.learn.bestSoFar} <strong>{step.bestSum ?? "–"}</strong>
      </p>
      <ol class="stack">
        {step.path.map(([row, column], depth) => (
          <li class={depth + 1 === step.path.length ? "top" : ""}>
            <span>{words.site([row, column])}</span> + {cells[row]?.[column]}
          </li>
        ))}
      </ol>
    </>
  );
}
