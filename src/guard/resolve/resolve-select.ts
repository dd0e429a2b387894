import { aggregates } from '../policy/functions.ts';
import { printExpression } from '../print/print.ts';
import { malformed, refused } from '../refusals.ts';
import { item, numberOf } from '../syntax/build.ts';
import type { Expression, RowLimit, Select, SelectItem, Star } from '../syntax/tree.ts';
import { unwrapped } from '../syntax/walk.ts';
import { type Context, outputName, type Role, useOutputs } from './resolution.ts';
import { findField, localName, passField, resolveExpression } from './resolve-expression.ts';
import { resolveFrom } from './resolve-from.ts';
import type { Output, Scope } from './scope.ts';

export interface ResolvedSelect {
  select: Select;
  outputs: Output[];
  scope: Scope;
}

interface Selected {
  expression: Expression;
  output: Output;
}

/** Oracle's own limit. */
const MAX_COLUMNS = 1000;
const MAX_HEADING_LENGTH = 60;

export function resolveSelect(select: Select, outer: Context, role: Role['kind']): ResolvedSelect {
  const { resolution } = outer;
  const firstUse = resolution.uses.length;
  const { nodes: from, scope } = resolveFrom(select.from, outer);
  if (role === 'exists' || (role === 'value' && aggregates(select))) {
    for (const use of resolution.uses.slice(firstUse)) use.auxiliary = true;
  }

  const context: Context = { ...outer, scope, clause: 'an expression', narrows: false };
  const selected: Selected[] = [];
  for (const entry of select.items) {
    if (entry.kind === 'item') selected.push(resolveItem(entry, context));
    else if (role === 'exists') selected.push({ expression: numberOf(1), output: { heading: '1' } });
    else for (const column of expandStar(entry, context)) selected.push(column);
  }
  if (selected.length > MAX_COLUMNS)
    throw refused(`A SELECT can have at most ${MAX_COLUMNS} columns. Name those you need.`);
  const outputs = selected.map(({ output }) => output);
  if (select.distinct) useOutputs(outputs, context, 'DISTINCT');

  // In a view's text, some databases take a number in GROUP BY for a position.
  if (resolution.options.mode === 'view') {
    const positions = select.groupBy.map(unwrapped).filter((node) => node.kind === 'literal');
    useOutputs(
      positions.flatMap(({ value }) => outputs[Number(value) - 1] ?? []),
      context,
      'GROUP BY',
    );
  }

  const within = (clause: string, node: Expression): Expression =>
    resolveExpression(node, { ...context, clause, narrows: clause !== 'GROUP BY' });
  const { where, startWith, connectBy, having } = select;
  if (connectBy) resolution.orderSensitive ??= 'CONNECT BY';
  const resolved: Select = {
    kind: 'select',
    distinct: select.distinct,
    top: select.top && resolveLimit(select.top, outer, role),
    items: selected.map(({ expression }, index) => item(expression, outputName(index))),
    from,
    where: where && within('WHERE', where),
    startWith: startWith && within('START WITH', startWith),
    connectBy: connectBy && { ...connectBy, condition: within('CONNECT BY', connectBy.condition) },
    groupBy: select.groupBy.map((node) => within('GROUP BY', node)),
    having: having && within('HAVING', having),
  };
  resolution.selects.push(resolved);
  return { select: resolved, outputs, scope };
}

/** TOP or FETCH. Only on the result itself can an imposed order decide which rows it keeps. */
export function resolveLimit(limit: RowLimit, context: Context, role: Role['kind']): RowLimit {
  if (limit.ties) context.resolution.orderSensitive ??= 'WITH TIES';
  if (role !== 'result' && role !== 'exists') context.resolution.orderSensitive ??= 'a row limit in a subquery';
  return { ...limit, count: resolveExpression(limit.count, { ...context, clause: 'a row count' }) };
}

function expandStar(star: Star, context: Context): Selected[] {
  const fields = context.scope.star(localName(star.qualifier, context));
  if (fields.length === 0) throw malformed('SELECT * needs a table with columns in FROM.');
  context.resolution.spend(fields.length);
  return fields.map((field) => ({ expression: passField(field, context), output: field }));
}

function resolveItem({ expression, alias }: SelectItem, context: Context): Selected {
  const { options, language } = context.resolution;
  const selected = resolveValue(expression, context);
  const { key, heading, masked, origin } = selected.output;
  if (alias) {
    const given = alias.quoted || language.names.bare === 'as written' ? alias.text : alias.key;
    return { ...selected, output: { key: alias.key, heading: given, masked, origin } };
  }
  const written = (): string =>
    unwrapped(expression).kind === 'subquery' ? '(SELECT ...)' : printExpression(expression, options.vendor);
  return { ...selected, output: { key, heading: heading || written().slice(0, MAX_HEADING_LENGTH), masked, origin } };
}

function resolveValue(expression: Expression, context: Context): Selected {
  const { resolution } = context;
  const inner = unwrapped(expression);
  if (inner.kind === 'column') {
    const field = findField(inner, context);
    return { expression: passField(field, context, inner.outer), output: field };
  }

  // In a view, a column that is computed from a masked one is masked, and so may be the order of its rows.
  let masked: string | undefined;
  const taint = (column: string): void => {
    masked ??= column;
    resolution.orderExposedBy ??= column;
  };
  const computing = resolution.options.mode === 'view' ? { ...context, onMaskedUse: taint } : context;
  if (inner.kind !== 'subquery') {
    const resolved = resolveExpression(expression, computing);
    return {
      expression: resolved,
      output: { key: inner.kind === 'keyword' ? inner.word : undefined, heading: '', masked },
    };
  }
  const { query, outputs } = resolution.query(inner.query, computing, { kind: 'value' });
  if (outputs.length > 1) throw malformed('A subquery in the select list must have exactly one column.');
  return { expression: { kind: 'subquery', query }, output: { heading: '', masked: masked ?? outputs[0]?.masked } };
}
