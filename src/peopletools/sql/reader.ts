import { randomUUID } from 'node:crypto';
import {
  type Cell,
  type Database,
  MissingObjectError,
  type Query,
  type QueryContext,
  type Vendor,
} from '../../db/database.ts';
import { GatewayError } from '../../errors.ts';
import { mapGently } from '../../gently.ts';
import { PRODUCT_NAME } from '../../product.ts';
import { chunksOf } from '../chunks.ts';
import { batchSize, render } from './render.ts';
import type { SharedResources } from './shared-resources.ts';
import {
  type BindKinds,
  type BindSpec,
  type BindsOf,
  type ColumnSpec,
  type RowOf,
  type Statement,
  text,
} from './statement.ts';

/** The cap on a statement whose rows are all needed. It is above the size of any whole table that is read this way. */
export const ALL_ROWS = 250_000;
/** A statement about more items than this is slow whatever the indexes, so it is run as a scan is. */
export const MAX_LOOKUP_ITEMS = 64;

/** What the readers of one call note about its answer. */
interface Notes {
  notCovered: Set<string>;
  asOf: number;
}

/** Runs one call's metadata statements against one database, and only those that the tool declared. */
export class Reader {
  /** In words, what this call could not look at. It becomes the answer's `notCovered`. */
  readonly notCovered: Set<string>;
  readonly context: QueryContext;
  readonly #notes: Notes;
  readonly #environment: SharedResources;
  readonly #database: Database;
  readonly #allowed: ReadonlySet<Statement>;

  constructor(
    environment: SharedResources,
    allowed: ReadonlySet<Statement>,
    context: QueryContext,
    notes: Notes = { notCovered: new Set(), asOf: Date.now() },
  ) {
    this.notCovered = notes.notCovered;
    this.#notes = notes;
    this.#environment = environment;
    this.#database = environment.database;
    this.#allowed = allowed;
    this.context = context;
  }

  get vendor(): Vendor {
    return this.#database.vendor;
  }

  /** When the oldest thing that this call relied on was read, in `Date.now()` time. */
  get asOf(): number {
    return this.#notes.asOf;
  }

  /** For whatever hands this call something kept, so that the answer is not cached for longer than that may be. */
  reliesOn(asOf: number): void {
    this.#notes.asOf = Math.min(this.#notes.asOf, asOf);
  }

  /** State that outlives the call: see `SharedResources.shared`. */
  shared<Value>(create: (environment: SharedResources) => Value): Value {
    return this.#environment.shared(create);
  }

  /** A reader for the same call that gives up sooner, which leaves time to answer with what it has. */
  until(deadline: number): Reader {
    const context = { ...this.context, deadline: Math.min(deadline, this.context.deadline) };
    return new Reader(this.#environment, this.#allowed, context, this.#notes);
  }

  /** Every row. A long `list` or `keys` goes in batches, each in its own ORDER BY; an empty one runs nothing. */
  async all<Binds extends BindSpec, Columns extends ColumnSpec>(
    statement: Statement<Binds, Columns>,
    binds: BindsOf<Binds>,
  ): Promise<RowOf<Columns>[]> {
    const { rows, truncated } = await this.first(ALL_ROWS, statement, binds);
    if (!truncated) return rows;
    throw new GatewayError(
      'INVALID_INPUT',
      `The answer needs more than ${ALL_ROWS} rows of ${statement.tables.join(', ')}. Ask about less at a time.`,
    );
  }

  /** At most `limit` rows, and whether there were more. */
  async first<Binds extends BindSpec, Columns extends ColumnSpec>(
    limit: number,
    statement: Statement<Binds, Columns>,
    binds: BindsOf<Binds>,
  ): Promise<{ rows: RowOf<Columns>[]; truncated: boolean }> {
    if (!this.#allowed.has(statement)) throw new TypeError(`${this.context.tool} does not declare ${statement.name}`);
    const results = await Promise.all(
      batches(statement, binds).map((batch) => {
        const rendered = render(statement, batch.binds, this.#database.dialect, limit + 1);
        const kind = kindOf(statement, batch.items);
        return this.#database.query({ ...rendered, name: statement.name, maxRows: limit, kind }, this.context);
      }),
    ).catch((error: unknown) => {
      if (!(error instanceof MissingObjectError)) throw error;
      throw new MissingObjectError(
        `Cannot read ${statement.tables.join(', ')}: a table or column is absent or not granted. ` +
          'Ask an administrator to run the check and grants commands.',
        { cause: error },
      );
    });

    const cells = ([] as Cell[][]).concat(...results.map((result) => result.rows));
    const selected = Object.entries(statement.select);
    const further = results[0]?.columns.slice(selected.length).map((name) => [name, text(name)] as const) ?? [];
    const columns = [...selected, ...further].map(([name, column], index) => ({ name, column, index }));
    const rows = await mapGently(cells.slice(0, limit), (values) => {
      const row: Record<string, unknown> = {};
      for (const { name, column, index } of columns) row[name] = column.read(values[index] ?? null);
      return row as RowOf<Columns>;
    });
    return { rows, truncated: cells.length > limit || results.some((result) => result.truncated) };
  }

  /**
   * For a part of an answer that the rest can do without. If a table it needs is absent or not granted, the result is
   * undefined and `notCovered` says that `what` was left out.
   */
  async optional<Value>(what: string, reading: Promise<Value>): Promise<Value | undefined> {
    try {
      return await reading;
    } catch (error) {
      if (!(error instanceof MissingObjectError)) throw error;
      this.notCovered.add(`${what}. ${error.message}`);
      return undefined;
    }
  }
}

/** A reader for work that serves every caller, and so does not end when one of them hangs up. */
export function backgroundReader(
  environment: SharedResources,
  task: string,
  statements: readonly Statement[],
  seconds: number = environment.config.limits.timeoutSeconds,
): Reader {
  return new Reader(environment, new Set(statements), {
    user: PRODUCT_NAME,
    tool: task,
    requestId: randomUUID(),
    deadline: performance.now() + seconds * 1000,
    signal: environment.signal,
  });
}

function kindOf({ scans }: Statement, items: number): Query['kind'] {
  if (scans === true || items > MAX_LOOKUP_ITEMS) return 'scan';
  return scans ? 'brief' : 'lookup';
}

function batches(statement: Statement, binds: BindsOf<BindSpec>): { binds: BindsOf<BindSpec>; items: number }[] {
  const name = Object.keys(statement.binds).find((key) => ['list', 'keys'].includes(statement.binds[key] ?? ''));
  if (!name) return [{ binds, items: 1 }];
  const given = binds[name] as readonly BindKinds['list' | 'keys'][number][];
  // An item that stood in two batches would bring its rows twice.
  const items = [...new Map(given.map((item) => [JSON.stringify(item), item])).values()];
  if (items[0] === undefined) return [];
  return chunksOf(items, batchSize(items[0])).map((batch) => ({
    binds: { ...binds, [name]: batch as BindKinds['list'] },
    items: batch.length,
  }));
}
