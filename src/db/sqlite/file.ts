import { statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { GatewayError } from '../../errors.ts';
import type { Cell, Query, Rows } from '../database.ts';
import { Cursor, type StoredRow } from './cursor.ts';
import { translate } from './errors.ts';
import { registerRowMark } from './row-mark.ts';

/** A statement that is merely dropped keeps its memory until a full garbage collection, but closing frees all. */
const MAX_PREPARED = 1000;

interface Prepared {
  statement: Sqlite.Statement<[Query['binds']], StoredRow>;
  columns: string[];
}

/** A SQLite file, opened read-only, and opened again whenever it has changed or been replaced. */
export class SqliteFile {
  readonly #path: string;
  readonly #onOpen: ((database: Sqlite.Database) => void) | undefined;
  readonly #prepared = new Map<string, Prepared>();
  #database: Sqlite.Database | undefined;
  #identity = '';

  constructor(path: string, onOpen?: (database: Sqlite.Database) => void) {
    this.#path = path;
    this.#onOpen = onOpen;
  }

  /** Blocks the thread until it is done. */
  run(query: Query): Rows {
    const cursor = this.start(query);
    const rows: Cell[][] = [];
    for (let row = cursor.next(); row; row = cursor.next()) rows.push(row);
    return { columns: cursor.columns, rows, truncated: cursor.truncated };
  }

  /** A query that came with the last needs no further look at the file. */
  start(query: Query, cameWithLast = false): Cursor {
    try {
      const { statement, columns } = this.#prepare(query, (cameWithLast && this.#database) || this.#open());
      // `all` is the cheaper call, but would hold a large result whole.
      const rows = query.kind === 'lookup' ? statement.all(query.binds).values() : statement.iterate(query.binds);
      return new Cursor(query, columns, rows);
    } catch (error) {
      throw translate(error, query);
    }
  }

  close(): void {
    this.#prepared.clear();
    this.#database?.close();
    this.#database = undefined;
  }

  #prepare({ sql }: Query, database: Sqlite.Database): Prepared {
    const known = this.#prepared.get(sql);
    if (known) return known;
    const statement: Prepared['statement'] = database.prepare(sql);
    if (!statement.reader || !statement.readonly) throw new GatewayError('DATABASE_ERROR', 'Only queries can be run.');
    const prepared = {
      statement: statement.raw().safeIntegers(),
      columns: statement.columns().map(({ name }) => name),
    };
    this.#prepared.set(sql, prepared);
    return prepared;
  }

  #open(): Sqlite.Database {
    const { ino, size, mtimeMs } = statSync(this.#path);
    const identity = `${ino} ${size} ${mtimeMs}`;
    if (this.#database && identity === this.#identity && this.#prepared.size < MAX_PREPARED) return this.#database;
    this.close();
    // Waiting for a writer's lock blocks the thread, so the wait is short.
    const database = new Sqlite(this.#path, { readonly: true, timeout: 250 });
    this.#database = database;
    database.pragma('case_sensitive_like = ON');
    // In kibibytes. The system caches the file once for all processes, and the default is 16 MB in each.
    database.pragma('cache_size = -1000');
    registerRowMark(database);
    this.#onOpen?.(database);
    this.#identity = identity;
    return database;
  }
}
