import type { BindValue, Dialect, Vendor } from '../../../db/database.ts';
import type { Emulation, ValueType } from '../../../db/emulation.ts';
import { VENDORS } from '../../../db/registry.ts';
import { needsServer } from '../../../db/sqlite/vendor/faults.ts';
import type { Table } from '../../catalogue/table.ts';
import type { Resolved } from '../../resolve/resolve.ts';
import type { Expression, Query, Select, SelectItem, SetOperation } from '../../syntax/tree.ts';
import { descendants } from '../../syntax/walk.ts';
import { clause, interleave } from '../print.ts';
import { orderings } from './calls.ts';
import { translateExpression } from './expressions.ts';
import { FromClauses, itemName, quoteName } from './from-clause.ts';
import { checkDistinctOrder, checkGrouping } from './grouping.ts';
import { withAnsiJoins } from './outer-joins.ts';
import { isRownum, limitClause, rankedSelect, splitRownum } from './row-limits.ts';
import { commonType, isNumeric, type PrintedQuery, type Translation, type Value } from './values.ts';

interface Target {
  vendor: Vendor;
  tables: ReadonlyMap<string, Table>;
  origins: Resolved['origins'];
  dialect: Pick<Dialect, 'bind'>;
}

type Binds = Readonly<Record<string, BindValue>>;

/**
 * The resolved query as SQLite text that gives what the vendor's server would. That depends on the types of the binds,
 * so the result is a function of them. It throws `SQL_NEEDS_SERVER` for what cannot be expressed.
 */
export function printForSqlite(query: Query, target: Target): (binds: Binds) => string {
  const { emulation } = VENDORS[target.vendor];
  let last: { types: string; sql: string } | undefined;
  return (binds) => {
    const types = Object.entries(binds)
      .map(([name, value]) => `${name} ${bindType(value, emulation)}`)
      .join();
    if (last?.types !== types) last = { types, sql: new SqlitePrinter(target, binds).query(query).sql };
    return last.sql;
  };
}

function bindType(value: BindValue | undefined, server: Emulation): ValueType {
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'decimal';
  return typeof value === 'string' && (value !== '' || !server.emptyTextIsNull) ? 'text' : 'null';
}

class SqlitePrinter implements Translation {
  readonly server: Emulation;
  readonly #target: Target;
  readonly #binds: Binds;
  readonly #from: FromClauses;
  /** Each ROWNUM that is simply its row's number. */
  readonly #rowNumbers = new Set<Expression>();

  constructor(target: Target, binds: Binds) {
    const { emulation, language } = VENDORS[target.vendor];
    this.server = emulation;
    this.#target = target;
    this.#binds = binds;
    this.#from = new FromClauses(this, target.tables, language.dummyTable);
  }

