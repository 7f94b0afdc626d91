import type { Asks, Message, Page, Progress, StepsRequest } from "../protocol";

/** The work was stopped before it had an answer. */
export class Stopped extends Error {}
/** The module could not be loaded, or has run out of memory. */
export class Crashed extends Error {}

interface Waiting {
  resolve: (reply: string) => void;
  reject: (error: Error) => void;
}

/** A worker, which starts at the first request, and again after it has been stopped. */
class Client {
  onProgress: (progress: Progress) => void = () => {};
  private worker?: Worker;
  private waiting: Waiting[] = [];

  constructor(private start: () => Worker) {}

  /** Ends the requests that are under way. A module cannot be interrupted, so its worker goes. */
  stop(reason: Error = new Stopped()): void {
    if (this.waiting.length > 0) {
      this.worker?.terminate();
      this.worker = undefined;
      this.waiting.splice(0).forEach(({ reject }) => reject(reason));
    }
  }

  protected async send<Reply>(request: object): Promise<Reply> {
    const worker = (this.worker ??= this.start());
    worker.onmessage = ({ data }: MessageEvent<Message>) => this.receive(data);
    worker.onerror = ({ message }) => this.stop(new Crashed(message));
    worker.postMessage(JSON.stringify(request));
    const reply = new Promise<string>((resolve, reject) => this.waiting.push({ resolve, reject }));
    return JSON.parse(await reply) as Reply;
  }

  private receive(message: Message): void {
    if ("progress" in message) this.onProgress(message.progress);
    else if ("crash" in message) this.stop(new Crashed(message.crash));
    else if ("refusal" in message) this.waiting.shift()?.reject(new Error(message.refusal));
    else this.waiting.shift()?.resolve(message.reply);
  }
}

class Teacher extends Client {
  constructor() {
    super(() => new Worker(new URL("./learn.ts", import.meta.url), { type: "module" }));
  }

  steps(request: StepsRequest): Promise<Page> {
    return this.send(request);
  }
}

class Solver extends Client {
  constructor() {
    super(() => new Worker(new URL("./solve.ts", import.meta.url), { type: "module" }));
  }

  ask<Name extends keyof Asks>(ask: Name, fields: Asks[Name][0]): Promise<Asks[Name][1]> {
    return this.send({ ask, ...fields });
  }
}

export const teacher = new Teacher();
/** For what takes no time, so that the drawing can change while `solver` works. */
export const editor = new Solver();
export const solver = new Solver();
