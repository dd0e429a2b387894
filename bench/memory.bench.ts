// Memory under load, beside DBHub.
import { enterpriseDatabase } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark, verdict } from './support/benchmark.ts';
import { environmentOn, startDeployment } from './support/gateway.ts';
import { ERAS, McpClient } from './support/mcp-client.ts';
import { median, repeat, residentMiB } from './support/measure.ts';
import { startDbhub } from './support/peers.ts';
import { recordCalls } from './support/record-calls.ts';

const TARGET = 0.5;
const ROUNDS = 10;
const CALLS = 3000;
const SQL_EVERY = 5;

await benchmark(async (teardown) => {
  const file = enterpriseDatabase();
  const gateway = await (await startDeployment(teardown)).serve({ HCM: environmentOn(file) });
  const dbhub = await startDbhub(file, teardown);
  const calls = recordCalls(file);
  const sides = [
    { pid: gateway.pid, client: await gateway.client(), tool: calls.describeRecord(), sql: calls.runSelect },
    { pid: dbhub.pid, client: new McpClient(dbhub.url, ERAS[1]), tool: calls.peerTool, sql: calls.peerSql },
  ].map((side) => ({ ...side, idle: residentMiB(side.pid), samples: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { pid, client, tool, sql, samples } of sides) {
      const watch = setInterval(() => samples.push(residentMiB(pid)), 200);
      await repeat(CALLS, 16, (index) => ((index + round) % SQL_EVERY === 0 ? sql : tool)(client, index));
      clearInterval(watch);
    }
  }
  const row = (When: string, figureOf: (side: (typeof sides)[0]) => number, isHeld = false) => {
    const [Gateway = 0, DBHub = 0] = sides.map(figureOf);
    const Ratio = Gateway / DBHub;
    return { When, Gateway, DBHub, Ratio, Target: isHeld ? verdict(Ratio <= TARGET, `at most ${TARGET}`) : '' };
  };
  report(`Resident memory in MiB, child processes included, over ${ROUNDS * CALLS} calls`, [
    row('Idle', ({ idle }) => idle),
    row('Under load, median of the last third', ({ samples }) => median(samples.slice(-samples.length / 3)), true),
    row('Peak', ({ samples }) => Math.max(...samples), true),
  ]);
});
