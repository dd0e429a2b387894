import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDefinitions } from '../../src/demo/data/build.ts';
import { control, page, subpage } from '../../src/demo/data/builders/page.ts';
import { pacer, sortGently } from '../../src/gently.ts';
import { literalPattern, TextColumn } from '../../src/peopletools/definitions/text-column.ts';
import { useTools } from '../support/tool-client.ts';

const RECORDS = ['JOB', 'EMPLMT_SRCH_GBL', 'DEPT_TBL', 'COMPENSATION', 'PERSONAL_DATA'];

describe('the kept links from records and pages to the pages that hold them', () => {
  const tools = useTools({
    platforms: ['oracle'],
    // The inner one was a subpage once, and has since become a standard page.
    prepare: ({ HRDEV }) =>
      addDefinitions(HRDEV, [
        page('ZZ_INNER', { controls: [control('DEPT_TBL.DEPTID')] }),
        page('ZZ_OUTER', { controls: [subpage('ZZ_INNER')] }),
      ]),
    config: (config) => {
      config.rateLimit = { callsPerMinute: 10_000 };
    },
  });
  // The answer cache tells calls apart by their text, so each further blank is a new question.
  const pagesOf = async (record: string, blanks: number) =>
    (await tools.call('describe_record', { environment: 'HRDEV', record: record + ' '.repeat(blanks) })).pages;

  it('give what a scan gives, with no scan, until a page is saved', async () => {
    const standIn = tools.on('oracle').standIns.HRDEV;
    const scanned = await Promise.all(RECORDS.map((record) => pagesOf(record, 0)));
    expect(scanned[2]).toContain('ZZ_INNER');
    expect(scanned[1]).toContain('JOB_DATA1');

    let blanks = 0;
    const scansOfPages = async () => {
      standIn.clearLog();
      blanks++;
      expect(await Promise.all(RECORDS.map((record) => pagesOf(record, blanks)))).toEqual(scanned);
      return standIn.log.statements.filter(({ sql }) => sql.includes('PSPNLFIELD')).length;
    };
    await expect.poll(scansOfPages, { interval: 500 }).toBe(0);

    addDefinitions(tools.files.HRDEV, [page('ZZ_NEW', { controls: [control('JOB.DEPTID')] })]);
    await expect.poll(() => pagesOf('JOB', 0)).toContain('ZZ_NEW');
  });
});

describe('the kept names', () => {
  const tools = useTools({ platforms: ['oracle'] });

  it('are read by one statement at a time, however often definitions are saved', async () => {
    const standIn = tools.on('oracle').standIns.HRDEV;
    const sent = (table: string) => standIn.log.statements.filter(({ sql }) => sql.includes(table)).length;
    standIn.slow = /PSPNLDEFN/;
    const searches = [];
    for (const save of [1, 2, 3]) {
      addDefinitions(tools.files.HRDEV, [page(`ZZ_SAVED${save}`, { controls: [] })]);
      const readings = sent('PSVERSION');
      await expect
        .poll(
          () => {
            searches.push(tools.call('search_definitions', { environment: 'HRDEV', type: 'page', query: 'ZZ_SAVED' }));
            return sent('PSVERSION');
          },
          { interval: 300 },
        )
        .toBeGreaterThan(readings);
    }
    await expect.poll(standIn.running).toBe(1);
    standIn.release();
    expect((await Promise.all(searches)).at(-1).total).toBe(3);
    expect(sent('PSPNLDEFN')).toBe(2);
  });
});

describe("the guard's catalogue", () => {
  const tools = useTools({ platforms: ['oracle'] });
  const select = (table: string) => ({ environment: 'HRDEV', sql: `SELECT DESCR FROM ${table}` });
  const reads = () => tools.on('oracle').standIns.HRDEV.log.statements.filter(({ sql }) => /AUDITRECNAME IN/.test(sql));

  it('reads a table once for calls that come together', async () => {
    await Promise.all(Array.from({ length: 8 }, () => tools.call('run_select', select('PS_DEPT_TBL'))));
    expect(reads()).toHaveLength(1);
  });

  it('answers a call that waited for the read of one that hangs up', async () => {
    const { client, standIns, events } = tools.on('oracle');
    standIns.HRDEV.slow = /AUDITRECNAME IN/;
    const hangUp = new AbortController();
    const args = select('PS_JOBCODE_TBL');
    const first = client.callTool({ name: 'run_select', arguments: args }, { signal: hangUp.signal });
    await expect.poll(standIns.HRDEV.running).toBe(1);
    const second = tools.call('run_select', args);
    await tools.call('run_select', { environment: 'HRDEV', sql: 'SELECT 1 FROM DUAL' });
    hangUp.abort();
    await expect(first).rejects.toThrow('aborted');
    await expect.poll(() => events.some(({ errorCode }) => errorCode === 'CANCELLED')).toBe(true);
    standIns.HRDEV.release();
    expect((await second).rows.length).toBeGreaterThan(0);
  });
});

describe('a column of texts', () => {
  it('finds the rows that a plain scan finds, in any letter case', async () => {
    const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'aAbB_1 .[{éÉß'.split('')), maxLength });
    const texts = fc.array(text(12), { maxLength: 1200, size: 'max' });
    const property = fc.asyncProperty(texts, fc.array(text(5), { minLength: 10 }), async (rows, literals) => {
      const column = await TextColumn.of(rows);
      for (const literal of literals) {
        const pattern = new RegExp(literalPattern(literal), 'i');
        expect(await column.rowsWith(literal, pacer())).toEqual(
          rows.flatMap((row, index) => (pattern.test(row) ? [index] : [])),
        );
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

it('sorts gently into the order that a plain sort gives', async () => {
  const pairs = fc.sample(fc.nat(500), { seed: 2, numRuns: 9001 }).map((key, place) => ({ key, place }));
  const byKey = (left, right) => left.key - right.key;
  for (const items of [pairs, pairs.toSorted(byKey), []])
    expect(await sortGently(items, byKey)).toEqual(items.toSorted(byKey));
});
