// What light calls notice while other users make the heaviest calls, and another environment hangs.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startStandIn } from '../test/support/stand-ins/stand-in.ts';
import { enterpriseDatabase } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark, verdict } from './support/benchmark.ts';
import { besideBusyLoops } from './support/busy-cores.ts';
import { buildWordFilters } from './support/code-search.ts';
import { environmentOn, startDeployment } from './support/gateway.ts';
import { elapsedMs, median, percentile, repeat } from './support/measure.ts';
import { recordCalls } from './support/record-calls.ts';
import { subjectsIn } from './support/subjects.ts';

const TARGET = 3;
const ROUNDS = 3;
const CALLS = 1000;
/** Light calls come at this pace whether or not the last has its answer, so that a stall delays many. */
const INTERVAL_MS = 10;
const UNCACHED_EVERY = 4;
/** The heavy calls keep as many busy on two cores: their own, two for their scans, and one for `run_select`. */
const BUSY_PROCESSES = 4;
const COMMONEST_FIELDS = 'SELECT FIELDNAME, COUNT(*) FROM PSRECFIELD GROUP BY FIELDNAME ORDER BY 2';

type Samples = Record<'cached' | 'uncached' | 'delays', number[]>;

const noSamples = (): Samples => ({ cached: [], uncached: [], delays: [] });

await benchmark(async (teardown) => {
  const file = enterpriseDatabase();
  const hanging = await startStandIn('oracle', file);
  teardown.add(() => hanging.close());
  // The heavy calls share what is left of two cores, and must be answered and not merely cut short.
  const patient = environmentOn(file, { limits: { timeoutSeconds: 60 } });
  const environments = { HCM: patient, COPY: patient, HUNG: environmentOn(hanging.database) };
  const gateway = await (await startDeployment(teardown)).serve(environments, { ttlSeconds: 3600 });
  const largest = Object.fromEntries(subjectsIn(file).map(({ type, largest: name }) => [type, name]));
  const environment = 'HCM';
  // In another mix of capitals it is a new question, which the cache does not hold.
  let asked = 0;
  const emplid = (mix: number): string =>
    'emplid'.replace(/./g, (letter, at: number) => ((mix >> at) & 1 ? letter.toUpperCase() : letter));
  const heavyCalls = [
    ['analyze_impact', () => ({ environment, type: 'field', name: emplid(asked++) })],
    ['search_code', () => ({ environment, query: 'EMPLID', limit: 1000 })],
    ['compare_environments', () => ({ source: environment, target: 'COPY', type: 'project', name: largest.project })],
    ['explain_access', () => ({ environment, component: largest.component })],
    ['run_select', () => ({ environment, sql: COMMONEST_FIELDS })],
  ] as const;

  const client = await gateway.client();
  const { describeRecord } = recordCalls(file);
  const [cached, uncached] = [describeRecord({ environment }), describeRecord({ environment, include_pages: false })];
  await repeat(10_000, 16, (index) => cached(client, index));
  await buildWordFilters(gateway, environment);
  await client.call('describe_record', { environment: 'HUNG', record: 'JOB' });

  let unasked = 0;
  async function lightCalls(into: Samples): Promise<void> {
    await gateway.longestDelayMs();
    const calls = [];
    for (let index = 0; index < CALLS; index++) {
      const isNew = index % UNCACHED_EVERY === 0;
      const timing = elapsedMs(() => (isNew ? uncached(client, unasked++) : cached(client, index)));
      calls.push(timing.then((ms) => into[isNew ? 'uncached' : 'cached'].push(ms)));
      await sleep(INTERVAL_MS);
    }
    await Promise.all(calls);
    into.delays.push(await gateway.longestDelayMs());
  }

  const [quiet, control, busy] = [noSamples(), noSamples(), noSamples()];
  const heavyTimes = heavyCalls.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    await lightCalls(quiet);
    // What the machine alone adds, once its cores are in use by processes that have nothing to do with the gateway.
    await besideBusyLoops(BUSY_PROCESSES, () => lightCalls(control));

    let measuring = true;
    hanging.slow = /./;
    const waiting = await gateway.client('waiting');
    const stuck = repeat(8, 8, () =>
      assert.rejects(waiting.call('describe_page', { environment: 'HUNG', page: 'JOB_DATA1' })),
    );
    const heavyUsers = heavyCalls.map(async ([tool, args], index) => {
      const user = await gateway.client(tool);
      while (measuring) heavyTimes[index]?.push(await elapsedMs(() => user.call(tool, args())));
    });
    await lightCalls(busy);
    measuring = false;
    await Promise.all([stuck, ...heavyUsers]);
    hanging.release();
  }

  report(
    'Milliseconds for describe_record, alone and beside the heaviest calls',
    (['cached', 'uncached'] as const).map((kind) => {
      const ratio = percentile(busy[kind], 0.99) / percentile(quiet[kind], 0.99);
      return {
        Answer: kind,
        'Median alone': median(quiet[kind]),
        'Median beside': median(busy[kind]),
        'p99 alone': percentile(quiet[kind], 0.99),
        'p99 beside': percentile(busy[kind], 0.99),
        'p99 beside busy loops': percentile(control[kind], 0.99),
        Ratio: ratio,
        Target: verdict(ratio <= TARGET, `at most ${TARGET}`),
      };
    }),
  );
  report('The longest event-loop delay, in milliseconds', [
    {
      Alone: Math.max(...quiet.delays),
      Beside: Math.max(...busy.delays),
      'Beside busy loops': Math.max(...control.delays),
    },
  ]);
  report(
    'The heavy calls meanwhile',
    heavyCalls.map(([Tool], index) => {
      const times = heavyTimes[index] ?? [];
      return { Tool, Answers: times.length, 'Median ms': median(times), 'Longest ms': Math.max(...times) };
    }),
  );
});
