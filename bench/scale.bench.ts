// How time and memory grow with ten times the definitions, and with fifty environments.
import { enterpriseDatabase } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark, verdict } from './support/benchmark.ts';
import { buildWordFilters } from './support/code-search.ts';
import { type Deployment, environmentOn, startDeployment } from './support/gateway.ts';
import { cpuMs, repeat, residentMiB } from './support/measure.ts';
import { recordCalls } from './support/record-calls.ts';

/** Room for noise, and for the logarithm of a sort or an index. */
const SLACK = 1.5;
const ENVIRONMENTS = 50;
/** Of the larger database, against a delivered HCM system. */
const SCALE = Number(process.argv[2] ?? 1);

/** A measurement, and how many times larger the job itself becomes. */
type Figures = Record<string, [value: number, jobGrows: number]>;

async function cpuOf(pid: number, work: () => Promise<unknown>, calls = 1): Promise<number> {
  const before = cpuMs(pid);
  await work();
  return (cpuMs(pid) - before) / calls;
}

async function withDefinitions({ serve }: Deployment, scale: number): Promise<Figures> {
  const file = enterpriseDatabase(scale);
  const gateway = await serve({ HCM: environmentOn(file, { limits: { timeoutSeconds: 120 } }) }, { ttlSeconds: 3600 });
  const client = await gateway.client();
  const describe = recordCalls(file).describeRecord();
  const idle = residentMiB(gateway.pid);
  const each = (count: number, call: (index: number) => Promise<unknown>): Promise<number> =>
    cpuOf(gateway.pid, () => repeat(count, 1, call), count);
  const search = () => client.call('search_definitions', { query: 'salary review' });
  let allFit = false;
  const build = async () => (allFit = !(await buildWordFilters(gateway)).includes(undefined));
  const searchCode = () => client.pages('search_code', { query: 'get_dept_setid' });
  const figures: Figures = {
    // These scan for their pages, and then read every page's links once.
    'The first 100 describe_record calls, CPU ms each': [await each(100, (index) => describe(client, index)), 10],
    'A later describe_record, not cached, CPU ms': [await each(200, (index) => describe(client, 100 + index)), 1],
    'First search_definitions, CPU ms': [await each(1, search), 10],
    'Later search_definitions, CPU ms': [await each(300, search), 10],
    'First search_code and the word filters, CPU ms': [
      await each(1, build).then((ms) => (allFit ? ms : Number.NaN)),
      10,
    ],
    // Without its filter, each is a scan.
    'Later search_code, CPU ms': [await each(allFit ? 50 : 2, searchCode), 10],
    'Memory added by all that, MiB': [residentMiB(gateway.pid) - idle, 10],
  };
  await gateway.stop();
  return figures;
}

async function withEnvironments({ serve }: Deployment, count: number): Promise<Figures> {
  const file = enterpriseDatabase();
  const names = Array.from({ length: count }, (_, index) => `HCM${index}`);
  const gateway = await serve(Object.fromEntries(names.map((name) => [name, environmentOn(file)])));
  const client = await gateway.client();
  const [startMs, idle] = [cpuMs(gateway.pid), residentMiB(gateway.pid)];
  const { describeRecord } = recordCalls(file);
  const calls = names.map((environment) => describeRecord({ environment, include_pages: false }));
  const load = () => repeat(10_000, 16, async (index) => calls[index % count]?.(client, index % 2000));
  await load();
  const figures: Figures = {
    'Start, CPU ms': [startMs, 1],
    'Idle memory, MiB': [idle, 1],
    'A cached describe_record, CPU ms': [await cpuOf(gateway.pid, load, 10_000), 1],
    'Memory under load, MiB': [residentMiB(gateway.pid), 1],
  };
  await gateway.stop();
  return figures;
}

function compare(title: string, [small, large]: [string, string], before: Figures, after: Figures): void {
  const rows = Object.entries(before).map(([name, [value, jobGrows]]) => {
    const grown = after[name]?.[0] ?? Number.NaN;
    const target = verdict(grown <= value * jobGrows * SLACK, jobGrows === 1 ? 'level' : 'linear');
    return { What: name, [small]: value, [large]: grown, Ratio: grown / value, Target: target };
  });
  report(title, rows);
}

await benchmark(async (teardown) => {
  const deployment = await startDeployment(teardown);
  const [small, large] = [await withDefinitions(deployment, SCALE / 10), await withDefinitions(deployment, SCALE)];
  compare('Ten times the definitions', [`${SCALE / 10} × HCM`, `${SCALE} × HCM`], small, large);
  const [one, many] = [await withEnvironments(deployment, 1), await withEnvironments(deployment, ENVIRONMENTS)];
  compare(`${ENVIRONMENTS} environments`, ['One', 'Fifty'], one, many);
});
