import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { type History, useReply } from "../hooks";
import {
  Card,
  Choices,
  CommandLine,
  Field,
  Notes,
  Problem,
  Select,
  Toggle,
} from "../parts/controls";
import type { Edit, Lattice, Puzzle } from "../protocol";
import { useWords } from "../words";
import { editor } from "../workers/client";
import { Answers } from "./Answers";
import { commandLine, isSize } from "./command";
import { Files } from "./Files";
import { GALLERY, SPACES } from "./gallery";
import { type Hand, Palette } from "./Palette";
import { Stage, type Tool } from "./Stage";
import { tilingOf, useAnswer } from "./useAnswer";

type Example = keyof typeof GALLERY;

export function Solve({ value: puzzle, change }: History<Puzzle>) {
  const words = useWords();
  const { reply: scene, error, isBusy } = useReply(() => editor.ask("scene", { puzzle }), [puzzle]);
  const answering = useAnswer(puzzle);
  const { attempt, failure } = useAttempts(puzzle, change);
  const [tool, setTool] = useState<Tool>("draw");
  const [picked, setPicked] = useState<Hand>({ tile: 0, orientation: 0 });
  const hand = useMemo(
    () =>
      scene?.tiles[picked.tile]?.orientations[picked.orientation]
        ? picked
        : { tile: 0, orientation: 0 },
    [picked, scene],
  );

  const edit = (edit: Edit) => attempt((puzzle) => editor.ask("edit", { puzzle, edit }));
  const pick = (hand: Hand) => {
    setPicked(hand);
    setTool("lay");
  };
  const tiling = tilingOf(answering.answer);
  const example = (Object.keys(GALLERY) as Example[]).find(
    (name) => JSON.stringify(GALLERY[name]) === JSON.stringify(puzzle),
  );
  const needsFiles = !isSize(puzzle.board) || puzzle.tilesFile !== "";
  return (
    <>
      <Choices<Example>
        label={words.solve.gallery}
        options={words.solve.examples}
        value={example as Example}
        onChange={(name) => change(GALLERY[name])}
      />
      <div class="columns" aria-busy={isBusy}>
        <div>
          <section class="card">
            <div class="row spread">
              <Choices<Tool>
                label={words.solve.tool}
                options={words.solve.tools}
                value={tool}
                onChange={setTool}
              />
              <p class="hint">{words.solve.toolHints[tool]}</p>
            </div>
            <Problem error={error ?? failure} />
            {scene && (
              <Stage
                puzzle={puzzle}
                scene={scene}
                pieces={tiling?.pieces ?? scene.pieces}
                tool={tool}
                hand={hand}
                onEdit={edit}
              />
            )}
            {!scene && isBusy && <progress aria-label={words.working} />}
            <Notes notes={scene?.notes} />
            <Answers puzzle={puzzle} answering={answering} isReady={!error} />
          </section>
        </div>
        <div>
          <Card title={words.solve.tiles}>
            {scene && (
              <Palette
                scene={scene}
                hand={tool === "lay" ? hand : undefined}
                onPick={pick}
                onEdit={edit}
              />
            )}
            <div class="pair">
              <Field
                label={words.tileList}
                hint="T4, L3:2, pentominoes:1"
                value={puzzle.tiles}
                onChange={(tiles) => change({ tiles })}
              />
              <Select
                label={words.turns}
                options={words.turnsOptions}
                value={puzzle.turns}
                onChange={(turns) => change({ turns })}
              />
            </div>
          </Card>
          <Rules puzzle={puzzle} lattice={scene?.lattice ?? "square"} change={change} />
          <Files puzzle={puzzle} scene={scene} tiling={tiling} attempt={attempt} />
        </div>
        <div>
          <CommandLine
            line={commandLine(puzzle, answering)}
            hint={needsFiles ? words.solve.needsFiles : undefined}
          />
        </div>
      </div>
    </>
  );
}

function Rules({
  puzzle,
  lattice,
  change,
}: {
  puzzle: Puzzle;
  lattice: Lattice;
  change: (fields: Partial<Puzzle>) => void;
}) {
  const words = useWords().solve;
  return (
    <Card title={words.board}>
      <div class="pair">
        <Select
          label={words.space}
          options={words.spaces}
          value={lattice}
          onChange={(name) => change(SPACES[name as Lattice])}
        />
        <Field
          label={words.size}
          hint="8x8, 3x4x5, aztec:5"
          value={isSize(puzzle.board) ? puzzle.board : ""}
          onChange={(board) => board.trim() && change({ board, placed: false })}
        />
      </div>
      {(lattice === "square" || puzzle.wrap) && (
        <Select
          label={words.wrap}
          options={words.wraps}
          value={puzzle.wrap}
          onChange={(wrap) => change({ wrap })}
        />
      )}
      <Toggle
        label={words.distinct}
        value={puzzle.distinct}
        onChange={(distinct) => change({ distinct })}
      />
      <Toggle label={words.gaps} value={puzzle.gaps} onChange={(gaps) => change({ gaps })} />
      <Toggle
        label={words.faultFree}
        value={puzzle.faultFree}
        onChange={(faultFree) => change({ faultFree })}
      />
    </Card>
  );
}

/** Changes that the worker makes. They wait their turn, so that each starts from the one before. */
function useAttempts(puzzle: Puzzle, change: (puzzle: Puzzle) => void) {
  const [failure, setFailure] = useState<Error | undefined>(undefined);
  const latest = useRef(puzzle);
  const queue = useRef(Promise.resolve());
  useMemo(() => (latest.current = puzzle), [puzzle]);
  useEffect(() => setFailure(undefined), [puzzle]);
  const attempt = (work: (puzzle: Puzzle) => Promise<Puzzle | void>) => {
    const take = (changed: Puzzle | void) => {
      if (changed) change((latest.current = changed));
    };
    queue.current = queue.current.then(() => work(latest.current)).then(take, setFailure);
  };
  return { attempt, failure };
}
