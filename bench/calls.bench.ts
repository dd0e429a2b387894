// Processor time for a call over HTTP, beside that of DBHub and Toolbox on the same database.
import { enterpriseDatabase } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark, verdict } from './support/benchmark.ts';
import { environmentOn, type Gateway, startDeployment } from './support/gateway.ts';
import { ERAS, type Era, McpClient } from './support/mcp-client.ts';
import { cpuMs, median, repeat, sum } from './support/measure.ts';
import { type Peer, startDbhub, startToolbox } from './support/peers.ts';
import { type RecordCall, recordCalls } from './support/record-calls.ts';
import { witnesses } from './support/witnesses.ts';

const USERS = 16;
/** V8 is still compiling what runs once in a call until about this many have been made. */
const WARM_UP = 20_000;
const ROUNDS = 5;
/** For a figure that has a target. A shared machine's speed changes from one second to the next. */
const MANY_ROUNDS = 15;

interface Side {
  pid: number;
  /** Makes that many calls, and waits until the work that they cause is done. */
  load: (count: number, atOnce: number) => Promise<void>;
}

interface Cost {
  own: number;
  /** With Redis, the worker and PostgreSQL. */
  all: number;
}

async function ours(gateway: Gateway, era: Era, call: RecordCall): Promise<Side> {
  const clients = await Promise.all(Array.from({ length: USERS }, (_, user) => gateway.client(`user${user}`, era)));
  let made = 0;
  return {
    pid: gateway.pid,
    async load(count, atOnce) {
      await repeat(count, atOnce, (index) => call(clients[index % USERS] as McpClient, made++));
      await gateway.auditStored();
    },
  };
}

function theirs({ pid, url }: Peer, era: Era, call: RecordCall): Side {
  const client = new McpClient(url, era);
  let made = 0;
  return { pid, load: (count, atOnce) => repeat(count, atOnce, () => call(client, made++)) };
}

await benchmark(async (teardown) => {
  const file = enterpriseDatabase();
  const calls = recordCalls(file);
  const deployment = await startDeployment(teardown);
  const { serve, servicePids } = deployment;
  const assertCountedAndStored = witnesses(deployment, teardown);
  const environments = { HCM: environmentOn(file) };
  const cached = await serve(environments, { ttlSeconds: 3600 });
  const uncached = await serve(environments, { ttlSeconds: 0 });
  const peers = [await startDbhub(file, teardown), await startToolbox(file, teardown)];

  /** Microseconds a call, as the median of rounds in which the sides take turns. */
  async function costs(sides: Side[], roundCount: number, count: number, atOnce: number): Promise<Cost[]> {
    const rounds = sides.map((): Cost[] => []);
    for (let round = 0; round < roundCount; round++) {
      for (const [index, { pid, load }] of sides.entries()) {
        const before = [pid, ...servicePids].map(cpuMs);
        await load(count, atOnce);
        const used = [pid, ...servicePids].map((each, at) => ((cpuMs(each) - (before[at] ?? 0)) * 1000) / count);
        rounds[index]?.push({ own: used[0] ?? 0, all: sum(used) });
      }
    }
    return rounds.map((each) => ({ own: median(each.map(({ own }) => own)), all: median(each.map(({ all }) => all)) }));
  }

  const [older, newer] = ERAS;
  const describe = { gateway: cached, call: calls.describeRecord(), peerCall: calls.peerTool, era: newer as Era };
  const cold = { ...describe, gateway: uncached, call: calls.describeRecord({ include_pages: false }) };
  const select = { ...describe, call: calls.runSelect, peerCall: calls.peerSql };
  const usual = { warmUp: 0, count: 2000, atOnce: USERS, target: 0 };
  const cases = [
    { ...usual, ...describe, name: `describe_record, ${newer}`, warmUp: WARM_UP, target: 0.5 },
    { ...usual, ...describe, name: `describe_record, ${older}`, era: older, warmUp: WARM_UP / 5, target: 0.5 },
    { ...usual, ...describe, name: 'describe_record, one call at a time', atOnce: 1, count: 500 },
    { ...usual, ...cold, name: 'describe_record, cache off, without its pages', warmUp: 3000, count: 1000 },
    { ...usual, ...cold, name: 'describe_record, cache off', call: describe.call, count: 20, atOnce: 2 },
    { ...usual, ...select, name: 'run_select', warmUp: WARM_UP, target: 1 },
  ];
  const rows = [];
  for (const { name, gateway, era, call, peerCall, warmUp, count, atOnce, target } of cases) {
    const sides = [await ours(gateway, era, call), ...peers.map((peer) => theirs(peer, era, peerCall))];
    for (const side of sides) await side.load(warmUp, USERS);
    const rounds = target ? MANY_ROUNDS : ROUNDS;
    const [{ own, all }, dbhub, toolbox] = (await costs(sides, rounds, count, atOnce)) as [Cost, Cost, Cost];
    await assertCountedAndStored(warmUp + rounds * count);
    const ratio = own / Math.min(dbhub.own, toolbox.own);
    rows.push({
      Call: name,
      Gateway: own,
      'With Redis, worker, PostgreSQL': all,
      DBHub: dbhub.own,
      Toolbox: toolbox.own,
      'Gateway / faster peer': ratio,
      Target: target ? verdict(ratio <= target, `at most ${target}`) : '',
    });
  }
  report(`Microseconds of CPU a call, over ${calls.count} records of 30 fields, ${USERS} calls at a time`, rows);
});
