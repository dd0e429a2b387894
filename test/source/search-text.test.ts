import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { addDefinitions } from '../../src/demo/data/build.ts';
import { peopleCode } from '../../src/demo/data/builders/peoplecode.ts';
import { html, sql } from '../../src/demo/data/builders/sql.ts';
import { GatewayError } from '../../src/errors.ts';
import { htmlCorpus } from '../../src/peopletools/definitions/html.ts';
import { peopleCodeCorpus } from '../../src/peopletools/definitions/peoplecode/corpus.ts';
import { peoplecode } from '../../src/peopletools/definitions/peoplecode/peoplecode.ts';
import { sqlCorpus } from '../../src/peopletools/definitions/sql/corpus.ts';
import { sql as sqlType } from '../../src/peopletools/definitions/sql/sql.ts';
import { WordFilter } from '../../src/peopletools/source/filter/word-filter.ts';
import { createWordFilters } from '../../src/peopletools/source/filter/word-filters.ts';
import { type Search, searchText } from '../../src/peopletools/source/search-text.ts';
import { createLogger } from '../../src/telemetry/logger.ts';
import { isCollected } from '../support/heap.ts';
import { runSql } from '../support/sqlite.ts';
import { tempFolder } from '../support/temp-folder.ts';
import { openEnvironment } from './environment.ts';

type Environment = ReturnType<typeof openEnvironment>;

const CORPORA = [peopleCodeCorpus, sqlCorpus, htmlCorpus];
const KINDS = [
  {
    make: (name, rows) => peopleCode('record', `${name}.F.RowInit`, rows),
    tables: ['PSPCMPROG', 'PSPCMTXT'],
    key: 'OBJECTVALUE1',
    column: 'PCTEXT',
  },
  {
    make: (name, text) => sql(name, [{ text }]),
    tables: ['PSSQLDEFN', 'PSSQLTEXTDEFN'],
    key: 'SQLID',
    column: 'SQLTEXT',
  },
  {
    make: (name, rows) => html(name, '', rows.join('')),
    tables: ['PSCONTDEFN', 'PSCONTENT'],
    key: 'CONTNAME',
    column: 'CONTDATA',
  },
];

function databaseWith(definitions: Parameters<typeof addDefinitions>[1]) {
  const file = join(tempFolder(), 'code.db');
  addDefinitions(file, definitions);
  runSql(file, "DELETE FROM PSVERSION; INSERT INTO PSVERSION VALUES ('TEST', 5)");
  return file;
}

/** Changes a word to another of its length, and nothing else: no version, timestamp, signature or counter. */
function overwrite(file: string, { tables, key, column }: (typeof KINDS)[number], name: string, ...words: string[]) {
  const isBytes = column === 'CONTDATA';
  const [from, to] = words.map((word) => (isBytes ? Buffer.from(word, 'utf16le').toString('hex').toUpperCase() : word));
  const replaced = (value: string) => `replace(${value}, '${from}', '${to}')`;
  const value = isBytes ? `unhex(${replaced(`hex(${column})`)})` : replaced(column);
  runSql(file, `UPDATE ${tables[1]} SET ${column} = ${value} WHERE ${key} = '${name}'`);
}

/** Gives a function that puts the clock forward by so many seconds. */
function useClock() {
  const now = Date.now;
  let ahead = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ahead);
  onTestFinished(() => clock.mockRestore());
  return (seconds: number) => void (ahead += seconds * 1000);
}

/** One more than a filter catches up with. */
function addTooMuch(file: string) {
  runSql(
    file,
    `WITH RECURSIVE N(I) AS (SELECT 1 UNION ALL SELECT I + 1 FROM N WHERE I < 12001)
     INSERT INTO PSSQLDEFN (SQLID, SQLTYPE) SELECT 'NEW' || I, '0' FROM N;
     INSERT INTO PSSQLTEXTDEFN (SQLID, SQLTYPE, SQLTEXT) SELECT SQLID, '0', SQLID FROM PSSQLDEFN WHERE SQLID LIKE 'NEW%';
     UPDATE PSVERSION SET VERSION = 1`,
  );
}

