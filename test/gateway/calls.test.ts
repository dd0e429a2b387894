import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { defineTool } from '../../src/tools/tool.ts';
import { runSql } from '../support/sqlite.ts';
import { allPages, useTools } from '../support/tool-client.ts';

const WIDE = { environment: 'HRDEV', record: 'ZZ_WIDE' };
const FIELDS = Array.from({ length: 1500 }, (_, n) => `ZZ_WIDE_${n + 1}`);
const wideRecord = `
  INSERT INTO PSRECDEFN (RECNAME) VALUES ('ZZ_WIDE');
  ${FIELDS.map(
    (name, n) => `INSERT INTO PSDBFIELD (FIELDNAME, LENGTH) VALUES ('${name}', 10);
      INSERT INTO PSDBFLDLABL VALUES ('${name}', '${name}', 'Étiquette 標籤 ${n}', 'Short', 1);
      INSERT INTO PSRECFIELD (RECNAME, FIELDNAME, FIELDNUM, USEEDIT) VALUES ('ZZ_WIDE', '${name}', ${n + 1}, ${n < 2 ? 1 : 0});`,
  ).join('')}`;

const tools = useTools({
  platforms: ['sqlite'],
  prepare: (files) => runSql(files.HRDEV, `BEGIN; ${wideRecord} COMMIT`),
});
const lastEvent = () => tools.on('sqlite').events.at(-1);

test('question 38: the release of each environment, in one call', async () => {
  const { environments } = await tools.call('list_environments');
  expect(environments).toMatchObject([
    { name: 'HRDEV', release: '8.61.07', platform: 'sqlite', health: 'ok', customPrefixes: ['ZZ_'] },
    { name: 'HRPRD', release: '8.60.14' },
    { name: 'FSPRD', release: '8.59.21', sqlDialect: 'mssql' },
  ]);
});

test('the tools are listed in a fixed order, and their names, descriptions and inputs fit in 16 kB', async () => {
  const listed = (await tools.on('sqlite').client.listTools()).tools;
  expect(listed.map(({ name }) => name).join(' ')).toBe(
    'list_environments search_definitions describe_record describe_field describe_page describe_component ' +
      'describe_app_engine describe_definition get_peoplecode get_sql search_code find_references analyze_impact ' +
      'compare_environments list_changes explain_access run_select',
  );
  const shown = listed.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(Buffer.byteLength(JSON.stringify(shown))).toBeLessThanOrEqual(16_000);
});

describe('arguments', () => {
  test('that are null or empty count as left out', async () => {
    const args = { environment: 'HRDEV', record: 'JOB' };
    expect(await tools.call('describe_record', { ...args, include_pages: null, cursor: '' })).toEqual(
      await tools.call('describe_record', args),
    );
  });

  test('that are wrong are all named', async () => {
    expect(await tools.fail('describe_record', { environment: 'HRDEV', includePages: true })).toEqual({
      code: 'INVALID_INPUT',
      text: 'Invalid arguments for describe_record. There is no argument includePages: use include_pages. record: it is required.',
    });
  });

  test('are stored by name alone where no tool vouches for them', async () => {
    const sql = "SELECT 1 FROM PS_PERS_NID WHERE NATIONAL_ID = '111223333'";
    await tools.fail('describe_record', { environment: 'HRDEV', record: 'JOB', sql });
    expect(lastEvent()?.arguments).toEqual({ environment: 'HRDEV', record: 'JOB', sql: '[not stored]' });
    await expect(tools.call('run_selct', { sql })).rejects.toThrow('Did you mean run_select?');
    expect(lastEvent()).toMatchObject({ tool: 'run_selct', outcome: 'refused', arguments: { sql: '[not stored]' } });
  });
});

describe('a large answer', () => {
  test('comes in pages of at most 32 kB that together hold every item once', async () => {
    const pages = await allPages(tools, 'describe_record', WIDE);
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.flatMap(({ fields }) => fields.map(({ name }: any) => name))).toEqual(FIELDS);
    expect(pages.map(({ truncated }) => truncated)).toEqual(pages.map((_, index) => index < pages.length - 1));
    for (const page of pages) {
      expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThanOrEqual(32_000);
      expect(page.keys).toEqual(FIELDS.slice(0, 2));
    }
  });

  test('has a cursor that serves only its own caller, environment and arguments', async () => {
    const { nextCursor: cursor } = await tools.call('describe_record', WIDE);
    const stranger = await tools.on('sqlite').connect({ subject: 'stranger', groups: [], roles: [], local: true });
    const results = [
      await stranger.fail('describe_record', { ...WIDE, cursor }),
      await tools.fail('describe_record', { ...WIDE, environment: 'HRPRD', cursor }),
      await tools.fail('describe_record', { ...WIDE, record: 'JOB', cursor }),
      await tools.fail('describe_record', { ...WIDE, cursor: `X${cursor.slice(1)}` }),
      await tools.fail('describe_record', { ...WIDE, cursor: 'x'.repeat(100_000) }),
    ];
    for (const result of results)
      expect(result).toEqual({ code: 'INVALID_INPUT', text: expect.stringContaining('This cursor') });
  });

  test('of many megabytes is worked out once, and not again for each page', async () => {
    let runs = 0;
    const huge = defineTool({
      name: 'huge',
      title: 'Huge',
      description: 'Twenty megabytes.',
      input: z.object({}),
      output: z.object({ lines: z.array(z.string()) }),
      statements: [],
      cacheable: true,
      example: {},
      run: async () => ({ lines: Array(2000).fill(String(++runs).repeat(10_000)) }),
    });
    const request = { via: 'cli', client: '', caller: { subject: 'a', groups: [], roles: [], local: true } } as const;
    const page = async (cursor?: string) =>
      JSON.parse((await tools.on('sqlite').runtime.gateway.call(request, huge, { environment: 'HRDEV', cursor })).json);
    const second = await page((await page()).nextCursor);
    expect([second.lines[0], runs]).toEqual(['1'.repeat(10_000), 1]);
  });

  test('that changes between pages is not stitched together from two versions', async () => {
    const { nextCursor: cursor } = await tools.call('describe_record', WIDE);
    runSql(
      tools.files.HRDEV,
      "DELETE FROM PSRECFIELD WHERE FIELDNAME = 'ZZ_WIDE_3'; UPDATE PSVERSION SET VERSION = VERSION + 1",
    );
    const next = () => tools.call('describe_record', { ...WIDE, cursor }).catch(String);
    await expect.poll(next, { timeout: 5000 }).toContain('has changed since its first page');
  });
});
