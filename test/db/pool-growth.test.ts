import { availableParallelism } from 'node:os';
import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { Query } from '../../src/db/database.ts';
import type { Driver } from '../../src/db/driver.ts';
import { Connector } from '../../src/db/pool/connector.ts';
import { Pool } from '../../src/db/pool/pool.ts';
import { context } from './fixture.ts';

const cores = availableParallelism();
const PATIENCE_MS = 250;
const SPARE_IDLE_MS = 5000;
const TRIP_MS = 5;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** A pool on a clock of the test's own, with so many statements queued. Each connection takes `openMs` to open. */
function queued(count: number, eachMs: number, openMs = 1) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setImmediate', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const runTogether = (queries: unknown[]) => pause(TRIP_MS).then(() => queries.map(() => ({ rows: [] })));
  const connect = () => pause(openMs).then(() => ({ usable: true, runTogether, cancel() {}, async close() {} }));
  const options = { name: 'HRDEV', logger: pino({ enabled: false }), timeoutMs: 60_000, allowWritableAccount: false };
  const connector = new Connector({ load: async () => connect } as unknown as Driver, options);
  const pool = new Pool(connector, { max: cores + 2, patienceMs: PATIENCE_MS, spareIdleMs: SPARE_IDLE_MS });
  for (let user = 0; user < count; user++) {
    void pool.run(context({ user: `user-${user}`, withinMs: 1e7 }), true, () => pause(eachMs));
  }
  return pool;
}

it('does not count the wait for a connection to open as a reason to open another', async () => {
  const pool = queued(3, 10, 2 * PATIENCE_MS);
  await vi.advanceTimersByTimeAsync(10 * PATIENCE_MS);
  expect([pool.size, pool.use().waiting]).toEqual([1, 0]);
});

it('stays within the cores while a long queue moves', async () => {
  const pool = queued(Math.min(4000, (cores + 20) * cores), 3 * PATIENCE_MS);
  await vi.advanceTimersByTimeAsync((cores + 20) * PATIENCE_MS);
  expect(pool.size).toBe(cores);
  expect(pool.use().waiting).toBeGreaterThan(0);
});

it('goes beyond the cores, one at a time, once nothing moves', async () => {
  const pool = queued(cores + 2, 1e6);
  await vi.advanceTimersByTimeAsync((cores - 1) * (PATIENCE_MS + 1));
  const sizes = [];
  for (let step = 0; step < 3; step++) {
    await vi.advanceTimersByTimeAsync(step === 0 ? 2 * PATIENCE_MS : 4 * PATIENCE_MS);
    sizes.push(pool.size);
  }
  expect(sizes).toEqual([cores, cores + 1, cores + 2]);
});

/** Asks one query after another, and gives the list of how long each took. */
function keepAsking(pool: Pool, user: string, eachMs = TRIP_MS) {
  const times: number[] = [];
  const ask = async () => {
    const startedAt = performance.now();
    await pool.run(context({ user }), true, () => pause(eachMs), {} as Query);
    times.push(performance.now() - startedAt);
    void ask();
  };
  void ask();
  return times;
}

it('lets a spare connection go while one keeps up with the queries that share its trips', async () => {
  const pool = queued(2, 8 * PATIENCE_MS);
  await vi.advanceTimersByTimeAsync(14 * PATIENCE_MS);
  expect(pool.size).toBe(2);
  for (let user = 0; user < 4; user++) {
    keepAsking(pool, `asker-${user}`);
    await vi.advanceTimersByTimeAsync(2);
  }
  await vi.advanceTimersByTimeAsync(SPARE_IDLE_MS + PATIENCE_MS);
  expect(pool.size).toBe(1);
});

it('takes the spare connection at once while the other runs long', async () => {
  const pool = queued(1, 1e6);
  const times = keepAsking(pool, 'asker');
  await vi.advanceTimersByTimeAsync(8 * PATIENCE_MS);
  expect(times.length).toBeGreaterThan(20);
  expect(Math.max(...times.slice(1))).toBeLessThan(2 * TRIP_MS);
});

it('takes the spare connection at once while the other runs queries that are not quick', async () => {
  const pool = queued(2, 8 * PATIENCE_MS);
  await vi.advanceTimersByTimeAsync(14 * PATIENCE_MS);
  keepAsking(pool, 'neighbour', 40);
  await vi.advanceTimersByTimeAsync(90);
  const times = keepAsking(pool, 'asker', 1);
  await vi.advanceTimersByTimeAsync(4 * PATIENCE_MS);
  expect(times.length).toBeGreaterThan(200);
});

it('keeps one idle connection for three minutes, and a spare one for less', async () => {
  const pool = queued(2, 8 * PATIENCE_MS);
  const sizes = [];
  for (const ms of [14 * PATIENCE_MS, SPARE_IDLE_MS, 160_000, 20_000]) {
    await vi.advanceTimersByTimeAsync(ms);
    sizes.push(pool.size);
  }
  expect(sizes).toEqual([2, 1, 1, 0]);
});
