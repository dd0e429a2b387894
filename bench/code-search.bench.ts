// search_code over the whole database, against a LIKE scan of the same text.
import assert from 'node:assert/strict';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { tempFolder } from '../test/support/temp-folder.ts';
import { enterpriseDatabase, valuesFrom } from './enterprise/database.ts';
import { report } from './report.ts';
import { benchmark, verdict } from './support/benchmark.ts';
import { buildWordFilters, linesWith, type Match } from './support/code-search.ts';
import { environmentOn, type Gateway, startDeployment } from './support/gateway.ts';
import { cpuMs, elapsedMs, median, residentMiB, sum } from './support/measure.ts';

const TARGET = 20;
const RUNS = 9;
const MAX_FILTER_MB = 100;
/** Of the replica that catches up, so that the benchmark can wait that long. */
const SHORT_TTL_SECONDS = 30;

async function searcher(gateway: Gateway): Promise<(query: string) => Promise<Match[]>> {
  const client = await gateway.client();
  return async (query) => (await client.pages('search_code', { query, limit: 1000 })).flatMap(({ matches }) => matches);
}

/** Each match must be a line that the scan finds, in the same definition and at the same number, and none may lack. */
function assertSame(matches: readonly Match[], lines: readonly Match[], query: string): void {
  const placeOf = ({ type, definition, line }: Match): string => `${type} ${definition} ${line}`;
  assert.deepEqual(matches.map(placeOf).sort(), lines.map(placeOf).sort(), `the matches of ${query}`);
  for (const match of matches) {
    const shown = match.snippet.replace(/^…|…$/g, '');
    const isThere = lines.some((line) => placeOf(line) === placeOf(match) && line.snippet.includes(shown));
    assert(isThere && shown.toUpperCase().includes(query.toUpperCase()), `${query} in ${match.snippet}`);
  }
}

