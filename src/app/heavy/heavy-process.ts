import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Config } from '../../config/schema/config.ts';
import type { PoolUse } from '../../db/database.ts';
import { timedOut } from '../../db/interruptions.ts';
import { cancelled, GatewayError } from '../../errors.ts';
import { forkChild } from '../../fork-child.ts';
import type { Page, WantedPage } from '../../gateway/page-source.ts';
import { YOUNG_MIB } from '../../small-heap.ts';
import type { Logger } from '../../telemetry/logger.ts';
import type { Observer } from '../../telemetry/observer.ts';
import { until } from '../../until.ts';
import type { Event, FromChild, ToChild } from './messages.ts';
import { heavyShare } from './pool-shares.ts';

/** The child keeps the time limit itself. This much later, the gateway stops waiting for it. */
const GRACE_MS = 3000;
/** A child that owes a reply and sends nothing at all for this long is stuck. */
const STUCK_MS = 30_000;
const STOP_MS = 5000;

interface Waiting {
  progress: WantedPage['progress'];
  /** Sends the order. */
  begin(): void;
  resolve(page: Page): void;
  reject(error: unknown): void;
}

/**
 * Runs the tools that are marked `separate` in a second process of lower priority, so that neither their computing nor
 * their garbage delays other calls. It caches their answers too, and sends only the page that is wanted. It starts at
 * the first such call, and again at the next one after it has ended.
 */
export class HeavyProcess {
  readonly #logger: Logger;
  readonly #observers: readonly Observer[];
  readonly #waiting = new Map<string, Waiting>();
  /** Redis and the secrets stay as they were at the start. */
  readonly #firstConfig: Config;
  #config: Config;
  #child: ChildProcess | undefined;
  /** Absent until the child is ready. */
  #pools: FromChild['pools'] | undefined;
  #silentSince: number | undefined;

  constructor(config: Config, logger: Logger, observers: readonly Observer[]) {
    this.#firstConfig = this.#config = config;
    this.#logger = logger;
    this.#observers = observers;
  }

  takes({ tool, grants }: WantedPage): boolean {
    return !!tool.separate && grants.every(({ environment }) => heavyShare(environment.config.database.pool.max) > 0);
  }

  apply(config: Config): void {
    this.#config = config;
    this.#send({ kind: 'config', config });
  }

  resumeLogins(): void {
    this.#send({ kind: 'resumeLogins' });
  }

  /** Undefined while no statement runs or waits there. */
  poolUse(environment: string): PoolUse | undefined {
    return this.#pools?.get(environment);
  }

  /** Calls that still wait are refused. */
  async close(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    this.#forget(new GatewayError('UNAVAILABLE', 'The gateway is stopping. Try again.'));
    if (child.connected) child.disconnect();
    await once(child, 'exit', { signal: AbortSignal.timeout(STOP_MS) }).catch(() => child.kill('SIGKILL'));
  }

  async page(wanted: WantedPage): Promise<Page> {
    const { tool, input, grants, question, resumeAt, page, user, requestId, startedAt, progress } = wanted;
    const signal = wanted.request.signal ?? new AbortController().signal;
    if (signal.aborted) throw cancelled();
    this.#child ??= this.#start();
    const environments = grants.map(({ environment: { cachePrefix }, rights, rightsKey }) => ({
      cachePrefix,
      rights,
      rightsKey,
    }));
    const order = {
      tool: tool.name,
      input,
      environments,
      question,
      resumeAt,
      page,
      user,
      requestId,
      wantsProgress: !!progress,
    };
    const elapsedMs = (): number => performance.now() - startedAt;
    const begin = (): void => this.#send({ kind: 'run', order: { ...order, elapsedMs: elapsedMs() } });
    const answer = new Promise<Page>((resolve, reject) => {
      this.#waiting.set(requestId, { progress, begin, resolve, reject });
    });

    this.#silentSince ??= performance.now();
    begin();
    const limitMs = 1000 * Math.max(...grants.map(({ environment }) => environment.config.limits.timeoutSeconds));
    const giveUp = (): GatewayError => {
      this.#cancel(requestId);
      return signal.aborted ? cancelled() : timedOut();
    };
    try {
      return await until(signal, answer, { limitMs: limitMs + GRACE_MS - elapsedMs(), giveUp });
    } finally {
      this.#waiting.delete(requestId);
    }
  }

  #cancel(requestId: string): void {
    this.#send({ kind: 'cancel', requestId });
    if (performance.now() - (this.#silentSince ?? Infinity) > STUCK_MS) this.#child?.kill('SIGKILL');
  }

  #start(): ChildProcess {
    const child = forkChild('app/heavy', YOUNG_MIB);
    const ended = (cause: unknown): void => {
      if (this.#child !== child) return;
      child.kill('SIGKILL');
      this.#logger.error({ cause }, 'The process for heavy calls ended; the next such call starts another');
      const advice = 'Try again, and ask about less if it happens again.';
      this.#forget(new GatewayError('UNAVAILABLE', `The process that runs heavy calls ended. ${advice}`));
    };
    return child
      .on('message', (message: FromChild) => this.#child === child && this.#receive(message))
      .on('exit', (code, signal) => ended(signal ?? code))
      .on('error', (error) => ended(error.message));
  }

  #forget(error: GatewayError): void {
    this.#child = this.#pools = this.#silentSince = undefined;
    for (const waiting of this.#waiting.values()) waiting.reject(error);
  }

  /** A child that is not ready is told the config and the orders when it is. */
  #send(message: ToChild): void {
    if (this.#pools) this.#child?.send(message);
  }

  #receive({ events, pools }: FromChild): void {
    const isFirst = !this.#pools;
    this.#pools = pools;
    this.#silentSince = undefined;
    if (isFirst) {
      for (const config of [this.#firstConfig, this.#config]) this.#send({ kind: 'config', config });
      for (const waiting of this.#waiting.values()) waiting.begin();
    }
    for (const event of events) this.#handle(event);
  }

  #handle(event: Event): void {
    if (event.kind === 'query') for (const observer of this.#observers) observer.query?.(event.query);
    else if (event.kind === 'poolWait') {
      for (const observer of this.#observers) observer.poolWait?.(event.environment, event.seconds);
    } else if (event.kind === 'cache') {
      for (const observer of this.#observers) observer.cache?.(event.environment, event.result);
    } else {
      const waiting = this.#waiting.get(event.requestId);
      if (event.kind === 'progress') waiting?.progress?.(...event.step);
      else if (event.kind === 'answer') waiting?.resolve(event.page);
      else waiting?.reject(event.kind === 'fault' ? event.error : new GatewayError(event.code, event.message));
    }
  }
}
