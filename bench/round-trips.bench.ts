// How long a description takes that no cache holds, when each round trip to the database takes 20 ms.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startStandIn } from '../test/support/stand-ins/stand-in.ts';
import { enterpriseDatabase } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark, verdict } from './support/benchmark.ts';
import { environmentOn, startDeployment } from './support/gateway.ts';
import { elapsedMs, median } from './support/measure.ts';
import { describing, subjectsIn } from './support/subjects.ts';

const DELAY_MS = 20;
const TARGET = 6;
const RUNS = 3;
/** For these, the answer also says what `run_select` would mask. */
const QUERYABLE = ['JOB', 'DEPT_TBL', 'PERSONAL_DATA', 'JOBCODE_TBL'];
/** After this the gateway reads the version counters again, which is one of a cold call's round trips. */
const VERSIONS_STALE_MS = 1050;

await benchmark(async (teardown) => {
  const file = enterpriseDatabase();
  const standIns = { oracle: await startStandIn('oracle', file), mssql: await startStandIn('mssql', file) };
  teardown.add(() => Promise.all([standIns.oracle.close(), standIns.mssql.close()]));
  const platforms = ['oracle', 'mssql'] as const;
  const environments = Object.fromEntries(platforms.map((name) => [name, environmentOn(standIns[name].database)]));
  const client = await (await (await startDeployment(teardown)).serve(environments)).client();
  const describe = async (environment: string, type: string, name: string): Promise<void> => {
    const [tool, args] = describing(type, name);
    assert(JSON.stringify(await client.answer(tool, { ...args, environment })).includes(name.slice(0, 12)));
  };

  const subjects = subjectsIn(file);
  subjects.push({ type: 'record', usual: QUERYABLE, largest: '' });
  for (const platform of platforms) {
    for (const { type, usual } of subjects) {
      await Promise.all(usual.slice(RUNS).map((name) => describe(platform, type, name)));
    }
    standIns[platform].delayMs = DELAY_MS;
  }

  const rows = [];
  for (const { type, usual } of subjects) {
    const times = { oracle: [] as number[], mssql: [] as number[] };
    for (const name of usual.slice(0, RUNS)) {
      await sleep(VERSIONS_STALE_MS);
      for (const platform of platforms) times[platform].push(await elapsedMs(() => describe(platform, type, name)));
    }
    const [oracle, mssql] = [median(times.oracle) / DELAY_MS, median(times.mssql) / DELAY_MS];
    rows.push({
      Tool: describing(type, '')[0],
      Type: usual === QUERYABLE ? 'record on the allow-list' : type,
      Oracle: oracle,
      'SQL Server': mssql,
      Target: verdict(Math.max(oracle, mssql) <= TARGET, `at most ${TARGET}`),
    });
  }
  report(`The whole time of a cold call, in round trips of ${DELAY_MS} ms to a stand-in`, rows);
});
