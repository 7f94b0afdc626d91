import { useEffect, useState } from "preact/hooks";

import harvest from "../../../../docs/examples/harvest.csv?raw";
import { toAddress } from "../address";
import type { Box } from "../geometry";
import { type History, useReply } from "../hooks";
import {
  Card,
  CommandLine,
  Field,
  Notes,
  OpenButton,
  Problem,
  Select,
  TextArea,
  Toggle,
} from "../parts/controls";
import { isPicture, openPicture, readText, save, savePicture } from "../parts/files";
import { flags } from "../parts/shell";
import { BLANK_GRID, type GridQuestion, type Ranking } from "../protocol";
import { useWords } from "../words";
import { solver } from "../workers/client";
import { HeatMap, useImage, WIDEST_WITH_NUMBERS } from "./HeatMap";

export const FIRST_GRID: GridQuestion = {
  ...BLANK_GRID,
  grid: harvest.replace(/^.*\n/, ""),
  top: "5",
};

const GRID_FILE = "grid.txt";
/** A browser is slow to lay out more text, so a longer file is not shown as text. */
const MOST_CHARACTERS = 200_000;
const CLOSE_UP = 11;

export function Best({ value: question, change }: History<GridQuestion>) {
  const words = useWords();
  const {
    reply: ranking,
    error,
    isBusy,
  } = useReply(() => solver.ask("best", { question }), [question]);
  const [failure, setFailure] = useState<Error | undefined>(undefined);
  useEffect(() => {
    setFailure(undefined);
    return () => solver.stop();
  }, [question]);

  const open = async (file: File) =>
    isPicture(file) ? openPicture(file) : change({ grid: await readText(file) });
  const toggle = (name: "min" | "disjoint" | "header" | "rowLabels" | "digits" | "plain") => (
    <Toggle
      label={words.best[name]}
      value={question[name]}
      onChange={(value) => change({ [name]: value })}
    />
  );
  const { grid, noData, ...settings } = question;
  const noDataFlag = noData.trim() === "''" ? ["--no-data ''"] : flags({ noData });
  const line = ["tetromino best", GRID_FILE, ...flags(settings), ...noDataFlag].join(" ");
  return (
    <div class="columns" aria-busy={isBusy}>
      <div>
        <section class="card">
          <p class="idea">{words.best.idea}</p>
          <Problem error={error ?? failure} />
          {ranking && <Results key={ranking} ranking={ranking} />}
          {isBusy && (
            <div class="row working">
              <progress aria-label={words.working} />
              <button onClick={() => solver.stop()}>{words.stop}</button>
            </div>
          )}
          <Notes notes={ranking?.notes} />
        </section>
      </div>
      <div>
        <Card title={words.best.grid}>
          <TextArea
            label={grid.length > MOST_CHARACTERS ? words.best.tooLong : words.best.paste}
            value={grid.length > MOST_CHARACTERS ? "" : grid}
            onChange={(grid) => change({ grid })}
          />
          <div class="row">
            <OpenButton
              label={words.best.open}
              onOpen={(file) => void open(file).catch(setFailure)}
            />
            <button onClick={() => save(GRID_FILE, grid)}>{words.best.save}</button>
            <button
              disabled={!ranking}
              onClick={() =>
                ranking &&
                savePicture("best.svg", ranking.svg, toAddress("best", words.language, question))
              }
            >
              {words.saveSvg}
            </button>
          </div>
          <details open={error !== undefined || undefined}>
            <summary>{words.best.reading}</summary>
            {toggle("header")}
            {toggle("rowLabels")}
            {toggle("digits")}
            {toggle("plain")}
            <Field
              label={words.best.noData}
              hint="-9999"
              value={noData}
              onChange={(noData) => change({ noData })}
            />
          </details>
        </Card>
        <Card title={words.solve.tiles}>
          <Field
            label={words.tileList}
            hint="tetrominoes, 3x3, ###/#.#"
            value={question.tiles}
            onChange={(tiles) => change({ tiles })}
          />
          <div class="pair">
            <Select
              label={words.turns}
              options={words.turnsOptions}
              value={question.turns}
              onChange={(turns) => change({ turns })}
            />
            <Field
              label={words.best.top}
              value={question.top}
              onChange={(top) => change({ top })}
            />
          </div>
          {toggle("min")}
          {toggle("disjoint")}
        </Card>
      </div>
      <div>
        <CommandLine line={line} hint={words.best.needsFile} />
      </div>
    </div>
  );
}

function Results({ ranking }: { ranking: Ranking }) {
  const words = useWords();
  const [chosen, setChosen] = useState(0);
  const map = { ranking, chosen, image: useImage(ranking) };
  const whole: Box = {
    left: 0,
    top: 0,
    width: ranking.columns,
    height: ranking.values.length / ranking.columns,
  };
  const [row, column] = ranking.placements[chosen]?.cells[0] ?? [0, 0];
  const [width, height] = [Math.min(CLOSE_UP, whole.width), Math.min(CLOSE_UP, whole.height)];
  const start = (middle: number, room: number) =>
    Math.max(0, Math.min(middle - Math.floor(CLOSE_UP / 2), room));
  const closeUp = {
    left: start(column, whole.width - width),
    top: start(row, whole.height - height),
    width,
    height,
  };
  return (
    <>
      <div class="stage">
        <HeatMap label={words.best.heatMap} frame={whole} {...map} />
        {Math.max(whole.width, whole.height) > WIDEST_WITH_NUMBERS && (
          <HeatMap label={words.best.closeUp} frame={closeUp} {...map} />
        )}
      </div>
      <ol class="ranking" aria-label={words.best.ranking}>
        {ranking.placements.map(({ sum, name, cells }, index) => (
          <li>
            <button aria-pressed={index === chosen} onClick={() => setChosen(index)}>
              <strong>{sum}</strong> <span>{name}</span>{" "}
              <span>{words.site(cells[0] ?? [0, 0])}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
