import { setTimeout as sleep } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { KEY_SLOTS, programName } from '../../src/peopletools/definitions/peoplecode/program-key.ts';
import { sqlName } from '../../src/peopletools/definitions/sql/sql-key.ts';
import type { Gateway } from './gateway.ts';

export interface Match {
  type: string;
  definition: string;
  line: number;
  snippet: string;
}

/** PeopleCode, SQL and HTML. */
const SOURCE_KINDS = 3;
const MAX_BUILD_MS = 20 * 60_000;

const SOURCES = [
  {
    type: 'peoplecode',
    key: KEY_SLOTS.flatMap((slot) => [`OBJECTID${slot}`, `OBJECTVALUE${slot}`]),
    from: "group_concat(PCTEXT, '' ORDER BY PROGSEQ) AS WHOLE FROM PSPCMTXT",
    nameOf: (key: string[]) =>
      programName({ ids: [Number(key[0])], values: key.filter((value, at) => at % 2 === 1 && value.trim()) }),
  },
  {
    type: 'sql',
    key: ['SQLID', 'SQLTYPE', 'MARKET', 'DBTYPE', 'EFFDT'],
    from: "group_concat(SQLTEXT, '' ORDER BY SEQNUM) AS WHOLE FROM PSSQLTEXTDEFN",
    nameOf: ([id = '', type = '']: string[]) => sqlName([id, type]),
  },
];

/** Every whole line of PeopleCode and SQL that holds the query, as SQLite alone finds them. */
export function linesWith(database: Sqlite.Database, query: string): Match[] {
  const upper = query.toUpperCase();
  return SOURCES.flatMap(({ type, key, from, nameOf }) => {
    const sql = `SELECT ${key.join()}, ${from} GROUP BY ${key.join()} HAVING WHOLE LIKE ?`;
    const rows = database.prepare<[string], string[]>(sql).raw().all(`%${query}%`);
    return rows.flatMap((row) =>
      (row.at(-1) ?? '')
        .split('\n')
        .map((snippet, at) => ({ type, definition: nameOf(row.slice(0, -1)), line: at + 1, snippet }))
        .filter(({ snippet }) => snippet.toUpperCase().includes(upper)),
    );
  });
}

/** Starts the word filters' build with a search, and waits for its end. Gives the bytes of each, unless it was given up. */
export async function buildWordFilters(gateway: Gateway, environment?: string): Promise<(number | undefined)[]> {
  await (await gateway.client()).pages('search_code', { environment, query: 'no such text' });
  for (const end = Date.now() + MAX_BUILD_MS; Date.now() < end; await sleep(200)) {
    const ended = ['The word filter is built', 'Searching code without the word filter'].flatMap(gateway.logged);
    const sizes = new Map(ended.map(({ type, bytes }) => [type, bytes]));
    if (sizes.size === SOURCE_KINDS) return [...sizes.values()];
  }
  throw new Error('The word filters were neither built nor given up');
}
