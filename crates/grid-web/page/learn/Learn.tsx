import { useEffect } from "preact/hooks";

import type { LessonQuestion } from "../address";
import type { History } from "../hooks";
import { Card, Choices, CommandLine, Problem, Select, Slider, TextArea } from "../parts/controls";
import { type Lesson, LESSONS, type Step } from "../protocol";
import { useWords, type Words } from "../words";
import { PathsBoard, PathsStack } from "./Paths";
import { samplesOf } from "./samples";
import { SearchBoard, SearchStack } from "./Search";
import { SweepBoard, SweepLayers } from "./Sweep";
import { type Player, SPEEDS, usePlayer } from "./usePlayer";

/** The line of each method that an event belongs to. */
const LINES: Record<Lesson, Partial<Record<Step["event"], number>>> = {
  backtrack: { found: 1, looked: 2, deadEnd: 3, placed: 4, tookBack: 6, finished: 7 },
  window: {
    looked: 1,
    passed: 1,
    placed: 3,
    tookBack: 5,
    deadEnd: 6,
    found: 7,
    leftOpen: 7,
    finished: 7,
  },
  paths: { started: 1, completed: 2, walked: 4, branched: 6 },
  sweep: { passed: 4, deadEnd: 5, placed: 6, merged: 6, finished: 8 },
};

function lineOf(lesson: Lesson, step: Step): number | undefined {
  const hasNoTile = step.kind === "sweep" && step.event === "merged" && step.tile.length === 0;
  return LINES[lesson][hasNoTile ? "passed" : step.event];
}

export function Learn({ value: question, change, amend }: History<LessonQuestion>) {
  const words = useWords();
  const lesson = LESSONS.find((lesson) => lesson === question.lesson) ?? "backtrack";
  const sample = samplesOf(lesson).get(question.sample) ?? { input: question.input, board: 0 };
  const player = usePlayer(
    lesson,
    sample,
    /^\d{1,9}$/.test(question.step) ? Number(question.step) : 0,
  );
  const { cells, step, index, isPlaying } = player;
  useEffect(() => {
    if (step && !isPlaying) amend({ step: String(index) });
  }, [step, isPlaying]);

  const text = cells?.map((row) => row.join(step?.kind === "paths" ? " " : "")).join("\n") ?? "";
  const choose = (next: Lesson) => {
    const keepsInput = (next === "paths") === (lesson === "paths");
    change({ lesson: next, step: "0", ...(keepsInput ? {} : { sample: "", input: "" }) });
  };
  const program =
    lesson === "paths"
      ? "tetromino input.txt --method dfs"
      : `boardcover input.txt --method ${lesson}`;
  return (
    <>
      <Choices<Lesson>
        label={words.learn.lesson}
        options={words.learn.titles}
        value={lesson}
        onChange={choose}
      />
      <div class="columns">
        <div>
          <section class="card">
            <p class="idea">{words.learn.ideas[lesson]}</p>
            <Problem error={player.error} />
            <div class="stage">
              {cells && step?.kind === "search" && (
                <SearchBoard cells={cells} step={step} side={lesson === "window" ? 2 : 1} />
              )}
              {cells && step?.kind === "paths" && <PathsBoard cells={cells} step={step} />}
              {cells && step?.kind === "sweep" && <SweepBoard cells={cells} step={step} />}
            </div>
            <Controls player={player} lesson={lesson} />
            <p class="why" role="status" aria-live={isPlaying ? "off" : "polite"}>
              <span class="hint">{words.learn.step(index + 1)}</span>{" "}
              {step && sentence(words, lesson, step)}
              {player.isLast &&
                !["finished", "wrongArea"].includes(step?.event ?? "") &&
                ` ${words.learn.cutShort}`}
            </p>
          </section>
        </div>
        <div>
          <Card title={words.learn.method}>
            <ol class="code">
              {words.learn.code[lesson].map((line, number) => (
                <li aria-current={step && lineOf(lesson, step) === number}>{line}</li>
              ))}
            </ol>
          </Card>
          <Card title={lesson === "sweep" ? words.learn.layers : words.learn.stack}>
            {step?.kind === "search" && <SearchStack step={step} />}
            {cells && step?.kind === "paths" && <PathsStack cells={cells} step={step} />}
            {cells && step?.kind === "sweep" && <SweepLayers cells={cells} step={step} />}
          </Card>
        </div>
        <div>
          <Card title={lesson === "paths" ? words.learn.grid : words.learn.board}>
            <Select
              label={words.learn.sample}
              options={words.learn.samples}
              value={question.sample}
              onChange={(sample) =>
                change({ sample, input: sample === "own" ? text : "", step: "0" })
              }
            />
            <TextArea
              label={lesson === "paths" ? words.learn.ownGrid : words.learn.ownBoard}
              value={question.sample === "own" ? question.input : text}
              onChange={(input) => change({ sample: "own", input, step: "0" })}
            />
          </Card>
          <CommandLine line={`${program} --trace`} />
        </div>
      </div>
    </>
  );
}

function Controls({ player, lesson }: { player: Player; lesson: Lesson }) {
  const words = useWords().learn;
  const { index, isLast, isPlaying, speed, step } = player;
  const stopAnd = (move: () => void) => () => {
    player.setPlaying(false);
    move();
  };
  const isAtEnd = isLast || !step;
  return (
    <div class="row spread">
      <div class="row actions">
        <button disabled={index === 0} onClick={stopAnd(() => player.goTo(0))}>
          {words.restart}
        </button>
        <button disabled={index === 0} onClick={stopAnd(() => player.goTo(index - 1))}>
          {words.back}
        </button>
        <button class="primary" disabled={isAtEnd} onClick={() => player.setPlaying(!isPlaying)}>
          {isPlaying ? words.pause : words.play}
        </button>
        <button disabled={isAtEnd} onClick={stopAnd(() => player.goTo(index + 1))}>
          {words.forward}
        </button>
        <button disabled={isAtEnd} onClick={stopAnd(player.skip)}>
          {words.skip[lesson]}
        </button>
      </div>
      <Slider
        label={words.speed}
        value={speed}
        most={SPEEDS.length - 1}
        reading={words.perSecond(SPEEDS[speed] ?? 1)}
        onChange={player.setSpeed}
      />
    </div>
  );
}

function sentence({ learn }: Words, lesson: Lesson, step: Step): string {
  switch (step.kind) {
    case "search":
      return (lesson === "window" ? learn.ofWindow : learn.ofBacktrack)(step);
    case "paths":
      return learn.ofPaths(step);
    case "sweep": {
      const ways = ({ shown }: typeof step.layer) =>
        BigInt(shown.find((state) => state.isCurrent)?.ways ?? 0);
      return learn.ofSweep(step, ways(step.layer), ways(step.next));
    }
  }
}
