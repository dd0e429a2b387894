import type { Cell, Query } from '../database.ts';
import { exactNumber, RowCap } from '../values.ts';
import { translate } from './errors.ts';

export type StoredRow = (Cell | bigint)[];

/** A query's rows, up to its cap. The file runs no other query until the last has been taken. */
export class Cursor {
  readonly columns: string[];
  /** Known once `next` has given its last row. */
  truncated = false;
  readonly #query: Query;
  readonly #rows: Iterator<StoredRow>;
  readonly #cap: RowCap;

  constructor(query: Query, columns: string[], rows: Iterator<StoredRow>) {
    this.columns = columns;
    this.#query = query;
    this.#rows = rows;
    this.#cap = new RowCap(query);
  }

  /** Blocks the thread until SQLite has a row. Undefined after the last. */
  next(): Cell[] | undefined {
    try {
      const { done, value } = this.#rows.next();
      if (done) return undefined;
      const row = toCells(value);
      if (this.#cap.admits(row)) return row;
      this.truncated = true;
      this.#rows.return?.();
      return undefined;
    } catch (error) {
      throw translate(error, this.#query);
    }
  }
}

function toCells(row: StoredRow): Cell[] {
  for (let at = 0; at < row.length; at++) {
    const value = row[at];
    if (typeof value !== 'bigint') continue;
    const number = Number(value);
    row[at] = Number.isSafeInteger(number) ? number : exactNumber(String(value));
  }
  return row as Cell[];
}
