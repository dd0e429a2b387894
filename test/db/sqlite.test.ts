import { execFile } from 'node:child_process';
import { copyFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { tempFolder } from '../support/temp-folder.ts';
import { context, createFile, run, startForTest } from './fixture.ts';

const file = createFile();
const cores = availableParallelism();
const COUNT = 'SELECT COUNT(*) FROM PS_SAMPLE';
const ENDLESS = 'WITH RECURSIVE T (N) AS (SELECT 1 UNION ALL SELECT N + 1 FROM T) SELECT COUNT(*) FROM T';

it('stops a query with no end at its deadline or when cancelled, and answers others meanwhile', async () => {
  const { database } = await startForTest('sqlite', file, { pool: { max: 1 } });
  await run(database, COUNT, { kind: 'free' });
  await expect(run(database, ENDLESS, { kind: 'free' }, context({ withinMs: 100 }))).rejects.toMatchObject({
    code: 'TIMEOUT',
  });
  await run(database, COUNT, { kind: 'free' });

  const client = new AbortController();
  const endless = run(database, ENDLESS, { kind: 'free' }, context({ signal: client.signal }));
  expect((await run(database, COUNT)).rows).toEqual([[3]]);
  client.abort();
  await expect(endless).rejects.toMatchObject({ code: 'CANCELLED' });
  expect((await run(database, COUNT, { kind: 'free' })).rows).toEqual([[3]]);
});

/** Sends the queries at once, each from a user of its own, and waits until all are on the one connection. */
async function together(queries: [sql: string, within?: object][]) {
  const { database } = await startForTest('sqlite', file, { pool: { max: 1 } });
  const free = (sql: string, within = {}) => run(database, sql, { kind: 'free', maxRows: 1e6 }, context(within));
  await free(COUNT);
  const answers = queries.map(([sql, within], user) =>
    free(sql, { user: `user-${user}`, ...within }).then(
      ({ rows }) => rows,
      (error) => error.code,
    ),
  );
  await nextTurn();
  expect(database.poolUse()).toMatchObject({ busy: 1, waiting: 0 });
  return { answers, database };
}

const numbers = (count: number) =>
  `WITH RECURSIVE T (N) AS (SELECT 1 UNION ALL SELECT N + 1 FROM T LIMIT ${count}) SELECT N, 'Row ' || N FROM T`;

it('gives each of the queries that wait together its own rows or error, however large', async () => {
  const { answers } = await together([
    ['SELECT 1'],
    ['SELECT NO_SUCH_FUNCTION(1)'],
    [numbers(70_000)],
    ["SELECT x'01FF'"],
  ]);
  const [one, failed, many, binary] = await Promise.all(answers);
  expect([one, failed, [...binary[0][0]]]).toEqual([[[1]], 'SQL_NEEDS_SERVER', [1, 255]]);
  expect(many.join()).toBe(Array.from({ length: 70_000 }, (_, at) => [at + 1, `Row ${at + 1}`]).join());
});

it('reports a failure or a cap that comes after many rows were sent, and then runs the next query', async () => {
  const { database } = await startForTest('sqlite', file, { pool: { max: 1 } });
  const overflowing = `SELECT abs(-9223372036854775807 - N / 50000) FROM (${numbers(70_000)})`;
  await expect(run(database, overflowing, { kind: 'scan', maxRows: 1e6 })).rejects.toMatchObject({
    code: 'DATABASE_ERROR',
  });
  for (const maxRows of [69_999, 70_000]) {
    const { rows, truncated } = await run(database, numbers(70_000), { kind: 'scan', maxRows });
    expect([rows.length, rows.at(-1)?.[0], truncated]).toEqual([maxRows, maxRows, maxRows < 70_000]);
  }
});

it('starts no process for a brief scan, but gives it to one that is there', async () => {
  const { database, waits } = await startForTest('sqlite', file);
  expect((await run(database, COUNT, { kind: 'brief' })).rows).toEqual([[3]]);
  expect(waits).toHaveLength(0);
  await run(database, COUNT, { kind: 'scan' });
  expect((await run(database, COUNT, { kind: 'brief' })).rows).toEqual([[3]]);
  expect(waits).toHaveLength(2);
});

it('runs a brief scan itself while a query with no end holds the last connection', async () => {
  const { database } = await startForTest('sqlite', file, { pool: { max: 1 } });
  run(database, ENDLESS, { kind: 'free' }, context({ user: 'other' })).catch(() => undefined);
  await expect.poll(() => database.poolUse().busy).toBe(1);
  expect((await run(database, COUNT, { kind: 'brief' }, context({ withinMs: 5000 }))).rows).toEqual([[3]]);
});

// It keeps every core busy, which would take too long on a large machine.
it.skipIf(cores > 4)('starts more processes than there are cores, to get past queries that all run long', async () => {
  const { database } = await startForTest('sqlite', file, { pool: { max: cores + 1 } });
  for (let user = 0; user < cores; user++) {
    run(database, ENDLESS, { kind: 'free' }, context({ user: `user-${user}` })).catch(() => undefined);
  }
  await expect.poll(() => database.poolUse(), { timeout: 20_000 }).toMatchObject({ busy: cores, waiting: 0 });
  expect((await run(database, COUNT, { kind: 'scan' })).rows).toEqual([[3]]);
  // They still run, so it was not their deadline that made room.
  await expect.poll(() => database.poolUse().busy).toBe(cores);
});

it('answers the queries that waited with one that has no end and is cancelled, and stops that one', async () => {
  const client = new AbortController();
  const { answers, database } = await together([['SELECT 1'], [ENDLESS, { signal: client.signal }], ['SELECT 3']]);
  client.abort();
  expect(await Promise.all(answers)).toEqual([[[1]], 'CANCELLED', [[3]]]);
  await expect.poll(() => database.poolUse()).toMatchObject({ busy: 0, waiting: 0 });
});

it('lets a query that waited with others run until its own deadline', async () => {
  const { answers } = await together([['SELECT 1'], [ENDLESS, { withinMs: 1500 }], ['SELECT 3']]);
  expect(await Promise.all(answers)).toEqual([[[1]], expect.stringMatching(/TIMEOUT|UNAVAILABLE/), [[3]]]);
});

it.each([
  ['long', `SELECT COUNT(*) FROM (${numbers(300_000)})`],
  ['large', numbers(10_000)],
])('keeps the places in line of the queries that a %s one left no room for', async (_, first) => {
  const { answers, database } = await together([[first], [first], [first]]);
  const later = run(database, 'SELECT 4', { kind: 'free' }, context({ user: 'later' }));
  const order: number[] = [];
  await Promise.all([...answers, later].map((answer, index) => answer.then(() => order.push(index))));
  expect(order).toEqual([0, 1, 2, 3]);
});

it('starts another process for queries that keep being left out of a trip', async () => {
  const { database } = await startForTest('sqlite', file, { pool: { max: 2 } });
  await run(database, COUNT, { kind: 'free' });
  const ask = (user: string) =>
    run(database, `SELECT COUNT(*) FROM (${numbers(200_000)})`, { kind: 'free' }, context({ user }));
  // Each asks again and again, until the database is closed.
  const keepAsking = (user: string): Promise<unknown> => ask(user).then(() => keepAsking(user));
  for (let user = 0; user < 32; user++) keepAsking(`user-${user}`).catch(() => undefined);
  await expect.poll(() => database.poolUse().busy, { timeout: 20_000 }).toBe(2);
});

it('ends a query with no end whose gateway was killed', async () => {
  const script = join(tempFolder(), 'gateway.mjs');
  writeFileSync(
    script,
    `import { forkChild } from '${new URL('../../src/fork-child.ts', import.meta.url)}';
    const child = forkChild('db/sqlite', 2, [process.argv[2], 'oracle']);
    const query = { name: 'endless', kind: 'free', sql: '${ENDLESS}', binds: {}, maxRows: 1 };
    child.once('message', () => child.send([query], () => setTimeout(() => process.kill(process.pid, 'SIGKILL'), 200)));`,
  );
  // The child shares the gateway's stderr, which closes only when both have ended.
  const gateway = promisify(execFile)(process.execPath, ['--import', 'tsx', script, file]);
  await expect(gateway).rejects.toMatchObject({ signal: 'SIGKILL', stderr: '' });
});

it('does not run again in a child the code that Node was given to evaluate', async () => {
  const code = `if (process.send) process.exit(1);
    import('${new URL('../../src/fork-child.ts', import.meta.url)}').then(({ forkChild }) => {
      const child = forkChild('db/sqlite', 2, [process.argv[1], 'oracle']);
      child.once('message', (message) => (console.log(message), child.kill()));
    });`;
  const args = ['--import', 'tsx', '--eval', code, file];
  expect((await promisify(execFile)(process.execPath, args)).stdout).toBe('ready\n');
});

it.each(['lookup', 'scan'] as const)(
  'follows a file that is missing, arrives, is replaced and goes, in a %s',
  async (kind) => {
    const path = join(tempFolder(), 'later.db');
    const { database } = await startForTest('sqlite', path);
    const count = () =>
      run(database, COUNT, { kind }).then(
        ({ rows }) => rows[0][0],
        (error) => error.code,
      );
    expect(await count()).toBe('UNAVAILABLE');
    writeFileSync(path, 'This is text, and not a database.');
    expect(await count()).toBe('UNAVAILABLE');
    copyFileSync(file, path);
    expect(await count()).toBe(3);

    copyFileSync(file, `${path}.new`);
    new Sqlite(`${path}.new`).exec('DELETE FROM PS_SAMPLE WHERE ID = 3').close();
    renameSync(`${path}.new`, path);
    expect(await count()).toBe(2);
    rmSync(path);
    expect(await count()).toBe('UNAVAILABLE');
  },
);

it('runs only queries, and says when one needs a real server', async () => {
  const { database } = await startForTest('sqlite', file);
  const free = (sql: string) => run(database, sql, { kind: 'free' });
  await expect(free('DELETE FROM PS_SAMPLE RETURNING ID')).rejects.toThrow('Only queries');
  await expect(free('SELECT NO_SUCH_FUNCTION(ID) FROM PS_SAMPLE')).rejects.toMatchObject({ code: 'SQL_NEEDS_SERVER' });
  expect((await free(COUNT)).rows).toEqual([[3]]);
});

it('counts the rows of a small table at once, and of a large one off the event loop', async () => {
  const sized = createFile();
  new Sqlite(sized).exec(`CREATE TABLE PS_LARGE AS ${numbers(60_000)}`).close();
  const { database } = await startForTest('sqlite', sized, { pool: { max: 1 } });
  const rowsOf = async (table: string) => (await database.describe([table], context())).get(table)?.rows;
  const client = new AbortController();
  const endless = run(database, ENDLESS, { kind: 'free' }, context({ signal: client.signal })).catch(() => {});

  expect(await rowsOf('PS_SAMPLE')).toBe(3);
  const large = rowsOf('PS_LARGE');
  await expect.poll(() => database.poolUse()).toMatchObject({ busy: 1, waiting: 1 });
  client.abort();
  await endless;
  expect(await large).toBe(60_000);
});
