import { Problem } from "../parts/controls";
import type { Puzzle } from "../protocol";
import { useWords } from "../words";
import { solver } from "../workers/client";
import type { Answering, Question } from "./useAnswer";

/** The questions, and the answer to the latest. */
export function Answers({
  puzzle,
  answering,
  isReady,
}: {
  puzzle: Puzzle;
  answering: Answering;
  isReady: boolean;
}) {
  const words = useWords();
  const { ask, isBusy, progress } = answering;
  const questions: Question[] = [
    "count",
    "list",
    "random",
    "pack",
    ...(puzzle.placed ? (["check"] as const) : []),
  ];
  return (
    <>
      <div class="row actions">
        {questions.map((question) => (
          <button
            class="primary"
            disabled={!isReady}
            aria-disabled={isBusy}
            onClick={() => isBusy || ask(question)}
          >
            {words.solve.questions[question]}
          </button>
        ))}
      </div>
      <div class="answer">
        {isBusy && (
          <div class="row working">
            <progress
              aria-label={words.working}
              {...(progress && { value: progress.done, max: progress.total })}
            />
            {progress && <span class="hint">{words.solve.states(progress.states)}</span>}
            <button onClick={() => solver.stop()}>{words.stop}</button>
          </div>
        )}
        <div role="status">
          <Outcome puzzle={puzzle} answering={answering} />
        </div>
      </div>
    </>
  );
}

function Outcome({
  puzzle,
  answering: { answer, page, isBusy },
}: {
  puzzle: Puzzle;
  answering: Answering;
}) {
  const words = useWords().solve;
  switch (answer?.kind) {
    case undefined:
      return isBusy ? null : <p class="hint">{words.noQuestion}</p>;
    case "count":
      return (
        <p>
          <strong class="figure">{BigInt(answer.count).toLocaleString("en")}</strong>{" "}
          {words.counted(answer.count === "1", puzzle.distinct)}
        </p>
      );
    case "list": {
      const { index, tilings, isWhole } = answer;
      const isLast = isWhole && index + 1 === tilings.length;
      return (
        <div class="row">
          <button disabled={index === 0} onClick={() => isBusy || page(index - 1)}>
            {words.previous}
          </button>
          <button disabled={isLast} onClick={() => isBusy || page(index + 1)}>
            {words.next}
          </button>
          <span>{words.listed(index + 1, isWhole ? tilings.length : undefined)}</span>
        </div>
      );
    }
    case "random":
      return <p>{words.drawn}</p>;
    case "packing":
      return <p>{words.packed(answer.value, answer.bound)}</p>;
    case "possible":
      return <p>{words.possible}</p>;
    case "none":
      return (
        <div class="reason">
          <p>
            <strong>{puzzle.placed ? words.impossible : words.none}</strong>{" "}
            <span lang="en">
              {answer.message.replace(/^no tiling: (.)/, (_, first: string) => first.toUpperCase())}
              .
            </span>
          </p>
          {answer.svg && (
            <img
              alt={words.colouring}
              src={`data:image/svg+xml,${encodeURIComponent(answer.svg)}`}
            />
          )}
        </div>
      );
    case "stopped":
      return <p>{words.stopped}</p>;
    case "error":
      return <Problem error={answer.error} />;
  }
}
