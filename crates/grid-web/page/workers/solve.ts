import load, { answer } from "../modules/solve";
import { send, serve } from "./serve";

const MILLISECONDS_BETWEEN_REPORTS = 100;
let lastReport = 0;

function reportProgress(done: number, total: number, states: number): void {
  if (performance.now() - lastReport >= MILLISECONDS_BETWEEN_REPORTS) {
    lastReport = performance.now();
    send({ progress: { done, total, states } });
  }
}

Object.assign(globalThis, { reportProgress });
serve(load(), answer);
