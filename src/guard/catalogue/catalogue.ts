import type { RunSelectConfig } from '../../config/schema/run-select.ts';
import type { Database } from '../../db/database.ts';
import { withinCall } from '../../db/interruptions.ts';
import { VENDOR_NAMES } from '../../db/registry.ts';
import type { Reader } from '../../peopletools/sql/reader.ts';
import { Masks } from '../policy/masks.ts';
import { refused } from '../refusals.ts';
import { readTables, type TableFacts, tableNameOf } from './read-tables.ts';
import { rowOrderOf } from './row-order.ts';
import { ALL_RECORDS, RECORDS_BY_NAME } from './statements.ts';
import type { Schema, Table } from './table.ts';
import { storedViewTexts } from './view-texts.ts';
import { analyseView, readViewText, type ViewText } from './views.ts';

/** Views on views are followed this far. */
const MAX_VIEW_DEPTH = 16;

/**
 * The tables that queries have named, with their masks, as of one moment. It is filled on demand and never updated:
 * when it may be stale, it is replaced. It knows nothing of the allow-list, as a view's sources need not be on it.
 */
export class Catalogue {
  readonly masks: Masks;
  readonly #config: RunSelectConfig;
  readonly #database: Database;
  readonly #owner: string;
  readonly #tables = new Map<string, Table>();
  readonly #unseen = new Set<string>();
  readonly #tableOfRecord = new Map<string, string>();
  /** By the names asked for. Calls that come together would otherwise each read the same tables. */
  readonly #loading = new Map<string, Promise<void>>();
  #allNames: string[] | undefined;

  constructor(config: RunSelectConfig, database: Database, owner: string) {
    this.masks = new Masks(config.mask);
    this.#config = config;
    this.#database = database;
    this.#owner = owner;
  }

  /** A table that was loaded, if a record defines it. */
  table(name: string): Table | undefined {
    return this.#tables.get(name);
  }

  /** Whether the account can see a real table or view of that name. */
  isBuilt(table: Table): boolean {
    return !this.#unseen.has(table.name);
  }

  /** For a record that was looked up, if it is a table or view. */
  tableNameOf(record: string): string | undefined {
    return this.#tableOfRecord.get(record);
  }

  async allTableNames(reader: Reader): Promise<string[]> {
    this.#allNames ??= [...new Set((await reader.all(ALL_RECORDS, {})).map(tableNameOf))].sort();
    return this.#allNames;
  }

  /** The table names of those records that have one. */
  async lookUpRecords(records: string[], reader: Reader): Promise<string[]> {
    const names = records.filter((record) => !this.#tableOfRecord.has(record));
    if (names.length > 0) {
      for (const row of await reader.all(RECORDS_BY_NAME, { names }))
        this.#tableOfRecord.set(row.record, tableNameOf(row));
    }
    return records.flatMap((record) => this.#tableOfRecord.get(record) ?? []);
  }

  /** Loads the tables and whatever the views among them read. */
  async load(names: string[], reader: Reader): Promise<void> {
    const missing = names.filter((name) => !this.#tables.has(name));
    if (missing.length === 0) return;
    const key = missing.join();
    const earlier = this.#loading.get(key);
    if (earlier) {
      // That load is another call's, and ends with it. What it leaves undone is done here.
      await withinCall(earlier, reader.context);
      return this.#loadByLevel(missing, reader);
    }
    const loading = this.#loadByLevel(missing, reader).finally(() => this.#loading.delete(key));
    this.#loading.set(
      key,
      loading.catch(() => undefined),
    );
    return loading;
  }

  async #loadByLevel(names: string[], reader: Reader): Promise<void> {
    const pending = new Map<string, TableFacts & { text?: ViewText; sources: string[] }>();
    let wanted = names;
    for (let depth = 0; depth <= MAX_VIEW_DEPTH; depth++) {
      wanted = [...new Set(wanted)].filter((name) => !this.#tables.has(name) && !pending.has(name));
      if (wanted.length === 0) break;
      const level = await readTables(wanted, this.masks, this.#database, reader);
      const texts = await this.#viewTexts(level, reader);
      await this.lookUpRecords(
        [...texts.values()].flatMap(({ parsed }) => [...(parsed?.mentions.records ?? [])]),
        reader,
      );
      wanted = level.flatMap((facts) => {
        const text = texts.get(facts.table.name);
        const sources = this.#sourcesOf(text);
        pending.set(facts.table.name, { ...facts, text, sources });
        return sources;
      });
    }

    // Each is taken out before its sources are settled, so a view that reads itself finds nothing and is blocked.
    const settle = (name: string): Table | undefined => {
      const facts = pending.get(name);
      if (!facts) return this.#tables.get(name);
      pending.delete(name);
      const sources = facts.sources.flatMap((source) => settle(source) ?? []);
      const table = facts.table.view ? this.#analyse(facts, facts.text, sources) : facts.table;
      if (!facts.stored) this.#unseen.add(name);
      this.#tables.set(name, table);
      return table;
    };
    for (const name of pending.keys()) settle(name);
  }

  #analyse({ table, stored }: TableFacts, text: ViewText | undefined, sources: Table[]): Table {
    const source = (name: string): Table => {
      const found = this.#tables.get(name);
      if (!found) throw refused(`${name} is not a table or view that PeopleTools defines.`);
      if (found.blocked) throw refused(`${name} is a blocked view.`);
      return found;
    };
    const schema: Schema = { table: source, record: (name) => source(this.#tableOfRecord.get(name) ?? `PS_${name}`) };
    const view = analyseView(table, text, {
      schema,
      sources,
      owner: this.#owner,
      releases: this.#config.releasedViews,
    });
    // A materialized or indexed view may have an index on a column that only now is known to be masked.
    const indexed = rowOrderOf(stored?.indexes ?? [], view.keys, view.masked).kind !== 'safe';
    return indexed ? { ...view, order: { kind: 'exposed' } } : view;
  }

  #sourcesOf(text: ViewText | undefined): string[] {
    if (!text) return [];
    if (!text.parsed) return text.text.toUpperCase().match(/\bPS[\w$#]+/g) ?? [];
    const { tables, records } = text.parsed.mentions;
    return [...tables, ...[...records].flatMap((record) => this.#tableOfRecord.get(record) ?? [])];
  }

  /** The database's own text is what runs. PeopleTools' copy may be stale, and is the fallback. */
  async #viewTexts(level: TableFacts[], reader: Reader): Promise<Map<string, ViewText>> {
    const { platform, vendor } = this.#database;
    const grammars = platform === 'sqlite' ? VENDOR_NAMES : [vendor];
    const views = level.filter(({ table }) => table.view);
    const lacking = views.filter(({ stored }) => !stored?.select).map(({ table }) => table.record);
    const copies = await storedViewTexts(lacking, reader);
    const texts = new Map<string, ViewText>();
    for (const { table, stored } of views) {
      const text = stored?.select || copies.get(table.record);
      if (text) texts.set(table.name, readViewText(text, stored?.select ? 'database' : 'peopletools', grammars));
    }
    return texts;
  }
}
