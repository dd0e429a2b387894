import type { Cell } from '../../db/database.ts';
import { isTableName, type TableName } from '../schema/columns.ts';

/** One selected expression, and how its value is read. */
export interface Column<Value> {
  sql: string;
  format?: 'date' | 'timestamp';
  read(cell: Cell): Value;
}

/** A character column. PeopleTools' single space for "empty" reads as `''`, as does NULL. */
export function text(sql: string): Column<string> {
  return { sql, read: (cell) => String(cell ?? '').trimEnd() };
}

/** Long text, exactly as stored. */
export function longText(sql: string): Column<string> {
  return { sql, read: (cell) => String(cell ?? '') };
}

/** A whole number. NULL, as from an outer join, reads as 0. */
export function int(sql: string): Column<number> {
  return { sql, read: Number };
}

/** A `%Mark`, or a sum of them, cut to 32 bits. A sum of such values, cut likewise, is the value of the sum. */
export function mark(sql: string): Column<number> {
  return { sql, read: (cell) => Number(BigInt.asIntN(32, BigInt((cell as string | number | null) ?? 0))) };
}

export function date(sql: string): Column<string> {
  return { ...text(sql), format: 'date' };
}

export function timestamp(sql: string): Column<string> {
  return { ...text(sql), format: 'timestamp' };
}

export function bytes(sql: string): Column<Uint8Array> {
  return { sql, read: (cell) => (cell instanceof Uint8Array ? cell : new Uint8Array()) };
}

/** What a statement's `:name` may be, and the value that each kind takes. */
export interface BindKinds {
  /** `''` is sent as one space, PeopleTools' empty value. */
  text: string;
  int: number;
  /** `YYYY-MM-DD HH:MM:SS`. */
  timestamp: string;
  /** Written `X LIKE :name`. The value is literal pieces with any text between them: `['', 'JOB', '']` is `%JOB%`. */
  pattern: readonly string[];
  /** Written `X IN (:name)`. Any length: the reader sends it in batches. */
  list: readonly (string | number)[];
  /** Written `%Keys(:name, A, B)`, which holds where (A, B) is one of the tuples. Sent in batches too. */
  keys: readonly (readonly (string | number)[])[];
}

export type BindSpec = Record<string, keyof BindKinds>;
export type ColumnSpec = Record<string, Column<unknown>>;
export type BindsOf<Spec extends BindSpec> = { [Name in keyof Spec]: BindKinds[Spec[Name]] };
export type RowOf<Spec extends ColumnSpec> = { [Name in keyof Spec]: ReturnType<Spec[Name]['read']> };

interface StatementSpec<Binds extends BindSpec, Columns extends ColumnSpec> {
  name: string;
  /** At most one `list` or `keys`. */
  binds: Binds;
  select: Columns;
  distinct?: boolean;
  /** An alias whose every column is selected too, for a table that differs between releases. Each is read as text. */
  wholeRowOf?: string;
  /**
   * All that follows FROM, in SQL that Oracle, SQL Server and SQLite share, plus `{TABLE}`, `:bind`, `%Today`,
   * `%BitAnd(COLUMN, 8)`, `%Concat(A, B)`, `%Length(LONG_COLUMN)`, `%Mark(T.LONG_COLUMN, A, B)` and
   * `%Keys(:bind, A, B)`.
   */
  from: string;
  /** No PeopleTools index serves it, so it may read a whole table. `briefly` is for a small table and a few rows. */
  scans?: boolean | 'briefly';
}

/** A metadata query, written once for every platform. */
export interface Statement<Binds extends BindSpec = BindSpec, Columns extends ColumnSpec = ColumnSpec>
  extends StatementSpec<Binds, Columns> {
  tables: readonly TableName[];
}

/** The rows that a statement gives. */
export type Row<Of extends Statement> = RowOf<Of['select']>;

export function statement<const Binds extends BindSpec, Columns extends ColumnSpec>(
  spec: StatementSpec<Binds, Columns>,
): Statement<Binds, Columns> {
  const whole = [...Object.values(spec.select).map((column) => column.sql), spec.from].join(' ');
  const tables = [...new Set(whole.match(/(?<=\{)\w+(?=\})/g))].map((table) => {
    if (!isTableName(table)) throw new TypeError(`Statement ${spec.name} reads ${table}, which is not a known table`);
    return table;
  });
  return { ...spec, tables };
}
