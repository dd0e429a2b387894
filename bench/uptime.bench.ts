// Whether memory stays flat. Each second a new user asks about further records, so every cache fills and has to let go.
import { setTimeout as sleep } from 'node:timers/promises';
import { enterpriseDatabase, valuesFrom } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark, verdict } from './support/benchmark.ts';
import { environmentOn, startDeployment } from './support/gateway.ts';
import { median, repeat, residentMiB } from './support/measure.ts';
import { fieldsSql } from './support/peers.ts';

const MINUTES = 20;
const RECORDS_A_SECOND = 100;
const SELECTED_EVERY = 10;
const MAX_GROWTH = 0.05;

await benchmark(async (teardown) => {
  const file = enterpriseDatabase();
  const gateway = await (await startDeployment(teardown)).serve({ HCM: environmentOn(file) });
  const records = valuesFrom(file, 'SELECT RECNAME FROM PSRECDEFN');
  const samples: number[] = [];
  let asked = 0;
  for (const end = Date.now() + MINUTES * 60_000; Date.now() < end; ) {
    const client = await gateway.client(`user${samples.length}`);
    const ask = async (index: number): Promise<void> => {
      const record = records[asked++ % records.length];
      await client.call('describe_record', { record });
      if (index % SELECTED_EVERY === 0) await client.call('run_select', { sql: fieldsSql(`'${record}'`) });
    };
    await Promise.all([repeat(RECORDS_A_SECOND, 4, ask), sleep(1000)]);
    samples.push(residentMiB(gateway.pid));
  }
  const quarter = Math.floor(samples.length / 4);
  const quarters = [0, 1, 2, 3].map((index) => median(samples.slice(index * quarter, (index + 1) * quarter)));
  const [, second = 0, , last = 0] = quarters;
  report(`Resident memory in MiB, over ${MINUTES} minutes and ${asked} questions about all records in turn`, [
    {
      ...Object.fromEntries(quarters.map((value, index) => [`Quarter ${index + 1}`, value])),
      Target: verdict(last <= second * (1 + MAX_GROWTH), 'flat from the second'),
    },
  ]);
});