/** Stands for Redis. Nothing in it expires. */
function sharedValues() {
  const shared = new Map<string, Promise<Buffer>>();
  const acrossReplicas = (key, _seconds, make) => shared.get(key) ?? shared.set(key, make()).get(key);
  return { shared, acrossReplicas };
}

const sixtyOfEach = (rowsOf: (at: number) => string[]) =>
  KINDS.flatMap(({ make }) => Array.from({ length: 60 }, (_, at) => make(`N${at}`, rowsOf(at))));

function search(environment: Environment, text: string, more: Partial<Search> & { wholeWord?: boolean } = {}) {
  const needle = { text, wholeWord: more.wholeWord ?? false };
  return searchText(environment.reader(), CORPORA, { needle, prefix: '', limit: 1e6, maxBytes: 1e9, ...more });
}

async function statementsOf(environment: Environment, text: string) {
  const names: string[] = [];
  environment.onQuery = ({ name }, tool) => tool === 'test' && names.push(name);
  await search(environment, text);
  return names;
}

/** Once every filter is built, a search for a word that is nowhere needs no statement. */
const untilFiltered = (environment: Environment) =>
  expect.poll(() => statementsOf(environment, 'nowhere'), { timeout: 20_000 }).toEqual([]);

const found = async (...args: Parameters<typeof search>) =>
  (await search(...args)).matches.map(({ definition }) => definition);

/** What `find_references` and `analyze_impact` take from source. */
async function usesIn(environment: Environment) {
  const targets = { record: ['JOB'], field: ['EMPLID', 'X1'] };
  return (await Promise.all([peoplecode, sqlType].map((type) => type.uses(environment.reader(), targets)))).flat();
}

