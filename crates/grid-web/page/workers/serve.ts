import type { Message } from "../protocol";

export function send(message: Message): void {
  postMessage(message);
}

/** Answers the page's requests with a module, once that is `ready`. */
export function serve(ready: Promise<unknown>, answer: (request: string) => string): void {
  const reply = (request: string): Message => {
    try {
      return { reply: answer(request) };
    } catch (error) {
      // After a trap or a full stack, the module's memory cannot be trusted.
      const isCrash = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      return isCrash ? { crash: error.message } : { refusal: (error as Error).message };
    }
  };
  onmessage = ({ data }: MessageEvent<string>) => {
    ready.then(
      () => send(reply(data)),
      (error) => send({ crash: String(error) }),
    );
  };
}
