import type { ErrorCode, GatewayError } from '../../errors.ts';
import { type Cell, MissingObjectError, type Query, type Rows } from '../database.ts';
import type { Cursor } from './cursor.ts';

/** No further query of those that came together is begun after this long. */
const TURN_MS = 10;
/** About a millisecond's work for the gateway to read. A cell weighs its length, and this much more. */
const MESSAGE_WEIGHT = 512 * 1024;
const CELL_WEIGHT = 64;

/** Queries to run in order, or a request for more rows of the last one. */
export type Request = readonly Query[] | 'more';

export interface Part extends Omit<Rows, 'rows'> {
  /**
   * Row after row. V8 holds on to every list in a message until well after it is sent or read, so both sides empty
   * this one list when they are done with it. Otherwise each value would be copied, and live to a full collection.
   */
  cells: Cell[];
  /** Only the last in a message can have further rows. */
  more: boolean;
}

/** What one query gave. */
export type Reply = Part | { code: ErrorCode; message: string; missing: boolean };

type Start = (query: Query, cameWithLast: boolean) => Cursor;

/**
 * The child's side of the talk. It keeps each message small, so that reading one never holds the gateway up, and
 * fetches no more rows than the next message takes.
 */
export class Replies {
  readonly #start: Start;
  #unfinished: Cursor | undefined;
  #room = 0;

  constructor(start: Start) {
    this.#start = start;
  }

  /** Replies to the first query, and to as many of the next as there is time and room for. */
  to(request: Request): Reply[] {
    this.#room = MESSAGE_WEIGHT;
    if (request === 'more') return [this.#reply(() => this.#unfinished as Cursor)];
    const endsAt = performance.now() + TURN_MS;
    const replies: Reply[] = [];
    for (const query of request) {
      replies.push(this.#reply(() => this.#start(query, replies.length > 0)));
      if (this.#room <= 0 || performance.now() > endsAt) break;
    }
    return replies;
  }

  #reply(cursorOf: () => Cursor): Reply {
    try {
      return this.#part(cursorOf());
    } catch (error) {
      const { code, message } = error as GatewayError;
      return { code, message, missing: error instanceof MissingObjectError };
    }
  }

  #part(cursor: Cursor): Part {
    const cells: Cell[] = [];
    while (this.#room > 0) {
      const row = cursor.next();
      if (!row) break;
      for (const cell of row) {
        cells.push(cell);
        this.#room -= CELL_WEIGHT + (typeof cell === 'number' ? 0 : (cell?.length ?? 0));
      }
    }
    const more = this.#room <= 0;
    this.#unfinished = more ? cursor : undefined;
    return { columns: cursor.columns, cells, truncated: cursor.truncated, more };
  }
}