describe('the word filter', () => {
  it('gives what the plain scan gives, across saves, deletions, counter resets and direct SQL', async () => {
    const pieces = [
      'PS_JOB',
      'job',
      'Emplid',
      'x1',
      '_',
      ' ',
      '\n',
      '.',
      '%',
      '("',
      'ß',
      'É',
      'ı',
      'pwd="secret1"',
      '#',
    ];
    const text = (maxLength: number) =>
      fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.join(''));
    const rows = fc
      .tuple(text(12), fc.nat(20))
      .map(([whole, cut]) => [`a${whole.slice(0, cut)}`, `${whole.slice(cut)} zzz`]);
    const query = fc
      .tuple(text(3), fc.nat(3), fc.nat(3))
      .map(([whole, from, less]) => whole.slice(from, whole.length - less));
    const change = fc.record({
      kind: fc.constantFrom(...KINDS),
      at: fc.nat(65),
      rows: fc.option(rows, { freq: 4 }),
      resets: fc.boolean(),
      direct: fc.option(fc.record({ kind: fc.constantFrom(...KINDS), at: fc.nat(59) }), { freq: 2 }),
    });
    const asked = fc.record({
      text: query.filter((typed) => /\S/.test(typed)),
      wholeWord: fc.boolean(),
      prefix: fc.constantFrom('', '', 'N', 'N1'),
    });

    const initial = fc.sample(rows, { seed: 1, numRuns: 60 });
    const file = databaseWith(sixtyOfEach((at) => initial[at]));
    const [filtered, plain] = [openEnvironment(file), openEnvironment(file, { cacheTtlSeconds: 0 })];
    await untilFiltered(filtered);
    const wait = useClock();
    let [saves, matches, overwritten, uses] = [0, 0, 0, 0];
    await fc.assert(
      fc.asyncProperty(change, fc.array(asked, { minLength: 3, maxLength: 3 }), async (edit, queries) => {
        const { kind, at, resets } = edit;
        const where = `WHERE ${kind.key} = 'N${at}'`;
        if (edit.rows) addDefinitions(file, [kind.make(`N${at}`, edit.rows)]);
        else runSql(file, kind.tables.map((table) => `DELETE FROM ${table} ${where};`).join(''));
        const savedAt = new Date(Date.UTC(2026, 0, 1, 0, ++saves)).toISOString().slice(0, 19).replace('T', ' ');
        runSql(
          file,
          `UPDATE ${kind.tables[0]} SET LASTUPDDTTM = '${savedAt}' ${where};
           UPDATE PSVERSION SET VERSION = CASE WHEN ${Number(resets)} AND VERSION > 1 THEN 1 ELSE VERSION + 1 END`,
        );
        const word = `q${String(saves).padStart(2, '0')}`;
        if (edit.direct) {
          // The save is caught up with first, so that it cannot be what brings the other change to light.
          await search(filtered, 'nowhere');
          overwrite(file, edit.direct.kind, `N${edit.direct.at}`, 'zzz', word);
          wait(301);
        }
        const holders = await found(plain, word);
        expect(await found(filtered, word)).toEqual(holders);
        overwritten += holders.length;
        for (const { text: typed, ...more } of queries) {
          const expected = await search(plain, typed, more);
          expect(await search(filtered, typed, more)).toEqual(expected);
          matches += expected.matches.length;
        }
        const used = await usesIn(plain);
        expect(await usesIn(filtered)).toEqual(used);
        uses += used.length;
      }),
      { seed: 10, numRuns: 60, endOnFailure: true },
    );
    expect(matches).toBeGreaterThan(1000);
    expect(overwritten).toBeGreaterThan(15);
    expect(uses).toBeGreaterThan(100);
    expect(await statementsOf(filtered, 'nowhere')).toEqual([]);
  });

  it('gives the same pages as the plain scan, wherever in a segment they start', async () => {
    const file = databaseWith(sixtyOfEach((at) => [at % 10 === 9 ? 'wanted\nwanted' : 'other']));
    const [filtered, plain] = [openEnvironment(file), openEnvironment(file, { cacheTtlSeconds: 0 })];
    await untilFiltered(filtered);
    // Saved since, and so in a later segment that ends before the first does.
    addDefinitions(file, [sql('N2', 'wanted\nwanted')]);
    runSql(file, 'UPDATE PSVERSION SET VERSION = 6');
    let [from, pages]: [Search['from'], number] = [undefined, 0];
    do {
      const page = await search(plain, 'wanted', { from, limit: 1 });
      expect(await search(filtered, 'wanted', { from, limit: 1 })).toEqual(page);
      from = page.next;
      pages++;
    } while (from);
    expect(pages).toBe(2 * (3 * 6 + 1));
    expect(await statementsOf(filtered, 'nowhere')).toEqual([]);
  });

  it('reads only the definitions that hold a word, or a word of which it is a part', async () => {
    const environment = openEnvironment(databaseWith([...sixtyOfEach(() => ['common']), sql('RARE', 'a_rare_word')]));
    await untilFiltered(environment);
    expect(await statementsOf(environment, 'RARE_W')).toEqual(['sql.text']);
    expect(await found(environment, 'RARE_W')).toEqual(['RARE']);
  });

  it.each([
    ["the cache's time is up", () => useClock()(301)],
    ['it moves the counter', (file: string) => runSql(file, 'UPDATE PSVERSION SET VERSION = 6')],
  ])('finds what direct SQL changed once %s, and reads only that', async (_, then) => {
    const file = databaseWith(sixtyOfEach(() => ['before']));
    const environment = openEnvironment(file);
    await untilFiltered(environment);
    for (const kind of KINDS) overwrite(file, kind, 'N1', 'before', 'after!');
    then(file);
    const read = new Set();
    environment.onQuery = ({ name, binds }) => {
      for (const value of Object.values(binds)) if (/text/.test(name) && /^N\d/.test(String(value))) read.add(value);
    };
    expect(await found(environment, 'after')).toEqual(['N1.F.RowInit', 'N1', 'N1']);
    expect([...read]).toEqual(['N1']);
  });

  it('finds the texts of two programs of one owner that were swapped', async () => {
    const pair = [peopleCode('record', 'R.A.RowInit', ['first']), peopleCode('record', 'R.B.RowInit', ['other'])];
    const file = databaseWith([...sixtyOfEach(() => ['before']), ...pair]);
    const environment = openEnvironment(file);
    await untilFiltered(environment);
    runSql(file, "UPDATE PSPCMTXT SET PCTEXT = iif(PCTEXT = 'first', 'other', 'first') WHERE OBJECTVALUE1 = 'R'");
    useClock()(301);
    expect(await found(environment, 'first')).toEqual(['R.B.RowInit']);
  });

  it('finds a text that was away while the filter was built, and came back unchanged', async () => {
    const file = databaseWith([...sixtyOfEach(() => ['before']), sql('AWAY', 'reloaded')]);
    const environment = openEnvironment(file);
    const rename = (from, to) => runSql(file, `UPDATE PSSQLTEXTDEFN SET SQLID = '${to}' WHERE SQLID = '${from}'`);
    const steps = [
      { before: 'sql.text', run: () => rename('AWAY', 'GONE') },
      { before: 'sql.groups', run: () => rename('GONE', 'AWAY') },
    ];
    environment.onQuery = ({ name }, tool) => tool !== 'test' && name === steps[0]?.before && steps.shift().run();
    await search(environment, 'nowhere');
    await expect.poll(() => steps).toEqual([]);
    await untilFiltered(environment);
    expect(await found(environment, 'reloaded')).toEqual(['AWAY']);
  });

  it('has the database mark only what was saved, and the rest in the background', async () => {
    const file = databaseWith(sixtyOfEach(() => ['before']));
    const environment = openEnvironment(file, { cacheTtlSeconds: 40 });
    await untilFiltered(environment);
    const ran: string[] = [];
    environment.onQuery = ({ name }) => name.startsWith('sql.') && ran.push(name);
    addDefinitions(file, [sql('NEW', 'saved')]);
    runSql(file, 'UPDATE PSVERSION SET VERSION = 6');
    expect(await found(environment, 'saved')).toEqual(['NEW']);
    expect(ran.splice(0)).toEqual(['sql.groups', 'sql.marks', 'sql.text', 'sql.text']);

    overwrite(file, KINDS[1], 'N1', 'before', 'after!');
    useClock()(32);
    await expect
      .poll(() => ran, { timeout: 20_000 })
      .toEqual(['sql.groups', 'sql.group_marks', 'sql.marks', 'sql.text']);
    expect(await found(environment, 'after')).toEqual(['N1']);
  });

  it('hides a credential that was put into a text after the filter found none there', async () => {
    const file = databaseWith(sixtyOfEach(() => ['&abc = "Synthetic77"; wanted']));
    const environment = openEnvironment(file);
    await untilFiltered(environment);
    for (const kind of KINDS) overwrite(file, kind, 'N1', 'abc', 'pwd');
    const { matches } = await search(environment, 'wanted');
    expect(matches.flatMap(({ snippet }) => (snippet.includes('pwd') ? [snippet] : []))).toEqual(
      Array(3).fill('&pwd = "[REDACTED]"; wanted'),
    );
    expect(await found(environment, 'Synthetic77')).toHaveLength(177);
  });

  it('dates an answer by its last check, so that a cache of the answer is no staler', async () => {
    const environment = openEnvironment(databaseWith(sixtyOfEach(() => ['before'])));
    await untilFiltered(environment);
    const checkedBy = Date.now();
    const clock = vi.spyOn(Date, 'now').mockReturnValue(checkedBy + 200_000);
    onTestFinished(() => clock.mockRestore());
    const reader = environment.reader();
    const needle = { text: 'nowhere', wholeWord: false };
    await searchText(reader, CORPORA, { needle, prefix: '', limit: 1, maxBytes: 1000 });
    expect(reader.asOf).toBeLessThanOrEqual(checkedBy);
  });

  it('is given up, with a warning, for the kind of source that would take it past 100 MB', async () => {
    // Each kind passes for 40 MB.
    const add = Reflect.get(WordFilter.prototype, 'add');
    const enlarged = vi.spyOn(WordFilter.prototype, 'add').mockImplementation(function (this: WordFilter, ...args) {
      add.apply(this, args);
      this.bytes = 40_000_000;
    });
    onTestFinished(() => enlarged.mockRestore());
    const logger = createLogger('silent');
    const warn = vi.spyOn(logger, 'warn');
    const environment = openEnvironment(databaseWith(sixtyOfEach((at) => [at === 7 ? 'rare' : 'other'])), { logger });
    await search(environment, 'nowhere');
    await expect.poll(() => warn.mock.calls, { timeout: 20_000 }).toHaveLength(1);
    expect(warn.mock.calls[0][0]).toMatchObject({
      type: 'html',
      err: { message: expect.stringContaining('100000000') },
    });
    const kindsRead = (await statementsOf(environment, 'nowhere')).map((name) => name.split('.')[0]);
    expect(new Set(kindsRead)).toEqual(new Set(['html']));
    expect(await found(environment, 'rare')).toEqual(['N7.F.RowInit', 'N7', 'N7']);
  });

  it('leaves memory when its environment is replaced', async () => {
    const closing = new AbortController();
    const environment = openEnvironment(databaseWith(sixtyOfEach(() => ['before'])), { signal: closing.signal });
    await untilFiltered(environment);
    const filters = environment.reader().shared(createWordFilters);
    const filter = new WeakRef(await filters.current(sqlCorpus, environment.reader()));
    closing.abort();
    await expect.poll(() => isCollected(filter)).toBe(true);
  });

  it('expires, and so forgets outdated words', async () => {
    const file = databaseWith(sixtyOfEach(() => ['before']));
    const environment = openEnvironment(file, { cacheTtlSeconds: 2 });
    await untilFiltered(environment);
    runSql(file, "UPDATE PSPCMTXT SET PCTEXT = 'after!'; DELETE FROM PSSQLDEFN; DELETE FROM PSCONTDEFN");
    const reads = async () => (await statementsOf(environment, 'before')).includes('peoplecode.text');
    expect(await reads()).toBe(true);
    await expect.poll(reads, { timeout: 20_000 }).toBe(false);
  });

  it('is made anew after more has changed than it can catch up with, by one replica for all', async () => {
    const { shared, acrossReplicas } = sharedValues();
    const file = databaseWith(sixtyOfEach(() => ['before']));
    const replicas = [openEnvironment(file, { acrossReplicas }), openEnvironment(file, { acrossReplicas })];
    await Promise.all(replicas.map(untilFiltered));
    addTooMuch(file);
    const counts: number[] = [];
    for (const replica of replicas) {
      expect(await found(replica, 'new12001')).toEqual(['NEW12001']);
      await untilFiltered(replica);
      expect(await found(replica, 'new12001')).toEqual(['NEW12001']);
      counts.push([...shared.keys()].filter((key) => !key.includes('survey')).length);
      // The next replica learns of the change under other counters.
      runSql(file, 'UPDATE PSVERSION SET VERSION = VERSION + 1');
    }
    expect(counts[1]).toBe(counts[0]);
  });

  it.each(['marks', 'group_marks'])(
    'is done without where %s run out of time, and the database rests',
    async (name) => {
      const logger = { info() {}, warn: vi.fn() } as any;
      const environment = openEnvironment(databaseWith(sixtyOfEach(() => ['wanted'])), { logger });
      const wait = useClock();
      let tries = 0;
      environment.onQuery = (query) => {
        if (query.name !== `sql.${name}`) return;
        tries++;
        wait(120);
        throw new GatewayError('TIMEOUT', 'Out of time');
      };
      await search(environment, 'wanted');
      await expect
        .poll(() => logger.warn.mock.calls, { timeout: 20_000 })
        .toMatchObject([[{ type: 'sql' }, 'Searching code without the word filter']]);
      for (let again = 0; again < 3; again++) expect(await found(environment, 'wanted')).toHaveLength(180);
      expect(tries).toBe(1);
    },
  );

  it('is used again after the rest that follows a failure', async () => {
    const environment = openEnvironment(databaseWith(sixtyOfEach(() => ['wanted'])), { logger: createLogger('error') });
    await untilFiltered(environment);
    const wait = useClock();
    environment.onQuery = ({ name }) => {
      if (name !== 'sql.group_marks') return;
      wait(120);
      throw new GatewayError('TIMEOUT', 'Out of time');
    };
    wait(301);
    await search(environment, 'nowhere');
    expect(await statementsOf(environment, 'nowhere')).toContain('sql.may_hold');
    wait(500);
    await untilFiltered(environment);
  });

  it('is read by one replica for all, and holds no credential and no phrase', async () => {
    const { shared, acrossReplicas } = sharedValues();
    const file = databaseWith(sixtyOfEach(() => ['&visible = 1; &password = "Synthetic77";']));
    const first = openEnvironment(file, { acrossReplicas });
    await untilFiltered(first);
    const bytes = Buffer.concat(await Promise.all(shared.values())).toString('latin1');
    expect(bytes).toContain('VISIBLE');
    expect(bytes).not.toMatch(/Synthetic77|visible = 1/i);

    const second = openEnvironment(file, { acrossReplicas });
    const background = new Set<string>();
    const isFiltered = async () => {
      let own = 0;
      second.onQuery = ({ name }, tool) => (tool === 'test' ? own++ : background.add(name));
      await search(second, 'nowhere');
      return own === 0;
    };
    await expect.poll(isFiltered, { timeout: 20_000 }).toBe(true);
    const ran = () => new Set([...background].map((name) => name.split('.')[1]));
    expect(ran()).toEqual(new Set(['groups']));

    overwrite(file, KINDS[0], 'N1', 'visible', 'changed');
    useClock()(301);
    expect(await found(first, 'changed')).toEqual(['N1.F.RowInit']);
    expect(await found(second, 'changed')).toEqual(['N1.F.RowInit']);
    expect(ran()).toEqual(new Set(['groups', 'marks', 'text']));
    expect(await found(second, 'visible')).toHaveLength(179);
  });
});