await benchmark(async (teardown) => {
  const file = join(tempFolder(), 'hcm.db');
  teardown.add(() => rmSync(file));
  copyFileSync(enterpriseDatabase(), file);
  const database = new Sqlite(file);
  teardown.add(() => database.close());
  // SQLite's own LIKE ignores case, which spares this scan the UPPER that Oracle needs.
  const scans = [
    "SELECT PCTEXT FROM PSPCMTXT WHERE PCTEXT LIKE ? ESCAPE '!'",
    "SELECT SQLTEXT FROM PSSQLTEXTDEFN WHERE SQLTEXT LIKE ? ESCAPE '!'",
  ].map((sql) => database.prepare<[string], string>(sql).pluck());
  const scan = (query: string): string[] => scans.flatMap((each) => each.all(`%${query.replaceAll('_', '!_')}%`));

  const deployment = await startDeployment(teardown);
  const gateway = await deployment.serve({ HCM: environmentOn(file) });
  const search = await searcher(gateway);

  const nth = (sql: string, offset: number): string => valuesFrom(file, `${sql} LIMIT 1 OFFSET ${offset}`)[0] as string;
  const byUse = (column: string): string =>
    `SELECT ${column} FROM PSPCMNAME WHERE LENGTH(${column}) > 11 GROUP BY 1 ORDER BY COUNT(*) DESC, 1`;
  const cases = [
    { name: 'A function of the demo', query: 'get_dept_setid' },
    { name: 'A field of median use', query: nth(byUse('REFNAME'), 30_000) },
    { name: 'A record of median use', query: nth(byUse('RECNAME'), 13_000) },
    { name: 'The 1,000th most used record', query: nth(byUse('RECNAME'), 1000) },
    { name: 'The 100th most used record', query: nth(byUse('RECNAME'), 100) },
    { name: 'No match', query: 'ZZ_NOT_THERE' },
  ];

  // The process for heavy tools starts at its first call, and serves every environment.
  const client = await gateway.client();
  await client.answer('list_changes', { since: '2026-12-01' });
  const [cpuBefore, memoryBefore] = [cpuMs(gateway.pid), residentMiB(gateway.pid)];
  const firstMs = await elapsedMs(() => search('get_dept_setid'));
  let filterMB = 0;
  const buildMs = await elapsedMs(async () => {
    filterMB = sum((await buildWordFilters(gateway)).map((bytes) => bytes ?? Infinity)) / 1e6;
  });
  report('The first search, and the word filters that are built after it', [
    {
      'First search, s': firstMs / 1000,
      'Build, s': buildMs / 1000,
      'CPU for both, s': (cpuMs(gateway.pid) - cpuBefore) / 1000,
      'Memory added, MiB': residentMiB(gateway.pid) - memoryBefore,
      'Filters, MB': filterMB,
      Target: verdict(filterMB <= MAX_FILTER_MB, `all, in ${MAX_FILTER_MB} MB`),
    },
  ]);

  const rows = [];
  for (const { name, query } of cases) {
    const lines = linesWith(database, query);
    assertSame(await search(query), lines, query);

    const [ours, theirs] = [[], []] as [number[], number[]];
    for (let run = 0; run < RUNS; run++) {
      ours.push(await elapsedMs(() => search(query)));
      theirs.push(await elapsedMs(() => scan(query)));
    }
    const ratio = median(theirs) / median(ours);
    const pages = await client.pages('search_code', { query, limit: 1000 });
    rows.push({
      Identifier: name,
      Lines: lines.length,
      Pages: pages.length,
      'search_code, ms': median(ours),
      'LIKE scan, ms': median(theirs),
      'Times faster': ratio,
      Target: verdict(ratio >= TARGET, `${TARGET}`),
    });
  }
  report('Every page of search_code over HTTP, against a bare LIKE scan that finds the same lines', rows);

  await gateway.stop();
  const replica = await deployment.serve({ HCM: environmentOn(file) }, { ttlSeconds: SHORT_TTL_SECONDS });
  const searchReplica = await searcher(replica);
  await buildWordFilters(replica);
  const program = `OBJECTID1 = 1 AND OBJECTVALUE1 = '${nth('SELECT OBJECTVALUE1 FROM PSPCMTXT WHERE OBJECTID1 = 1 AND LENGTH(PCTEXT) > 1000', 5000)}'`;
  const overwrite = (word: string): string =>
    `UPDATE PSPCMTXT SET PCTEXT = '${word} ' || substr(PCTEXT, ${word.length + 2}) WHERE ${program} AND LENGTH(PCTEXT) > 1000`;
  const changes = [
    { name: 'An UPDATE of the text alone, one cache lifetime later', word: 'ZZ_UPDATED', seconds: SHORT_TTL_SECONDS },
    {
      name: 'A save',
      word: 'ZZ_SAVED',
      seconds: 1,
      more: `UPDATE PSPCMPROG SET VERSION = VERSION + 1 WHERE ${program};
        UPDATE PSVERSION SET VERSION = VERSION + 1 WHERE OBJECTTYPENAME IN ('PCM', 'SYS')`,
    },
    {
      // It does what the first search after a long pause does, and reads the groups once more.
      name: 'An UPDATE of the text alone, and all counters moved',
      word: 'ZZ_COUNTED',
      seconds: 1,
      more: 'UPDATE PSVERSION SET VERSION = VERSION + 1',
    },
  ];
  const waits = [];
  for (const { name, word, seconds, more = '' } of changes) {
    database.exec(`${overwrite(word)}; ${more}`);
    await sleep(1000 * seconds + 100);
    let matches: Match[] = [];
    const before = cpuMs(replica.pid);
    const ms = await elapsedMs(async () => (matches = await searchReplica(word)));
    waits.push({ After: name, 'search_code, ms': ms, 'CPU, ms': cpuMs(replica.pid) - before });
    assert(matches.length > 0, `${word} is found`);
    assertSame(matches, linesWith(database, word), word);
  }
  report('The search that has to catch up with a change, and finds it', waits);
});
