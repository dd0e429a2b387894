import * as z from 'zod';
import type { Query } from '../db/database.ts';
import { vendorOf } from '../db/platforms.ts';
import { DEFAULT_VENDOR, VENDORS } from '../db/registry.ts';
import { clipBytes } from '../db/values.ts';
import { GatewayError } from '../errors.ts';
import { type AuditedSql, auditedSql } from '../guard/audit-form.ts';
import { bindsByName, matchBinds } from '../guard/binds.ts';
import { GUARD_STATEMENTS } from '../guard/catalogue/statements.ts';
import { estimateCost } from '../guard/cost.ts';
import { createGuard } from '../guard/guard.ts';
import { withoutCause } from '../guard/refusals.ts';
import { type ShownCell, showRows } from './result-rows.ts';
import { defineTool } from './tool.ts';

/** For what the gateway adds to an answer, and for the notes on caps. */
const RESERVED_BYTES = 1500;
const MAX_BINDS = 1000;
const BINDS_FORM = `must be a list or an object of at most ${MAX_BINDS} values, each a text, a number or null`;
const MAX_QUESTION_SQL_BYTES = 1000;
const CAPS = ['rows', 'bytes', 'cells', 'sql'] as const;
const LANGUAGES = Object.values(VENDORS).map(({ language }) => language.title);

const cell = z.union([z.string(), z.number(), z.null()]);
const bind = z.union([z.string().max(4000), z.number(), z.null()]);

export const runSelect = defineTool({
  name: 'run_select',
  title: 'Run a SELECT',
  description:
    `Runs one read-only SELECT on allowed tables, in the environment's own SQL (${LANGUAGES.join(' or ')}: see list_environments). ` +
    'Use describe_record first for table names, keys and what is masked. Meta-SQL such as %CurrentDateIn, %DateIn, %Table and ' +
    '%EffdtCheck(JOB, J, %CurrentDateIn) works. A masked column can be selected, and shows as [masked], but cannot be ' +
    'filtered, joined, sorted or computed on. An empty text field holds one space. Heed `warnings`: they mark likely wrong answers.',
  input: z.object({
    sql: z.string().min(1).describe('One SELECT, of at most 64 kB.'),
    binds: z
      .union(
        [z.array(bind).max(MAX_BINDS, { error: BINDS_FORM, abort: true }), z.record(z.string().max(128), bind)],
        BINDS_FORM,
      )
      .refine((binds) => Object.keys(binds).length <= MAX_BINDS, BINDS_FORM)
      .optional()
      .describe('A list for :1, @P1 or ?; an object for :name or @name. Write a date as %DateIn(:1) and YYYY-MM-DD.'),
  }),
  output: z.object({
    columns: z.array(z.string()),
    rows: z.array(z.array(cell)),
    maskedColumns: z.array(z.string()),
    sql: z.string().describe('As it was run.'),
    warnings: z.array(z.string()),
    capsReached: z.array(z.enum(CAPS)).optional().describe('What was cut. The warnings say more.'),
    cost: z.object({ band: z.enum(['low', 'medium', 'high']), basis: z.enum(['plan', 'table sizes']) }),
  }),
  right: 'data',
  heavy: true,
  statements: GUARD_STATEMENTS,
  example: {
    environment: 'HRDEV',
    sql: 'SELECT EMPLID, NAME, BIRTHDATE FROM PS_PERSONAL_DATA WHERE EMPLID = :1',
    binds: ['KU0001'],
  },
  unavailable: (config) =>
    config.runSelect ? undefined : 'run_select is off in this environment: its config has no runSelect.',

  auditForm({ sql, binds }, config) {
    const text = typeof sql === 'string' ? sql : (JSON.stringify(sql) ?? '');
    const vendor = config ? vendorOf(config.database) : DEFAULT_VENDOR;
    const audited: AuditedSql = typeof sql === 'string' ? auditedSql(sql, vendor) : { values: [text] };
    const given: unknown[] =
      binds === undefined ? [] : typeof binds === 'object' && binds ? Object.values(binds) : [binds];
    const bound = given.slice(0, MAX_BINDS).map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
    return {
      arguments: { sql: audited.sql, sqlLength: text.length, binds: given.length },
      tables: audited.tables,
      values: [...bound, ...audited.values],
    };
  },

  async run(input, context) {
    const { name, config, database, reader, rights } = context.environment;
    const guard = context.environment.shared(createGuard);
    const checked = await guard.check(input.sql, reader, rights.has('security'));
    context.audit(checked.reads);
    const binds = matchBinds(checked.markers, bindsByName(input.binds));
    const { maxRows, maxResultBytes } = config.limits;
    const query: Query = { name: 'run_select', kind: 'free', sql: checked.executable(binds), binds, maxRows };

    checked.cost ??= await estimateCost(
      checked.estimatedRows,
      query,
      guard.config.confirmAbove,
      database,
      reader.context,
    );
    if (checked.cost.band === 'high') {
      context.confirm({
        question:
          `Going by its ${checked.cost.basis}, this query may put a heavy load on ${name}. It reads ` +
          `${checked.reads.tables.join(', ')}.\n\n${clipBytes(checked.sql, MAX_QUESTION_SQL_BYTES)}\n\nRun it?`,
        subject: JSON.stringify([checked.sql, binds]),
        advice:
          'Narrow it: join every table on its keys, and filter on the first key, such as EMPLID or BUSINESS_UNIT.',
      });
    }
    const fetched = await database.query(query, reader.context).catch((error: unknown) => {
      throw checked.orderExposedBy ? withoutCause(error, checked.orderExposedBy) : error;
    });

    const { outputs, warnings, cost } = checked;
    const answer = {
      columns: outputs.map(({ heading }) => heading),
      maskedColumns: outputs.filter(({ masked }) => masked).map(({ heading }) => heading),
      sql: clipBytes(checked.sql, Math.floor(maxResultBytes / 4)),
      warnings,
      cost,
      // On Node 20, adding the key to a spread copy would make a new hidden class at every call.
      rows: [] as ShownCell[][],
    };
    const room = maxResultBytes - RESERVED_BYTES - Buffer.byteLength(JSON.stringify(answer));
    if (room < 0)
      throw new GatewayError('INVALID_INPUT', 'The column names alone are too large for one answer. Select fewer.');
    const { rows, cutCells, overflowed } = showRows(
      fetched.rows,
      outputs.map(({ masked }) => masked),
      room,
    );
    context.audit({ rows: rows.length });

    const notes: Record<(typeof CAPS)[number], string | false> = {
      rows:
        fetched.truncated &&
        !overflowed &&
        `Only the first ${rows.length} rows are shown. Narrow the query, or page it with ORDER BY and OFFSET.`,
      bytes:
        overflowed &&
        `Only the first ${rows.length} rows fit in ${maxResultBytes} bytes. Select fewer columns or rows.`,
      cells: cutCells > 0 && `${cutCells} long value(s) were cut, and end in [cut]. Read the rest with a substring.`,
      sql: answer.sql !== checked.sql && 'Only the start of the SQL is shown. All of it was run.',
    };
    const capsReached = CAPS.filter((cap) => notes[cap]);
    if (capsReached.length === 0) return { ...answer, rows };
    if (notes.rows || notes.bytes || notes.cells) context.truncate();
    return { ...answer, rows, capsReached, warnings: [...warnings, ...capsReached.map((cap) => notes[cap] as string)] };
  },
});
