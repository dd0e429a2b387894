import { availableParallelism } from 'node:os';
import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { Driver } from '../../src/db/driver.ts';
import { Connector } from '../../src/db/pool/connector.ts';
import { Pool } from '../../src/db/pool/pool.ts';
import { context } from './fixture.ts';

const cores = availableParallelism();
const PATIENCE_MS = 250;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** A pool on a clock of the test's own, with so many statements queued. Each connection takes `openMs` to open. */
function queued(count: number, eachMs: number, openMs = 1) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const connect = () => pause(openMs).then(() => ({ usable: true, cancel() {}, async close() {} }));
  const options = { name: 'HRDEV', logger: pino({ enabled: false }), timeoutMs: 60_000, allowWritableAccount: false };
  const connector = new Connector({ load: async () => connect } as unknown as Driver, options);
  const pool = new Pool(connector, { max: cores + 2, patienceMs: PATIENCE_MS });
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
  const pool = queued(2000, 3 * PATIENCE_MS);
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
