import { cancelled, GatewayError } from '../../errors.ts';
import type { PoolUse, Query, QueryContext } from '../database.ts';
import { type Connection, ConnectionLostError } from '../driver.ts';
import { assertActive, timedOut } from '../interruptions.ts';
import type { Connector } from './connector.ts';
import { runConvoy } from './convoy.ts';
import { FairQueue } from './fair-queue.ts';
import { Job, type Work } from './job.ts';
import { type Pace, timeToOpen, timeToUseSpare, type Wait } from './patience.ts';

/** How long a server has to acknowledge a cancellation before its connection is dropped. */
const CANCEL_GRACE_MS = 2000;
/** Below the four minutes after which some firewalls forget a connection without saying so. */
const MAX_IDLE_MS = 3 * 60_000;
/** Even a busy pool logs in again now and then, which is when the account's rights are checked. */
const MAX_AGE_MS = 30 * 60_000;
const MAX_CONVOY = 32;

export interface PoolOptions {
  max: number;
  /** See `Driver.patienceMs`. */
  patienceMs?: number;
  /** See `Driver.spareIdleMs`. */
  spareIdleMs?: number;
  /** Told how long each statement waited for a connection, whether or not it got one. */
  onWait?: (seconds: number) => void;
}

interface Pooled extends Pace {
  connection: Connection;
  openedAt: number;
  releasedAt?: number;
  /** Then the next may be slow too, and so goes alone while the rest wait, which lets the pool grow. */
  lastWasSlow?: boolean;
  idleTimer?: NodeJS.Timeout;
}

/** One environment's connections. They open one at a time, so a wrong password is never tried by several at once. */
export class Pool {
  readonly #connector: Connector;
  readonly #max: number;
  readonly #patienceMs: number;
  readonly #spareIdleMs: number;
  readonly #onWait: PoolOptions['onWait'];
  readonly #queue: FairQueue<Job>;
  readonly #busy = new Map<Pooled, Job[]>();
  readonly #closed = new AbortController();
  #idle: Pooled[] = [];
  #opening: Promise<void> | undefined;
  #nextLook: { time: number; timer: NodeJS.Timeout } | undefined;
  #grewAt = 0;

  constructor(connector: Connector, { max, patienceMs = 0, spareIdleMs = MAX_IDLE_MS, onWait }: PoolOptions) {
    this.#onWait = onWait;
    this.#connector = connector;
    this.#max = max;
    this.#patienceMs = patienceMs;
    this.#spareIdleMs = spareIdleMs;
    this.#queue = new FairQueue(max);
  }

