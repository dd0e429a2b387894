import { setTimeout as sleep } from 'node:timers/promises';
import type oracledb from 'oracledb';
import { cancelled } from '../../errors.ts';
import { PRODUCT_NAME } from '../../product.ts';
import type { Query, QueryContext, Rows } from '../database.ts';
import type { Connection } from '../driver.ts';
import { serverError } from '../server-errors.ts';
import { clipBytes, RowCollector } from '../values.ts';
import { oracleError } from './errors.ts';
import type { OracleConfig } from './settings.ts';
import { cellReader, fetchTypeHandler, SESSION_SETTINGS } from './values.ts';
import { type Login, logIn } from './login.ts';

/** Rows in one round trip. A caller's rows may hold documents, so fewer of those are fetched at a time. */
const FETCH_SIZES = { lookup: 1000, scan: 1000, brief: 1000, free: 101 };
const LOG_OFF_MS = 500;

export class OracleConnection implements Connection {
  readonly #session: oracledb.Connection;
  readonly #dropSocket: () => void;
  #running = false;
  #cancelled = false;
  #broken = false;

  static async open(config: OracleConfig, signal: AbortSignal): Promise<OracleConnection> {
    const connection = await logIn(config, signal).then(
      (login) => new OracleConnection(login),
      (error: unknown) => Promise.reject(oracleError(error, 'unreachable')),
    );
    try {
      signal.throwIfAborted();
      await connection.#session.execute(SESSION_SETTINGS);
      return connection;
    } catch (error) {
      void connection.close();
      throw oracleError(error, 'unreachable');
    }
  }

  private constructor({ session, dropSocket }: Login) {
    this.#session = session;
    this.#dropSocket = dropSocket;
  }

  get usable(): boolean {
    return !this.#broken && this.#session.isHealthy();
  }

  run(query: Query, context: QueryContext): Promise<Rows> {
    if (query.kind !== 'free') return this.#call(context, () => this.#fetch(query));
    return this.#inTransaction(context, async () => {
      await this.#session.execute('SET TRANSACTION READ ONLY');
      return this.#fetch(query);
    });
  }

  estimateCost(query: Query, context: QueryContext): Promise<number | undefined> {
    return this.#inTransaction(context, async () => {
      // EXPLAIN PLAN takes no values for bind markers, and the driver would insist on them if it saw the text.
      await this.#session.execute('BEGIN EXECUTE IMMEDIATE :text; END;', { text: `EXPLAIN PLAN FOR ${query.sql}` });
      const sql = 'SELECT MAX(COST) FROM PLAN_TABLE WHERE ID = 0';
      const cost = (await this.#fetch({ ...query, sql, binds: {}, maxRows: 1 })).rows[0]?.[0] ?? null;
      return cost === null ? undefined : Number(cost);
    });
  }

  cancel(): void {
    if (this.#cancelled) return;
    this.#cancelled = true;
    // A break that crosses the statement's end would hit the next statement, so the session is not used again.
    this.#broken = true;
    this.#session.break().catch(() => {});
  }

  async close(): Promise<void> {
    if (this.#running) this.cancel();
    this.#broken = true;
    await Promise.race([this.#session.close().catch(() => {}), sleep(LOG_OFF_MS, undefined, { ref: false })]);
    this.#dropSocket();
  }

  /** The tags ride on the next round trip. */
  async #call<Value>({ user, tool, requestId }: QueryContext, work: () => Promise<Value>): Promise<Value> {
    this.#running = true;
    try {
      this.#session.clientId = clipBytes(user, 64);
      this.#session.module = PRODUCT_NAME;
      this.#session.action = clipBytes(tool, 32);
      this.#session.clientInfo = clipBytes(requestId, 64);
      return await work();
    } catch (error) {
      throw oracleError(error, this.usable ? 'other' : 'lost');
    } finally {
      this.#running = false;
    }
  }

  #inTransaction<Value>(context: QueryContext, work: () => Promise<Value>): Promise<Value> {
    return this.#call(context, async () => {
      try {
        return await work();
      } finally {
        // A transaction left open would answer later calls from its old snapshot.
        if (this.usable) await this.#session.rollback().catch(() => (this.#broken = true));
      }
    });
  }

  async #fetch(query: Query): Promise<Rows> {
    if (this.#cancelled) throw cancelled();
    const size = Math.min(query.maxRows + 1, FETCH_SIZES[query.kind]);
    const { resultSet, metaData = [] } = await this.#session.execute<unknown[]>(query.sql, query.binds, {
      resultSet: true,
      // Room for one more row lets the server say in the same round trip that there are no more.
      prefetchRows: size + 1,
      fetchArraySize: size,
      fetchTypeHandler,
      keepInStmtCache: query.kind !== 'free',
    });
    if (!resultSet) throw serverError('syntax', 'not a query');

    const collector = new RowCollector(query);
    collector.result.columns = metaData.map(
      (column) => (column as { dbColumnName?: string }).dbColumnName ?? column.name,
    );
    const readers = metaData.map(cellReader);
    const add = (row: unknown[]): boolean =>
      collector.add(readers.map((read, index) => (row[index] === null ? null : read(row[index]))));
    try {
      for (let more = true; more; ) {
        if (this.#cancelled) throw cancelled();
        const rows = await resultSet.getRows(size);
        more = rows.every(add) && rows.length === size;
      }
    } finally {
      await resultSet.close();
    }
    return collector.result;
  }
}
