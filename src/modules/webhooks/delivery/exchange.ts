import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';

const KEPT_ANSWER_BYTES = 512;
/** An answer up to this size is read to its end, which keeps the connection usable. */
const MAX_ANSWER_BYTES = 64 * 1024;

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  /** The start of the body, as text that PostgreSQL can store. */
  text: string;
}

/**
 * One request and its answer, as a handler for undici's `dispatch`. undici's `request` would make a stream and need an
 * `AbortController` each time, which cost more than signing does.
 */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly answer: Promise<Answer>;
  private resolve!: (answer: Answer) => void;
  private reject!: (error: Error) => void;
  private controller: Dispatcher.DispatchController | undefined;
  private cancellation: Error | undefined;
  private head: Omit<Answer, 'text'> | undefined;
  private readonly chunks: Buffer[] = [];
  private bytesRead = 0;

  constructor() {
    this.answer = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
  }

  /** Ends the exchange at once. A request that still waits for its connection is never sent. */
  cancel(reason: Error): void {
    this.cancellation = reason;
    this.onResponseError(this.controller, reason);
    this.controller?.abort(reason);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (this.cancellation) controller.abort(this.cancellation);
  }

  onResponseStart(_controller: unknown, status: number, headers: IncomingHttpHeaders): void {
    // A status below 200 only precedes the answer.
    if (status >= 200) this.head = { status, headers };
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    if (this.bytesRead < KEPT_ANSWER_BYTES) this.chunks.push(chunk);
    this.bytesRead += chunk.length;
    if (this.bytesRead > MAX_ANSWER_BYTES) this.cancel(new Error('The answer is too long.'));
  }

  onResponseEnd(): void {
    if (!this.head) {
      this.reject(new Error('The answer has no status.'));
      return;
    }
    const start = this.bytesRead > 0 ? Buffer.concat(this.chunks).toString('utf8', 0, KEPT_ANSWER_BYTES) : '';
    const { status, headers } = this.head;
    this.resolve({ status, headers, text: start.replaceAll('\0', '\uFFFD') });
  }

  onResponseError(_controller: unknown, error: Error): void {
    // The status decides the attempt. A body that breaks off changes nothing.
    if (this.head) this.onResponseEnd();
    else this.reject(error);
  }
}