describe('a search that runs out of time', () => {
  const definitions = [
    ...sixtyOfEach((at) => [at % 7 === 0 ? 'wanted\nwanted' : 'other']),
    ...Array.from({ length: 2100 }, (_, at) => sql(`M${at}`, at % 20 === 0 ? 'wanted' : "SET PWD = 'Synthetic77'")),
  ];

  /** Every page, where each call has time for so many of the statements that `counts`. */
  async function pagesOf(environment: Environment, text: string, statements: number, limit: number, counts = /./) {
    const pages: Awaited<ReturnType<typeof search>>[] = [];
    do {
      let left = statements;
      environment.onQuery = ({ name }) => {
        if (counts.test(name) && left-- <= 0) throw new GatewayError('TIMEOUT', 'Out of time');
      };
      pages.push(await search(environment, text, { from: pages.at(-1)?.next, limit }));
    } while (pages.at(-1).next);
    return pages;
  }

  it('carries on to the same matches, wherever it stops', async () => {
    const environment = openEnvironment(databaseWith(definitions), { cacheTtlSeconds: 0 });
    const { matches } = await search(environment, 'wanted');
    expect(matches).toHaveLength(3 * 18 + 105);
    for (const [statements, limit] of [
      [3, 1000],
      [4, 1000],
      [5, 25],
      [4, 13],
    ]) {
      const pages = await pagesOf(environment, 'wanted', statements, limit);
      expect(pages.some(({ timedOut }) => timedOut)).toBe(true);
      expect(pages.flatMap((page) => page.matches)).toEqual(matches);
    }
    await expect(pagesOf(environment, 'wanted', 1, 1000)).rejects.toThrow('before any code was searched');
  });

  it('starts the filter even if it got nowhere, so that the next try works', async () => {
    const environment = openEnvironment(databaseWith(sixtyOfEach(() => ['wanted'])));
    environment.onQuery = ({ name }, tool) => {
      if (tool === 'test' && name === 'peoplecode.groups') throw new GatewayError('TIMEOUT', 'Out of time');
    };
    await expect(search(environment, 'wanted')).rejects.toThrow('try again in a moment');
    await expect.poll(() => found(environment, 'wanted'), { timeout: 20_000 }).toHaveLength(180);
  });

  it('stops at the same places for a right guess at a credential as for a wrong one', async () => {
    const environment = openEnvironment(databaseWith(definitions), { cacheTtlSeconds: 0 });
    const wrong = await pagesOf(environment, 'Synthetic78', 1, 1000, /may_hold/);
    expect(wrong.length).toBeGreaterThan(2);
    expect(await pagesOf(environment, 'Synthetic77', 1, 1000, /may_hold/)).toEqual(wrong);
  });
});