  /**
   * Runs `work` on a connection. It fails at the deadline or on cancellation, whatever the server does. If the work
   * is only to run `shareable`, that may be done in one trip with other queries that wait.
   */
  async run<Value>(context: QueryContext, slow: boolean, work: Work<Value>, shareable?: Query): Promise<Value> {
    assertActive(context);
    if (this.#closed.signal.aborted) throw closedError();
    // While logins hang, only one statement waits to learn whether they still do.
    if (this.size === 0 && this.#opening && this.#connector.hanging) throw this.#connector.fault;

    const job: Job = new Job<unknown>(context, slow, work, (late) => {
      this.#stop(job, late ? this.#lateError(job) : cancelled());
    });
    job.shareable = shareable;
    this.#enqueue(job);
    // Calls come in bursts, and the rest of this one can share the trip.
    if (this.#couldShareTrip(job)) setImmediate(() => this.#dispatch());
    else this.#dispatch();
    return job.answer as Promise<Value>;
  }

  /** The connections that are open. */
  get size(): number {
    return this.#idle.length + this.#busy.size;
  }

  use(): PoolUse {
    return { max: this.#max, busy: this.#busy.size, waiting: this.#queue.size };
  }

  async close(): Promise<void> {
    this.#closed.abort();
    clearTimeout(this.#nextLook?.timer);
    for (const job of [...this.#queue.waiting(), ...this.#running]) this.#stop(job, closedError());
    await Promise.all([this.#opening, ...[...this.#idle, ...this.#busy.keys()].map((each) => this.#drop(each))]);
  }

  get #running(): Job[] {
    return [...this.#busy.values()].flat();
  }

  #enqueue(job: Job): void {
    if (this.#queue.add(job)) return;
    job.reject(
      new GatewayError('UNAVAILABLE', 'Too many statements are waiting for this database. Try again shortly.'),
    );
  }

  #stop(job: Job, error: GatewayError): void {
    job.reject(error);
    this.#queue.remove(job);
    if (job.cancel) job.cancel();
    else this.#endWait(job);
  }

  #endWait(job: Job): void {
    if (!job.waited) this.#onWait?.((performance.now() - job.queuedAt) / 1000);
    job.waited = true;
  }

  #lateError(job: Job): GatewayError {
    if (job.cancel) return timedOut();
    if (this.size === 0) return new GatewayError('UNAVAILABLE', 'No connection was made in time. Try again shortly.');
    return new GatewayError('TIMEOUT', 'All connections to the database were busy until the time limit. Try again.');
  }

  #couldShareTrip(job: Job): boolean {
    return job.shareable !== undefined && this.#idle.at(-1)?.connection.runTogether !== undefined;
  }

  #dispatch(): void {
    for (let job = this.#queue.peek(); job; job = this.#queue.peek()) {
      if (this.#couldShareTrip(job) && this.#waitsUntil(timeToUseSpare(this.#waitOf(job)))) return;
      const pooled = this.#idle.pop();
      if (!pooled) return this.#grow(job);
      const worn = !pooled.connection.usable || performance.now() - pooled.openedAt > MAX_AGE_MS;
      if (worn) this.#discard([pooled]);
      else void this.#execute(job, pooled);
    }
  }

  #grow(next: Job): void {
    if (this.#opening || this.size >= this.#max) return;
    if (this.#connector.resting) {
      // A server that admits no more sessions still serves those it has.
      if (this.size === 0)
        for (const job of this.#queue.waiting()) this.#stop(job, this.#connector.fault as GatewayError);
      return;
    }
    if (this.size > 0 && this.#waitsUntil(timeToOpen(this.#waitOf(next), this.#grewAt))) return;
    this.#opening = this.#open();
  }

  #waitOf({ queuedAt }: Job): Wait {
    return { patienceMs: this.#patienceMs, queuedAt, busy: [...this.#busy.keys()] };
  }

  /** False if that time has come. Otherwise the queue is looked at again by then. */
  #waitsUntil(time: number): boolean {
    const waitMs = time - performance.now();
    if (waitMs <= 0) return false;
    if (this.#nextLook && this.#nextLook.time <= time) return true;
    clearTimeout(this.#nextLook?.timer);
    const look = (): void => {
      this.#nextLook = undefined;
      this.#dispatch();
    };
    this.#nextLook = { time, timer: setTimeout(look, waitMs) };
    return true;
  }

  async #open(): Promise<void> {
    const connection = await this.#connector.connect(this.#closed.signal);
    this.#opening = undefined;
    this.#grewAt = performance.now();
    if (this.#closed.signal.aborted) return connection?.close();
    if (connection) this.#release({ connection, openedAt: performance.now() });
    else if (this.#connector.unsafe) this.#dropAll(this.#connector.fault as GatewayError);
    this.#dispatch();
  }

  async #execute(first: Job, pooled: Pooled): Promise<void> {
    const jobs = [first];
    const finishes = [this.#queue.start(first)];
    if (first.shareable && pooled.connection.runTogether && !pooled.lastWasSlow) {
      for (let job = this.#queue.peek(); job?.shareable && jobs.length < MAX_CONVOY; job = this.#queue.peek()) {
        jobs.push(job);
        finishes.push(this.#queue.start(job));
      }
    }
    for (const job of jobs) this.#endWait(job);
    this.#busy.set(pooled, jobs);

    const startedAt = (pooled.startedAt = performance.now());
    const alone = jobs.length === 1;
    await (alone ? this.#runAlone(first, pooled) : runConvoy(jobs, pooled.connection, this.#patienceMs));
    const left = alone ? [] : jobs.filter((job) => !job.settled);
    const tookMs = performance.now() - startedAt;
    pooled.lastEachMs = tookMs / Math.max(1, jobs.length - left.length);
    pooled.lastWasSlow = left.length > 0 || tookMs > this.#patienceMs / 2;

    // From the last, as each job that is left goes back to the front.
    for (const job of jobs.toReversed()) finishes.pop()?.(!left.includes(job));
    if (this.#busy.delete(pooled)) this.#release(pooled);
    this.#dispatch();
  }

  async #runAlone(job: Job, pooled: Pooled): Promise<void> {
    let grace: NodeJS.Timeout | undefined;
    try {
      const value = await new Promise((resolve, reject) => {
        job.cancel = () => {
          pooled.connection.cancel();
          grace ??= setTimeout(reject, CANCEL_GRACE_MS, new ConnectionLostError('The server is silent.')).unref();
        };
        job.work(pooled.connection).then(resolve, reject);
      });
      job.resolve(value);
    } catch (error) {
      if (error instanceof ConnectionLostError) this.#lose(pooled, job, error);
      else job.reject(error);
    }
    clearTimeout(grace);
    job.cancel = undefined;
  }

  /** What broke one connection has probably broken the idle ones too. A read is safe to run again, on a new one. */
  #lose(pooled: Pooled, job: Job, error: ConnectionLostError): void {
    this.#discard([pooled, ...this.#idle]);
    if (job.settled || job.retried) return job.reject(error);
    job.retried = true;
    this.#enqueue(job);
  }

  #discard(connections: readonly Pooled[]): void {
    for (const pooled of connections) void this.#drop(pooled);
    this.#connector.forgetVerdict();
  }

  #release(pooled: Pooled): void {
    if (!pooled.connection.usable) return void this.#drop(pooled);
    this.#idle.push(pooled);
    pooled.releasedAt = performance.now();
    pooled.idleTimer ??= setTimeout(() => this.#dropIfUnused(pooled), this.#spareIdleMs).unref();
    pooled.idleTimer.refresh();
  }

  /** Whichever connection is left last stays longer. */
  #dropIfUnused(pooled: Pooled): void {
    if (this.#busy.has(pooled)) return;
    const nextLookAfterMs = performance.now() - (pooled.releasedAt ?? 0) + this.#spareIdleMs;
    if (this.size > 1 || nextLookAfterMs > MAX_IDLE_MS) void this.#drop(pooled);
    else pooled.idleTimer?.refresh();
  }

  #dropAll(error: GatewayError): void {
    for (const job of this.#running) this.#stop(job, error);
    for (const pooled of [...this.#idle, ...this.#busy.keys()]) void this.#drop(pooled);
  }

  #drop(pooled: Pooled): Promise<void> {
    clearTimeout(pooled.idleTimer);
    this.#idle = this.#idle.filter((other) => other !== pooled);
    this.#busy.delete(pooled);
    return pooled.connection.close();
  }
}

function closedError(): GatewayError {
  return new GatewayError('UNAVAILABLE', 'The environment is being closed or reloaded. Try again.');
}
