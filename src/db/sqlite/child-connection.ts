import type { ChildProcess } from 'node:child_process';
import { cancelled, GatewayError } from '../../errors.ts';
import { forkChild } from '../../fork-child.ts';
import { type Cell, MissingObjectError, type Query, type Rows } from '../database.ts';
import { type Connection, ConnectionLostError } from '../driver.ts';
import type { Reply, Request } from './replies.ts';
import type { SqliteConfig } from './settings.ts';

/** The child keeps no more than one message's rows. */
const YOUNG_MIB = 2;

/** A child process that holds the file open and runs one query at a time. */
export class ChildConnection implements Connection {
  usable = true;
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  #pending: { resolve(replies: Reply[]): void; reject(error: Error): void } | undefined;

  static async start(config: SqliteConfig, signal: AbortSignal): Promise<ChildConnection> {
    const connection = new ChildConnection(config);
    signal.addEventListener('abort', () => connection.cancel());
    await connection.#nextMessage();
    return connection;
  }

  private constructor({ file, dialect }: SqliteConfig) {
    this.#child = forkChild('db/sqlite', YOUNG_MIB, [file, dialect]);
    this.#child.on('message', (replies: Reply[]) => this.#pending?.resolve(replies));
    this.#ended = new Promise((resolve) => {
      const end = (): void => {
        this.#pending?.reject(
          this.usable
            ? new ConnectionLostError('The process that reads the SQLite file ended. Try again.')
            : cancelled(),
        );
        this.usable = false;
        resolve();
      };
      this.#child.on('exit', end).on('error', end);
    });
  }

  async run(query: Query): Promise<Rows> {
    const [outcome] = await this.runTogether([query]);
    if (outcome instanceof GatewayError) throw outcome;
    return outcome as Rows;
  }

  async runTogether(queries: readonly Query[]): Promise<(Rows | GatewayError)[]> {
    const outcomes: (Rows | GatewayError)[] = [];
    for (const reply of await this.#ask(queries)) outcomes.push(await this.#outcomeOf(reply));
    return outcomes;
  }

  cancel(): void {
    this.usable = false;
    this.#child.kill('SIGKILL');
  }

  close(): Promise<void> {
    this.cancel();
    return this.#ended;
  }

  /** Each part is asked for only once the last is read, so other work runs between them. */
  async #outcomeOf(first: Reply): Promise<Rows | GatewayError> {
    const rows: Cell[][] = [];
    let reply = first;
    while ('cells' in reply) {
      const { columns, cells, truncated, more } = reply;
      for (let at = 0; at < cells.length; at += columns.length) rows.push(rowAt(cells, at, columns.length));
      cells.length = 0;
      if (!more) return { columns, rows, truncated };
      [reply] = (await this.#ask('more')) as [Reply];
    }
    return reply.missing ? new MissingObjectError(reply.message) : new GatewayError(reply.code, reply.message);
  }

  #ask(request: Request): Promise<Reply[]> {
    if (!this.usable) return Promise.reject(cancelled());
    this.#child.send(request);
    return this.#nextMessage();
  }

  #nextMessage(): Promise<Reply[]> {
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
  }
}

/** `slice` would give an array that may have holes, and those are written as JSON more slowly. */
function rowAt(cells: readonly Cell[], start: number, width: number): Cell[] {
  const row: Cell[] = [];
  for (let at = start; at < start + width; at++) row.push(cells[at] ?? null);
  return row;
}
