import { useEffect, useRef, useState } from "preact/hooks";

import type { Lesson, Page, Step, StepsRequest } from "../protocol";
import { teacher } from "../workers/client";
import type { Sample } from "./samples";

/** Steps each second, for each notch of the slider. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 1000, 10_000, 100_000];
const FRAMES_PER_SECOND = 30;
/** A page that is fetched for going back begins so many steps earlier. */
const STEPS_BEHIND = 48;

interface Position {
  page: Page;
  index: number;
}

export interface Player {
  cells?: string[][];
  step?: Step;
  index: number;
  isLast: boolean;
  isPlaying: boolean;
  speed: number;
  error?: Error;
  goTo: (index: number) => void;
  skip: () => void;
  setPlaying: (isPlaying: boolean) => void;
  setSpeed: (notch: number) => void;
}

/** Moves through the steps of a `lesson`, from the one with the index `first`. */
export function usePlayer(lesson: Lesson, sample: Sample, first: number): Player {
  const [position, setPosition] = useState<Position | undefined>(undefined);
  const [error, setError] = useState<Error | undefined>(undefined);
  const [wantsPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(2);
  const latestMove = useRef(0);

  const fetch = (start: StepsRequest["start"], index?: number) => {
    const move = ++latestMove.current;
    const arrive = (page: Page) => {
      setPosition({
        page,
        index: Math.min(index ?? page.first, page.first + page.steps.length - 1),
      });
      setError(undefined);
    };
    teacher.steps({ lesson, ...sample, start }).then(
      (page) => move === latestMove.current && arrive(page),
      (error: Error) => move === latestMove.current && setError(error),
    );
  };
  useEffect(() => {
    setPlaying(false);
    fetch({ at: first }, first);
  }, [lesson, sample.input, sample.board]);

  const { page, index = 0 } = position ?? {};
  const goTo = (wanted: number) => {
    if (page?.steps[wanted - page.first]) {
      latestMove.current++;
      setPosition({ page, index: wanted });
    } else {
      fetch({ at: wanted < index ? Math.max(0, wanted - STEPS_BEHIND) : wanted }, wanted);
    }
  };
  const isLast = page !== undefined && page.isLast && index === page.first + page.steps.length - 1;
  const isPlaying = wantsPlay && !isLast && !error;
  useEffect(() => {
    if (!isPlaying) return setPlaying(false);
    const rate = SPEEDS[speed] ?? 1;
    const stride = Math.ceil(rate / FRAMES_PER_SECOND);
    const timer = setTimeout(() => goTo(index + stride), (1000 * stride) / rate);
    return () => clearTimeout(timer);
  }, [isPlaying, speed, position]);

  const step = page?.steps[index - page.first];
  const skip = () => fetch({ goalAfter: index });
  return {
    cells: page?.cells,
    step,
    index,
    isLast,
    isPlaying,
    speed,
    error,
    goTo,
    skip,
    setPlaying,
    setSpeed,
  };
}
