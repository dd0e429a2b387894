import type { Table } from '../catalogue/table.ts';
import { closest, malformed, refused } from '../refusals.ts';
import type { Expression } from '../syntax/tree.ts';

/** One mention of a table in a FROM clause. */
export interface TableUse {
  table: Table;
  /** Generated. */
  alias: string;
  /** What the caller calls it. */
  label: string;
  read: Set<string>;
  /** Columns by which rows are chosen, ranked or aggregated. */
  narrowed: Set<string>;
  /** Its rows only feed an aggregate or an EXISTS in a subquery, so extra ones do not show. */
  auxiliary: boolean;
}

/** A column of a query's result. */
export interface Output {
  /** What a reference to it must match. An unnamed expression has none. */
  key?: string;
  heading: string;
  /** The masked column that it comes from, as `TABLE.COLUMN`. */
  masked?: string;
  /** The table column that it is, unchanged. */
  origin?: { use: TableUse; column: string };
}

/** A column that a FROM clause offers. */
export interface Field extends Output {
  /** A reference to it, in generated names. */
  reference(outer: boolean): Expression;
}

/** One table, view, CTE or derived table in a FROM clause. */
export interface Source {
  /** Its alias or, without one, its name. */
  key?: string;
  /** For messages. */
  description: string;
  find(key: string): Field[];
  all(): Field[];
}

/** SQL Server's own limit is the same. */
const MAX_SOURCES = 256;

/** The columns that a clause can name: those of its own FROM, and then those of enclosing queries. */
export class Scope {
  readonly parent: Scope | undefined;
  readonly #sources: Source[] = [];
  /** What USING made, and the fields that it replaced. */
  #merged: Field[] = [];
  readonly #replaced = new Set<Field>();

  constructor(parent: Scope | undefined, source?: Source) {
    this.parent = parent;
    if (source) this.#sources.push(source);
  }

  absorb(other: Scope): void {
    if (this.#sources.push(...other.#sources) > MAX_SOURCES)
      throw refused(`A FROM clause can have at most ${MAX_SOURCES} tables.`);
    this.#merged.push(...other.#merged);
    for (const field of other.#replaced) this.#replaced.add(field);
  }

  merge(merged: Field[], replaced: Field[]): void {
    this.#merged = [...merged, ...this.#merged];
    for (const field of replaced) this.#replaced.add(field);
  }

  /** What `*` or `qualifier.*` stands for. */
  star(qualifier?: string): Field[] {
    if (qualifier === undefined)
      return this.#visible([...this.#merged, ...this.#sources.flatMap((source) => source.all())]);
    const sources = this.#chain()
      .map((scope) => scope.#named(qualifier))
      .find((found) => found.length > 0);
    if (!sources) throw this.#unknownSource(qualifier);
    return sources.flatMap((source) => source.all());
  }

  /** The nearest column of that name. An unknown one is refused, as Oracle could run it as a function. */
  column(key: string, qualifier?: string, hint = ''): Field {
    const chain = this.#chain();
    for (const scope of chain) {
      const field = scope.ownColumn(key, qualifier);
      if (field) return field;
    }
    const sources = chain.flatMap((scope) => (qualifier === undefined ? scope.#sources : scope.#named(qualifier)));
    if (qualifier !== undefined && sources.length === 0) throw this.#unknownSource(qualifier);
    const known = sources.flatMap((source) => source.all()).flatMap((field) => field.key ?? []);
    const where = [...new Set(sources.map((source) => source.description))].slice(0, 5).join(', ') || 'this query';
    throw refused(`There is no column ${key} in ${where}.${closest('Closest columns', key, known)}${hint}`);
  }

  /** The column of that name in this FROM clause itself. */
  ownColumn(key: string, qualifier?: string): Field | undefined {
    const found: Field[] = qualifier === undefined ? this.#merged.filter((field) => field.key === key) : [];
    for (const source of this.#sources)
      if (qualifier === undefined || source.key === qualifier) found.push(...source.find(key));
    const [field, rival] = qualifier === undefined ? this.#visible(found) : found;
    if (rival)
      throw malformed(
        `The column ${key} is ambiguous. Qualify it with its table's alias, and give each table its own.`,
      );
    return field;
  }

  #visible(fields: Field[]): Field[] {
    return this.#replaced.size === 0 ? fields : fields.filter((field) => !this.#replaced.has(field));
  }

  #named(key: string): Source[] {
    return this.#sources.filter((source) => source.key === key);
  }

  #chain(): Scope[] {
    const chain: Scope[] = [];
    for (let scope = this.parent; scope; scope = scope.parent) chain.push(scope);
    return [this, ...chain];
  }

  #unknownSource(qualifier: string): Error {
    const known = this.#chain().flatMap((scope) => scope.#sources.flatMap((source) => source.key ?? []));
    return refused(`${qualifier} is not a table or alias in FROM.${closest('Closest names', qualifier, known)}`);
  }
}
