import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { GatewayError } from '../../errors.ts';
import type { Secrets } from '../../keyring.ts';
import { until } from '../../until.ts';
import type { Batch, Destination } from '../batch.ts';
import { type BatchJob, JobSigner, QUEUE_NAME, QUEUE_PREFIX } from './job.ts';

const REDIS_TIMEOUT_MS = 5000;
const WORKER_TIMEOUT_MS = 30_000;
const FIRST_POLL_MS = 10;
const MAX_POLL_MS = 500;

/** Only a job whose shipper died is left for BullMQ to remove. */
const KEEP = { age: 600, count: 100 };

/** A connection that keeps trying for as long as it is open. Its errors surface through what uses it. */
export function connectRedis(url: string): Redis {
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(tries * 200, 2000),
    // After a failover the name leads to the new primary, but this connection stays with the old one.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
  });
  return redis.on('error', () => undefined);
}

/** Hands batches to the workers. Redis may lose a job at any time: the delivery then fails and is made again. */
export class AuditQueue implements Destination {
  readonly #redis: Redis;
  readonly #queue: Queue<BatchJob, string>;
  readonly #signer: JobSigner;

  constructor(redisUrl: string, secrets: Secrets) {
    this.#redis = connectRedis(redisUrl);
    this.#queue = new Queue(QUEUE_NAME, { connection: this.#redis, prefix: QUEUE_PREFIX, skipVersionCheck: true });
    this.#queue.on('error', () => undefined);
    this.#signer = new JobSigner(secrets);
  }

  async deliver(batch: Batch, signal: AbortSignal): Promise<number> {
    const data = this.#signer.job(batch);
    // The same batch is the same job, so Redis holds one for each journal however long the workers are away.
    const jobId = `batch-${data.signature}`;
    await this.#ask(() => this.#queue.add('batch', data, { jobId, removeOnComplete: KEEP, removeOnFail: KEEP }));
    const state = await this.#ended(jobId, signal);
    // BullMQ's own getter would bring the whole batch back.
    const key = this.#queue.toKey(jobId);
    const [receipt, failure] = await this.#ask(() => this.#redis.hmget(key, 'returnvalue', 'failedReason'));
    await this.#ask(() => this.#queue.remove(jobId));
    if (state === 'failed' && failure) throw unavailable(`A worker could not store audit events. ${failure}`);
    if (!receipt) throw unavailable('Redis lost a batch of audit events.');
    return this.#signer.throughOf(data, JSON.parse(receipt));
  }

  close(): void {
    this.#redis.disconnect();
  }

  async #ended(jobId: string, signal: AbortSignal): Promise<string> {
    for (let waited = 0; waited < WORKER_TIMEOUT_MS; ) {
      const pause = Math.min(FIRST_POLL_MS + waited / 4, MAX_POLL_MS);
      await sleep(pause, undefined, { signal });
      waited += pause;
      const state = await this.#ask(() => this.#queue.getJobState(jobId));
      if (['completed', 'failed', 'unknown'].includes(state)) return state;
    }
    throw unavailable('No worker has stored the audit events. Run the worker command, or set audit.worker: true.');
  }

  /** No command is given to a connection that is down or stuck, where batches would pile up in memory. */
  async #ask<Answer>(command: () => Promise<Answer>): Promise<Answer> {
    const deadline = AbortSignal.timeout(REDIS_TIMEOUT_MS);
    try {
      while (this.#redis.status !== 'ready')
        await sleep(FIRST_POLL_MS * 5, undefined, { signal: deadline, ref: false });
      return await until(deadline, command());
    } catch (cause) {
      if (deadline.aborted && this.#redis.status === 'ready') this.#redis.disconnect(true);
      throw unavailable('Redis did not take the audit events. Check redis.url and that Redis has room.', cause);
    }
  }
}

function unavailable(message: string, cause?: unknown): GatewayError {
  return new GatewayError('UNAVAILABLE', message, { cause });
}
