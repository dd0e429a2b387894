import { GatewayError } from '../errors.ts';
import type { Dialect, Query, QueryContext, Rows } from './database.ts';

/** One session on a server. It runs one thing at a time, and every failure is a `GatewayError`. */
export interface Connection {
  /** False once it is known to be broken. */
  readonly usable: boolean;
  run(query: Query, context: QueryContext): Promise<Rows>;
  /** Runs queries in one trip, where trips are dear. It may stop after any of them, and so give fewer outcomes. */
  runTogether?(queries: readonly Query[]): Promise<(Rows | GatewayError)[]>;
  estimateCost?(query: Query, context: QueryContext): Promise<number | undefined>;
  /** Asks the server to stop what is running, which then fails. A silent server may never answer. */
  cancel(): void;
  /** Ends the session, and returns soon even if the server is silent. It never throws. */
  close(): Promise<void>;
}

/** Opens a connection. If `signal` aborts first, it closes whatever it opens. */
type Connect = (signal: AbortSignal) => Promise<Connection>;

export type Run = (query: Query) => Promise<Rows>;

/** SQL over the platform's own catalogue. `binds` lists a bind for each of `names`. Each row starts with the name. */
export interface Catalogue {
  /** Then `table` or `view`, a column's name, and the table's number of rows if that is known, in column order. */
  columns: (binds: string) => string;
  /** Then the view's query, or its whole `CREATE VIEW` statement. */
  views: (binds: string) => string;
  /** Then an index's name, 1 if it is clustered, and a key column's name and any expression, in key order. */
  indexes: (binds: string) => string;
  /** Then the number of rows, up to `most`. It is for a platform that keeps no statistics, and is only for tables. */
  sizes?: (names: readonly string[], most: number) => string;
}

/** Writes the parts of a script that a DBA runs, any number of times, to let the account read. */
export interface GrantWriter {
  /** How to make the account, and what lets it log in. */
  account: string;
  read(table: string): string;
  /** Lets it read only `columns` of a table. Absent where the platform cannot. */
  readColumns?(table: string, columns: readonly string[]): string;
  /** Makes and grants the view that statements read in place of a table, if the dialect names one. */
  readThroughView?(table: string, columns: readonly string[]): string | undefined;
  /** Lets it query, read the view text of, and see plans over the objects that match `allow` and not `except`. */
  query(allow: readonly string[], except: readonly string[]): string;
}

/** A setting of the server that matters to the gateway, as it was found. */
export interface Setting {
  name: string;
  good: boolean;
  detail: string;
}

/** How one environment's database is reached, and what is asked of its server. */
export interface Driver {
  dialect: Dialect;
  /** Loads the driver's library, which must not count against the time for a login. */
  load(): Promise<Connect>;
  catalogue: Catalogue;
  /** Each way in which the account can change PeopleSoft, in words. Absent where the connection cannot write. */
  findWriteRights?(run: Run): Promise<string[]>;
  /** Absent where there are no accounts. */
  grants?: GrantWriter;
  reviewSettings?(run: Run): Promise<Setting[]>;
  /** After this long a failed login no longer counts towards a lock. Absent where it counts until one succeeds. */
  forgetsFailedLoginsMs?: number;
  /** Where it is safe and cheaper, runs a `lookup` or a `brief` scan with no connection from the pool. */
  lookUp?(query: Query): Promise<Rows>;
  /** Its connections estimate no costs, so none is taken to ask. */
  planless?: boolean;
  /** How long a statement waits for a busy connection before another is opened, and may hold up those it ran with. */
  patienceMs?: number;
  /** How long each connection after the first may stay idle, where an idle one is costly. */
  spareIdleMs?: number;
  close?(): void;
}

/** The session broke, so the same statement may succeed on another. */
export class ConnectionLostError extends GatewayError {
  constructor(message: string) {
    super('UNAVAILABLE', message);
  }
}

/** The server refused the password. Each further attempt brings the account nearer to being locked. */
export class WrongPasswordError extends GatewayError {
  constructor(message: string) {
    super('UNAVAILABLE', message);
  }
}
