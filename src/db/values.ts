import type { Cell, Query, Rows } from './database.ts';

/** Rows of a caller's SQL stop here, since a row cap alone does not bound rows that hold documents. */
const MAX_FREE_BYTES = 32_000_000;

/** A decimal numeral as a number where that keeps every digit, and otherwise as text with no needless zeros. */
export function exactNumber(numeral: string): number | string {
  if (/^(0|-?[1-9]\d{0,14})$/.test(numeral)) return Number(numeral);
  // In thick mode Oracle writes a number of over 40 characters with an exponent, whose zeros are not needless.
  if (/e/i.test(numeral)) return numeral;
  const [whole = '', fraction = ''] = numeral.split('.');
  const digits = fraction.slice(0, fraction.search(/[1-9]0*$/) + 1);
  const plain = `${whole.replace(/^(-?)$/, '$10')}${digits && `.${digits}`}`;
  const number = Number(plain);
  return String(number) === plain && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : plain;
}

/** `YYYY-MM-DD HH:MM:SS`, then six digits of a fraction if there is one, or more if it needs them. */
export function timestampText(seconds: string, nanoseconds: number): string {
  if (nanoseconds === 0) return seconds;
  const fraction = String(nanoseconds).padStart(9, '0');
  return `${seconds}.${fraction.replace(/0{1,3}$/, '')}`;
}

/** Counts a query's rows as they are fetched. */
export class RowCap {
  readonly #query: Query;
  #rows = 0;
  #bytes = 0;

  constructor(query: Query) {
    this.#query = query;
  }

  /** False when the row is one too many, and fetching should stop. */
  admits(row: readonly Cell[]): boolean {
    if (this.#rows++ >= this.#query.maxRows || this.#bytes > MAX_FREE_BYTES) return false;
    if (this.#query.kind === 'free') {
      for (const cell of row) this.#bytes += typeof cell === 'number' ? 8 : (cell?.length ?? 0);
    }
    return true;
  }
}

/** Gathers a query's rows as they are fetched, up to its cap. */
export class RowCollector {
  readonly result: Rows = { columns: [], rows: [], truncated: false };
  readonly #cap: RowCap;

  constructor(query: Query) {
    this.#cap = new RowCap(query);
  }

  /** Returns false when the row was one too many, and fetching should stop. */
  add(row: Cell[]): boolean {
    if (this.#cap.admits(row)) this.result.rows.push(row);
    else this.result.truncated = true;
    return !this.result.truncated;
  }
}

/** The longest start of `text` that takes at most `limit` bytes in UTF-8. */
export function clipBytes(text: string, limit: number): string {
  if (Buffer.byteLength(text) <= limit) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(limit)).read);
}
