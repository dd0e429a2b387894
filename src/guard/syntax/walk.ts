import type { Call, Expression, Ordering } from './tree.ts';

type Mapper = (child: Expression) => Expression;

/** A copy of the expression with each direct child replaced. A subquery's parts are not its children. */
export function mapChildren(expression: Expression, map: Mapper): Expression {
  switch (expression.kind) {
    case 'call':
      return mapCall(expression, map);
    case 'case':
      return {
        kind: 'case',
        subject: expression.subject && map(expression.subject),
        branches: expression.branches.map(({ when, result }) => ({ when: map(when), result: map(result) })),
        otherwise: expression.otherwise && map(expression.otherwise),
      };
    default:
      return 'operands' in expression
        ? { ...expression, operands: expression.operands.map((child) => map(child)) }
        : expression;
  }
}

export function childrenOf(expression: Expression): Expression[] {
  if (expression.kind !== 'call' && expression.kind !== 'case')
    return 'operands' in expression ? expression.operands : [];
  const children: Expression[] = [];
  mapChildren(expression, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

/** The expression and all below it, outside subqueries. */
export function descendants(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  for (const child of childrenOf(expression)) descendants(child, found);
  return found;
}

/** The expression inside any parentheses that only group. */
export function unwrapped(expression: Expression): Expression {
  const only = expression.kind === 'list' && expression.operands.length === 1 ? expression.operands[0] : undefined;
  return only ? unwrapped(only) : expression;
}

/** The conditions that are joined by AND, through any parentheses. */
export function conjuncts(condition: Expression | undefined): Expression[] {
  if (!condition) return [];
  const inner = unwrapped(condition);
  return inner.kind === 'chain' && inner.operators[0] === 'AND' ? inner.operands.flatMap(conjuncts) : [inner];
}

/** Whether two trees, or parts of trees, say the same. A name's key and the guard's hint are not part of that. */
export function sameTree(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameTree(item, b[index]));
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  let unmatched = 0;
  for (const key in right) if (counts(key, right[key])) unmatched++;
  for (const key in left) {
    if (!counts(key, left[key])) continue;
    if (!sameTree(left[key], right[key])) return false;
    unmatched--;
  }
  return unmatched === 0;
}

function counts(key: string, value: unknown): boolean {
  return value !== undefined && key !== 'key' && key !== 'hint';
}

function mapCall(call: Call, map: Mapper): Call {
  const order = (orderings: Ordering[]): Ordering[] =>
    orderings.map((item) => ({ ...item, expression: map(item.expression) }));
  const { withinGroup, keep, over } = call;
  const copy = { ...call, operands: call.operands.map((child) => map(child)) };
  if (withinGroup) copy.withinGroup = order(withinGroup);
  if (keep) copy.keep = { end: keep.end, orderBy: order(keep.orderBy) };
  if (over) {
    const bounds = over.frame?.bounds.map(({ offset, edge }) => ({ offset: offset && map(offset), edge })) ?? [];
    copy.over = {
      partitionBy: over.partitionBy.map((child) => map(child)),
      orderBy: order(over.orderBy),
      frame: over.frame && { unit: over.frame.unit, bounds },
    };
  }
  return copy;
}
