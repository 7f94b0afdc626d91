// The sweep, which merges partial tilings.

import type { Place, States, SweepStep } from "../protocol";
import { useWords } from "../words";
import { COLOURS, Focus, Patch, Sheet } from "./Sheet";

const COVERED = "#b9c0c9";

interface Props {
  cells: string[][];
  step: SweepStep;
}

/** The open cells before `at`, which every state covers, and those of one state. */
function covered(cells: string[][], at: Place, state: Place[]): Place[] {
  const open = cells.flatMap((texts, row) =>
    texts.flatMap((text, column): Place[] => (text === "." ? [[row, column]] : [])),
  );
  return [
    ...open.filter(([row, column]) => row < at[0] || (row === at[0] && column < at[1])),
    ...state,
  ];
}

export function SweepBoard({ cells, step }: Props) {
  const words = useWords().learn;
  const state = step.layer.shown.find((state) => state.isCurrent);
  return (
    <Sheet cells={cells} label={words.board}>
      <Patch
        cells={covered(cells, state ? step.at : [cells.length, 0], state?.cells ?? [])}
        colour={COVERED}
      />
      <Patch cells={step.tile} colour={COLOURS[0]} />
      {state && <Focus at={step.at} isDead={step.event === "deadEnd"} />}
    </Sheet>
  );
}

export function SweepLayers({ cells, step }: Props) {
  const words = useWords().learn;
  const layer = (title: string, { shown, total }: States, hasMerged: boolean) => (
    <>
      <h3>
        {title}: {words.states(total)}
      </h3>
      <ul class="states">
        {shown.map((state) => (
          <li aria-current={state.isCurrent} class={state.isCurrent && hasMerged ? "merged" : ""}>
            <Sheet cells={cells}>
              <Patch
                cells={covered(cells, step.at, state.cells)}
                colour={state.isCurrent ? COLOURS[hasMerged ? 2 : 0] : COVERED}
              />
            </Sheet>
            {words.ways(state.ways)}
          </li>
        ))}
      </ul>
    </>
  );
  return (
    <>
      {layer(words.before, step.layer, false)}
      {layer(words.after, step.next, step.event === "merged")}
    </>
  );
}
