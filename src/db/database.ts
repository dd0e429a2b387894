import { GatewayError } from '../errors.ts';
import type { VENDORS } from './registry.ts';

export type Vendor = keyof typeof VENDORS;
export type Platform = Vendor | 'sqlite';

/**
 * An exact value. A number that a double would round is text, a date is `YYYY-MM-DD` and a timestamp is
 * `YYYY-MM-DD HH:MM:SS[.ffffff]`, as stored and with no zone.
 */
export type Cell = string | number | Uint8Array | null;

export type BindValue = string | number | null;

export interface Query {
  /** Names the query in traces and logs: the statement's name, or `run_select`. */
  name: string;
  /** Text in the platform's own syntax, with bind markers from `Dialect.bind`. */
  sql: string;
  binds: Readonly<Record<string, BindValue>>;
  /** Fetching stops here, and the result says whether there was more. */
  maxRows: number;
  /**
   * `lookup`: our own statement, on an index. `scan`: our own statement, which may read a whole table.
   * `brief`: such a scan that ends within milliseconds. `free`: printed by the guard from a caller's SQL, and run read-only.
   */
  kind: 'lookup' | 'scan' | 'brief' | 'free';
}

/** Whom a query runs for, and for how long it may. */
export interface QueryContext {
  user: string;
  tool: string;
  requestId: string;
  /** In `performance.now()` time. It covers waiting for a connection, running and fetching. */
  deadline: number;
  signal: AbortSignal;
}

export interface Rows {
  columns: string[];
  rows: Cell[][];
  truncated: boolean;
}

/** How a platform spells what differs between platforms. Each argument and result is SQL text. */
export interface Dialect {
  table(name: string): string;
  bind(name: string): string;
  /** Limits a whole `SELECT [DISTINCT] ...` statement, which may end in ORDER BY. */
  limit(select: string, rows: number): string;
  bitAnd(value: string, mask: number): string;
  concat(parts: readonly string[]): string;
  /** The size of a long text or binary column, in the platform's own unit, without reading it. */
  lengthOf(column: string): string;
  /**
   * A whole number for a row of a table, which changes whenever its long column (given as `ALIAS.COLUMN`) or one of the
   * `others` in its row does, and may change at other times. It can be summed. It may be a hash, so keep it as secret
   * as the text.
   */
  markOf(column: string, others: readonly string[]): string;
  /** Today's date on the server, with no time. */
  today: string;
  /** A date column as `YYYY-MM-DD`. */
  dateOut(column: string): string;
  /** A date-time column as `YYYY-MM-DD HH:MM:SS`. */
  timestampOut(column: string): string;
  /** A `YYYY-MM-DD HH:MM:SS` bind as a value that compares with a date-time column. */
  timestampIn(bind: string): string;
  /** Makes literal text safe inside a `LIKE ... ESCAPE '!'` pattern. Takes and returns a value, not SQL. */
  escapeLike(text: string): string;
}

export interface PoolUse {
  max: number;
  busy: number;
  waiting: number;
}

/** A table or view in the owner's schema, as the database itself describes it. */
export interface StoredObject {
  kind: 'table' | 'view';
  /** In order, named as stored. */
  columns: string[];
  /** A view's query, with no `CREATE VIEW` before it. It is absent where the account may not read it. */
  select?: string;
  indexes: StoredIndex[];
  /** A table's size by the optimiser's statistics, if there are any. */
  rows?: number;
}

interface StoredIndex {
  name: string;
  /** The key, in order. An expression stands as its text, or as `''` if that is unknown or the index is partial. */
  columns: string[];
  /** The table's rows are stored in it. */
  clustered: boolean;
}

/** One environment's database. It connects on first use, and every failure is a `GatewayError`. */
export interface Database {
  readonly platform: Platform;
  /** The platform or, for SQLite, the one it stands for. */
  readonly vendor: Vendor;
  readonly dialect: Dialect;
  query(query: Query, context: QueryContext): Promise<Rows>;
  /** Looks up at most 250 upper-case names. One that is absent, not granted or a synonym is left out. */
  describe(names: readonly string[], context: QueryContext): Promise<Map<string, StoredObject>>;
  /** The optimiser's cost for a query, in its own units, without running it. Undefined if no plan can be had. */
  estimateCost(query: Query, context: QueryContext): Promise<number | undefined>;
  poolUse(): PoolUse;
  /** Allows one more login where they are paused, as after a rejected password. It is for an operator to ask for. */
  resumeLogins(): void;
  close(): Promise<void>;
}

/** A table or column is absent, or not granted: the servers do not tell those apart reliably. */
export class MissingObjectError extends GatewayError {
  constructor(message: string, options?: ErrorOptions) {
    super('DATABASE_ERROR', message, options);
  }
}
