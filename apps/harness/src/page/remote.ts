// A Worker that answers one request at a time, and may send news while it works.
import { messageOf } from '../command.ts';

type Message<Answer, News> = { answer: Answer } | { news: News } | { refusal: string } | { crash: string };

/** The error for a file that did not load. Browsers say only "Failed to fetch", so this says what to do. */
export function unreachable(what: string): Error {
  return new Error(
    `${what} did not load. Check your connection, or that gridlaunch serve is still running, and reload the page. ` +
      'Export the report first to keep what has run.',
  );
}

/** The Worker was killed, or something was thrown in it that nothing caught. */
export class WorkerEnded extends Error {}

export class Remote<Request, Answer, News = never> {
  readonly #worker: Worker;
  readonly #ending = new AbortController();
  /** Listeners added with this are removed when the Worker ends, so that a long run does not collect them. */
  readonly #untilEnded = { signal: this.#ending.signal };

  /** `script` is seen from the page. Once `stop` aborts, the Worker is gone, and `ask` rejects with its reason. */
  constructor(script: string, stop?: AbortSignal) {
    stop?.throwIfAborted();
    this.#worker = new Worker(script, { type: 'module' });
    this.#worker.onerror = (event) => {
      this.end(event instanceof ErrorEvent ? new WorkerEnded(event.message) : unreachable('A script of this page'));
    };
    stop?.addEventListener('abort', () => this.end(stop.reason), this.#untilEnded);
  }

  ask(request: Request, onNews?: (news: News) => void): Promise<Answer> {
    const { signal } = this.#ending;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.onabort = () => reject(signal.reason);
      this.#worker.onmessage = ({ data }: MessageEvent<Message<Answer, News>>) => {
        if ('answer' in data) resolve(data.answer);
        else if ('news' in data) onNews?.(data.news);
        else if ('refusal' in data) reject(new Error(data.refusal));
        else this.end(new WorkerEnded(data.crash));
      };
      this.#worker.postMessage(request);
    });
  }

  /** Ends the Worker, which also frees its GPU devices. */
  end(reason: unknown = new WorkerEnded('it was killed')): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#ending.abort(reason);
  }
}

/** Answers a `Remote`'s requests. Call it within the Worker. */
export function answerWith<Request, Answer, News = never>(
  work: (request: Request, send: (news: News) => void) => Promise<Answer>,
): void {
  const post = (message: Message<Answer, News>): void => postMessage(message);
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    post({ crash: `an unhandled rejection: ${messageOf(event.reason)}` });
  });
  addEventListener('message', ({ data }) =>
    work(data, (news) => post({ news })).then(
      (answer) => post({ answer }),
      (error) => post({ refusal: messageOf(error) }),
    ),
  );
}