  value(node: Expression): Value {
    if (node.kind === 'column') {
      const origin = this.#target.origins.get(node);
      // On Node 20, a key after the spread would make a new hidden class for every column.
      return { length: origin?.use.table.lengths.get(origin.column), ...this.#from.column(node) };
    }
    if (this.#rowNumbers.has(node)) return { sql: 'row_number() OVER ()', type: 'integer' };
    if (node.kind !== 'bind') return translateExpression(node, this);
    const type = bindType(this.#binds[node.name], this.server);
    const marker = this.#target.dialect.bind(node.name);
    return { sql: type === 'null' ? `nullif(${marker}, '')` : marker, type };
  }

  /** `cte` names the CTE that the query defines, which its later branches may read. */
  query(query: Query, cte?: string): PrintedQuery {
    const definitions = query.ctes.map(({ name, query: defining }) => {
      const { sql, types } = this.query(defining, name.text);
      this.#from.defineCte(name.text, types);
      return `${name.text} AS (${sql})`;
    });
    const { sql, types } = query.body.kind === 'select' ? this.#select(query.body, query) : this.#compound(query, cte);
    return { sql: (definitions.length > 0 ? `WITH ${definitions.join(', ')} ` : '') + sql, types };
  }

  #compound({ body, orderBy, offset, fetch }: Query, cte: string | undefined): PrintedQuery {
    if (fetch?.percent || fetch?.ties) throw needsServer('PERCENT or WITH TIES after a UNION');
    const { sql, types } = body.kind === 'set' ? this.#set(body, cte) : this.#branch(body);
    const limit = limitClause(this.#sql(fetch?.count), this.#sql(offset));
    return { sql: sql + clause('ORDER BY', orderings(orderBy, this)) + limit, types };
  }

  #set({ branches, operators }: SetOperation, cte: string | undefined): PrintedQuery {
    if (
      this.server.intersectFirst &&
      operators.some((operator, index) => operator === 'INTERSECT' && operators[0] !== operator && index > 0)
    ) {
      throw needsServer('INTERSECT after another set operator without parentheses');
    }
    const printed = branches.map((branch, index) => {
      const result = this.#branch(branch);
      if (cte && index === 0) this.#from.defineCte(cte, result.types);
      return result;
    });
    const types = (printed[0] as PrintedQuery).types.map((_, index) => {
      const column = printed
        .map((branch) => ({ type: branch.types[index] as ValueType }))
        .filter(({ type }) => type !== 'null');
      const common = commonType(column);
      if (!column.every(isNumeric) && column.some(({ type }) => type !== common))
        throw needsServer(`${operators[0]} of columns of different types`);
      return common;
    });
    return {
      sql: interleave(
        printed.map(({ sql }) => sql),
        operators.map((operator) => operator.replace('MINUS', 'EXCEPT')),
      ),
      types,
    };
  }

  /** A branch can have no ORDER BY or LIMIT of its own, but a recursive one must not be wrapped. */
  #branch(branch: Select | Query): PrintedQuery {
    const { sql, types } = branch.kind === 'query' ? this.query(branch) : this.#select(branch, { orderBy: [] });
    const isPlain = branch.kind === 'select' && !branch.top && !splitRownum(branch, this).count;
    return { sql: isPlain ? sql : `SELECT * FROM (${sql})`, types };
  }

  #select(given: Select, { orderBy, offset, fetch }: Pick<Query, 'orderBy' | 'offset' | 'fetch'>): PrintedQuery {
    if (given.connectBy) throw needsServer('CONNECT BY', 'Use a recursive WITH');
    const { select, count: rownumLimit } = splitRownum(withAnsiJoins(given), this);
    const from = this.#from.print(select.from);
    const items = select.items as SelectItem[];
    const shown = [...items, ...orderBy].map(({ expression }) => expression);
    // A constant in GROUP BY is not a position, as it would be to SQLite.
    const groupBy = select.groupBy.map((node) => (node.kind === 'literal' ? 'NULL' : this.value(node).sql));
    if (select.distinct) checkDistinctOrder(items, orderBy);
    const groups = checkGrouping(select, select.having ? [...shown, select.having] : shown);

    // Oracle numbers rows before it groups or sorts them, and LIMIT and row_number() come after.
    const nodes: Expression[] = [];
    for (const node of shown) descendants(node, nodes);
    const keepsRows =
      !groups && !select.distinct && orderBy.length === 0 && !nodes.some((node) => node.kind === 'call' && node.over);
    if (rownumLimit && (!keepsRows || offset || fetch))
      throw needsServer('ROWNUM in a SELECT that also sorts, groups or has DISTINCT', 'Use FETCH FIRST');
    if (keepsRows) for (const node of nodes.filter(isRownum)) this.#rowNumbers.add(node);

    const values = items.map(({ expression }) => this.value(expression));
    const types = values.map(({ type }) => type);
    const list = items.map((entry, index) => `${values[index]?.sql} AS ${quoteName(itemName(entry))}`).join(', ');
    const source =
      clause('FROM', from) +
      clause('WHERE', this.#sql(select.where)) +
      clause('GROUP BY', groupBy.join(', ')) +
      clause('HAVING', this.#sql(select.having));

    const limit = select.top ?? fetch;
    if (limit?.percent || limit?.ties) {
      return { sql: rankedSelect({ select, list, source, orderBy, limit, offset }, this), types };
    }
    const ending =
      clause('ORDER BY', orderings(orderBy, this)) +
      limitClause(rownumLimit ?? this.#sql(limit?.count), this.#sql(offset));
    return { sql: `SELECT ${select.distinct ? 'DISTINCT ' : ''}${list}${source}${ending}`, types };
  }

  #sql(node: Expression | undefined): string | undefined {
    return node && this.value(node).sql;
  }
}
