import type { Query, QueryContext } from '../database.ts';
import type { Connection } from '../driver.ts';
import type { Queued } from './fair-queue.ts';

export type Work<Value> = (connection: Connection) => Promise<Value>;

/** Work that needs a connection, from when it is queued until its caller has an answer. */
export class Job<Value = unknown> implements Queued {
  readonly user: string;
  readonly slow: boolean;
  readonly work: Work<Value>;
  readonly answer: Promise<Value>;
  readonly queuedAt = performance.now();
  settled = false;
  retried = false;
  /** Its wait for a connection has been reported. */
  waited = false;
  /** The query that is all of its work, while that may share a trip with others. */
  shareable: Query | undefined;
  /** Set while it runs. */
  cancel: (() => void) | undefined;
  #settle!: (outcome: Value | Promise<never>) => void;

  /** `interrupt` is called at the deadline or when the caller hangs up, unless there is an answer by then. */
  constructor(context: QueryContext, slow: boolean, work: Work<Value>, interrupt: (late: boolean) => void) {
    const { user, deadline, signal } = context;
    this.user = user;
    this.slow = slow;
    this.work = work;

    const timer = setTimeout(interrupt, deadline - this.queuedAt, true);
    const onAbort = (): void => interrupt(performance.now() >= deadline);
    signal.addEventListener('abort', onAbort);
    this.answer = new Promise((resolve) => {
      this.#settle = (outcome) => {
        this.settled = true;
        clearTimeout(timer);
        signal.removeEventListener('abort', onAbort);
        resolve(outcome);
      };
    });
  }

  resolve(value: Value): void {
    if (!this.settled) this.#settle(value);
  }

  reject(error: unknown): void {
    if (!this.settled) this.#settle(Promise.reject(error));
  }
}
